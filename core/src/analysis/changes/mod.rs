//! What one execution changed against a baseline.
//!
//! ```text
//! earlier executions -> baselines (which one is compared) -> compare (what changed) -> gate (what that excuses)
//! ```

mod baselines;
mod compare;
mod gate;
#[cfg(test)]
mod tests;

use alloc::{boxed::Box, string::String, sync::Arc, vec::Vec};

pub use self::{baselines::Baselines, compare::Baseline, gate::Obstacle};
use super::{
    Breakdown,
    timeline::{CompactExecution, CompactResult, ExecutionFacts, TestHistory},
};
use crate::{
    base::settings::KnownIssue,
    model::{Duration, TestKey, Text},
};

/// How many executions a test's recent results cover, with the one that is compared.
pub const RECENT: usize = 20;

#[derive(Debug)]
pub struct Changes {
    pub baseline: Result<Arc<ExecutionFacts>, NoBaseline>,
    /// By kind, and then in run order. A test may be there twice, as new and as added for example.
    pub tests: Vec<ChangedTest>,
    /// The failures of tests that are hidden from the reader. Nothing excuses them.
    pub hidden_failures: u64,
    pub obstacle: Option<Obstacle>,
    /// The run, the row and the index in `tests` of each test that is not removed, sorted.
    by_result: Vec<(u32, u32, u32)>,
    /// Earliest first. The last is the one that is compared.
    executions: Vec<CompactExecution>,
}

/// Why nothing was compared, so that every failure is new.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoBaseline {
    NotGiven,
    /// Those that were given ran in other environments or on other devices.
    OtherSuite,
    /// Its export does not fit its digest.
    Edited,
    NoneOnMainBranch,
}

/// In the order of their importance.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ChangeKind {
    New,
    /// A new failure that a known issue covers.
    Accepted,
    StillFailing,
    Fixed,
    Slower,
    /// It passed on a retry, whatever it did in the baseline.
    Flaky,
    /// The baseline executed it.
    Skipped,
    Added,
    Removed,
}

#[derive(Debug)]
pub struct ChangedTest {
    pub kind: ChangeKind,
    pub key: TestKey,
    /// That of a removed test is the baseline's.
    pub result: CompactResult,
    /// How long a slower test usually took.
    pub usual_duration: Option<Duration>,
    pub failure: Option<Box<ChangedFailure>>,
}

#[derive(Debug)]
pub struct ChangedFailure {
    /// The number and the title of the step that failed.
    pub step: Option<(String, String)>,
    /// The start of its message.
    pub message: Option<Text>,
    /// The known issue that matches it, and whether that is in force.
    pub issue: Option<(Arc<KnownIssue>, bool)>,
    /// It is new although the test failed in the baseline, because the cause is another.
    pub has_other_cause: bool,
}

impl ChangeKind {
    pub const ALL: [Self; 9] = [
        Self::New,
        Self::Accepted,
        Self::StillFailing,
        Self::Fixed,
        Self::Slower,
        Self::Flaky,
        Self::Skipped,
        Self::Added,
        Self::Removed,
    ];
}

impl Changes {
    pub fn of_kind(&self, kind: ChangeKind) -> &[ChangedTest] {
        let rest = &self.tests[self.tests.partition_point(|test| test.kind < kind)..];
        &rest[..rest.partition_point(|test| test.kind == kind)]
    }

    pub fn count(&self, kind: ChangeKind) -> u64 {
        self.of_kind(kind).len() as u64 + if kind == ChangeKind::New { self.hidden_failures } else { 0 }
    }

    /// The most important change of one result.
    pub fn of_result(&self, run: usize, row: Option<usize>) -> Option<&ChangedTest> {
        let wanted = (run as u32, row.unwrap_or(0) as u32);
        let found = self.by_result.get(self.by_result.partition_point(|(run, row, _)| (*run, *row) < wanted))?;
        ((found.0, found.1) == wanted).then(|| &self.tests[found.2 as usize])
    }

    /// The execution that is compared.
    pub fn execution(&self) -> &ExecutionFacts {
        &self.executions[self.executions.len() - 1].facts
    }

    /// The results of that execution which the reader may see.
    pub fn breakdown(&self) -> Breakdown {
        let results = self.executions.last().into_iter().flat_map(|own| &own.results);
        results.filter(|result| result.counted).map(|result| result.category).collect()
    }

    /// Whether several earlier executions are known, so that tests have a history.
    pub fn has_history(&self) -> bool {
        self.executions.len() > 2
    }

    /// The history of a test that fails or is flaky.
    pub fn history(&self, test: &ChangedTest) -> Option<TestHistory> {
        let is_wanted = self.has_history() && (test.failure.is_some() || test.kind == ChangeKind::Flaky);
        is_wanted.then(|| TestHistory::of(test.result.test, &self.executions))
    }
}
