//! What a check finds, as plain data. Its serialised form is the output of `testprint verify --json`.
//!
//! Names, labels and reasons are as the file has them, and may hold control characters.

use std::fmt;

use serde::Serialize;

use crate::{Meaning, Time};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Verification {
    pub status: Status,
    /// In the order in which they were made.
    pub signatures: Vec<Signature>,
    pub changes: Vec<Change>,
    pub unsigned_lines: Vec<Line>,
    /// The required meanings that no trusted signature has.
    pub missing: Vec<Meaning>,
    pub not_checked: Vec<Unchecked>,
    /// Whether the status is `Changed` only because of [`Self::note_changed_export`].
    #[serde(skip)]
    pub(crate) only_export_changed: bool,
}

impl Verification {
    /// The core finds whether the export that a PDF carries fits its digest. If not, no signature makes the file valid.
    pub fn note_changed_export(&mut self) {
        self.only_export_changed |= self.status != Status::Changed;
        self.status = Status::Changed;
    }
}

/// The first that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    Changed,
    Unsigned,
    Untrusted,
    /// A required signature is missing.
    Incomplete,
    Valid,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Signature {
    pub field: String,
    /// The label of the line of the sign-off block that it fills.
    pub line: Option<String>,
    pub kind: SignatureKind,
    /// The number of the revision that added it. The first revision of a file is 1.
    pub revision: usize,
    pub integrity: Integrity,
    /// Only an intact signature has one.
    pub signer: Option<Signer>,
    pub meaning: Option<Meaning>,
    /// A stated reason that is none of the meanings.
    pub reason: Option<String>,
    pub claimed_time: Option<Time>,
    pub timestamp: Option<Timestamp>,
    pub trusted: bool,
    /// Why an intact signature is not trusted.
    pub distrust: Option<Distrust>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum SignatureKind {
    Signature,
    /// It shows that the file existed at a time. Anybody can get one, so it vouches for nothing.
    DocumentTimestamp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum Integrity {
    Intact,
    Broken,
    /// It has an algorithm or a form that testprint cannot check.
    Unsupported,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Signer {
    /// The certificate's common name, or else its whole subject.
    pub name: String,
    pub subject: String,
    pub issuer: String,
    /// The certificate's fingerprint, in hexadecimal.
    pub sha256: String,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Timestamp {
    pub time: Time,
    pub authority: Signer,
    pub trusted: bool,
    pub distrust: Option<Distrust>,
}

/// A line of the sign-off block, or any other signature field.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Line {
    pub field: String,
    pub label: Option<String>,
    pub meaning: Option<Meaning>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Change {
    pub kind: ChangeKind,
    pub revision: Option<usize>,
    /// The number of the PDF object.
    pub object: Option<u32>,
}

/// Defines an enum that is serialised as a code and worded as a clause.
macro_rules! worded {
    ($(#[$comment:meta])* $name:ident { $($variant:ident => $words:literal,)* }) => {
        $(#[$comment])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "kebab-case")]
        pub enum $name {
            $(#[doc = $words] $variant,)*
        }

        impl $name {
            pub(crate) fn words(self) -> &'static str {
                match self { $(Self::$variant => $words,)* }
            }
        }
    };
}

worded! {
    ChangeKind {
        SignedBytes => "the bytes that a signature covers were changed, or the signature is from another file",
        SignatureValue => "a signature is damaged, or does not fit its certificate",
        TimestampValue => "a timestamp is damaged, or is from another signature",
        SignatureHidden => "the file holds a signature that its form no longer lists",
        ByteRange => "a signature does not cover the whole file, as happens when a program saves the file again",
        TrailingBytes => "bytes were appended, or the file's last update is cut off",
        HiddenBytes => "an update holds something that it does not list",
        UnreadableUpdate => "an update is damaged or ambiguous",
        UnsignedUpdate => "an update adds no signature and no validation data",
        ForbiddenSignature => "a signature was added, although an earlier one forbids that",
        Trailer => "the file's trailer was changed",
        Catalog => "the document's catalog was changed",
        Metadata => "the document's title or other properties were changed",
        Form => "the list of fields or the form's settings were changed",
        Field => "a field was added, moved or changed",
        VisibleField => "a new signature field or a timestamp was laid over a page",
        Page => "a page was changed",
        Annotation => "an annotation was added to a page or removed from it",
        ObjectReplaced => "a page's content, a font, an image or another object was replaced",
        ObjectRemoved => "an object was removed",
        ObjectAdded => "an object was added that is no part of a signature",
        ReferenceFilled => "an object was added that the signed file refers to and did not have",
    }
}

worded! {
    /// Why a certificate is not trusted.
    Distrust {
        UnknownIssuer => "the certificate is not among the trusted ones, and no trusted authority issued it",
        Expired => "the certificate or an issuer's had expired at that time",
        NotYetValid => "the certificate or an issuer's was not yet valid at that time",
        NoTime => "the signature states no time at which to check its certificate",
        KeyUsage => "the certificate or an issuer's is not meant for this use",
        IssuerNotAllowed => "an issuer of the certificate was not allowed to issue it",
        UnsupportedCertificate => "the certificate or an issuer's has a version, extension or algorithm that is not supported",
    }
}

worded! {
    /// What a check leaves open.
    Unchecked {
        Revocation => "whether a certificate was revoked",
        ClaimedTime => "a time without a trusted timestamp, which is the signer's own claim",
        Appearance => "whether the name and time drawn on the page are those of the signature",
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe().in_english(&str::to_owned, &|time| time.to_string()))
    }
}
