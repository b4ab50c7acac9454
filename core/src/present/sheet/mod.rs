//! Each report as a workbook: a summary, and tables of typed cells. The CSV and XLSX writers know these types and
//! nothing about tests.

mod cell;
mod changes;
mod columns;
mod execution;
mod management;
mod release;
mod requirements;
mod results;
mod summary;
pub mod words;

use alloc::{borrow::Cow, boxed::Box, vec::Vec};

pub use self::{cell::Cell, execution::execution, management::management, release::release, summary::Summary};
use crate::{base::Result, ingest::files::OwnOutput, present::language::Language};

pub struct Workbook<'a> {
    pub summary: Summary<'a>,
    /// The only table that a CSV file holds, so it has to show bad news by itself. Its last column is
    /// [`CSV_MARK`](crate::ingest::files::OwnOutput::CSV_MARK).
    pub main: Table<'a>,
    /// Those without rows are not written.
    pub others: Vec<Table<'a>>,
}

impl<'a> Workbook<'a> {
    /// Translates the names, headers, labels and statuses. The text of other cells is translated where it is made.
    fn translated(self, language: &'a Language) -> Self {
        if !language.is_translated() {
            return self;
        }
        let Self { mut summary, main, others } = self;
        [&mut summary.name, &mut summary.title].into_iter().for_each(|header| translate_header(header, language));
        for (label, value) in summary.groups.iter_mut().flatten() {
            translate_header(label, language);
            translate_status(value, language);
        }
        Self {
            summary,
            main: main.translated(language),
            others: others.into_iter().map(|table| table.translated(language)).collect(),
        }
    }
}

fn translate_header(header: &mut Header, language: &Language) {
    if header != OwnOutput::CSV_MARK {
        *header = Cow::Owned(language.get(header).into());
    }
}

fn translate_status(cell: &mut Cell, language: &Language) {
    if let Cell::Status(marker) = cell {
        *marker = language.marker(marker.clone());
    }
}

pub type Header = Cow<'static, str>;

/// Receives a table's rows in order, each with one cell for each header.
pub type RowSink<'a> = &'a mut dyn FnMut(&[Cell]) -> Result<()>;

pub struct Table<'a> {
    pub name: Header,
    pub headers: Vec<Header>,
    rows: Box<dyn Fn(RowSink) -> Result<()> + 'a>,
}

impl<'a> Table<'a> {
    fn new(name: &'static str, headers: Vec<Header>, rows: impl Fn(RowSink) -> Result<()> + 'a) -> Self {
        Self { name: name.into(), headers, rows: Box::new(rows) }
    }

    fn translated(self, language: &'a Language) -> Self {
        let Self { mut name, mut headers, rows } = self;
        headers.iter_mut().chain([&mut name]).for_each(|header| translate_header(header, language));
        let rows = move |sink: RowSink| {
            rows(&mut |row| {
                let mut row = row.to_vec();
                row.iter_mut().for_each(|cell| translate_status(cell, language));
                sink(&row)
            })
        };
        Self { name, headers, rows: Box::new(rows) }
    }

    /// Makes the rows one at a time, and keeps none. Every call gives the same rows.
    pub fn for_each_row(&self, sink: RowSink) -> Result<()> {
        (self.rows)(&mut |row| {
            debug_assert_eq!(row.len(), self.headers.len(), "{}", self.name);
            sink(row)
        })
    }
}

fn headers(words: &[&'static str]) -> Vec<Header> {
    words.iter().copied().map(Cow::Borrowed).collect()
}
