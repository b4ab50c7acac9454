//! The data of a traceability matrix.

use alloc::vec::Vec;

use serde::Serialize;

use super::{Deviation, RequirementStatus};
use crate::{
    analysis::{
        Category,
        history::{ExecutionSummary, TestNumber},
    },
    base::{Zone, settings::Justification},
    model::{Day, Requirement, RunId, Source, Status, TestKey, Text, Timestamp},
};

/// Requirements with the results that prove them. Every `u32` in it is an index into `results`.
#[derive(Debug, Default, PartialEq)]
pub struct Matrix {
    /// The files of the list. There are none if the requirements are only those that the tests name.
    pub sources: Vec<Source>,
    /// Whether its blockers fail a gate.
    pub gates: bool,
    pub requirements: Vec<TracedRequirement>,
    /// The ids that tests name and the list lacks.
    pub unknown: Vec<UnknownId>,
    /// The results that name no requirement. Only a matrix with a list has them.
    pub unlinked: Vec<u32>,
    /// The ids for which the settings give a reason, although they are not in the list or need none.
    pub needless_reasons: Vec<Text>,
    pub deviations: Vec<Deviation>,
    /// The results that stand, by execution and in run order.
    pub results: Vec<TracedResult>,
    pub executions: Vec<ExecutionSummary>,
    pub(super) tests: Vec<TestKey>,
}

#[derive(Debug, PartialEq)]
pub struct TracedRequirement {
    pub requirement: Requirement,
    pub status: RequirementStatus,
    /// The worst first.
    pub tests: Vec<LinkedResult>,
    /// Indexes into the requirements.
    pub children: Vec<usize>,
    /// The reason in the settings that makes up for its missing tests.
    pub justification: Option<Justification>,
    /// It was verified in the previous release, and is not now.
    pub was_verified: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LinkedResult {
    pub result: u32,
    pub proof: Proof,
}

/// What a result counts as for a requirement.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Proof {
    Failed,
    /// It was skipped, was expected to fail, or is a private test that did not fail.
    NotExecuted,
    /// It failed, and a known issue covers it.
    Accepted,
    /// It was skipped, and the same test passed in another variant or execution.
    PassedElsewhere,
    PassedOnRetry,
    Passed,
}

#[derive(Debug, PartialEq)]
pub struct UnknownId {
    pub id: Text,
    pub results: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct TracedResult {
    pub(super) test: TestNumber,
    /// Indexes into the matrix's executions, and into that execution's runs.
    pub execution: u32,
    pub run: u32,
    pub status: Status,
    pub category: Category,
    /// The test was expected to fail, whichever status its runner gives that.
    pub is_expected_failure: bool,
    pub is_private: bool,
    /// The known issue that matches its failure, as an index into the settings, and whether it is in force.
    pub issue: Option<(u32, bool)>,
    pub skip_reason: Option<Text>,
    pub started_at: Option<Timestamp>,
    pub zone_assumed: bool,
    pub whole_day: Option<Day>,
    pub tester: Option<Text>,
}

impl Matrix {
    pub fn has_list(&self) -> bool {
        !self.sources.is_empty()
    }

    pub fn is_empty(&self) -> bool {
        self.requirements.is_empty()
    }

    pub fn result(&self, index: u32) -> &TracedResult {
        &self.results[index as usize]
    }

    /// That of a private test has no name.
    pub fn key(&self, result: &TracedResult) -> &TestKey {
        &self.tests[result.test as usize]
    }

    pub fn execution(&self, result: &TracedResult) -> &ExecutionSummary {
        &self.executions[result.execution as usize]
    }

    pub fn run_id(&self, result: &TracedResult) -> Option<RunId> {
        (!result.is_private).then(|| RunId { execution: self.execution(result).id, index: result.run as usize })
    }

    /// The result's own start, or else its execution's. It is never the time of import.
    pub fn time(&self, result: &TracedResult) -> Option<Timestamp> {
        result.started_at.or(self.execution(result).known_start())
    }

    /// The day of [`Self::time`] in `zone`. A time that was written without a zone keeps the day that it was written with.
    pub fn day(&self, result: &TracedResult, zone: Zone) -> Option<Day> {
        let is_assumed =
            if result.started_at.is_some() { result.zone_assumed } else { self.execution(result).zone_assumed };
        result.whole_day.or_else(|| Some(Day::of(self.time(result)?, if is_assumed { Zone::default() } else { zone })))
    }

    pub fn with_status(&self, status: RequirementStatus) -> impl Iterator<Item = &TracedRequirement> + Clone {
        self.requirements.iter().filter(move |traced| traced.status == status)
    }

    pub fn count(&self, status: RequirementStatus) -> u64 {
        self.with_status(status).count() as u64
    }

    /// Whether it fails a gate.
    pub fn blocks(&self) -> bool {
        self.gates && self.requirements.iter().any(|traced| traced.status.is_blocker())
    }

    /// The exit status under `--gate`. If that `of_tests` is not 0, it is kept, because it says more.
    pub fn gate(&self, of_tests: u8) -> u8 {
        of_tests.max(self.blocks().into())
    }
}
