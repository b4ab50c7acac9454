//! Writes one sheet: the summary, or the rows of a table.

use std::mem::take;

use super::{
    archive::Archive,
    cells,
    layout::{Column, Layout, Sheet},
    parts::{self, RELATIONSHIPS, SPREADSHEET},
    styles::{Align, Look, Style, Styles},
};
use crate::{
    base::Result,
    ingest::formats::shared::annotations::is_web_address,
    present::sheet::{Cell, Header, Summary},
    write::markup::Markup,
};

/// In points.
const LINE_HEIGHT: u64 = 15;
/// How many lines of a cell a row shows. The cell holds the rest too.
const TABLE_LINES: usize = 3;
const SUMMARY_LINES: usize = 12;
const SUMMARY_WIDTH: usize = 80;
/// Further links of a sheet are plain text. Excel allows 65,530, but programs get slow long before that.
const MAX_LINKS: usize = 5000;
/// Excel calls a file with a longer link damaged.
const MAX_URL: usize = 2079;

pub struct Worksheet {
    /// Its place in the workbook, counted from one.
    number: usize,
    columns: Vec<Column>,
    /// The number of the last row that was written, and of the last that will be.
    row: usize,
    last_row: usize,
    is_table: bool,
    /// The position and the URL of each link.
    links: Vec<(String, String)>,
}

pub fn write_summary(archive: &mut Archive, styles: &mut Styles, summary: &Summary) -> Result<()> {
    let Summary { name: _, title, groups } = summary;
    let labels = groups.iter().flatten().map(|(label, _)| &**label);
    let columns = vec![Column::fitting(0, labels), Column::new(1, SUMMARY_WIDTH)];
    let last_row = 1 + groups.iter().map(|group| group.len() + 1).sum::<usize>();
    let mut sheet = Worksheet { number: 1, columns, row: 0, last_row, is_table: false, links: Vec::new() };
    sheet.start(archive)?;
    let as_title = |_, style| Style { look: Look::Title, wraps: false, ..style };
    sheet.write_row(archive, styles, &[Cell::Text((&**title).into())], 2, &as_title)?;
    for group in groups {
        sheet.row += 1;
        for (label, value) in group {
            let restyle = |column, style| match column {
                0 => Style { look: Look::Label, ..style },
                _ => Style { align: Align::Left, ..style },
            };
            let lines = sheet.columns[1].lines(value, SUMMARY_LINES);
            sheet.write_row(archive, styles, &[Cell::Text(label.clone()), value.clone()], lines, &restyle)?;
        }
    }
    sheet.finish(archive)
}

impl Worksheet {
    pub fn start_table(
        archive: &mut Archive,
        styles: &mut Styles,
        number: usize,
        sheet: &Sheet,
        layout: &Layout,
        headers: &[Header],
    ) -> Result<Self> {
        let (columns, last_row) = (layout.columns.clone(), sheet.rows + 1);
        let mut sheet = Self { number, columns, row: 0, last_row, is_table: true, links: Vec::new() };
        sheet.start(archive)?;
        let headers: Vec<_> = headers.iter().cloned().map(Cell::Text).collect();
        let restyle = |column: usize, style| Style { look: Look::Header, align: layout.columns[column].align, ..style };
        sheet.write_row(archive, styles, &headers, 1, &restyle)?;
        Ok(sheet)
    }

    pub fn is_full(&self) -> bool {
        self.row == self.last_row
    }

    pub fn table_row(&mut self, archive: &mut Archive, styles: &mut Styles, row: &[Cell]) -> Result<()> {
        let lines = self.columns.iter().zip(row).map(|(column, cell)| column.lines(cell, TABLE_LINES)).max();
        self.write_row(archive, styles, row, lines.unwrap_or(1), &|_, style| style)
    }

    pub fn finish(&mut self, archive: &mut Archive) -> Result<()> {
        let (out, links) = (&mut archive.xml, take(&mut self.links));
        out.raw("</sheetData>");
        if self.is_table {
            out.raw("<autoFilter").attribute("ref", &self.range()).raw("/>");
        }
        if !links.is_empty() {
            out.raw("<hyperlinks>");
            for (number, (position, _)) in (1..).zip(&links) {
                out.raw("<hyperlink").attribute("ref", position).raw(" r:id=\"rId").number(number).raw("\"/>");
            }
            out.raw("</hyperlinks>");
        }
        out.raw("<pageMargins left=\"0.5\" right=\"0.5\" top=\"0.6\" bottom=\"0.6\" header=\"0.3\" footer=\"0.3\"/>");
        out.raw("<pageSetup fitToHeight=\"0\" orientation=\"").raw(if self.is_table {
            "landscape"
        } else {
            "portrait"
        });
        out.raw("\"/></worksheet>");
        if links.is_empty() {
            return Ok(());
        }
        let targets: Vec<_> = links.into_iter().map(|(_, url)| (parts::HYPERLINK, url)).collect();
        parts::write_relationships(archive, &format!("xl/worksheets/_rels/sheet{}.xml.rels", self.number), &targets)
    }

    fn range(&self) -> String {
        format!("A1:{}{}", self.columns.last().map_or("A", |column| &column.name), self.last_row)
    }

    fn start(&self, archive: &mut Archive) -> Result<()> {
        archive.start(&format!("xl/{}", parts::sheet_path(self.number)))?;
        let out = &mut archive.xml;
        out.raw("<worksheet").attribute("xmlns", SPREADSHEET).attribute("xmlns:r", RELATIONSHIPS);
        out.raw("><sheetPr><pageSetUpPr fitToPage=\"1\"/></sheetPr><dimension").attribute("ref", &self.range());
        out.raw("/><sheetViews>").raw(if self.is_table {
            "<sheetView workbookViewId=\"0\">\
             <pane ySplit=\"1\" topLeftCell=\"A2\" activePane=\"bottomLeft\" state=\"frozen\"/>\
             <selection pane=\"bottomLeft\" activeCell=\"A2\" sqref=\"A2\"/></sheetView>"
        } else {
            "<sheetView showGridLines=\"0\" tabSelected=\"1\" workbookViewId=\"0\"/>"
        });
        out.raw("</sheetViews><sheetFormatPr defaultRowHeight=\"").number(LINE_HEIGHT).raw("\"/><cols>");
        for (number, Column { width, is_hidden, name: _, align: _ }) in (1..).zip(&self.columns) {
            out.raw("<col min=\"").number(number).raw("\" max=\"").number(number).raw("\" width=\"");
            out.number(*width as u64).raw(if *is_hidden { "\" hidden=\"1" } else { "" }).raw("\" customWidth=\"1\"/>");
        }
        out.raw("</cols><sheetData>");
        Ok(())
    }

    /// `lines` is the row's height. `restyle` gets each cell's column and usual style.
    fn write_row(
        &mut self,
        archive: &mut Archive,
        styles: &mut Styles,
        row: &[Cell],
        lines: usize,
        restyle: &dyn Fn(usize, Style) -> Style,
    ) -> Result<()> {
        self.row += 1;
        let (out, mut digits) = (&mut archive.xml, itoa::Buffer::new());
        let number = digits.format(self.row);
        out.raw("<row r=\"").raw(number);
        // A stated height keeps a long message from filling the screen.
        if lines > 1 {
            out.raw("\" ht=\"").number(lines as u64 * LINE_HEIGHT).raw("\" customHeight=\"1");
        }
        out.raw("\">");
        for (index, (column, cell)) in
            self.columns.iter().zip(row).enumerate().filter(|(_, (_, cell))| !cell.is_empty())
        {
            let mut style = Style { wraps: lines > 1 && matches!(cell, Cell::Text(_)), ..cells::style(cell) };
            if let Cell::Link(url) = cell
                && self.links.len() < MAX_LINKS
                && can_link(url)
            {
                self.links.push(([&column.name, number].concat(), url.to_string()));
                style.look = Look::Link;
            }
            out.raw("<c r=\"").raw(&column.name).raw(number).raw("\"");
            match styles.index(restyle(index, style)) {
                0 => {}
                style => _ = out.raw(" s=\"").number(style).raw("\""),
            }
            cells::value(out, cell);
        }
        out.raw("</row>");
        archive.offer()
    }
}

/// Only a web page is linked, and only by a URL that needs no escaping: Excel refuses a file with one that it cannot
/// parse.
fn can_link(url: &str) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"-._~:/?#!$&'()*+,;=%".contains(&byte);
    is_web_address(url) && url.len() <= MAX_URL && url.bytes().all(is_allowed)
}
