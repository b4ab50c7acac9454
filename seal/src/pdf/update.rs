//! Writes an incremental update: the objects that are new or changed, and a cross-reference section for them.

use std::{collections::BTreeMap, ops::Range};

use lopdf::{Dictionary, Object, ObjectId, Stream, StringFormat, Writer};

use super::{Revision, values};
use crate::{Error, Result};

/// Room for four numbers, which are known only when the whole update is written.
const BYTE_RANGE_WIDTH: usize = 48;

pub struct Update<'a> {
    base: Revision<'a>,
    next_number: u32,
    objects: BTreeMap<ObjectId, Object>,
}

/// An update that lacks only the value of its signature.
pub struct Unsigned {
    pub bytes: Vec<u8>,
    /// The place of `/Contents` in `bytes`, with its angle brackets.
    pub gap: Range<usize>,
}

impl<'a> Update<'a> {
    /// New objects get numbers from `first_number` on.
    pub fn new(base: Revision<'a>, first_number: usize) -> Result<Self> {
        let next_number = i32::try_from(first_number).map_err(|_| Error::damaged("an object's number is too large"))?;
        Ok(Self { base, next_number: next_number as u32, objects: BTreeMap::new() })
    }

    pub fn reserve(&mut self) -> ObjectId {
        self.next_number += 1;
        (self.next_number - 1, 0)
    }

    pub fn set(&mut self, id: ObjectId, value: impl Into<Object>) {
        self.objects.insert(id, value.into());
    }

    pub fn add(&mut self, value: impl Into<Object>) -> ObjectId {
        let id = self.reserve();
        self.set(id, value);
        id
    }

    /// Sets a key of `owner`, or the object that the key refers to. Returns whether `owner` itself changed.
    pub fn set_entry(&mut self, owner: &mut Dictionary, key: &str, value: impl Into<Object>) -> bool {
        let target = values::entry(owner, key).as_reference().ok().filter(|id| self.base.id(id.0) == Some(*id));
        match target {
            Some(id) => self.set(id, value),
            None => owner.set(key, value),
        }
        target.is_none()
    }

    /// Writes the objects, and `signature` as the object `id` with `room` bytes for its value.
    pub fn finish(
        mut self,
        id: ObjectId,
        signature: Dictionary,
        room: usize,
        version_id: [u8; 16],
    ) -> Result<Unsigned> {
        let start = self.base.file.bytes.len();
        let mut bytes = if self.base.file.bytes.ends_with(b"\n") { Vec::new() } else { b"\n".to_vec() };
        let mut offsets = BTreeMap::new();
        for (id, value) in &self.objects {
            offsets.insert(*id, start + bytes.len());
            write_object(&mut bytes, *id, value)?;
        }

        offsets.insert(id, start + bytes.len());
        bytes.extend(format!("{} {} obj\n<</ByteRange", id.0, id.1).bytes());
        let byte_range = bytes.len();
        bytes.extend(format!("{:BYTE_RANGE_WIDTH$}/Contents", "").bytes());
        let gap = bytes.len()..bytes.len() + 2 * room + 2;
        bytes.push(b'<');
        bytes.resize(gap.end - 1, b'0');
        bytes.push(b'>');
        let mut entries = Vec::new();
        write_value(&mut entries, &signature.into())?;
        bytes.extend(&entries[b"<<".len()..]);
        bytes.extend(b"\nendobj\n");

        let section = start + bytes.len();
        // Some readers refuse a file that has both kinds of section.
        if self.base.layout().section.stream.is_some() {
            let id = self.reserve();
            offsets.insert(id, section);
            write_object(&mut bytes, id, &xref_stream(self.trailer(version_id)?, &offsets).into())?;
        } else {
            bytes.extend(b"xref\n0 1\n0000000000 65535 f \n");
            for ((number, generation), offset) in offsets {
                bytes.extend(format!("{number} 1\n{offset:010} {generation:05} n \n").bytes());
            }
            bytes.extend(b"trailer\n");
            write_value(&mut bytes, &self.trailer(version_id)?.into())?;
            bytes.push(b'\n');
        }
        bytes.extend(format!("startxref\n{section}\n%%EOF\n").bytes());

        let range = format!("[0 {} {} {}]", start + gap.start, start + gap.end, bytes.len() - gap.end);
        bytes[byte_range..][..range.len()].copy_from_slice(range.as_bytes());
        Ok(Unsigned { bytes, gap })
    }

    fn trailer(&self, version_id: [u8; 16]) -> Result<Dictionary> {
        let earlier = self.base.trailer();
        let mut trailer = Dictionary::new();
        for key in ["Root", "Info"].into_iter().filter(|key| earlier.has(key.as_bytes())) {
            trailer.set(key, values::entry(earlier, key).clone());
        }
        // The first part names the document, and the second this version of it.
        let version = Object::String(version_id.into(), StringFormat::Hexadecimal);
        let document = self.base.array(earlier, "ID")?.into_iter().next().unwrap_or_else(|| version.clone());
        trailer.set("ID", vec![document, version]);
        trailer.set("Size", self.next_number);
        trailer.set("Prev", self.base.layout().section.offset as i64);
        Ok(trailer)
    }
}

impl Unsigned {
    /// Puts the signature's value in its place, and gives the finished update.
    pub fn fill(mut self, value: &[u8]) -> Result<Vec<u8>> {
        let digits = crate::crypto::hexadecimal(value);
        let room = &mut self.bytes[self.gap.start + 1..self.gap.end - 1];
        let too_large = || Error::refused("the signature is too large for a PDF/A file", "give fewer certificates");
        room.get_mut(..digits.len()).ok_or_else(too_large)?.copy_from_slice(digits.as_bytes());
        Ok(self.bytes)
    }
}

fn xref_stream(mut trailer: Dictionary, offsets: &BTreeMap<ObjectId, usize>) -> Stream {
    let (mut index, mut rows) = (Vec::<Object>::new(), Vec::new());
    for ((number, generation), offset) in offsets {
        index.extend([(*number).into(), 1.into()]);
        rows.push(1);
        rows.extend(&(*offset as u64).to_be_bytes()[3..]);
        rows.extend(generation.to_be_bytes());
    }
    trailer.set("Type", "XRef");
    trailer.set("Index", index);
    trailer.set("W", vec![1.into(), 5.into(), 2.into()]);
    Stream::new(trailer, rows)
}

fn write_object(bytes: &mut Vec<u8>, (number, generation): ObjectId, value: &Object) -> Result<()> {
    bytes.extend(format!("{number} {generation} obj\n").bytes());
    write_value(bytes, value)?;
    bytes.extend(b"\nendobj\n");
    Ok(())
}

fn write_value(bytes: &mut Vec<u8>, value: &Object) -> Result<()> {
    Writer::write_object(bytes, value).map_err(Error::damaged)
}
