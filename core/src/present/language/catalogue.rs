//! Reads catalogues in gettext's PO format.

use std::collections::{BTreeMap, BTreeSet};

use polib::{message::MessageView, po_file};

use super::{Messages, pieces, plural};
use crate::base::{Code, Error, Result, Text};

/// The messages of one language. Those of a later file replace those of an earlier one.
#[derive(Default)]
pub struct Catalogue {
    /// By context, and then by the English singular.
    messages: BTreeMap<String, BTreeMap<String, Translation>>,
    /// The plural rule of each file. One that states none takes that of the file before, or else that of English.
    rules: Vec<String>,
}

struct Translation {
    forms: Vec<Text>,
    rule: usize,
}

const EMPTY_HEADER: &str = "msgid \"\"\nmsgstr \"\\n\"\n\n";
/// Far more than any message needs, and little enough to keep a report's size in proportion.
const MAX_MESSAGE_BYTES: usize = 2000;

impl Messages for Catalogue {
    fn find(&self, context: &str, english: &str, count: Option<u64>) -> Option<&str> {
        let Translation { forms, rule } = self.messages.get(context)?.get(english)?;
        let index = count.and_then(|count| plural::form(&self.rules[*rule], count)).unwrap_or(0);
        forms.get(index).or(forms.last()).map(Text::as_str)
    }
}

impl Catalogue {
    pub fn add(&mut self, text: &str) -> Result<()> {
        let Entries { text: checked, lines, header_line } = Entries::check(text)?;
        let file = po_file::parse_from_reader(checked.as_bytes()).map_err(|cause| invalid(header_line, cause))?;
        let stated = text.contains("Plural-Forms:").then_some(&*file.metadata.plural_rules.expr);
        let rule = stated.or(self.rules.last().map(String::as_str)).unwrap_or("n != 1");
        if plural::form(rule, 1).is_none() {
            return Err(invalid(header_line, format!("`{rule}` is not a plural rule such as `n != 1`")));
        }
        self.rules.push(rule.into());
        for (message, line) in file.messages().zip(lines) {
            let forms = match message.msgstr() {
                Ok(only) => vec![only],
                Err(_) => message.msgstr_plural().into_iter().flatten().map(String::as_str).collect(),
            };
            if message.is_fuzzy() || forms.is_empty() || forms.contains(&"") {
                continue;
            }
            forms.iter().try_for_each(|form| check_form(message, form)).map_err(|cause| invalid(line, cause))?;
            let forms = forms.iter().map(|form| Text::new(&form.replace(['\n', '\r', '\t'], " "))).collect();
            let in_context = self.messages.entry(message.msgctxt().unwrap_or_default().into()).or_default();
            in_context.insert(message.msgid().into(), Translation { forms, rule: self.rules.len() - 1 });
        }
        Ok(())
    }
}

/// A translation has the placeholders of its message, each once. A plural form may spell out `{count}`.
fn check_form(message: &dyn MessageView, form: &str) -> Result<(), String> {
    fn names(text: &str) -> Vec<&str> {
        pieces(text).filter_map(|(_, name)| name).collect()
    }
    let (wanted, given) = (names(message.msgid_plural().unwrap_or(message.msgid())), names(form));
    let times = |name: &&str| given.iter().filter(|own| *own == name).count();
    if form.len() > MAX_MESSAGE_BYTES {
        Err(format!("the translation is longer than {MAX_MESSAGE_BYTES} bytes"))
    } else if let Some(name) = given.iter().find(|name| !wanted.contains(name)) {
        Err(format!("the translation has the placeholder {{{name}}}, which its message lacks"))
    } else if let Some(name) = given.iter().find(|name| times(name) > 1) {
        Err(format!("the translation has the placeholder {{{name}}} twice"))
    } else if let Some(name) = wanted.iter().find(|name| times(name) == 0 && **name != "count") {
        Err(format!("the translation lacks the placeholder {{{name}}}"))
    } else {
        Ok(())
    }
}

/// A file whose lines are checked. polib names no line in its errors, and skips or panics on one that is malformed.
struct Entries {
    /// With a header, with a blank line between entries, and with no comment but the flag `fuzzy`.
    text: String,
    /// The line on which each message starts.
    lines: Vec<usize>,
    header_line: usize,
}

impl Entries {
    fn check(file: &str) -> Result<Self> {
        // Each entry's line, its text, and its context and message as they are written.
        let mut entries: Vec<(usize, String, String)> = Vec::new();
        let (mut field, mut is_fuzzy) = ("", false);
        for (number, line) in (1..).zip(file.trim_start_matches('\u{FEFF}').lines().map(str::trim)) {
            if line.is_empty() || line.starts_with('#') {
                is_fuzzy = (is_fuzzy || (line.starts_with("#,") && line.contains("fuzzy"))) && !line.starts_with("#~");
                continue;
            }
            let (keyword, quoted) = line.split_at(line.find('"').unwrap_or(line.len()));
            let keyword = keyword.trim();
            let content = unquoted(quoted).ok_or_else(|| invalid(number, "expected text in double quotes"))?;
            let is_complete = field.is_empty() || field.starts_with("msgstr");
            let may_follow = match keyword.as_bytes() {
                b"" => !field.is_empty(),
                b"msgctxt" => is_complete,
                b"msgid" => is_complete || field == "msgctxt",
                b"msgid_plural" | b"msgstr" => field == "msgid",
                [b'm', b's', b'g', b's', b't', b'r', b'[', b'0'..=b'9', b']'] => {
                    field == "msgid_plural" || field.starts_with("msgstr[")
                }
                _ => false,
            };
            if !may_follow {
                return Err(invalid(number, format!("`{}` is not expected here", Text::new(line))));
            }
            if is_complete && matches!(keyword, "msgctxt" | "msgid") {
                let flags = if core::mem::take(&mut is_fuzzy) { "#, fuzzy\n" } else { "" };
                entries.push((number, flags.into(), String::new()));
            }
            field = if keyword.is_empty() { field } else { keyword };
            if let Some((_, text, key)) = entries.last_mut() {
                text.extend([keyword, if keyword.is_empty() { "" } else { " " }, quoted, "\n"]);
                key.extend((keyword == "msgid" && !key.is_empty()).then_some("\n"));
                key.extend(matches!(field, "msgctxt" | "msgid").then_some(content));
            }
        }
        if let Some((line, ..)) = entries.last().filter(|_| !field.starts_with("msgstr")) {
            return Err(invalid(*line, "the message has no `msgstr`"));
        }
        let mut keys = BTreeSet::new();
        if let Some((line, ..)) = entries.iter().find(|(_, _, key)| !keys.insert(key)) {
            return Err(invalid(*line, "the file has this message twice"));
        }
        let header = entries.iter().position(|(_, _, key)| key.is_empty()).map(|index| entries.remove(index));
        // The added line keeps a header from being empty, which polib refuses.
        let (header_line, mut text) =
            header.map_or((1, EMPTY_HEADER.into()), |(line, text, _)| (line, text + "\"\\n\"\n\n"));
        entries.iter().for_each(|(_, entry, _)| text.extend([entry, "\n"]));
        Ok(Self { text, lines: entries.iter().map(|(line, ..)| *line).collect(), header_line })
    }
}

/// What lies between the quotes, if it has no other quote and only known escapes.
fn unquoted(quoted: &str) -> Option<&str> {
    let content = quoted.strip_prefix('"')?.strip_suffix('"')?;
    let mut bytes = content.bytes();
    while let Some(byte) = bytes.next() {
        if byte == b'"' || (byte == b'\\' && !b"\\\"nrt".contains(&bytes.next()?)) {
            return None;
        }
    }
    Some(content)
}

fn invalid(line: usize, cause: impl ToString) -> Error {
    let error = Error::new(Code::InvalidSettings, cause).hint("docs/languages.md describes a catalogue");
    Error { line: Some(line), ..error }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, sample::select};

    use super::*;

    #[test]
    fn a_later_file_replaces_messages_and_keeps_the_plural_rule() {
        let mut catalogue = Catalogue::default();
        let header = "msgid \"\"\nmsgstr \"Plural-Forms: nplurals=2; plural=n > 1;\\n\"\n";
        catalogue.add(&format!("{header}msgid \"a\"\nmsgstr \"first\"\nmsgid \"b\"\nmsgstr \"kept\"")).unwrap();
        let later = "\u{FEFF}msgid \"a\"\r\nmsgstr \"\"\r\n \"sec\\\"ond\"\n#, fuzzy\nmsgid \"b\"\nmsgstr \"unsure\"\n\
                     msgid \"c\"\nmsgid_plural \"cs\"\nmsgstr[0] \"one\"\nmsgstr[1] \"many\"";
        catalogue.add(later).unwrap();
        let found = [("a", None), ("b", None), ("c", Some(0)), ("c", Some(2))].map(|(id, n)| catalogue.find("", id, n));
        assert_eq!(found, ["sec\"ond", "kept", "one", "many"].map(Some));
    }

    #[test]
    fn an_error_names_its_line_and_cause() {
        for (text, line, cause) in [
            ("# note\nmsgid \"a", 2, "double quotes"),
            ("msgid \"a\"\nmsgstr \"\\x\"", 2, "double quotes"),
            ("msgid \"a\"\nmsgtsr \"b\"", 2, "not expected"),
            ("\nmsgid \"a\"", 2, "no `msgstr`"),
            ("msgid \"a\"\nmsgstr \"b\"\nmsgid \"a\"\nmsgstr \"c\"", 3, "twice"),
            ("\n\nmsgid \"Row {number}\"\nmsgstr \"Rij {nummer}\"", 3, "{nummer}"),
            ("msgid \"Row {number}\"\nmsgstr \"Rij\"", 1, "lacks the placeholder {number}"),
            ("\nmsgid \"\"\nmsgstr \"Plural-Forms: nplurals=2; plural=n +;\"", 2, "plural rule"),
        ] {
            let error = Catalogue::default().add(text).unwrap_err();
            assert!(error.line == Some(line) && error.cause.contains(cause), "{text}: {error}");
        }
    }

    proptest! {
        #[test]
        fn any_file_is_read_or_refused_with_a_line(
            parts in vec(select(&[
                "msgid ", "msgstr ", "msgctxt ", "msgid_plural ", "msgstr[1] ", "\"\"\n", "\"é{a}\"\n", "\"", "\\", "\n", "#\n",
                "#, fuzzy\n", "\"Plural-Forms: plural=\"\n", "msgid \"\"\nmsgstr ", "msgid \"a\"\nmsgid_plural ",
            ][..]), 0..12),
        ) {
            prop_assert!(Catalogue::default().add(&parts.concat()).err().is_none_or(|error| error.line.is_some()));
        }
    }
}
