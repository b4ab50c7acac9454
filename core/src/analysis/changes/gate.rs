//! The gate on new failures. It excuses failures that are old or accepted, and the exit code that they explain.

use super::{ChangeKind, Changes};
use crate::{
    analysis::{Category, timeline::CompactExecution},
    base::Settings,
    ingest::Report,
    model::{ExecutionStatus, Verdict},
};

/// What runners other than pytest exit with when a test fails: most, CTest, Catch2, xcodebuild, nextest and Cargo.
const FAILURE_CODES: [i32; 6] = [1, 8, 42, 65, 100, 101];
/// From here on, an exit code is that of `timeout`, of a shell that could not start the command, or of a signal.
const FIRST_CRASH_CODE: i32 = 124;

/// A sign that the run broke off. An ordinary gate need not look for it, because the failures fail that gate anyway.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// The test command's exit code is not one that failing tests give.
    ExitCode(i32),
    /// The runner stopped at a failure, before this many tests.
    StoppedEarly(u64),
}

impl Obstacle {
    /// `not_reached` and `removed` count tests that the baseline executed.
    pub(super) fn find(
        report: &Report,
        own: &CompactExecution,
        baseline: Option<&CompactExecution>,
        [not_reached, removed]: [u64; 2],
        settings: &Settings,
    ) -> Option<Self> {
        if report.verdict().counts.failing() == 0 {
            return None;
        }
        let code = report.execution().exit_code.filter(|code| *code != 0 && !is_failure_code(*code, report, settings));
        let results = || own.results.iter().filter(|result| result.counted);
        // A test that waits for one that has long been failing is cancelled in the baseline too.
        let cancelled = results().filter(|result| result.category == Category::Cancelled).filter(|result| {
            baseline.and_then(|baseline| baseline.worst_of(result.test)).is_none_or(|before| before.is_executed())
        });
        // Most runners that stop at a failure leave the other tests out of their file.
        let last = results().max_by_key(|result| (result.run, result.fails()));
        let left_out = if last.is_some_and(|last| last.fails()) { removed } else { 0 };
        let missed = cancelled.count() as u64 + not_reached + left_out;
        code.map(Self::ExitCode).or((missed > 0).then_some(Self::StoppedEarly(missed)))
    }
}

fn is_failure_code(code: i32, report: &Report, settings: &Settings) -> bool {
    let ran = |name: &str| report.execution().runners.iter().any(|runner| runner.name.eq_ignore_ascii_case(name));
    // Mocha, Cypress, Robot Framework and NUnit exit with the number of failures. That of one job is less than the total.
    let failing = report.verdict().counts.failing();
    let is_count =
        u64::try_from(code).is_ok_and(|count| count == failing || (count < failing && code < FIRST_CRASH_CODE));
    match code {
        _ if report.execution().log.as_deref().is_some_and(tells_of_missed_coverage) => false,
        _ if settings.baseline.failure_exit_codes.contains(&code) => true,
        // Its other codes mean an interruption, an internal error or bad usage.
        _ if ran("pytest") => code == 1,
        // It adds 2 if it skipped a test.
        3 if ran("TestNG") => true,
        _ => FAILURE_CODES.contains(&code) || is_count,
    }
}

/// pytest-cov, Jest, Vitest, c8 and Node exit with the code of a failed test if coverage is below their threshold.
fn tells_of_missed_coverage(log: &str) -> bool {
    let mut lines = log.lines().filter(|line| line.contains("overage"));
    lines.any(|line| ["% not reached", ") not met", "does not meet"].iter().any(|words| line.contains(words)))
}

impl Changes {
    /// Whether tests may be missing because the run did not get to them.
    pub fn may_be_incomplete(&self) -> bool {
        !self.execution().is_conclusive() || self.obstacle.is_some()
    }

    /// The exit status under `--gate=new`: 0 if every failure is excused, 1 for a new one, and 3 for a run that proves
    /// nothing.
    pub fn gate(&self, verdict: &Verdict) -> u8 {
        match verdict.status {
            ExecutionStatus::Failed if self.count(ChangeKind::New) > 0 => 1,
            ExecutionStatus::Failed if verdict.inconclusive || self.obstacle.is_some() => 3,
            ExecutionStatus::Failed if verdict.counts.failing() == 0 => 1,
            ExecutionStatus::Failed => 0,
            _ => verdict.gate(),
        }
    }
}
