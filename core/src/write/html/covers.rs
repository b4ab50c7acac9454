//! The dark pages that open and close a document.

use alloc::vec::Vec;

use super::{
    HtmlWriter,
    blocks::{facts, figures, id},
};
use crate::{
    present::document::{Anchor, Cover, Fact},
    write::markup::Markup,
};

impl HtmlWriter<'_> {
    pub fn cover(&self, cover: &Cover, out: &mut Vec<u8>) {
        self.brand_line(out.raw("<header class=\"band cover\">"));
        out.raw("<h1>").text(&cover.title).raw("</h1><p class=subtitle>").text(&cover.subtitle).raw("</p>");
        facts(&cover.facts, figures(&cover.figures, out)).raw("</header>");
    }

    pub fn end_page(&self, title: &str, terms: &[Fact], anchor: Option<Anchor>, out: &mut Vec<u8>) {
        self.brand_line(out.raw("<aside class=end>"));
        facts(terms, id(anchor, out.raw("<h2")).raw(">").text(title).raw("</h2>"));
        out.raw("<p class=note>").text(&self.document.generated_by).raw("</p></aside>");
    }
}
