//! Classifies files by their paths alone.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

use crate::{
    ingest::{
        detect::names::{any, attached, has_result_extension},
        formats::{Attached, FileName},
        mask::mentions_secret,
    },
    model::{Attachment, file_name},
};

/// The longest path accepted, in bytes. No operating system has longer paths.
pub const MAX_PATH: usize = 4096;

/// The path in Unicode normal form C. macOS stores accents as separate combining characters, while result files name
/// the same file with precomposed ones.
pub fn to_nfc(path: &str) -> Cow<'_, str> {
    // Normalisation changes no character below the combining marks, which start at byte 0xCC in UTF-8.
    let is_plain = path.bytes().all(|byte| byte < 0xCC);
    if is_plain {
        return path.into();
    }
    if is_nfc(path) { path.into() } else { path.nfc().collect::<String>().into() }
}

/// The path in the form that the tree uses, or `None` if it leads out of its folder or archive.
pub fn normalise(raw: &str) -> Option<String> {
    let absolute = matches!(raw.as_bytes(), [b'/' | b'\\', ..] | [_, b':', b'/' | b'\\', ..]);
    if absolute || raw.len() > MAX_PATH || raw.contains('\0') {
        return None;
    }
    let parts: Vec<_> = raw.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
    (!parts.contains(&"..")).then(|| to_nfc(&parts.join("/")).into_owned())
}

/// Whether a file or folder is skipped without a warning, such as operating system metadata, `.git` or `node_modules`.
pub fn is_always_skipped(path: &str) -> bool {
    path.split(['/', '\\']).any(|part| {
        part.starts_with("._")
            || part.starts_with(".testprint-")
            || matches!(part, "__MACOSX" | ".DS_Store" | "Thumbs.db" | ".git" | "node_modules")
    })
}

/// Whether results may refer to this file. Hidden files and folders are excluded because they often hold credentials,
/// except for pictures in a hidden folder, where some runners keep their screenshots.
pub fn may_attach(path: &str) -> bool {
    !is_always_skipped(path) && !file_name(path).starts_with('.') && (!is_hidden(path) || is_picture(path))
}

/// Whether a file that no result refers to becomes an attachment: a picture, or plain text.
pub fn becomes_attachment(path: &str) -> bool {
    let name = FileName::of(path);
    let is_text = matches!(name.extension(), "txt" | "log" | "json" | "xml" | "csv");
    let is_runners =
        || attached(&name).is_some_and(|how| how != Attached::Copy) || any(&name, |names| names.is_internal);
    may_attach(path) && (is_picture(path) || (is_text && !is_runners() && !is_named_like_credentials(name.stem())))
}

/// Whether the file is a web page, one of its resources or a document. A server accepts these even if no result refers
/// to them.
pub fn is_page(path: &str) -> bool {
    let name = FileName::of(path);
    let kinds = "html htm css js mjs wasm svg ico woff woff2 ttf otf webmanifest pdf zip";
    kinds.split(' ').any(|kind| kind == name.extension())
        && may_attach(path)
        && !matches!(attached(&name), Some(Attached::ById(_)))
        && !is_named_like_credentials(name.stem())
}

fn is_named_like_credentials(stem: &str) -> bool {
    mentions_secret(stem)
        || stem.replace(['-', '_'], "").contains("storagestate")
        || stem.split(['-', '_', '.']).any(|word| matches!(word, "auth" | "cookies" | "secrets" | "env"))
}

/// Whether the file is read whole, to see if it holds results.
pub fn is_result_candidate(path: &str) -> bool {
    let name = FileName::of(path);
    has_result_extension(&name) || any(&name, |names| names.holds_labels) || any(&name, |names| names.must_hold_results)
}

#[cfg(feature = "sheets")]
pub use crate::ingest::syntax::sheet::has_extension as is_sheet;

#[cfg(not(feature = "sheets"))]
pub fn is_sheet(_: &str) -> bool {
    false
}

pub fn holds_labels(path: &str) -> bool {
    any(&FileName::of(path), |names| names.holds_labels)
}

pub fn is_index(path: &str) -> bool {
    any(&FileName::of(path), |names| names.is_index)
}

pub fn marks_attachment_archive(path: &str) -> bool {
    any(&FileName::of(path), |names| names.marks_attachment_archive)
}

/// Whether the path alone shows that the file is not a result file: it is a picture, or is named like an attachment.
pub fn is_never_results(path: &str) -> bool {
    is_picture(path) || attached(&FileName::of(path)).is_some()
}

/// Whether only result files have this name, so that any other content is an error.
pub fn must_hold_results(path: &str) -> bool {
    any(&FileName::of(path), |names| names.must_hold_results)
}

/// Whether result files often have this name, although other data may have it too.
pub fn often_holds_results(path: &str) -> bool {
    let name = FileName::of(path);
    any(&name, |names| names.must_hold_results)
        || any(&name, |names| names.often_holds_results)
        || ["result", "report", "shard", "artifact"].iter().any(|word| name.lower.contains(word))
        || (name.extension() != "json"
            && name.lower.split(['-', '_', '.']).any(|word| matches!(word, "test" | "tests")))
}

/// Whether the file is in a folder of test data or build resources, where a report is a sample and not a real result.
pub fn is_test_resource(path: &str) -> bool {
    lies_in(path, &["resources", "test-classes", "classes", "testdata", "fixtures", "__fixtures__"])
}

/// Whether an archive with this path, found next to result files, is searched for more results.
pub fn is_searched_archive(path: &str) -> bool {
    let name = file_name(path).to_ascii_lowercase();
    let ends_with = |ends: &[&str]| ends.iter().any(|end| name.ends_with(end));
    let is_distribution =
        lies_in(path, &["dist", "distributions", "libs"]) || FileName::of(path).folder() == Some("target");
    let is_searched = match (ends_with(&[".zip", ".tar", ".tgz", ".tar.gz"]), often_holds_results(path)) {
        (true, like_results) => like_results || !is_distribution,
        // These formats cannot be opened. Trying them anyway tells the user about the ones that may contain results.
        (false, like_results) => like_results && ends_with(&[".7z", ".rar", ".xz", ".bz2", ".zst"]),
    };
    is_searched && !is_test_resource(path) && !is_never_results(path)
}

fn lies_in(path: &str, folders: &[&str]) -> bool {
    path.rsplit('/').skip(1).any(|folder| folders.contains(&folder))
}

pub fn is_picture(path: &str) -> bool {
    Attachment::media_type_of(path)
        .is_some_and(|media| media.starts_with("video/") || (media.starts_with("image/") && !media.ends_with("xml")))
}

fn is_hidden(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with('.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_stays_inside_or_is_refused() {
        assert_eq!(normalise("./a\\b//Cafe\u{301}.png").as_deref(), Some("a/b/Café.png"));
        for path in ["/a", "\\\\host\\a", "C:\\a", "c:/a", "../a", "a/../b", "a\\..\\b", "a\0b"] {
            assert_eq!(normalise(path), None, "{path}");
        }
    }

    #[test]
    fn only_pictures_and_text_that_can_be_masked_are_kept_unasked() {
        for path in ["a/SHOT.PNG", "reset-password.png", ".tmp/a.webm", "server.log", "coverage.xml"] {
            assert!(becomes_attachment(path), "{path}");
        }
        let unsafe_files = ".env .auth/user.json credentials.json storage-state.json auth.json error-context.md \
            report/index.html trace.zip net.har 0a1b2c3d-0a1b-2c3d-4e5f-0a1b2c3d4e5f-attachment.txt \
            0a1b-container.json id_rsa node_modules/a.png";
        for path in unsafe_files.split(' ') {
            assert!(!becomes_attachment(path), "{path}");
        }
    }
}
