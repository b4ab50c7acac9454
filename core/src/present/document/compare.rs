//! Shows expected and actual values, with their differences highlighted.

use alloc::{string::String, vec, vec::Vec};

use similar::{Algorithm, DiffTag, capture_diff_slices};

use super::{Fact, Line, Span, Tone};
use crate::present::language::Language;

/// How many characters of a value are shown, and how many of them may come before the first difference.
const MAX_CHARS: usize = 1200;
const MAX_CHARS_BEFORE_DIFFERENCE: usize = 300;

pub fn comparison(language: &Language, expected: Option<&str>, actual: Option<&str>) -> Vec<Fact> {
    let plain = |text: &str| {
        vec![if text.is_empty() { Span::from(language.get("(empty)")).muted() } else { Span::from(text).mono() }]
    };
    let values = match (expected, actual) {
        (Some(expected), Some(actual)) if expected != actual && !expected.is_empty() && !actual.is_empty() => {
            highlight_differences(expected, actual).map(Some)
        }
        _ => [expected.map(plain), actual.map(plain)],
    };
    let facts = [language.get("Expected"), language.get("Actual")].into_iter().zip(values);
    facts.filter_map(|(label, value)| Some(Fact { label: label.into(), value: value? })).collect()
}

/// The `Expected:` and `Received:` lines that Jest, Vitest and Playwright put into an error, each with its value.
pub fn quoted_values(text: &str) -> Option<[(&str, &str); 2]> {
    let find = |labels: &[&str]| {
        text.lines().take(12).find_map(|line| {
            labels.iter().find_map(|label| Some((line, line.trim_start().strip_prefix(label)?.trim())))
        })
    };
    let expected = find(&["Expected: ", "Expected string: ", "Expected substring: "])?;
    Some([expected, find(&["Received: ", "Received string: ", "Actual: "])?])
}

fn highlight_differences(expected: &str, actual: &str) -> [Line; 2] {
    let same = expected.chars().zip(actual.chars()).take_while(|(a, b)| a == b).count();
    let longest = expected.len().max(actual.len());
    let skipped = if longest > MAX_CHARS { same.saturating_sub(MAX_CHARS_BEFORE_DIFFERENCE) } else { 0 };
    let excerpt = |text: &str| {
        let mut characters = text.chars().skip(skipped);
        let mut shown: String =
            (skipped > 0).then_some('…').into_iter().chain(characters.by_ref().take(MAX_CHARS)).collect();
        shown.extend(characters.next().map(|_| '…'));
        shown
    };
    let (expected, actual) = (excerpt(expected), excerpt(actual));
    let (old, new) = (words(&expected), words(&actual));
    let mut lines = [Line::new(), Line::new()];
    for change in capture_diff_slices(Algorithm::Myers, &old, &new) {
        let sides = [(&old[change.old_range()], Tone::Good), (&new[change.new_range()], Tone::Bad)];
        for (line, (words, tone)) in lines.iter_mut().zip(sides).filter(|(_, (words, _))| !words.is_empty()) {
            let mut span = Span::from(words.concat()).mono();
            span.style.highlight = (change.tag() != DiffTag::Equal).then_some(tone);
            line.push(span);
        }
    }
    lines
}

/// Splits text into tokens for the diff: runs of letters or digits, and each other character on its own. A word in a
/// script that joins its letters is never split.
fn words(text: &str) -> Vec<&str> {
    let in_word = |c: char| {
        c.is_ascii_alphanumeric()
            || (c >= '\u{C0}' && !('\u{2010}'..='\u{20CF}').contains(&c) && !('\u{3000}'..='\u{9FFF}').contains(&c))
    };
    let mut words = Vec::new();
    let mut rest = text;
    while let Some(first) = rest.chars().next() {
        let length = if in_word(first) { rest.find(|c| !in_word(c)).unwrap_or(rest.len()) } else { first.len_utf8() };
        words.push(&rest[..length]);
        rest = &rest[length..];
    }
    words
}

#[cfg(test)]
mod tests {
    use super::*;

    fn marks(expected: &str, actual: &str) -> [Vec<String>; 2] {
        highlight_differences(expected, actual).map(|line| {
            line.iter().filter(|span| span.style.highlight.is_some()).map(|span| span.text.to_string()).collect()
        })
    }

    #[test]
    fn marks_each_part_that_differs() {
        assert_eq!(marks("€42.00 for 2 mugs", "€40.00 for 2 cups"), [["42", "mugs"], ["40", "cups"]]);
    }

    #[test]
    fn a_late_difference_in_a_long_value_is_shown() {
        let value = |middle| format!("{0}{middle} {0}", "same ".repeat(5000));
        assert_eq!(marks(&value("one"), &value("two")), [["one"], ["two"]]);
    }
}
