//! A list of requirements, which tests are traced to.

use alloc::{string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use super::{Source, Text};

/// The requirements of one or more files. It is never empty, no id is in it twice, and its parents form no circle. Its
/// text is masked. Its serialisation is the form in which a server stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RequirementList {
    /// In the order of the files.
    pub requirements: Vec<Requirement>,
    pub sources: Vec<Source>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Requirement {
    pub id: Text,
    pub title: Text,
    pub text: Option<Text>,
    /// An index into the list.
    pub parent: Option<usize>,
    /// The risk or safety class, in the list's own words.
    pub risk: Option<Text>,
    /// The address of its page.
    pub link: Option<Text>,
}

/// The form in which ids are compared: in lower case, and with `-` for `_`.
pub fn requirement_key(id: &str) -> String {
    id.trim().to_lowercase().replace('_', "-")
}

/// Whether an id could stand in a test's name or tags by accident, as `48`, `R1` and `user-login` could. Such an id is
/// found only in a field for requirements.
pub fn could_be_accident(id: &str, prefix: Option<&str>) -> bool {
    let key = requirement_key(id);
    let has_prefix = |prefix: &str| key.strip_prefix(&requirement_key(prefix)).is_some_and(|rest| !rest.is_empty());
    let is_code = key.chars().count() >= 4 && key.contains(char::is_alphabetic) && key.contains(char::is_numeric);
    !(is_code || has_prefix("req-") || prefix.is_some_and(has_prefix))
}
