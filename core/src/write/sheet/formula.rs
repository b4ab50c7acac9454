//! Keeps a spreadsheet program from taking text for a formula.

use crate::write::markup::Markup;

/// Whether a cell with this text would be a formula if it were typed in or read from CSV.
pub fn looks_like_formula(text: &str) -> bool {
    text.trim_start_matches(is_skipped).starts_with(is_trigger)
}

/// Excel also accepts the full-width forms in East Asian locales.
fn is_trigger(character: char) -> bool {
    matches!(character, '=' | '+' | '-' | '@' | '＝' | '＋' | '－' | '＠')
}

/// Whether an import may drop this character from the start of a cell.
fn is_skipped(character: char) -> bool {
    character.is_whitespace() || character == '"'
}

/// Appends text for a CSV field, with an apostrophe wherever a formula could begin.
///
/// That is not only the field's start. Where the list separator is a semicolon, Excel does not see the quotes around a
/// field, and starts a cell after each semicolon and line break in it. Import dialogs offer the same for tabs.
pub fn defuse(out: &mut Vec<u8>, text: &str) {
    if is_signed_number(text) {
        out.raw(text);
        return;
    }
    let mut start = 0;
    let ends = memchr::memchr3_iter(b';', b'\n', b'\t', text.as_bytes()).map(|separator| separator + 1);
    for end in ends.chain([text.len()]) {
        let piece = &text[start..end];
        out.raw(if looks_like_formula(piece) { "'" } else { "" }).raw(piece);
        start = end;
    }
}

fn is_signed_number(text: &str) -> bool {
    let is_digits = |digits: &str| !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit());
    text.strip_prefix('-').is_some_and(|number| number.splitn(2, '.').all(is_digits))
}
