//! Chooses the baseline among earlier executions, for a host that has their reports.

use alloc::{collections::BTreeMap, sync::Arc, vec::Vec};

use hashbrown::HashSet;

use super::{Baseline, Changes, NoBaseline};
use crate::{
    analysis::{history::SuiteName, timeline::CompactExecution},
    base::{ExportOptions, Result, Settings, Workers},
    ingest::Report,
    model::{ExecutionId, Timestamp},
};

/// Executions can be added in any order. Only the latest of each suite is kept whole.
#[derive(Default)]
pub struct Baselines(BTreeMap<SuiteName, Earlier>);

/// The earlier executions of one suite.
struct Earlier {
    latest: Arc<Report>,
    /// By their starts, and then by their origins.
    all: BTreeMap<(Timestamp, usize, ExecutionId), CompactExecution>,
}

impl Baselines {
    /// Of two that started at the same time, the one with the higher `origin` is the later.
    pub fn add(&mut self, report: &Arc<Report>, origin: usize, workers: &dyn Workers) {
        let new = || Earlier { latest: report.clone(), all: BTreeMap::new() };
        let Earlier { latest, all } = self.0.entry(SuiteName::of(&report.execution().labels)).or_insert_with(new);
        let key = (report.started_at(), origin, report.id());
        if all.last_key_value().is_some_and(|(last, _)| *last < key) {
            *latest = report.clone();
        }
        all.insert(key, CompactExecution::of(report, workers));
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn compare(
        mut self,
        report: &Report,
        settings: &Settings,
        options: &ExportOptions,
        workers: &dyn Workers,
    ) -> Result<Changes> {
        let own = CompactExecution::of(report, workers);
        let compare = |own, baseline: Result<Baseline, _>| {
            Changes::compare(report, own, &mut &*report, baseline, settings, options)
        };
        let Some(Earlier { latest, all }) = self.suite_of(&own).and_then(|suite| self.0.remove(&suite)) else {
            return compare(own, Err(if self.is_empty() { NoBaseline::NotGiven } else { NoBaseline::OtherSuite }));
        };
        if latest.verdict().is_edited() {
            return compare(own, Err(NoBaseline::Edited));
        }
        // A folder may hold an execution twice, as an export and as a bundle.
        let mut seen = HashSet::new();
        let mut executions: Vec<_> = all.into_values().rev().filter(|one| seen.insert(one.facts.id)).collect();
        executions.reverse();
        compare(own, Ok(Baseline { executions, runs: &mut &*latest }))
    }

    /// The execution's own suite. Suites get renamed, so failing that, it is the one of the same environment and device that
    /// has most of its tests.
    fn suite_of(&self, own: &CompactExecution) -> Option<SuiteName> {
        let name = SuiteName::of(&own.facts.labels);
        if self.0.contains_key(&name) {
            return Some(name);
        }
        let similar =
            self.0.iter().filter(|(other, _)| (&other.environment, &other.device) == (&name.environment, &name.device));
        let shared = |earlier: &Earlier| {
            let latest = earlier.all.values().next_back();
            own.results
                .iter()
                .filter(|result| latest.is_some_and(|latest| latest.worst_of(result.test).is_some()))
                .count()
        };
        similar.max_by_key(|(_, earlier)| shared(earlier)).map(|(other, _)| other.clone())
    }
}
