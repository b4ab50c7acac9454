//! Finds what bears on an execution among others that a host has in memory. A server does the same in SQL.

use alloc::{sync::Arc, vec::Vec};

use super::WINDOW;
use crate::{analysis::history::SuiteName, base::settings::BaselineRules, ingest::Report};

/// Indexes into the others, earliest first.
pub struct Related {
    /// The earlier executions of its branch, and before those the main branch's.
    pub lineage: Vec<usize>,
    /// The main branch's executions. If it has none, or is the execution's own branch, they are the lineage.
    pub baselines: Vec<usize>,
}

impl Related {
    pub fn to(own: &Report, others: &[Arc<Report>], rules: &BaselineRules) -> Self {
        let branch = |index: &usize| others[*index].execution().labels.branch.as_ref();
        let (labels, start) = (&own.execution().labels, |index: &usize| others[*index].started_at());
        let is_of_suite = |other: &Report| SuiteName::of(&other.execution().labels) == SuiteName::of(labels);
        let mut of_suite: Vec<_> =
            (0..others.len()).filter(|index| is_of_suite(&others[*index]) && others[*index].id() != own.id()).collect();
        of_suite.sort_by_key(start);

        let is_on_main = rules.is_main(labels.branch.as_ref());
        let is_own_branch = |index: &usize| {
            if is_on_main { rules.is_main(branch(index)) } else { branch(index) == labels.branch.as_ref() }
        };
        let earlier = &of_suite[..of_suite.partition_point(|index| start(index) <= own.started_at())];
        let (before, since) = earlier.split_at(earlier.iter().position(is_own_branch).unwrap_or(earlier.len()));
        let before = before.iter().filter(|index| rules.is_main(branch(index)));
        let mut lineage: Vec<_> = before.chain(since.iter().filter(|index| is_own_branch(index))).copied().collect();
        lineage.drain(..lineage.len().saturating_sub(WINDOW - 1));

        of_suite.retain(|index| !is_on_main && rules.is_main(branch(index)));
        Self { baselines: if of_suite.is_empty() { lineage.clone() } else { of_suite }, lineage }
    }
}
