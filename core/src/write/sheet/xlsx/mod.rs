//! Writes a workbook as XLSX. Rows are compressed and passed to the sink as they are made.
//!
//! Text is stored in its cell and not in a table of shared strings, which would have to be kept until the end.

mod archive;
mod cells;
mod layout;
mod names;
mod parts;
mod styles;
mod worksheet;

use self::{
    archive::Archive,
    layout::{Layout, Sheet},
    names::SheetNames,
    styles::Styles,
    worksheet::Worksheet,
};
use super::pending::{Pending, failed};
use crate::{
    base::{Export, Result, Sink},
    present::sheet::{Table, Workbook},
};

/// Excel's limit on the rows of a sheet, less the header.
const MAX_ROWS: usize = (1 << 20) - 1;

pub fn write(workbook: &Workbook, export: &Export, sink: &mut dyn Sink) -> Result<()> {
    write_with_limit(workbook, MAX_ROWS, export, sink)
}

/// A table with more than `max_rows` rows continues on further sheets.
pub(super) fn write_with_limit(
    workbook: &Workbook,
    max_rows: usize,
    export: &Export,
    sink: &mut dyn Sink,
) -> Result<()> {
    let Workbook { summary, main, others } = workbook;
    let mut names = SheetNames::default();
    let summary_name = names.add(&summary.name);
    // A sheet states its widths and its size before its rows, so each table is read twice.
    let mut tables = Vec::new();
    for (index, table) in [main].into_iter().chain(others).enumerate() {
        let layout = Layout::of(table)?;
        if index == 0 || layout.rows > 0 {
            tables.push((table, layout.sheets(max_rows, || names.add(&table.name)), layout));
        }
    }
    let sheets: Vec<_> = tables.iter().flat_map(|(_, sheets, _)| sheets).collect();

    let pending = Pending::default();
    let (mut archive, mut styles) = (Archive::new(&pending, sink), Styles::default());
    parts::write_index(&mut archive, &summary_name, &sheets)?;
    parts::write_properties(&mut archive, &summary.title, export)?;
    worksheet::write_summary(&mut archive, &mut styles, summary)?;
    let mut number = 2;
    for (table, sheets, layout) in &tables {
        write_table(&mut archive, &mut styles, table, layout, (number..).zip(sheets))?;
        number += sheets.len();
    }
    archive.start("xl/styles.xml")?;
    styles.write(&mut archive.xml);
    archive.finish()
}

/// `sheets` has the table's sheets, each with its number in the workbook.
fn write_table<'a>(
    archive: &mut Archive,
    styles: &mut Styles,
    table: &Table,
    layout: &Layout,
    mut sheets: impl Iterator<Item = (usize, &'a Sheet)>,
) -> Result<()> {
    let mut next_sheet = |archive: &mut Archive, styles: &mut Styles| {
        let (number, sheet) = sheets.next().ok_or_else(|| failed("the results changed while they were read"))?;
        Worksheet::start_table(archive, styles, number, sheet, layout, &table.headers)
    };
    let mut worksheet = next_sheet(archive, styles)?;
    table.for_each_row(&mut |row| {
        if worksheet.is_full() {
            worksheet.finish(archive)?;
            worksheet = next_sheet(archive, styles)?;
        }
        worksheet.table_row(archive, styles, row)
    })?;
    worksheet.finish(archive)
}
