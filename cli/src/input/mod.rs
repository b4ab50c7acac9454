//! Combines the paths on the command line into one file tree, in which the core finds the result files.

mod folder;
mod folder_names;
mod nearby;
mod snapshot;

use std::{
    cell::RefCell,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::Arc,
};

use testprint_core::{
    Code, Error, ImportOptions, Result, Settings, Shard, Tree, UnreferencedFiles,
    digest::{sha256, sha256_of_stream},
    files::{self, EntryKind, Files, OwnOutput, Part, PartContent},
    model::{ExecutionId, Text, Warning},
};

pub use self::{
    folder::{DiskFile, walk},
    snapshot::Snapshot,
};
use self::{folder_names::FolderNames, nearby::NearbyFiles};
use crate::{machine::io_error, output::Outputs, progress::Progress, threads::Threads};

pub struct InputPaths<'a> {
    pub paths: &'a [PathBuf],
    /// Set if the test command's outcome is known. A missing path then counts as missing results, not as bad usage.
    pub may_be_missing: bool,
    /// What was there before the test command started.
    pub before: Option<&'a Snapshot>,
    /// The canonical paths of files and folders within the input that are not its results, such as a baseline.
    pub left_out: &'a [PathBuf],
}

impl<'a> InputPaths<'a> {
    pub fn of(paths: &'a [PathBuf]) -> Self {
        Self { paths, may_be_missing: false, before: None, left_out: &[] }
    }
}

pub struct Input {
    files: Files,
    nearby: NearbyFiles,
    /// Each part's name in the tree, and its path as the user wrote it.
    names: Vec<(String, PathBuf)>,
    /// The files in the input's folders that an output would overwrite, each with its mark if testprint wrote it.
    replaced: Vec<(PathBuf, Option<OwnOutput>)>,
    has_originals: bool,
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

impl Input {
    pub fn read(
        request: &InputPaths,
        options: &ImportOptions,
        outputs: &Outputs,
        settings: &Settings,
        progress: &Progress,
    ) -> Result<(Self, Vec<Shard>, Vec<Warning>)> {
        let InputPaths { paths, may_be_missing, before, left_out } = *request;
        if paths.iter().filter(|path| is_stdin(path)).count() > 1 {
            return Err(Error::new(Code::InvalidOption, "standard input can be read only once").hint("give - once"));
        }
        let mut kinds = Vec::new();
        for path in paths {
            match PathKind::of(path) {
                Err(error) if !may_be_missing => return Err(error),
                kind => kinds.push(kind),
            }
        }
        let folder_names = FolderNames::new(kinds.iter().flatten().filter_map(PathKind::folder));
        let replaced = RefCell::new(Vec::new());
        // Skip the file that standard output is redirected to, which the shell has already created.
        let redirected = fs::canonicalize("/dev/stdout").ok().filter(|_| outputs.uses_stdout());
        let classify = |path: PathBuf, found: &fs::Metadata| {
            if left_out.iter().any(|other| path.starts_with(other)) {
                return EntryKind::Folder;
            }
            let stale = before.is_some_and(|before| before.is_stale(&path, found));
            let (is_target, blob) = (outputs.replaces(&path), Arc::new(DiskFile(path)));
            let mut is_output = Some(&blob.0) == redirected.as_ref() || is_target;
            if is_target
                && !stale
                && OwnOutput::matters(&blob.0.file_name().unwrap_or_default().to_string_lossy(), &*blob)
            {
                let mark = OwnOutput::of(&*blob);
                replaced.borrow_mut().push((blob.0.clone(), mark));
                is_output = mark.is_some();
            }
            match (is_output, stale) {
                (true, _) => EntryKind::Output(found.len(), blob),
                (_, true) => EntryKind::Stale(found.len(), blob),
                _ => EntryKind::File(found.len(), blob),
            }
        };

        let (mut parts, mut names, mut folders) = (Vec::new(), Vec::new(), Vec::new());
        for (path, kind) in paths.iter().zip(&kinds) {
            let folder = kind.as_ref().ok().and_then(PathKind::folder);
            let above = folder.map(|folder| folder_names.prefix(folder)).unwrap_or_default();
            let own = if is_stdin(path) { "standard input".into() } else { last_part(path) };
            let (name, prefix) = match kind {
                Ok(PathKind::Folder(_)) => (above.strip_suffix('/').map_or(own, String::from), above.clone()),
                _ if paths.len() == 1 => (own, String::new()),
                _ => (format!("{above}{own}"), format!("{above}{own}/")),
            };
            let content = match kind {
                Ok(PathKind::Folder(folder)) => PartContent::Folder(Box::new(walk(folder, &classify))),
                Ok(PathKind::File(folder, found)) => {
                    let file = folder.join(path.file_name().unwrap_or_default());
                    folders.push((name.clone(), above, folder.clone()));
                    // People fill in a sheet before the run, so its age says nothing.
                    if !files::is_sheet(&name) && before.is_some_and(|before| before.is_stale(&file, found)) {
                        PartContent::Unreadable(Error::new(Code::NoResults, "it is older than the run"))
                    } else {
                        PartContent::File(found.len(), Arc::new(DiskFile(file)))
                    }
                }
                Ok(PathKind::Stream) => spool(path, settings),
                Err(error) => PartContent::Unreadable(error.clone()),
            };
            names.push((name.clone(), path.clone()));
            parts.push(Part { name, given: path.to_string_lossy().into(), prefix, content });
        }

        let found = files::Input::read(parts, options, settings, &Threads, &|| progress.count_file());
        let files::Input { shards, files, warnings, has_originals } = found;
        // The folder of a result file is part of the input. The folder of an archive is not.
        let folders = folders.into_iter().filter(|(name, ..)| files.size(name).is_some() || files.hides(name));
        let nearby = NearbyFiles::new(folders.map(|(_, prefix, folder)| (prefix, folder)).collect());
        Ok((Self { files, nearby, names, replaced: replaced.into_inner(), has_originals }, shards, warnings))
    }

    /// The input files that no output may overwrite. `id` is the execution read from this input. A file that testprint
    /// wrote may be overwritten if the input also has a test runner's files, or if it describes this same execution.
    /// Otherwise it is a shard, and is protected.
    pub fn protected_files(&self, id: Option<ExecutionId>) -> impl Iterator<Item = &Path> {
        let is_earlier = move |mark: OwnOutput| self.has_originals || (id.is_some() && mark.execution == id);
        let replaced = self.replaced.iter().filter(move |(_, mark)| !mark.is_some_and(is_earlier));
        replaced.map(|(path, _)| path.as_path())
    }

    /// Replaces the file name in `error` with the path that the user gave.
    pub fn as_given(&self, error: Error) -> Error {
        let named = self.names.iter().find(|(name, _)| Some(name) == error.file.as_ref()).map(|(_, given)| &**given);
        match named.or_else(|| self.files.on_disk(error.file.as_ref()?)).filter(|path| !is_stdin(path)) {
            Some(path) => error.in_file(path.display()),
            None => error,
        }
    }

    pub fn files(&self) -> &Files {
        &self.files
    }

    /// The path on disk of a file in the tree. `None` for a file inside an archive.
    pub fn locate(&self, path: &str) -> Option<PathBuf> {
        match self.files.size(path) {
            Some(_) => self.files.on_disk(path).map(PathBuf::from),
            None => self.nearby.find(path).map(|(file, _)| file),
        }
    }
}

impl Tree for Input {
    fn size(&self, path: &str) -> Option<u64> {
        self.files.size(path).or_else(|| Some(self.nearby.find(path).filter(|_| !self.files.hides(path))?.1))
    }

    fn bytes(&self, path: &str) -> Option<Vec<u8>> {
        match self.files.size(path) {
            Some(_) => self.files.bytes(path),
            None => self.files.frame(path, self).or_else(|| fs::read(self.nearby.find(path)?.0).ok()),
        }
    }

    fn sha256(&self, path: &str) -> Option<Text> {
        if self.files.size(path).is_some() {
            return self.files.sha256(path);
        }
        match self.nearby.find(path) {
            Some((file, _)) => sha256_of_stream(&mut File::open(file).ok()?).ok(),
            None => Some(sha256(&self.files.frame(path, self)?)),
        }
    }

    fn unreferenced_files(&self, referenced: &[&str]) -> UnreferencedFiles {
        self.files.unreferenced_files(referenced)
    }
}

/// What a path on the command line refers to. Folder paths are canonical.
enum PathKind {
    /// The folder that contains the file, and the file's metadata.
    File(PathBuf, fs::Metadata),
    Folder(PathBuf),
    /// Standard input or a pipe.
    Stream,
}

impl PathKind {
    fn of(path: &Path) -> Result<Self> {
        if is_stdin(path) {
            return Ok(Self::Stream);
        }
        let found = fs::metadata(path).map_err(|error| io_error(path, &error))?;
        let real = |folder: &Path| fs::canonicalize(folder).map_err(|error| io_error(folder, &error));
        if found.is_dir() {
            Ok(Self::Folder(real(path)?))
        } else if found.is_file() {
            let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            Ok(Self::File(real(folder)?, found))
        } else {
            Ok(Self::Stream)
        }
    }

    fn folder(&self) -> Option<&Path> {
        match self {
            Self::File(folder, _) | Self::Folder(folder) => Some(folder),
            Self::Stream => None,
        }
    }
}

fn last_part(path: &Path) -> String {
    path.file_name().map_or(".".into(), |name| files::to_nfc(&name.to_string_lossy()).into())
}

fn spool(path: &Path, settings: &Settings) -> PartContent<'static> {
    let bytes = if is_stdin(path) {
        files::spool(io::stdin().lock(), &settings.limits)
    } else {
        File::open(path).map_err(|error| io_error(path, &error)).and_then(|pipe| files::spool(pipe, &settings.limits))
    };
    bytes.map_or_else(PartContent::Unreadable, |bytes| PartContent::File(bytes.len() as u64, Arc::new(bytes)))
}
