//! Parses one file in memory into a [`Shard`]: detects its format, and runs that format's reader.

use alloc::{borrow::Cow, format};

use encoding_rs::Encoding;

#[cfg(feature = "archive")]
use super::formats::export::embedded;
use super::{
    Shard, detect,
    formats::{
        Attached, Author, FileName, Format, Parser, Results, UnreadFile, export, result_file_limit,
        shared::{stated, typed},
    },
    syntax::{self, Lines, TextLines, json},
};
use crate::{
    base::{Code, Error, Result, Settings, Workers, digest::sha256, settings::Limits},
    model::{
        Attachment, List, Warning,
        walk::{EachAttachmentList, Walk},
    },
};

impl Shard {
    /// How many leading bytes [`Self::check_size`] needs.
    pub const HEAD: usize = syntax::HEAD;

    /// From this size on, a file is worth a second thread, and worth streaming.
    pub(crate) const LARGE: usize = 256 << 10;

    /// Reads a result file of any format, which the user named.
    pub fn read(path: &str, bytes: &[u8], settings: &Settings, workers: &dyn Workers) -> Self {
        Self::read_as(Given::ByName, path, bytes, settings, workers)
    }

    pub(super) fn read_as(given: Given, path: &str, bytes: &[u8], settings: &Settings, workers: &dyn Workers) -> Self {
        if let Err(error) =
            check_name(path).and_then(|()| Self::check_size(bytes, bytes.len() as u64, &settings.limits))
        {
            return Self::refused(path, error);
        }
        let parse = || match unwrapped(bytes, &settings.limits) {
            Ok(bytes) => parse(given, path, &bytes, settings),
            Err(error) => ((error.code != Code::UnknownFormat).then_some(&export::FORMAT), Err(error), None),
        };
        let digest = || sha256(bytes);
        let ((format, results, unread), digest) =
            if bytes.len() > Self::LARGE { workers.join(parse, digest) } else { (parse(), digest()) };
        Self { unread, ..Self::new(path, format, results, bytes.len() as u64, digest) }
    }

    /// The size limit, in bytes, for a file that starts with `head`. It may turn out lower once `head` is longer than
    /// the limit on result files.
    pub fn size_limit(head: &[u8], limits: &Limits) -> u64 {
        let plain = result_file_limit(limits) << 20;
        let lacks = |marker: &str| head.len() as u64 > plain && memchr::memmem::find(head, marker.as_bytes()).is_none();
        let format = format_by_start(head).filter(|format| !format.attachments_marker.is_some_and(lacks));
        format.map_or(plain, |format| (format.limit)(limits) << 20)
    }

    /// The size of what a result file holds, which is more than its own if it is compressed.
    pub fn unpacked_size(bytes: &[u8]) -> u64 {
        let format = format_by_start(bytes).or_else(|| detect::format_of_named("", bytes));
        format.and_then(|format| (format.unpacked_size)(bytes)).unwrap_or_default().max(bytes.len() as u64)
    }

    /// Lets a host refuse a file from its size and first bytes, before it loads the rest.
    pub fn check_size(head: &[u8], size: u64, limits: &Limits) -> Result<()> {
        if size <= result_file_limit(limits) << 20 {
            return Ok(());
        }
        match Self::size_limit(head, limits) {
            limit if size <= limit => Ok(()),
            limit => Err(syntax::too_large(limit >> 20)),
        }
    }
}

/// The export in a PDF, or else the file itself.
#[cfg_attr(not(feature = "archive"), expect(unused_variables))]
pub(super) fn unwrapped<'a>(bytes: &'a [u8], limits: &Limits) -> Result<Cow<'a, [u8]>> {
    #[cfg(feature = "archive")]
    if embedded::is_pdf(bytes) {
        return embedded::export_in(bytes, limits).map(Cow::Owned);
    }
    Ok(Cow::Borrowed(bytes))
}

pub(super) fn format_by_start(bytes: &[u8]) -> Option<&'static Format> {
    #[cfg(feature = "archive")]
    if embedded::is_pdf(bytes) {
        return Some(&export::FORMAT);
    }
    let (text, ..) = syntax::decode(&bytes[..bytes.len().min(Shard::HEAD)]);
    detect::format_of(&detect::outline("", &text))
}

/// How a file came to be input.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Given {
    ByName,
    #[cfg(feature = "std")]
    InFolder,
}

/// Information about a result file, apart from its results.
pub(super) struct FileFacts<'a> {
    pub path: &'a str,
    pub head: &'a str,
    pub size: u64,
    /// The encoding, if some bytes were not valid in it.
    pub damaged: Option<&'static Encoding>,
}

/// Rejects a file that is named like an attachment, because a test may have attached another tool's report.
pub(super) fn check_name(path: &str) -> Result<()> {
    let Some(Attached::ById(owner)) = detect::names::attached(&FileName::of(path)) else { return Ok(()) };
    Err(Error::new(Code::UnknownFormat, format!("the file is an attachment of {owner}"))
        .hint("give the folder that holds it"))
}

fn parse(
    given: Given,
    path: &str,
    bytes: &[u8],
    settings: &Settings,
) -> (Option<&'static Format>, Result<Results>, Option<UnreadFile>) {
    let (text, encoding, damaged) = syntax::decode(bytes);
    let outline = detect::outline(path, &text);
    let format = detect::format_of(&outline);
    let unread = format.is_none().then(|| UnreadFile::find(&outline, &text)).flatten();
    let named = || (given == Given::ByName && unread.is_none()).then(|| detect::format_of_named(path, bytes)).flatten();
    let Some(format) = format.or_else(named) else {
        return (None, Err(unread.map_or_else(|| detect::why_unknown(outline, &text), UnreadFile::error)), unread);
    };
    let results = match format.parser {
        Parser::Text(read) if outline.keys.is_empty() => read(&text, settings),
        Parser::Text(read) => read(&json::replace_lone_surrogates(&text), settings),
        #[cfg(feature = "xml")]
        Parser::Xml(read) => read(&mut syntax::xml::Xml::new(text.as_bytes(), &[], text.len()), settings),
        Parser::Lines(read) => with_line_number(&mut TextLines::new(&text), |lines| read(lines, settings)),
        Parser::Bytes(read) => read(bytes, settings),
        Parser::Absent => Err(Error::not_in_build()),
        Parser::Folder { .. } => Err(Error::new(Code::Malformed, "the file is only a part of a report")
            .hint("give the folder or zip that holds it")),
    };
    let takes_bytes = matches!(format.parser, Parser::Bytes(_));
    // A sheet of another kind has no format, so that it is no error if a test attached it.
    if takes_bytes && results.as_ref().is_err_and(|error| error.code == Code::UnknownFormat) {
        return (None, results, None);
    }
    let damaged = damaged && !takes_bytes;
    let file = FileFacts { path, head: &text, size: bytes.len() as u64, damaged: damaged.then_some(encoding) };
    (Some(format), results.and_then(|results| post_process(results, format, &file, settings)), None)
}

/// Calls `read`, and adds the current line number to any error.
pub(super) fn with_line_number<T>(lines: &mut dyn Lines, read: impl FnOnce(&mut dyn Lines) -> Result<T>) -> Result<T> {
    read(lines).map_err(|error| Error { line: Some(lines.count()), ..error })
}

/// The post-processing that follows every format's reader.
pub(super) fn post_process(
    mut results: Results,
    format: &Format,
    file: &FileFacts,
    settings: &Settings,
) -> Result<Results> {
    results.author = results.author.max((format.author)(file.path, file.head));
    if !format.is_imported {
        check_size_without_attachments(
            &mut results,
            file.size,
            format.verbosity * result_file_limit(&settings.limits),
        )?;
        typed::move_out_of_titles(&mut results, &settings.mask);
        if results.author != Author::Testprint {
            stated::mark_if_cancelled(&mut results.execution);
        }
    }
    format.runner.into_iter().for_each(|name| results.execution.add_runner(name, None));
    let warnings = &mut results.execution.warnings;
    stated::set_file_path(warnings, file.path);
    warnings.extend(file.damaged.map(|it| Warning::DamagedText { file: file.path.into(), encoding: it.name().into() }));
    Ok(results)
}

/// Checks the limit on result files, not counting embedded attachments, which have their own limit.
fn check_size_without_attachments(results: &mut Results, size: u64, limit_mib: u64) -> Result<()> {
    let mut allowed = limit_mib << 20;
    if size > allowed {
        results.execution.runs.walk(&mut EachAttachmentList(|list: &mut List<Attachment>| {
            allowed +=
                list.iter().filter_map(|attachment| attachment.size).map(|size| size.div_ceil(3) * 4).sum::<u64>();
        }));
    }
    if size > allowed { Err(syntax::too_large(limit_mib)) } else { Ok(()) }
}
