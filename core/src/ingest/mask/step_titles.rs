//! Finds the value in the title of a step that types, such as `Fill "…"`.

use alloc::{format, string::String};
use core::ops::Range;

/// The range of the typed value in `title`, including its quotes or brackets.
pub fn typed_argument(title: &str) -> Option<Range<usize>> {
    call_argument(title).or_else(|| {
        let first = memchr::memchr2(b'"', b'\'', title.as_bytes())?;
        let quote = char::from(title.as_bytes()[first]);
        let lead = title[..first].trim_end().to_ascii_lowercase();
        // Playwright does not escape the quotes inside a value.
        if ["fill", "type", "press sequentially", "insert"].contains(&lead.as_str()) {
            return title.rfind(quote).filter(|last| *last > first).map(|last| first..last + 1);
        }
        // A sentence, as in Gherkin: `I type "x" into "Search"`, `I fill in "Search" with "x"`, `I fill "Search", "x"`.
        let verbs = ["fill", "fills", "type", "types", "enter", "enters"];
        let acts = |(verb, who)| verbs.contains(&verb) && ["i", "user", "we", "they", "when", "and"].contains(&who);
        if !lead.split(' ').skip(1).zip(lead.split(' ')).any(acts) || !title[..first].ends_with(' ') {
            return None;
        }
        let after = |joint: String| title[first..].find(&joint).map(|at| first + at + joint.len() - 1);
        let start = after(format!(" with {quote}")).or_else(|| after(format!("{quote}, {quote}"))).unwrap_or(first);
        let mut end = start + title[start + 1..].find(quote)? + 2;
        // `I enter "x" and "y"`
        while let Some((_, rest)) =
            title[end..].strip_prefix(" and ").and_then(|next| next.strip_prefix(quote)?.split_once(quote))
        {
            end = title.len() - rest.len();
        }
        Some(start..end)
    })
}

/// Selenide and older Playwright write the call, with no quotes: `set value(x)`, `locator.fill(x)`.
fn call_argument(title: &str) -> Option<Range<usize>> {
    // Few titles have a bracket, and this search is much faster than those for the calls.
    let close = memchr::memrchr(b')', title.as_bytes())?;
    let calls = ["set value(", "send keys(", "locator.fill(", "locator.type(", "locator.pressSequentially("];
    let open = calls.iter().find_map(|call| title.find(call).map(|at| at + call.len() - 1))?;
    (close > open).then_some(open..close + 1)
}
