//! Finds redundant files by their digests: exact copies, and exports next to the files that they were made from.

use alloc::vec::Vec;
use core::cmp::Reverse;

use hashbrown::HashSet;

use super::ParsedFile;
use crate::{
    ingest::formats::TestIds,
    model::{SourceState, Text},
};

pub fn mark_duplicates(parts: &mut [ParsedFile]) {
    let mut present = HashSet::new();
    for part in parts.iter_mut() {
        part.copy = !present.insert(part.source.sha256.clone().unwrap_or_default());
    }
    mark_merged(parts);
    // The digests of the source files that a complete export covers. The largest export goes first, because it may
    // include smaller ones.
    let mut covered = HashSet::new();
    let mut exports: Vec<_> = parts.iter_mut().filter(|part| !part.copy && part.is_export()).collect();
    exports.sort_by_key(|part| Reverse(part.results.job.is_none().then_some(part.results.execution.sources.len())));
    for export in exports {
        // Two jobs of a matrix may write identical files, so only a retry of the same job counts as a duplicate.
        let job = export.results.job.as_ref().map(|job| job.name.clone());
        let sources = export.results.execution.sources.iter().filter(|source| source.state != SourceState::Unreadable);
        let digests: Vec<Text> = sources.map(|source| source.sha256.clone().unwrap_or_default()).collect();
        // Prefer the original files to the export, because their attachments can still be found.
        export.superseded = !digests.is_empty()
            && digests
                .iter()
                .all(|digest| present.contains(digest) || covered.contains(&(job.clone(), digest.clone())));
        if !export.superseded && export.results.origin.is_none() {
            covered.extend(digests.into_iter().filter(|digest| !digest.is_empty()).map(|digest| (job.clone(), digest)));
        }
    }
    for part in parts.iter_mut().filter(|part| !part.is_export()) {
        part.copy |= part.source.sha256.clone().is_some_and(|digest| covered.contains(&(None, digest)));
    }
}

/// Marks the files whose tests are all in a file that a runner's tool merged them into. That one is larger, so it goes
/// first.
fn mark_merged(parts: &mut [ParsedFile]) {
    let mut files: Vec<_> = parts.iter_mut().filter(|part| !part.results.test_ids.tests.is_empty()).collect();
    files.sort_by_key(|part| Reverse(part.results.test_ids.tests.len() + part.results.test_ids.attempts.len()));
    let mut known = HashSet::new();
    for file in files {
        let TestIds { tests, attempts } = &file.results.test_ids;
        file.superseded = tests.iter().all(|ids| ids.iter().flatten().any(|id| known.contains(id)));
        known.extend(tests.iter().filter_map(|[own, _]| *own).chain(attempts.iter().copied()));
    }
}
