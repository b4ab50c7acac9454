//! Steps that fold, and tabs. Both are written open, so that a page without its script shows everything.

use alloc::vec::Vec;

use super::{
    HtmlWriter,
    blocks::{line, marker},
};
use crate::{
    present::document::{Step, Tabs, Tone},
    write::markup::Markup,
};

impl HtmlWriter<'_> {
    pub fn steps(&self, steps: &[Step], depth: u64, out: &mut Vec<u8>) {
        for step in steps {
            let Step { number, marker: status, title, body, steps, pictures } = step;
            out.raw("<div class=step style=\"--depth:").number(depth.min(6)).raw("\"><div>");
            out.raw(match steps.is_empty() {
                true => "<p class=what>",
                false if starts_folded(step) => "<details open data-fold><summary class=what>",
                false => "<details open><summary class=what>",
            });
            match status {
                Some(status) => marker(status, out).raw(" <small>").text(number).raw("</small> "),
                None => out.raw("<b class=m></b>"),
            };
            line(title, out.raw("<span>")).raw(if steps.is_empty() { "</span></p>" } else { "</span></summary>" });
            if !body.is_empty() {
                self.blocks(body, out.raw("<div class=more>"));
                out.raw("</div>");
            }
            self.steps(steps, depth + 1, out);
            out.raw(if steps.is_empty() { "</div>" } else { "</details></div>" });
            pictures.iter().for_each(|picture| self.pictures.figure(self.document.language, picture, out));
            out.raw("</div>\n");
        }
    }

    /// The bar is hidden until a script shows it. Each button's value is the position of its panel.
    pub fn tabs(&self, tabs: &Tabs, out: &mut Vec<u8>) {
        out.raw("<div class=tabs><div role=tablist hidden>");
        for (index, tab) in tabs.tabs.iter().enumerate() {
            let panel = if index == tabs.main { 0 } else { index + usize::from(index < tabs.main) };
            out.raw("<button type=button role=tab value=").number(panel as u64).raw(">");
            marker(&tab.marker, out.text(&tab.title).raw(" ")).raw("</button>");
        }
        out.raw("</div>\n");
        for tab in tabs.paper_order().map(|index| &tabs.tabs[index]) {
            self.blocks(&tab.blocks, out.raw("<div role=tabpanel").attribute("aria-label", &tab.title).raw(">"));
            out.raw("</div>");
        }
        out.raw("</div>");
    }
}

/// A step starts folded if all within it is good news, and it has no pictures: they are what a reader scrolls through.
fn starts_folded(step: &Step) -> bool {
    let is_good = step.marker.as_ref().is_some_and(|marker| matches!(marker.tone, Tone::Good | Tone::Neutral));
    is_good && step.pictures.is_empty() && step.steps.iter().all(starts_folded)
}
