//! An execution with a few bytes for each result.

use alloc::{sync::Arc, vec::Vec};
use core::cmp::Reverse;

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::{
    analysis::Category,
    base::{Workers, workers::CHUNK},
    ingest::Report,
    model::{Counts, Duration, ExecutionId, ExecutionStatus, Labels, Run, RunId, TestKey, Timestamp, Verdict},
};

/// A hash of a [`TestKey`]. Servers store it, so a change to how it is made needs a migration that empties their history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TestId(pub(crate) u64);

/// What a history shows of an execution.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ExecutionFacts {
    pub id: ExecutionId,
    #[serde(flatten)]
    pub labels: Labels,
    pub started_at: Timestamp,
    pub status: ExecutionStatus,
    pub inconclusive: bool,
    pub counts: Counts,
    #[serde(rename = "durationMs")]
    pub duration: Option<Duration>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CompactExecution {
    pub facts: Arc<ExecutionFacts>,
    /// Sorted by test. Of several results of one test, the worst is first.
    pub(crate) results: Vec<CompactResult>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CompactResult {
    pub test: TestId,
    /// In whole milliseconds.
    pub duration: Option<Duration>,
    /// The index of its run.
    pub run: u32,
    pub category: Category,
    pub private: bool,
    /// False for a data-driven run as a whole, because its rows are counted.
    pub counted: bool,
}

impl TestId {
    /// That of the run as a whole.
    pub fn of(run: &Run) -> Self {
        let file = TestKey::file_of(run);
        let own = [run.class_name.as_deref(), Some(&run.name), run.variant.as_deref(), file.as_deref()];
        let parts = run.suite.iter().map(|name| Some(name.as_str())).chain(own);
        // Cleaned text has no control character, so no part equals the stand-in for a missing one.
        Self(parts.fold(0, |seed, part| xxh3_64_with_seed(part.unwrap_or("\0").as_bytes(), seed)))
    }

    /// A row's id is its run's plus its number, so the number need not be stored.
    pub(crate) fn with_row(self, row: Option<usize>) -> Self {
        Self(self.0.wrapping_add(row.unwrap_or(0) as u64))
    }

    pub(super) fn row_in(self, run: &Run) -> Option<usize> {
        let number = if run.rows.is_empty() { 0 } else { self.0.wrapping_sub(Self::of(run).0) };
        (1..=run.rows.len() as u64).contains(&number).then_some(number as usize)
    }
}

impl ExecutionFacts {
    pub fn of(report: &Report) -> Self {
        let (execution, verdict) = (report.execution(), report.verdict());
        Self {
            id: report.id(),
            labels: execution.labels.clone(),
            started_at: report.started_at(),
            status: verdict.status,
            inconclusive: verdict.inconclusive,
            counts: verdict.counts,
            duration: execution.duration,
        }
    }

    pub fn is_conclusive(&self) -> bool {
        Verdict::is_conclusive_with(self.status, self.inconclusive)
    }

    pub fn run_id(&self, result: &CompactResult) -> RunId {
        RunId { execution: self.id, index: result.run as usize }
    }
}

impl CompactExecution {
    /// Concealed runs are left out.
    pub fn of(report: &Report, workers: &dyn Workers) -> Self {
        let chunks = (0..).step_by(8 * CHUNK).zip(report.execution().runs.chunks(8 * CHUNK));
        let parts = workers.map(chunks, |(start, runs)| {
            let mut results = Vec::with_capacity(runs.len());
            let shown = (start..).zip(runs).filter(|(index, _)| !report.conceals(*index));
            shown.for_each(|(index, run)| CompactResult::add(run, index as u32, &mut results));
            results
        });
        let mut results = parts.concat();
        results.sort_unstable_by_key(|result| result.test);
        for same in results.chunk_by_mut(|a, b| a.test == b.test) {
            same.sort_unstable_by_key(|result| (Reverse(result.badness()), result.run));
        }
        Self { facts: Arc::new(ExecutionFacts::of(report)), results }
    }

    /// With the worst result of one test, and no other.
    pub fn only(&self, test: TestId) -> Self {
        Self { facts: self.facts.clone(), results: self.worst_of(test).copied().into_iter().collect() }
    }

    /// A test has several results if several runs have its key.
    pub(crate) fn results_of(&self, test: TestId) -> &[CompactResult] {
        let rest = &self.results[self.results.partition_point(|result| result.test < test)..];
        &rest[..rest.iter().take_while(|result| result.test == test).count()]
    }

    pub(crate) fn worst_of(&self, test: TestId) -> Option<&CompactResult> {
        self.results.get(self.results.partition_point(|result| result.test < test)).filter(|found| found.test == test)
    }

    /// The results of each test.
    pub(crate) fn tests(&self) -> impl Iterator<Item = &[CompactResult]> {
        self.results.chunk_by(|a, b| a.test == b.test)
    }
}

impl CompactResult {
    /// The longest duration that is told apart: 4 hours and 39 minutes.
    pub(crate) const MAX_MILLIS: u64 = (1 << 24) - 2;

    fn add(run: &Run, index: u32, all: &mut Vec<Self>) {
        let test = TestId::of(run);
        let compact = |test, category, duration: Option<Duration>, counted| {
            let duration = duration.map(|time| Duration::from_micros(time.millis().min(Self::MAX_MILLIS) * 1000));
            Self { test, duration, run: index, category, private: run.private, counted }
        };
        all.extend(run.results().map(|result| {
            compact(test.with_row(result.row.map(|(number, _)| number)), Category::of(&result), result.duration, true)
        }));
        if run.own_result().is_none() {
            all.push(compact(test, Category::of_run(run), run.duration, false));
        }
    }

    fn badness(&self) -> u8 {
        match self.category {
            Category::Failed | Category::Broken => 4,
            Category::Flaky => 3,
            Category::ExpectedFailure | Category::Warned => 2,
            Category::Passed => 1,
            Category::Skipped | Category::Cancelled | Category::Running => 0,
        }
    }

    pub fn fails(&self) -> bool {
        self.category.is_failing()
    }

    pub fn passes(&self) -> bool {
        self.is_executed() && !self.fails()
    }

    pub fn is_executed(&self) -> bool {
        self.badness() > 0
    }

    /// A failure may end early or run into a timeout, so only a pass says how long a test takes.
    pub(crate) fn duration_of_pass(&self) -> Option<Duration> {
        self.duration.filter(|_| self.passes())
    }
}
