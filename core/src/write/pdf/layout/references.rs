//! The table of contents and other references to pages. Layout leaves room for each number, which is set when all pages
//! are known.

use super::{
    blocks::SMALL,
    composer::{Cell, Composer},
};
use crate::{
    present::document::{
        Anchor, Line, Reference, Span, Target,
        palette::{self, INK, MUTED, RULE},
    },
    write::pdf::{
        fonts::FontId,
        frame::{Area, Item, Kind, PageReference},
        structure::{ElementId, Tag},
    },
};

const SIZE: f32 = 8.25;
const LEADING: f32 = 11.5;
/// The width that a page's number may take.
pub const NUMBER_WIDTH: f32 = 30.0;
const GUTTER: f32 = 28.0;

/// The place for the number of the anchor's page, flush right before `right`.
pub fn page_number(anchor: Anchor, right: f32, y: f32, element: ElementId) -> Item {
    let reference = PageReference { anchor, sentence: None };
    Area::new(right - NUMBER_WIDTH, y, NUMBER_WIDTH, LEADING).of(Kind::PageReference(reference)).within(element)
}

impl Composer<'_> {
    /// The parts in two columns, each with a line that leads the eye to its page's number.
    pub fn contents(&mut self, title: &str, parts: &[(Line, Anchor)]) {
        let (width, (left, right)) = ((self.width - GUTTER) / 2.0, parts.split_at(parts.len().div_ceil(2)));
        self.gap(8.0);
        self.keep_together(false, |composer| {
            composer.text(&[title.into()], composer.style(SMALL, FontId::BOLD, MUTED), 12.0);
            // The left column is read before the right one.
            let add_entry =
                |composer: &mut Self| composer.tagged(Tag::ContentsEntry, |composer| composer.add(Tag::Link));
            let links: Vec<_> =
                composer.tagged(Tag::Contents, |composer| parts.iter().map(|_| add_entry(composer)).collect());
            for (row, first) in left.iter().enumerate() {
                let (mut items, mut height) = (Vec::new(), 0.0_f32);
                let columns = [(composer.x, row), (composer.x + width + GUTTER, left.len() + row)];
                for ((text, anchor), (x, index)) in [first].into_iter().chain(right.get(row)).zip(columns) {
                    let cell = Cell {
                        element: links[index],
                        ..composer.cell(text, composer.style(SIZE, FontId::REGULAR, INK))
                    };
                    let own =
                        composer.typeset(Cell { x, width: width - NUMBER_WIDTH, ..cell }, LEADING, 1.5, &mut items);
                    let text = text.iter().map(|span| span.text.as_str()).collect::<String>().into();
                    let link = Kind::Link { target: Target::Anchor(*anchor), text };
                    items.push(Area::new(x, 0.0, width, own + 3.0).of(link).within(cell.element));
                    items.push(Area::new(x, own + 2.6, width, 0.4).of(Kind::Fill(RULE)));
                    items.push(page_number(*anchor, x + width, 1.5, cell.element));
                    height = height.max(own + 3.0);
                }
                composer.strip(height, items);
            }
        });
    }

    pub fn reference(&mut self, Reference { anchor, on_paper, on_screen }: &Reference) {
        let area = Area::new(self.x, 0.0, self.width, LEADING);
        let link = Area { width: (on_paper.len() as f32 * 3.6).min(self.width), ..area };
        let reference = PageReference { anchor: *anchor, sentence: Some(on_paper.clone()) };
        self.keep_with_previous();
        let element = self.tagged(Tag::Paragraph, |composer| composer.add(Tag::Link));
        let link = link.of(Kind::Link { target: Target::Anchor(*anchor), text: on_screen.clone() });
        self.strip(LEADING, [area.of(Kind::PageReference(reference)), link].map(|item| item.within(element)));
    }

    /// Sets a reference to `page` in the `area` that was left for it.
    pub fn page_reference(&mut self, reference: PageReference, page: u32, area: Area, items: &mut Vec<Item>) {
        let mut digits = itoa::Buffer::new();
        let (text, colour) = match &reference.sentence {
            Some(sentence) => {
                (Span::from(sentence.replace("{page}", digits.format(page))), palette::link(self.document.accent))
            }
            None => (Span::from(digits.format(page)), INK),
        };
        let (text, flush_right) = ([text], reference.sentence.is_none());
        let cell = self.cell(&text, self.style(SIZE, FontId::REGULAR, colour));
        self.typeset(Cell { x: area.x, width: area.width, flush_right, ..cell }, LEADING, area.y, items);
    }
}
