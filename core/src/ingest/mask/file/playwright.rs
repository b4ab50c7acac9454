//! Rules for the files in Playwright's traces, HTML reports and blob reports: typed values, test source, and the fields
//! that its viewers need.

use core::ops::Range;

use super::{
    json::{Field, Record},
    segments::{Role, Segment, Visit},
};
use crate::ingest::mask::{describes_secret_field, escapes, typed_argument, words::WordList};

/// Keys whose values Playwright's viewers depend on. A typed word is not masked in them, even if it matches.
const VIEWER_KEYS: WordList = WordList(
    " _file _sha1 apiname browsername callid category class contenttype file fileid filename frameid id messagetype \
    method mimetype origin outcome pageid pageref parentid path phase projectname rel resultid sdklanguage sha1 \
    starteddatetime starttime status stepid testid type ",
);

const TYPING_METHODS: WordList = WordList(" fill inserttext keyboardinserttext keyboardtype type ");

/// Whether this entry shows that its archive was written by Playwright.
#[cfg(feature = "archive")]
pub fn is_signature_entry(entry: &str, archive: &str) -> bool {
    let is_in_page = archive == "application/zip";
    !entry.contains('/')
        && (entry.ends_with(".trace") || entry == "report.jsonl" || (is_in_page && entry == "report.json"))
}

pub fn is_source(entry: &str) -> bool {
    entry.starts_with("src/") || entry.starts_with("resources/src@")
}

/// Whether the entry is one of Playwright's own JSON files. Those are at the top level, while page resources and
/// attachments are in folders.
pub fn is_own_json(entry: &str) -> bool {
    !entry.contains('/') && entry.contains('.')
}

/// Where `error-context.md` starts to quote the test.
pub fn quoted_source(text: &str) -> Option<usize> {
    const HEADING: &str = "\n# Test source\n";
    Some(text.find(HEADING)? + HEADING.len())
}

/// Visits a `field` of the last of the `open` records, with the role that it has in Playwright's files. `segment` is
/// how the field would be treated in any other JSON.
pub fn visit_field<'a>(
    open: &[Record<'a>],
    field: &Field<'a>,
    segment: Segment,
    test: &mut &'a str,
    visit: &mut Visit,
) {
    let [outer @ .., record] = open else { return };
    let is_test = |record: &Record| record.get("testId").is_some() || record.get("type") == Some("context-options");
    let last = *test;
    let typed = |field: &Record, keys: &[&str]| {
        let is_secret = keys.iter().filter_map(|key| field.get(key)).any(describes_secret_field);
        let test = outer.iter().take(8).find(|record| is_test(record)).and_then(|test| test.get("title"));
        Role::Typed { is_secret, test: test.unwrap_or(last) }
    };
    let part = |range: Range<usize>, role| Segment {
        range: segment.range.start + range.start..segment.range.start + range.end,
        role,
        ..segment.clone()
    };
    let is_typing = || {
        outer.last().is_some_and(|call| {
            call.get("method").is_some_and(|method| TYPING_METHODS.has(method))
                || call.get("title").and_then(typed_in).is_some()
        })
    };
    let role = match field.key {
        "snippet" | "codeframe" => Role::Source,
        // A script that a test runs in the page, and its arguments, which often sign in with a token.
        "source" | "expression" if record.key == "params" && !field.value.starts_with("to.") => Role::Source,
        "arg" if record.key == "params" => typed(record, &[]),
        "s" if open.iter().rev().take(12).any(|record| record.key == "arg") => typed(record, &[]),
        "__playwright_value_" if !record.get("type").is_some_and(|kind| NOT_TYPED.has(kind)) => {
            typed(record, &["type", "name", "id", "autocomplete", "placeholder", "aria-label"])
        }
        "value" | "text" if record.key == "params" && is_typing() => typed(record, &["selector", "locator"]),
        "key" if record.key == "params" && is_one_character(field.value) => typed(record, &[]),
        "title" if is_test(record) => {
            *test = record.get("title").filter(|_| outer.is_empty()).unwrap_or(last);
            Role::TestKey
        }
        "title" | "message" | "stack" => {
            if let Some(value) = typed_in(field.value) {
                visit(part(value, typed(record, &["subtitle"])));
            }
            source_lines(field.value).for_each(|line| visit(part(line, Role::Source)));
            segment.role
        }
        "name" if record.get("contentType").is_some() => Role::Name,
        // An element's tag name in a DOM snapshot, or the name of a test's group.
        "" if record.key == "path"
            || field.value.bytes().all(|byte| byte.is_ascii_uppercase()) && record.fields[0].value == field.value =>
        {
            Role::Name
        }
        key if VIEWER_KEYS.has(key) => Role::Name,
        _ if field.value.starts_with("http") && segment.role == Role::Text => Role::Address,
        _ => segment.role,
    };
    visit(Segment { role, ..segment });
}

/// Types of `<input>` whose value comes from the page, and is not typed.
const NOT_TYPED: WordList = WordList(" button checkbox color image radio range reset submit ");

/// Whether a key press is a single character. Those are masked, because a password may be typed one key at a time.
fn is_one_character(written: &str) -> bool {
    written.strip_prefix('\\').unwrap_or(written).chars().take(2).count() == 1
}

/// The range of the typed value in a step title that is still JSON-escaped.
fn typed_in(title: &str) -> Option<Range<usize>> {
    let inside = title.find("\\\"")? + 2..title.rfind("\\\"")?;
    let (lead, value) = (&title[..inside.start - 2], title.get(inside.clone())?);
    let is_press = (lead == "Press " || lead.ends_with(".press(")) && is_one_character(value);
    let is_typed =
        lead.len() < 24 && lead.starts_with(char::is_uppercase) && typed_argument(&[lead, "\"x\""].concat()).is_some();
    (is_press || is_typed).then_some(inside)
}

/// The ranges of the test source that an error message quotes, in lines such as `> 12 | code`, with or without colour.
fn source_lines(written: &str) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    // `\\n` is an escaped backslash and an `n`, not a line break.
    let ends = written.match_indices("\\n").map(|(at, _)| at);
    let ends = ends.filter(|at| written[..*at].bytes().rev().take_while(|byte| *byte == b'\\').count() % 2 == 0);
    ends.chain([written.len()]).filter_map(move |end| {
        let line = core::mem::replace(&mut start, end + 2)..end;
        let margin = written[line.clone()].split_once(" |")?.0;
        let plain = escapes::layers(margin).last()?;
        plain.trim_start_matches(['>', ' ']).parse::<u32>().ok().map(|_| line.start + margin.len() + 2..end)
    })
}
