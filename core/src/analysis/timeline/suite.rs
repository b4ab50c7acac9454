//! The history of a suite: its trend, and the tests that need attention.

use alloc::{sync::Arc, vec::Vec};
use core::cmp::Reverse;

use hashbrown::HashSet;

use super::{
    CompactExecution, CompactResult, ExecutionFacts, Point, Runs, TestHistory, TestId, is_much_slower, look_up, median,
};
use crate::{
    analysis::Category,
    base::Result,
    model::{Duration, RunId, TestKey},
};

/// How many tests each list has at most.
const MAX_LISTED: usize = 20;
/// How many of a test's first passes say how long it used to take.
const FIRST_PASSES: usize = 5;

/// Each list has only tests that the last execution has.
#[derive(Debug, Default)]
pub struct SuiteHistory {
    /// Earliest first.
    pub executions: Vec<Arc<ExecutionFacts>>,
    /// The most often flaky first.
    pub flakiest: Vec<ListedTest>,
    /// Those that have failed for longest first.
    pub failing: Vec<ListedTest>,
    /// Those that lost most time first, each with how long it took before and how long it takes now.
    pub slower: Vec<(ListedTest, Duration, Duration)>,
    /// How many tests each of those lists would have without a limit.
    pub totals: [u64; 3],
}

#[derive(Debug)]
pub struct ListedTest {
    pub key: TestKey,
    /// Its run in the last execution.
    pub run: RunId,
    pub history: TestHistory,
}

impl SuiteHistory {
    /// `executions` are sorted earliest first, and `runs` are those of the last.
    pub fn of(executions: &[CompactExecution], runs: &mut dyn Runs) -> Result<Self> {
        let Some(last) = executions.last() else { return Ok(Self::default()) };
        let unsteady = unsteady_tests(executions);

        let (mut flakiest, mut failing, mut slower) = (Vec::new(), Vec::new(), Vec::new());
        for result in last.tests().map(|results| results[0]).filter(|result| result.counted) {
            if result.fails() || unsteady.contains(&result.test) {
                let history = TestHistory::of(result.test, executions);
                let (flaky, failed) = (history.count(Point::is_flaky), history.count(Point::fails));
                flakiest.extend((flaky > 0).then_some((Reverse((flaky, failed)), result)));
                let since = history.failing_since.filter(|_| result.fails());
                failing.extend(since.map(|since| (since.first_failure.execution.started_at, result)));
            }
            let lost = |(before, now): (Duration, Duration)| (Reverse(now.millis() - before.millis()), before, now);
            slower.extend(slowdown(&result, executions).map(|times| (lost(times), result)));
        }

        let mut listed = |result: CompactResult| -> Result<Option<ListedTest>> {
            let (run, history) = (last.facts.run_id(&result), TestHistory::of(result.test, executions));
            Ok(look_up(runs, &result)?.map(|(key, _)| ListedTest { key, run, history }))
        };
        let mut suite = Self {
            executions: executions.iter().map(|execution| execution.facts.clone()).collect(),
            totals: [flakiest.len(), failing.len(), slower.len()].map(|count| count as u64),
            ..Self::default()
        };
        for (_, result) in first(flakiest) {
            suite.flakiest.extend(listed(result)?);
        }
        for (_, result) in first(failing) {
            suite.failing.extend(listed(result)?);
        }
        for ((_, before, now), result) in first(slower) {
            suite.slower.extend(listed(result)?.map(|test| (test, before, now)));
        }
        Ok(suite)
    }

    /// The test for which a known issue is offered.
    pub fn example(&mut self) -> Option<&mut TestHistory> {
        self.flakiest.iter_mut().chain(&mut self.failing).next().map(|test| &mut test.history)
    }
}

/// The tests that can be flaky: those that passed on a retry, or failed on code that may have run again.
fn unsteady_tests(executions: &[CompactExecution]) -> HashSet<TestId> {
    let mut tests = HashSet::new();
    for (at, CompactExecution { facts, results }) in executions.iter().enumerate() {
        let ran_again = executions[at + 1..].iter().any(|later| later.facts.labels.may_share_code(&facts.labels));
        let unsteady = results.iter().filter(|it| it.category == Category::Flaky || (ran_again && it.fails()));
        tests.extend(unsteady.map(|result| result.test));
    }
    tests
}

fn first<Rank: Ord + Copy>(mut ranked: Vec<(Rank, CompactResult)>) -> Vec<(Rank, CompactResult)> {
    ranked.sort_unstable_by_key(|(rank, result)| (*rank, result.run, result.test));
    ranked.truncate(MAX_LISTED);
    ranked
}

/// How long the test took at first and takes now, if that is much longer. In a history of four passes or more, a single slow
/// one does not count.
fn slowdown(latest: &CompactResult, executions: &[CompactExecution]) -> Option<(Duration, Duration)> {
    latest.duration.filter(|duration| is_much_slower(*duration, Duration::ZERO))?;
    let passes = || executions.iter().filter_map(|execution| execution.worst_of(latest.test)?.duration_of_pass());
    let early: Vec<_> = passes().take(2 * FIRST_PASSES).collect();
    let now = passes().rev().take(if early.len() < 4 { 1 } else { 2 }).min()?;
    let before = median(early.iter().copied().take(early.len() / 2))?;
    is_much_slower(now, before).then_some((before, now))
}
