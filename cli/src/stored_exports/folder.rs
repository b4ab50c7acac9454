//! Finds the files of a folder that may be exports.

use std::{
    collections::HashSet,
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use testprint_core::{
    Result,
    files::{EntryKind, OwnOutput, is_archive},
};

use crate::{
    input::{self, DiskFile},
    output::Outputs,
};

/// The files below `top` that may hold exports. Links are followed, as an export that is left out could hide a failure.
pub fn candidates(top: &Path) -> Result<Vec<PathBuf>> {
    let (mut files, mut waiting, mut seen) = (Vec::new(), vec![top.to_path_buf()], HashSet::new());
    while let Some(folder) = waiting.pop() {
        if !seen.insert(fs::canonicalize(&folder).unwrap_or(folder.clone())) {
            continue;
        }
        // Regular files are collected here, so the loop below handles only links and errors.
        let keep = |path, _: &fs::Metadata| {
            files.push(path);
            EntryKind::Folder
        };
        let mut links = Vec::new();
        for entry in input::walk(&folder, keep) {
            match entry.kind {
                EntryKind::Unreadable(error) => return Err(error),
                EntryKind::Special => links.push(folder.join(entry.path.trim_start_matches("./"))),
                _ => {}
            }
        }
        for link in links {
            match fs::metadata(&link) {
                Ok(target) if target.is_dir() => waiting.push(link),
                Ok(target) if !target.is_file() => {}
                _ => files.push(link),
            }
        }
    }
    files.retain(|path| {
        has_export_extension(path) || looks_like_exports(path) || is_own_junit(path) || has_pdf_extension(path)
    });
    Ok(files)
}

/// It may have an export attached.
fn has_pdf_extension(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("pdf"))
}

fn is_own_junit(path: &Path) -> bool {
    path.extension().is_some_and(|end| end.eq_ignore_ascii_case("xml"))
        && OwnOutput::of(&DiskFile(path.into())).is_some()
}

/// Whether the file's extension is one that exports have. It is an error if such a file cannot be read.
pub fn has_export_extension(path: &Path) -> bool {
    let name = path.to_string_lossy().to_ascii_lowercase();
    [".json", ".json.gz", ".zip", ".tar", ".tar.gz", ".tgz"].iter().any(|ending| name.ends_with(ending))
}

/// A download that went wrong leaves nothing, or an error page, under the name of an export or a PDF.
pub fn is_failed_download(path: &Path, outputs: &Outputs) -> bool {
    if has_pdf_extension(path) {
        let is_output = fs::canonicalize(path).is_ok_and(|real| outputs.replaces(&real));
        return !is_output && !testprint_seal::is_pdf(&head_of(path));
    }
    has_export_extension(path) && !looks_like_exports(path)
}

fn head_of(path: &Path) -> Vec<u8> {
    let mut head = Vec::new();
    _ = File::open(path).and_then(|file| file.take(512).read_to_end(&mut head));
    head
}

/// Whether the file starts as JSON or an archive does.
fn looks_like_exports(path: &Path) -> bool {
    let head = head_of(path);
    let text = encoding_rs::UTF_8.decode(&head).0;
    text.trim_start().starts_with(['{', '[']) || is_archive(&head)
}
