//! The fields that a list of requirements adds to the JSON of an execution and of a release report.

use alloc::{string::String, vec::Vec};

use serde::Serialize;

use crate::{
    analysis::requirements::{Deviation, DeviationState, Matrix, Proof, RequirementStatus, TracedRequirement},
    base::{ExportOptions, settings::KnownIssue},
    model::{ExecutionId, Requirement, RunId, Source, Status, TestKey, Text, Timestamp},
};

/// These fields are present only with a list of requirements.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct MatrixData<'a> {
    /// The files of the list.
    requirement_sources: &'a [Source],
    /// In the order of the list.
    requirements: Vec<RequirementData<'a>>,
    /// The ids that tests name as their requirements and the list lacks.
    unknown_requirements: Vec<&'a Text>,
    /// The tests that name each of those.
    unknown_requirement_tests: Vec<UnknownData<'a>>,
    /// The results that name no requirement.
    unlinked_tests: Vec<TestData<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Requirement"))]
#[serde(rename_all = "camelCase")]
struct RequirementData<'a> {
    id: &'a Text,
    title: &'a Text,
    status: RequirementStatus,
    text: &'a Option<Text>,
    /// The id of the requirement that it is a part of.
    parent: Option<&'a Text>,
    risk: &'a Option<Text>,
    link: &'a Option<Text>,
    /// The reason in the settings that makes up for its missing tests.
    justification: Option<&'a Text>,
    /// Who accepted that reason.
    justified_by: Option<&'a Text>,
    /// It was verified in the previous release, and is not now.
    was_verified: bool,
    /// Its results that no later execution replaces, the worst first.
    tests: Vec<TestData<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "UnknownRequirement"))]
struct UnknownData<'a> {
    id: &'a Text,
    tests: Vec<TestData<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "TracedTest"))]
#[serde(rename_all = "camelCase")]
struct TestData<'a> {
    #[serde(flatten)]
    test: TestKey,
    status: Status,
    /// What the result counts as for its requirement. Null outside `requirements`.
    counts_as: Option<Proof>,
    /// The number of the deviation that matches its failure.
    deviation: Option<u32>,
    /// The test's start, or else its execution's.
    started_at: Option<Timestamp>,
    tester: &'a Option<Text>,
    execution_id: ExecutionId,
    /// Null for a private test.
    run_id: Option<RunId>,
    /// The run's page. Null without a base URL.
    url: Option<String>,
}

/// A known issue of the settings.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Deviation"))]
#[serde(rename_all = "camelCase")]
pub struct DeviationData<'a> {
    /// Its position in the settings, counted from one.
    number: u32,
    state: DeviationState,
    link: &'a Text,
    /// Null if it matches no failure.
    known_issue: Option<&'a KnownIssue>,
    tests: Vec<TestData<'a>>,
    /// The ids of those tests' requirements.
    requirements: Vec<&'a Text>,
}

impl<'a> MatrixData<'a> {
    pub fn new(matrix: &'a Matrix, options: &ExportOptions) -> Option<Self> {
        let requirement = |traced: &'a TracedRequirement| {
            let TracedRequirement { requirement, status, tests, justification, was_verified, children: _ } = traced;
            let Requirement { id, title, text, parent, risk, link } = requirement;
            let tests =
                tests.iter().map(|test| TestData::new(matrix, test.result, Some(test.proof), options)).collect();
            let parent = parent.map(|parent| &matrix.requirements[parent].requirement.id);
            let (status, was_verified) = (*status, *was_verified);
            let justified_by = justification.as_ref().and_then(|one| one.accepted_by.as_ref());
            let justification = justification.as_ref().map(|one| &one.reason);
            RequirementData {
                justified_by,
                id,
                title,
                status,
                text,
                parent,
                risk,
                link,
                justification,
                was_verified,
                tests,
            }
        };
        let unknown = matrix.unknown.iter();
        matrix.has_list().then(|| Self {
            requirement_sources: &matrix.sources,
            requirements: matrix.requirements.iter().map(requirement).collect(),
            unknown_requirements: unknown.clone().map(|unknown| &unknown.id).collect(),
            unknown_requirement_tests: unknown
                .map(|unknown| UnknownData { id: &unknown.id, tests: TestData::all(matrix, &unknown.results, options) })
                .collect(),
            unlinked_tests: TestData::all(matrix, &matrix.unlinked, options),
        })
    }
}

impl<'a> TestData<'a> {
    fn new(matrix: &'a Matrix, index: u32, counts_as: Option<Proof>, options: &ExportOptions) -> Self {
        let result = matrix.result(index);
        let (private, run_id) =
            (|| TestKey { name: "Private test".into(), ..TestKey::default() }, matrix.run_id(result));
        Self {
            test: if result.is_private { private() } else { matrix.key(result).clone() },
            status: result.status,
            counts_as,
            deviation: result.issue.map(|(issue, _)| issue + 1),
            started_at: matrix.time(result),
            tester: &result.tester,
            execution_id: matrix.execution(result).id,
            run_id,
            url: run_id.and_then(|id| id.url(options)),
        }
    }

    fn all(matrix: &'a Matrix, results: &[u32], options: &ExportOptions) -> Vec<Self> {
        results.iter().map(|result| Self::new(matrix, *result, None, options)).collect()
    }
}

impl<'a> DeviationData<'a> {
    pub fn all(matrix: &'a Matrix, options: &ExportOptions) -> Vec<Self> {
        let data = |Deviation { number, issue, state, results, requirements }: &'a Deviation| Self {
            number: *number,
            state: *state,
            link: &issue.link,
            known_issue: (*state != DeviationState::Unused).then_some(issue),
            tests: TestData::all(matrix, results, options),
            requirements: requirements.iter().map(|index| &matrix.requirements[*index].requirement.id).collect(),
        };
        matrix.deviations.iter().map(data).collect()
    }
}
