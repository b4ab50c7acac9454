//! Reads the exports given to `release`, `management` and `--baseline`. Each is dropped once it has been passed on.

mod folder;
mod other_results;

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::{Path, PathBuf},
    sync::{
        Arc, Mutex, OnceLock, PoisonError,
        atomic::{AtomicBool, Ordering},
    },
};

use testprint_core::{
    Code, Error, ImportOptions, Report, Result, Shard, Tree, Workers, digest,
    history::{ExecutionSummary, origin},
    model::{Source, SourceState},
};

use self::{
    folder::{candidates, has_export_extension, is_failed_download},
    other_results::OtherResults,
};
use crate::{
    input::{self, Input, InputPaths},
    machine::io_error,
    output::Outputs,
    progress::Progress,
    setup::OutputSetup,
    threads::Threads,
};

pub struct StoredExports<'a> {
    setup: &'a OutputSetup,
    outputs: &'a Outputs,
    progress: &'a Progress,
    given: &'a [PathBuf],
    /// Sorted by canonical path. An execution's *origin* is the index of its file in this list.
    files: Vec<Candidate>,
}

struct Candidate {
    path: PathBuf,
    /// The user named this file, rather than a folder that contains it.
    named: bool,
    /// The indexes of the given paths that lead to it.
    given_indexes: Vec<usize>,
    /// The loaded file, cached if its screenshots are needed or if reading it again is impossible or wasteful.
    cached: OnceLock<Option<Loaded>>,
}

struct Loaded {
    reports: Vec<Arc<Report>>,
    input: Input,
}

impl<'a> StoredExports<'a> {
    pub fn find(
        given: &'a [PathBuf],
        setup: &'a OutputSetup,
        outputs: &'a Outputs,
        progress: &'a Progress,
    ) -> Result<Self> {
        // Skip the file that standard output is redirected to, which the shell has already created.
        let redirected = fs::canonicalize("/dev/stdout").ok().filter(|_| outputs.uses_stdout());
        let mut files = BTreeMap::new();
        for (index, path) in given.iter().enumerate() {
            let is_folder = !input::is_stdin(path) && path.is_dir();
            for path in if is_folder { candidates(path)? } else { vec![path.clone()] } {
                let real = fs::canonicalize(&path).unwrap_or(path.clone());
                if !is_folder || Some(&real) != redirected.as_ref() {
                    let new = Candidate { path, named: false, given_indexes: Vec::new(), cached: OnceLock::new() };
                    let file = files.entry(real).or_insert(new);
                    file.named |= !is_folder;
                    file.given_indexes.push(index);
                }
            }
        }
        Ok(Self { setup, outputs, progress, given, files: files.into_values().collect() })
    }

    /// Leaves out the files of folders that are in or below these canonical paths.
    pub fn without(mut self, paths: &[PathBuf]) -> Self {
        let is_left_out = |file: &Candidate| {
            fs::canonicalize(&file.path).is_ok_and(|real| paths.iter().any(|path| real.starts_with(path)))
        };
        self.files.retain(|file| paths.is_empty() || file.named || !is_left_out(file));
        self
    }

    pub fn holds_no_execution(path: &Path) -> Error {
        not_an_export("it is not the export of an execution").in_file(path.display())
    }

    /// Calls `add` with each execution and its origin, one at a time and in no particular order.
    pub fn read(&self, add: impl FnMut(&Arc<Report>, usize) + Send) -> Result<()> {
        let (add, workers): (_, &dyn Workers) = (Mutex::new(add), &Threads);
        let has_exports: Vec<_> = self.given.iter().map(|path| AtomicBool::new(!path.is_dir())).collect();
        let other_results = OtherResults::default();
        let take = |origin: usize, loaded: Loaded, keep: bool| {
            let file = &self.files[origin];
            if loaded.reports.is_empty() {
                return Ok(());
            }
            self.outputs.protect([&file.path])?;
            let attached = loaded.reports.iter().flat_map(|report| report.attachments());
            self.outputs
                .protect_canonical(attached.filter_map(|attachment| loaded.input.locate(attachment.content.file()?)))?;
            for report in &loaded.reports {
                other_results.count(report);
                add.lock().unwrap_or_else(PoisonError::into_inner)(report, origin);
            }
            file.given_indexes.iter().for_each(|index| has_exports[*index].store(true, Ordering::Relaxed));
            if keep || loaded.reports.len() > 1 || input::is_stdin(&file.path) || !file.path.is_file() {
                _ = file.cached.set(Some(loaded));
            }
            Ok(())
        };
        let read = workers.map(self.files.iter().enumerate(), |(origin, file)| {
            // Only record other results for now. Whether an export covers them is known once all exports are read.
            let note = |shard: &Shard| {
                other_results.note(origin, shard);
                false
            };
            take(origin, self.load(file, &note)?, false)
        });
        read.into_iter().collect::<Result<()>>()?;
        for origin in other_results.origins() {
            // Reloading an archive adds its exports a second time, but duplicates count once.
            if other_results.has_uncounted(origin) {
                take(origin, self.load(&self.files[origin], &|shard| other_results.claim(origin, shard))?, true)?;
            }
        }
        // A job that dies early leaves a folder with no export. Ignoring that folder could hide a failure.
        match self.given.iter().zip(has_exports).find(|(_, has_exports)| !has_exports.load(Ordering::Relaxed)) {
            Some((folder, _)) => {
                Err(not_an_export("the folder holds no JSON export or bundle").in_file(folder.display()))
            }
            None => Ok(()),
        }
    }

    pub fn reload(&self, execution: &ExecutionSummary) -> Result<Arc<Report>> {
        let file = &self.files[execution.origin];
        let find = |loaded: &Loaded| loaded.reports.iter().find(|report| report.id() == execution.id).cloned();
        let report = match file.cached.get() {
            // A file that was opened only for its attachments has no reports.
            Some(Some(loaded)) if !loaded.reports.is_empty() => find(loaded),
            _ => find(&self.load(file, &|_| false)?),
        };
        report.ok_or_else(|| Error::new(Code::Io, "the file changed while it was read").in_file(file.path.display()))
    }

    /// The files with these origins and the settings file, each with its hash. What came through a pipe has none.
    pub fn inputs(&self, origins: impl Iterator<Item = usize>) -> Result<Vec<Source>> {
        let exports = origins.collect::<BTreeSet<_>>().into_iter().map(|origin| &self.files[origin].path);
        let hashed = exports.chain(self.setup.files.first()).map(|path| {
            let bytes = path.is_file().then(|| fs::read(path)).transpose().map_err(|error| io_error(path, &error))?;
            // The folders of an absolute path are this machine's, and mean nothing to a reader.
            let name = if path.is_absolute() { path.file_name().unwrap_or_default() } else { path.as_os_str() };
            let path = name.to_string_lossy().replace('\\', "/").into();
            let (size, sha256) = bytes.map(|bytes| (bytes.len() as u64, digest::sha256(&bytes))).unzip();
            Ok(Source { path, format: None, state: SourceState::Read, size, sha256 })
        });
        hashed.collect()
    }

    /// An attachment, by its origin and its path.
    pub fn attachment(&self, path: &str) -> Option<Vec<u8>> {
        let (origin, path) = origin::split(path)?;
        let file = self.files.get(origin)?;
        let files_alone = || Some(Loaded { reports: Vec::new(), input: self.open(file).ok()?.0 });
        file.cached.get_or_init(files_alone).as_ref()?.input.bytes(path)
    }

    fn open(&self, file: &Candidate) -> Result<(Input, Vec<Shard>)> {
        let request = InputPaths::of(std::slice::from_ref(&file.path));
        let (input, shards, _) =
            Input::read(&request, &ImportOptions::default(), self.outputs, &self.setup.settings, self.progress)?;
        Ok((input, shards))
    }

    /// `counts` decides whether a result file that is not an export still counts as an execution.
    fn load(&self, file: &Candidate, counts: &dyn Fn(&Shard) -> bool) -> Result<Loaded> {
        let (input, shards) = self.open(file)?;
        let with_file_name = |error: Error| match &error.file {
            // Name the archive too, because an entry's path alone does not locate it.
            Some(entry) if !file.path.ends_with(entry) && !input::is_stdin(&file.path) => {
                let place = format!("{}: {entry}", file.path.display());
                error.in_file(place)
            }
            _ => input.as_given(error),
        };
        let (mut reports, mut is_report) = (Vec::new(), false);
        for shard in shards {
            match (shard.format(), shard.error()) {
                (Some(Shard::OWN_FORMAT), Some(error)) if error.code == Code::UnknownFormat => is_report = true,
                (Some(format), _) if format == Shard::OWN_FORMAT || counts(&shard) => {
                    let OutputSetup { options, settings, .. } = self.setup;
                    let report =
                        Report::import(vec![shard], &input, ImportOptions::default(), options.now, settings, &Threads);
                    reports.push(Arc::new(report.map_err(with_file_name)?));
                }
                (None, Some(error)) if file.named || has_export_extension(&file.path) => match error.code {
                    Code::UnknownFormat | Code::NoResults => {}
                    _ => return Err(with_file_name(error.clone())),
                },
                // Always an error: a truncated file may no longer show which tool wrote it or which release it belongs
                // to.
                (Some(_), Some(error)) => return Err(with_file_name(error.clone())),
                _ => is_report |= !shard.written_from().is_empty(),
            }
        }
        let is_damaged = || is_failed_download(&file.path, self.outputs);
        if reports.is_empty() && !is_report && (file.named || is_damaged()) {
            return Err(not_an_export("the file is not a JSON export or bundle").in_file(file.path.display()));
        }
        Ok(Loaded { reports, input })
    }
}

fn not_an_export(cause: &str) -> Error {
    Error::new(Code::NoResults, cause)
        .hint("`testprint export` writes one with --json or --bundle, or into a PDF with --embed")
}
