//! Classifies a file by its first bytes, when it is too large to read or too damaged for format detection.

use super::{format_of, outline, report_after_banner, why_unknown};
use crate::{
    base::Code,
    ingest::{
        formats::{FORMATS, UnreadFile},
        syntax::decode,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileClass {
    /// A result file in a supported format.
    Results,
    /// A known but unsupported format. It either lists tests or only says how the execution ended.
    Unread { lists_tests: bool },
    /// The bytes could be the start of a result file.
    Unclear,
    /// XML or JSON of another kind.
    OtherData,
    /// Neither XML nor JSON, or an error page that a web server sent instead of the file.
    Other,
}

const ERROR_KEYS: &[&str] = &["message", "error", "errors", "status", "code", "documentation_url"];

impl FileClass {
    pub fn of(bytes: &[u8]) -> Self {
        let (text, ..) = decode(bytes);
        // A crash can leave a file at its full length but filled with zero bytes.
        let seen = outline("", text.trim_end_matches('\0'));
        if format_of(&seen).is_some() {
            return Self::Results;
        }
        // A report with a script's banner in front of it must not be mistaken for an attachment.
        if report_after_banner(&seen, &text).is_some() {
            return Self::Unclear;
        } else if let Some(unread) = UnreadFile::find_by_start(&seen) {
            return Self::Unread { lists_tests: unread.lists_tests() };
        }
        let has_structure = seen.root.is_some() || !seen.keys.is_empty();
        let is_error_page = match &seen.root {
            Some(root) => root.eq_ignore_ascii_case("html") || root == "Error",
            None => {
                seen.has_any(&["message", "error", "errors"])
                    && seen.keys.iter().all(|key| ERROR_KEYS.contains(&&**key))
            }
        };
        let outer = seen.keys.iter().filter_map(|key| key.split('.').next());
        let has_known_keys = seen.root.is_none()
            && outer.take(3).all(|key| FORMATS.iter().any(|format| format.first_keys.contains(&key)));
        let error = why_unknown(seen, &text);
        match error.code {
            Code::Malformed if has_known_keys && (has_structure || error.ends_early) => Self::Unclear,
            _ if is_error_page => Self::Other,
            _ if has_structure => Self::OtherData,
            Code::UnknownFormat if text.trim_start().starts_with(['[', '{']) => Self::OtherData,
            _ => Self::Other,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_a_damaged_result_file_from_a_damaged_file_of_another_kind() {
        for (text, class) in [
            ("<testsuite><testca", FileClass::Results),
            ("", FileClass::Unclear),
            ("\0\0\0\0", FileClass::Unclear),
            ("<?xml version=\"1.0\"?>\n<testsu", FileClass::Unclear),
            ("\n> shop@1.0.0 test\n\n<testsuite/>", FileClass::Unclear),
            ("<doctest binary='a'/>", FileClass::Unread { lists_tests: true }),
            ("<!DOCTYPE html><html><body>502 Bad Gateway", FileClass::Other),
            ("{\"message\": \"Not Found\"}", FileClass::Other),
            ("[]", FileClass::OtherData),
            ("{\"na", FileClass::Unclear),
            ("[{\"line\": 1, \"elem", FileClass::Unclear),
            ("<!DOCTYPE coverage SYSTEM 'coverage.dtd'><coverage><pack", FileClass::OtherData),
            ("{\"traceEvents\": [{\"name\":", FileClass::OtherData),
            ("{\"compilerOptions\": { // strict\n}}", FileClass::OtherData),
            ("{\"name\": \"shop\", \"version\": ", FileClass::OtherData),
            ("{ // settings\n}", FileClass::Other),
            ("[INFO] started", FileClass::Other),
        ] {
            assert_eq!(FileClass::of(text.as_bytes()), class, "{text}");
        }
    }
}
