//! Each report as a workbook: a summary, and tables of typed cells. The CSV and XLSX writers know these types and
//! nothing about tests.

mod cell;
mod columns;
mod execution;
mod management;
mod release;
mod results;
mod summary;
pub mod words;

use alloc::{borrow::Cow, boxed::Box, vec::Vec};

pub use self::{cell::Cell, execution::execution, management::management, release::release, summary::Summary};
use crate::base::Result;

pub struct Workbook<'a> {
    pub summary: Summary<'a>,
    /// The only table that a CSV file holds, so it has to show bad news by itself. Its last column is
    /// [`CSV_MARK`](crate::ingest::files::OwnOutput::CSV_MARK).
    pub main: Table<'a>,
    /// Those without rows are not written.
    pub others: Vec<Table<'a>>,
}

pub type Header = Cow<'static, str>;

/// Receives a table's rows in order, each with one cell for each header.
pub type RowSink<'a> = &'a mut dyn FnMut(&[Cell]) -> Result<()>;

pub struct Table<'a> {
    pub name: &'static str,
    pub headers: Vec<Header>,
    rows: Box<dyn Fn(RowSink) -> Result<()> + 'a>,
}

impl<'a> Table<'a> {
    fn new(name: &'static str, headers: Vec<Header>, rows: impl Fn(RowSink) -> Result<()> + 'a) -> Self {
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
