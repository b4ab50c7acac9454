//! Tables. The header row is repeated on each page, and a group's title stays with its first row.

use super::{
    blocks::SMALL,
    composer::{Cell, Composer, Role, Spacing},
    references::{NUMBER_WIDTH, page_number},
};
use crate::{
    present::document::{
        Anchor, Line, Marker, Row, Rows, Span, Target,
        palette::{INK, MUTED, RULE, TINT},
    },
    write::pdf::{fonts::FontId, frame::Kind},
};

const INSET: f32 = 4.0;

impl Composer<'_> {
    /// Lays out a range of rows. A long table arrives in several ranges, and the header row is added to the first.
    pub fn table(&mut self, table: Rows) {
        let mut x = self.x;
        let body = self.style(8.25, FontId::REGULAR, INK);
        let column = |(width, column): (f32, &crate::present::document::Column)| {
            x += width;
            Cell {
                spans: &[],
                style: body,
                x: x - width + INSET,
                width: width - 2.0 * INSET,
                flush_right: column.numeric,
            }
        };
        let pages =
            table.columns.iter().enumerate().find_map(|(index, column)| Some((index, column.page_column.as_deref()?)));
        let width = self.width - if pages.is_some() { NUMBER_WIDTH + INSET } else { 0.0 };
        let columns: Vec<Cell> = table.widths(width).into_iter().zip(table.columns).map(column).collect();

        if table.start == 0 {
            let titles: Vec<_> = table.columns.iter().map(|column| [Span::from(column.title.as_str())]).collect();
            let style = self.style(SMALL, FontId::BOLD, MUTED);
            let mut cells: Vec<_> =
                columns.iter().zip(&titles).map(|(column, spans)| Cell { spans, style, ..*column }).collect();
            let page_title = pages.map(|(_, title)| [Span::from(title)]);
            cells.extend(page_title.iter().map(|spans| Cell {
                spans,
                style,
                x: self.x + width,
                width: NUMBER_WIDTH,
                flush_right: true,
            }));
            self.role = Role::TableHead;
            self.keep_together(table.total > 0, |composer| {
                composer.row(&cells, Spacing { leading: 10.5, padding: 3.0 }, Some(MUTED))
            });
        }
        self.role = Role::TableRow;
        let mut row = columns.clone();
        for content in table.rows {
            match content {
                Row::Cells { cells, tone: _ } => {
                    row.iter_mut().zip(cells).for_each(|(cell, spans)| cell.spans = spans);
                    let link = pages.and_then(|(index, _)| cells.get(index)?.first()?.link.as_ref());
                    if let Some(Target::Anchor(anchor)) = link {
                        self.strip(0.0, [page_number(*anchor, self.x + self.width - INSET, 2.0)]).keep_with_next = true;
                    }
                    self.row(&row, Spacing { leading: 11.5, padding: 2.0 }, Some(RULE));
                }
                Row::Entry { anchor, marker, text, remark } => {
                    self.entry_row(*anchor, marker, [text, remark], &columns)
                }
                Row::Group { title, remark } => {
                    let remark_width = (remark.iter().map(|span| span.text.len()).sum::<usize>() as f32 * 3.9 + 8.0)
                        .min(self.width * 0.5);
                    let cells = [
                        Cell {
                            x: self.x + INSET,
                            width: self.width - remark_width - 3.0 * INSET,
                            ..self.cell(title, self.style(8.25, FontId::BOLD, INK))
                        },
                        Cell {
                            x: self.x + self.width - INSET - remark_width,
                            width: remark_width,
                            flush_right: true,
                            ..self.cell(remark, self.style(SMALL, FontId::REGULAR, MUTED))
                        },
                    ];
                    self.keep_together(true, |composer| {
                        composer.background(composer.width, TINT, |composer| {
                            composer.row(&cells, Spacing { leading: 11.5, padding: 3.0 }, None)
                        })
                    });
                }
            }
        }
        self.role = Role::Content;
    }

    /// The marker is in the first column, and the text takes the others.
    fn entry_row(&mut self, anchor: Anchor, marker: &Marker, [text, remark]: [&Line; 2], columns: &[Cell]) {
        let (marker, right) = ([Span::from(marker.clone())], self.x + self.width - INSET);
        let remark_width = if remark.is_empty() { 0.0 } else { 96.0 };
        let cells = [
            Cell { spans: &marker, ..columns[0] },
            Cell { spans: text, width: right - remark_width - columns[1].x, ..columns[1] },
            Cell {
                x: right - remark_width,
                width: remark_width,
                flush_right: true,
                ..self.cell(remark, self.style(SMALL, FontId::REGULAR, MUTED))
            },
        ];
        self.close_section();
        self.keep_together(true, |composer| {
            composer.mark(Kind::Anchor(anchor));
            composer.open_section(&text[..text.len().min(1)]);
            composer.background(composer.width, TINT, |composer| {
                composer.row(&cells, Spacing { leading: 11.5, padding: 3.0 }, None)
            })
        });
    }
}
