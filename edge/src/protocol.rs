//! What `testprint publish` and the server agree on.
//!
//! A job's attachments are concatenated into one *pack*, which is sent in parts of a fixed size. A thousand screenshots
//! therefore cost only a few requests and blobs.

use std::{collections::BTreeMap, fmt, ops::Range, str::FromStr};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use testprint_core::{
    Settings,
    model::{Day, ExecutionStatus, Label, Labels, Text, Timestamp},
    settings::KnownIssue,
    wording::Comparison,
};

/// The size of each part of a pack but the last.
pub const PART: u64 = 8 << 20;

/// The media type of a report in its stored form.
pub const STORED: &str = "application/vnd.testprint.stored";

/// The body of `POST /api/executions/open`. It has a `key` or a `content`.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct Opening {
    /// Jobs that give the same labels and key add to one execution.
    pub key: Option<String>,
    /// The id derived from the results, if a single job sends them all.
    pub content: Option<String>,
    /// Some runs of `content` are private.
    pub holds_private: bool,
    /// Every run is private: those of the `job` if one is named, and else those of all jobs.
    pub private: bool,
    pub labels: Labels,
    /// Defaults for `labels`. They are not part of the id, so they may differ between jobs.
    pub fallback_labels: Labels,
    pub started_at: Option<Timestamp>,
    /// The execution finishes once this many jobs have sent their results.
    pub jobs: Option<u32>,
    /// The job that is about to send its results. The execution cannot pass until they have come.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub job: Option<String>,
    /// Why that job has no results to send.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub refusal: Option<String>,
    /// With fewer executed tests than this in all, it is inconclusive.
    pub min_tests: Option<u32>,
    /// Only find an existing execution, and never create one.
    pub must_exist: bool,
    pub timeout_seconds: Option<u32>,
}

/// The answer to each step of publishing.
#[derive(Serialize, Deserialize)]
pub struct Published {
    pub id: String,
    pub url: String,
    pub status: ExecutionStatus,
    pub finished: bool,
    /// How many files a finished execution has. Set only if the caller may send the same results again with more files.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub files: Option<usize>,
}

/// What a publisher has to know before it reads its results.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Rules {
    pub version: String,
    /// The server cannot mask the attachments in a pack, so the publisher does.
    pub mask_patterns: Vec<String>,
    pub attachments_mib: u32,
}

/// The body of `POST /api/executions/{id}/gate`: the publisher's settings that bear on the gate.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "camelCase")]
pub struct GateRules {
    known_issues: Vec<Quarantine>,
    main_branch: Option<Label>,
    failure_exit_codes: Vec<i32>,
}

/// What a gate needs of a known issue.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Quarantine {
    test: Text,
    message: Option<Text>,
    link: Text,
    until: Option<Day>,
}

#[derive(Serialize, Deserialize)]
pub struct GateAnswer {
    #[serde(flatten)]
    pub comparison: Comparison,
    /// Markdown.
    pub comment: String,
}

impl GateRules {
    pub fn of(Settings { known_issues, baseline, .. }: &Settings) -> Self {
        let quarantine = |KnownIssue { test, message, link, until, .. }| Quarantine { test, message, link, until };
        Self {
            known_issues: known_issues.iter().cloned().map(quarantine).collect(),
            main_branch: baseline.main_branch.clone(),
            failure_exit_codes: baseline.failure_exit_codes.clone(),
        }
    }

    /// The server's own main branch outranks the publisher's.
    pub(crate) fn add_to(self, Settings { known_issues, baseline, .. }: &mut Settings) {
        known_issues.extend(self.known_issues.into_iter().map(|Quarantine { test, message, link, until }| {
            KnownIssue { test, message, link, until, reason: None, risk: None, accepted_by: None }
        }));
        baseline.main_branch = baseline.main_branch.take().or(self.main_branch);
        baseline.failure_exit_codes.extend(self.failure_exit_codes);
    }
}

/// Where a file is in a pack: `offset+length`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Span {
    pub offset: u64,
    pub length: u64,
}

impl Span {
    pub fn end(self) -> u64 {
        self.offset + self.length
    }

    /// The number of each pack part that the span overlaps, with the byte range within that part.
    pub fn pieces(self) -> impl Iterator<Item = (usize, Range<u64>)> {
        (self.offset / PART..self.end().div_ceil(PART)).filter(move |_| self.length > 0).map(move |part| {
            let start = part * PART;
            (part as usize, self.offset.saturating_sub(start)..PART.min(self.end() - start))
        })
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.offset, self.length)
    }
}

impl FromStr for Span {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (offset, length) = text.split_once('+').ok_or(())?;
        let span = Self { offset: offset.parse().map_err(drop)?, length: length.parse().map_err(drop)? };
        span.offset.checked_add(span.length).map(|_| span).ok_or(())
    }
}

/// Assigns files consecutive spans in a pack. Identical files share one.
#[derive(Default)]
pub struct PackLayout {
    size: u64,
    by_hash: BTreeMap<u128, Span>,
}

impl PackLayout {
    /// Returns the file's span, and whether it is new. If it is, the caller must append the bytes to the pack.
    pub fn place(&mut self, bytes: &[u8]) -> (Span, bool) {
        let hash = xxhash_rust::xxh3::xxh3_128(bytes);
        if let Some(span) = self.by_hash.get(&hash) {
            return (*span, false);
        }
        let span = self.reserve(bytes.len() as u64);
        self.by_hash.insert(hash, span);
        (span, true)
    }

    /// Assigns a span without looking for a duplicate, for a file that is too large to load.
    pub fn reserve(&mut self, length: u64) -> Span {
        self.size += length;
        Span { offset: self.size - length, length }
    }
}

const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// Percent-encodes `text` for a path segment, a query value or a header.
pub fn escaped(text: &str) -> String {
    utf8_percent_encode(text, RESERVED).to_string()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_span_is_cut_where_parts_end() {
        let pieces = |offset, length| Span { offset, length }.pieces().collect::<Vec<_>>();
        assert_eq!(pieces(5, 0), []);
        assert_eq!(pieces(5, PART - 5), [(0, 5..PART)]);
        assert_eq!(pieces(PART - 1, PART + 2), [(0, PART - 1..PART), (1, 0..PART), (2, 0..1)]);
        assert_eq!(format!("{}+1", u64::MAX).parse::<Span>(), Err(()));
    }
}
