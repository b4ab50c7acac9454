//! The status of a requirement, from its tests and its children.

use alloc::{vec, vec::Vec};

use hashbrown::HashMap;
use serde::Serialize;

use super::{LinkedResult, Proof, TracedRequirement, TracedResult};
use crate::{
    analysis::Category,
    model::{SuitePath, TestKey, Text},
};

/// The worst first. `deviation` and `justified` are risks, and those before them are blockers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum RequirementStatus {
    /// A test fails, and no known issue covers it.
    Failed,
    /// It has no test.
    Uncovered,
    /// None of its tests was executed.
    NotRun,
    /// Some of its tests were not executed.
    Partial,
    /// A test fails, and a known issue covers it.
    Deviation,
    /// It would be `uncovered`, `not-run` or `partial`, and the settings give a reason.
    Justified,
    /// All its tests passed.
    Verified,
}

impl RequirementStatus {
    pub const ALL: [Self; 7] =
        [Self::Failed, Self::Uncovered, Self::NotRun, Self::Partial, Self::Deviation, Self::Justified, Self::Verified];

    pub fn is_blocker(self) -> bool {
        self <= Self::Partial
    }
}

/// What the variants of a test have in common.
pub type Family<'a> = (&'a SuitePath, &'a Option<Text>, &'a Text, &'a Option<Text>, Option<usize>);

pub fn family(TestKey { suite, class_name, name, variant: _, file, row }: &TestKey) -> Family<'_> {
    (suite, class_name, name, file, *row)
}

/// What each of one requirement's results counts as, the worst first.
pub fn proofs(linked: &[u32], results: &[TracedResult], tests: &[TestKey]) -> Vec<LinkedResult> {
    let with_proof = |result: &u32| LinkedResult { result: *result, proof: own_proof(&results[*result as usize]) };
    let mut all: Vec<_> = linked.iter().map(with_proof).collect();
    let is_skip = |result: &TracedResult| {
        result.category == Category::Skipped && !result.is_expected_failure && !result.is_private
    };
    if linked.iter().any(|result| is_skip(&results[*result as usize])) {
        // Two results with one key in one execution are two tests. Two places are enough to find one that differs.
        let mut passes = HashMap::<Family, Vec<_>>::new();
        for pass in all.iter().filter(|one| one.proof >= Proof::PassedOnRetry).map(|one| &results[one.result as usize])
        {
            let places = passes.entry(family(&tests[pass.test as usize])).or_default();
            if places.len() < 2 && !places.contains(&(pass.execution, pass.test)) {
                places.push((pass.execution, pass.test));
            }
        }
        for one in &mut all {
            let skip = &results[one.result as usize];
            let mut places = passes.get(&family(&tests[skip.test as usize])).into_iter().flatten();
            if is_skip(skip) && places.any(|place| *place != (skip.execution, skip.test)) {
                one.proof = Proof::PassedElsewhere;
            }
        }
    }
    all.sort_by_key(|one| one.proof.min(Proof::PassedElsewhere));
    all
}

fn own_proof(result: &TracedResult) -> Proof {
    match result.category {
        Category::Failed | Category::Broken if result.issue.is_some_and(|(_, in_force)| in_force) => Proof::Accepted,
        Category::Failed | Category::Broken => Proof::Failed,
        _ if result.is_private || result.is_expected_failure => Proof::NotExecuted,
        Category::Flaky => Proof::PassedOnRetry,
        Category::Passed | Category::Warned => Proof::Passed,
        Category::ExpectedFailure | Category::Skipped | Category::Cancelled | Category::Running => Proof::NotExecuted,
    }
}

/// Sets each requirement's status, and drops the justifications that excuse nothing.
pub fn judge(requirements: &mut [TracedRequirement]) {
    // A requirement is judged when all its children are, which needs no recursion.
    let mut waiting: Vec<_> = requirements.iter().map(|traced| traced.children.len()).collect();
    let mut ready: Vec<_> = (0..requirements.len()).filter(|index| waiting[*index] == 0).collect();
    let mut worst_child = vec![RequirementStatus::Verified; requirements.len()];
    while let Some(index) = ready.pop() {
        let traced = &mut requirements[index];
        traced.status = own_status(traced).min(worst_child[index]);
        if let Some(parent) = traced.requirement.parent {
            worst_child[parent] = worst_child[parent].min(traced.status);
            waiting[parent] -= 1;
            ready.extend((waiting[parent] == 0).then_some(parent));
        }
    }
}

fn own_status(traced: &mut TracedRequirement) -> RequirementStatus {
    use RequirementStatus::*;
    let count = |proof| traced.tests.iter().filter(|test| test.proof == proof).count();
    let gap = match count(Proof::NotExecuted) {
        _ if traced.tests.is_empty() => traced.children.is_empty().then_some(Uncovered),
        0 => None,
        all if all == traced.tests.len() => Some(NotRun),
        _ => Some(Partial),
    };
    let failures = [(count(Proof::Failed) > 0).then_some(Failed), (count(Proof::Accepted) > 0).then_some(Deviation)];
    traced.justification.take_if(|_| gap.is_none());
    let gap = gap.map(|gap| if traced.justification.is_some() { Justified } else { gap });
    failures.into_iter().flatten().chain(gap).min().unwrap_or(Verified)
}
