//! The error type. It says why and what to do, and the host adds the file's name.

use std::fmt;

use serde::Serialize;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum ErrorKind {
    /// A PDF, key, certificate or timestamp is not well-formed.
    Malformed,
    /// The input exceeds a limit.
    TooLarge,
    /// A key's password is missing or wrong.
    Password,
    /// The input is well-formed, and cannot be used.
    Refused,
    /// A callback of the host failed.
    #[serde(rename = "io")]
    Host,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    pub kind: ErrorKind,
    pub cause: String,
    /// The next step for the user.
    pub hint: Option<String>,
}

impl Error {
    pub fn new(kind: ErrorKind, cause: impl ToString) -> Self {
        Self { kind, cause: cause.to_string(), hint: None }
    }

    pub fn hint(self, hint: impl ToString) -> Self {
        Self { hint: Some(hint.to_string()), ..self }
    }

    pub(crate) fn damaged(cause: impl fmt::Display) -> Self {
        Self::new(ErrorKind::Malformed, format!("the PDF is damaged: {cause}")).hint("get another copy of the file")
    }

    pub(crate) fn refused(cause: impl ToString, hint: impl ToString) -> Self {
        Self::new(ErrorKind::Refused, cause).hint(hint)
    }

    pub(crate) fn too_many(limit: usize, what: &str) -> Self {
        Self::new(ErrorKind::TooLarge, format!("the PDF has more than {limit} {what}"))
            .hint("use another PDF reader for this file")
    }
}

impl From<der::Error> for Error {
    fn from(error: der::Error) -> Self {
        Self::new(ErrorKind::Malformed, format!("the ASN.1 data is not well-formed: {error}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.cause)
    }
}

impl std::error::Error for Error {}
