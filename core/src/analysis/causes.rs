//! Groups failures by likely cause. Two failures of the same class have the same cause if their messages differ only in
//! ids, numbers, times and paths.

use alloc::string::String;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Explanation;

/// A hash of a failure's class and its normalised message.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cause(u64);

/// Only this many characters at the start of a message are compared.
const MAX_COMPARED_CHARS: usize = 2000;
/// The placeholder for an id, number, time or path. It cannot occur in cleaned text, which has no control characters.
const VARYING: char = '\0';

/// Words that count as part of a time when they are next to a number.
const TIME_WORDS: &str = "ms s sec secs second seconds millisecond milliseconds min mins minute minutes h hour hours \
    am pm utc gmt cet cest est edt pst pdt mon tue wed thu fri sat sun jan feb mar apr may jun jul aug sep oct nov dec";

impl Cause {
    pub fn of(why: &Explanation) -> Self {
        Self(xxh3_64_with_seed(normalise(why.message.unwrap_or_default()).as_bytes(), why.class as u64))
    }

    /// Tells failures of one test apart by the source lines that their trace marks with `>`, as those of pytest, Jest and
    /// Playwright do. Their messages may differ only in numbers: `assert 3 == 4` and `assert 500 == 200`.
    pub fn at_lines_of(self, trace: &str) -> Self {
        let marked = trace.lines().filter_map(|line| line.trim_start().strip_prefix("> "));
        Self(marked.fold(self.0, |seed, line| xxh3_64_with_seed(normalise(line).as_bytes(), seed)))
    }
}

/// The part of a message that decides its cause.
pub fn significant_part(message: &str) -> &str {
    let message = message.trim_start();
    let message = message.char_indices().nth(MAX_COMPARED_CHARS).map_or(message, |(end, _)| &message[..end]);
    let context =
        message.match_indices('\n').find(|(at, _)| starts_context(message[at + 1..].trim_start_matches([' ', '\t'])));
    context.map_or(message, |(end, _)| &message[..end]).trim_end()
}

/// Replaces each id, number, time and path in the message with [`VARYING`].
fn normalise(message: &str) -> String {
    let mut pattern = Pattern::default();
    // Formats differ in whether a message starts with the error's type.
    let is_type = |token: &&str| token.ends_with("Error:") || token.ends_with("Exception:");
    let mut tokens = significant_part(message).split_whitespace().peekable();
    tokens.next_if(is_type);
    for token in tokens {
        for piece in token.split_inclusive(is_bracket) {
            let inner = piece.trim_end_matches(|c| is_bracket(c) || c == '.' || c == ':');
            if is_path(inner) {
                pattern.push_varying();
            } else {
                pattern.push_words(inner);
            }
            pattern.text.push_str(&piece[inner.len()..]);
        }
        pattern.text.push(' ');
    }
    pattern.text
}

/// Whether the line starts a stack trace, a source excerpt or Playwright's call log. Those differ between runs even if
/// the cause is the same.
fn starts_context(line: &str) -> bool {
    let unnumbered = line.trim_start_matches(['>', ' ']).trim_start_matches(|c: char| c.is_ascii_digit());
    line.starts_with("at ") || line.starts_with("Call log:") || unnumbered.starts_with(" |")
}

fn is_bracket(character: char) -> bool {
    matches!(character, '"' | '\'' | '`' | '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>' | ',' | ';')
}

/// `and/or` and `text/html` are not paths.
fn is_path(text: &str) -> bool {
    text.rsplit_once(['/', '\\']).is_some_and(|(folder, name)| {
        matches!(folder, "" | "." | ".." | "~") || folder.contains(['/', '\\', ':']) || name.contains('.')
    })
}

/// A normalised message while it is being built.
#[derive(Default)]
struct Pattern {
    text: String,
    /// If `text` ends in time words and punctuation, the offset at which they start.
    time_words_start: Option<usize>,
    /// The offset after the last placeholder, if only time words and punctuation have followed it.
    varying_end: Option<usize>,
}

impl Pattern {
    fn push_words(&mut self, text: &str) {
        let in_word = |c: char| c.is_ascii_alphanumeric() || matches!(c, '-' | '_');
        for piece in text.split_inclusive(|c| !in_word(c)) {
            let word = piece.trim_end_matches(|c| !in_word(c));
            let hexadecimal = word.len() >= 8 && word.bytes().all(|byte| byte.is_ascii_hexdigit());
            let is_time = || TIME_WORDS.split(' ').any(|known| known.eq_ignore_ascii_case(word));
            if hexadecimal || word.bytes().any(|byte| byte.is_ascii_digit()) {
                self.push_varying();
            } else if !word.is_empty() && is_time() {
                match self.varying_end {
                    Some(end) => self.text.truncate(end),
                    None => {
                        self.time_words_start.get_or_insert(self.text.len());
                        self.text.push_str(word);
                    }
                }
            } else if !word.is_empty() {
                (self.time_words_start, self.varying_end) = (None, None);
                self.text.push_str(word);
            }
            let rest = &piece[word.len()..];
            if !rest.is_ascii() {
                (self.time_words_start, self.varying_end) = (None, None);
            }
            self.text.push_str(rest);
        }
    }

    /// Appends a placeholder. Adjacent ones merge, so `1,200.50` and `Tue, 27 Oct 2026 09:14:02` each become one.
    fn push_varying(&mut self) {
        match self.varying_end {
            Some(end) => self.text.truncate(end),
            None => {
                self.text.truncate(self.time_words_start.unwrap_or(self.text.len()));
                self.text.push(VARYING);
            }
        }
        (self.time_words_start, self.varying_end) = (None, Some(self.text.len()));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn ids_numbers_times_and_paths_make_no_difference() {
        for (a, b) in [
            ("expected <7> but was <-1,200.50>", "expected <42> but was <3>"),
            ("Order ord_8f3k2 not found", "Order 550e8400-e29b-41d4-a716-446655440000 not found"),
            ("object deadbeef is gone", "object 0x7ffe12 is gone"),
            ("expired at 2026-10-27T09:14:02.120+01:00.", "expired at Tue, 3 Nov 2026 17:00:00 GMT."),
            ("Timed out after 1500ms", "Timed out after 2 seconds"),
            ("cannot open '/tmp/build/a.txt': denied", r"cannot open 'C:\agent\b.txt': denied"),
            ("GET https://shop.test/cart?id=a failed", "GET /orders failed"),
            ("click: Timeout\nCall log:\n  - waiting", "click: Timeout\nCall log:\n  - waiting\n  - retrying"),
            ("No stock\n    at cart (a.js:1)", "No stock\n\n> 31 |   await pay()"),
            ("注文12が見つかりません", "注文345が見つかりません"),
        ] {
            assert_eq!(normalise(a), normalise(b));
        }
    }

    #[test]
    fn words_do() {
        for (a, b) in [
            ("Order 1 not found", "User 1 not found"),
            ("got text/html", "got image/png"),
            ("Failed\nExpected: \"Paid\"", "Failed\nExpected: \"Sent\""),
            ("1 注文 2", "1 在庫 2"),
            ("it may fail", "it sat fail"),
        ] {
            assert_ne!(normalise(a), normalise(b));
        }
    }

    proptest! {
        #[test]
        fn other_digits_leave_any_message_as_it_is(message in "([a-z0-9 ./:,'(é\n-]|ms|Oct){0,40}") {
            prop_assert_eq!(normalise(&message), normalise(&message.replace(|c: char| c.is_ascii_digit(), "7")));
        }
    }
}
