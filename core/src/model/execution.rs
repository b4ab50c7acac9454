//! An execution: all results of running a set of tests once.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Attachment, Duration, Labels, List, Property, Run, Runner, SuitePath, Text, Timestamp, Warning};

/// All results of running a set of tests once. The JSON export is written by [`crate::write::json`], which adds the
/// derived fields. This type's own serialisation is the first part of the stored form.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Execution {
    pub labels: Labels,
    pub started_at: Option<Timestamp>,
    /// No input gave a start time, so `started_at` is the time of import.
    pub started_at_assumed: bool,
    /// The start was given without a time zone, and is taken to be in UTC.
    pub zone_assumed: bool,
    pub ended_at: Option<Timestamp>,
    pub duration: Option<Duration>,
    pub ending: Ending,
    pub exit_code: Option<i32>,
    pub log: Option<Text>,
    pub warnings: Vec<Warning>,
    pub runners: Vec<Runner>,
    pub sources: Vec<Source>,
    /// The files that belong to no one test.
    pub attachments: List<Attachment>,
    pub suites: Vec<Suite>,
    /// In run order.
    pub runs: Vec<Run>,
}

/// How the execution ended, whatever its results are. `aborted` means that the command could not start or was killed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    // Ordered by precedence: when endings are merged, the later variant wins.
    #[default]
    Finished,
    Aborted,
    Timeout,
    Cancelled,
    Running,
}

impl Ending {
    pub const ALL: [Self; 5] = [Self::Finished, Self::Aborted, Self::Timeout, Self::Cancelled, Self::Running];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Finished => "finished",
            Self::Aborted => "aborted",
            Self::Timeout => "timeout",
            Self::Cancelled => "cancelled",
            Self::Running => "running",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum ExecutionStatus {
    Passed,
    Failed,
    Error,
    Timeout,
    Cancelled,
    Running,
}

impl ExecutionStatus {
    /// The exit status under `--gate`: 0 for a pass, 1 for failures, and 3 for any other status.
    pub fn gate(self) -> u8 {
        match self {
            Self::Passed => 0,
            Self::Failed => 1,
            _ => 3,
        }
    }

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Error => "error",
            Self::Timeout => "timeout",
            Self::Cancelled => "cancelled",
            Self::Running => "running",
        }
    }
}

/// A result file that the execution was made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Source {
    /// Relative to the input.
    pub path: Text,
    /// Such as `junit`. Null if it was not recognised.
    pub format: Option<Text>,
    pub state: SourceState,
    /// In bytes.
    pub size: Option<u64>,
    /// Null if the file was rejected without being read.
    pub sha256: Option<Text>,
}

/// `duplicate` means that every test in the file is also in another file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum SourceState {
    Read,
    Duplicate,
    Unreadable,
}

/// What a result file says about a test group itself, apart from its tests.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, rename_all = "camelCase")]
pub struct Suite {
    pub path: SuitePath,
    pub started_at: Option<Timestamp>,
    pub properties: List<Property>,
    pub attachments: List<Attachment>,
    pub stdout: Option<Text>,
    pub stderr: Option<Text>,
}
