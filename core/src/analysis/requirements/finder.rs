//! Finds a list's ids in free text, such as a test's name: as whole tokens, in any case, and with `_` for `-` or `.`.

use alloc::{string::String, vec::Vec};
use core::cmp::Reverse;

use aho_corasick::AhoCorasick;

use crate::model::is_requirement_field;

pub struct Finder<'a> {
    ids: Vec<(u32, &'a str)>,
    /// It has the ids in the form that [`simplify`] gives.
    automaton: Option<AhoCorasick>,
}

impl<'a> Finder<'a> {
    /// `ids` has the number and the text of each.
    pub fn new(ids: Vec<(u32, &'a str)>) -> Self {
        let patterns = ids.iter().map(|(_, id)| simplify(id));
        Self { automaton: AhoCorasick::new(patterns).ok().filter(|_| !ids.is_empty()), ids }
    }

    /// Where ids overlap, the one that starts first counts, and of those the longest.
    pub fn find(&self, text: &str, found: &mut Vec<u32>) {
        let Some(automaton) = &self.automaton else { return };
        let simple = simplify(text);
        let mut matches: Vec<_> = automaton
            .find_overlapping_iter(&simple)
            .filter(|hit| ends_token(&text[..hit.end()], &text[hit.end()..]))
            .filter(|hit| has_same_separators(&text[hit.range()], self.ids[hit.pattern()].1))
            .collect();
        matches.sort_unstable_by_key(|hit| (hit.start(), Reverse(hit.end()), hit.pattern()));
        let mut end = 0;
        for hit in matches {
            if hit.start() >= end && starts_token(&text[end..hit.start()], &text[hit.start()..]) {
                found.push(self.ids[hit.pattern()].0);
                end = hit.end();
            }
        }
    }
}

/// The tokens that consist of `prefix` and a number, for a project that has a prefix and no list.
pub fn with_prefix<'t>(text: &'t str, prefix: &str) -> Vec<&'t str> {
    let (simple, prefix) = (simplify(text), simplify(prefix));
    let token = |(start, _): (usize, &str)| {
        let after = &text[start + prefix.len()..];
        let number = after.split(|character: char| !character.is_ascii_digit() && character != '.').next()?;
        let end = start + prefix.len() + number.trim_end_matches('.').len();
        let is_whole = starts_token(&text[..start], &text[start..]) && ends_token(&text[..end], &text[end..]);
        (is_whole && after.starts_with(|character: char| character.is_ascii_digit())).then(|| &text[start..end])
    };
    simple.match_indices(&prefix).filter_map(token).collect()
}

/// Lower case, with one separator. Each character keeps its length, so that positions hold in the original.
fn simplify(text: &str) -> String {
    let simple = |character: char| match character {
        '_' | '.' => '-',
        _ if character.is_ascii() => character.to_ascii_lowercase(),
        _ => character
            .to_lowercase()
            .next()
            .filter(|lower| lower.len_utf8() == character.len_utf8())
            .unwrap_or(character),
    };
    text.chars().map(simple).collect()
}

/// A function's name has `_` for any separator, but `-` and `.` are not the same.
fn has_same_separators(text: &str, id: &str) -> bool {
    text.bytes().zip(id.bytes()).all(|pair| !matches!(pair, (b'.', b'-' | b'_') | (b'-', b'.')))
}

/// Chinese, Japanese and Thai put no space around an id.
fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() && character < '\u{2E80}' && !('\u{E00}'..='\u{EFF}').contains(&character)
}

fn starts_token(before: &str, from: &str) -> bool {
    let last_word = |text: &'_ str| -> usize { text.trim_end_matches(is_in_word).len() };
    match before.strip_suffix('-') {
        // `SYS-REQ-1` is not `REQ-1`, whereas `login-REQ-1` and `VERIFIES-REQ-1` name it.
        Some(rest) => {
            let word = &rest[last_word(rest)..];
            word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_uppercase()) || is_requirement_field(word)
        }
        // Go's and Java's tests are named like `TestSRS_12`.
        None => match &before[last_word(before)..] {
            "Test" | "test" => from.starts_with(char::is_uppercase),
            word => word.is_empty() || !from.starts_with(is_in_word),
        },
    }
}

/// `SRS-1` is neither `SRS-12` nor `SRS-1.2` nor `SRS-1-2`.
fn ends_token(until: &str, after: &str) -> bool {
    let continues =
        after.strip_prefix(['.', '-']).is_some_and(|rest| rest.starts_with(|next: char| next.is_ascii_digit()));
    !until.ends_with(is_in_word) || !(continues || after.starts_with(is_in_word))
}
