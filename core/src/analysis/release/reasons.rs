//! Why the tests of a release were skipped or expected to fail. Of several reasons for one test, the latest is kept.

use hashbrown::HashMap;

use crate::{
    analysis::history::{SuiteName, TestNumber},
    ingest::Report,
    model::{TestResult, Text, Timestamp},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ReasonFor {
    Skip,
    ExpectedFailure,
}

#[derive(Default)]
pub(super) struct Reasons(HashMap<(SuiteName, TestNumber, ReasonFor), (Timestamp, Text)>);

impl Reasons {
    pub fn offer(&mut self, report: &Report, test: TestNumber, result: &TestResult) {
        let (kind, reason) = match result.status.is_passing() {
            true => (ReasonFor::ExpectedFailure, result.run.expected_failure_reason()),
            false => (ReasonFor::Skip, result.skip_reason()),
        };
        let Some(reason) = reason else { return };
        // The text breaks a tie, so that the order in which executions are added makes no difference.
        let offered = (report.started_at(), reason.clone());
        let key = (SuiteName::of(&report.execution().labels), test, kind);
        let kept = self.0.entry(key).or_insert_with(|| offered.clone());
        *kept = offered.max(kept.clone());
    }

    pub fn get(&self, suite: &SuiteName, test: TestNumber, kind: ReasonFor) -> Option<Text> {
        self.0.get(&(suite.clone(), test, kind)).map(|(_, reason)| reason.clone())
    }
}
