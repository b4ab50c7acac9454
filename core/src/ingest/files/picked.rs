//! Turns the files that a user dropped or picked in a browser into the parts of one input. Such a host cannot see any
//! other files.

use std::{collections::BTreeMap, sync::Arc};

use super::{Blob, Entry, EntryKind, InputFile, Part, PartContent, load, names};
use crate::ingest::detect;
#[cfg(feature = "archive")]
use crate::ingest::formats::export::embedded;

pub struct Picked {
    /// The file's name or, inside a picked folder, its path starting with that folder's name.
    pub path: String,
    pub size: u64,
    pub blob: Arc<dyn Blob>,
}

impl Picked {
    fn is_archive(&self) -> bool {
        InputFile::new(self.size, self.blob.clone()).head().is_ok_and(|head| load::holds_files(&head))
    }

    fn is_loose(&self) -> bool {
        !self.path.contains('/')
    }

    /// Whether it is a sheet, or a PDF with results, that was picked by itself, which is how a user names one.
    fn is_named_results(&self) -> bool {
        let head = || InputFile::new(self.size, self.blob.clone()).head();
        // Any other PDF may be an attachment of results that were picked with it.
        let is_results = |head: &[u8]| {
            #[cfg(feature = "archive")]
            if embedded::is_pdf(head) {
                return embedded::export_head(head).is_some();
            }
            detect::format_of_named(&self.path, head).is_some()
        };
        self.is_loose()
            && !names::is_result_candidate(&self.path)
            && !names::is_never_results(&self.path)
            && head().is_ok_and(|head| is_results(&head))
    }

    fn entry(self, skipped: usize) -> Entry {
        let kind = if self.is_named_results() { EntryKind::Named } else { EntryKind::File };
        Entry { path: self.path[skipped..].into(), kind: kind(self.size, self.blob) }
    }
}

/// Makes one part of each picked file or folder, named as on a command line. If a result file was picked together with
/// pictures or folders, they are instead treated as the contents of one folder. So is a sheet with pictures.
pub fn parts(picked: Vec<Picked>) -> Vec<Part<'static>> {
    let is_results = |file: &Picked| file.is_loose() && names::is_result_candidate(&file.path);
    let is_attachment =
        |file: &Picked| file.is_loose() && !(is_results(file) || file.is_archive() || file.is_named_results());
    let is_selection = if picked.iter().any(is_results) {
        picked.iter().any(|file| !file.is_loose() || is_attachment(file))
    } else {
        picked.iter().any(Picked::is_named_results) && picked.iter().any(is_attachment)
    };

    let (mut top_level, mut index_of) = (Vec::<(String, Vec<Picked>)>::new(), BTreeMap::new());
    let mut selection = Vec::new();
    for file in picked {
        if is_selection && !(file.is_loose() && file.is_archive()) {
            selection.push(file.entry(0));
        } else if let Some((folder, _)) = file.path.split_once('/') {
            let index = *index_of.entry(String::from(folder)).or_insert(top_level.len());
            if index == top_level.len() {
                top_level.push((folder.into(), Vec::new()));
            }
            top_level[index].1.push(file);
        } else {
            top_level.push((file.path.clone(), vec![file]));
        }
    }

    let alone = top_level.len() == 1 && !is_selection;
    let folder = |entries: Vec<Entry>| PartContent::Folder(Box::new(entries.into_iter()));
    let selection = is_selection.then(|| Part {
        name: ".".into(),
        given: ".".into(),
        prefix: String::new(),
        content: folder(selection),
    });
    let named = top_level.into_iter().map(|(top, files)| {
        let content = match &files[..] {
            [file] if file.is_loose() => PartContent::File(file.size, file.blob.clone()),
            _ => folder(files.into_iter().map(|file| file.entry(top.len() + 1)).collect()),
        };
        let name = names::to_nfc(&top).into_owned();
        Part { prefix: if alone { String::new() } else { format!("{name}/") }, given: name.clone(), name, content }
    });
    selection.into_iter().chain(named).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(feature = "sheets")]
    fn a_sheet_counts_only_where_it_is_loose() {
        use crate::{
            base::{Serial, Settings},
            ingest::{ImportOptions, files::Input},
        };
        for (paths, want) in [
            (&["a.csv", "a.png"][..], &[Some("manual")][..]),
            (&["a.csv", "shots/a.png"], &[Some("manual")]),
            (&["a.csv", "a.xml", "a.png"], &[Some("manual"), Some("junit")]),
            (&["a.xml", "data/a.csv"], &[Some("junit")]),
            (&["data/a.csv"], &[None]),
        ] {
            let file = |path: &&str| {
                let text = if path.ends_with(".xml") { "<testsuite/>" } else { "Test,Result,Image\na,ok,shots/a.png" };
                Picked { path: (*path).into(), size: text.len() as u64, blob: Arc::new(Vec::from(text)) }
            };
            let parts = parts(paths.iter().map(file).collect());
            let input = Input::read(parts, &ImportOptions::default(), &Settings::default(), &Serial, &|| ());
            assert_eq!(input.shards.iter().map(|shard| shard.format()).collect::<Vec<_>>(), want, "{paths:?}");
        }
    }

    #[test]
    fn parts_are_named_by_what_was_picked() {
        for (paths, want) in [
            (&["out/a.xml", "out/b.png"][..], &[("out", "")][..]),
            (&["b.xml", "a.xml"], &[("b.xml", "b.xml/"), ("a.xml", "a.xml/")]),
            (&["1/a.xml", "2/a.xml", "1/b.xml"], &[("1", "1/"), ("2", "2/")]),
            (&["a.xml", "shots/a.png"], &[(".", "")]),
            (&["a.csv", "a.png"], &[(".", "")]),
            (&["a.csv", "shots/a.png"], &[("a.csv", "a.csv/"), ("shots", "shots/")]),
            (&["a.xml", "a.png", "more.zip"], &[(".", ""), ("more.zip", "more.zip/")]),
        ] {
            let file = |path: &&str| {
                let bytes = if path.ends_with(".zip") { b"PK\x05\x06" } else { b"<a/>" };
                Picked { path: (*path).into(), size: 4, blob: Arc::new(bytes.to_vec()) }
            };
            let parts = parts(paths.iter().map(file).collect());
            assert_eq!(parts.iter().map(|part| (&*part.name, &*part.prefix)).collect::<Vec<_>>(), want, "{paths:?}");
        }
    }
}
