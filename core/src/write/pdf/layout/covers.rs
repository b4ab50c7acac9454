//! The dark pages that open and close a document.

use super::{
    blocks::BODY,
    composer::{Cell, Composer, Role, Spacing},
};
use crate::{
    present::document::{
        Anchor, Cover, Fact, Span,
        palette::{BAND, BAND_RULE},
    },
    write::pdf::{
        fonts::FontId,
        frame::{Area, Kind},
        structure::{Numbering, Tag},
    },
};

const INSET: f32 = 16.0;

impl Composer<'_> {
    pub fn cover(&mut self, cover: &Cover) {
        let Cover { title, subtitle, figures, facts } = cover;
        self.dark_page(None, |composer| {
            composer.strip(composer.page.height * 0.2, []);
            composer.dark_title(0, title, 38.0);
            composer.text(&[Span::from(subtitle.as_str()).muted()], composer.on_band(17.0, FontId::REGULAR), 24.0);
            composer.strip(composer.page.height * 0.17, []);

            let column = composer.width / figures.len().max(1) as f32;
            let values: Vec<_> = figures.iter().map(|figure| [Span::from(figure.value.as_str())]).collect();
            let labels: Vec<_> = figures.iter().map(|figure| [Span::from(figure.label.as_str()).muted()]).collect();
            let longest = figures.iter().map(|figure| figure.value.len()).max().unwrap_or(1);
            let size = ((column - 12.0) / (longest as f32 * 0.58)).min(26.0);
            let elements: Vec<_> = figures.iter().map(|_| composer.add(Tag::Paragraph)).collect();
            for (texts, size, font) in [(&values, size, FontId::BOLD), (&labels, BODY, FontId::REGULAR)] {
                let cell = |index: usize| Cell {
                    x: composer.x + index as f32 * column,
                    width: column,
                    element: elements[index],
                    ..composer.cell(&texts[index], composer.on_band(size, font))
                };
                let cells: Vec<_> = (0..texts.len()).map(cell).collect();
                composer.row(&cells, Spacing { leading: size * 1.3, padding: 0.0 }, None);
            }
            composer.strip(22.0, []);
            composer.rule(0.6, BAND_RULE);
            composer.strip(8.0, []);
            composer.band_facts(facts);
        });
    }

    pub fn end_page(&mut self, title: &str, terms: &[Fact], anchor: Option<Anchor>) {
        self.dark_page(Some(title), |composer| {
            composer.strip(0.0, anchor.map(|anchor| Area::default().of(Kind::Anchor(anchor))));
            composer.strip(16.0, []);
            composer.dark_title(1, title, 24.0);
            let list = composer.add(Tag::List(Numbering::None));
            for Fact { label, value } in terms {
                let [term, meaning] = composer.within(list, Self::add_list_item);
                let (label, body) = ([Span::from(label.as_str())], composer.on_band(9.0, FontId::REGULAR));
                let cells = [
                    Cell { width: 104.0, element: term, ..composer.cell(&label, composer.on_band(9.0, FontId::BOLD)) },
                    Cell {
                        x: composer.x + 112.0,
                        width: composer.width - 112.0,
                        element: meaning,
                        ..composer.cell(value, body)
                    },
                ];
                composer.row(&cells, Spacing { leading: 13.0, padding: 7.0 }, Some(BAND_RULE));
            }
            composer.strip(14.0, []);
            let generated_by = [Span::from(composer.document.generated_by.as_str()).muted()];
            composer.text(&generated_by, composer.on_band(7.5, FontId::REGULAR), 11.0);
        });
    }

    fn dark_title(&mut self, level: u8, title: &str, size: f32) {
        self.tagged_text(Tag::Heading(level), &[title.into()], self.on_band(size, FontId::BOLD), size * 1.3);
        self.strip(size * 0.8, [Area::new(self.x, size * 0.25, size * 1.5, 2.5).of(Kind::Fill(self.document.accent))]);
    }

    /// Stacks what `compose` makes into one strip, which has a page to itself.
    fn dark_page(&mut self, bookmark: Option<&str>, compose: impl FnOnce(&mut Self)) {
        let (first_item, first_strip, page) = (self.flow.items.len(), self.flow.strips.len(), self.page);
        let accent = Area { height: 6.0, ..page }.of(Kind::Fill(self.document.accent));
        self.strip(54.0, [page.of(Kind::Fill(BAND)), accent]);
        self.inset(INSET, INSET, |composer| {
            composer.brand_line();
            compose(composer);
        });
        let mut top = 0.0;
        for strip in self.flow.strips.split_off(first_strip) {
            self.flow.items[strip.items].iter_mut().for_each(|item| item.area.y += top);
            top += strip.height;
        }
        let mut items = self.flow.items.split_off(first_item);
        items.extend(bookmark.map(|title| Area::default().of(Kind::Bookmark { level: 1, title: title.into() })));
        self.strip(page.height, items).role = Role::FullPage;
    }
}
