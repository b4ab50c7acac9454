//! Measures a table: the widths of its columns, the heights of its rows, and how many sheets it takes.
//!
//! A file cannot ask a spreadsheet program to fit its columns. Widths are estimated, in digits of the default font.

use super::{cells, names::column_name, styles::Align};
use crate::{
    base::Result,
    present::sheet::{Cell, Table},
};

/// Longer text wraps. A SHA-256 fits.
const MAX_WIDTH: usize = 66;
/// The room around a cell's text, and the room for a filter's button.
const PADDING: usize = 2;
const BUTTON: usize = 3;

pub struct Layout {
    pub columns: Vec<Column>,
    pub rows: usize,
}

#[derive(Clone)]
pub struct Column {
    /// Such as `AB`.
    pub name: String,
    pub width: usize,
    pub align: Align,
    /// It has no value. It is kept, so that each column has the same letter in every workbook.
    pub is_hidden: bool,
}

/// One sheet of a table.
pub struct Sheet {
    pub name: String,
    /// Without the header.
    pub rows: usize,
    pub last_column: String,
}

impl Layout {
    pub fn of(table: &Table) -> Result<Self> {
        let (mut measured, mut rows) = (vec![(0, Align::Left); table.headers.len()], 0);
        table.for_each_row(&mut |row| {
            rows += 1;
            for ((widest, align), cell) in measured.iter_mut().zip(row).filter(|(_, cell)| !cell.is_empty()) {
                if *widest == 0 {
                    *align = cells::style(cell).align;
                }
                *widest = widened(*widest, cell);
            }
            Ok(())
        })?;
        let columns = table.headers.iter().zip(measured).enumerate().map(|(index, (header, (width, align)))| {
            let indent = if align == Align::Right { BUTTON } else { 0 };
            let fitting = (width + indent).max(bold_width(header) + BUTTON).min(MAX_WIDTH) + PADDING;
            Column { align, is_hidden: width == 0 && rows > 0, ..Column::new(index, fitting) }
        });
        Ok(Self { columns: columns.collect(), rows })
    }

    /// Divides the rows among sheets. There is at least one.
    pub fn sheets(&self, max_rows: usize, mut next_name: impl FnMut() -> String) -> Vec<Sheet> {
        let sheet = |first| Sheet {
            name: next_name(),
            rows: max_rows.min(self.rows - first),
            last_column: column_name(self.columns.len() - 1),
        };
        (0..self.rows.max(1)).step_by(max_rows).map(sheet).collect()
    }
}

impl Column {
    /// A column for labels, which are bold.
    pub fn fitting<'a>(index: usize, labels: impl Iterator<Item = &'a str>) -> Self {
        Self::new(index, labels.map(bold_width).max().unwrap_or_default().min(MAX_WIDTH) + PADDING)
    }

    pub fn new(index: usize, width: usize) -> Self {
        Self { name: column_name(index), width, align: Align::Left, is_hidden: false }
    }

    /// How many lines the cell takes when it wraps, counted up to `most`.
    pub fn lines(&self, cell: &Cell, most: usize) -> usize {
        let (Cell::Text(text), room) = (cell, self.width - PADDING) else { return 1 };
        if text.len() <= room && !text.contains('\n') {
            return 1;
        }
        text.lines().take(most).map(|line| width(line).div_ceil(room).max(1)).sum::<usize>().clamp(1, most)
    }
}

/// `widest`, or the cell's width if that is more. A number that does not fit would be shown as `###`.
fn widened(widest: usize, cell: &Cell) -> usize {
    let grouped = |number: u64| (number.checked_ilog10().unwrap_or(0) as usize * 4) / 3 + 1;
    widest.max(match cell {
        Cell::Empty => 0,
        // No character is wider than it has bytes, so most text needs no measuring.
        Cell::Text(text) | Cell::Link(text) if text.len() <= widest || widest >= MAX_WIDTH => 0,
        Cell::Text(text) | Cell::Link(text) => text.lines().map(width).max().unwrap_or_default().max(1),
        Cell::Status(marker) => bold_width(&marker.label) * 6 / 5,
        Cell::Integer(number) => grouped(number.unsigned_abs()) + 1,
        Cell::Count(count, _) => grouped(*count),
        Cell::Percent(_) => "100%".len() + 1,
        Cell::Seconds(duration) => grouped(duration.millis() / 1000) + ".000".len(),
        Cell::Elapsed(duration) => grouped(duration.millis() / 3_600_000) + ":00:00.0".len(),
        Cell::Time(_) => "2026-10-27 09:14:02".len(),
        Cell::Day(_) => "2026-10-27".len(),
        Cell::Dollars(amount) => grouped(amount.abs() as u64) + "-.0000".len(),
    })
}

/// East Asian characters and emoji are twice as wide as others.
fn width(line: &str) -> usize {
    line.chars().map(|character| if character < '\u{2E80}' { 1 } else { 2 }).sum()
}

fn bold_width(line: &str) -> usize {
    width(line) * 11 / 10
}
