//! Warnings about an execution, as data. Their text for people is in `wording::warning`.

use alloc::vec::Vec;

use serde::{Deserialize, Serialize};

use super::{Counts, Day, Ending, Text};

/// The derived serde functions produce `{ "kind": { values } }`, which [`WarningRecord`](super::WarningRecord) converts
/// to the stored form.
///
/// A `file` is a path in the input, and a `quote` is text copied from the result file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(remote = "Self", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum Warning {
    Unreadable {
        file: Text,
        line: Option<usize>,
        cause: Text,
    },
    /// A result file is in a known but unsupported format. `option` makes the runner write a supported one.
    UnreadFormat {
        file: Text,
        format: Text,
        option: Option<Text>,
        failed: bool,
    },
    MissingShards {
        found: u64,
        expected: u64,
    },
    /// The input is one shard of several.
    OneShard {
        number: u64,
        total: u64,
    },
    /// The tests come from Playwright's traces, which may cover only some tests and attempts.
    OnlyTraces,
    /// Traces that gave no steps.
    UnreadTraces {
        reason: UnreadTrace,
        file: Text,
        more: u64,
    },
    /// Some frames of a test's trace are not shown, because a secret may be readable in them.
    FramesWithheld {
        test: Text,
        more: u64,
    },
    /// The traces were not kept as files, so that the other attachments fit the limit.
    TracesPastLimit {
        limit_mib: u32,
    },
    MissingTests {
        found: u64,
        expected: u64,
    },
    MissingJobs {
        found: u64,
        expected: u64,
    },
    WaitingForJobs {
        found: u64,
        expected: Option<u64>,
    },
    /// A job began to publish, and its results never arrived.
    JobCutOff {
        job: Text,
    },
    /// A header or a summary states more failures than the tests show.
    StatedFailures {
        file: Text,
        suite: Option<Text>,
        stated: u64,
        shown: u64,
        quote: Option<Text>,
    },
    StatedTests {
        file: Text,
        suite: Option<Text>,
        stated: u64,
        shown: u64,
    },
    /// The runner reports an error for the whole execution, and no test explains it.
    RunnerError {
        file: Text,
        quote: Option<Text>,
    },
    /// The execution was stopped during or before a test.
    Interrupted {
        file: Text,
    },
    /// The runner was configured to fail if any test is flaky.
    FlakyForbidden {
        file: Text,
        tests: u64,
    },
    /// One job or export did not end normally, and the merged ending and exit code do not show that.
    PartCrashed {
        file: Text,
        ending: Ending,
        exit_code: Option<i32>,
    },
    DifferentReleases {
        releases: Vec<Text>,
    },
    /// An export is marked inconclusive, and gives no cause.
    MarkedInconclusive,
    /// An export does not fit its digest. `attachment` is set if only files in its bundle are missing or different.
    Edited {
        file: Text,
        attachment: Option<Text>,
        more: u64,
    },
    /// Replaces causes that could reveal a private test.
    CauseWithheld,
    /// An export adds tests to a runner's results. If it was found next to those results (`beside_originals`), it may
    /// be left over from an earlier execution.
    EarlierExport {
        file: Text,
        tests: u64,
        beside_originals: bool,
    },
    /// Two files contain the same test, and only one says that it failed.
    Disagreement {
        file: Text,
        test: Text,
        more: u64,
    },
    /// Files that were not read. `files` names the first few, and `more` counts the rest.
    Skipped {
        reason: SkipReason,
        files: Vec<Text>,
        more: u64,
    },
    DamagedText {
        file: Text,
        encoding: Text,
    },
    UnreadableDuration {
        text: Text,
    },
    AmbiguousDuration {
        text: Text,
    },
    /// The start time has no time zone, and is in the future when read as UTC.
    StartsInFuture,
    TooManyFixtures,
    MissingAttachments {
        file: Text,
        more: u64,
    },
    /// Files beside an export have the paths of its attachments, and other content. A later run may have written them.
    ReplacedAttachments {
        file: Text,
        more: u64,
    },
    UnreadableAttachments {
        file: Text,
        count: u64,
    },
    /// Files that could not be masked. No test attached them, so they were not published.
    UnmaskableFiles {
        file: Text,
        count: u64,
    },
    AttachmentsPastLimit {
        limit_mib: u32,
    },
    /// A server had no room for the attachments.
    AttachmentsRefused {
        cause: Text,
    },
    NotInBundle {
        file: Text,
    },
    ImageMissing {
        file: Text,
    },
    ImageDamaged {
        file: Text,
    },
    ImageTooLarge {
        file: Text,
        max_pixels: u64,
    },
    StyleSheetAddress {
        url: Text,
    },
    CommandNotStarted {
        program: Text,
        cause: Text,
    },
    AlreadyPublished,
    PrivateTests {
        counts: Counts,
    },
    AttachmentsExpired {
        day: Day,
    },
    LogExpired {
        day: Day,
    },
    /// A warning of which only the message is known: from an export without `values`, or from the program that embeds
    /// testprint.
    #[serde(skip)]
    Sentence {
        code: WarningCode,
        message: Text,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SkipReason {
    LinkOrDevice,
    UnsafePath,
    OlderThanRun,
    Ignored,
    UnopenedArchive,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum UnreadTrace {
    Damaged,
    TooLarge,
    UnknownVersion,
    /// Its time or outcome is not that of the attempt which refers to it.
    OtherRun,
    /// It is another kind of zip, with a trace's name.
    NoTrace,
}

impl Warning {
    pub fn code(&self) -> WarningCode {
        match self {
            Self::Unreadable { .. } | Self::UnreadFormat { failed: true, .. } => WarningCode::UnreadableFile,
            Self::MissingShards { .. }
            | Self::MissingTests { .. }
            | Self::OnlyTraces
            | Self::MissingJobs { .. }
            | Self::WaitingForJobs { .. }
            | Self::JobCutOff { .. }
            | Self::StatedFailures { .. }
            | Self::RunnerError { .. }
            | Self::Interrupted { .. }
            | Self::FlakyForbidden { .. }
            | Self::PartCrashed { .. }
            | Self::DifferentReleases { .. }
            | Self::MarkedInconclusive
            | Self::Edited { .. }
            | Self::CauseWithheld
            | Self::EarlierExport { beside_originals: true, .. } => WarningCode::Incomplete,
            Self::MissingAttachments { .. }
            | Self::ReplacedAttachments { .. }
            | Self::UnreadableAttachments { .. }
            | Self::UnmaskableFiles { .. }
            | Self::AttachmentsPastLimit { .. }
            | Self::TracesPastLimit { .. }
            | Self::FramesWithheld { .. }
            | Self::UnreadTraces { .. }
            | Self::AttachmentsRefused { .. }
            | Self::NotInBundle { .. }
            | Self::ImageMissing { .. }
            | Self::ImageDamaged { .. }
            | Self::ImageTooLarge { .. } => WarningCode::Attachment,
            Self::StatedTests { .. }
            | Self::Disagreement { .. }
            | Self::DamagedText { .. }
            | Self::UnreadableDuration { .. }
            | Self::AmbiguousDuration { .. }
            | Self::StartsInFuture => WarningCode::Value,
            Self::PrivateTests { .. } => WarningCode::Private,
            Self::AttachmentsExpired { .. } | Self::LogExpired { .. } => WarningCode::Expired,
            Self::UnreadFormat { failed: false, .. }
            | Self::EarlierExport { beside_originals: false, .. }
            | Self::Skipped { .. }
            | Self::OneShard { .. }
            | Self::TooManyFixtures
            | Self::StyleSheetAddress { .. }
            | Self::CommandNotStarted { .. }
            | Self::AlreadyPublished => WarningCode::Other,
            Self::Sentence { code, .. } => *code,
        }
    }

    /// Whether this warning prevents the execution from passing.
    pub fn is_inconclusive(&self) -> bool {
        matches!(self.code(), WarningCode::UnreadableFile | WarningCode::Incomplete)
    }

    /// Whether it says that an export was edited, which every output says first.
    pub fn is_edit(&self) -> bool {
        matches!(self, Self::Edited { .. })
    }

    /// Whether this warning describes something that a server withholds, rather than a problem with the input.
    pub fn is_withheld(&self) -> bool {
        matches!(self.code(), WarningCode::Private | WarningCode::Expired)
    }

    /// A [`Warning::Skipped`] for `files`, or `None` if there are none.
    pub fn skipped(reason: SkipReason, files: &[impl AsRef<str>]) -> Option<Self> {
        const NAMED: usize = 3;
        let named = files.iter().take(NAMED).map(|file| Text::new(file.as_ref())).collect();
        (!files.is_empty()).then(|| Self::Skipped {
            reason,
            files: named,
            more: files.len().saturating_sub(NAMED) as u64,
        })
    }
}

/// The category of a warning, which decides its effect on the execution's status.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "kebab-case")]
pub enum WarningCode {
    /// A result file could not be read. The execution is inconclusive.
    UnreadableFile,
    /// Results are missing, or a file reports a failure that no test explains. The execution is inconclusive.
    Incomplete,
    /// An attachment is missing, is damaged or exceeds a limit.
    Attachment,
    /// A value or a character could not be read, or is ambiguous.
    Value,
    /// Some tests are private to another user, and are only counted.
    Private,
    /// A server has removed the attachments or the log.
    Expired,
    #[default]
    #[serde(other)]
    Other,
}
