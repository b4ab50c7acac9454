//! Reads the exports that `--baseline` names.

use std::{fs, path::PathBuf};

use testprint_core::{Result, changes::Baselines};

use crate::{output::Outputs, progress::Progress, setup::OutputSetup, stored_exports::StoredExports, threads::Threads};

/// Results that lie in a folder of baselines are not among those, or they would excuse their own failures.
pub fn read(given: &[PathBuf], results: &[PathBuf], setup: &OutputSetup, outputs: &Outputs) -> Result<Baselines> {
    let mut baselines = Baselines::preferring_main(&setup.settings.baseline);
    let progress = Progress::start("Reading the baseline");
    let exports = StoredExports::find(given, setup, outputs, &progress)?.without(&inside(results, given));
    exports.read(|report, origin| baselines.add(report, origin, &Threads))?;
    match given.first() {
        // A release report, say, is passed over in a folder of exports.
        Some(path) if baselines.is_empty() => Err(StoredExports::holds_no_execution(path)),
        _ => Ok(baselines),
    }
}

/// The canonical form of each of `paths` that lies inside one of `folders`.
pub fn inside(paths: &[PathBuf], folders: &[PathBuf]) -> Vec<PathBuf> {
    let real = |paths: &[PathBuf]| paths.iter().filter_map(|path| fs::canonicalize(path).ok()).collect::<Vec<_>>();
    if paths.is_empty() || folders.is_empty() {
        return Vec::new();
    }
    let (mut paths, folders) = (real(paths), real(folders));
    paths.retain(|path| folders.iter().any(|folder| path != folder && path.starts_with(folder)));
    paths
}
