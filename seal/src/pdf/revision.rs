//! Reads the objects of one revision, when they are asked for.

use std::rc::Rc;

use lopdf::{Dictionary, Object, ObjectId, Stream};

use super::{
    file::{File, Layout},
    syntax::{Source, Tokens},
    values,
    xref::{Entry, Section, stream_data, unpack},
};
use crate::{Error, Result};

pub struct ObjectStream {
    data: Vec<u8>,
    /// Each object's number, and its offset in `data`.
    objects: Vec<(u32, usize)>,
}

/// The file as it was after one update, or as it was first written.
#[derive(Clone, Copy)]
pub struct Revision<'a> {
    pub file: &'a File<'a>,
    pub(super) index: usize,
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
