//! Why the tests of a release were skipped. Of several reasons for one test, the latest is kept.

use hashbrown::HashMap;

use crate::{
    analysis::history::{SuiteName, TestNumber},
    ingest::Report,
    model::{TestResult, Text, Timestamp},
};

#[derive(Default)]
pub(super) struct SkipReasons(HashMap<(SuiteName, TestNumber), (Timestamp, Text)>);

impl SkipReasons {
    pub fn offer(&mut self, report: &Report, test: TestNumber, result: &TestResult) {
        let Some(reason) = result.skip_reason().filter(|_| !result.status.is_passing()) else { return };
        // The text breaks a tie, so that the order in which executions are added makes no difference.
        let offered = (report.started_at(), reason.clone());
        let kept = self.0.entry((SuiteName::of(&report.execution().labels), test)).or_insert_with(|| offered.clone());
        *kept = offered.max(kept.clone());
    }

    pub fn get(&self, suite: &SuiteName, test: TestNumber) -> Option<Text> {
        self.0.get(&(suite.clone(), test)).map(|(_, reason)| reason.clone())
    }
}
