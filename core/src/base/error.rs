//! The one error type. It says where, why and what to do, and carries a code that is stable across hosts.

use alloc::string::{String, ToString};
use core::fmt;

use serde::Serialize;

pub type Result<T, E = Error> = core::result::Result<T, E>;

/// The kind of an [`Error`], for programs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Code {
    /// A result file is empty, cut off or not well-formed.
    Malformed,
    /// An XML file declares a document type.
    Doctype,
    /// The input exceeds a limit.
    TooLarge,
    /// A file is not a result file.
    UnknownFormat,
    /// An export was written by a newer version of testprint.
    UnsupportedVersion,
    /// There is no result file.
    NoResults,
    /// The result files of one execution state different releases.
    DifferentReleases,
    /// No test, or more than one, has the name asked for.
    NoSuchTest,
    /// No execution has the release asked for.
    NoSuchRelease,
    InvalidOption,
    InvalidSettings,
    /// The host did not supply a font that the document needs.
    MissingFont,
    /// The host could not read or write.
    Io,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Error {
    pub code: Code,
    pub file: Option<String>,
    pub line: Option<usize>,
    pub cause: String,
    /// The next step for the user.
    pub hint: Option<String>,
    /// The file is empty or cut off.
    #[serde(skip)]
    pub ends_early: bool,
}

const NOT_IN_BUILD: &str = "this build lacks the feature `all-formats`";

impl Error {
    pub fn new(code: Code, cause: impl ToString) -> Self {
        Self { code, file: None, line: None, cause: cause.to_string(), hint: None, ends_early: false }
    }

    pub(crate) fn cut_off() -> Self {
        Self { ends_early: true, ..Self::new(Code::Malformed, "the file is cut off") }
            .hint("the job that wrote it may have been stopped: run it again")
    }

    /// For input that only a build with the feature `all-formats` reads.
    pub(crate) fn not_in_build() -> Self {
        Self::new(Code::UnknownFormat, NOT_IN_BUILD)
    }

    pub(crate) fn is_not_in_build(&self) -> bool {
        self.cause == NOT_IN_BUILD
    }

    pub fn hint(self, hint: impl ToString) -> Self {
        Self { hint: Some(hint.to_string()), ..self }
    }

    pub fn in_file(self, file: impl ToString) -> Self {
        Self { file: Some(file.to_string()), ..self }
    }

    /// Sets the line from a byte offset into `text`.
    pub fn at(self, text: &str, offset: usize) -> Self {
        let before = &text.as_bytes()[..offset.min(text.len())];
        Self { line: Some(memchr::memchr_iter(b'\n', before).count() + 1), ..self }
    }
}

/// `file:line: cause`, without the hint.
impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.cause)
    }
}

impl core::error::Error for Error {}
