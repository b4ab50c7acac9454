//! The settings for release reports: known issues and required suites.

use alloc::string::{String, ToString};
use core::fmt;

use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, Error, value::MapAccessDeserializer},
};

use crate::base::{Day, Label, Text};

/// An accepted failure. It counts as a risk and does not block the release.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct KnownIssue {
    /// The test's name, preceded by as many of its test groups as are needed to make it unique.
    #[serde(deserialize_with = "non_blank")]
    pub test: Text,
    /// Text that the failure's message or trace must contain.
    #[serde(default, deserialize_with = "optional_non_blank")]
    pub message: Option<Text>,
    #[serde(deserialize_with = "non_blank")]
    pub link: Text,
    /// The last day on which it applies.
    #[serde(default, deserialize_with = "day")]
    pub until: Option<Day>,
    /// Why the failure is accepted.
    #[serde(default, deserialize_with = "optional_non_blank")]
    pub reason: Option<Text>,
    /// The assessment of the risk in releasing with it.
    #[serde(default, deserialize_with = "optional_non_blank")]
    pub risk: Option<Text>,
    #[serde(
        default,
        deserialize_with = "optional_non_blank",
        rename(deserialize = "accepted-by", serialize = "acceptedBy")
    )]
    #[cfg_attr(test, schemars(rename = "acceptedBy"))]
    pub accepted_by: Option<Text>,
}

/// A suite that every release must have run. It is written as a table, or as its name alone.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct RequiredSuite {
    #[serde(deserialize_with = "non_blank")]
    pub name: Label,
    /// If this is not given, any environment matches. The same goes for `device`.
    #[serde(default, deserialize_with = "optional_non_blank")]
    pub environment: Option<Label>,
    #[serde(default, deserialize_with = "optional_non_blank")]
    pub device: Option<Label>,
}

/// Written by hand, because the error from an untagged enum would not name a mistyped key.
impl<'de> Deserialize<'de> for RequiredSuite {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        struct NameOrTable;
        impl<'de> de::Visitor<'de> for NameOrTable {
            type Value = RequiredSuite;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str("a suite's name, or a table with `name`, `environment` and `device`")
            }
            fn visit_str<E: Error>(self, name: &str) -> Result<RequiredSuite, E> {
                Ok(RequiredSuite { name: reject_blank(name)?.into(), environment: None, device: None })
            }
            fn visit_map<A: de::MapAccess<'de>>(self, table: A) -> Result<RequiredSuite, A::Error> {
                RequiredSuite::deserialize(MapAccessDeserializer::new(table))
            }
        }
        deserializer.deserialize_any(NameOrTable)
    }
}

/// Rejects a blank value. Every message contains the empty string, so a blank would match more than was meant.
fn reject_blank<E: Error>(text: &str) -> Result<Text, E> {
    Text::trimmed(text).ok_or_else(|| E::custom("this value must not be blank"))
}

pub(super) fn non_blank<'de, D: Deserializer<'de>, T: From<Text>>(deserializer: D) -> Result<T, D::Error> {
    reject_blank(&String::deserialize(deserializer)?).map(T::from)
}

pub(super) fn optional_non_blank<'de, D: Deserializer<'de>, T: From<Text>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    non_blank(deserializer).map(Some)
}

/// Accepts a TOML date or a date in a string.
fn day<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Day>, D::Error> {
    let text = match toml::Value::deserialize(deserializer)? {
        toml::Value::String(text) => text,
        toml::Value::Datetime(date) => date.to_string(),
        _ => return Err(D::Error::custom("expected a date such as 2026-10-27")),
    };
    text.parse().map(Some).map_err(D::Error::custom)
}

#[cfg(test)]
mod tests {
    use crate::base::Settings;

    #[test]
    fn reads_both_spellings_of_a_suite_and_of_a_date() {
        let text = "required-suites = ['Smoke', { name = 'API', environment = 'Staging' }]
            known-issues = [{ test = 'a', link = 'x', until = 2026-10-27 }, { test = 'b', link = 'x', until = '2026-10-27' }]";
        let settings = Settings::parse(text).unwrap();
        let suites = settings.required_suites.iter().map(|suite| (&*suite.name, suite.environment.as_deref()));
        assert!(suites.eq([("Smoke", None), ("API", Some("Staging"))]));
        assert!(settings.known_issues.iter().map(|issue| issue.until).eq(["2026-10-27".parse().ok(); 2]));
    }

    #[test]
    fn names_what_is_wrong() {
        for (text, named) in [
            ("[[known-issues]]\ntest = 'a'\nlink = 'x'\nmesage = 'b'", "`mesage`"),
            ("[[known-issues]]\ntest = 'a'", "`link`"),
            ("[[known-issues]]\ntest = 'a'\nlink = 'x'\nmessage = ' '", "blank"),
            ("[[known-issues]]\ntest = 'a'\nlink = 'x'\nuntil = '27.10.2026'", "`27.10.2026`"),
            ("[[required-suites]]\nname = 'a'\nenviroment = 'b'", "`enviroment`"),
            ("required-suite = ['a']", "`required-suite`"),
        ] {
            let error = Settings::parse(text).unwrap_err();
            assert!(error.cause.contains(named), "{error}");
        }
    }
}
