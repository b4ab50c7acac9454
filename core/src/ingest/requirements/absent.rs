//! Stands in for the readers of requirement lists in a build that lacks them.

use crate::{
    base::{Error, Result, Settings},
    model::RequirementList,
};

impl RequirementList {
    pub fn read(_files: &[(&str, &[u8])], _settings: &Settings) -> Result<Self> {
        Err(Error::not_in_build())
    }
}

/// Whether the file is named as a list could be. Only a build with the readers can tell whether it is one.
pub fn is_requirement_list(name: &str, _bytes: &[u8], _settings: &Settings) -> bool {
    let extension = name.rsplit_once('.').unwrap_or_default().1;
    let extensions = ["csv", "tsv", "xlsx", "xlsm", "reqif", "reqifz", "md", "markdown"];
    extensions.iter().any(|known| known.eq_ignore_ascii_case(extension))
}
