//! What the readers find in a file, before ids and parents are checked.

use crate::{
    base::{Code, Error, Result, phrases},
    ingest::syntax::sheet::Row,
    model::Text,
};

/// The most requirements and headings that a list may have.
pub const MAX_ENTRIES: usize = 200_000;
pub const SPLIT_OR_RAISE: &str = "split the list, or raise `result-file-mib` under [limits] in testprint.toml";

/// A requirement, or a heading that another entry may have as its parent.
#[derive(Default)]
pub struct Entry {
    /// Empty only for a heading.
    pub id: Text,
    /// Another id by which children may name it, such as Jira's numeric one.
    pub alias: Option<Text>,
    pub is_heading: bool,
    pub title: Option<Text>,
    pub text: Option<Text>,
    pub parent: Option<Parent>,
    pub risk: Option<Text>,
    pub link: Option<Text>,
    pub place: Place,
}

pub enum Parent {
    /// An id, and where it is written.
    Named(Text, Place),
    /// The index of the entry that it is nested in.
    Nested(usize),
}

/// Where something is written.
#[derive(Clone, Default)]
pub struct Place {
    pub file: Text,
    worksheet: Option<Text>,
    /// The line, or the row of a sheet.
    line: u32,
    /// `None` outside a sheet.
    column: Option<u32>,
}

#[derive(Default)]
pub struct Entries {
    pub entries: Vec<Entry>,
    /// Words that stand as an id would, in places that are not read. One that is shaped like the list's ids and is not
    /// among them is a requirement that would be lost.
    pub unread_ids: Vec<(Text, Place)>,
    file: Text,
    requirements: usize,
}

impl Entries {
    pub fn start_file(&mut self, name: &str) {
        self.file = name.into();
    }

    /// Returns the entry's index.
    pub fn add(&mut self, entry: Entry) -> Result<usize> {
        if self.entries.len() == MAX_ENTRIES {
            return Err(too_many());
        }
        self.requirements += usize::from(!entry.is_heading);
        self.entries.push(entry);
        Ok(self.entries.len() - 1)
    }

    pub fn count_requirements(&self) -> usize {
        self.requirements
    }

    pub fn line(&self, line: u32) -> Place {
        Place { file: self.file.clone(), line, ..Place::default() }
    }

    pub fn cell(&self, row: &Row, column: u32) -> Place {
        Place { worksheet: row.worksheet.clone(), column: Some(column), ..self.line(row.number) }
    }
}

pub fn too_many() -> Error {
    let limit = phrases::number(MAX_ENTRIES as u64);
    Error::new(Code::TooLarge, format!("the list has more than the limit of {limit} requirements and headings"))
        .hint("make a report for each part of the product")
}

impl Place {
    /// An error here. `fault` continues “cell A7 …” or “this line …”.
    pub fn error(&self, fault: &str) -> Error {
        let error = match self.column {
            Some(_) => Error::new(Code::Malformed, format!("{} {fault}", self.address())),
            None => {
                Error { line: Some(self.line as usize), ..Error::new(Code::Malformed, format!("this line {fault}")) }
            }
        };
        error.in_file(&self.file)
    }

    /// Such as `cell A7` or `line 7`.
    pub fn address(&self) -> String {
        let row = Row { worksheet: self.worksheet.clone(), number: self.line, cells: Vec::new() };
        self.column.map_or_else(|| format!("line {}", self.line), |column| row.address(column))
    }
}

/// Turns offsets into a text, which must not decrease, into line numbers.
pub struct LineCounter<'a> {
    text: &'a [u8],
    offset: usize,
    line: u32,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.as_bytes(), offset: 0, line: 1 }
    }

    pub fn at(&mut self, offset: usize) -> u32 {
        let end = offset.clamp(self.offset, self.text.len());
        let breaks = memchr::memchr_iter(b'\n', &self.text[self.offset..end]).count();
        (self.offset, self.line) = (end, self.line.saturating_add(breaks as u32));
        self.line
    }
}
