//! Tells the rows that head a section from requirements. In doubt a row is no heading, so that none is lost.

use hashbrown::HashSet;

use super::tables::Table;
use crate::ingest::{
    requirements::{
        fields::{Field, is_heading_type, key},
        ids,
    },
    syntax::sheet::{Cell, Row},
};

/// The first words of the sentences that people and trackers put above and below a table.
const REMARKS: &[&str] = &["note", "notes", "generated", "exported", "displaying", "source", "legend", "copyright"];

/// What a table's requirements have in common, and its headings differ in.
pub struct Pattern<'a> {
    table: &'a Table,
    series: HashSet<String>,
    has_codes: bool,
    has_numbered_ids: bool,
    /// Every requirement has more than an id and a title.
    has_details: bool,
    has_bold_titles: bool,
}

impl<'a> Pattern<'a> {
    pub fn of(table: &'a Table) -> Self {
        let full = || table.cells(Field::Id).filter(|(row, _)| row.cells.len() > 1);
        let is_most = |holds: &dyn Fn(&Row, &Cell) -> bool| {
            full().map(|(row, id)| if holds(row, id) { 1 } else { -1 }).sum::<i64>() > 0
        };
        Self {
            table,
            series: full().filter_map(|(_, id)| ids::series(&id.as_shown())).collect(),
            has_codes: table.has_codes(Field::Id),
            has_numbered_ids: is_most(&|_, id| ids::has_digit(&id.text)),
            has_details: full().all(|(row, _)| row.cells.len() > 2),
            has_bold_titles: is_most(&|row, _| row.cells.iter().skip(1).any(|cell| cell.is_bold)),
        }
    }

    /// Whether the row's type says so, or it has DOORS's heading and no text.
    pub fn is_stated_heading(&self, row: &Row) -> bool {
        let cell = |field| self.table.columns.cell(row, field);
        let is_chapter = self.table.columns.has(Field::Text) && cell(Field::Text).or(cell(Field::Title)).is_none();
        match cell(Field::Type) {
            Some(name) if is_heading_type(&name.text) => true,
            Some(name) if key(&name.text).contains("req") => false,
            _ => is_chapter && cell(Field::Chapter).is_some(),
        }
    }

    /// For a row such as `3.1, Alarms` among ids such as `SRS-1`.
    pub fn is_numbered_heading(&self, id: &Cell, title: &Cell) -> bool {
        let is_marked = id.text.contains('.') || (title.is_bold && !self.has_bold_titles);
        self.has_codes && is_marked && ids::is_section_number(&id.as_shown()) && is_phrase(&title.text)
    }

    /// For a row that has only a cell in the column of ids: a heading, or a remark.
    pub fn is_heading_among_ids(&self, text: &str) -> bool {
        let first = text.split([' ', ',', ';', ':', '\t', '\n']).next().unwrap_or_default();
        let is_one_word = first.len() == text.len();
        let is_slug = is_one_word && !self.has_numbered_ids && text.contains(['-', '_']);
        let is_id = if is_one_word { ids::has_digit(text) } else { self.is_in_series(first) };
        let is_remark = text.starts_with(['*', '©', '(']) || REMARKS.contains(&&*key(first));
        (is_phrase(text) || is_remark || ids::is_section_number(first))
            && !(is_id || is_slug || self.is_in_series(text) || ids::has_prefix(first, "REQ-") || ids::is_demand(text))
    }

    /// For a row that has only a title or a text. `precedes_id` says that the next row has an id.
    pub fn is_heading_among_titles(&self, cell: &Cell, precedes_id: bool) -> bool {
        let text = &*cell.text;
        let (first, rest) = text.split_once(' ').unwrap_or((text, ""));
        let last = text.rsplit(' ').next().unwrap_or_default();
        let is_marked = (cell.is_bold && !self.has_bold_titles)
            || (ids::is_section_number(first) && rest.starts_with(|c: char| c.is_alphabetic() && !c.is_lowercase()))
            || (text.contains(char::is_uppercase) && !text.contains(char::is_lowercase))
            || text.ends_with(':')
            || text.starts_with(['#', '=', '§'])
            || text.starts_with("--")
            || ["section", "chapter"].contains(&&*key(first))
            || key(last) == "requirements"
            || (rest.is_empty() && self.has_details && precedes_id);
        is_marked && is_phrase(text) && !self.is_in_series(first)
    }

    /// Whether `text` in the column of ids is a word such as `TBD`, where the others have numbers.
    pub fn is_word_among_numbers(&self, text: &str) -> bool {
        self.has_numbered_ids && !ids::has_digit(text) && (text.contains(' ') || !text.contains(['-', '_', '.']))
    }

    pub fn is_in_series(&self, text: &str) -> bool {
        ids::series(text).is_some_and(|series| self.series.contains(&series))
    }
}

/// Whether `text` is short, and no sentence.
fn is_phrase(text: &str) -> bool {
    text.split_whitespace().nth(6).is_none() && !text.ends_with('.') && !ids::is_demand(text)
}
