//! Turns files, folders and archives into shards, and into the tree in which their attachments are looked up.
//!
//! The host only lists its files and opens them on request. This module decides what is a result file, what is safe to
//! keep and what exceeds a limit, so that every host behaves the same.

#[cfg(feature = "archive")]
mod archive;
mod budget;
mod file;
mod ignore;
mod listing;
mod load;
mod names;
mod no_results;
mod own_output;
mod picked;
mod search;
#[cfg(feature = "xml")]
mod stream;
#[cfg(test)]
mod tests;
#[cfg(feature = "archive")]
mod traces;
mod tree;

use std::{
    io::{self, Read, Seek},
    path::Path,
    sync::Arc,
};

use self::{file::InputFile, search::Search};
pub use self::{
    load::{holds_files, is_archive, spool},
    names::{MAX_PATH, is_always_skipped, is_sheet, may_attach, to_nfc},
    own_output::OwnOutput,
    picked::{Picked, parts},
    tree::Files,
};
use crate::{
    base::{Error, Settings, Workers},
    ingest::{ImportOptions, Shard},
    model::Warning,
};

/// The bytes of one file. It is opened several times, and from several threads.
pub trait Blob: Send + Sync {
    fn open(&self) -> io::Result<Box<dyn Stream + '_>>;

    /// Where the file is, for a host that has a disk.
    fn on_disk(&self) -> Option<&Path> {
        None
    }
}

pub trait Stream: Read + Seek {}

impl<T: Read + Seek> Stream for T {}

impl Blob for Vec<u8> {
    fn open(&self) -> io::Result<Box<dyn Stream + '_>> {
        Ok(Box::new(io::Cursor::new(self)))
    }
}

/// One file, folder or archive that the user gave as input.
pub struct Part<'a> {
    /// Its path in the tree, or a display name if it has no path.
    pub name: String,
    /// Its path as the user wrote it. An ignore pattern may start with this.
    pub given: String,
    /// The prefix for the paths inside a folder or archive: empty, or a path that ends with `/`.
    pub prefix: String,
    pub content: PartContent<'a>,
}

pub enum PartContent<'a> {
    /// A result file or an archive, with its size.
    File(u64, Arc<dyn Blob>),
    /// Everything below a folder, in any order. The iterator is not advanced beyond the limit on entries.
    Folder(Box<dyn Iterator<Item = Entry> + 'a>),
    /// The host could not open it.
    Unreadable(Error),
}

pub struct Entry {
    /// Relative to the folder, with `/` or `\` between its parts.
    pub path: String,
    pub kind: EntryKind,
}

pub enum EntryKind {
    File(u64, Arc<dyn Blob>),
    /// A file that the user picked by itself. It must hold results, and may be a sheet.
    Named(u64, Arc<dyn Blob>),
    /// A file that existed before the test command started. Results may refer to it, but it is not read for results.
    Stale(u64, Arc<dyn Blob>),
    /// A file that testprint wrote earlier, which is not part of the input.
    Output(u64, Arc<dyn Blob>),
    Folder,
    /// A link, device, pipe or socket.
    Special,
    Unreadable(Error),
}

/// What [`Report::import`](crate::ingest::Report::import) needs of the input.
#[derive(Default)]
pub struct Input {
    pub shards: Vec<Shard>,
    pub files: Files,
    pub warnings: Vec<Warning>,
    /// At least one result file was written by a test runner, rather than by testprint.
    pub has_originals: bool,
}

impl Input {
    /// Finds and reads the result files of `parts`, which make one execution. `progress` is called for each file.
    pub fn read(
        parts: Vec<Part>,
        options: &ImportOptions,
        settings: &Settings,
        workers: &dyn Workers,
        progress: &(dyn Fn() + Sync),
    ) -> Self {
        Search::new(options, settings, workers, progress).run(parts)
    }
}
