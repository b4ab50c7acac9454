//! The worksheets of an XLSX file. Cells are streamed, so memory does not depend on how far apart they lie.

use std::{
    cmp::Reverse,
    collections::BTreeMap,
    io::{self, Cursor, Read, Seek, SeekFrom},
};

use calamine::{DataRef, Dimensions, Font, Reader, SheetType, Xlsx};
use hashbrown::HashMap;

use super::{
    Cell, Row, Visit,
    package::{self, damaged},
};
use crate::{
    base::{Result, settings::Limits},
    ingest::syntax::UnpackBudget,
    model::Text,
};

/// A worksheet is read twice: for its merged ranges, and for its cells. The rest is a margin.
const MAX_PASSES: u64 = 6;
/// What a cell is charged apart from its text.
const CELL_BYTES: u64 = 16;

pub fn read(bytes: &[u8], limits: &Limits, visit: Visit) -> Result<()> {
    let size = bytes.len() as u64;
    package::check_sizes(bytes, limits, &mut UnpackBudget::new(size, limits))?;
    // Many cells can share one long string, or be merged with it, so their text has a budget too.
    let mut budget = UnpackBudget::new(size, limits);
    let mut workbook = Xlsx::new(Metered { bytes: Cursor::new(bytes), left: MAX_PASSES * size }).map_err(damaged)?;
    let worksheets = workbook.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    for name in worksheets.map(|sheet| sheet.name.clone()).collect::<Vec<_>>() {
        let mut merges = Merges::new(workbook.merge_cells_by_sheet_name(&name).map_err(damaged)?);
        let mut finish = |row: &mut Row| {
            merges.fill(row);
            budget.charge(row.cells.iter().map(|cell| CELL_BYTES + cell.text.len() as u64).sum())?;
            visit(row).map(|()| row.cells.clear())
        };
        let mut cells = workbook.worksheet_cells_reader(&name).map_err(damaged)?;
        let (mut row, mut shared) = (Row { worksheet: Some(Text::new(&name)), ..Row::default() }, HashMap::new());
        while let Some((cell, style)) = cells.next_cell_with_style_id().map_err(damaged)? {
            let Some(text) = text_of(cell.get_value(), &mut shared) else { continue };
            let (index, column) = cell.get_position();
            let number = index.saturating_add(1);
            if row.cells.last().is_some_and(|last| number != row.number || column <= last.column) {
                finish(&mut row)?;
            }
            row.number = number;
            let style = cells.styles().get(style);
            let is_bold = style.and_then(|style| style.font.as_ref()).is_some_and(Font::is_bold);
            let is_number = matches!(cell.get_value(), DataRef::Int(_) | DataRef::Float(_));
            let format = style.and_then(|style| style.number_format.as_ref()).map(|format| &*format.format_code);
            let number_format = format.filter(|code| is_number && code.len() < 50 && *code != "General").map(Text::new);
            row.cells.push(Cell { column, text, is_repeat: false, is_bold, number_format });
        }
        if !row.cells.is_empty() {
            finish(&mut row)?;
        }
    }
    Ok(())
}

/// `shared` has the shared strings that were used so far, by their addresses.
fn text_of(value: &DataRef, shared: &mut HashMap<*const u8, Option<Text>>) -> Option<Text> {
    let text = match value {
        DataRef::Empty => return None,
        DataRef::SharedString(text) => {
            return shared.entry(text.as_ptr()).or_insert_with(|| Text::trimmed(text)).clone();
        }
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => return Text::trimmed(text),
        DataRef::Int(number) => number.to_string(),
        // A spreadsheet shows 15 digits, which hides the rounding errors of its sums.
        DataRef::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        DataRef::Bool(value) => if *value { "TRUE" } else { "FALSE" }.into(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(time) if time.is_duration() || !(0.0..2_900_000.0).contains(&time.as_f64()) => {
            time.as_f64().to_string()
        }
        DataRef::DateTime(time) => match time.to_ymd_hms_milli() {
            (.., hour, minute, second, _) if time.as_f64() < 1.0 => format!("{hour:02}:{minute:02}:{second:02}"),
            (year, month, day, 0, 0, 0, _) => format!("{year:04}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, second, _) => {
                format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
    };
    Text::trimmed(&text)
}

/// Repeats the text of a merged range in its later rows, where the file has no cell.
struct Merges {
    /// The ranges that have not started, the next one last.
    waiting: Vec<Dimensions>,
    /// By column: the index of the range's last row, and its first cell.
    open: BTreeMap<u32, (u32, Cell)>,
}

impl Merges {
    fn new(mut ranges: Vec<Dimensions>) -> Self {
        ranges.sort_by_key(|range| Reverse(range.start));
        Self { waiting: ranges, open: BTreeMap::new() }
    }

    fn fill(&mut self, row: &mut Row) {
        let (index, own) = (row.number - 1, row.cells.len());
        let find = |cells: &[Cell], column| cells[..own].binary_search_by_key(&column, |cell| cell.column).ok();
        self.open.retain(|column, (last, _)| index <= *last && find(&row.cells, *column).is_none());
        row.cells.extend(self.open.values().map(|(_, first)| Cell { is_repeat: true, ..first.clone() }));
        while let Some(Dimensions { start, end }) = self.waiting.pop_if(|range| range.start.0 <= index) {
            let first = find(&row.cells, start.1).filter(|_| start.0 == index);
            self.open.extend(first.map(|at| (start.1, (end.0, row.cells[at].clone()))));
        }
    }
}

/// Limits how much is read in all, because any number of worksheets can name the same large part.
struct Metered<'a> {
    bytes: Cursor<&'a [u8]>,
    left: u64,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read(buffer)?;
        self.left = self.left.checked_sub(length as u64).ok_or_else(|| io::Error::other("worksheets share a part"))?;
        Ok(length)
    }
}

impl Seek for Metered<'_> {
    fn seek(&mut self, position: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(position)
    }
}
