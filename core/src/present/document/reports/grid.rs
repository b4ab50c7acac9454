//! Tables whose columns come from the input: data rows, query results, CSV attachments and Markdown tables.

use alloc::{string::String, vec, vec::Vec};

use arcstr::ArcStr;
use csv_core::ReadFieldResult;

use crate::present::document::{Block, Column, Line, Row, Span, Table, Width};

/// More columns than this leave no room for text, so the rest continue in another table.
const MAX_COLUMNS: usize = 7;

/// `columns` has each column's title and whether it is numeric. The first `keys` columns are repeated in every table.
pub fn grid(columns: Vec<(ArcStr, bool)>, rows: Vec<Vec<Line>>, keys: usize) -> Vec<Block> {
    let others: Vec<usize> = (keys..columns.len()).collect();
    let table = |shown: &[usize]| {
        let shown: Vec<usize> = (0..keys).chain(shown.iter().copied()).collect();
        let column = |index: &usize| {
            let (title, numeric) = columns[*index].clone();
            let cells = || rows.iter().filter_map(|row| row.get(*index));
            if cells().flatten().any(|span| span.style.marker.is_some()) {
                return Column::marker(&title);
            }
            let length = |cell: &Line| cell.iter().map(|span| span.text.chars().count()).sum();
            let longest = cells().map(length).fold(title.chars().count(), usize::max);
            Column { numeric, ..Column::text(title, Width::Share(longest.clamp(4, 40) as u16 + 3)) }
        };
        let row = |row: &Vec<Line>| Row::Cells {
            tone: None,
            anchor: None,
            cells: shown.iter().map(|index| row.get(*index).cloned().unwrap_or_default()).collect(),
        };
        Block::Table(Table { columns: shown.iter().map(column).collect(), rows: rows.iter().map(row).collect() })
    };
    let tables = others.len().div_ceil(MAX_COLUMNS - keys).max(1);
    others.chunks(others.len().div_ceil(tables).max(1)).map(table).collect()
}

/// CSV as a table, whose header is the first row.
pub fn csv_grid(csv: &str) -> Vec<Block> {
    let (mut reader, mut rest, mut field) = (csv_core::Reader::new(), csv.as_bytes(), vec![0; csv.len() + 1]);
    let (mut rows, mut row, mut length) = (Vec::new(), Vec::new(), 0);
    loop {
        let (result, read, written) = reader.read_field(rest, &mut field[length..]);
        (rest, length) = (&rest[read..], length + written);
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { record_end } => {
                row.push(vec![Span::from(&*String::from_utf8_lossy(&field[..core::mem::take(&mut length)]))]);
                rows.extend(record_end.then(|| core::mem::take(&mut row)));
            }
            // The buffer is longer than the input, so it is never full.
            ReadFieldResult::OutputFull | ReadFieldResult::End => break,
        }
    }
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let mut rows = rows.into_iter();
    let header: Vec<Line> = rows.next().unwrap_or_default();
    let title = |index: usize| (header.get(index).map_or_else(ArcStr::new, |cell| cell[0].text.clone()), false);
    grid((0..width).map(title).collect(), rows.collect(), 0)
}
