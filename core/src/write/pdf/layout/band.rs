//! The opening of a report: the dark band and the figures.

use super::{
    blocks::{BODY, SMALL, longest_word_ems},
    composer::{Cell, Composer, Spacing},
};
use crate::present::language::say;
use crate::{
    present::{
        document::{
            Fact, Figure, Line, Marker, Span, Tone,
            palette::{BAND, BAND_MUTED, INK, MUTED, PAPER, RULE},
        },
        wording,
    },
    write::pdf::{
        fonts::FontId,
        frame::{Area, Kind},
        structure::{Numbering, Tag},
        text::TextStyle,
    },
};

const PADDING: f32 = 20.0;
/// The share of the width at which each column of facts starts, and at which the last ends. The first has room for a time.
const COLUMNS: [f32; 5] = [0.0, 0.31, 0.54, 0.77, 1.0];

impl Composer<'_> {
    /// The style for text on the dark background.
    pub fn on_band(&self, size: f32, font: FontId) -> TextStyle {
        TextStyle { size, font, colour: PAPER, muted: BAND_MUTED, link: PAPER }
    }

    pub fn band(&mut self, title: &Line, marker: &Marker, facts: &[Fact]) {
        self.rule(3.0, self.document.accent);
        self.background(self.width, BAND, |composer| {
            composer.strip(11.0, []);
            composer.inset(PADDING, PADDING, |composer| {
                composer.brand_line();
                let marker = [Span::from(marker.clone())];
                let width = composer.typesetter.marker_width(&marker[0].text, 13.5);
                let size = if title.iter().map(|span| span.text.len()).sum::<usize>() > 70 { 14.0 } else { 20.0 };
                let [heading, verdict] = [Tag::Heading(0), Tag::Paragraph].map(|tag| composer.add(tag));
                let cells = [
                    Cell {
                        element: heading,
                        width: composer.width - width - 14.0,
                        ..composer.cell(title, composer.on_band(size, FontId::BOLD))
                    },
                    Cell {
                        flush_right: true,
                        element: verdict,
                        ..composer.cell(&marker, composer.on_band(13.5, FontId::BOLD))
                    },
                ];
                composer.row(&cells, Spacing { leading: size * 1.3, padding: 3.0 }, None);
                composer.band_facts(facts);
            });
            composer.strip(13.0, []);
        });
        self.gap(12.0);
    }

    /// The brand, the kind of document and the logo. The logo gets a white background, because most logos are designed
    /// for one.
    pub fn brand_line(&mut self) {
        let mut items = Vec::new();
        let (mut room, language) = (self.width, self.document.language);
        if let Some(index) = self.gallery.logo() {
            let logo = &self.gallery.images[index];
            let scale = (16.0 / logo.height as f32).min(110.0 / logo.width as f32);
            let (width, height) = (logo.width as f32 * scale, logo.height as f32 * scale);
            let x = self.x + self.width - width - 4.0;
            items.push(Area::new(x - 4.0, 0.0, width + 8.0, 22.0).of(Kind::Fill(PAPER)));
            let figure = self.add(Tag::Figure(say!(language, "Logo of {brand}", brand = self.document.brand).into()));
            items.push(Area::new(x, 11.0 - height / 2.0, width, height).of(Kind::Image(index)).within(figure));
            room -= width + 20.0;
        }
        let line = [
            Span::from(&*wording::excerpt(&self.document.brand, 40)).bold(),
            Span::from(format!("   {}", self.document.kind.as_str())).muted(),
        ];
        let element = self.add(Tag::Paragraph);
        let height = self.typeset(
            Cell { width: room, element, ..self.cell(&line, self.on_band(9.0, FontId::REGULAR)) },
            13.0,
            4.5,
            &mut items,
        );
        self.strip(height + 10.0, items);
    }

    /// Each fact takes one cell of a grid, in which a long value wraps.
    pub fn band_facts(&mut self, facts: &[Fact]) {
        if !facts.is_empty() {
            self.tagged(Tag::List(Numbering::None), |composer| composer.fact_grid(facts));
        }
    }

    fn fact_grid(&mut self, facts: &[Fact]) {
        for row in facts.chunks(COLUMNS.len() - 1) {
            let (mut items, mut height) = (Vec::new(), 0.0_f32);
            for (fact, column) in row.iter().zip(COLUMNS.windows(2)) {
                let (x, width) = (self.x + column[0] * self.width, (column[1] - column[0]) * self.width - 8.0);
                let (label, [term, body]) = ([Span::from(fact.label.as_str()).muted()], self.add_list_item());
                let label = Cell { x, width, element: term, ..self.cell(&label, self.on_band(7.0, FontId::REGULAR)) };
                self.typeset(label, 10.0, 8.0, &mut items);
                let value =
                    Cell { x, width, element: body, ..self.cell(&fact.value, self.on_band(BODY, FontId::REGULAR)) };
                height = height.max(self.typeset(value, 12.0, 18.0, &mut items));
            }
            self.strip(18.0 + height, items);
        }
    }

    pub fn figures(&mut self, figures: &[Figure], shares: &[(Tone, u64)]) {
        let (mut items, mut bottom) = (Vec::new(), 0.0_f32);
        let column = self.width / figures.len() as f32;
        let longest = figures.iter().map(|figure| figure.value.len()).max().unwrap_or(1);
        let size = ((column - 14.0) / (longest as f32 * 0.58)).min(18.0);
        for (index, Figure { value, label, tone }) in figures.iter().enumerate() {
            let left = self.x + index as f32 * column;
            let (x, width) = if index == 0 { (left, column - 4.0) } else { (left + 7.0, column - 8.0) };
            items.extend((index > 0).then(|| Area::new(left, 3.0, 0.5, 31.0).of(Kind::Fill(RULE))));
            let colour = tone.map_or(if value == "0" { MUTED } else { INK }, Tone::ink);
            // A long word of another language is set smaller, so that it is not broken.
            let fitting = width / longest_word_ems(label);
            let small = if self.document.language.is_translated() { SMALL.min(fitting) } else { SMALL };
            let (value, label, element) = ([value.as_str().into()], [label.as_str().into()], self.add(Tag::Paragraph));
            self.typeset(
                Cell { x, width, element, ..self.cell(&value, self.style(size, FontId::BOLD, colour)) },
                23.0,
                0.0,
                &mut items,
            );
            let label = Cell { x, width, element, ..self.cell(&label, self.style(small, FontId::REGULAR, MUTED)) };
            bottom = bottom.max(24.0 + self.typeset(label, 9.5, 23.5, &mut items));
        }

        // A minimum width keeps one failure among thousands visible.
        const MIN_WIDTH: f32 = 3.0;
        let total: u64 = shares.iter().map(|(_, count)| count).sum();
        let free = self.width + 1.0 - shares.len() as f32 * (MIN_WIDTH + 1.0);
        let mut x = self.x;
        for (tone, count) in shares {
            let width = MIN_WIDTH + free * *count as f32 / total as f32;
            items.push(Area::new(x, bottom + 8.0, width, 6.0).of(Kind::Fill(tone.solid())));
            x += width + 1.0;
        }
        self.strip(bottom + if shares.is_empty() { 4.0 } else { 15.0 }, items).keep_with_next = true;
    }
}
