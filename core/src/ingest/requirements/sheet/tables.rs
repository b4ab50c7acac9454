//! Divides a sheet's rows into tables, each below a header.

use super::columns::Columns;
use crate::{
    base::{Result, Settings},
    ingest::{
        formats::manual,
        requirements::{
            entry::{MAX_ENTRIES, too_many},
            fields::{Field, Names},
            ids,
        },
        syntax::sheet::{self, Cell, Row},
    },
};

#[derive(Default)]
pub struct Tables {
    pub tables: Vec<Table>,
    /// The rows under no header that start with a code, each cut to that cell.
    pub unread: Vec<Row>,
}

#[derive(Default)]
pub struct Table {
    pub columns: Columns,
    /// Each has its cells in the known columns, and its first two in others.
    pub rows: Vec<Row>,
    /// Manual results could have this header.
    pub is_manual_header: bool,
    /// Its header names results in a word other than `Status`.
    names_results: bool,
}

impl Tables {
    pub fn read(bytes: &[u8], settings: &Settings, names: &Names) -> Result<Self> {
        let (mut found, mut count) = (Self::default(), 0);
        // The worksheet of the last table.
        let mut current = None;
        sheet::read(bytes, &settings.limits, &|row| Columns::of(row, names).is_some(), &mut |row| {
            if let Some(columns) = Columns::of(row, names) {
                current = Some(row.worksheet.clone());
                found.tables.push(Table::new(columns, row));
            } else if let Some(table) = found.tables.last_mut().filter(|_| current.as_ref() == Some(&row.worksheet)) {
                table.add(row);
            } else if let Some(id) = leading_code(row).filter(|_| row.cells.len() > 1) {
                found.unread.push(copy(row, vec![id.clone()]));
            } else {
                return Ok(());
            }
            count += 1;
            // Headers and titles are rows too.
            if count > 2 * MAX_ENTRIES { Err(too_many()) } else { Ok(()) }
        })?;
        if found.tables.is_empty() {
            return Ok(Self { tables: Vec::from_iter(pairs(bytes, settings)?), unread: Vec::new() });
        }
        for table in &mut found.tables {
            table.columns = table.columns.settled(|field| table.has_codes(field));
        }
        Ok(found)
    }
}

/// The table of a sheet that has no header, if it has only ids and their texts.
fn pairs(bytes: &[u8], settings: &Settings) -> Result<Option<Table>> {
    let is_pair = |row: &Row| row.cells.len() == 2 && ids::is_code(&row.cells[0].text);
    let (mut table, mut has_other_rows) = (None::<Table>, false);
    sheet::read(bytes, &settings.limits, &is_pair, &mut |row| {
        has_other_rows |= row.cells.len() > 2;
        if table.is_none() && is_pair(row) {
            let columns = Columns::of_pair(row.cells[0].column, row.cells[1].column);
            table = Some(Table { columns, ..Table::default() });
        }
        // What stands above the first id is a title, or a header in other words.
        has_other_rows |= table.is_none() && row.cells.len() > 1 && ids::has_digit(&row.cells[0].text);
        let Some(table) = table.as_mut().filter(|_| !has_other_rows) else { return Ok(()) };
        table.add(row);
        if table.rows.len() > MAX_ENTRIES { Err(too_many()) } else { Ok(()) }
    })?;
    Ok(table.filter(|_| !has_other_rows))
}

/// The first cell, or the second after a row's number, if it is a code.
pub fn leading_code(row: &Row) -> Option<&Cell> {
    let mut cells = row.cells.iter().take(2).skip_while(|cell| ids::is_section_number(&cell.text));
    cells.next().filter(|cell| !cell.is_repeat && ids::is_code(&cell.text))
}

fn copy(row: &Row, cells: Vec<Cell>) -> Row {
    Row { worksheet: row.worksheet.clone(), number: row.number, cells }
}

impl Table {
    fn new(columns: Columns, header: &Row) -> Self {
        let others = header.cells.iter().filter(|cell| Some(cell.column) != columns.status);
        let names_results = manual::is_header(&copy(header, others.cloned().collect()));
        Self { columns, rows: Vec::new(), is_manual_header: manual::is_header(header), names_results }
    }

    fn add(&mut self, row: &Row) {
        let mut others = 0;
        let is_kept = |cell: &&Cell| {
            let is_known = self.columns.is_known(cell.column);
            others += usize::from(!is_known && !cell.is_repeat);
            is_known || (!cell.is_repeat && others <= 2)
        };
        let cells = row.cells.iter().filter(is_kept).cloned().collect();
        self.rows.push(copy(row, cells));
    }

    pub fn cells(&self, field: Field) -> impl Iterator<Item = (&Row, &Cell)> {
        self.rows.iter().filter_map(move |row| Some((row, self.columns.cell(row, field)?)))
    }

    /// Whether most of a field's cells are codes such as `SRS-1`, leaving aside rows that may be headings.
    pub fn has_codes(&self, field: Field) -> bool {
        let cells = self.cells(field).filter(|(row, _)| row.cells.len() > 1);
        cells.map(|(_, cell)| if ids::is_code(&cell.as_shown()) { 1 } else { -1 }).sum::<i64>() > 0
    }

    pub fn has_results(&self) -> bool {
        let statuses = self.rows.iter().flat_map(|row| &row.cells);
        let mut statuses = statuses.filter(|cell| Some(cell.column) == self.columns.status);
        self.names_results || (self.is_manual_header && statuses.any(|cell| manual::is_pass_or_failure(&cell.text)))
    }

    /// Whether it may be a document's history of changes, such as `No, Date, Description`.
    pub fn is_history(&self) -> bool {
        self.columns.has_history_column
            && !self.columns.names_requirements
            && !self.columns.has(Field::Title)
            && !self.has_codes(Field::Id)
            && !self.cells(Field::Text).any(|(_, cell)| ids::is_demand(&cell.text))
    }
}
