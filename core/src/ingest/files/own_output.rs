//! Recognises testprint's own outputs by what its writers put at fixed positions. Searching the whole file would not
//! work: a test's name or output can contain any text, including a testprint id.

use std::io::{Read, SeekFrom};

use super::Blob;
#[cfg(feature = "archive")]
use crate::ingest::formats::export::embedded;
use crate::{
    ingest::{Shard, detect::FileClass, formats::bundle},
    model::ExecutionId,
};

/// How many bytes at the end of a file are looked at.
const TAIL: i64 = 128;

/// Evidence that testprint wrote a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OwnOutput {
    /// The execution that the file describes, if it contains the id.
    pub execution: Option<ExecutionId>,
}

impl OwnOutput {
    /// The last header of a CSV file. It is the same in every language.
    pub const CSV_MARK: &str = crate::ingest::formats::OWN_SHEET_MARK;
    /// An XLSX file's first entry, which starts with [`Self::XLSX_MARK`]. A spreadsheet program
    /// drops the mark when it saves the file.
    pub const XLSX_FIRST_PART: &str = "[Content_Types].xml";
    pub const XLSX_MARK: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!-- Written by testprint -->\n";

    /// Checks the start of a file, and also its end, where bundles and CTRF files have their id.
    pub fn of(blob: &dyn Blob) -> Option<Self> {
        let mut stream = blob.open().ok()?;
        let (mut head, mut tail) = (Vec::new(), Vec::new());
        stream.by_ref().take(Shard::HEAD as u64).read_to_end(&mut head).ok()?;
        if stream.seek(SeekFrom::End(-TAIL)).is_ok() {
            stream.take(TAIL as u64).read_to_end(&mut tail).ok()?;
        }
        Self::in_bytes(&head, &tail)
    }

    /// Whether a file with this path and content would be used as a result file or an attachment if it were found in an
    /// input folder and not recognised as an output.
    pub fn matters(path: &str, blob: &dyn Blob) -> bool {
        let mut head = Vec::new();
        let read = blob.open().and_then(|stream| stream.take(Shard::HEAD as u64).read_to_end(&mut head));
        // A Markdown summary has no id by which to recognise it, and may be saved as `.txt`.
        let is_markdown = head.starts_with(b"# ") || head.starts_with(b"## ");
        // A sheet is never read back, so replacing one loses no results.
        if Self::is_sheet(&head) {
            return false;
        }
        #[cfg(feature = "archive")]
        if embedded::export_head(&head).is_some() {
            return true;
        }
        read.is_err()
            || super::names::is_result_candidate(path)
            || (super::names::becomes_attachment(path) && !is_markdown)
            || super::load::is_archive(&head)
            || matches!(FileClass::of(&head), FileClass::Results | FileClass::Unread { .. })
    }

    /// Whether a file that starts with `head` is a CSV or XLSX file that testprint wrote.
    pub fn is_sheet(head: &[u8]) -> bool {
        #[cfg(feature = "archive")]
        if let Some(part) = first_zip_entry(head).and_then(|entry| entry.strip_prefix(Self::XLSX_FIRST_PART.as_bytes()))
        {
            let mut start = [0; Self::XLSX_MARK.len()];
            let read = flate2::bufread::DeflateDecoder::new(part).read_exact(&mut start);
            return read.is_ok() && start == Self::XLSX_MARK.as_bytes();
        }
        let headers =
            head.strip_prefix("\u{FEFF}".as_bytes()).and_then(|text| text.split(|byte| *byte == b'\n').next());
        let last = headers.and_then(|line| line.strip_suffix(b"\r")?.rsplit(|byte| *byte == b',').next());
        last == Some(Self::CSV_MARK.as_bytes())
    }

    pub(super) fn in_bytes(head: &[u8], tail: &[u8]) -> Option<Self> {
        if Self::is_sheet(head) {
            return Some(Self { execution: None });
        }
        #[cfg(feature = "archive")]
        if let Some(export) = embedded::export_head(head) {
            return Self::in_json(export.utf8_chunks().next()?.valid());
        }
        if let Some(entry) = first_zip_entry(head) {
            // In a bundle, the manifest is the first entry and the id is the zip comment.
            entry.strip_prefix(bundle::MANIFEST.as_bytes())?;
            let comment = str::from_utf8(tail.get(tail.len().checked_sub(25)?..)?).ok()?;
            return Some(Self { execution: Some(ExecutionId::parse(comment)?) });
        }
        let head = head.utf8_chunks().next()?.valid();
        if head.starts_with(r#"{"generatedBy":"testprint","result":"#) {
            return Some(Self { execution: None });
        }
        if head.starts_with(r#"{"generatedBy":"testprint","reportFormat":"CTRF","#) {
            let id = String::from_utf8_lossy(tail).rsplit_once(r#""runId":""#).and_then(|(_, rest)| quoted_id(rest));
            return Some(Self { execution: id });
        }
        Self::in_json(head).or_else(|| Self::in_junit(head))
    }

    fn in_json(head: &str) -> Option<Self> {
        let data = match head.strip_prefix(r#"{"schema":""#) {
            Some(envelope) => {
                let (schema, rest) = envelope.split_once('"')?;
                let (_, data) = rest.strip_prefix(r#","generatedAt":"#)?.split_once(r#","data":"#)?;
                if schema.ends_with("-report/1") {
                    return Some(Self { execution: None });
                }
                data
            }
            None => head,
        };
        Some(Self { execution: Some(quoted_id(data.strip_prefix(r#"{"id":""#)?)?) })
    }

    /// In JUnit output, the id is among the properties at the start of the first `<testsuite>`.
    fn in_junit(head: &str) -> Option<Self> {
        let mut lines = head.strip_prefix("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites ")?.lines().skip(1);
        lines.next().filter(|suite| suite.starts_with("  <testsuite "))?;
        lines.next().filter(|line| *line == "    <properties>")?;
        let mut properties =
            lines.map_while(|line| line.strip_prefix("      <property name=\"")?.split_once("\" value=\""));
        let (_, value) = properties.find(|(name, _)| name.ends_with(".executionId") || name.ends_with(".runId"))?;
        Some(Self { execution: Some(quoted_id(value)?) })
    }
}

/// The bytes of a zip from the name of its first entry on.
fn first_zip_entry(head: &[u8]) -> Option<&[u8]> {
    head.get(30..).filter(|_| head.starts_with(b"PK\x03\x04"))
}

/// The id before the next quote.
fn quoted_id(text: &str) -> Option<ExecutionId> {
    ExecutionId::parse_either(text.split_once('"')?.0)
}
