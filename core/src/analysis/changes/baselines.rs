//! Chooses the baseline among earlier executions, for a host that has their reports.

use alloc::{collections::BTreeMap, sync::Arc, vec::Vec};

use hashbrown::HashSet;

use super::{Baseline, Changes, NoBaseline};
use crate::{
    analysis::{history::SuiteName, timeline::CompactExecution},
    base::{ExportOptions, Result, Settings, Workers, settings::BaselineRules},
    ingest::Report,
    model::{ExecutionId, Timestamp},
};

/// Executions can be added in any order. Of each suite, only the one that would be compared is kept whole.
#[derive(Default)]
pub struct Baselines {
    suites: BTreeMap<SuiteName, Earlier>,
    /// Without them, no branch is preferred.
    rules: Option<BaselineRules>,
}

/// The earlier executions of one suite.
struct Earlier {
    best: (Rank, Arc<Report>),
    all: BTreeMap<Rank, CompactExecution>,
}

/// The highest is the baseline.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    is_on_main: bool,
    /// A run that crashed at its start has nothing to compare.
    has_executed: bool,
    order: (Timestamp, usize, ExecutionId),
}

impl Baselines {
    /// Where a suite has executions of the main branch, only they count, or a second try would excuse the first.
    pub fn preferring_main(rules: &BaselineRules) -> Self {
        Self { rules: Some(rules.clone()), ..Self::default() }
    }

    /// Of two that started at the same time, the one with the higher `origin` is the later.
    pub fn add(&mut self, report: &Arc<Report>, origin: usize, workers: &dyn Workers) {
        let labels = &report.execution().labels;
        let rank = Rank {
            is_on_main: self.rules.as_ref().is_some_and(|rules| rules.is_main(labels.branch.as_ref())),
            has_executed: report.verdict().counts.executed > 0,
            order: (report.started_at(), origin, report.id()),
        };
        let new = || Earlier { best: (rank, report.clone()), all: BTreeMap::new() };
        let Earlier { best, all } = self.suites.entry(SuiteName::of(labels)).or_insert_with(new);
        if best.0 < rank {
            *best = (rank, report.clone());
        }
        all.insert(rank, CompactExecution::of(report, workers));
    }

    pub fn is_empty(&self) -> bool {
        self.suites.is_empty()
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
        let Some(Earlier { best: (best, latest), all }) =
            self.suite_of(&own).and_then(|suite| self.suites.remove(&suite))
        else {
            return compare(own, Err(if self.is_empty() { NoBaseline::NotGiven } else { NoBaseline::OtherSuite }));
        };
        if latest.verdict().is_edited() {
            return compare(own, Err(NoBaseline::Edited));
        }
        let mut all: Vec<_> = all
            .into_iter()
            .filter(|(rank, _)| rank.is_on_main == best.is_on_main && rank.order <= best.order)
            .collect();
        all.sort_by_key(|(rank, _)| rank.order);
        // A folder may hold an execution twice, as an export and as a bundle.
        let mut seen = HashSet::new();
        let mut executions: Vec<_> =
            all.into_iter().rev().filter_map(|(_, one)| seen.insert(one.facts.id).then_some(one)).collect();
        executions.reverse();
        compare(own, Ok(Baseline { executions, runs: &mut &*latest }))
    }

    /// The execution's own suite. Suites get renamed, so failing that, it is the one of the same environment and device that
    /// has most of its tests.
    fn suite_of(&self, own: &CompactExecution) -> Option<SuiteName> {
        let name = SuiteName::of(&own.facts.labels);
        if self.suites.contains_key(&name) {
            return Some(name);
        }
        let similar = self
            .suites
            .iter()
            .filter(|(other, _)| (&other.environment, &other.device) == (&name.environment, &name.device));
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
