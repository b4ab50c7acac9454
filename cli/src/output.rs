//! Writes the outputs so that a failed export leaves nothing behind and damages no earlier file.

use std::{
    fs::{self, File, OpenOptions},
    io::{self, BufWriter, IsTerminal, Write},
    mem,
    path::{self, Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use tempfile::TempPath;
use testprint_core::{Code, Error, Format, Result, Sink, model::Warning};

use crate::{machine::io_error, progress::Progress, signals};

pub struct Outputs(Vec<Target>);

pub trait Render: Fn(Format, &mut dyn Sink) -> Result<Vec<Warning>> {}

impl<F: Fn(Format, &mut dyn Sink) -> Result<Vec<Warning>>> Render for F {}

struct Target {
    format: Format,
    /// As the user wrote it.
    given: PathBuf,
    destination: Destination,
}

#[derive(PartialEq)]
enum Destination {
    Stdout,
    /// A device or pipe, such as /dev/null. It is written directly, because a rename would replace it.
    Stream,
    /// The canonical path.
    File(PathBuf),
}

impl Outputs {
    pub fn new(targets: Vec<(Format, PathBuf)>) -> Result<Self> {
        let mut outputs: Vec<Target> = Vec::new();
        for (format, given) in targets {
            let destination = match fs::metadata(&given) {
                _ if given == Path::new("-") || given == Path::new("/dev/stdout") => Destination::Stdout,
                Ok(found) if !found.is_dir() && !found.is_file() => Destination::Stream,
                _ if given.is_dir() || given.to_string_lossy().ends_with(path::is_separator) => {
                    return Err(io_error(&given, &io::ErrorKind::IsADirectory.into()));
                }
                _ => Destination::File(real_path(&given).map_err(|error| io_error(&given, &error))?),
            };
            if destination == Destination::Stdout
                && matches!(format, Format::Pdf | Format::Bundle | Format::Xlsx)
                && io::stdout().is_terminal()
            {
                let error = Error::new(Code::InvalidOption, "this output is binary, and would garble the terminal");
                return Err(error.hint("name a file, or redirect standard output"));
            }
            if destination != Destination::Stream && outputs.iter().any(|other| other.destination == destination) {
                let error = Error::new(Code::InvalidOption, "two outputs would be written here");
                return Err(error.in_file(given.display()).hint("give each output a file of its own"));
            }
            outputs.push(Target { format, given, destination });
        }
        // Write files first: what is sent to a stream cannot be taken back if a later output fails.
        outputs.sort_by_key(|target| !matches!(target.destination, Destination::File(_)));
        Ok(Self(outputs))
    }

    /// Refuses to overwrite any of `inputs`.
    pub fn protect<P: AsRef<Path>>(&self, inputs: impl IntoIterator<Item = P>) -> Result<()> {
        self.protect_canonical(inputs.into_iter().filter_map(|input| fs::canonicalize(input).ok()))
    }

    /// Like [`Self::protect`], for paths that are already canonical.
    pub fn protect_canonical(&self, inputs: impl IntoIterator<Item = PathBuf>) -> Result<()> {
        match inputs.into_iter().find_map(|input| self.target_at(&input)) {
            Some(target) => {
                let error = Error::new(Code::InvalidOption, "this output would overwrite an input");
                Err(error.in_file(target.given.display()).hint("write to another file"))
            }
            None => Ok(()),
        }
    }

    /// Whether an output is written to this canonical path.
    pub fn replaces(&self, real: &Path) -> bool {
        self.target_at(real).is_some()
    }

    fn target_at(&self, real: &Path) -> Option<&Target> {
        self.0.iter().find(|target| matches!(&target.destination, Destination::File(path) if path == real))
    }

    /// Checks that the outputs can be written and do not overwrite `inputs`, which need not exist yet.
    pub fn check_before(&self, inputs: &[PathBuf]) -> Result<()> {
        self.protect_canonical(inputs.iter().filter_map(|input| real_path(input).ok()))?;
        let mut staged = Staged::default();
        for Target { given, destination, .. } in &self.0 {
            if let Destination::File(path) = destination {
                staged.create(path, given).map_err(|error| io_error(given, &error))?;
            }
        }
        Ok(())
    }

    pub fn formats(&self) -> impl Iterator<Item = Format> {
        self.0.iter().map(|target| target.format)
    }

    pub fn uses_stdout(&self) -> bool {
        self.0.iter().any(|target| target.destination == Destination::Stdout)
    }

    /// The files that [`Self::write`] makes, as the user named them.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.0
            .iter()
            .filter(|target| matches!(target.destination, Destination::File(_)))
            .map(|target| target.given.as_path())
    }

    /// Writes each output to a temporary file, and renames them once all are complete.
    pub fn write(&self, progress: &Progress, render: impl Render) -> Result<Vec<Warning>> {
        let staged = Mutex::default();
        signals::guard(&staged, || {
            let lock = || staged.lock().unwrap_or_else(PoisonError::into_inner);
            let written = self.stage(progress, render, lock);
            let mut staged = lock();
            let files = mem::take(&mut *staged);
            written.and_then(|warnings| files.commit().map(|()| warnings))
        })
    }

    fn stage<'a: 'b, 'b>(
        &'a self,
        progress: &Progress,
        render: impl Render,
        staged: impl Fn() -> MutexGuard<'b, Staged<'a>>,
    ) -> Result<Vec<Warning>> {
        let mut warnings = Vec::new();
        for Target { format, given, destination } in &self.0 {
            let failed = |error: io::Error| io_error(given, &error);
            progress.stage(
                matches!(destination, Destination::File(_)).then(|| format!("Writing {}", given.display())).as_deref(),
            );
            let mut replacement = None;
            let file: Box<dyn Write + Send> = match destination {
                Destination::Stdout => Box::new(io::stdout()),
                Destination::Stream => Box::new(OpenOptions::new().write(true).open(given).map_err(failed)?),
                Destination::File(path) => {
                    let file = staged().create(path, given).map_err(failed)?;
                    replacement = path.exists().then(|| file.try_clone()).transpose().map_err(failed)?;
                    Box::new(file)
                }
            };
            let mut sink = FileSink { writer: BufWriter::with_capacity(64 << 10, file), path: given };
            for warning in render(*format, &mut sink)? {
                if !warnings.contains(&warning) {
                    warnings.push(warning);
                }
            }
            sink.writer.flush().or_else(|error| write_failed(given, &error))?;
            // Sync before replacing a file. The rename can reach the disk before the data, and a power cut would then
            // lose both versions.
            replacement.iter().try_for_each(File::sync_all).map_err(failed)?;
        }
        Ok(warnings)
    }
}

/// Like `canonicalize`, for a path whose end does not exist yet.
fn real_path(path: &Path) -> io::Result<PathBuf> {
    let mut real = PathBuf::new();
    for part in path::absolute(path)?.components() {
        match part {
            path::Component::ParentDir => _ = real.pop(),
            _ => real.push(part),
        }
        real = fs::canonicalize(&real).unwrap_or(real);
    }
    Ok(real)
}

/// Temporary files and new folders, which are removed on drop unless they are committed.
#[derive(Default)]
struct Staged<'a> {
    files: Vec<(TempPath, &'a Path, &'a Path)>,
    folders: Vec<&'a Path>,
}

impl<'a> Staged<'a> {
    fn create(&mut self, path: &'a Path, given: &'a Path) -> io::Result<File> {
        let folder = path.parent().unwrap_or(path);
        let new: Vec<_> = folder.ancestors().take_while(|folder| !folder.exists()).collect();
        self.folders.extend(new.into_iter().rev());
        fs::create_dir_all(folder)?;
        // An ordinary new file, where `tempfile` would make one that only its owner can read.
        let create = |path: &Path| File::create_new(path);
        let (file, temporary) = tempfile::Builder::new().prefix(".testprint-").make_in(folder, create)?.into_parts();
        if let Ok(earlier) = fs::metadata(path) {
            file.set_permissions(earlier.permissions())?;
        }
        self.files.push((temporary, path, given));
        Ok(file)
    }

    fn commit(mut self) -> Result<()> {
        for (temporary, path, given) in self.files.drain(..) {
            temporary.persist(path).map_err(|error| io_error(given, &error.error))?;
        }
        self.folders.clear();
        Ok(())
    }
}

impl Drop for Staged<'_> {
    fn drop(&mut self) {
        self.files.clear();
        for folder in self.folders.iter().rev() {
            _ = fs::remove_dir(folder);
        }
    }
}

struct FileSink<'a> {
    writer: BufWriter<Box<dyn Write + Send>>,
    path: &'a Path,
}

/// Ignores a broken pipe, because a reader such as `head` may stop early.
pub fn write_failed(path: &Path, error: &io::Error) -> Result<()> {
    if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(io_error(path, error)) }
}

impl Sink for FileSink<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.writer.write_all(bytes).or_else(|error| write_failed(self.path, &error))
    }
}
