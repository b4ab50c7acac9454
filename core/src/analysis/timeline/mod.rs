//! The executions of one suite in order of time, test by test: whether a test is always like that.
//!
//! Each execution is reduced to a [`CompactExecution`], which has a few bytes for each result and no name. What is shown
//! is then looked up through [`Runs`]. So a server answers from its database, and parses only the runs that it lists.

mod compact;
mod related;
mod suite;
mod test;
#[cfg(test)]
mod tests;

use alloc::vec::Vec;

pub use self::{
    compact::{CompactExecution, CompactResult, ExecutionFacts, TestId},
    related::Related,
    suite::{ListedTest, SuiteHistory},
    test::{FailingSince, Point, TestHistory},
};
use crate::{
    base::Result,
    ingest::Report,
    model::{Duration, Run, TestKey, TestResult},
};

/// How many executions the history of a test or a suite covers.
pub const WINDOW: usize = 50;

/// The runs of one execution.
pub trait Runs {
    /// `None` if the run is hidden from the reader.
    fn run(&mut self, index: usize) -> Result<Option<&Run>>;
}

impl Runs for &Report {
    fn run(&mut self, index: usize) -> Result<Option<&Run>> {
        Ok(self.execution().runs.get(index).filter(|_| !self.conceals(index)))
    }
}

/// The key of `compact`, and its result in full. A data-driven run as a whole has no result, unless it failed outside its
/// rows.
pub(crate) fn look_up<'a>(
    runs: &'a mut dyn Runs,
    compact: &CompactResult,
) -> Result<Option<(TestKey, Option<TestResult<'a>>)>> {
    Ok(runs.run(compact.run as usize)?.map(|run| {
        let row = compact.test.row_in(run);
        let result = match row {
            Some(number) => run.result_of_row(number),
            None => run.own_result(),
        };
        (TestKey::of(run, row), result)
    }))
}

/// Twice as long and a second longer. Less is within the noise of a shared machine.
pub(crate) fn is_much_slower(now: Duration, before: Duration) -> bool {
    now.millis() >= 2 * before.millis() && now.millis() >= before.millis() + 1000
}

/// Of two in the middle, it is the longer.
pub(crate) fn median(durations: impl Iterator<Item = Duration>) -> Option<Duration> {
    let mut all: Vec<_> = durations.collect();
    all.sort_unstable();
    all.get(all.len() / 2).copied()
}
