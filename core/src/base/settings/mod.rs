//! The settings in `testprint.toml`. Every host accepts the same file.

mod baseline;
mod release;
mod verification;

use alloc::{format, string::String, vec::Vec};

use serde::{Deserialize, Serialize};

pub use self::{
    baseline::BaselineRules,
    release::{KnownIssue, RequiredSuite},
    verification::{DocumentRecord, Justification, RequirementColumns, Requirements, SignOff},
};
use crate::base::{Code, Error, Result, Text, Zone};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub brand: Brand,
    pub input: Reading,
    pub report: Presentation,
    pub chromium: PrintStyle,
    pub mask: Masks,
    pub limits: Limits,
    pub baseline: BaselineRules,
    pub known_issues: Vec<KnownIssue>,
    pub required_suites: Vec<RequiredSuite>,
    pub requirements: Requirements,
    pub document: DocumentRecord,
    pub translations: Vec<Translation>,
}

impl Settings {
    pub fn parse(text: &str) -> Result<Self> {
        toml::from_str(text).map_err(|error| {
            Error::new(Code::InvalidSettings, error.message())
                .at(text, error.span().map_or(0, |span| span.start))
                .hint("docs/settings.md lists every key")
        })
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Brand {
    pub name: Text,
    /// A `data:` URL, or a path that the host resolves.
    pub logo: Option<String>,
    pub accent: Colour,
    pub schema_namespace: Namespace,
    pub property_prefix: Namespace,
}

impl Default for Brand {
    fn default() -> Self {
        Self {
            name: Text::new("testprint"),
            logo: None,
            accent: Colour::hex(0x2F5BD0),
            schema_namespace: Namespace::default(),
            property_prefix: Namespace::default(),
        }
    }
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Presentation {
    pub paper: Paper,
    pub sign_off: bool,
    pub screenshots: Screenshots,
    /// The language of testprint's own words, as a tag such as `de`.
    pub language: Namespace,
}

impl Default for Presentation {
    fn default() -> Self {
        Self { paper: Paper::A4, sign_off: false, screenshots: Screenshots::Beside, language: Namespace("en".into()) }
    }
}

/// A user's catalogue, which adds a language or changes words of one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Translation {
    pub language: Namespace,
    /// The path of a PO file. A host with a file system reads it into `text`.
    pub file: Option<String>,
    pub text: Option<String>,
}

/// How large a report shows screenshots. That of a failure is always large.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Screenshots {
    /// Beside their steps.
    Beside,
    /// Under their steps, as wide as the text.
    Large,
}

/// How the input is read.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Reading {
    /// Patterns of files and folders that are not read.
    pub ignore: Vec<String>,
    /// The time zone for times that are written without one.
    pub tz: Option<Zone>,
}

/// Extra CSS for the Chromium engine. It is applied after testprint's own.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PrintStyle {
    /// The path of a CSS file. A host with a file system clears this field and prepends the file's text to `css`.
    pub stylesheet: Option<String>,
    pub css: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Paper {
    #[serde(alias = "A4")]
    A4,
    #[serde(alias = "Letter")]
    Letter,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Masks {
    /// Regular expressions. The first capture group is masked, or the whole match if there is no group.
    pub patterns: Vec<String>,
    pub show_typed_values: bool,
    /// The host's environment variables. The value of a variable is masked if its name suggests a secret.
    #[serde(skip)]
    pub variables: Vec<(String, String)>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Limits {
    pub result_file_mib: u32,
    pub attachments_mib: u32,
    /// The most that may be unpacked from all of the input's archives together.
    pub unpacked_mib: u32,
    /// How many times larger than an archive the result files in it may be.
    pub unpack_ratio: u32,
    /// The most files and folders that the input's folders and archives may contain.
    pub entries: u32,
    /// How deeply archives may be nested. An archive inside an archive has depth 2.
    pub archive_depth: u32,
    pub log_mib: u32,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            result_file_mib: 50,
            attachments_mib: 500,
            unpacked_mib: 2048,
            unpack_ratio: 400,
            entries: 200_000,
            archive_depth: 3,
            log_mib: 4,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const fn hex(value: u32) -> Self {
        Self([(value >> 16) as u8, (value >> 8) as u8, value as u8])
    }
}

impl core::fmt::Display for Colour {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

impl TryFrom<String> for Colour {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.strip_prefix('#')
            .filter(|digits| digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
            .and_then(|digits| u32::from_str_radix(digits, 16).ok())
            .map(Self::hex)
            .ok_or_else(|| format!("`{text}` is not a colour such as \"#2f5bd0\""))
    }
}

/// A name that needs no escaping in any output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Namespace(String);

impl Namespace {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Default for Namespace {
    fn default() -> Self {
        Self("testprint".into())
    }
}

impl TryFrom<String> for Namespace {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let name = text.trim_end_matches('.');
        if name.is_empty() || !name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"._-".contains(&byte)) {
            return Err(format!("`{text}` must consist of letters, digits, `.`, `_` and `-`"));
        }
        Ok(Self(name.into()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_the_brand() {
        let text = "\u{feff}[brand]\r\nname = 'Acme'\r\naccent = '#FF8000'\r\nproperty-prefix = 'acme.'";
        let brand = Settings::parse(text).unwrap().brand;
        assert_eq!((&*brand.name, brand.accent.0), ("Acme", [255, 128, 0]));
        assert_eq!((brand.property_prefix.as_str(), brand.schema_namespace.as_str()), ("acme", "testprint"));
    }

    #[test]
    fn names_a_mistyped_key_and_its_line() {
        let error = Settings::parse("[brand]\nname = 'Acme'\nacent = '#ff8000'").unwrap_err();
        assert_eq!((error.code, error.line), (Code::InvalidSettings, Some(3)));
        assert!(error.cause.contains("`acent`"), "{error}");
    }

    #[test]
    fn refuses_values_that_would_break_an_output() {
        for text in ["brand.accent = 'red;}'", "brand.schema-namespace = 'a/b'", "report.language = '\"><'"] {
            assert!(Settings::parse(text).is_err(), "{text}");
        }
    }
}
