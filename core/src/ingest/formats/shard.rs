//! One result file, with its parsed results or the reason why it could not be read.

use alloc::string::String;

use super::{FORMATS, Format, Results, UnreadFile, export};
use crate::{
    base::{Error, Result},
    model::{Source, SourceState, Text, Warning},
};

/// One result file, with its parsed results or the reason why it could not be read.
#[derive(Debug)]
pub struct Shard {
    /// The file's path in the host's [`Tree`](crate::base::Tree).
    pub(crate) path: String,
    pub(crate) source: Source,
    pub(crate) results: Result<Results>,
    /// Set if the file is in a known but unsupported format. `results` is then an error.
    pub(crate) unread: Option<UnreadFile>,
}

impl Shard {
    /// The name of the format of testprint's own JSON.
    pub const OWN_FORMAT: &str = export::FORMAT.name;

    pub(crate) fn new(path: &str, format: Option<&Format>, results: Result<Results>, size: u64, digest: Text) -> Self {
        let source = Source {
            path: path.into(),
            format: format.map(|format| format.name.into()),
            state: if results.is_ok() { SourceState::Read } else { SourceState::Unreadable },
            size: Some(size),
            sha256: Some(digest),
        };
        Self { path: path.into(), source, results: results.map_err(|error| error.in_file(path)), unread: None }
    }

    /// A result file that the host could not, or would not, load.
    pub fn refused(path: &str, error: Error) -> Self {
        let source =
            Source { path: path.into(), format: None, state: SourceState::Unreadable, size: None, sha256: None };
        Self { path: path.into(), source, results: Err(error.in_file(path)), unread: None }
    }

    /// Whether the file is a testprint export, and so represents the files it was made from.
    pub(crate) fn is_export(&self) -> bool {
        self.source.format.as_deref() == Some(export::FORMAT.name)
            && self.results.as_ref().is_ok_and(|results| results.is_edited() || !results.execution.sources.is_empty())
    }

    /// The format's name, such as `junit`. It may be known even for a damaged file.
    pub fn format(&self) -> Option<&str> {
        self.source.format.as_deref()
    }

    /// For JUnit or CTRF that testprint wrote: the ids of the executions, or of the single run, that it was written
    /// from.
    pub fn written_from(&self) -> &[Text] {
        self.results.as_ref().map_or(&[], |results| &results.written_from)
    }

    pub fn states_release(&self) -> bool {
        self.results.as_ref().is_ok_and(|results| results.execution.labels.release.is_some())
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn error(&self) -> Option<&Error> {
        self.results.as_ref().err()
    }

    /// Whether the file was read and contains results or failures. Most Allure containers, for example, do not.
    pub fn holds_results(&self) -> bool {
        self.results.as_ref().is_ok_and(|results| {
            let has_bad_news = || results.execution.warnings.iter().any(Warning::is_inconclusive);
            results
                .allure_file
                .as_ref()
                .is_none_or(|allure_file| allure_file.is_result() || allure_file.has_failed_fixture() || has_bad_news())
        })
    }

    /// The paths of the files that belong to this one, if it is an index.
    #[cfg(feature = "std")]
    pub(crate) fn members(&mut self) -> Vec<String> {
        FORMATS.get(self.rank()).map(|format| (format.members)(self)).unwrap_or_default()
    }

    /// The index of the file's format in [`FORMATS`]. A lower rank is a more detailed format.
    pub(crate) fn rank(&self) -> usize {
        FORMATS.iter().position(|format| Some(format.name) == self.source.format.as_deref()).unwrap_or(FORMATS.len())
    }
}
