//! The data that testprint's CTRF output puts under `extra.testprint`, because CTRF has no fields for it.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use crate::model::{Caution, Ending, Labels, List, Runner, Text, WarningRecord};

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct ExecutionNotes {
    pub labels: Labels,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub runners: Vec<Runner>,
    pub started_at_assumed: bool,
    pub zone_assumed: bool,
    pub ending: Ending,
    pub exit_code: Option<i32>,
    /// The warnings that make the execution inconclusive.
    pub warnings: Vec<WarningRecord>,
    /// Older exports have these messages instead of `warnings`.
    #[serde(skip_serializing)]
    pub gaps: Vec<Text>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct TestNotes {
    /// The name without the variant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variant: Option<Text>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class_name: Option<Text>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub cautions: List<Caution>,
    /// This is a synthetic test that represents an execution which went wrong without a failing test.
    #[serde(skip_serializing_if = "core::ops::Not::not")]
    pub verdict: bool,
}
