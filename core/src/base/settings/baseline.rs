//! The settings for comparing an execution with a baseline.

use alloc::vec::Vec;

use serde::Deserialize;

use super::release::optional_non_blank;
use crate::base::Label;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct BaselineRules {
    #[serde(deserialize_with = "optional_non_blank")]
    pub main_branch: Option<Label>,
    /// Further exit codes with which the test command says only that tests failed.
    pub failure_exit_codes: Vec<i32>,
}

impl BaselineRules {
    /// The names that the main branch may have.
    pub fn main_branches(&self) -> [Label; 2] {
        ["main", "master"].map(|usual| self.main_branch.clone().unwrap_or_else(|| usual.into()))
    }

    pub fn is_main(&self, branch: Option<&Label>) -> bool {
        branch.is_some_and(|branch| self.main_branches().contains(branch))
    }
}
