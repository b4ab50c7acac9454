//! Finds the id in a heading.

use std::ops::Range;

use crate::ingest::requirements::ids;

/// Words that start the name of a standard or a technology, as in `UTF-8`.
const NO_SERIES: &[&str] =
    &["utf", "iso", "iec", "ieee", "rfc", "sha", "aes", "cve", "cwe", "tls", "http", "rs", "x86", "covid"];

/// How certain it is that a word is an id, the most certain first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Certainty {
    /// Such as `SRS-1`, at the start or in brackets.
    Plain,
    /// Such as `R1` or `48:`, at the start or in brackets.
    Short,
    /// Such as `SRS-1` among other words, where it may only be mentioned.
    Mentioned,
}

pub struct Heading<'a> {
    pub id: &'a str,
    pub title: String,
    pub certainty: Certainty,
}

/// A word with `prefix` is preferred to any other of the same certainty.
pub fn parse<'a>(text: &'a str, prefix: Option<&str>) -> Option<Heading<'a>> {
    let words = text.split(|c: char| c.is_whitespace() || "()[]{}:,;#|–—".contains(c));
    let mut is_first = true;
    let candidates = words.filter(|word| word.contains(char::is_alphanumeric)).filter_map(|word| {
        let (start, word) = (word.as_ptr().addr() - text.as_ptr().addr(), word.trim_end_matches(['.', '-']));
        let (before, after) = (&text[..start], &text[start + word.len()..]);
        let in_brackets = before.trim_end_matches('#').ends_with(['(', '[', '{']) && after.starts_with([')', ']', '}']);
        let (starts, is_number) = (is_first, ids::is_section_number(word));
        is_first &= is_number;
        let has_prefix = prefix.is_some_and(|prefix| ids::has_prefix(word, prefix));
        let is_standard = || NO_SERIES.contains(&&*word.split(['-', '_']).next().unwrap_or_default().to_lowercase());
        let is_plain = has_prefix || ids::has_prefix(word, "REQ-") || (ids::is_separated_code(word) && !is_standard());
        let is_short = || {
            let is_upper_code = ids::is_code(word) && !word.contains(char::is_lowercase) && !is_standard();
            is_upper_code || (is_number && (in_brackets || after.starts_with(':')))
        };
        let certainty = match (starts || in_brackets, is_plain) {
            (true, true) => Certainty::Plain,
            (false, true) => Certainty::Mentioned,
            (true, false) if is_short() => Certainty::Short,
            _ => return None,
        };
        let margin = |width: usize| if in_brackets { width } else { 0 };
        let opening = margin(before.len() - before.trim_end_matches('#').len() + 1);
        let removed = if starts { 0 } else { start - opening }..start + word.len() + margin(1);
        // A short word yields to one that has the prefix, wherever that stands.
        Some(((certainty == Certainty::Short && prefix.is_some(), certainty, !has_prefix), word, removed))
    });
    let ((_, certainty, _), id, removed) = candidates.min_by_key(|(order, ..)| *order)?;
    Some(Heading { id, title: without(text, removed), certainty })
}

fn without(text: &str, removed: Range<usize>) -> String {
    let is_separator = |c: char| c.is_whitespace() || ":|–—-".contains(c);
    let before = text[..removed.start].trim_end_matches(is_separator);
    let after = text[removed.end..].trim_start_matches(|c| is_separator(c) || c == '.');
    let is_label = before.eq_ignore_ascii_case("requirement");
    format!("{} {after}", if is_label { "" } else { before }).trim().into()
}
