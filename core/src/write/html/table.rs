//! Tables. A long table is written as several, so that the browser lays out each one only when it scrolls into view.

use alloc::{format, vec::Vec};

use super::{
    HtmlWriter,
    blocks::{id, line, marker},
};
use crate::{
    present::{
        document::{Row, Rows},
        view::css::class,
    },
    write::markup::Markup,
};

/// A table of up to this many rows is laid out at once. With a guessed height, what follows it would jump.
const MAX_EAGER_ROWS: usize = 20;

impl HtmlWriter<'_> {
    pub fn table(&self, table: Rows, out: &mut Vec<u8>) {
        if table.start == 0 && matches!(table.rows.first(), Some(Row::Entry { .. })) {
            self.entry_toolbar(out);
        }
        // One rule for each numeric column is far shorter than a class on each of its cells.
        out.raw(if table.start == 0 { "<div class=\"table" } else { "<div class=\"table continued" });
        for (number, _) in (1..).zip(table.columns).filter(|(_, column)| column.numeric) {
            out.raw(" right-").number(number);
        }
        if table.start > 0 || table.rows.len() > MAX_EAGER_ROWS {
            out.raw(" deferred\" style=\"--rows:").number(table.rows.len() as u64);
        }
        out.raw("\"><table><colgroup>");
        for width in table.widths(self.width) {
            out.raw(&format!("<col style=\"width:{:.1}%\">", width / (self.width / 100.0)));
        }
        out.raw("</colgroup><thead><tr>");
        table.columns.iter().for_each(|column| _ = out.raw("<th scope=col>").text(&column.title));
        out.raw("</thead><tbody>\n");
        for row in table.rows {
            match row {
                Row::Group { title, remark } => {
                    line(
                        title,
                        out.raw("<tr class=group><th colspan=").number(table.columns.len() as u64).raw("><div><span>"),
                    );
                    line(remark, out.raw("</span> <small>")).raw("</small></div>");
                }
                Row::Entry { anchor, marker: status, text, remark } => {
                    marker(status, id(Some(*anchor), out.raw("<tr class=\"group entry\"")).raw("><td>"));
                    line(text, out.raw("<th colspan=").number(table.columns.len() as u64 - 1).raw("><div><span>"));
                    line(remark, out.raw("</span> <small>")).raw("</small></div>");
                }
                Row::Cells { tone, anchor, cells } => {
                    id(*anchor, out.raw("<tr"));
                    tone.iter().for_each(|tone| _ = out.raw(" data-tone=").raw(class(*tone)));
                    out.raw(">");
                    cells.iter().for_each(|cell| _ = line(cell, out.raw("<td>")));
                }
            }
            out.raw("\n");
        }
        out.raw("</tbody></table></div>");
    }
}
