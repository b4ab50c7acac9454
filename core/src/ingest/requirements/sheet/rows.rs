//! Reads the rows of a table as entries.

use super::{
    headings::Pattern,
    tables::{Table, leading_code},
};
use crate::{
    base::{Error, Result},
    ingest::{
        requirements::{
            entry::{Entries, Entry, Parent},
            fields::{Field, key},
            ids::{self, quoted},
            plain_text,
        },
        syntax::sheet::{Cell, Row},
    },
    model::Text,
};

const WRITE_AN_ID: &str = "give it an id; if it is a heading, move its words to the column of ids, or number them";

pub fn read(table: &Table, out: &mut Entries) -> Result<()> {
    let mut reader = Reader { table, pattern: Pattern::of(table), out, levels: Vec::new() };
    // The id of a requirement that takes several rows is merged over them.
    let continues = |_: &Row, row: &Row| table.columns.cell(row, Field::Id).is_some_and(|id| id.is_repeat);
    let mut groups = table.rows.chunk_by(continues).peekable();
    while let Some(rows) = groups.next() {
        let precedes_id = groups.peek().is_some_and(|next| table.columns.cell(&next[0], Field::Id).is_some());
        reader.group(&rows[0], &rows[1..], precedes_id)?;
    }
    Ok(())
}

struct Reader<'a> {
    table: &'a Table,
    pattern: Pattern<'a>,
    out: &'a mut Entries,
    /// In a tree of Azure DevOps: the level and the index of the last entry and of its ancestors.
    levels: Vec<(usize, usize)>,
}

impl Reader<'_> {
    fn group(&mut self, row: &Row, more: &[Row], precedes_id: bool) -> Result<()> {
        let cell = |field| self.table.columns.cell(row, field);
        let own = |field| cell(field).filter(|cell| !cell.is_repeat);
        let words = own(Field::Title).or(own(Field::Chapter)).or(own(Field::Text));
        let count = row.cells.iter().filter(|cell| !cell.is_repeat).count();
        let is_heading = self.pattern.is_stated_heading(row);
        let Some(id) = cell(Field::Id).filter(|id| !ids::is_placeholder(&id.text)) else {
            return match words {
                _ if is_heading => Ok(()),
                Some(words) if is_sum(words) && own(Field::Text).is_none_or(is_sum) => Ok(()),
                Some(words) if count == 1 && self.pattern.is_heading_among_titles(words, precedes_id) => Ok(()),
                Some(words) => Err(self.without_id(row, words)),
                None => {
                    let shifted =
                        leading_code(row).filter(|cell| count > 1 && !self.table.columns.is_known(cell.column));
                    self.out.unread_ids.extend(shifted.map(|id| (id.text.clone(), self.out.cell(row, id.column))));
                    Ok(())
                }
            };
        };
        let is_label = id.text.ends_with(':') && !ids::has_digit(&id.text);
        let is_footer = (is_label || is_sum(id)) && !words.is_some_and(|words| ids::is_demand(&words.text));
        let is_alone = count == 1 && more.is_empty();
        // A repeat is the lower half of a header here.
        if id.is_repeat || is_footer || (is_alone && self.pattern.is_heading_among_ids(&id.text)) {
            return Ok(());
        }
        let is_heading = is_heading || (count == 2 && words.is_some_and(|it| self.pattern.is_numbered_heading(id, it)));
        if !is_heading {
            self.check_id(row, id, count)?;
        }
        self.add(row, more, id, is_heading)
    }

    fn check_id(&self, row: &Row, id: &Cell, count: usize) -> Result<()> {
        let text = &*id.text;
        let is_date = chrono::NaiveDate::parse_and_remainder(text, "%Y-%m-%d").is_ok() && text.len() >= 10;
        let (fault, hint) = if is_date {
            ("is a date", "format the column as text, and type the id again")
        } else if text.starts_with('#') && (text.ends_with(['!', '?']) || text == "#N/A") {
            ("is the error of a formula", "correct the formula")
        } else if count == 1 && text.contains([',', ';', '\t']) || text.split_whitespace().nth(2).is_some() {
            ("is no id", "write the id alone in that cell, and the title in its own column")
        } else if self.pattern.is_word_among_numbers(text) {
            ("is no id like the others", "give it one; a heading has no other cell in its row, or the type Heading")
        } else {
            return Ok(());
        };
        Err(row.error(id, fault).hint(hint))
    }

    fn without_id(&self, row: &Row, words: &Cell) -> Error {
        let place = self.out.cell(row, self.table.columns.index(Field::Id).unwrap_or_default());
        place.error(&format!("has no id for {}", quoted(&words.text))).hint(WRITE_AN_ID)
    }

    fn add(&mut self, row: &Row, more: &[Row], id: &Cell, is_heading: bool) -> Result<()> {
        let columns = &self.table.columns;
        let rows = || [row].into_iter().chain(more);
        let first = |field| rows().find_map(|row| Some((row, columns.cell(row, field)?)));
        let value = |field| first(field).map(|(_, cell)| cell.text.clone());
        let title = columns.cell(row, Field::Title).or(columns.cell(row, Field::Chapter));

        let own = |row, field| columns.cell(row, field).filter(|cell: &&Cell| !cell.is_repeat);
        let further = more.iter().flat_map(|row| [own(row, Field::Title), own(row, Field::Text)]).flatten();
        let cells = columns.cell(row, Field::Text).into_iter().chain(further);
        let mut texts: Vec<_> = cells.filter_map(|cell| plain_text::of_cell(&cell.text)).collect();
        let text = match texts.len() {
            0 | 1 => texts.pop(),
            _ => Some(Vec::from_iter(texts.iter().map(Text::as_str)).join("\n").into()),
        };

        let level = title.and_then(|title| columns.level(title));
        while self.levels.pop_if(|(above, _)| level.is_some_and(|level| *above >= level)).is_some() {}
        let nested = self.levels.last().filter(|_| level.is_some()).map(|(_, index)| Parent::Nested(*index));
        let named =
            first(Field::Parent).map(|(row, cell)| Parent::Named(cell.as_shown(), self.out.cell(row, cell.column)));
        let index = self.out.add(Entry {
            id: id.as_shown(),
            alias: value(Field::Alias),
            is_heading,
            title: title.and_then(|cell| plain_text::of_cell(&cell.text)),
            text,
            parent: nested.or(named),
            risk: value(Field::Risk),
            link: value(Field::Link),
            place: self.out.cell(row, id.column),
        })?;
        self.levels.extend(level.map(|level| (level, index)));
        Ok(())
    }
}

fn is_sum(cell: &Cell) -> bool {
    matches!(&*key(&cell.text), "total" | "totals")
}
