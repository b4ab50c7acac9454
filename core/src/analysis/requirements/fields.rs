//! The fields in which a test names its requirements, and the ids in them.

use alloc::vec::Vec;

use crate::model::{Link, Property, Run, is_requirement_field};

/// Such as `-` or `N/A`, as people fill a column.
pub fn says_none(value: &str) -> bool {
    !value.contains(char::is_alphanumeric)
        || ["n/a", "none", "tbd"].iter().any(|word| word.eq_ignore_ascii_case(value.trim()))
}

pub fn has_any(run: &Run) -> bool {
    values(run).next().is_some() || run.rows.iter().any(|row| of_properties(&row.values).next().is_some())
}

/// The text of each of a run's fields for requirements.
pub fn values(run: &Run) -> impl Iterator<Item = &str> {
    let tags = run.tags.iter().filter_map(|tag| of_tag(tag));
    run.links.iter().filter_map(of_link).chain(of_properties(&run.properties)).chain(tags)
}

pub fn of_properties(properties: &[Property]) -> impl Iterator<Item = &str> {
    properties
        .iter()
        .filter(|property| is_requirement_field(&property.name))
        .filter_map(|property| property.value.as_deref())
}

fn of_link(Link { kind, name, url }: &Link) -> Option<&str> {
    kind.as_deref().filter(|kind| is_requirement_field(kind))?;
    name.as_deref().or(url.as_deref())
}

/// A tag is a field if it is like `req:SRS-1`, `verifies=SRS-1`, `requirement(SRS-1)` or `REQ-1`. Xray's `REQ_SRS-1` is one
/// too.
fn of_tag(tag: &str) -> Option<&str> {
    let (name, rest) = tag.split_at(tag.find([':', '=', '(', '-', '_'])?);
    let value = rest[1..].trim_end_matches(')');
    match rest.as_bytes()[0] {
        b'-' | b'_' if name.eq_ignore_ascii_case("req") && is_code(value) && rest.starts_with('_') => Some(value),
        b'-' | b'_' if name.eq_ignore_ascii_case("req") && has_digit(value) => Some(tag),
        b'-' | b'_' => {
            tag.split_once([':', '=']).filter(|(name, _)| is_requirement_field(name)).map(|(_, value)| value)
        }
        _ => is_requirement_field(name).then_some(value),
    }
}

/// The ids in a field. It may hold a list, addresses, or an id before a title, as in `SRS-12: Stops within 5 s`. A value
/// with no id in it is a requirement's name, and is returned whole.
pub fn ids<'a>(value: &'a str, is_listed: &dyn Fn(&str) -> bool) -> Vec<&'a str> {
    if is_listed(value) {
        return Vec::from([value]);
    }
    let mut ids = Vec::new();
    for part in value.split([',', ';', '|', '\n']).map(without_punctuation).filter(|part| !part.is_empty()) {
        let words: Vec<_> = part.split_whitespace().map(id_of_word).filter(|word| !word.is_empty()).collect();
        let is_id = |word: &&str| is_listed(word) || is_code(word) || word.bytes().all(is_of_number);
        if is_listed(part) {
            ids.push(part);
        } else if words.iter().all(is_id) || (words.len() == 1 && (ids.is_empty() || !value.contains(": "))) {
            ids.extend(words);
        } else {
            // In a sentence, only the first word and those like it are ids. `5 s` and `SHA-256` are not.
            let opens = |word: &&str| is_code(word) || (is_id(word) && part[word.len()..].starts_with(':'));
            let first = words.first().copied().filter(|word| part.starts_with(word) && opens(word));
            let stem = first.or(ids.first().copied()).map(stem_of).filter(|stem| !stem.is_empty());
            ids.extend(first.filter(|_| ids.is_empty() || !value.contains(": ")));
            ids.extend(words.iter().filter(|word| is_code(word) && Some(stem_of(word)) == stem));
        }
    }
    ids
}

/// Such as `SRS-12` or `UC3`.
fn is_code(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && has_digit(word)
}

fn has_digit(word: &str) -> bool {
    word.bytes().any(|byte| byte.is_ascii_digit())
}

fn is_of_number(byte: u8) -> bool {
    byte.is_ascii_digit() || byte == b'.'
}

fn stem_of(id: &str) -> &str {
    &id[..id.find(|character: char| character.is_ascii_digit()).unwrap_or(id.len())]
}

/// Of an address, the id is its last part.
fn id_of_word(word: &str) -> &str {
    let word = without_punctuation(word);
    let last = word.contains("://").then(|| word.trim_end_matches('/').rsplit(['/', '=', '#']).next()).flatten();
    last.unwrap_or(word)
}

/// pytest writes a list as `['SRS-1', 'SRS-2']`.
fn without_punctuation(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || "[](){}'\"@#:.&+/".contains(character))
}
