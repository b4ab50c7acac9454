//! Detects a file's format from its content, and what its name implies. All rules come from [`FORMATS`].

#[cfg(feature = "std")]
mod classify;
pub mod names;

use alloc::{format, vec::Vec};

#[cfg(feature = "std")]
pub use self::classify::FileClass;
use super::{
    formats::{FORMATS, Format},
    syntax::{HEAD, Outline, OutlineOptions},
};
use crate::base::{Code, Error};

/// Outlines `text` in enough detail to detect any format.
pub fn outline<'a>(path: &str, text: &'a str) -> Outline<'a> {
    let expands = |key: &str| FORMATS.iter().any(|format| format.expanded_keys.contains(&key));
    Outline::of(path, text, OutlineOptions { expands, is_enough: |outline| format_of(outline).is_some() })
}

pub fn format_of(outline: &Outline) -> Option<&'static Format> {
    FORMATS.iter().find(|format| (format.detect)(outline))
}

/// The format of a file that the user named, and that has none by its outline.
pub fn format_of_named(path: &str, bytes: &[u8]) -> Option<&'static Format> {
    FORMATS.iter().find(|format| (format.detect_named)(path, &bytes[..bytes.len().min(HEAD)]))
}

/// The error that explains why `text`, which has this outline, matches no format.
pub fn why_unknown(outline: Outline, text: &str) -> Error {
    if let Some(start) = report_after_banner(&outline, text) {
        let error = Error::new(Code::UnknownFormat, "other text stands before the report").at(text, start);
        return error.hint("remove it, or have the runner write its report to a file and not to standard output");
    }
    outline.syntax_error.unwrap_or_else(|| {
        let cause = match outline.root {
            Some(root) => format!("XML with the root element <{root}> is not a test report"),
            None => "the file is not a test report".into(),
        };
        let mut names: Vec<_> = FORMATS.iter().map(|format| format.name).collect();
        names.dedup();
        Error::new(Code::UnknownFormat, cause).hint(format!("these formats are read: {}", names.join(", ")))
    })
}

/// The offset at which a report starts in `text`, if other lines precede it.
fn report_after_banner(whole: &Outline, text: &str) -> Option<usize> {
    let lines = if whole.root.is_none() && whole.keys.is_empty() { 50 } else { 0 };
    let starts = text.match_indices('\n').map(|(at, _)| at + 1).take(lines);
    let mut likely = starts.filter(|at| text[*at..].starts_with(['<', '{', '['])).take(4);
    likely.find(|at| format_of(&outline("", &text[*at..])).is_some())
}
