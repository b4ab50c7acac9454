//! The data of a management report. Doc comments on the serialised types become descriptions in the JSON Schema.

use alloc::vec::Vec;

use serde::Serialize;

use crate::{
    analysis::{
        Breakdown,
        history::{Dollars, ExecutionSummary, Repeated, SuiteName},
        release::Sample,
    },
    base::Zone,
    model::{Counts, Day, Duration, Label, TestKey, Text, Warning},
};

#[derive(Debug, PartialEq)]
pub struct ManagementReport {
    /// `from` and `to` are the requested days, or else the first and last day that have an execution.
    pub from: Option<Day>,
    pub to: Option<Day>,
    pub zone: Zone,
    pub appendix: bool,
    pub totals: Sums,
    /// The days that have an execution.
    pub days: Vec<DaySums>,
    pub suites: Vec<SuiteSums>,
    pub environments: Vec<EnvironmentSums>,
    /// The rankings are indexes into `tests`.
    pub most_failing: Vec<usize>,
    pub flakiest: Vec<usize>,
    pub slowest: Vec<usize>,
    /// In the order of their names.
    pub tests: Vec<TestFigures>,
    /// The number of private tests that are counted in the totals and left out of `tests`.
    pub private_tests: u64,
    /// Earliest first.
    pub executions: Vec<ExecutionSummary>,
    pub repeated: Vec<Repeated>,
}

impl ManagementReport {
    /// The names of the executions whose exports were edited.
    pub fn edited(&self) -> Option<Sample<Text>> {
        let edited = self.executions.iter().filter(|execution| execution.verdict.gaps.iter().any(Warning::is_edit));
        Sample::of(edited.map(|execution| execution.labels.name().into()))
    }

    pub fn breakdown(&self) -> Breakdown {
        self.suites.iter().map(|suite| suite.breakdown).sum()
    }
}

/// The totals of a group of executions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Sums {
    /// How many executions there are.
    pub executions: u64,
    /// How many of them did not end normally or are inconclusive.
    pub incomplete: u64,
    pub counts: Counts,
    #[serde(rename = "durationMs")]
    pub duration: Option<Duration>,
    /// The sum in US dollars over the runs that state a cost.
    pub cost: Option<Dollars>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct DaySums {
    pub date: Day,
    #[serde(flatten)]
    pub sums: Sums,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SuiteSums {
    #[serde(flatten)]
    pub suite: SuiteName,
    #[serde(flatten)]
    pub sums: Sums,
    #[serde(skip)]
    pub breakdown: Breakdown,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct EnvironmentSums {
    /// Null for the executions that have no environment label.
    pub name: Option<Label>,
    #[serde(flatten)]
    pub sums: Sums,
}

/// One test, over all executions of the period.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct TestFigures {
    #[serde(flatten)]
    pub test: TestKey,
    pub counts: Counts,
    /// How often it passed after another attempt in the same execution had failed.
    pub passed_on_retry: u64,
    /// How often it failed, and then passed in the suite's next execution on the same or an unknown commit.
    pub passed_on_rerun: u64,
    /// How many of its executed results have a duration.
    pub timed: u64,
    #[serde(rename = "totalDurationMs")]
    pub total_duration: Option<Duration>,
    #[serde(rename = "longestDurationMs")]
    pub longest_duration: Option<Duration>,
}

impl TestFigures {
    pub fn flaky(&self) -> u64 {
        self.passed_on_retry + self.passed_on_rerun
    }

    pub fn mean_duration(&self) -> Option<Duration> {
        self.total_duration?.micros().checked_div(self.timed).map(Duration::from_micros)
    }
}
