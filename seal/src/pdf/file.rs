//! A PDF as a list of revisions, whose objects are read when they are asked for.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use lopdf::{Dictionary, Object, ObjectId, Stream};
use memchr::memmem;

use super::{
    is_pdf,
    syntax::{Source, Tokens},
    values,
    xref::{Entry, Section, stream_data, unpack},
};
use crate::{
    Error, ErrorKind, Result,
    limits::{Budget, MAX_REVISIONS},
};

/// How many `startxref` keywords are tried, from the end, before a file counts as damaged.
const MAX_ENDINGS: usize = 8;

pub struct File<'a> {
    pub bytes: &'a [u8],
    /// The oldest first. There is at least one.
    revisions: Vec<Layout>,
    /// By their offset.
    object_streams: RefCell<BTreeMap<usize, Rc<ObjectStream>>>,
    pub budget: Budget,
}

pub struct Layout {
    pub section: Section,
    /// Just after `%%EOF`.
    pub marker_end: usize,
    /// After the line break that may follow `%%EOF`.
    pub end: usize,
}

struct ObjectStream {
    data: Vec<u8>,
    /// Each object's number, and its offset in `data`.
    objects: Vec<(u32, usize)>,
}

/// The file as it was after one update, or as it was first written.
#[derive(Clone, Copy)]
pub struct Revision<'a> {
    pub file: &'a File<'a>,
    index: usize,
}

impl<'a> File<'a> {
    /// If the file's end is damaged, this reads the revisions before it. See [`Self::trailing_bytes`].
    pub fn read(bytes: &'a [u8]) -> Result<Self> {
        if !is_pdf(bytes) {
            return Err(Error::refused("this is not a PDF", "give a PDF, such as `testprint export --pdf` writes"));
        }
        let budget = Budget::default();
        let mut first_error = None;
        for ending in memmem::rfind_iter(bytes, b"startxref").take(MAX_ENDINGS) {
            match read_revisions(bytes, ending, &budget) {
                Ok(revisions) => return Ok(Self { bytes, revisions, object_streams: RefCell::default(), budget }),
                Err(error) if error.kind == ErrorKind::Malformed => _ = first_error.get_or_insert(error),
                Err(error) => return Err(error),
            }
        }
        Err(first_error.unwrap_or_else(|| Error::damaged("it is cut off")))
    }

    pub fn revisions(&self) -> impl Iterator<Item = Revision<'_>> {
        (0..self.revisions.len()).map(|index| Revision { file: self, index })
    }

    pub fn latest(&self) -> Revision<'_> {
        Revision { file: self, index: self.revisions.len() - 1 }
    }

    /// What follows the last revision.
    pub fn trailing_bytes(&self) -> &'a [u8] {
        &self.bytes[self.latest().layout().end..]
    }
}

fn read_revisions(bytes: &[u8], ending: usize, budget: &Budget) -> Result<Vec<Layout>> {
    let mut next = Some(read_ending(bytes, ending, budget)?.0);
    let mut revisions: Vec<Layout> = Vec::new();
    while let Some(offset) = next {
        if revisions.len() == MAX_REVISIONS {
            return Err(Error::too_many(MAX_REVISIONS, "revisions"));
        }
        let mut section = Section::read(bytes, offset, budget)?;
        if section.trailer.has(b"Encrypt") {
            return Err(Error::refused("the PDF is encrypted", "use the PDF as it was exported, without a password"));
        }
        if let Some(hybrid) = values::size(&section.trailer, "XRefStm") {
            section.fill_from(Section::read(bytes, hybrid, budget)?);
        }
        next = values::size(&section.trailer, "Prev");
        let mut section_end = section.end;
        // A linearized file starts with its first page's section, which points ahead to the main one.
        if let Some(main) = next.take_if(|main| *main > offset) {
            let main = Section::read(bytes, main, budget)?;
            section_end = if main.trailer.has(b"Prev") { 0 } else { main.end };
            section.fill_from(main);
        }
        let (start, marker_end, end) = read_ending(bytes, section_end, budget)?;
        let is_in_order = revisions.last().map_or(marker_end > ending, |later| end <= later.section.offset);
        if start != offset || !is_in_order {
            return Err(Error::damaged("its revisions are out of order"));
        }
        revisions.push(Layout { section, marker_end, end });
    }
    revisions.reverse();
    Ok(revisions)
}

/// Reads `startxref 123 %%EOF`, and gives the offset, the end of the marker and the end of its line.
fn read_ending(bytes: &[u8], position: usize, budget: &Budget) -> Result<(usize, usize, usize)> {
    let mut tokens = Tokens::at(bytes, position);
    tokens.expect("startxref")?;
    tokens.skip_space();
    // Readers search for the last `startxref`, and would find one in a comment.
    if tokens.skip(b"%") {
        return Err(tokens.expected("a number"));
    }
    let offset = tokens.number()?;
    tokens.skip_space();
    budget.scanned_bytes.spend(tokens.position - position)?;
    if !tokens.skip(b"%%EOF") {
        return Err(tokens.expected("`%%EOF`"));
    }
    let marker_end = tokens.position;
    tokens.skip_line_end();
    Ok((offset, marker_end, tokens.position))
}

impl<'a> Revision<'a> {
    /// Counted from 1.
    pub fn number(self) -> usize {
        self.index + 1
    }

    pub fn layout(self) -> &'a Layout {
        &self.file.revisions[self.index]
    }

    /// The file up to this revision's end. An object that reached further would be completed by a later update.
    fn bytes(self) -> &'a [u8] {
        &self.file.bytes[..self.layout().end]
    }

    pub fn trailer(self) -> &'a Dictionary {
        &self.layout().section.trailer
    }

    fn sections(self) -> impl Iterator<Item = &'a Section> {
        self.file.revisions[..=self.index].iter().rev().map(|layout| &layout.section)
    }

    /// `None` if the object is free or was never defined.
    pub fn entry(self, number: u32) -> Option<Entry> {
        self.sections().find_map(|section| section.entry(number)).filter(|entry| *entry != Entry::Free)
    }

    /// The number and generation of an object that exists.
    pub fn id(self, number: u32) -> Option<ObjectId> {
        self.entry(number)
            .map(|entry| (number, if let Entry::Plain { generation, .. } = entry { generation } else { 0 }))
    }

    /// The numbers of all objects that exist.
    pub fn numbers(self) -> Vec<u32> {
        let mut entries: Vec<_> = self.sections().flat_map(|section| &section.entries).collect();
        entries.sort_by_key(|(number, _)| *number);
        entries.dedup_by_key(|(number, _)| *number);
        entries.into_iter().filter(|(_, entry)| *entry != Entry::Free).map(|(number, _)| *number).collect()
    }

    /// One more than the highest object number that is in use or reserved.
    pub fn size(self) -> usize {
        let highest = self.sections().flat_map(|section| [section.entries.last().map(|last| last.0), section.stream]);
        let stated = values::size(self.trailer(), "Size").unwrap_or(1);
        stated.max((highest.flatten().max().unwrap_or(0) as usize).saturating_add(1))
    }

    /// Gives `read` an object's source and the tokens after it.
    fn with_source<T>(self, number: u32, read: impl FnOnce(Source, &mut Tokens) -> Result<T>) -> Result<T> {
        let missing = || Error::damaged(format_args!("object {number} is not where the file says"));
        let stream;
        let (mut tokens, header) = match self.entry(number) {
            Some(Entry::Plain { offset, generation }) => (Tokens::at(self.bytes(), offset), Some(generation)),
            Some(Entry::Compressed { container, index }) => {
                stream = self.object_stream(container)?;
                let (_, offset) = stream.objects.get(index as usize).filter(|it| it.0 == number).ok_or_else(missing)?;
                (Tokens::at(&stream.data, *offset), None)
            }
            _ => return Err(missing()),
        };
        let start = tokens.position;
        let result = match header {
            Some(generation) if tokens.object_header().ok() != Some((number, generation)) => Err(missing()),
            _ => tokens.source().and_then(|source| read(source, &mut tokens)),
        };
        self.file.budget.scanned_bytes.spend(tokens.position - start + tokens.looked_ahead)?;
        result
    }

    /// The numbers of the objects that an object refers to. Fails if the object does not end within this revision.
    pub fn references(self, number: u32) -> Result<Vec<u32>> {
        let (references, is_stream) =
            self.with_source(number, |source, tokens| Ok((source.references, tokens.keyword("stream"))))?;
        if let Some(id) = self.id(number).filter(|_| is_stream) {
            self.object_end(id)?;
        }
        Ok(references)
    }

    /// Null if there is no such object. A stream comes without its data: see [`Self::data`].
    pub fn object(self, id: ObjectId) -> Result<Object> {
        if self.id(id.0) != Some(id) {
            return Ok(Object::Null);
        }
        let is_plain = matches!(self.entry(id.0), Some(Entry::Plain { .. }));
        self.with_source(id.0, |source, tokens| match source.parse(&self.file.budget)? {
            Object::Dictionary(dictionary) if is_plain => Ok(match tokens.stream_start()? {
                Some(start) => Object::Stream(Stream::with_position(dictionary, start)),
                None => Object::Dictionary(dictionary),
            }),
            value => Ok(value),
        })
    }

    /// Where an object ends that is not in an object stream.
    pub fn object_end(self, id: ObjectId) -> Result<usize> {
        match self.object(id)? {
            Object::Stream(stream) => Ok(self.data_and_end(&stream)?.1),
            _ => self.with_source(id.0, |_, tokens| tokens.expect("endobj").map(|()| tokens.position)),
        }
    }

    fn data_and_end(self, stream: &Stream) -> Result<(&'a [u8], usize)> {
        let place = stream.start_position.zip(values::as_size(&self.get(&stream.dict, "Length")?));
        let (start, length) = place.ok_or_else(|| Error::damaged("a stream has no length"))?;
        let (data, end) = stream_data(self.bytes(), start, length)?;
        self.file.budget.scanned_bytes.spend(end - start - length)?;
        Ok((data, end))
    }

    /// A stream's data as it is stored.
    pub fn data(self, stream: &Stream) -> Result<&'a [u8]> {
        let (data, _) = self.data_and_end(stream)?;
        self.file.budget.scanned_bytes.spend(data.len()).map(|()| data)
    }

    pub fn unpacked(self, stream: &Stream) -> Result<Vec<u8>> {
        unpack(&stream.dict, self.data(stream)?, &self.file.budget)
    }

    fn object_stream(self, number: u32) -> Result<Rc<ObjectStream>> {
        let invalid = || Error::damaged(format_args!("object {number} is no object stream"));
        let Some(Entry::Plain { offset, generation }) = self.entry(number) else { return Err(invalid()) };
        if let Some(known) = self.file.object_streams.borrow().get(&offset) {
            return Ok(known.clone());
        }
        let Object::Stream(stream) = self.object((number, generation))? else { return Err(invalid()) };
        // A length inside an object stream could lead back to this one.
        let length = values::entry(&stream.dict, "Length").as_reference();
        if length.is_ok_and(|id| !matches!(self.entry(id.0), Some(Entry::Plain { .. }))) {
            return Err(invalid());
        }
        let data = self.unpacked(&stream)?;
        let (count, first) =
            values::size(&stream.dict, "N").zip(values::size(&stream.dict, "First")).ok_or_else(invalid)?;
        self.file.budget.unpacked_bytes.spend(count.saturating_mul(size_of::<(u32, usize)>()))?;
        let mut tokens = Tokens::at(data.get(..first).ok_or_else(invalid)?, 0);
        let objects = (0..count).map(|_| Ok((tokens.number()?, first.saturating_add(tokens.number()?))));
        let objects = objects.collect::<Result<Vec<_>>>()?;
        let stream = Rc::new(ObjectStream { data, objects });
        self.file.object_streams.borrow_mut().insert(offset, stream.clone());
        Ok(stream)
    }

    pub fn object_stream_length(self, number: u32) -> Result<usize> {
        Ok(self.object_stream(number)?.objects.len())
    }

    pub fn resolve(self, value: &Object) -> Result<Object> {
        match value {
            Object::Reference(id) => match self.object(*id)? {
                Object::Reference(_) => Err(Error::damaged(format_args!("object {} is only a reference", id.0))),
                value => Ok(value),
            },
            _ => Ok(value.clone()),
        }
    }

    pub fn get(self, dictionary: &Dictionary, key: &str) -> Result<Object> {
        self.resolve(values::entry(dictionary, key))
    }

    /// Empty for null.
    pub fn to_dictionary(self, value: &Object) -> Result<Dictionary> {
        match self.resolve(value)? {
            Object::Dictionary(dictionary) => Ok(dictionary),
            Object::Null => Ok(Dictionary::new()),
            _ => Err(Error::damaged("a value that must be a dictionary is not")),
        }
    }

    /// Empty if the key is missing.
    pub fn dictionary(self, dictionary: &Dictionary, key: &str) -> Result<Dictionary> {
        self.to_dictionary(values::entry(dictionary, key))
    }

    /// Empty if the key is missing.
    pub fn array(self, dictionary: &Dictionary, key: &str) -> Result<Vec<Object>> {
        match self.get(dictionary, key)? {
            Object::Array(items) => Ok(items),
            Object::Null => Ok(Vec::new()),
            _ => Err(Error::damaged(format_args!("/{key} is not an array"))),
        }
    }

    pub fn text(self, dictionary: &Dictionary, key: &str) -> Result<Option<String>> {
        Ok(lopdf::decode_text_string(&self.get(dictionary, key)?).ok())
    }

    pub fn catalog(self) -> Result<(ObjectId, Dictionary)> {
        let id =
            values::entry(self.trailer(), "Root").as_reference().map_err(|_| Error::damaged("it has no catalog"))?;
        Ok((id, self.dictionary(self.trailer(), "Root")?))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pdf(objects: &str, entries: &str, trailer: &str) -> Vec<u8> {
        let start = format!("%PDF-1.7\n{objects}\n");
        format!("{start}xref\n{entries}\ntrailer<<{trailer}>>\nstartxref\n{}\n%%EOF\n", start.len()).into()
    }

    #[test]
    fn a_section_that_is_its_own_predecessor_is_refused() {
        assert!(File::read(&pdf("", "", "")).is_ok());
        assert!(File::read(&pdf("", "", "/Prev 10")).is_err_and(|error| error.cause.contains("out of order")));
    }

    #[test]
    fn an_object_must_end_within_its_revision() {
        let mut bytes = pdf("1 0 obj<</Length 100>>stream\n", "1 1 9 0 n", "");
        bytes.resize(9 + 29 + 100, b' ');
        bytes.extend(b"endstream endobj");
        let error = File::read(&bytes).unwrap().latest().references(1).unwrap_err();
        assert!(error.cause.contains("a stream is cut off"), "{error}");
    }

    #[test]
    fn bytes_that_are_read_ahead_count_against_the_limit() {
        let bytes = pdf(&format!("1 0 obj 7 ({})", "a".repeat(1000)), "1 1 9 0 n", "");
        let file = File::read(&bytes).unwrap();
        file.budget.scanned_bytes.spend((1 << 30) - 500).unwrap();
        assert_eq!(file.latest().object((1, 0)).unwrap_err().kind, ErrorKind::TooLarge);
    }
}
