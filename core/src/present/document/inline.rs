//! Text within a block.

use alloc::{boxed::Box, format, string::String, vec::Vec};
use core::fmt::Write;

use arcstr::ArcStr;

use crate::{
    base::MASK,
    model::Text,
    present::language::{ENGLISH, Language, say_count},
};

/// Text that wraps. A line feed in it starts a new line.
pub type Line = Vec<Span>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Span {
    pub text: ArcStr,
    pub style: Style,
    pub link: Option<Target>,
    /// What is left of text that was too long, so that the note on the cut can be translated.
    pub cut: Option<Box<Cut>>,
}

/// The start and the end of text whose middle is left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Cut {
    head: String,
    tail: String,
    amount: Amount,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Amount {
    Characters(u64),
    Lines(u64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    pub bold: bool,
    pub italic: bool,
    pub mono: bool,
    pub muted: bool,
    /// A background colour, as from a highlighter pen.
    pub highlight: Option<Tone>,
    /// The span is a [`Marker`].
    pub marker: Option<Tone>,
    /// The span has no text, and is one bar of a strip. A strip starts its line, and the words beside it say what it shows.
    pub bar: Option<Tone>,
}

/// What a colour means. [`palette`](super::palette) has the colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Good,
    Caution,
    Bad,
    Broken,
    Neutral,
}

/// A status shown as a word on a coloured badge, so that it is readable in greyscale.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Marker {
    pub tone: Tone,
    pub label: ArcStr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Anchor(pub u32);

#[derive(Clone, Debug, PartialEq)]
pub enum Target {
    Anchor(Anchor),
    /// Made by [`Target::url`].
    Url(ArcStr),
}

/// The most bytes of one name or value that a report shows. The JSON export has the full text.
const MAX_SPAN: usize = 4000;

impl Anchor {
    /// The first anchors are kept for the parts of a document.
    const MAX_PARTS: usize = 100;

    pub(super) fn of_part(index: usize) -> Option<Self> {
        (index < Self::MAX_PARTS).then_some(Self(index as u32))
    }

    pub fn of_entry(index: usize) -> Self {
        Self((Self::MAX_PARTS + index) as u32)
    }

    pub fn of_requirement(index: usize) -> Self {
        Self(1_000_000_000 + index as u32)
    }

    pub fn of_deviation(number: u32) -> Self {
        Self(2_000_000_000 + number)
    }
}

impl Target {
    /// Accepts an `http`, `https` or relative URL, and percent-encodes every character that could end it early in HTML
    /// or Markdown.
    pub fn url(address: &str) -> Option<Self> {
        let address = address.trim();
        let lowercase = address.get(..8).unwrap_or(address).to_ascii_lowercase();
        let web = lowercase.starts_with("https://") || lowercase.starts_with("http://");
        // A colon before the first slash makes a scheme, and two slashes name another host.
        let first_part = address.split(['/', '?', '#']).next().unwrap_or_default();
        let relative = !first_part.contains([':', '&']) && !address.starts_with("//") && !address.contains('\\');
        if !(web || relative) || address.is_empty() || address.len() > MAX_SPAN || address.contains(MASK) {
            return None;
        }
        let is_safe = |byte: u8| {
            byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\'' | b'<' | b'>' | b'\\' | b'`' | b'(' | b')' | b'|')
        };
        if address.bytes().all(is_safe) {
            return Some(Self::Url(address.into()));
        }
        let mut encoded = String::with_capacity(address.len());
        for byte in address.bytes() {
            if is_safe(byte) {
                encoded.push(byte.into());
            } else {
                _ = write!(encoded, "%{byte:02X}");
            }
        }
        Some(Self::Url(encoded.into()))
    }
}

impl Span {
    pub fn bar(tone: Tone) -> Self {
        Self { style: Style { bar: Some(tone), ..Style::default() }, ..Self::default() }
    }

    pub fn bold(mut self) -> Self {
        self.style.bold = true;
        self
    }

    pub fn mono(mut self) -> Self {
        self.style.mono = true;
        self
    }

    pub fn muted(mut self) -> Self {
        self.style.muted = true;
        self
    }

    pub fn link(self, link: Option<Target>) -> Self {
        Self { link, ..self }
    }
}

impl From<&str> for Span {
    fn from(text: &str) -> Self {
        match (text.len() > 200).then(|| Cut::of(text, 60, MAX_SPAN)).flatten() {
            Some(cut) => Self { text: cut.text(&ENGLISH).into(), cut: Some(Box::new(cut)), ..Self::default() },
            None => Self { text: text.into(), ..Self::default() },
        }
    }
}

impl From<String> for Span {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<&Text> for Span {
    fn from(text: &Text) -> Self {
        if text.len() > 200 { text.as_str().into() } else { Self { text: text.shared().clone(), ..Self::default() } }
    }
}

impl From<Marker> for Span {
    fn from(marker: Marker) -> Self {
        Self { text: marker.label, style: Style { marker: Some(marker.tone), ..Style::default() }, ..Self::default() }
    }
}

impl Cut {
    /// `None` unless the text has more than about `lines` lines or `bytes` bytes.
    pub(super) fn of(text: &str, lines: usize, bytes: usize) -> Option<Self> {
        let boundary = |at: usize| (0..=at.min(text.len())).rev().find(|at| text.is_char_boundary(*at)).unwrap_or(0);
        let (start, end) = (&text[..boundary(bytes * 2 / 3)], boundary(text.len().saturating_sub(bytes / 3)));
        let head = memchr::memchr_iter(b'\n', start.as_bytes()).nth(lines * 2 / 3).unwrap_or(start.len());
        let tail = memchr::memrchr_iter(b'\n', &text.as_bytes()[end..]).nth(lines / 3).map_or(end, |at| end + at + 1);
        // The note about the cut takes space too, so a short cut would save nothing.
        if tail < head + 200 {
            return None;
        }
        let amount = match memchr::memchr_iter(b'\n', &text.as_bytes()[head..tail]).count() as u64 {
            0..3 => Amount::Characters(text[head..tail].chars().count() as u64),
            breaks => Amount::Lines(breaks - 1),
        };
        Some(Self { head: text[..head].into(), tail: text[tail..].into(), amount })
    }

    pub(super) fn text(&self, language: &Language) -> String {
        let note = match self.amount {
            Amount::Characters(count) => say_count!(
                language,
                count,
                "{count} character cut here; the JSON export has the whole text",
                "{count} characters cut here; the JSON export has the whole text"
            ),
            Amount::Lines(count) => say_count!(
                language,
                count,
                "{count} line cut here; the JSON export has the whole text",
                "{count} lines cut here; the JSON export has the whole text"
            ),
        };
        format!("{}\n[… {note} …]\n{}", self.head, self.tail)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_web_and_relative_addresses_become_links() {
        for (address, want) in [
            ("HTTPS://example.com/a b?x=(é)", Some("HTTPS://example.com/a%20b?x=%28%C3%A9%29")),
            ("traces/a.zip#top", Some("traces/a.zip#top")),
            ("/\t/example.com", Some("/%09/example.com")),
            (" javascript:alert(1)", None),
            ("java\tscript:alert(1)", None),
            ("javascript&colon;alert(1)", None),
            ("data:text/html,x", None),
            ("file:///etc/passwd", None),
            ("//example.com", None),
            (r"\\server\share", None),
        ] {
            assert_eq!(Target::url(address), want.map(|url| Target::Url(url.into())), "{address}");
        }
    }

    #[test]
    fn long_text_loses_its_middle_and_says_how_much() {
        let text = (1..=1000).map(|number| format!("line {number}")).collect::<Vec<_>>().join("\n");
        let want =
            "line 1\nline 2\nline 3\n[… 995 lines cut here; the JSON export has the whole text …]\nline 999\nline 1000";
        let cut_middle =
            |text: &str, lines, bytes| Cut::of(text, lines, bytes).map_or(text.into(), |cut| cut.text(&ENGLISH));
        assert_eq!(cut_middle(&text, 3, 1000), want);
        assert!(cut_middle(&"é".repeat(1000), 3, 300).contains("[… 850 characters cut here"));
        assert_eq!(cut_middle("a\nb\nc\nd\ne\nf", 3, 1000), "a\nb\nc\nd\ne\nf");
    }
}
