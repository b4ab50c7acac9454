//! The running header and footer.

use super::{
    TOP,
    composer::{Cell, Composer, Flow},
};
use crate::{
    present::{
        document::{
            Span,
            palette::{BAND_MUTED, MUTED, RULE},
        },
        language::say,
        wording,
    },
    write::pdf::{
        fonts::FontId,
        frame::{Area, Item, Kind},
    },
};

const SIZE: f32 = 7.0;
const LEADING: f32 = 10.0;
/// The footer's distance from the bottom of the page.
const FOOTER: f32 = 40.0;

impl Composer<'_> {
    /// The header and the footer, as two strips that start at the top of the page.
    pub fn margins(mut self) -> Flow {
        let document = self.document;
        let (header, footer) = (30.0, self.page.height - FOOTER);
        let rule = |composer: &Self, y| vec![Area::new(composer.x, y, composer.width, 0.4).of(Kind::Fill(RULE))];

        let mut items = rule(&self, header + 13.0);
        let context = |length| {
            document.context.iter().map(|part| wording::excerpt(part, length)).collect::<Vec<_>>().join("  ·  ")
        };
        let taken = self.one_line(|length| vec![context(length).into()], self.width * 0.6, true, header, &mut items);
        let title = |length| {
            vec![
                Span::from(&*document.kind).bold(),
                format!("  ·  {}", wording::excerpt(&document.title, length)).into(),
            ]
        };
        self.one_line(title, self.width - taken - 16.0, false, header, &mut items);
        self.strip(0.0, items);

        let mut items = rule(&self, footer - 3.0);
        let origin =
            |length| vec![(&*wording::excerpt(&format!("{} · {}", document.id, document.generated_by), length)).into()];
        self.one_line(origin, self.width - 80.0, false, footer, &mut items);
        self.strip(0.0, items);
        self.flow
    }

    /// What differs between the margins of two pages: the number, and the title of the section that the page continues.
    pub fn page_margins(&mut self, page: usize, total: usize, continues: Option<&str>) -> Vec<Item> {
        let (mut items, footer) = (Vec::new(), self.page.height - FOOTER);
        let language = self.document.language;
        if let Some(title) = continues {
            let line = |length| {
                vec![Span::from(say!(language, "{title} (continued)", title = wording::excerpt(title, length))).bold()]
            };
            self.one_line(line, self.width, false, TOP - 10.0, &mut items);
        }
        self.one_line(
            |_| vec![say!(language, "Page {page} / {pages}", page, pages = total).into()],
            78.0,
            true,
            footer,
            &mut items,
        );
        items
    }

    /// The number of a dark page, which has no other margins.
    pub fn dark_page_number(&mut self, page: usize, total: usize) -> Vec<Item> {
        let mut items = self.page_margins(page, total, None);
        for item in &mut items {
            if let Kind::Text(run) = &mut item.kind {
                run.colour = BAND_MUTED;
            }
        }
        items
    }

    /// Typesets `text(length)` with the largest `length` that fits on one line. Returns its width.
    fn one_line(
        &mut self,
        text: impl Fn(usize) -> Vec<Span>,
        width: f32,
        flush_right: bool,
        y: f32,
        items: &mut Vec<Item>,
    ) -> f32 {
        let (start, x) = (items.len(), if flush_right { self.x + self.width - width } else { self.x });
        for length in (2..=160).rev().step_by(4) {
            items.truncate(start);
            let spans = text(length);
            if self.typeset(
                Cell { x, width, flush_right, ..self.cell(&spans, self.style(SIZE, FontId::REGULAR, MUTED)) },
                LEADING,
                y,
                items,
            ) <= LEADING
            {
                break;
            }
        }
        items[start..].iter().map(|item| item.area.width).sum()
    }
}
