//! Tables. The header row is repeated on each page, and a group's title stays with its first row.

use super::{
    blocks::SMALL,
    composer::{Cell, Composer, Role, Spacing},
    references::{NUMBER_WIDTH, page_number},
};
use crate::{
    present::document::{
        Anchor, Column, Line, Marker, Row, Rows, Span, Target,
        palette::{INK, MUTED, RULE, TINT},
    },
    write::pdf::{fonts::FontId, frame::Kind, structure::Tag},
};

const INSET: f32 = 4.0;
/// A table whose rows are lower than this, in points, stays on one page.
const SHORT_TABLE: f32 = 110.0;
const HEADING_ROW: Spacing = Spacing { leading: 11.5, padding: 3.0 };

impl Composer<'_> {
    /// Lays out a range of rows. A long table arrives in several ranges, and the header row is added to the first.
    pub fn table(&mut self, table: Rows) {
        let pages =
            table.columns.iter().enumerate().find_map(|(index, column)| Some((index, column.page_column.as_deref()?)));
        let width = self.width - if pages.is_some() { NUMBER_WIDTH + INSET } else { 0.0 };
        let (mut x, body) = (self.x, self.cell(&[], self.style(8.25, FontId::REGULAR, INK)));
        let column = |(width, column): (f32, &Column)| {
            x += width;
            Cell { x: x - width + INSET, width: width - 2.0 * INSET, flush_right: column.numeric, ..body }
        };
        let columns: Vec<Cell> = table.widths(width).into_iter().zip(table.columns).map(column).collect();
        if table.start == 0 {
            let page = pages
                .map(|(_, title)| (title, Cell { x: self.x + width, width: NUMBER_WIDTH, flush_right: true, ..body }));
            let titles = table.columns.iter().map(|column| column.title.as_str()).zip(columns.iter().copied());
            self.tagged(Tag::TableHead, |composer| composer.header_row(titles.chain(page).collect(), table.total > 0));
        }

        self.role = Role::TableRow;
        let first = self.flow.strips.len();
        let (mut row, count) = (columns.clone(), (columns.len() + usize::from(pages.is_some())) as u16);
        self.tagged(Tag::TableBody, |composer| {
            for content in table.rows {
                composer.tagged(Tag::Row, |composer| match content {
                    Row::Cells { cells, anchor, tone: _ } => {
                        for (cell, spans) in row.iter_mut().zip(cells) {
                            (cell.spans, cell.element) = (spans, composer.add(Tag::Cell));
                        }
                        anchor.iter().for_each(|anchor| _ = composer.mark(Kind::Anchor(*anchor)));
                        pages.into_iter().for_each(|(index, _)| composer.page_cell(cells.get(index)));
                        composer.row(&row, Spacing { leading: 11.5, padding: 2.0 }, Some(RULE));
                    }
                    Row::Entry { anchor, marker, text, remark } => {
                        composer.entry_row(*anchor, marker, [text, remark], &columns, count)
                    }
                    Row::Group { title, remark } => composer.group_row(title, remark, count),
                });
            }
        });
        self.role = Role::Content;
        if table.rows.len() == table.total && self.height_since(first) < SHORT_TABLE {
            self.flow.strips[first..].iter_mut().rev().skip(1).for_each(|strip| strip.keep_with_next = true);
        }
    }

    fn header_row(&mut self, columns: Vec<(&str, Cell)>, has_rows: bool) {
        let titles: Vec<_> = columns.iter().map(|(title, _)| [Span::from(*title)]).collect();
        let (style, row) = (self.style(SMALL, FontId::BOLD, MUTED), self.add(Tag::Row));
        let mut cells = Vec::new();
        for ((_, column), spans) in columns.iter().zip(&titles) {
            cells.push(Cell { spans, style, element: self.add_in(row, Tag::ColumnHeader(1)), ..*column });
        }
        self.role = Role::TableHead;
        self.keep_together(has_rows, |composer| {
            composer.row(&cells, Spacing { leading: 10.5, padding: 3.0 }, Some(MUTED))
        });
    }

    /// The page that the cell `linked` leads to, if it does.
    fn page_cell(&mut self, linked: Option<&Line>) {
        let element = self.add(Tag::Cell);
        if let Some(Target::Anchor(anchor)) = linked.and_then(|line| line.first()?.link.as_ref()) {
            self.strip(0.0, [page_number(*anchor, self.x + self.width - INSET, 2.0, element)]).keep_with_next = true;
        }
    }

    /// `count` is the number of the table's columns.
    fn group_row(&mut self, title: &Line, remark: &Line, count: u16) {
        let remark_width =
            (remark.iter().map(|span| span.text.len()).sum::<usize>() as f32 * 3.9 + 8.0).min(self.width * 0.5);
        let element = self.add(Tag::RowHeader(count));
        let title = Cell {
            x: self.x + INSET,
            width: self.width - remark_width - 3.0 * INSET,
            element,
            ..self.cell(title, self.style(8.25, FontId::BOLD, INK))
        };
        let cells = [title, Cell { element, ..self.remark_cell(remark, remark_width) }];
        self.keep_together(true, |composer| composer.tinted_row(&cells));
    }

    /// The marker is in the first column, and the text takes the others.
    fn entry_row(&mut self, anchor: Anchor, marker: &Marker, [text, remark]: [&Line; 2], columns: &[Cell], count: u16) {
        let (marker, remark) =
            ([Span::from(marker.clone())], self.remark_cell(remark, if remark.is_empty() { 0.0 } else { 96.0 }));
        let (status, heading) = (self.add(Tag::Cell), self.add(Tag::RowHeader(count - 1)));
        let [main, aside] = [Tag::Paragraph, Tag::Paragraph].map(|tag| self.add_in(heading, tag));
        let cells = [
            Cell { spans: &marker, element: status, ..columns[0] },
            Cell { spans: text, width: remark.x - columns[1].x, element: main, ..columns[1] },
            Cell { element: aside, ..remark },
        ];
        self.close_section();
        self.keep_together(true, |composer| {
            composer.mark(Kind::Anchor(anchor));
            composer.open_section(&text[..text.len().min(1)]);
            composer.tinted_row(&cells);
        });
    }

    fn remark_cell<'s>(&self, remark: &'s Line, width: f32) -> Cell<'s> {
        let cell = self.cell(remark, self.style(SMALL, FontId::REGULAR, MUTED));
        Cell { x: self.x + self.width - INSET - width, width, flush_right: true, ..cell }
    }

    fn tinted_row(&mut self, cells: &[Cell]) {
        self.background(self.width, TINT, |composer| composer.row(cells, HEADING_ROW, None));
    }
}
