//! A list in a CSV or XLSX file: one or more tables, with a row for each requirement.

mod columns;
mod headings;
mod rows;
mod tables;

use self::tables::{Table, Tables};
use super::{
    entry::Entries,
    fields::{Field, Names, is_name_of_list},
    ids,
};
use crate::base::{Code, Error, Result, Settings};

pub fn read(bytes: &[u8], settings: &Settings, names: &Names, out: &mut Entries) -> Result<()> {
    let Tables { tables, unread } = Tables::read(bytes, settings, names)?;
    // A workbook may have test results and a history of changes beside the list.
    let has_plain_list =
        tables.iter().any(|table| !table.columns.is_of_tests && !table.has_results() && !table.is_history());
    let is_list = |table: &Table| {
        let is_beside_list = has_plain_list && (table.has_results() || table.is_history());
        !table.columns.is_of_tests && (!is_beside_list || table.columns.names_requirement_id)
    };
    if !tables.iter().any(is_list) {
        return Err(Error::new(Code::UnknownFormat, "the sheet has no header for a requirement's id and its title")
            .hint("name one column ID and one Title, or set their names under [requirements.columns]"));
    }
    for (row, cell) in unread.iter().filter_map(|row| Some((row, row.cells.first()?))) {
        out.unread_ids.push((cell.text.clone(), out.cell(row, cell.column)));
    }
    for table in &tables {
        if is_list(table) {
            table.columns.note_found(names);
            rows::read(table, out)?;
        } else if !table.columns.is_of_tests {
            for (row, id) in table.cells(Field::Id) {
                out.unread_ids.push((id.text.clone(), out.cell(row, id.column)));
            }
        }
    }
    Ok(())
}

/// Test data has ids and names too, so it takes a further sign of requirements.
pub fn is_list(name: &str, bytes: &[u8], settings: &Settings) -> bool {
    let names = Names::new(&settings.requirements.columns);
    let Ok(Tables { tables, .. }) = Tables::read(bytes, settings, &names) else { return false };
    let has_sign = |table: &Table| {
        let ids = || table.cells(Field::Id).map(|(_, cell)| &*cell.text);
        let mut texts = [Field::Title, Field::Text].into_iter().flat_map(|field| table.cells(field));
        let prefixes = || ["REQ-", "SRS-"].into_iter().chain(settings.requirements.prefix.as_deref());
        is_name_of_list(name)
            || table.rows.first().and_then(|row| row.worksheet.as_deref()).is_some_and(is_name_of_list)
            || table.columns.names_requirements
            || ids().any(|id| prefixes().any(|prefix| ids::has_prefix(id, prefix)))
            || texts.any(|(_, cell)| cell.text.contains(" shall "))
            || (table.columns.are_all_usual && table.has_codes(Field::Id))
    };
    let is_results = |table: &Table| table.has_results() || (table.columns.is_of_tests && table.is_manual_header);
    !tables.iter().any(is_results) && tables.iter().any(|table| !table.columns.is_of_tests && has_sign(table))
}
