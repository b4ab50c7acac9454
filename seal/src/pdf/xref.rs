//! Reads one cross-reference section, which is a table or a stream.

use lopdf::{Dictionary, Object, Stream};

use super::{syntax::Tokens, values};
use crate::{
    Error, Result,
    limits::{Budget, MAX_STREAM_BYTES},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    Free,
    Plain { offset: usize, generation: u16 },
    Compressed { container: u32, index: u32 },
}

pub struct Section {
    pub offset: usize,
    /// Where the trailer or the stream's object ends.
    pub end: usize,
    /// The stream's object number, unless this is a table.
    pub stream: Option<u32>,
    pub trailer: Dictionary,
    /// Sorted by object number.
    pub entries: Vec<(u32, Entry)>,
}

impl Section {
    pub fn read(bytes: &[u8], offset: usize, budget: &Budget) -> Result<Self> {
        let mut tokens = Tokens::at(bytes, offset);
        let section = if tokens.keyword("xref") {
            read_table(&mut tokens, offset, budget)
        } else {
            read_stream(bytes, &mut tokens, offset, budget)
        };
        budget.scanned_bytes.spend(tokens.position - offset)?;
        let mut section = section?;
        section.entries.sort_by_key(|(number, _)| *number);
        if section.entries.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            return Err(Error::damaged("a cross-reference section lists an object twice"));
        }
        Ok(section)
    }

    pub fn entry(&self, number: u32) -> Option<Entry> {
        self.entries.binary_search_by_key(&number, |(number, _)| *number).ok().map(|index| self.entries[index].1)
    }

    /// Takes the entries of `other` for the objects that this section lacks.
    pub fn fill_from(&mut self, other: Self) {
        self.entries.extend(other.entries);
        self.entries.sort_by_key(|(number, entry)| (*number, *entry == Entry::Free));
        self.entries.dedup_by_key(|(number, _)| *number);
    }
}

fn read_dictionary(tokens: &mut Tokens, budget: &Budget) -> Result<Dictionary> {
    match tokens.source()?.parse(budget)? {
        Object::Dictionary(dictionary) => Ok(dictionary),
        _ => Err(tokens.expected("a trailer")),
    }
}

fn numbers(first: usize, count: usize, budget: &Budget) -> Result<std::ops::Range<u32>> {
    budget.objects.spend(count)?;
    let end = first.checked_add(count).and_then(|end| u32::try_from(end).ok());
    Ok(first as u32..end.ok_or_else(|| Error::damaged("an object's number is too large"))?)
}

fn read_table(tokens: &mut Tokens, offset: usize, budget: &Budget) -> Result<Section> {
    let mut entries = Vec::new();
    while !tokens.keyword("trailer") {
        for number in numbers(tokens.number()?, tokens.number()?, budget)? {
            let (offset, generation) = (tokens.number()?, tokens.number::<usize>()?);
            if tokens.keyword("f") {
                entries.push((number, Entry::Free));
            } else {
                tokens.expect("n")?;
                let generation = generation.try_into().map_err(|_| tokens.expected("a generation"))?;
                entries.push((number, Entry::Plain { offset, generation }));
            }
        }
    }
    let trailer = read_dictionary(tokens, budget)?;
    Ok(Section { offset, end: tokens.position, stream: None, trailer, entries })
}

fn read_stream(bytes: &[u8], tokens: &mut Tokens, offset: usize, budget: &Budget) -> Result<Section> {
    let invalid = || Error::damaged(format_args!("there is no cross-reference section at byte {offset}"));
    let (number, _) = tokens.object_header().map_err(|_| invalid())?;
    let trailer = read_dictionary(tokens, budget)?;
    let start = tokens.stream_start()?.filter(|_| trailer.has_type(b"XRef")).ok_or_else(invalid)?;
    let (data, end) = stream_data(bytes, start, values::size(&trailer, "Length").ok_or_else(invalid)?)?;
    budget.scanned_bytes.spend(end - start)?;
    let data = unpack(&trailer, data, budget)?;

    let sizes = |key| values::entry(&trailer, key).as_array().ok()?.iter().map(values::as_size).collect();
    let widths: Option<Vec<usize>> = sizes("W");
    let Some(&[first @ 0..=8, second @ 1..=8, third @ 0..=8]) = widths.as_deref() else { return Err(invalid()) };
    let index = if trailer.has(b"Index") { sizes("Index") } else { values::size(&trailer, "Size").map(|n| vec![0, n]) };
    let index = index.filter(|index| index.len() % 2 == 0).ok_or_else(invalid)?;

    let mut rows = data.chunks_exact(first + second + third);
    let mut entries = Vec::new();
    for range in index.chunks_exact(2) {
        for number in numbers(range[0], range[1], budget)? {
            let entry = rows.next().and_then(|row| read_row(row, first, second));
            entries.push((number, entry.ok_or_else(invalid)?));
        }
    }
    Ok(Section { offset, end, stream: Some(number), trailer, entries })
}

fn read_row(row: &[u8], first_width: usize, second_width: usize) -> Option<Entry> {
    let value = |bytes: &[u8]| bytes.iter().fold(0u64, |sum, byte| sum << 8 | u64::from(*byte));
    let (kind, rest) = row.split_at(first_width);
    let (second, third) = (value(&rest[..second_width]), value(&rest[second_width..]));
    match if kind.is_empty() { 1 } else { value(kind) } {
        0 => Some(Entry::Free),
        1 => Some(Entry::Plain { offset: second.try_into().ok()?, generation: third.try_into().ok()? }),
        2 => Some(Entry::Compressed { container: second.try_into().ok()?, index: third.try_into().ok()? }),
        _ => None,
    }
}

/// A stream's data, and where its object ends.
pub fn stream_data(bytes: &[u8], start: usize, length: usize) -> Result<(&[u8], usize)> {
    let data = bytes.get(start..start.saturating_add(length)).ok_or_else(|| Error::damaged("a stream is cut off"))?;
    let mut tokens = Tokens::at(bytes, start + length);
    tokens.expect("endstream")?;
    tokens.expect("endobj")?;
    Ok((data, tokens.position))
}

pub fn unpack(dictionary: &Dictionary, data: &[u8], budget: &Budget) -> Result<Vec<u8>> {
    // lopdf would ignore what other readers look up, and so unpack other bytes than they do.
    if ["Filter", "DecodeParms"].iter().any(|key| !values::references_in(values::entry(dictionary, key)).is_empty()) {
        return Err(Error::damaged("a stream's filter refers to another object"));
    }
    // Each filter of a chain could unpack up to the limit, and only the last one's output would be counted.
    let filters = values::entry(dictionary, "Filter").as_array().map_or(1, Vec::len);
    budget.unpacked_bytes.spend(filters.saturating_sub(1).saturating_mul(MAX_STREAM_BYTES))?;
    let unpacked = Stream::new(dictionary.clone(), data.to_vec()).get_plain_content_with_limit(MAX_STREAM_BYTES);
    budget.unpacked_bytes.spend(unpacked.as_ref().map_or(0, Vec::len))?;
    unpacked.map_err(|error| match error {
        lopdf::Error::Decompress(lopdf::DecompressError::MemoryLimitExceeded { .. }) => {
            Error::too_many(MAX_STREAM_BYTES, "bytes in one compressed stream")
        }
        error => Error::damaged(format_args!("a stream cannot be unpacked: {error}")),
    })
}
