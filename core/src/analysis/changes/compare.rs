//! Compares an execution with its baseline, test by test.

use alloc::{boxed::Box, sync::Arc, vec::Vec};

use hashbrown::HashMap;

use super::{ChangeKind, ChangedFailure, ChangedTest, Changes, NoBaseline, Obstacle, RECENT};
use crate::{
    analysis::{
        Category, Cause, Explanation,
        known_issues::KnownIssues,
        release::Change,
        significant_part,
        timeline::{CompactExecution, CompactResult, Runs, TestId, is_much_slower, look_up, median},
    },
    base::{ExportOptions, Result, Settings, phrases::excerpt, settings::KnownIssue},
    ingest::Report,
    model::{Day, Duration, Failure, NOT_REACHED, TestResult, Text},
};

/// How many characters of a failure's message are kept.
const MAX_MESSAGE: usize = 300;

pub struct Baseline<'a> {
    /// The earlier executions of the suite, earliest first. The last is the baseline itself.
    pub executions: Vec<CompactExecution>,
    /// Those of the last.
    pub runs: &'a mut dyn Runs,
}

/// A change that the compact results show. A failure is `New` until its cause is known.
type Found = (ChangeKind, CompactResult, Option<Duration>);

impl Changes {
    /// `report` gives the verdict, and need not hold the runs.
    pub fn compare(
        report: &Report,
        own: CompactExecution,
        runs: &mut dyn Runs,
        baseline: Result<Baseline, NoBaseline>,
        settings: &Settings,
        options: &ExportOptions,
    ) -> Result<Self> {
        let (mut executions, mut earlier_runs, baseline) = match baseline {
            Ok(Baseline { executions, runs }) => {
                let facts = executions.last().map(|last| last.facts.clone());
                (executions, Some(runs), facts.ok_or(NoBaseline::NotGiven))
            }
            Err(why) => (Vec::new(), None, Err(why)),
        };
        let mut found = find(&own, &executions);
        // A stored execution is read fastest in run order.
        found.sort_unstable_by_key(|(kind, result, _)| (*kind == ChangeKind::Removed, result.run, result.test));
        let mut failures = Failures::new(report, settings, options);
        let (mut tests, mut not_reached) = (Vec::with_capacity(found.len()), 0);
        for (mut kind, compact, usual_duration) in found {
            let (source, earlier_runs): (&mut dyn Runs, _) = match (kind, earlier_runs.as_deref_mut()) {
                (ChangeKind::Removed, Some(earlier_runs)) => (earlier_runs, None),
                (_, earlier_runs) => (&mut *runs, earlier_runs),
            };
            let Some((key, result)) = look_up(source, &compact)? else { continue };
            let mut failure = None;
            if let Some(result) = result.filter(|_| kind == ChangeKind::New) {
                let earlier = executions.last().map_or(&[][..], |baseline| baseline.results_of(compact.test));
                if let Some(earlier_runs) = earlier_runs {
                    failures.read_causes(compact.test, earlier, earlier_runs)?;
                }
                (kind, failure) = failures.judge(compact.test, &result, earlier);
            }
            not_reached += u64::from(kind == ChangeKind::Skipped && result.is_some_and(was_not_reached));
            tests.push(ChangedTest { kind, key, result: compact, usual_duration, failure });
        }
        tests.sort_by_key(|test| (test.kind, test.result.run, test.key.row));

        let present = (0..).zip(&tests).filter(|(_, test)| test.kind != ChangeKind::Removed);
        let mut by_result: Vec<_> =
            present.map(|(index, test)| (test.result.run, test.key.row.unwrap_or(0) as u32, index)).collect();
        by_result.sort_unstable();
        let shown_failures = tests.iter().filter(|test| test.failure.is_some()).count() as u64;
        let count = |kind| tests.iter().filter(|test| test.kind == kind).count() as u64;
        // Removed tests are only a hint at an early stop, which is not worth a notice if the gate fails anyway.
        let removed = if count(ChangeKind::New) == 0 { count(ChangeKind::Removed) } else { 0 };
        let obstacle = Obstacle::find(report, &own, executions.last(), [not_reached, removed], settings);
        // An execution that is its own baseline is in its history once.
        executions.retain(|earlier| earlier.facts.id != own.facts.id);
        executions.push(own);
        let hidden_failures = report.verdict().counts.failing().saturating_sub(shown_failures);
        Ok(Self { baseline, tests, hidden_failures, obstacle, by_result, executions })
    }
}

fn find(own: &CompactExecution, earlier: &[CompactExecution]) -> Vec<Found> {
    let mut found = Vec::new();
    let mut before = earlier.last().into_iter().flat_map(CompactExecution::tests).peekable();
    let add_removed = |results: &[CompactResult], found: &mut Vec<Found>| {
        let ran = results.iter().find(|result| result.counted && result.is_executed());
        found.extend(ran.map(|result| (ChangeKind::Removed, *result, None)));
    };
    for results in own.tests() {
        let worst = results[0];
        while let Some(gone) = before.next_if(|before| before[0].test < worst.test) {
            add_removed(gone, &mut found);
        }
        for result in results.iter().filter(|result| result.counted) {
            let kind = result.fails().then_some(ChangeKind::New);
            let kind = kind.or((result.category == Category::Flaky).then_some(ChangeKind::Flaky));
            found.extend(kind.map(|kind| (kind, *result, None)));
        }
        let (kind, usual) = match before.next_if(|before| before[0].test == worst.test).map(|before| before[0]) {
            Some(before) if before.counted && before.fails() && worst.passes() => (ChangeKind::Fixed, None),
            _ if !worst.counted || earlier.is_empty() => continue,
            None => (ChangeKind::Added, None),
            Some(before) if before.is_executed() && !worst.is_executed() => (ChangeKind::Skipped, None),
            Some(_) => match usual_duration_if_slower(&worst, earlier) {
                Some(usual) => (ChangeKind::Slower, Some(usual)),
                None => continue,
            },
        };
        found.push((kind, worst, usual));
    }
    before.for_each(|gone| add_removed(gone, &mut found));
    found
}

/// A test is slower only against both the baseline and its recent passes, so that one odd duration among them counts for nothing.
fn usual_duration_if_slower(result: &CompactResult, earlier: &[CompactExecution]) -> Option<Duration> {
    let now = result.duration_of_pass().filter(|now| is_much_slower(*now, Duration::ZERO))?;
    let duration_in = |execution: &CompactExecution| execution.worst_of(result.test)?.duration_of_pass();
    duration_in(earlier.last()?).filter(|before| is_much_slower(now, *before))?;
    median(earlier.iter().rev().take(RECENT - 1).filter_map(duration_in)).filter(|usual| is_much_slower(now, *usual))
}

fn was_not_reached(result: TestResult) -> bool {
    result.skip_reason().is_some_and(|reason| **reason == *NOT_REACHED)
}

fn cause_of(result: &TestResult, why: &Explanation) -> Cause {
    Cause::of(why).at_lines_of(result.failure.and_then(|failure| failure.trace.as_deref()).unwrap_or_default())
}

/// Tells new failures from those that are excused.
struct Failures<'a> {
    issues: KnownIssues<'a>,
    shared_issues: Vec<Arc<KnownIssue>>,
    day: Option<Day>,
    /// For each failing test, how many of the baseline's failures with each cause are not matched yet. Runs with one key
    /// cannot be told apart, so one failure excuses only one.
    causes: HashMap<TestId, HashMap<Cause, u32>>,
    unknown: Failure,
}

impl<'a> Failures<'a> {
    fn new(report: &Report, settings: &'a Settings, options: &ExportOptions) -> Self {
        Self {
            issues: KnownIssues::new(&settings.known_issues, Day::of(options.now, options.zone)),
            shared_issues: settings.known_issues.iter().cloned().map(Arc::new).collect(),
            day: report.execution().started_at.map(|start| Day::of(start, options.zone)),
            causes: HashMap::new(),
            unknown: Failure::default(),
        }
    }

    fn read_causes(&mut self, test: TestId, earlier: &[CompactResult], runs: &mut dyn Runs) -> Result<()> {
        if self.causes.contains_key(&test) {
            return Ok(());
        }
        for failed in earlier.iter().filter(|result| result.counted && result.fails()) {
            if let Some((_, Some(result))) = look_up(runs, failed)? {
                let cause = cause_of(&result, &Explanation::of(result.failure.unwrap_or(&self.unknown), result.steps));
                *self.causes.entry(test).or_default().entry(cause).or_default() += 1;
            }
        }
        Ok(())
    }

    fn judge(
        &mut self,
        test: TestId,
        result: &TestResult,
        earlier: &[CompactResult],
    ) -> (ChangeKind, Option<Box<ChangedFailure>>) {
        let why = Explanation::of(result.failure.unwrap_or(&self.unknown), result.steps);
        let causes = self.causes.get_mut(&test);
        let unmatched = causes.and_then(|causes| causes.get_mut(&cause_of(result, &why))).filter(|count| **count > 0);
        let failed_alike = unmatched.map(|count| *count -= 1).is_some();
        let issue = self.issues.find(result, &why, self.day);
        let is_covered = issue.is_some_and(|(_, is_in_force)| is_in_force);
        let kind = match Change::of(is_covered, failed_alike, earlier.first().is_some_and(CompactResult::passes)) {
            Change::Known if failed_alike => ChangeKind::StillFailing,
            Change::Known => ChangeKind::Accepted,
            Change::Regression | Change::New => ChangeKind::New,
        };
        let failure = ChangedFailure {
            step: why.step_number_and_title().map(|(number, title)| (number.into(), excerpt(&title, 120).into())),
            message: why.message.map(|message| Text::new(&excerpt(significant_part(message), MAX_MESSAGE))),
            issue: issue.map(|(index, is_in_force)| (self.shared_issues[index as usize].clone(), is_in_force)),
            has_other_cause: matches!(earlier, [only] if only.counted && only.fails()) && !failed_alike,
        };
        (kind, Some(Box::new(failure)))
    }
}
