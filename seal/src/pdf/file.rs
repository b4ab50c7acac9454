//! A PDF as a list of revisions.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use memchr::memmem;

use super::{
    is_pdf,
    revision::{ObjectStream, Revision},
    syntax::Tokens,
    values,
    xref::Section,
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
    pub(super) revisions: Vec<Layout>,
    /// By their offset.
    pub(super) object_streams: RefCell<BTreeMap<usize, Rc<ObjectStream>>>,
    pub budget: Budget,
}

pub struct Layout {
    pub section: Section,
    /// Just after `%%EOF`.
    pub marker_end: usize,
    /// After the line break that may follow `%%EOF`.
    pub end: usize,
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
