//! Finds a table's columns in its header.

use crate::ingest::{
    requirements::{
        fields::{Field, Names, Rank, TITLE_OF_LEVEL, key},
        ids,
    },
    syntax::sheet::{Cell, Row},
};

/// A table that has one of these before the requirement's id has a row for each test.
#[rustfmt::skip]
const OF_TESTS: &[&str] =
    &["test", "testid", "testno", "testname", "testtitle", "testcase", "testcaseid", "testcasename", "tc", "tcid"];
const OF_HISTORY: &[&str] = &["version", "revision", "rev", "date", "author", "changedby"];
/// Columns that lists often have, and that are not read.
const OF_LISTS: &[&str] = &["status", "state", "priority", "owner", "rationale", "category", "comment", "notes"];
/// Names that only the exports of trackers and requirements tools have.
const OF_TOOLS: &[&str] = &["issuekey", "workitemtype", "workitemkey", "objecttext", "primarytext", "title1"];

/// The most columns that are read, so that the time for a row does not grow with the header's width.
const MAX_KNOWN: usize = 100;

#[derive(Clone, Default)]
pub struct Columns {
    /// In the order of their ranks.
    known: Vec<Column>,
    /// The column of a result, if the table has one. `Status` may also be the state of a requirement.
    pub status: Option<u32>,
    pub is_of_tests: bool,
    /// It has a column such as `Version` or `Date`.
    pub has_history_column: bool,
    /// The id's column is named like `Requirement ID`, or in the settings.
    pub names_requirement_id: bool,
    /// A column has a name that only a list of requirements has.
    pub names_requirements: bool,
    pub are_all_usual: bool,
}

#[derive(Clone, Copy)]
struct Column {
    field: Field,
    rank: Rank,
    index: u32,
}

impl Columns {
    /// `None` unless `row` can name a column for the id, and another for the title or text.
    pub fn of(row: &Row, names: &Names) -> Option<Self> {
        // A row that has an id is data, or a part of a title such as `Document, SRS-001, Title, Pump`.
        let is_data = |cell: &Cell| ids::is_separated_code(&cell.text) || ids::is_section_number(&cell.text);
        if row.cells.len() < 2
            || row.cells.iter().take(2).any(|cell| is_data(cell) && names.field(&cell.text).is_none())
        {
            return None;
        }
        let column =
            |cell: &Cell| names.field(&cell.text).map(|(field, rank)| Column { field, rank, index: cell.column });
        let mut columns = Self { known: row.cells.iter().filter_map(column).collect(), ..Self::default() };
        columns.known.sort_by_key(|column| (column.rank, column.index));
        columns.known.truncate(MAX_KNOWN);
        let has = |fields: &[Field]| fields.iter().any(|field| columns.has(*field));
        let (has_id, has_words) =
            (has(&[Field::Id, Field::Alias, Field::Number]), has(&[Field::Title, Field::Chapter, Field::Text]));
        // In a title, a label that ends with a colon is followed by its value.
        let is_label = |cell: &Cell| cell.text.ends_with(':');
        let has_labels = row.cells.iter().any(is_label) && !row.cells.iter().all(is_label);
        if has_labels || u8::from(has_id) + u8::from(has_words) + u8::from(has(&[Field::Requirement])) < 2 {
            return None;
        }
        columns.describe(row);
        Some(columns)
    }

    /// The columns of a list that has no header, and only ids and their texts.
    pub fn of_pair(id: u32, text: u32) -> Self {
        let known = [(Field::Id, id), (Field::Text, text)].map(|(field, index)| Column { field, rank: 1, index });
        Self { known: known.into(), ..Self::default() }
    }

    fn describe(&mut self, header: &Row) {
        let keys: Vec<_> = header.cells.iter().map(|cell| (cell.column, key(&cell.text))).collect();
        let find = |names: &[&str]| keys.iter().find(|(_, key)| names.contains(&&**key)).map(|(column, _)| *column);
        let is_about_requirements =
            |key: &str| key.starts_with("requirement") || matches!(key, "req" | "reqid" | "reqno");
        let id = [Field::Id, Field::Requirement, Field::Number].into_iter().find_map(|field| self.best(field));
        let is_given = id.is_some_and(|id| id.rank == 0);
        let is_id = |column: u32| id.is_some_and(|id| id.index == column);
        self.status = find(&["status"]);
        self.is_of_tests = !is_given && find(OF_TESTS).zip(id).is_some_and(|(test, id)| test < id.index);
        self.has_history_column = find(OF_HISTORY).is_some();
        self.names_requirement_id = is_given || keys.iter().any(|(at, key)| is_id(*at) && is_about_requirements(key));
        self.names_requirements =
            is_given || find(OF_TOOLS).is_some() || keys.iter().any(|(_, key)| is_about_requirements(key));
        self.are_all_usual = find(&["name"]).is_none()
            && self.known.len() + keys.iter().filter(|(_, key)| OF_LISTS.contains(&&**key)).count() == keys.len();
    }

    /// Decides what the columns hold whose names leave it open. `has_codes` says whether most of a field's cells are
    /// like `SRS-1`.
    pub fn settled(&self, has_codes: impl Fn(Field) -> bool) -> Self {
        let mut columns = self.clone();
        let is_counter = self.best(Field::Id).is_none_or(|id| id.rank > 0 && !has_codes(Field::Id));
        let has_words = [Field::Title, Field::Chapter, Field::Text].into_iter().any(|field| self.has(field));
        let has_other_id = [Field::Id, Field::Alias, Field::Number].into_iter().any(|field| self.has(field));
        if has_words && (!has_other_id || (is_counter && has_codes(Field::Requirement))) {
            columns.replace(Field::Id, Field::Requirement);
        }
        for field in [Field::Number, Field::Alias] {
            if !columns.has(Field::Id) {
                columns.replace(Field::Id, field);
            }
        }
        match (self.has(Field::Title), self.has(Field::Text)) {
            (_, false) => columns.replace(Field::Text, Field::Requirement),
            (false, true) => columns.replace(Field::Title, Field::Requirement),
            (true, true) => {}
        }
        // Of one field, only the columns of the best name are read. Jira has a parent in any of several.
        let ranked = columns.clone();
        let is_best = |column: &Column| ranked.best(column.field).is_some_and(|best| best.rank == column.rank);
        let has_given_parent = self.best(Field::Parent).is_some_and(|parent| parent.rank == 0);
        columns.known.retain(|column| is_best(column) || (column.field == Field::Parent && !has_given_parent));
        columns
    }

    /// Gives `field` the columns of `other`, in place of its own.
    fn replace(&mut self, field: Field, other: Field) {
        if self.has(other) {
            self.known.retain(|column| column.field != field);
            self.known.iter_mut().filter(|column| column.field == other).for_each(|column| column.field = field);
        }
    }

    fn best(&self, field: Field) -> Option<Column> {
        self.known.iter().find(|column| column.field == field).copied()
    }

    pub fn has(&self, field: Field) -> bool {
        self.best(field).is_some()
    }

    pub fn index(&self, field: Field) -> Option<u32> {
        self.best(field).map(|column| column.index)
    }

    pub fn is_known(&self, index: u32) -> bool {
        self.status == Some(index) || self.known.iter().any(|column| column.index == index)
    }

    /// The first cell of `field` that is not empty.
    pub fn cell<'a>(&self, row: &'a Row, field: Field) -> Option<&'a Cell> {
        let mut columns = self.known.iter().filter(|column| column.field == field);
        columns.find_map(|column| row.cells.iter().find(|cell| cell.column == column.index))
    }

    /// The depth of a title's cell in a tree of Azure DevOps, from 0.
    pub fn level(&self, title: &Cell) -> Option<usize> {
        let mut levels =
            self.known.iter().filter(|column| (column.field, column.rank) == (Field::Title, TITLE_OF_LEVEL));
        levels.position(|column| column.index == title.column)
    }

    pub fn note_found(&self, names: &Names) {
        self.known.iter().for_each(|column| names.note_found(column.field, column.rank));
    }
}
