//! The matrix of a release: that of the results which no later execution replaces.

use alloc::{collections::BTreeMap, vec::Vec};

use super::effective::Suites;
use crate::{
    analysis::{
        history::{ExecutionSummary, TestNumber},
        requirements::{Matrix, Selection, TracedResults, Tracer},
    },
    model::{ExecutionId, TestKey},
};

pub(super) fn matrix(
    tracer: &Tracer,
    traced: &BTreeMap<ExecutionId, TracedResults>,
    tests: Vec<TestKey>,
    [now, before]: [&Suites; 2],
) -> Matrix {
    let (now, before) = (standing(now), standing(before));
    let [now, before] = [&now, &before].map(|executions| {
        let selections =
            executions.iter().map(|(summary, stands)| Selection { summary, results: &traced[&summary.id], stands });
        selections.collect::<Vec<_>>()
    });
    let mut matrix = tracer.matrix(tests, &now, &before);
    matrix.gates = tracer.has_list();
    matrix
}

/// Each execution, earliest first, with the function that [`Selection::stands`] describes.
fn standing<'a>(suites: &'a Suites) -> Vec<(&'a ExecutionSummary, impl Fn(TestNumber) -> Option<bool>)> {
    let mut all = Vec::new();
    for suite in suites.0.values() {
        for (execution, standing) in suite.executions.iter().zip(&suite.standing) {
            all.push((&execution.summary, move |test| {
                standing.binary_search(&test).ok()?;
                Some(suite.get(test)?.replaces_failure())
            }));
        }
    }
    all.sort_by_key(|(summary, _)| (summary.started_at, summary.id));
    all
}
