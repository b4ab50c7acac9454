//! Detects a failure in a file by searching its text, without parsing its format.

use memchr::memmem::{find_iter, rfind};

use crate::ingest::syntax::Outline;

/// Whether `text` contains a marker. A marker is literal text, or `name=one|other`: the name of an attribute, element
/// or key, and the prefixes of the values to match, ignoring case. In a value, `#` matches a number above zero.
pub fn has(text: &str, marker: &str) -> bool {
    let Some((name, values)) = marker.rsplit_once('=') else {
        return find_iter(text.as_bytes(), marker).next().is_some();
    };
    find_iter(text.as_bytes(), name).any(|at| {
        let value = value_at(&text[at + name.len()..]);
        value.is_some_and(|value| values.split('|').any(|wanted| starts_with(value, wanted)))
    })
}

/// What follows `="`, `": ` or `>`.
fn value_at(rest: &str) -> Option<&str> {
    let value = rest.strip_prefix('"').unwrap_or(rest).trim_start().strip_prefix(['=', ':', '>'])?.trim_start();
    Some(value.strip_prefix(['"', '\'']).unwrap_or(value))
}

/// White space in `value` does not matter.
fn starts_with(value: &str, wanted: &str) -> bool {
    let mut bytes = value.bytes().filter(|byte| !byte.is_ascii_whitespace());
    wanted.bytes().all(|wanted| {
        bytes
            .next()
            .is_some_and(|byte| byte.eq_ignore_ascii_case(&wanted) || (wanted == b'#' && matches!(byte, b'1'..=b'9')))
    })
}

pub fn has_line(text: &str, start: &str) -> bool {
    text.lines().any(|line| line.starts_with(start))
}

pub fn is_cut_off(outline: &Outline, text: &str) -> bool {
    let is_closed = |root: &str| {
        let has_end_tag = find_iter(text.as_bytes(), root).any(|at| {
            text[at + root.len()..].starts_with('>')
                && text[..at].trim_end_matches(|c| c != '<' && c != '/').ends_with("</")
        });
        has_end_tag || (outline.first_child.is_none() && text.trim_end().ends_with("/>"))
    };
    outline.ends_early() || outline.root.as_deref().is_some_and(|root| !is_closed(root))
}

/// The text from the last occurrence of `start` to the end.
fn tail<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    Some(&text[rfind(text.as_bytes(), start.as_bytes())?..])
}

/// CTest gives a test that could not start the same status as a skipped one, but a different reason.
pub fn ctest_could_not_start(text: &str) -> bool {
    let mut reasons =
        text.split("<Test Status=\"notrun\">").skip(1).filter_map(|test| test.split_once("\"Completion Status\">"));
    reasons.any(|(_, reason)| !starts_with(reason, "<Value>SKIP_") && !starts_with(reason, "<Value>Disabled"))
}

pub fn failsafe_crashed(text: &str) -> bool {
    let message = tail(text, "<failureMessage").and_then(|element| element.split_once('>'));
    message.is_some_and(|(tag, content)| !tag.ends_with('/') && !content.trim_start().starts_with("</"))
}
