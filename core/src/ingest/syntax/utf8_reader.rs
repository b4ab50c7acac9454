//! Decodes a file to UTF-8 one buffer at a time, so that a large file and its results are never both in memory.

use std::{
    io::{self, BufRead, Read},
    mem::replace,
};

use encoding_rs::{Decoder, Encoding, UTF_8};

const SIZE: usize = 64 << 10;

pub struct Utf8Reader<'a> {
    input: Box<dyn Read + 'a>,
    encoding: &'static Encoding,
    /// Created only if the input is not valid UTF-8.
    decoder: Option<Decoder>,
    started: bool,
    ended: bool,
    /// Bytes that are read but not yet decoded. Between buffers, this is at most one incomplete character.
    raw: Vec<u8>,
    text: String,
    position: usize,
    /// The number of line breaks in all earlier buffers.
    lines: usize,
    /// The encoding, if some bytes were not valid in it.
    pub damaged: Option<&'static Encoding>,
}

impl<'a> Utf8Reader<'a> {
    /// A byte order mark overrides `encoding`.
    pub fn new(input: impl Read + 'a, encoding: &'static Encoding) -> Self {
        Self {
            input: Box::new(input),
            encoding,
            decoder: None,
            started: false,
            ended: false,
            raw: Vec::new(),
            text: String::new(),
            position: 0,
            lines: 0,
            damaged: None,
        }
    }

    /// The line of the last thing that was read.
    pub fn line(&self) -> usize {
        self.lines + line_breaks(self.text.as_bytes()[..self.position].trim_ascii_end()) + 1
    }

    /// Like [`BufRead::read_line`], which would validate the text a second time.
    pub fn append_line(&mut self, line: &mut String) -> io::Result<()> {
        loop {
            let rest = self.fill_buf()?;
            let (length, is_complete) = match memchr::memchr(b'\n', rest) {
                Some(end) => (end + 1, true),
                None => (rest.len(), rest.is_empty()),
            };
            line.push_str(self.text.get(self.position..self.position + length).ok_or(io::ErrorKind::InvalidData)?);
            self.consume(length);
            if is_complete {
                return Ok(());
            }
        }
    }

    #[cold]
    fn advance(&mut self) -> io::Result<()> {
        while !self.ended && self.position == self.text.len() {
            self.ended = self.input.by_ref().take(SIZE as u64).read_to_end(&mut self.raw)? < SIZE;
            if !replace(&mut self.started, true)
                && let Some((encoding, mark)) = Encoding::for_bom(&self.raw)
            {
                self.encoding = encoding;
                self.raw.drain(..mark);
            }
            self.lines += line_breaks(self.text.as_bytes());
            self.position = 0;
            self.text.clear();
            if self.decoder.is_some() || self.encoding != UTF_8 || self.take_utf8().is_none() {
                self.decode();
            }
        }
        Ok(())
    }

    /// The fast path: moves the bytes to `text` if they are valid UTF-8. Returns `None` if they are not.
    fn take_utf8(&mut self) -> Option<()> {
        let text = match str::from_utf8(&self.raw) {
            Err(cut) if cut.error_len().is_none() && !self.ended => str::from_utf8(&self.raw[..cut.valid_up_to()]),
            whole => whole,
        };
        self.text.push_str(text.ok()?);
        self.raw.drain(..self.text.len());
        Some(())
    }

    fn decode(&mut self) {
        let decoder = self.decoder.get_or_insert_with(|| self.encoding.new_decoder_without_bom_handling());
        self.text.reserve(decoder.max_utf8_buffer_length(self.raw.len()).unwrap_or_default());
        if decoder.decode_to_string(&self.raw, &mut self.text, self.ended).2 {
            self.damaged = Some(self.encoding);
        }
        self.raw.clear();
    }
}

fn line_breaks(text: &[u8]) -> usize {
    memchr::memchr_iter(b'\n', text).count()
}

impl BufRead for Utf8Reader<'_> {
    #[inline]
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.position == self.text.len() {
            self.advance()?;
        }
        Ok(&self.text.as_bytes()[self.position..])
    }

    #[inline]
    fn consume(&mut self, length: usize) {
        self.position += length;
    }
}

impl Read for Utf8Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_buffer_may_end_anywhere_in_a_character_or_a_fault() {
        let ends: [&[u8]; 5] = ["🛒é".as_bytes(), b"\xF0\x9F\x9B", b"\xF0\x9Fa\xC3\xA9", b"\xFFa", b"\xEF\xBB\xBFa"];
        for (end, short) in ends.into_iter().flat_map(|end| (0..9).map(move |short| (end, short))) {
            let bytes = [b"\xEF\xBB\xBF", &*vec![b'a'; SIZE - short], end].concat();
            let (mut reader, mut text) = (Utf8Reader::new(&*bytes, UTF_8), String::new());
            reader.read_to_string(&mut text).unwrap();
            let (whole, _, damaged) = UTF_8.decode(&bytes);
            assert!(text == whole && reader.damaged.is_some() == damaged, "{end:?}, {short} short");
        }
    }
}
