//! The files of one folder or archive. Their order and paths do not depend on how they were packed.

use hashbrown::HashSet;

use super::{Entry, EntryKind, InputFile, budget::Budget, names};
use crate::base::{Error, Result};

#[derive(Default)]
pub struct Listing {
    pub files: Vec<(String, InputFile)>,
    /// The paths of those `files` that the user named.
    pub named: HashSet<String>,
    pub stale: Vec<(String, InputFile)>,
    pub outputs: Vec<(String, InputFile)>,
    pub ignored: Vec<(String, InputFile)>,
    pub unreadable: Vec<(String, Error)>,
    /// Links and devices.
    pub special: Vec<String>,
    /// Paths that lead out of the input.
    pub unsafe_paths: Vec<String>,
    /// The error that stopped the listing early, if any.
    pub fault: Option<Error>,
}

impl Listing {
    pub fn of_folder(entries: impl Iterator<Item = Entry>, budget: &mut Budget) -> Result<Self> {
        let mut listing = Self::default();
        for Entry { path, kind } in entries {
            let Some(path) = listing.accept_path(&path, budget)? else { continue };
            match kind {
                EntryKind::File(size, blob) => listing.files.push((path, InputFile::new(size, blob))),
                EntryKind::Named(size, blob) => {
                    listing.named.insert(path.clone());
                    listing.files.push((path, InputFile::new(size, blob)));
                }
                EntryKind::Stale(size, blob) if names::holds_labels(&path) => {
                    listing.files.push((path, InputFile::new(size, blob)))
                }
                EntryKind::Stale(size, blob) => listing.stale.push((path, InputFile::new(size, blob))),
                EntryKind::Output(size, blob) => listing.outputs.push((path, InputFile::new(size, blob))),
                EntryKind::Folder => {}
                EntryKind::Special => listing.special.push(path),
                EntryKind::Unreadable(error) => listing.unreadable.push((path, error)),
            }
        }
        Ok(listing)
    }

    /// Counts an entry against the limit, and returns its normalised path unless it is to be left out.
    pub fn accept_path(&mut self, raw: &str, budget: &mut Budget) -> Result<Option<String>> {
        budget.count_entry()?;
        let path = names::normalise(raw);
        if path.is_none() {
            self.unsafe_paths.push(crate::base::phrases::excerpt(raw, 200).into());
        }
        Ok(path.filter(|path| !path.is_empty() && !names::is_always_skipped(path)))
    }

    /// Moves the files that the user wants left out to `ignored`. Results may still refer to them as attachments.
    pub fn ignore(&mut self, is_ignored: impl Fn(&str) -> bool) {
        self.ignored.extend(self.files.extract_if(.., |(path, _)| is_ignored(path)));
        self.ignored.extend(self.stale.extract_if(.., |(path, _)| is_ignored(path)));
        self.unreadable.retain(|(path, _)| !is_ignored(path));
        self.special.retain(|path| !is_ignored(path));
    }

    /// Sorts the files and prepends `prefix` to their paths. With `unwrap`, the leading folders that all paths share
    /// are removed first.
    pub fn sort_and_prefix(&mut self, prefix: &str, unwrap: bool) {
        let common_folder = if unwrap { self.common_folder() } else { String::new() };
        let relocate = |path: &mut String| *path = [prefix, path.strip_prefix(&common_folder).unwrap_or(path)].concat();
        for files in [&mut self.files, &mut self.stale, &mut self.outputs, &mut self.ignored] {
            files.iter_mut().for_each(|(path, _)| relocate(path));
            files.sort_by(|a, b| a.0.cmp(&b.0));
        }
        self.unreadable.iter_mut().for_each(|(path, _)| relocate(path));
        self.unreadable.sort_by(|a, b| a.0.cmp(&b.0));
        self.special.iter_mut().for_each(relocate);
        self.special.sort();
        self.named = self
            .named
            .drain()
            .map(|mut path| {
                relocate(&mut path);
                path
            })
            .collect();
        self.unsafe_paths.sort();
    }

    pub fn common_folder(&self) -> String {
        let mut paths = self.files.iter().chain(&self.ignored).map(|(path, _)| path.as_bytes());
        let first = paths.next().unwrap_or_default();
        let shared = paths.fold(first.len(), |shared, path| {
            first[..shared].iter().zip(path).take_while(|(ours, theirs)| ours == theirs).count()
        });
        let end = memchr::memrchr(b'/', &first[..shared]).map_or(0, |slash| slash + 1);
        String::from_utf8_lossy(&first[..end]).into_owned()
    }
}
