//! The options of an export. With the same input and the same options, every host writes the same bytes.

use alloc::string::String;
use core::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Code, Error, Result, Text, Timestamp, Zone, settings::Namespace};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
pub struct ExportOptions {
    /// The time of the export.
    pub now: Timestamp,
    #[serde(default, rename = "tz")]
    pub zone: Zone,
    #[serde(default)]
    pub author: Author,
    pub base_url: Option<BaseUrl>,
    /// Exports only the run that [`Report::find_run`](crate::ingest::Report::find_run) finds.
    pub test: Option<String>,
    #[serde(default)]
    pub evidence: Evidence,
    /// Writes only the `data` of the JSON export, without the envelope around it.
    #[serde(default)]
    pub no_envelope: bool,
    /// Attaches the JSON export to a PDF, which testprint can then read as results.
    #[serde(default, skip_serializing_if = "core::ops::Not::not")]
    pub embed: bool,
    /// The language of testprint's own words, such as `de`. It defaults to that of the settings.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, schemars(with = "Option<String>"))]
    pub language: Option<Namespace>,
}

impl ExportOptions {
    pub fn at(now: Timestamp) -> Self {
        Self {
            now,
            zone: Zone::default(),
            author: Author::default(),
            base_url: None,
            test: None,
            evidence: Evidence::All,
            no_envelope: false,
            embed: false,
            language: None,
        }
    }

    /// For a page in the app. Without a server, its links to executions and runs are `/#/…`.
    pub(crate) fn linking_to_app(&self) -> Self {
        Self { base_url: Some(self.base_url.clone().unwrap_or(BaseUrl(String::new()))), ..self.clone() }
    }
}

/// Which tests get a chapter in an execution's report.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Evidence {
    #[default]
    All,
    Failed,
    None,
}

impl Evidence {
    /// Whether the steps of a test are shown.
    pub fn includes(self, is_failing: bool) -> bool {
        self == Self::All || (self == Self::Failed && is_failing)
    }
}

/// Who asked for an export.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Author {
    pub kind: AuthorKind,
    pub id: Option<Text>,
    pub name: Option<Text>,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum AuthorKind {
    User,
    Token,
    #[default]
    Local,
}

/// The address of the server whose pages exports link to, without a final slash.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct BaseUrl(String);

impl BaseUrl {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for BaseUrl {
    type Err = Error;

    fn from_str(url: &str) -> Result<Self> {
        let base = url.trim_end_matches('/');
        let rest = base.strip_prefix("https://").or(base.strip_prefix("http://")).unwrap_or_default();
        // Every export repeats the address, so it must not hold a password or a query with a token.
        if rest.is_empty()
            || rest.contains(|c: char| c.is_whitespace() || c.is_control() || "@?#\u{FFFE}\u{FFFF}".contains(c))
        {
            let cause = "the base URL must be like https://tests.example.com, with no credentials, query or fragment";
            return Err(Error::new(Code::InvalidOption, cause));
        }
        Ok(Self(base.into()))
    }
}

impl TryFrom<String> for BaseUrl {
    type Error = Error;

    fn try_from(url: String) -> Result<Self> {
        url.parse()
    }
}
