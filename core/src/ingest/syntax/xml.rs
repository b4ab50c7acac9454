//! A cursor over XML, for readers that descend element by element. It holds neither a tree nor the file.

use std::{
    borrow::Cow,
    io::{BufRead, Read},
};

use encoding_rs::{Encoding, UTF_8};
use quick_xml::{
    Reader,
    errors::{Error as XmlError, IllFormedError},
    escape::resolve_xml_entity,
    events::{BytesRef, BytesStart, Event, attributes::Attributes},
};

use super::utf8_reader::Utf8Reader;
use crate::{
    base::{Code, Error, Result},
    ingest::syntax::RepeatBudget,
    model::Text,
};

/// The nesting limit. Readers are recursive, so this bounds their stack use.
const MAX_DEPTH: usize = 100;

const MAX_ATTRIBUTES: usize = 1000;
const MAX_COMMENTS: usize = 16;

pub struct Xml<'a> {
    reader: Reader<Utf8Reader<'a>>,
    /// The size of the whole file, in bytes.
    pub size: usize,
    pub repeats: RepeatBudget,
    /// The last few comments right inside the root, where Node's test runner has its summary.
    pub comments: Vec<String>,
    /// The bytes of the last event.
    buffer: Vec<u8>,
    depth: usize,
    /// The last element was `<empty/>`, and its end is still to be reported.
    in_empty: bool,
}

pub struct Element {
    tag: BytesStart<'static>,
    /// The length of the namespace prefix. Readers ask for the name several times.
    prefix: usize,
}

impl<'a> Xml<'a> {
    /// `head` is the start of `input`, where the encoding is declared.
    pub fn new(input: impl Read + 'a, head: &[u8], size: usize) -> Self {
        let mut reader = Reader::from_reader(Utf8Reader::new(input, declared_encoding(head).unwrap_or(UTF_8)));
        reader.config_mut().allow_dangling_amp = true;
        let repeats = RepeatBudget::for_file(size);
        Self { reader, size, repeats, comments: Vec::new(), buffer: Vec::new(), depth: 0, in_empty: false }
    }

    /// How many bytes have been read.
    pub fn position(&self) -> u64 {
        self.reader.buffer_position()
    }

    /// The file's encoding, if some of the bytes so far were not valid in it.
    pub fn damaged(&self) -> Option<&'static Encoding> {
        self.reader.get_ref().damaged
    }

    /// Enters the next child of the current element. At the end of that element, leaves it and returns `None`.
    ///
    /// Consume each child, by `child` until `None`, by [`Self::text`] or by [`Self::skip`].
    pub fn child(&mut self) -> Result<Option<Element>> {
        self.advance(None)
    }

    /// The text of the current element, its descendants' included. Leaves the element.
    pub fn text(&mut self) -> Result<String> {
        let mut text = String::new();
        while self.text_until_child(&mut text)?.is_some() {
            text += &self.text()?;
        }
        Ok(text)
    }

    /// Like [`Self::child`], and appends the text before that child.
    pub fn text_until_child(&mut self, text: &mut String) -> Result<Option<Element>> {
        self.advance(Some(text))
    }

    /// Leaves the current element.
    pub fn skip(&mut self) -> Result<()> {
        while self.child()?.is_some() {
            self.skip()?;
        }
        Ok(())
    }

    /// Calls `take` with the name and the value of each attribute.
    pub fn attributes<'e>(&self, element: &'e Element, mut take: impl FnMut(&'e str, Cow<'e, str>)) -> Result<()> {
        let mut attributes: Attributes<'e> = element.tag.attributes();
        // One search of the whole tag is faster than one of each value.
        let has_references = memchr::memchr(b'&', element.tag.as_bytes()).is_some();
        for (index, attribute) in attributes.with_checks(false).enumerate() {
            if index == MAX_ATTRIBUTES {
                let cause = format!("<{}> has more than {MAX_ATTRIBUTES} attributes", element.name());
                return Err(self.error(Code::TooLarge, cause).hint("write them as properties"));
            }
            let attribute = attribute.map_err(|_| {
                let cause = format!("an attribute of <{}> is not written as name=\"value\"", element.name());
                self.error(Code::Malformed, cause).hint("its producer may not escape quotes: write them as &quot;")
            })?;
            take(attribute.key.0, if has_references { unescape(attribute.value) } else { attribute.value });
        }
        Ok(())
    }

    /// The values of the attributes that have these names.
    pub fn values<const N: usize>(&self, element: &Element, names: [&str; N]) -> Result<[Option<Text>; N]> {
        let mut values = [const { None }; N];
        self.attributes(element, |name, value| {
            if let Some(index) = names.iter().position(|wanted| *wanted == name) {
                values[index] = Text::trimmed(&value);
            }
        })?;
        Ok(values)
    }

    /// The texts of the children that have these names. Leaves the current element.
    pub fn texts<const N: usize>(&mut self, names: [&str; N]) -> Result<[Option<Text>; N]> {
        let mut texts = [const { None }; N];
        while let Some(child) = self.child()? {
            match names.iter().position(|wanted| *wanted == child.name()) {
                Some(index) => texts[index] = Text::block(&self.text()?),
                None => self.skip()?,
            }
        }
        Ok(texts)
    }

    /// An error at the current line.
    pub fn error(&self, code: Code, cause: impl ToString) -> Error {
        Error { line: Some(self.reader.get_ref().line()), ..Error::new(code, cause) }
    }

    fn advance(&mut self, mut text: Option<&mut String>) -> Result<Option<Element>> {
        if std::mem::take(&mut self.in_empty) {
            self.depth -= 1;
            return Ok(None);
        }
        // Otherwise the indentation before each element is an event of its own.
        self.reader.config_mut().trim_text_start = text.is_none();
        let start = loop {
            self.buffer.clear();
            match (self.reader.read_event_into(&mut self.buffer), &mut text) {
                (Ok(Event::Start(start)), _) => break start.into_owned(),
                (Ok(Event::Empty(start)), _) => {
                    self.in_empty = true;
                    break start.into_owned();
                }
                (Ok(Event::Eof), _) if self.depth > 0 => return Err(self.cut_off()),
                (Ok(Event::End(_) | Event::Eof), _) => {
                    self.depth = self.depth.saturating_sub(1);
                    return Ok(None);
                }
                (Ok(Event::Text(part)), Some(text)) => text.push_str(&part),
                (Ok(Event::CData(part)), Some(text)) => text.push_str(&part),
                (Ok(Event::GeneralRef(reference)), Some(text)) => push_reference(text, &reference),
                (Ok(Event::Comment(comment)), _) if self.depth == 1 && comment.len() < 2000 => {
                    self.comments.drain(..self.comments.len().saturating_sub(MAX_COMMENTS));
                    self.comments.push(comment.trim().into());
                }
                (Ok(Event::DocType(_)), _) => {
                    return Err(self
                        .error(Code::Doctype, "the file has a DOCTYPE, which could pull in other files")
                        .hint("remove the <!DOCTYPE …> declaration: a test report needs none"));
                }
                (Ok(_), _) => {}
                (Err(fault), _) => return Err(self.malformed(&fault)),
            }
        };
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            let cause = format!("elements are nested more than {MAX_DEPTH} deep");
            return Err(self.error(Code::TooLarge, cause).hint("flatten the suites"));
        }
        let prefix = start.name().into_inner().bytes().position(|byte| byte == b':').map_or(0, |colon| colon + 1);
        Ok(Some(Element { tag: start, prefix }))
    }

    #[cold]
    fn malformed(&mut self, fault: &XmlError) -> Error {
        let cause = match fault {
            XmlError::Io(error) => return Error::new(Code::Io, error).hint("check the path and its permissions"),
            XmlError::Syntax(_) if self.reader.get_mut().fill_buf().is_ok_and(<[u8]>::is_empty) => {
                return self.cut_off();
            }
            XmlError::IllFormed(IllFormedError::MismatchedEndTag { expected, found }) => {
                format!("<{expected}> is closed by </{found}>")
            }
            other => other.to_string(),
        };
        self.error(Code::Malformed, format!("the XML is not well-formed: {cause}"))
            .hint("correct that line, or write the report again")
    }

    #[cold]
    fn cut_off(&self) -> Error {
        Error { line: Some(self.reader.get_ref().line()), ..Error::cut_off() }
    }
}

impl Element {
    /// The name without a namespace prefix.
    pub fn name(&self) -> &str {
        &self.tag.name().into_inner()[self.prefix..]
    }
}

/// The names of the root element and of its first child. A DOCTYPE is skipped here, and rejected later by the reader.
pub fn first_names(text: &str) -> Result<(String, Option<String>)> {
    let mut xml = Xml::new(text.as_bytes(), &[], text.len());
    let root = match xml.child() {
        Ok(root) => root.ok_or_else(|| xml.cut_off())?,
        Err(error) if error.code == Code::Doctype => xml.child().ok().flatten().ok_or(error)?,
        Err(error) => return Err(error),
    };
    Ok((root.name().into(), xml.child().ok().flatten().map(|child| child.name().into())))
}

/// The encoding in the XML declaration. A declaration that is readable as ASCII cannot be in UTF-16, whatever it says,
/// so `output_encoding` maps that to UTF-8.
pub fn declared_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let end = memchr::memchr(b'>', &bytes[..bytes.len().min(256)])?;
    match Reader::from_str(str::from_utf8(&bytes[..=end]).ok()?.trim_start()).read_event() {
        Ok(Event::Decl(declaration)) => declaration.encoder().map(Encoding::output_encoding),
        _ => None,
    }
}

/// Unlike a conforming parser, this keeps line breaks, a stray `&` and references to control characters.
pub fn unescape(raw: Cow<'_, str>) -> Cow<'_, str> {
    if !raw.contains('&') {
        return raw;
    }
    let mut text = String::with_capacity(raw.len());
    let mut pieces = raw.split('&');
    text.extend(pieces.next());
    for piece in pieces {
        match piece.split_once(';') {
            Some((name, rest)) => {
                push_reference(&mut text, name);
                text.push_str(rest);
            }
            None => text.extend(["&", piece]),
        }
    }
    Cow::Owned(text)
}

fn push_reference(text: &mut String, name: &str) {
    match resolve_xml_entity(name) {
        Some(value) => text.push_str(value),
        None => match BytesRef::new(name).resolve_char_ref() {
            Ok(Some(character)) => text.push(character),
            _ if matches!(name, "#0" | "#x0" | "#x00") => {}
            _ => text.extend(["&", name, ";"]),
        },
    }
}
