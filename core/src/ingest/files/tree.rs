//! The files of the input, by path.

use std::{collections::BTreeMap, io::Read, path::Path};

use hashbrown::HashSet;

use super::{InputFile, names};
use crate::base::{Text, Tree, UnreferencedFiles, digest::sha256_of_stream};

/// Contains only the files that were listed, so a reference in a result file cannot reach outside the input.
#[derive(Default)]
pub struct Files {
    by_path: BTreeMap<String, (InputFile, Role)>,
    #[cfg(feature = "archive")]
    frames: super::traces::Frames,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Results,
    /// A result file whose attachments were taken out of it. It is hidden, so that they are not kept a second time, in a
    /// form that masking may not see through.
    Unpacked,
    Attachment,
    /// A stale, ignored or output file. It is used only if a result refers to it.
    OnlyIfReferenced,
}

impl Files {
    pub(super) fn insert(&mut self, path: String, file: InputFile, role: Role) {
        self.by_path.entry(path).or_insert((file, role));
    }

    pub(super) fn set_role(&mut self, path: &str, role: Role) {
        self.by_path.get_mut(path).into_iter().for_each(|entry| entry.1 = role);
    }

    pub fn on_disk(&self, path: &str) -> Option<&Path> {
        self.get(path)?.on_disk()
    }

    /// Whether `path` is a result file that must not become an attachment.
    pub fn hides(&self, path: &str) -> bool {
        self.by_path.get(&*names::to_nfc(path)).is_some_and(|(_, role)| *role == Role::Unpacked)
    }

    /// The paths of other tools' web pages and documents. They become attachments only if a test refers to them.
    pub fn pages(&self) -> impl Iterator<Item = &str> {
        // Playwright's HTML report holds results, and is a page too.
        let is_loose =
            |path: &str, role| role == Role::Attachment || (role == Role::Results && path.ends_with(".html"));
        let loose = self.by_path.iter().filter(move |(path, (_, role))| is_loose(path, *role) && names::is_page(path));
        loose.map(|(path, _)| path.as_str())
    }

    /// The bytes of a frame in a trace, or `None` if `path` names no frame. The trace is looked up in `tree`.
    #[cfg(feature = "archive")]
    pub fn frame(&self, path: &str, tree: &dyn Tree) -> Option<Vec<u8>> {
        self.frames.bytes(path, |trace| tree.bytes(trace))
    }

    fn get(&self, path: &str) -> Option<&InputFile> {
        let (file, role) = self.by_path.get(&*names::to_nfc(path))?;
        (*role == Role::Results || (*role != Role::Unpacked && names::may_attach(path))).then_some(file)
    }
}

impl Tree for Files {
    fn size(&self, path: &str) -> Option<u64> {
        Some(self.get(path)?.size)
    }

    fn bytes(&self, path: &str) -> Option<Vec<u8>> {
        #[cfg(feature = "archive")]
        if let Some(frame) = self.frame(path, self) {
            return Some(frame);
        }
        self.get(path)?.bytes().ok()
    }

    fn sha256(&self, path: &str) -> Option<Text> {
        let file = self.get(path)?;
        file.read(|input| sha256_of_stream(&mut input.take(file.size))).ok()
    }

    fn unreferenced_files(&self, referenced: &[&str]) -> UnreferencedFiles {
        let referenced: HashSet<_> = referenced.iter().map(|path| names::to_nfc(path)).collect();
        let mut rest = UnreferencedFiles::default();
        for (path, (file, role)) in &self.by_path {
            if *role != Role::Attachment || referenced.contains(path.as_str()) {
                continue;
            } else if names::becomes_attachment(path) {
                rest.kept.push((path.clone(), file.size));
            } else {
                rest.left_out = rest.left_out.saturating_add(file.size);
                rest.pages.extend(names::is_page(path).then(|| (path.clone(), file.size)));
            }
        }
        rest
    }
}
