//! Compares the totals that a file states with the tests that it lists, for every format.
//!
//! Counts always come from the tests. But if a header, a summary or an overall status states a failure that no test
//! explains, the execution is inconclusive. A stated pass proves nothing.

#[cfg(test)]
#[cfg(feature = "xml")]
mod tests;

use alloc::vec::Vec;
use core::ops::Sub;

use crate::model::{Caution, Ending, Execution, Run, Status, Text, Warning};

/// A longer quote is truncated at the last line break within this many bytes.
const MAX_QUOTE: usize = 4096;

/// The totals that a header or a summary states.
#[derive(Default)]
pub struct StatedCounts {
    pub suite: Option<Text>,
    pub counts: Tally,
    /// The producer's own words on what went wrong.
    pub quote: Option<Text>,
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub tests: u64,
    pub failures: u64,
}

impl Tally {
    /// The most that a producer could have counted for `runs`. Some count each attempt, and some count an expected
    /// failure as a failure.
    pub fn of(runs: &[Run]) -> Self {
        let mut tally = Self::default();
        for run in runs {
            let failed_attempts = run.attempts.iter().filter(|attempt| attempt.status.is_failing()).count() as u64;
            let hidden = run.cautions.iter().filter(|hint| matches!(hint, Caution::Flaky | Caution::ExpectedFailure));
            tally.tests += (run.attempts.len() + run.rows.len().max(1)) as u64;
            tally.failures += run.results().filter(|result| result.status.is_failing()).count() as u64;
            tally.failures += failed_attempts.max(hidden.count() as u64);
        }
        tally
    }

    pub fn add(&mut self, other: Self) {
        self.tests = self.tests.saturating_add(other.tests);
        self.failures = self.failures.saturating_add(other.failures);
    }
}

/// Subtracts each count, stopping at zero.
impl Sub for Tally {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self { tests: self.tests.saturating_sub(other.tests), failures: self.failures.saturating_sub(other.failures) }
    }
}

impl StatedCounts {
    pub fn new(tests: u64, failures: u64) -> Self {
        Self { counts: Tally { tests, failures }, ..Self::default() }
    }

    /// Warns if more tests or failures are stated than `shown`. Returns the excess, so that an enclosing header does
    /// not report it again.
    pub fn check(self, shown: Tally, warnings: &mut Vec<Warning>) -> Tally {
        let Self { suite, counts: stated, quote } = self;
        let (file, surplus) = (Text::default(), stated - shown);
        if surplus.failures > 0 {
            let (stated, shown, quote) = (stated.failures, shown.failures, quote.as_deref().and_then(truncate_quote));
            warnings.push(Warning::StatedFailures { file, suite, stated, shown, quote });
        } else if surplus.tests > 0 && !matches!(warnings.last(), Some(Warning::StatedTests { .. })) {
            // A producer that counts differently does so in every test group, so warn only once.
            warnings.push(Warning::StatedTests { file, suite, stated: stated.tests, shown: shown.tests });
        }
        surplus
    }
}

/// The sum of the counts that a header gives as text.
#[cfg(feature = "xml")]
pub fn sum(counts: impl IntoIterator<Item = Option<Text>>) -> u64 {
    counts.into_iter().filter_map(|count| count?.parse().ok()).fold(0, u64::saturating_add)
}

/// A warning for an error that the runner reports outside any test.
pub fn runner_error(quote: Option<&str>) -> Warning {
    Warning::RunnerError { file: Text::default(), quote: quote.and_then(truncate_quote) }
}

pub fn interrupted() -> Warning {
    Warning::Interrupted { file: Text::default() }
}

/// Warns that a test was never reached, unless there is a failure, which may be what stopped the execution.
#[cfg(feature = "xml")]
pub fn warn_not_reached(execution: &mut Execution) {
    if !execution.runs.iter().any(|run| run.status.is_failing()) {
        execution.warnings.push(interrupted());
    }
}

/// For a runner that says that the run failed: warns, unless a test or another warning already shows that.
pub fn warn_unless_explained(execution: &mut Execution, quote: Option<&str>) {
    let is_bad = |run: &Run| run.status.is_failing() || run.status == Status::Cancelled;
    if !execution.runs.iter().any(is_bad) && !execution.warnings.iter().any(Warning::is_inconclusive) {
        execution.warnings.push(runner_error(quote));
    }
}

/// Whether a status string from any producer means a failure.
pub fn is_failure(status: &str) -> bool {
    let status = status.to_ascii_lowercase();
    let is_expected = ["xfail", "expected", "known"].iter().any(|start| status.starts_with(start));
    let signs = ["fail", "error", "broken", "timeout", "timed", "abort", "crash", "undefined"];
    !is_expected && !status.starts_with("untested") && signs.iter().any(|sign| status.contains(sign))
}

/// Marks the execution as cancelled if a test was cancelled and none failed. It runs after parsing any runner's format.
pub fn mark_if_cancelled(execution: &mut Execution) {
    // A runner's limit on failures also cancels tests. In that case the execution failed, and was not cancelled.
    let any = |test: fn(Status) -> bool| execution.runs.iter().any(|run| test(run.status));
    if any(|status| status == Status::Cancelled) && !any(Status::is_failing) {
        execution.ending = execution.ending.max(Ending::Cancelled);
    }
}

/// Fills in `path` on the warnings that a reader made, because readers do not know the path of their file.
pub fn set_file_path(warnings: &mut [Warning], path: &str) {
    for warning in warnings {
        if let Warning::StatedFailures { file, .. }
        | Warning::StatedTests { file, .. }
        | Warning::RunnerError { file, .. }
        | Warning::Interrupted { file }
        | Warning::FlakyForbidden { file, .. } = warning
            && file.is_empty()
        {
            *file = path.into();
        }
    }
}

/// Truncates a quote at a line break. A cut inside a line could leave half a secret, which masking would not find.
fn truncate_quote(quote: &str) -> Option<Text> {
    let end = quote.as_bytes().get(..MAX_QUOTE).and_then(|start| memchr::memrchr(b'\n', start));
    Text::trimmed(&quote[..end.unwrap_or(quote.len())])
}
