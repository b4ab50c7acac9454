//! The entries of the cross-reference stream. A long report has a million objects, nearly all of them tags that follow
//! each other in an object stream, so the entries are kept as ranges.

use super::writer::ObjectNumber;

/// Where an object is.
#[derive(Clone, Copy)]
pub enum Location {
    Offset(u64),
    /// The object stream, and the index in it.
    InObjectStream(ObjectNumber, u16),
}

#[derive(Default)]
pub struct CrossReferences(Vec<EntryRange>);

/// Objects with consecutive numbers, whose entries count up from `entry`.
struct EntryRange {
    first: u32,
    count: u32,
    /// A one-byte type, a five-byte field and a two-byte field.
    entry: u64,
}

impl CrossReferences {
    pub fn add(&mut self, id: ObjectNumber, location: Location) {
        let entry = match location {
            Location::Offset(offset) => 1 << 56 | offset << 16,
            Location::InObjectStream(stream, index) => 2 << 56 | u64::from(stream.0) << 16 | u64::from(index),
        };
        match self.0.last_mut() {
            Some(last) if last.first + last.count == id.0 && last.entry + u64::from(last.count) == entry => {
                last.count += 1;
            }
            _ => self.0.push(EntryRange { first: id.0, count: 1, entry }),
        }
    }

    /// The entry of each object below `size`, as a row of PNG's Up filter. Most entries differ from the one before by
    /// one, so the differences compress far better.
    pub fn into_rows(mut self, size: u32) -> impl Iterator<Item = [u8; 9]> {
        const UP_FILTER: u8 = 2;
        /// Object 0 is free, and has the highest generation.
        const FIRST_ENTRY: u64 = 0xFFFF;
        self.0.push(EntryRange { first: 0, count: 1, entry: FIRST_ENTRY });
        self.0.sort_unstable_by_key(|range| range.first);
        let (mut ranges, mut above) = (self.0.into_iter().peekable(), [0; 8]);
        (0..size).map(move |id| {
            while ranges.next_if(|range| range.first + range.count <= id).is_some() {}
            // A number that was reserved and never used is free.
            let range = ranges.peek().filter(|range| range.first <= id);
            let entry = range.map_or(0, |range| range.entry + u64::from(id - range.first)).to_be_bytes();
            let mut row = [UP_FILTER; 9];
            for (difference, (byte, above)) in row[1..].iter_mut().zip(entry.iter().zip(above)) {
                *difference = byte.wrapping_sub(above);
            }
            above = entry;
            row
        })
    }
}
