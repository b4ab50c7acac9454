//! The settings of a verification report: its requirements, and what identifies it as a record.

use alloc::{string::String, vec::Vec};

use serde::{Deserialize, Deserializer, Serialize};

use super::release::{non_blank, optional_non_blank};
use crate::base::Text;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Requirements {
    /// The paths of the lists. A host with a file system reads them.
    #[serde(deserialize_with = "one_or_many")]
    pub files: Vec<String>,
    /// What ids start with, such as `SRS-`. It is put before each id that could be an accident.
    #[serde(deserialize_with = "optional_non_blank")]
    pub prefix: Option<Text>,
    pub columns: RequirementColumns,
    pub justified: Vec<Justification>,
}

/// The names of a sheet's columns or of a ReqIF file's attributes, where they are not the usual ones.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RequirementColumns {
    pub id: Option<Text>,
    pub title: Option<Text>,
    pub text: Option<Text>,
    pub parent: Option<Text>,
    pub risk: Option<Text>,
    pub link: Option<Text>,
}

/// Why a requirement needs no executed test.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Justification {
    #[serde(deserialize_with = "non_blank")]
    pub id: Text,
    #[serde(deserialize_with = "non_blank")]
    pub reason: Text,
}

/// What identifies a report as a controlled document.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all(deserialize = "kebab-case", serialize = "camelCase"))]
#[cfg_attr(test, schemars(rename = "Document", rename_all = "camelCase"))]
pub struct Record {
    #[serde(deserialize_with = "optional_non_blank")]
    pub title: Option<Text>,
    #[serde(deserialize_with = "word_or_number")]
    pub number: Option<Text>,
    #[serde(deserialize_with = "word_or_number")]
    pub revision: Option<Text>,
    #[serde(deserialize_with = "optional_non_blank")]
    pub product: Option<Text>,
    /// In Markdown, as `configuration` and `conclusion` are.
    #[serde(deserialize_with = "optional_non_blank")]
    pub scope: Option<Text>,
    #[serde(deserialize_with = "optional_non_blank")]
    pub configuration: Option<Text>,
    #[serde(deserialize_with = "optional_non_blank")]
    pub conclusion: Option<Text>,
    pub sign_off: SignOff,
}

/// The roles that sign, by what their signature means.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct SignOff {
    #[serde(deserialize_with = "one_or_many")]
    pub prepared: Vec<Text>,
    #[serde(deserialize_with = "one_or_many")]
    pub reviewed: Vec<Text>,
    #[serde(deserialize_with = "one_or_many")]
    pub approved: Vec<Text>,
}

fn one_or_many<'de, D: Deserializer<'de>, T: Deserialize<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a text or a list of texts")]
    enum OneOrMany<T> {
        One(T),
        Many(Vec<T>),
    }
    Ok(match OneOrMany::deserialize(deserializer)? {
        OneOrMany::One(one) => alloc::vec![one],
        OneOrMany::Many(many) => many,
    })
}

/// A fraction is refused, because `1.10` would be printed as `1.1`.
fn word_or_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Text>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a whole number, or a text in quotes")]
    enum WordOrNumber {
        Word(String),
        Number(u64),
    }
    Ok(match WordOrNumber::deserialize(deserializer)? {
        WordOrNumber::Word(word) => Text::trimmed(&word),
        WordOrNumber::Number(number) => Some(alloc::format!("{number}").into()),
    })
}
