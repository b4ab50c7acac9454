//! Works out the _effective_ results of a release: those that no later execution replaces. If a test has several, the
//! worst one counts.

use alloc::{collections::BTreeMap, vec::Vec};
use core::cmp::Reverse;

use hashbrown::{HashMap, HashSet};

use super::{CountedExecution, Note};
use crate::{
    analysis::{
        Cause,
        history::{ExecutionSummary, Outcome, Record, SuiteName, TestNumber, by_suite},
    },
    model::{Labels, Status},
};

pub(super) struct Suites<'a>(pub BTreeMap<SuiteName, Suite<'a>>);

#[derive(Default)]
pub(super) struct Suite<'a> {
    pub tests: Vec<EffectiveResult<'a>>,
    /// Each test's index in `tests`.
    indexes: HashMap<TestNumber, u32>,
    /// The test and cause of each effective failure.
    causes: HashSet<(TestNumber, Cause)>,
    pub executions: Vec<CountedExecution>,
    /// For each of `executions`, the sorted tests whose results no later one replaces.
    pub standing: Vec<Vec<TestNumber>>,
    /// Whether the suite executed at least one test.
    pub ran: bool,
}

/// The effective result of one test in one suite.
#[derive(Default)]
pub(super) struct EffectiveResult<'a> {
    pub test: TestNumber,
    /// The test's results from the execution in which it did worst.
    pub results: &'a [Outcome<Note>],
    badness: Option<Badness>,
    /// An execution skipped the test, and no later execution replaces that skip.
    pub skipped: bool,
    unexplained_pass: bool,
    passed_on: PassedOn<'a>,
    replacements: Replacements<'a>,
}

/// From best to worst. A pass counts over a skip, and [`EffectiveResult::skipped`] still reports the skip as a risk.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Severity {
    NotExecuted,
    Passed,
    Warning,
    Covered,
    Uncovered,
}

/// The worst of a test's results in one execution, how many are that bad, and how many there are.
type Badness = (Severity, u32, u32);

/// The commits on which a test has an effective pass. For a single commit, it holds an execution of that commit.
#[derive(Clone, Copy, Default)]
enum PassedOn<'a> {
    #[default]
    Nothing,
    OneCommit(&'a ExecutionSummary),
    Several,
}

/// The executions that may replace a test's earlier results, each with how many results of the test it executed. They
/// are offered latest first, and one is kept only if it can replace something that the others cannot.
#[derive(Default)]
struct Replacements<'a>(Vec<(&'a ExecutionSummary, usize)>);

impl<'a> Suites<'a> {
    pub fn resolve(records: &[&'a Record<Note>]) -> Self {
        let suites = by_suite(records.iter().copied()).into_iter();
        Self(suites.map(|(name, records)| (name.clone(), Suite::resolve(&name, records))).collect())
    }

    pub fn ran(&self, name: &SuiteName) -> bool {
        self.0.get(name).is_some_and(|suite| suite.ran)
    }

    pub fn that_ran(&self) -> impl Iterator<Item = &SuiteName> {
        self.0.iter().filter(|(_, suite)| suite.ran).map(|(name, _)| name)
    }

    /// Earliest first.
    pub fn executions(&self) -> Vec<CountedExecution> {
        let mut all: Vec<_> = self.0.values().flat_map(|suite| &suite.executions).cloned().collect();
        all.sort_by_key(|execution| (execution.summary.started_at, execution.summary.id));
        all
    }
}

impl<'a> Suite<'a> {
    fn resolve(name: &SuiteName, mut records: Vec<&'a Record<Note>>) -> Self {
        // Latest first, so that each execution is seen before those whose results it can replace.
        records.sort_by_key(|record| Reverse((record.summary.known_start(), record.summary.id)));
        // Executions without a name may come from unrelated jobs, so they replace nothing.
        let named = name.name != Labels::DEFAULT_NAME.into();
        let (mut suite, mut sound) = (Self::default(), Vec::<&ExecutionSummary>::new());
        for (position, Record { summary, outcomes }) in records.iter().copied().enumerate() {
            let may_replace = named && position + 1 < records.len();
            let (mut effective_results, mut standing) = (0, Vec::new());
            for (test, results) in outcomes.iter() {
                if suite.add(test, results, summary, may_replace) {
                    effective_results += results.iter().filter(|result| result.counted).count() as u64;
                    standing.push(test);
                }
            }
            standing.sort_unstable();
            suite.standing.push(standing);
            // A re-run makes up for an incomplete execution only if it is at least as large as that one should have
            // been.
            let makes_up = |later: &&ExecutionSummary| {
                later.actual_size.is_at_least(summary.expected_size) && supersedes(later, summary)
            };
            let blocks = !summary.verdict.is_conclusive() && !sound.iter().any(makes_up);
            sound.extend((may_replace && summary.verdict.is_conclusive()).then_some(summary));
            suite.ran |= summary.verdict.counts.executed > 0;
            suite.executions.push(CountedExecution { summary: summary.clone(), effective_results, blocks });
        }
        suite
    }

    /// Adds a test's results from one execution. Returns false if a later execution replaces them.
    fn add(
        &mut self,
        test: TestNumber,
        results: &'a [Outcome<Note>],
        from: &'a ExecutionSummary,
        may_replace: bool,
    ) -> bool {
        let index = *self.indexes.entry(test).or_insert_with(|| {
            self.tests.push(EffectiveResult { test, ..EffectiveResult::default() });
            self.tests.len() as u32 - 1
        });
        let own = &mut self.tests[index as usize];
        let executed = results.iter().filter(|result| result.is_executed()).count();
        let badness = badness(results);
        let is_effective =
            results.iter().any(|result| result.note.masked) || !own.replacements.replaces(from, executed);
        if may_replace && executed > 0 {
            own.replacements.offer(from, executed);
        }
        if !is_effective {
            own.unexplained_pass |= badness.0 >= Severity::Covered && own.passed_on.may_be(from);
            return false;
        }
        if Some(badness) > own.badness {
            (own.results, own.badness) = (results, Some(badness));
        }
        own.skipped |= executed < results.len();
        if matches!(badness.0, Severity::Passed | Severity::Warning) {
            own.passed_on.add(from);
        }
        let failures = results.iter().filter(|result| result.status.is_failing());
        self.causes.extend(failures.map(|result| (test, result.note.cause)));
        true
    }

    pub fn get(&self, test: TestNumber) -> Option<&EffectiveResult<'a>> {
        self.indexes.get(&test).map(|index| &self.tests[*index as usize])
    }

    pub fn fails_with(&self, test: TestNumber, cause: Cause) -> bool {
        self.causes.contains(&(test, cause))
    }
}

impl EffectiveResult<'_> {
    pub fn fails(&self) -> bool {
        self.badness.is_some_and(|(worst, ..)| worst >= Severity::Covered)
    }

    /// Whether it is a pass that replaces a failure on what may be the same commit, and so is flaky.
    pub fn replaces_failure(&self) -> bool {
        self.unexplained_pass && self.passes()
    }

    pub fn passes(&self) -> bool {
        self.badness.is_some_and(|(worst, ..)| matches!(worst, Severity::Passed | Severity::Warning))
    }
}

fn badness(results: &[Outcome<Note>]) -> Badness {
    let severities = results.iter().map(|result| match result.status {
        Status::Failed | Status::Broken if result.note.covered => Severity::Covered,
        Status::Failed | Status::Broken => Severity::Uncovered,
        Status::Warning => Severity::Warning,
        Status::Passed => Severity::Passed,
        Status::Skipped | Status::Cancelled | Status::Running => Severity::NotExecuted,
    });
    let worst = severities.clone().max().unwrap_or(Severity::NotExecuted);
    let counted = results.iter().filter(|result| result.counted).count();
    (worst, severities.filter(|severity| *severity == worst).count() as u32, counted as u32)
}

impl<'a> PassedOn<'a> {
    fn add(&mut self, execution: &'a ExecutionSummary) {
        *self = match *self {
            Self::Nothing => Self::OneCommit(execution),
            Self::OneCommit(first) if first.labels.commit == execution.labels.commit => *self,
            _ => Self::Several,
        };
    }

    fn may_be(self, other: &ExecutionSummary) -> bool {
        match self {
            Self::Nothing => false,
            Self::OneCommit(execution) => execution.labels.may_share_code(&other.labels),
            Self::Several => true,
        }
    }
}

impl<'a> Replacements<'a> {
    /// Whether a later execution replaces the results of `earlier`. Tests with the same key cannot be told apart, so a
    /// re-run of only some of them replaces none.
    fn replaces(&self, earlier: &ExecutionSummary, executed: usize) -> bool {
        self.0.iter().any(|(later, count)| *count >= executed && supersedes(later, earlier))
    }

    fn offer(&mut self, execution: &'a ExecutionSummary, executed: usize) {
        let mut as_complete = self
            .0
            .iter()
            .filter(|(later, count)| *count >= executed && later.zone_assumed == execution.zone_assumed)
            .map(|(later, _)| &later.labels.build);
        // This execution adds nothing if a kept one has no build label or the same one, or if two kept ones have
        // different build labels.
        let needless = as_complete.next().is_some_and(|first| {
            first.is_none() || *first == execution.labels.build || as_complete.any(|second| second != first)
        });
        if !needless && execution.known_start().is_some() {
            self.0.reserve_exact(1);
            self.0.push((execution, executed));
        }
    }
}

/// Whether `later` can replace results of `earlier`. Jobs of the same build are a matrix and never replace each other,
/// even if they run one after the other.
fn supersedes(later: &ExecutionSummary, earlier: &ExecutionSummary) -> bool {
    later.follows(earlier) && (later.labels.build.is_none() || later.labels.build != earlier.labels.build)
}
