//! The `data` of an execution's and of a run's JSON export, which testprint both writes and reads.

use alloc::{borrow::Cow, string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{
    Attachment, Counts, Duration, Ending, ExecutionStatus, Labels, List, Run, RunId, Runner, Source, Suite, Text,
    Timestamp, WarningRecord,
};

/// An execution with all its runs. `id`, `url`, `status`, `inconclusive` and `counts` are derived from the other
/// fields.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Execution"))]
#[serde(rename_all = "camelCase")]
pub(crate) struct ExecutionData<'a> {
    pub id: Option<String>,
    /// The execution's page. Null without a base URL.
    pub url: Option<String>,
    #[serde(flatten)]
    pub labels: Cow<'a, Labels>,
    pub status: Option<ExecutionStatus>,
    /// The results cannot prove a pass: some are unreadable or missing, a file reports a failure that no test explains,
    /// or no test was executed.
    #[serde(default)]
    pub inconclusive: bool,
    #[cfg_attr(test, schemars(with = "Option<Counts>", !default))]
    #[serde(default, deserialize_with = "stated_failures")]
    pub counts: Counts,
    pub started_at: Option<Timestamp>,
    /// No input gave a start time, so `startedAt` is the time of import.
    #[serde(default)]
    pub started_at_assumed: bool,
    /// The start was given without a time zone, and is taken to be in UTC.
    #[serde(default)]
    pub zone_assumed: bool,
    pub ended_at: Option<Timestamp>,
    /// From start to end where both are known, else the sum of the tests' durations.
    #[serde(rename = "durationMs")]
    pub duration: Option<Duration>,
    pub ending: Option<Ending>,
    /// The exit code of the test command.
    pub exit_code: Option<i32>,
    /// The output of the test command.
    pub log: Option<Text>,
    #[serde(default)]
    pub warnings: Vec<WarningRecord>,
    /// The tools that ran the tests, as far as the result files name them.
    #[serde(default)]
    pub runners: Cow<'a, [Runner]>,
    #[serde(default)]
    pub sources: Cow<'a, [Source]>,
    /// The files that belong to no one test: the JUnit files, and others that were found beside the results.
    #[serde(default)]
    pub attachments: Cow<'a, List<Attachment>>,
    #[serde(default)]
    pub suites: Cow<'a, [Suite]>,
    /// In run order.
    #[cfg_attr(test, schemars(with = "Vec<RunData>"))]
    pub runs: Cow<'a, [Run]>,
}

/// Reads only `failed` and `broken`. The counts are recomputed on import, and these two are checked against the runs.
fn stated_failures<'de, D: serde::Deserializer<'de>>(deserializer: D) -> Result<Counts, D::Error> {
    let stated = serde_json::Value::deserialize(deserializer)?;
    let [failed, broken] =
        ["failed", "broken"].map(|name| stated[name].as_u64().unwrap_or_default().min(u32::MAX.into()));
    Ok(Counts { failed, broken, ..Counts::default() })
}

/// One test, executed once. `id` and `url` are derived.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Run"))]
pub(crate) struct RunData<'a> {
    pub id: Option<RunId>,
    /// The run's page. Null without a base URL.
    pub url: Option<String>,
    #[serde(flatten)]
    pub run: Cow<'a, Run>,
}

/// One run, with the execution that it belongs to.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub(crate) struct SingleRun<'a> {
    #[serde(flatten)]
    pub run: RunData<'a>,
    pub execution: Option<Parent<'a>>,
}

/// The fields of a single run's export that are not fields of [`Run`].
#[derive(Deserialize)]
pub(crate) struct RunContext {
    pub id: Option<String>,
    pub execution: Option<Parent<'static>>,
}

/// The execution that a run belongs to.
#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Parent<'a> {
    pub id: Option<String>,
    #[serde(flatten)]
    pub labels: Cow<'a, Labels>,
    pub started_at: Option<Timestamp>,
    pub started_at_assumed: bool,
    pub zone_assumed: bool,
    pub ending: Ending,
    /// Null unless the command failed although no test did.
    pub exit_code: Option<i32>,
    /// The warnings that make the execution inconclusive.
    pub warnings: Vec<WarningRecord>,
    pub runners: Cow<'a, [Runner]>,
    pub sources: Cow<'a, [Source]>,
}
