//! What a format declares about itself.

use alloc::{string::String, vec::Vec};

use super::{Author, Names, Results, Shard};
#[cfg(feature = "xml")]
use crate::ingest::syntax::xml::Xml;
use crate::{
    base::{Result, Settings, settings::Limits},
    ingest::syntax::{Lines, Outline},
};

const VERBOSE: u64 = 10;

/// Start from [`Format::new`], and set the other fields where the format needs them.
#[cfg_attr(not(feature = "xml"), expect(dead_code, reason = "only folders and streams need some fields"))]
pub struct Format {
    /// The name under `sources` in exports.
    pub name: &'static str,
    /// Whether a file is of this format. The outline may be of the file's first 8 KiB alone.
    pub detect: fn(&Outline) -> bool,
    /// Whether a file with this path and these first bytes is of this format, if the user named it and `detect` is
    /// false for every format. It is for files that, in a folder, could as well be test data.
    pub detect_named: fn(&str, &[u8]) -> bool,
    pub parser: Parser,
    /// The rules for recognising its files in a folder by name.
    pub names: Names,
    /// The limit on a file's size, in MiB.
    pub limit: fn(&Limits) -> u64,
    /// For a format that seldom embeds attachments: text that precedes them. A file without it gets the limit on result
    /// files instead of `limit`.
    pub attachments_marker: Option<&'static str>,
    /// How many times the limit on result files its results may take, apart from attachments.
    pub verbosity: u64,
    /// For a format that is compressed: how many bytes a file declares that it holds.
    pub unpacked_size: fn(&[u8]) -> Option<u64>,
    /// The keys that its JSON may start with. They identify a file that was cut off early as a damaged result file.
    pub first_keys: &'static [&'static str],
    /// Top-level keys that are too common to identify the format, so that the outline lists their child keys too.
    pub expanded_keys: &'static [&'static str],
    /// Identifies the reporter from a file's path and first bytes, for a format in which several reporters write the
    /// same execution.
    pub author: fn(&str, &str) -> Author,
    /// Its results have already been imported once, so the post-processing for runners' formats is skipped.
    pub is_imported: bool,
    /// See [`Format::uncommon`].
    pub is_uncommon: bool,
    /// Its tests are never those of another format, whatever their names.
    pub stands_alone: bool,
    /// The runner, if only one writes this format. Its reader may add the version.
    pub runner: Option<&'static str>,
    /// For a format with a file for each test: replaces the shards of its files by one for each folder.
    pub join: Option<fn(Vec<Shard>) -> Vec<Shard>>,
    /// The paths of the files that belong to an [index file](Names::is_index), given its shard. They are not searched
    /// for results.
    pub members: fn(&mut Shard) -> Vec<String>,
    /// A faster parser for large files. If it returns `None`, `parser` is used instead.
    #[cfg(feature = "xml")]
    pub parse_in_parallel: Option<ParallelParser>,
}

/// How a reader takes its input. All but `Text` and `Bytes` stream a large file.
#[derive(Clone, Copy)]
pub enum Parser {
    Text(fn(&str, &Settings) -> Result<Results>),
    #[cfg(feature = "xml")]
    Xml(fn(&mut Xml, &Settings) -> Result<Results>),
    Lines(fn(&mut dyn Lines, &Settings) -> Result<Results>),
    /// For a format that is binary, or has its own rules for encodings.
    #[cfg_attr(not(feature = "sheets"), expect(dead_code))]
    Bytes(fn(&[u8], &Settings) -> Result<Results>),
    /// The reader is not in this build, or does not take one file's text.
    Absent,
    /// For a format that consists of several files in a folder or zip. `detect` is called for the [index
    /// file](Names::is_index). `read` gets that file and those next to it for which `is_part` is true.
    #[cfg_attr(not(test), expect(dead_code, reason = "the tests' sample is the only such format"))]
    Folder {
        is_part: fn(&super::FileName) -> bool,
        read: fn(&dyn Folder, &Settings) -> Result<Results>,
    },
}

/// Takes the file and its size, and returns the results and the file's hash.
#[cfg(feature = "xml")]
pub type ParallelParser = fn(&mut dyn std::io::Read, u64, &dyn crate::base::Workers) -> Option<(Results, sha2::Sha256)>;

/// The files of a [`Parser::Folder`].
#[cfg_attr(not(test), expect(dead_code, reason = "the tests' sample is the only such format"))]
pub trait Folder {
    /// The file names: the index file first, then the others in sorted order.
    fn names(&self) -> Vec<&str>;

    /// Streams the file with this name to `read`.
    fn lines(&self, name: &str, read: &mut dyn FnMut(&mut dyn Lines) -> Result<()>) -> Result<()>;
}

impl Format {
    pub const fn new(name: &'static str, detect: fn(&Outline) -> bool, parser: Parser) -> Self {
        Self {
            name,
            detect,
            detect_named: |_, _| false,
            parser,
            names: Names::NONE,
            limit: result_file_limit,
            attachments_marker: None,
            verbosity: 1,
            unpacked_size: |_| None,
            first_keys: &[],
            expanded_keys: &[],
            author: |_, _| Author::Runner,
            is_imported: false,
            is_uncommon: false,
            stands_alone: false,
            runner: None,
            join: None,
            members: |_| Vec::new(),
            #[cfg(feature = "xml")]
            parse_in_parallel: None,
        }
    }

    /// For a log of events, which is streamed and many times larger than the results in it.
    pub const fn verbose(self) -> Self {
        Self {
            limit: |limits| inline_attachments_limit(limits).max(VERBOSE * result_file_limit(limits)),
            verbosity: VERBOSE,
            ..self
        }
    }

    /// Leaves the reader out of a build without `all-formats`, such as the module that a browser loads first. In a
    /// folder of test data, a file of such a format is taken for a sample, and not read.
    pub const fn uncommon(self) -> Self {
        if cfg!(feature = "all-formats") {
            Self { is_uncommon: true, ..self }
        } else {
            Self { is_uncommon: true, parser: Parser::Absent, unpacked_size: |_| None, ..self }
        }
    }
}

pub fn result_file_limit(limits: &Limits) -> u64 {
    limits.result_file_mib.into()
}

/// The size limit for a format that embeds attachments. Base64 adds a third to their size. The limit is higher still,
/// so that a file with too many attachments loses only those and keeps its results.
pub fn inline_attachments_limit(limits: &Limits) -> u64 {
    result_file_limit(limits) + 2 * u64::from(limits.attachments_mib.max(limits.result_file_mib))
}
