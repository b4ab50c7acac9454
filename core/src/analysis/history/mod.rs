//! A compact record of many executions, from which the release and management reports are made.
//!
//! Each test's name is stored once. For an execution, only its labels and a few bytes for each result other than a
//! plain pass are stored. Test numbers depend on the order in which executions are added, so no output may be sorted by
//! them.

pub mod origin;
mod outcomes;
mod repeated;
mod summary;
#[cfg(test)]
pub(crate) mod test_notation;
mod test_registry;

use alloc::{
    collections::{BTreeMap, btree_map::Entry},
    sync::Arc,
    vec::Vec,
};

pub(crate) use self::{
    outcomes::{Outcome, Outcomes},
    test_registry::{TestNumber, TestRegistry},
};
pub use self::{
    repeated::Repeated,
    summary::{Dollars, ExecutionSummary, SuiteName},
};
use crate::{
    base::Result,
    ingest::Report,
    model::{ExecutionId, TestKey, TestResult},
};

/// `N` is the extra data that a report stores with each result.
#[derive(Default)]
pub(crate) struct History<N> {
    pub tests: TestRegistry,
    records: BTreeMap<ExecutionId, Record<N>>,
}

/// One execution in a [`History`].
pub(crate) struct Record<N> {
    pub summary: ExecutionSummary,
    pub outcomes: Outcomes<N>,
}

impl<N: Copy + Default> History<N> {
    pub fn has(&self, id: ExecutionId) -> bool {
        self.records.contains_key(&id)
    }

    /// Adds an execution, and calls `note` with each result and the index of its run. An execution that is added twice
    /// is recorded once.
    pub fn add(&mut self, report: &Report, origin: usize, mut note: impl FnMut(TestNumber, usize, &TestResult) -> N) {
        let mut outcomes = Vec::with_capacity(report.execution().runs.len());
        for (index, run) in report.execution().runs.iter().enumerate() {
            let (mut rows_only, mut executed) = (true, false);
            let stand_in = report.alias(index).map(TestKey::stand_in);
            let named = stand_in.as_ref().unwrap_or(run);
            for result in run.results() {
                let test = self.tests.number(named, result.row.map(|(number, _)| number));
                let outcome = Outcome { status: result.status, counted: true, note: note(test, index, &result) };
                rows_only &= result.row.is_some();
                executed |= outcome.is_executed();
                outcomes.push((test, outcome));
            }
            if rows_only && executed {
                outcomes.push((self.tests.number(named, None), Outcome { counted: false, ..Outcome::pass() }));
            }
        }
        let summary = ExecutionSummary::of(report, origin);
        match self.records.entry(report.id()) {
            Entry::Vacant(free) => _ = free.insert(Record { summary, outcomes: Outcomes::new(outcomes) }),
            Entry::Occupied(mut copy) => copy.get_mut().summary.reconcile(summary),
        }
    }

    /// The tests, and the executions from the earliest to the latest.
    pub fn finish(self) -> (Vec<TestKey>, Vec<Record<N>>) {
        let mut records: Vec<_> = self.records.into_values().collect();
        records.sort_by_key(|record| (record.summary.started_at, record.summary.id));
        (self.tests.into_names(), records)
    }
}

/// The executions of each suite, in the order given.
pub(crate) fn by_suite<'a, N>(
    records: impl IntoIterator<Item = &'a Record<N>>,
) -> BTreeMap<SuiteName, Vec<&'a Record<N>>> {
    let mut suites = BTreeMap::<_, Vec<_>>::new();
    for record in records {
        suites.entry(SuiteName::of(&record.summary.labels)).or_default().push(record);
    }
    suites
}

/// Loads an execution again, for a report that lists its results.
pub type Reload<'a> = &'a (dyn Fn(&ExecutionSummary) -> Result<Arc<Report>> + Sync);
