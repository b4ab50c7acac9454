//! Tells ids from other words.

use crate::model::requirement_key;

/// The longest id, in bytes.
pub const MAX_LENGTH: usize = 100;

/// Whether `word` is one token of letters and digits that starts with a letter, as `SRS-1.2` and `R1` are.
pub fn is_code(word: &str) -> bool {
    is_token(word) && word.starts_with(char::is_alphabetic) && has_digit(word)
}

/// Whether `word` is a code with a separator before its number, such as `SRS-1`.
pub fn is_separated_code(word: &str) -> bool {
    is_code(word) && word.split_once(['-', '_']).is_some_and(|(_, rest)| has_digit(rest))
}

/// Whether `word` is one token that starts with `prefix`, and has more.
pub fn has_prefix(word: &str, prefix: &str) -> bool {
    is_token(word) && requirement_key(word).strip_prefix(&requirement_key(prefix)).is_some_and(|rest| !rest.is_empty())
}

/// Such as `3`, `3.` or `3.1`.
pub fn is_section_number(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit()) && word.chars().all(|c| c.is_ascii_digit() || c == '.')
}

/// What the ids of one series have in common: `srs-` for `SRS-1`, `SRS_12` and `SRS-1.2a`. `None` for a bare number,
/// and for a word without one.
pub fn series(id: &str) -> Option<String> {
    let start = &id[..id.find(|c: char| c.is_ascii_digit())?];
    start.contains(char::is_alphabetic).then(|| start.to_lowercase().replace('_', "-"))
}

pub fn has_digit(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_digit())
}

fn is_token(word: &str) -> bool {
    word.len() <= MAX_LENGTH && word.chars().all(|c| c.is_alphanumeric() || "-_.".contains(c))
}

/// Whether a cell says that it has no value.
pub fn is_placeholder(text: &str) -> bool {
    ["-", "--", "–", "—", "?", "n/a", "none"].iter().any(|word| word.eq_ignore_ascii_case(text))
}

/// Whether `text` has a verb that marks a requirement.
pub fn is_demand(text: &str) -> bool {
    let is_modal = |word: &str| ["shall", "must", "should"].iter().any(|modal| modal.eq_ignore_ascii_case(word));
    text.split(|c: char| !c.is_alphabetic()).any(is_modal)
}

/// Quotes whole words only, because masking would not find half a secret.
pub fn quoted(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().take(13).collect();
    let quote = if words.len() > 12 { format!("{} …", words[..12].join(" ")) } else { words.join(" ") };
    if quote.len() > 300 { "a long text".into() } else { format!("“{quote}”") }
}
