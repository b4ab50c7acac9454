//! Loads one file into a shard, holding no more of it in memory than its limit allows.

use std::io::Read;

use super::{InputFile, budget::too_much_to_unpack, file::unreadable, names, own_output::OwnOutput};
#[cfg(feature = "archive")]
use crate::ingest::formats::export::embedded;
use crate::{
    base::{Code, Error, Result, Settings, Workers, settings::Limits},
    ingest::{
        Shard, attachments,
        detect::{self, FileClass},
        formats::{FORMATS, FileName, Format, Parser, result_file_limit},
        read::{Given, format_by_start},
        syntax::decode,
    },
    model::{Content, file_name, walk::each_attachment},
};

pub struct Loaded {
    /// Boxed, because a search keeps an `Option<Loaded>` for every file in a folder.
    pub shard: Box<Shard>,
    /// testprint wrote the file.
    is_own_output: bool,
}

impl Loaded {
    fn new(shard: Shard, start: &[u8]) -> Self {
        Self {
            shard: shard.into(),
            is_own_output: OwnOutput::in_bytes(&start[..start.len().min(Shard::HEAD)], &[]).is_some(),
        }
    }

    /// Whether it is a JUnit file with attachments inside it.
    pub fn embeds_attachments(&mut self) -> bool {
        let (is_junit, mut embeds) = (attachments::is_junit(&self.shard.source), false);
        if let Some(results) = self.shard.results.as_mut().ok().filter(|_| is_junit) {
            each_attachment(&mut results.execution, |file| embeds |= matches!(file.content, Content::Inline(_)));
        }
        embeds
    }

    /// Whether it holds results, and a test runner wrote it.
    pub fn is_original(&self) -> bool {
        !self.is_own_output && self.shard.holds_results() && !self.shard.is_export()
    }
}

/// What to do with a file in a folder or archive, judging by its name, its size and at most its first bytes.
pub enum Triage {
    /// Read it as a possible result file. For a large file or a PDF, this holds its first bytes if they were read already.
    Read(Option<Box<[u8]>>),
    /// The user named it. This holds its first bytes.
    Named(Vec<u8>),
    Refuse(Error),
    Attach,
}

pub fn triage(path: &str, file: &InputFile, limits: &Limits) -> Triage {
    let candidate = names::is_result_candidate(path);
    if names::is_never_results(path) {
        return Triage::Attach;
    } else if candidate && file.size <= u64::from(limits.result_file_mib) << 20 {
        return Triage::Read(None);
    }
    let head = match file.head() {
        Ok(head) => head,
        Err(error) => return if candidate { Triage::Refuse(error) } else { Triage::Attach },
    };
    if is_gzipped_report(&head) {
        let error = Error::new(Code::UnknownFormat, "the report is compressed with gzip");
        return Triage::Refuse(error.hint("unpack it with gunzip"));
    }
    #[cfg(feature = "archive")]
    if embedded::is_pdf(&head) && !names::is_test_resource(path) {
        return Triage::Read(Some(head.into()));
    }
    let class = FileClass::of(&head);
    let is_wanted = match class {
        FileClass::Results => true,
        FileClass::Unread { .. } => !names::is_test_resource(path),
        _ => candidate && may_be_damaged_results(path, class),
    };
    if !is_wanted {
        return Triage::Attach;
    }
    match Shard::check_size(&head, file.size, limits) {
        Ok(()) => Triage::Read(is_large(file).then(|| head.into())),
        // An oversized log is not an error: it only accompanies the results.
        Err(_) if class == (FileClass::Unread { lists_tests: false }) => Triage::Attach,
        Err(error) => Triage::Refuse(error),
    }
}

/// Loads a file that the user named. It is an error if that is not a result file.
pub fn named_file(path: &str, file: &InputFile, head: &[u8], settings: &Settings, workers: &dyn Workers) -> Loaded {
    match Shard::check_size(head, file.size, &settings.limits) {
        Ok(()) => load(Given::ByName, path, file, Some(head), settings, workers).0,
        Err(error) => refused(path, error),
    }
}

/// Loads a file that was found in a folder or archive. Returns `None` if it is not a result file.
pub fn found_file(
    path: &str,
    file: &InputFile,
    head: Option<&[u8]>,
    settings: &Settings,
    workers: &dyn Workers,
) -> Option<Loaded> {
    #[cfg(feature = "archive")]
    if let Some(head) = head.filter(|head| embedded::is_pdf(head)) {
        return found_pdf(path, file, head, settings, workers);
    }
    let (loaded, bytes) = load(Given::InFolder, path, file, head, settings, workers);
    if FORMATS.get(loaded.shard.rank()).is_some_and(|format| format.is_uncommon) && names::is_test_resource(path) {
        return None;
    }
    let Some(bytes) = bytes else { return Some(loaded) };
    let is_results = match loaded.shard.error() {
        None => true,
        Some(_) if names::holds_labels(path) => false,
        Some(error) if loaded.shard.source.format.is_some() => {
            error.code != Code::UnknownFormat || error.is_not_in_build()
        }
        Some(_) if loaded.shard.unread.is_some() => !names::is_test_resource(path),
        Some(_) => may_be_damaged_results(path, FileClass::of(&bytes)),
    };
    is_results.then_some(loaded)
}

/// A PDF counts as the export that it carries, and is otherwise no result file.
#[cfg(feature = "archive")]
fn found_pdf(path: &str, file: &InputFile, head: &[u8], settings: &Settings, workers: &dyn Workers) -> Option<Loaded> {
    let loaded = match file.read(|pdf| embedded::attaches_json(&mut pdf.take(file.size))) {
        Ok(false) => return None,
        Ok(true) => named_file(path, file, head, settings, workers),
        Err(error) => refused(path, error),
    };
    loaded.shard.error().is_none_or(|error| error.code != Code::UnknownFormat).then_some(loaded)
}

/// If `files[index]` is the index file of a multi-file format, returns that format and its files, the index file first.
/// `files` must be sorted.
pub fn parts_of(files: &[(String, InputFile)], index: usize) -> Option<(&'static Format, Vec<&(String, InputFile)>)> {
    let (path, file) = &files[index];
    let format = detect::format_of(&detect::outline(path, &decode(&file.head().ok()?).0))?;
    let Parser::Folder { is_part, .. } = format.parser else { return None };
    let folder = &path[..path.len() - file_name(path).len()];
    let below = files[files.partition_point(|(other, _)| **other < *folder)..].iter();
    let beside = below.map_while(|other| Some((other.0.strip_prefix(folder)?, other)));
    let others =
        beside.filter(|(name, (other, _))| !name.contains('/') && other != path && is_part(&FileName::of(other)));
    Some((format, [&files[index]].into_iter().chain(others.map(|(_, other)| other)).collect()))
}

/// Reads what [`parts_of`] has found.
pub fn multi_file_format(
    format: &'static Format,
    parts: &[&(String, InputFile)],
    settings: &Settings,
) -> Option<Loaded> {
    let ((path, index), size) = (parts.first()?, parts.iter().map(|(_, file)| file.size).fold(0, u64::saturating_add));
    if let Err(error) = index.head().and_then(|head| Shard::check_size(&head, size, &settings.limits)) {
        return Some(refused(path, error));
    }
    #[cfg(feature = "xml")]
    return Some(Loaded::new(super::stream::folder(format, parts, settings)?, &[]));
    #[cfg(not(feature = "xml"))]
    Some(refused(path, Error::new(Code::UnknownFormat, format!("this build does not read {}", format.name))))
}

pub fn refused(path: &str, error: Error) -> Loaded {
    Loaded::new(Shard::refused(path, error), &[])
}

/// Streams a large result file if its format allows that. Otherwise reads the file whole, and returns its bytes too.
fn load(
    given: Given,
    path: &str,
    file: &InputFile,
    head: Option<&[u8]>,
    settings: &Settings,
    workers: &dyn Workers,
) -> (Loaded, Option<Vec<u8>>) {
    if let Err(error) = check_marker(file, &settings.limits) {
        return (refused(path, error), None);
    }
    if let Some(loaded) = streamed(path, file, head, settings, workers) {
        return (loaded, None);
    }
    match file.bytes() {
        Ok(bytes) => (Loaded::new(Shard::read_as(given, path, &bytes, settings, workers), &bytes), Some(bytes)),
        Err(error) => (refused(path, error), None),
    }
}

/// Refuses a file that only embedded attachments could justify the size of, if none starts within the limit on results.
fn check_marker(file: &InputFile, limits: &Limits) -> Result<()> {
    let plain = result_file_limit(limits) << 20;
    if file.size > plain && format_by_start(&file.head()?).is_some_and(|format| format.attachments_marker.is_some()) {
        return Shard::check_size(&file.first(plain + 1)?, file.size, limits);
    }
    Ok(())
}

fn is_large(file: &InputFile) -> bool {
    file.size > Shard::LARGE as u64
}

#[cfg(feature = "xml")]
fn streamed(
    path: &str,
    file: &InputFile,
    head: Option<&[u8]>,
    settings: &Settings,
    workers: &dyn Workers,
) -> Option<Loaded> {
    let head = is_large(file).then(|| head.map(Vec::from).or_else(|| file.head().ok()))??;
    Some(Loaded::new(super::stream::file(path, file, &head, settings, workers)?, &head))
}

#[cfg(not(feature = "xml"))]
fn streamed(_: &str, _: &InputFile, _: Option<&[u8]>, _: &Settings, _: &dyn Workers) -> Option<Loaded> {
    None
}

fn may_be_damaged_results(path: &str, class: FileClass) -> bool {
    match class {
        FileClass::Results => true,
        _ if names::is_test_resource(path) => false,
        FileClass::Unclear | FileClass::Unread { .. } => true,
        FileClass::Other => names::often_holds_results(path),
        FileClass::OtherData => names::must_hold_results(path),
    }
}

/// Reads a result file or an archive into memory from a stream, which has no known size and cannot be read twice.
pub fn spool(mut stream: impl Read, limits: &Limits) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.by_ref().take(Shard::HEAD as u64).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() < Shard::HEAD {
        return Ok(bytes);
    }
    let archive = holds_files(&bytes);
    if !archive {
        stream.by_ref().take(result_file_limit(limits) << 20).read_to_end(&mut bytes).map_err(unreadable)?;
        Shard::check_size(&bytes, bytes.len() as u64, limits)?;
    }
    let limit = if archive { u64::from(limits.unpacked_mib) << 20 } else { Shard::size_limit(&bytes, limits) };
    stream.take((limit + 1).saturating_sub(bytes.len() as u64)).read_to_end(&mut bytes).map_err(unreadable)?;
    if !archive {
        Shard::check_size(&bytes, bytes.len() as u64, limits)?;
    } else if bytes.len() as u64 > limit {
        return Err(too_much_to_unpack(limits));
    }
    Ok(bytes)
}

/// Whether a file is an archive whose files are searched for results. A workbook is a zip too, but is read as one file.
pub fn holds_files(head: &[u8]) -> bool {
    #[cfg(feature = "sheets")]
    if crate::ingest::syntax::sheet::is_package(head) {
        return false;
    }
    is_archive(head)
}

#[cfg(feature = "archive")]
pub fn is_archive(head: &[u8]) -> bool {
    super::archive::Kind::of(head).is_some()
}

#[cfg(feature = "archive")]
fn is_gzipped_report(head: &[u8]) -> bool {
    let mut start = Vec::new();
    head.starts_with(&[0x1F, 0x8B]) && {
        // The error is expected, because `head` ends in mid-stream. The bytes decoded before it are enough.
        _ = flate2::read::GzDecoder::new(head).take(Shard::HEAD as u64).read_to_end(&mut start);
        FileClass::of(&start) == FileClass::Results
    }
}

#[cfg(not(feature = "archive"))]
fn is_gzipped_report(_: &[u8]) -> bool {
    false
}

#[cfg(not(feature = "archive"))]
pub fn is_archive(_: &[u8]) -> bool {
    false
}
