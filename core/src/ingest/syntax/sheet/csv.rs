//! Text with commas, semicolons or tabs between its cells.

use std::borrow::Cow;

use csv::{ReaderBuilder, StringRecord};
use encoding_rs::{UTF_8, WINDOWS_1252};

use super::{Cell, IsHeader, Row, Visit};
use crate::{
    base::{Code, Error, Result},
    model::Text,
};

const DELIMITERS: [u8; 4] = *b",;\t|";
/// The header is looked for in this many leading bytes.
const HEADER_WITHIN: usize = 64 << 10;
/// As many as a workbook can have.
const MAX_COLUMNS: usize = 16_384;
const LINE_BREAKS: [char; 2] = ['\r', '\n'];

pub fn read(bytes: &[u8], is_header: IsHeader, visit: Visit) -> Result<()> {
    let text = decode(bytes);
    rows(&text, delimiter(&text, is_header).unwrap_or(b','), visit)
}

pub fn has_header(head: &[u8], is_header: IsHeader) -> bool {
    delimiter(&decode(head), is_header).is_some()
}

/// Excel writes UTF-8 or UTF-16 with a byte order mark, or the system's code page without one.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let is_utf8 = str::from_utf8(bytes).is_ok();
    (if is_utf8 { UTF_8 } else { WINDOWS_1252 }).decode(bytes).0
}

/// The delimiter that gives the header the most cells.
fn delimiter(text: &str, is_header: IsHeader) -> Option<u8> {
    let start = (0..=text.len().min(HEADER_WITHIN)).rev().find_map(|end| text.get(..end))?;
    let widths = DELIMITERS.into_iter().filter_map(|delimiter| {
        let mut width = None;
        // An error means that the delimiter is wrong, or that `start` ends inside a cell.
        _ = rows(start, delimiter, &mut |row| {
            width = width.or_else(|| is_header(row).then_some(row.cells.len()));
            Ok(())
        });
        Some((width?, delimiter))
    });
    widths.max().map(|(_, delimiter)| delimiter)
}

fn rows(text: &str, delimiter: u8, visit: Visit) -> Result<()> {
    let mut reader =
        ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(text.as_bytes());
    let (mut record, mut row, mut end_of_last) = (StringRecord::new(), Row { number: 1, ..Row::default() }, 0);
    while reader.read_record(&mut record).map_err(|error| Error::new(Code::Malformed, error))? {
        let raw = text.get(end_of_last..reader.position().byte() as usize).unwrap_or_default();
        let raw = raw.trim_end_matches(LINE_BREAKS);
        end_of_last += raw.len();
        // The reader skips empty lines, which are rows in a spreadsheet program.
        let gap = &raw[..raw.len() - raw.trim_start_matches(LINE_BREAKS).len()];
        row.number += gap.matches(if gap.contains('\n') { '\n' } else { '\r' }).count() as u32;
        if record.len() > MAX_COLUMNS {
            let cause = format!("row {} has more cells than a worksheet can have", row.number);
            return Err(Error::new(Code::TooLarge, cause).hint("check that each row is on a line of its own"));
        }
        check_quotes(&record, raw, &row)?;
        row.cells.clear();
        let cells = (0..).zip(&record);
        row.cells.extend(
            cells.filter_map(|(column, field)| Some(Cell { column, text: Text::trimmed(field)?, ..Cell::default() })),
        );
        if !row.cells.is_empty() {
            visit(&row)?;
        }
    }
    Ok(())
}

/// Refuses a cell of several lines that is not quoted properly in `raw`. The reader accepts a stray quotation mark, and
/// the rows after it would vanish into one cell.
fn check_quotes(record: &StringRecord, mut raw: &str, row: &Row) -> Result<()> {
    for (column, field) in (0..).zip(record).filter(|(_, field)| field.contains(LINE_BREAKS)) {
        let Some((_, rest)) = raw.split_once(&format!("\"{}\"", field.replace('"', "\"\""))) else {
            let cause = format!("{} starts with a quotation mark that is not closed", row.address(column));
            return Err(Error::new(Code::Malformed, cause).hint("close it, or save the file again if it is cut off"));
        };
        raw = rest;
    }
    Ok(())
}
