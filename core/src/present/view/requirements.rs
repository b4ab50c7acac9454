//! What the app and programs are told about a list of requirements, and about an execution's verdict with it.

use alloc::{string::String, vec::Vec};

use serde::Serialize;

use super::Badge;
use crate::{
    analysis::requirements::{Matrix, RequirementStatus, TracedRequirement},
    ingest::Report,
    model::{RequirementList, Source, Text},
    present::{
        document::{Anchor, Marker},
        language::Language,
    },
};

/// A list without its requirements.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ListSummary<'a> {
    pub count: usize,
    pub files: &'a [Source],
}

/// An execution's verdict with its requirements.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Verification {
    /// The exit status of `testprint export --gate`: 0 if it passes, 1 if a test failed or a requirement blocks, and 3
    /// if the execution is inconclusive.
    pub gate: u8,
    /// The verdict as the report shows it.
    pub badge: Badge,
    /// Such as `Verified: 8 of 10 requirements`.
    pub text: String,
    /// The statuses that requirements have, the worst first.
    pub statuses: Vec<StatusCount>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct StatusCount {
    pub status: RequirementStatus,
    pub count: u64,
    pub badge: Badge,
}

/// A requirement that a run is linked to.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct LinkedRequirement<'a> {
    pub id: &'a Text,
    pub title: &'a Text,
    pub badge: Badge,
    /// The id of its row in the page of the execution's requirements.
    pub anchor: String,
}

impl<'a> ListSummary<'a> {
    pub fn of(list: &'a RequirementList) -> Self {
        Self { count: list.requirements.len(), files: &list.sources }
    }
}

impl Verification {
    pub fn of(report: &Report, matrix: &Matrix, language: &Language) -> Self {
        let counted =
            |status| StatusCount { status, count: matrix.count(status), badge: language.marker(status).into() };
        Self {
            gate: matrix.gate(report.verdict().gate()),
            badge: language.marker(Marker::of_execution(report.verdict(), Some(matrix))).into(),
            text: language.verified_share(matrix),
            statuses: RequirementStatus::ALL.into_iter().map(counted).filter(|one| one.count > 0).collect(),
        }
    }
}

impl<'a> LinkedRequirement<'a> {
    /// `matrix` is that of one execution, and `run` an index into its runs.
    pub fn all_of(matrix: &'a Matrix, run: usize, language: &Language) -> Vec<Self> {
        let is_linked =
            |traced: &TracedRequirement| traced.tests.iter().any(|test| matrix.result(test.result).run as usize == run);
        let linked = matrix.requirements.iter().enumerate().filter(|(_, traced)| is_linked(traced));
        let described = linked.map(|(index, traced)| Self {
            id: &traced.requirement.id,
            title: &traced.requirement.title,
            badge: language.marker(traced.status).into(),
            anchor: alloc::format!("t{}", Anchor::of_requirement(index).0),
        });
        described.collect()
    }
}
