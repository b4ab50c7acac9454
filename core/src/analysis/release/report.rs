//! The data of a release report. Doc comments on the serialised types become descriptions in the JSON Schema.

use alloc::{boxed::Box, vec::Vec};

use serde::Serialize;

use super::Evidence;
use crate::{
    analysis::{
        Breakdown,
        history::{ExecutionSummary, Repeated, SuiteName},
        requirements::{Matrix, RequirementStatus},
    },
    base::settings::KnownIssue,
    model::{Caution, Counts, ExecutionId, FailureClass, Label, ReleaseLabel, Source, Status, TestKey, Text},
};

#[derive(Debug, Default, PartialEq)]
pub struct ReleaseReport {
    pub release: ReleaseLabel,
    pub previous: Option<ReleaseLabel>,
    pub environment: Option<Label>,
    pub recommendation: Recommendation,
    pub blockers: Vec<Finding>,
    pub risks: Vec<Finding>,
    pub totals: Counts,
    pub causes: Vec<LikelyCause>,
    pub suites: Vec<SuiteResult>,
    pub missing_suites: Vec<MissingSuite>,
    pub failing: Vec<FailingTest>,
    pub fixed: Vec<ReleaseTest>,
    pub removed: Vec<ReleaseTest>,
    pub warnings: Vec<WarnedTest>,
    pub skipped: Vec<ReleaseTest>,
    /// The finished executions, earliest first.
    pub executions: Vec<CountedExecution>,
    pub unfinished: Vec<ExecutionSummary>,
    pub previous_executions: Vec<CountedExecution>,
    /// How many executions were left out because they have no release label, or no environment label although an
    /// environment was requested.
    pub unlabelled: u64,
    /// The names of the executions whose exports were edited, of whichever release.
    pub edited: Vec<(ExecutionId, Text)>,
    pub repeated: Vec<Repeated>,
    pub private: PrivateTests,
    pub matrix: Matrix,
    pub appendix: bool,
    /// The files that the report was made from, apart from the list of requirements. A host that read files fills this in.
    pub inputs: Vec<Source>,
}

impl ReleaseReport {
    pub fn breakdown(&self) -> Breakdown {
        self.suites.iter().map(|suite| suite.breakdown).sum()
    }
}

/// How many private tests were removed from each list. They appear only as counts in the blockers and risks.
#[derive(Debug, Default, PartialEq)]
pub struct PrivateTests {
    pub failing: u64,
    pub warnings: u64,
    pub skipped: u64,
    pub removed: u64,
}

/// Any blocker gives `no-go`, else any risk `go-with-risks`, else `go`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Recommendation {
    #[default]
    NoGo,
    GoWithRisks,
    Go,
}

impl Recommendation {
    pub fn label(self) -> &'static str {
        match self {
            Self::NoGo => "NO-GO",
            Self::GoWithRisks => "GO WITH RISKS",
            Self::Go => "GO",
        }
    }

    /// The exit status under `--gate`.
    pub fn gate(self) -> u8 {
        (self == Self::NoGo).into()
    }
}

/// A blocker or a risk. `wording::finding` turns it into text.
#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    NothingExecuted,
    /// An execution did not end normally or is inconclusive, and no later one replaces it.
    UnsoundExecution(Box<ExecutionSummary>),
    /// An execution is still running. This is a blocker if it can no longer pass, and otherwise a risk.
    UnfinishedExecution(Box<ExecutionSummary>),
    /// Executions from edited exports that block nothing. An edit may be what keeps them out of the release.
    EditedExports(Sample<Text>),
    RequiredSuite(SuiteName),
    /// Suites that ran for the previous release and not for this one.
    MissingSuites(Sample<SuiteName>),
    /// A group of tests. `masked` is true if any of them has a masked name.
    Tests {
        group: TestGroup,
        tests: Sample<TestKey>,
        masked: bool,
    },
    PrivateTests {
        group: TestGroup,
        count: u64,
    },
    /// The requirements that have a status other than `verified`.
    Requirements {
        status: RequirementStatus,
        ids: Sample<Text>,
    },
    UnknownRequirements(Sample<Text>),
}

/// The first few of a list, and how long the list is.
#[derive(Clone, Debug, PartialEq)]
pub struct Sample<T> {
    pub first: Vec<T>,
    pub count: u64,
}

impl<T> Sample<T> {
    const MAX_FIRST: usize = 3;

    /// `None` if there are no `items`.
    pub fn of(mut items: impl Iterator<Item = T>) -> Option<Self> {
        let first: Vec<_> = items.by_ref().take(Self::MAX_FIRST).collect();
        (!first.is_empty()).then(|| Self { count: (first.len() + items.count()) as u64, first })
    }
}

/// What the tests of a finding have in common.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TestGroup {
    /// Failing tests that match no known issue. The change is `None` if there is no previous release.
    Failing(Option<Change>),
    IssueExpired,
    Covered,
    Warned,
    Skipped,
    Removed,
}

impl Finding {
    pub fn code(&self) -> FindingCode {
        match self {
            Self::NothingExecuted => FindingCode::NothingExecuted,
            Self::UnfinishedExecution(execution) if !execution.verdict.cannot_pass() => {
                FindingCode::UnfinishedExecution
            }
            Self::UnsoundExecution(_) | Self::UnfinishedExecution(_) => FindingCode::Execution,
            Self::EditedExports(_) => FindingCode::EditedExports,
            Self::RequiredSuite(_) => FindingCode::RequiredSuite,
            Self::MissingSuites(_) => FindingCode::MissingSuites,
            Self::Requirements { .. } => FindingCode::Requirements,
            Self::UnknownRequirements(_) => FindingCode::UnknownRequirements,
            Self::Tests { group, .. } | Self::PrivateTests { group, .. } => match group {
                TestGroup::Failing(_) | TestGroup::IssueExpired => FindingCode::FailingTests,
                TestGroup::Covered => FindingCode::CoveredFailures,
                TestGroup::Warned => FindingCode::Warnings,
                TestGroup::Skipped => FindingCode::SkippedTests,
                TestGroup::Removed => FindingCode::RemovedTests,
            },
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum FindingCode {
    NothingExecuted,
    FailingTests,
    RequiredSuite,
    /// An execution ended in an error, timed out, was cancelled or is inconclusive.
    Execution,
    CoveredFailures,
    Warnings,
    SkippedTests,
    RemovedTests,
    MissingSuites,
    UnfinishedExecution,
    /// Requirements are not verified.
    Requirements,
    /// Tests name ids that the list of requirements lacks.
    UnknownRequirements,
    /// Exports that do not fit their digests were given, and are no blocker.
    EditedExports,
}

/// Failures of one class whose messages differ only in ids, numbers, times and paths.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct LikelyCause {
    pub class: FailureClass,
    /// How many failing tests have it.
    pub count: u64,
    /// The first of them, as an index into `failing`.
    pub example: usize,
    /// That test's message.
    pub message: Option<Text>,
}

/// A suite of the release, with the counts of the results that no later execution replaces.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SuiteResult {
    #[serde(flatten)]
    pub suite: SuiteName,
    /// How many executions it has.
    pub executions: u64,
    pub counts: Counts,
    #[serde(skip)]
    pub breakdown: Breakdown,
    /// One of its executions is a blocker in itself.
    pub incomplete: bool,
    /// The tests that passed with no warning, in the order of their names. Private tests are left out.
    #[serde(skip)]
    pub passed: Vec<TestKey>,
}

/// A suite that executed no test, although it is required or ran for the previous release.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct MissingSuite {
    #[serde(flatten)]
    pub suite: SuiteName,
    pub required: bool,
}

/// A test in one suite of the release.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ReleaseTest {
    #[serde(flatten)]
    pub test: TestKey,
    /// The name, environment and device of its executions.
    pub ran_in: SuiteName,
    /// Why it was skipped or expected to fail. Only in the lists of skipped tests and of warnings.
    #[serde(skip)]
    pub reason: Option<Text>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FailingTest {
    pub test: ReleaseTest,
    pub status: Status,
    pub change: Change,
    /// The known issue that matches it. It may have expired.
    pub issue: Option<KnownIssue>,
    /// That issue's number among the deviations.
    pub deviation: Option<u32>,
    pub covered: bool,
    /// An index into the likely causes.
    pub cause: usize,
    pub evidence: Evidence,
}

/// `known` matches a known issue or failed in the same way before, a `regression` passed before, and the rest is `new`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Change {
    Regression,
    New,
    Known,
}

impl Change {
    /// `failed_alike` is whether the test failed before with the same likely cause.
    pub(crate) fn of(is_covered: bool, failed_alike: bool, passed_before: bool) -> Self {
        match (is_covered || failed_alike, passed_before) {
            (true, _) => Self::Known,
            (false, true) => Self::Regression,
            (false, false) => Self::New,
        }
    }
}

/// A test that passed with a warning, for example after a retry or an earlier failure.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct WarnedTest {
    #[serde(flatten)]
    pub test: ReleaseTest,
    pub caution: Option<Caution>,
    /// It replaces a failure on the same or an unknown commit.
    pub replaces_failure: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct CountedExecution {
    pub summary: ExecutionSummary,
    /// How many of its results no later execution replaces.
    pub effective_results: u64,
    /// It did not end normally or is inconclusive, and no later execution replaces it.
    pub blocks: bool,
}
