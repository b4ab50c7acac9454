//! Reads a file line by line, whether it is in memory or streamed.

use crate::base::Result;

pub trait Lines {
    /// The next line, without its `\n` or `\r\n`. An error that the reader returns gets this line's number.
    fn next(&mut self) -> Result<Option<&str>>;

    /// How many lines have been returned.
    fn count(&self) -> usize;
}

pub struct TextLines<'a> {
    rest: core::str::Lines<'a>,
    count: usize,
}

impl<'a> TextLines<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text.lines(), count: 0 }
    }
}

impl Lines for TextLines<'_> {
    fn next(&mut self) -> Result<Option<&str>> {
        Ok(self.rest.next().inspect(|_| self.count += 1))
    }

    fn count(&self) -> usize {
        self.count
    }
}

/// Keeps only the current line in memory.
#[cfg(feature = "std")]
pub struct StreamedLines<'a> {
    pub text: super::utf8_reader::Utf8Reader<'a>,
    line: String,
    count: usize,
}

#[cfg(feature = "std")]
impl<'a> StreamedLines<'a> {
    pub fn new(input: impl std::io::Read + 'a) -> Self {
        Self { text: super::utf8_reader::Utf8Reader::new(input, encoding_rs::UTF_8), line: String::new(), count: 0 }
    }
}

#[cfg(feature = "std")]
impl Lines for StreamedLines<'_> {
    fn next(&mut self) -> Result<Option<&str>> {
        self.line.clear();
        self.text.append_line(&mut self.line).map_err(|error| crate::base::Error::new(crate::base::Code::Io, error))?;
        if self.line.is_empty() {
            return Ok(None);
        }
        self.count += 1;
        Ok(self.line.strip_suffix("\r\n").or(self.line.strip_suffix('\n')).or(Some(&self.line)))
    }

    fn count(&self) -> usize {
        self.count
    }
}

#[cfg(all(test, feature = "std"))]
mod tests {
    use super::*;

    #[test]
    fn streamed_lines_are_those_of_the_whole_text() {
        let long = "é".repeat(100_000);
        for text in ["", "\n", "a\r\n\r\nb\r", "a\r\r\nb\n", &format!("a{long}\r\n{long}")] {
            let (mut streamed, mut whole) = (StreamedLines::new(text.as_bytes()), TextLines::new(text));
            while let Some(line) = whole.next().unwrap() {
                assert_eq!(streamed.next().unwrap(), Some(line));
            }
            assert_eq!(streamed.next().unwrap(), None);
            assert_eq!(streamed.count(), whole.count());
        }
    }
}
