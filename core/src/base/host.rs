//! The traits through which a host supplies files and fonts to an import and to an export.

use alloc::{borrow::Cow, string::String, sync::Arc, vec::Vec};

use super::{ExportOptions, Settings, Text, Workers, digest::sha256};

/// The files of the input. Paths are relative to the input, use `/` as the separator and never contain `..`.
pub trait Tree: Sync {
    /// The size of the regular file at `path`, if the input holds one.
    fn size(&self, path: &str) -> Option<u64>;

    /// The contents of the file at `path`. An import reads text attachments to find secrets in them, which it then
    /// masks in the results too.
    fn bytes(&self, _path: &str) -> Option<Vec<u8>> {
        None
    }

    /// The SHA-256 of the file at `path`, for a file of an export that states one.
    fn sha256(&self, path: &str) -> Option<Text> {
        self.bytes(path).map(|bytes| sha256(&bytes))
    }

    /// The files in the input's folders and archives that are neither result files nor among `referenced`.
    fn unreferenced_files(&self, _referenced: &[&str]) -> UnreferencedFiles {
        UnreferencedFiles::default()
    }
}

#[derive(Default)]
pub struct UnreferencedFiles {
    /// The paths and sizes of the files that become attachments of the execution.
    pub kept: Vec<(String, u64)>,
    /// The total size of the files that do not become attachments.
    pub left_out: u64,
    /// The paths and sizes of the left-out files that are web pages or documents.
    pub pages: Vec<(String, u64)>,
}

/// A [`Tree`] and [`Assets`] with no files, for an input that consists only of result files.
pub struct NoFiles;

impl Tree for NoFiles {
    fn size(&self, _: &str) -> Option<u64> {
        None
    }
}

impl Assets for NoFiles {}

/// The files, fonts and URLs that a host supplies to an export. An export asks only for what it shows.
pub trait Assets: Sync {
    /// The bytes of the file at `path` in the [`Tree`](crate::base::Tree).
    ///
    /// An export asks for a few paths at a time. It asks for one twice only to compare two images of a test that have
    /// the same size. A PDF export moves the buffer into [`Sink::take`], unless the image has to be decoded, and keeps no
    /// copy. An HTML export loads all its images first, and drops each one after writing it as Base64.
    fn file(&self, _path: &str) -> Option<Vec<u8>> {
        None
    }

    /// Whether a JSON export may read attachments for their digests. Otherwise it states those that the report has.
    fn may_hash_files(&self) -> bool {
        true
    }

    /// The SHA-256 of the file at `path`. A host may stream it.
    fn sha256(&self, path: &str) -> Option<Text> {
        self.file(path).map(|bytes| sha256(&bytes))
    }

    /// A bundled font, or the model that finds words in Thai and similar scripts, by its file name.
    ///
    /// If a font is not supplied, the export still asks for every other font that it knows it needs, and then fails
    /// with [`Code::MissingFont`]. By then it has consumed its files and written a part of the PDF. An export that is
    /// given no files asks for the same paths and fonts as the real one, so a host can use it as a dry run.
    fn font(&self, _name: &str) -> Option<FontData> {
        None
    }

    /// A bundled catalogue by its file name, such as `de.po`. By default it is compiled into the host. A host that loads
    /// it on demand instead gets [`Code::MissingFont`] until it supplies it.
    fn catalogue(&self, name: &str) -> Option<Cow<'static, str>> {
        super::catalogues::bundled(name).map(Cow::Borrowed)
    }

    /// The brand's logo, where the settings name it by a path.
    fn logo(&self) -> Option<Vec<u8>> {
        None
    }

    /// A URL for an attachment that a document names but does not show. `name` is its path in the report. `path` is its
    /// path in the tree, or `None` if its bytes were embedded in a result file.
    fn link(&self, _name: &str, _path: Option<&str>) -> Option<String> {
        None
    }

    /// Whether the report may be saved next to its input, so that relative links to attachments work.
    fn may_link_beside(&self) -> bool {
        true
    }

    /// The URL from which the reader of an HTML report can download the same report as a PDF.
    fn pdf_address(&self) -> Option<String> {
        None
    }

    /// A URL from which the app can load the image at `path`, so that it need not be embedded. `name` is the image's
    /// path in the report.
    fn image_address(&self, _name: &str, _path: &str) -> Option<String> {
        None
    }

    /// The path on disk at which a CI system finds the file at `path`. JUnit output lists only the screenshots that
    /// have one.
    fn disk_path(&self, _path: &str) -> Option<String> {
        None
    }
}

pub type FontData = Arc<dyn AsRef<[u8]> + Send + Sync>;

/// The options, settings and host services that every document and writer takes. All outputs of one report share them.
pub struct Export<'a> {
    pub options: &'a ExportOptions,
    pub settings: &'a Settings,
    pub assets: &'a dyn Assets,
    pub workers: &'a dyn Workers,
}

impl Export<'_> {
    /// The language that was asked for. It chooses the Han font even if it has no catalogue.
    pub fn language_tag(&self) -> &str {
        self.options.language.as_ref().unwrap_or(&self.settings.report.language).as_str()
    }
}
