//! Reads a row below a header.

use super::{
    columns::{Columns, Field, key},
    outcome::Outcome,
};
use crate::{
    base::Result,
    ingest::syntax::sheet::{
        Row,
        dates::{self, Date},
    },
    model::{Attachment, Text},
};

/// A result, with the word that the sheet has for it.
pub type Verdict = (Outcome, Text);

/// What one row says of a test or of one of its steps.
pub struct Entry<'a> {
    row: &'a Row,
    columns: &'a Columns,
    /// The result of the test as a whole, in a table that has another column for those of its steps.
    pub overall: Option<Verdict>,
    pub result: Option<Verdict>,
    pub date: Option<Date>,
}

impl<'a> Entry<'a> {
    /// `None` for a row that is no part of a test, such as a total.
    pub fn read(row: &'a Row, columns: &'a Columns) -> Result<Option<Self>> {
        let mut entry = Self { row, columns, overall: None, result: None, date: None };
        let is_total = row.cells.first().is_some_and(|cell| matches!(&*key(&cell.text), "total" | "totals"));
        if is_total && !row.cells.iter().any(|cell| Outcome::of(&cell.text).is_some()) {
            return Ok(None);
        }
        let results = [entry.verdict(Field::Result, Outcome::of)?, entry.verdict(Field::Passed, Outcome::of_answer)?];
        entry.result = results.into_iter().flatten().max();
        if columns.has(Field::StepResult) {
            entry.overall = entry.result.take();
            entry.result = entry.verdict(Field::StepResult, Outcome::of)?;
        }
        entry.check_unread_cells()?;
        let date =
            columns.cell(row, Field::Date).filter(|cell| Outcome::of(&cell.text).is_none_or(Outcome::is_failing));
        entry.date = date.map(|cell| dates::read(row, cell)).transpose()?;
        let has_content = entry.has_result() || row.cells.iter().any(|it| !it.is_repeat && !columns.is_unknown(it));
        Ok(has_content.then_some(entry))
    }

    pub fn has_result(&self) -> bool {
        self.result.is_some() || self.overall.is_some()
    }

    /// The text of a cell that this row has to itself, or is the first row of.
    pub fn own(&self, field: Field) -> Option<Text> {
        self.columns.cell(self.row, field).filter(|cell| !cell.is_repeat).map(|cell| cell.text.clone())
    }

    /// Like [`Self::own`], and also the text of a merged cell that starts further up.
    pub fn text(&self, field: Field) -> Option<Text> {
        self.columns.cell(self.row, field).map(|cell| cell.text.clone())
    }

    /// An id that a workbook holds as a number has its leading zeros and fixed text, as in the list of requirements.
    pub fn requirements(&self) -> Option<Text> {
        self.columns.cell(self.row, Field::Requirement).map(|cell| cell.as_shown())
    }

    pub fn screenshots(&self) -> Vec<Attachment> {
        let text = self.own(Field::Screenshots).unwrap_or_default();
        let mut paths = Vec::new();
        for list in text.split([';', '\n', '|']) {
            // A file's name may have a comma in it.
            let is_list = list.split(',').all(|path| Attachment::media_type_of(path.trim()).is_some());
            paths.extend(list.split(|c| is_list && c == ','));
        }
        // Windows puts a copied path in quotation marks, and people write `-` or `n/a` for no file.
        let paths = paths.into_iter().map(|path| path.trim().trim_matches('"'));
        paths.filter(|path| Outcome::of(path).is_none()).map(Attachment::at).collect()
    }

    fn verdict(&self, field: Field, parse: fn(&str) -> Option<Outcome>) -> Result<Option<Verdict>> {
        let Some(cell) = self.columns.cell(self.row, field) else { return Ok(None) };
        let unknown = || {
            self.row.error(cell, "is not a result").hint("write Pass, Fail, Blocked, Skipped or N/A, or leave it empty")
        };
        Ok(Some((parse(&cell.text).ok_or_else(unknown)?, cell.text.clone())))
    }

    /// Refuses a failure that would be lost: in a second column of results, or in a row whose cells have shifted.
    fn check_unread_cells(&self) -> Result<()> {
        if self.result.iter().chain(&self.overall).any(|(outcome, _)| outcome.is_failing()) {
            return Ok(());
        }
        let mut unread = self.row.cells.iter().filter(|cell| self.columns.is_unknown(cell));
        match unread.find(|cell| Outcome::of_stray(before_remark(&cell.text)) == Some(Outcome::Failed)) {
            Some(cell) => Err(self
                .row
                .error(cell, "contradicts the result of its row")
                .hint("give each result a row of its own, or start that column's name with “Previous” or “Expected”")),
            None => Ok(()),
        }
    }
}

/// `Failed` of `Failed - see the bug` or `Failed (crash)`.
fn before_remark(text: &str) -> &str {
    let head = text.split(['(', '[', ':', ';', ',', '–', '—', '\n']).next().unwrap_or(text);
    head.split(" - ").next().unwrap_or(head).trim()
}
