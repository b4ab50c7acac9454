//! One test, executed once.

use alloc::{borrow::Cow, boxed::Box, format, sync::Arc, vec::Vec};
use core::ops::Deref;

use serde::{Deserialize, Serialize};

use super::{Attachment, Day, Duration, Failure, List, Step, StepStatus, Text, Timestamp};
use crate::base::json::optional_number;

/// One test, executed once.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Run {
    pub name: Text,
    pub status: Status,
    /// The test groups that contain the test, outermost first.
    #[serde(default)]
    pub suite: SuitePath,
    pub class_name: Option<Text>,
    /// What distinguishes this run from other runs of the same test: a browser project, or parameters.
    pub variant: Option<Text>,
    pub file: Option<Text>,
    /// The version of the test itself.
    pub version: Option<Text>,
    pub started_at: Option<Timestamp>,
    /// The start was given without a time zone, and is taken to be in UTC. It is left out where it is false.
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    pub zone_assumed: bool,
    #[serde(rename = "durationMs")]
    pub duration: Option<Duration>,
    pub failure: Option<Box<Failure>>,
    pub skip_reason: Option<Text>,
    /// Reasons why a pass is not a clean pass. Import adds those that follow from the attempts and steps.
    #[serde(default)]
    pub cautions: List<Caution>,
    pub owner: Option<Text>,
    #[serde(default)]
    pub private: bool,
    #[serde(default)]
    pub tags: List<Text>,
    #[serde(default)]
    pub properties: List<Property>,
    #[serde(default)]
    pub links: List<Link>,
    /// The other attempts, in order. The run's own fields describe the attempt that decided its status.
    #[serde(default)]
    pub attempts: List<Attempt>,
    #[serde(default)]
    pub steps: List<Step>,
    /// The rows of a data-driven run. Each counts as one result.
    #[serde(default)]
    pub rows: List<Row>,
    /// Variables are never written to JUnit.
    #[serde(default)]
    pub variables: List<Property>,
    #[serde(default)]
    pub database_checks: List<DatabaseCheck>,
    #[serde(default)]
    pub attachments: List<Attachment>,
    pub stdout: Option<Text>,
    pub stderr: Option<Text>,
    pub narrative: Option<Box<Narrative>>,
    pub cost: Option<Box<Cost>>,
}

impl Run {
    /// Who ran this test, if its own result says so. [`Labels::tester`](super::Labels) is for the whole execution.
    pub fn tester(&self) -> Option<&Text> {
        self.properties.iter().find_map(Property::tester)
    }

    /// What the test says of why it fails, if it failed as expected.
    pub fn expected_failure_reason(&self) -> Option<&Text> {
        self.properties.iter().find(|property| self.marks_expected_failure(property))?.value.as_ref()
    }

    /// Whether this is Playwright's annotation `fail`, on a run that failed as expected.
    pub fn marks_expected_failure(&self, property: &Property) -> bool {
        *property.name == *"fail" && self.cautions.contains(&Caution::ExpectedFailure)
    }

    /// The day on which a tester ran it, if they gave no time. Its start is then that day's midnight in some time zone.
    pub fn whole_day(&self) -> Option<Day> {
        let written = self.properties.iter().find(|property| *property.name == *"date")?.value.as_deref()?;
        let distance = Timestamp::parse(written)?.millis().abs_diff(self.started_at?.millis());
        written.parse().ok().filter(|_| distance < 24 * 3_600_000)
    }

    /// The name, with the variant where there is one.
    pub fn title(&self) -> Cow<'_, str> {
        match &self.variant {
            Some(variant) => format!("{} [{variant}]", self.name).into(),
            None => self.name.as_str().into(),
        }
    }

    /// Reuses the previous run's strings where they are equal, so that the runs of a class share one allocation.
    #[cfg(any(feature = "xml", feature = "archive"))]
    pub(crate) fn share_with(&mut self, before: &Self) {
        fn share<T: Clone + PartialEq>(own: &mut T, other: &T) {
            if own == other {
                own.clone_from(other);
            }
        }
        share(&mut self.suite, &before.suite);
        share(&mut self.class_name, &before.class_name);
        share(&mut self.file, &before.file);
        share(&mut self.variant, &before.variant);
    }

    /// Estimated cost of writing this run, in units of a run with no steps or output.
    pub(crate) fn weight(&self) -> usize {
        let failure = self.failure.iter().flat_map(|failure| [&failure.message, &failure.trace]);
        let text: usize = failure.chain([&self.stdout, &self.stderr]).flatten().map(|text| text.len()).sum();
        1 + text / 512 + self.steps.len() + self.rows.len() + self.attempts.len()
    }

    pub(crate) fn has_attachments(&self) -> bool {
        fn in_steps(steps: &[Step]) -> bool {
            steps.iter().any(|step| !step.attachments.is_empty() || in_steps(&step.steps))
        }
        !self.attachments.is_empty()
            || in_steps(&self.steps)
            || self.rows.iter().any(|row| in_steps(&row.steps))
            || self.attempts.iter().any(|attempt| !attempt.attachments.is_empty() || in_steps(&attempt.steps))
    }

    /// The results that this run contributes to the counts: its rows, or the run itself if it has none.
    ///
    /// A run that failed although none of its rows did is counted in addition to them. Otherwise its failure would not
    /// be counted at all.
    pub fn results(&self) -> impl Iterator<Item = TestResult<'_>> {
        (0..self.rows.len()).filter_map(|index| self.result_of_row(index + 1)).chain(self.own_result())
    }

    /// `None` if only its rows are counted.
    pub(crate) fn own_result(&self) -> Option<TestResult<'_>> {
        let unexplained = self.status.is_failing() && !self.rows.iter().any(|row| row.status.is_failing());
        (self.rows.is_empty() || unexplained).then(|| TestResult {
            run: self,
            row: None,
            status: self.status,
            duration: self.duration.filter(|_| self.rows.is_empty()),
            failure: self.failure.as_deref(),
            steps: &self.steps,
        })
    }

    /// `number` is counted from one.
    pub(crate) fn result_of_row(&self, number: usize) -> Option<TestResult<'_>> {
        self.rows.get(number - 1).map(|row| TestResult {
            run: self,
            row: Some((number, row)),
            status: row.status,
            duration: row.duration,
            failure: row.failure.as_deref().or(self.failure.as_deref().filter(|_| row.status.is_failing())),
            steps: &row.steps,
        })
    }
}

/// The unit that every output counts: a run, or one row of a data-driven run.
#[derive(Clone, Copy, Debug)]
pub struct TestResult<'a> {
    pub run: &'a Run,
    /// The row with its number, counted from one.
    pub row: Option<(usize, &'a Row)>,
    pub status: Status,
    pub duration: Option<Duration>,
    pub failure: Option<&'a Failure>,
    pub steps: &'a [Step],
}

impl<'a> TestResult<'a> {
    pub fn title(&self) -> Cow<'a, str> {
        match self.row {
            Some((number, _)) => format!("{} [row {number}]", self.run.title()).into(),
            None => self.run.title(),
        }
    }

    pub fn skip_reason(&self) -> Option<&'a Text> {
        self.row.and_then(|(_, row)| row.skip_reason.as_ref()).or(self.run.skip_reason.as_ref())
    }

    pub fn is_expected_failure(&self) -> bool {
        self.run.cautions.contains(&Caution::ExpectedFailure)
            || self.skip_reason().is_some_and(|reason| expected_failure_in(reason).is_some())
    }
}

/// The reason of a test that was meant to run, and that its runner reports as skipped.
pub(crate) const NOT_REACHED: &str = "The test was not reached.";

/// How the reason starts if a runner reports an expected failure as a skip, as pytest does.
pub(crate) const EXPECTED_FAILURE: &str = "Expected failure";

/// The test's own words, which may be none, if a skip's reason says that it was expected to fail. `XFAIL` is Allure's word.
pub(crate) fn expected_failure_in(skip_reason: &str) -> Option<&str> {
    let rest = skip_reason.strip_prefix(EXPECTED_FAILURE).or(skip_reason.strip_prefix("XFAIL"))?;
    (rest.is_empty() || rest.starts_with([':', ' ', '\n'])).then(|| rest.trim_start_matches(':').trim())
}

/// `warning` is a pass with a caution. `broken` is a test that could not complete, JUnit's `<error>`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Status {
    #[default]
    Passed,
    Warning,
    Failed,
    Broken,
    Skipped,
    Cancelled,
    Running,
}

impl Status {
    pub fn is_failing(self) -> bool {
        matches!(self, Self::Failed | Self::Broken)
    }

    pub fn is_passing(self) -> bool {
        matches!(self, Self::Passed | Self::Warning)
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Warning => "warning",
            Self::Failed => "failed",
            Self::Broken => "broken",
            Self::Skipped => "skipped",
            Self::Cancelled => "cancelled",
            Self::Running => "running",
        }
    }
}

/// A reason why a pass is not a clean pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Caution {
    /// Another attempt failed.
    Flaky,
    /// A step needed a retry.
    Retried,
    Healed,
    FallbackLocator,
    ExpectedFailure,
    /// A step or database check warned or failed, and the run passed all the same.
    StepWarning,
}

impl Caution {
    pub fn label(self) -> &'static str {
        match self {
            Self::Flaky => "Flaky: passed on a retry",
            Self::Retried => "A step needed a retry",
            Self::Healed => "A step healed itself",
            Self::FallbackLocator => "A step used a fallback locator",
            Self::ExpectedFailure => "Failed, as expected",
            Self::StepWarning => "A step or check did not pass cleanly",
        }
    }
}

/// The names of nested test groups, outermost first. The runs of a group share one allocation.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "List<Text>")]
pub struct SuitePath(Arc<Vec<Text>>);

impl SuitePath {
    pub fn join(&self, name: Text) -> Self {
        self.iter().cloned().chain([name]).collect()
    }
}

impl FromIterator<Text> for SuitePath {
    fn from_iter<I: IntoIterator<Item = Text>>(names: I) -> Self {
        Self(Arc::new(names.into_iter().filter(|name| !name.trim().is_empty()).collect()))
    }
}

impl From<List<Text>> for SuitePath {
    fn from(names: List<Text>) -> Self {
        names.into_iter().collect()
    }
}

impl Deref for SuitePath {
    type Target = [Text];

    fn deref(&self) -> &[Text] {
        &self.0
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Property {
    pub name: Text,
    pub value: Option<Text>,
}

impl Property {
    /// The value, if it says who ran a test.
    pub fn tester(&self) -> Option<&Text> {
        let letters = || self.name.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase());
        let is_tester = self.name.len() <= 12 && TESTER_NAMES.iter().any(|known| known.bytes().eq(letters()));
        self.value.as_ref().filter(|_| is_tester)
    }
}

/// In lower case and without separators.
const TESTER_NAMES: [&str; 3] = ["tester", "testedby", "executedby"];

/// A link to a requirement, an issue or another page.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Link {
    /// Such as `requirement` or `issue`.
    pub kind: Option<Text>,
    pub name: Option<Text>,
    pub url: Option<Text>,
}

/// Another attempt at the same test.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Attempt {
    pub status: Status,
    pub started_at: Option<Timestamp>,
    #[serde(rename = "durationMs")]
    pub duration: Option<Duration>,
    pub failure: Option<Box<Failure>>,
    #[serde(default)]
    pub steps: List<Step>,
    #[serde(default)]
    pub attachments: List<Attachment>,
    pub stdout: Option<Text>,
    pub stderr: Option<Text>,
}

/// One row of a data-driven run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Row {
    pub status: Status,
    /// The row's data, by column. It is never written to JUnit.
    #[serde(default)]
    pub values: List<Property>,
    #[serde(rename = "durationMs")]
    pub duration: Option<Duration>,
    pub failure: Option<Box<Failure>>,
    pub skip_reason: Option<Text>,
    #[serde(default)]
    pub steps: List<Step>,
}

/// A query that the test ran, with what came back.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct DatabaseCheck {
    pub name: Text,
    pub status: StepStatus,
    pub query: Option<Text>,
    pub expected: Option<Text>,
    pub actual: Option<Text>,
    #[serde(default)]
    pub columns: List<Text>,
    /// One value for each column. Null is SQL's NULL.
    #[serde(default)]
    pub rows: List<List<Option<Text>>>,
}

/// A description of the run in prose. Reports show it as supplied.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Narrative {
    pub markdown: Text,
    pub writer: Option<Writer>,
}

/// Who wrote a narrative.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Writer {
    /// The person, if a person wrote it.
    pub name: Option<Text>,
    /// The model, if a model wrote it.
    pub model: Option<Text>,
    pub written_at: Option<Timestamp>,
    pub input_tokens: Option<u64>,
    pub output_tokens: Option<u64>,
    pub cache_read_tokens: Option<u64>,
    pub cache_write_tokens: Option<u64>,
}

/// What a run cost, in US dollars.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Cost {
    #[serde(serialize_with = "optional_number")]
    pub execution: Option<f64>,
    /// The cost of writing the narrative.
    #[serde(serialize_with = "optional_number")]
    pub report: Option<f64>,
    /// Defaults to the sum of the others.
    #[serde(serialize_with = "optional_number")]
    pub total: Option<f64>,
}
