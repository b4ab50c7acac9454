//! The known issues of the settings as numbered deviations, each with the failures and requirements that it concerns.

use alloc::vec::Vec;

use serde::Serialize;

use super::Matrix;
use crate::base::settings::KnownIssue;

#[derive(Debug, PartialEq)]
pub struct Deviation {
    /// Its position in the settings, counted from one.
    pub number: u32,
    pub issue: KnownIssue,
    pub state: DeviationState,
    /// Indexes into the matrix's results, and into its requirements.
    pub results: Vec<u32>,
    pub requirements: Vec<usize>,
}

/// `accepted` covers the failures that it matches, `expired` no longer does, and `unused` matches none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum DeviationState {
    Accepted,
    Expired,
    Unused,
}

/// `has_private` leaves out those that match nothing, because they may be about a private test.
pub fn list(matrix: &Matrix, issues: &[KnownIssue], has_private: bool) -> Vec<Deviation> {
    let unused = |(number, issue): (u32, &KnownIssue)| Deviation {
        number,
        issue: issue.clone(),
        state: DeviationState::Unused,
        results: Vec::new(),
        requirements: Vec::new(),
    };
    let mut all: Vec<_> = (1..).zip(issues).map(unused).collect();
    for (index, result) in (0..).zip(&matrix.results) {
        let Some((issue, in_force)) = result.issue else { continue };
        let deviation = &mut all[issue as usize];
        deviation.results.push(index);
        if deviation.state != DeviationState::Expired {
            deviation.state = if in_force { DeviationState::Accepted } else { DeviationState::Expired };
        }
    }
    for (index, traced) in matrix.requirements.iter().enumerate() {
        for (issue, _) in traced.tests.iter().filter_map(|test| matrix.result(test.result).issue) {
            let own = &mut all[issue as usize].requirements;
            own.extend((own.last() != Some(&index)).then_some(index));
        }
    }
    all.retain(|deviation| deviation.state != DeviationState::Unused || !has_private);
    all
}
