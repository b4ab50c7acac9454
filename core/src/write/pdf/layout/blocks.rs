//! Headings, prose and the other blocks that are mostly text.

use super::composer::{Cell, Composer, Spacing};
use crate::{
    present::{
        document::{
            Anchor, Block, Fact, Line, Marker, Span, Tone,
            palette::{INK, MUTED, RULE, TINT},
        },
        wording,
    },
    write::pdf::{
        fonts::FontId,
        frame::{Area, Kind},
        structure::{Numbering, Tag},
    },
};

pub const BODY: f32 = 8.75;
pub const SMALL: f32 = 7.5;
pub const LEADING: f32 = 12.5;
pub const GAP: f32 = 5.0;
/// A list of facts that is shorter than this, in points, stays on one page.
const SHORT_FACTS: f32 = 100.0;

impl Composer<'_> {
    pub fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            match block {
                Block::Band { title, marker, facts } => self.band(title, marker, facts),
                Block::Figures { figures, shares } => self.figures(figures, shares),
                Block::Notice { tone, title, lines } => {
                    self.tagged(Tag::Group, |composer| composer.notice(*tone, title, lines))
                }
                Block::Heading { level, text, marker, anchor } => self
                    .tagged(Tag::Heading(*level), |composer| composer.heading(*level, text, marker.as_ref(), *anchor)),
                Block::Contents { title, parts } if self.shows_contents => self.contents(title, parts),
                Block::Contents { .. } => continue,
                Block::Reference(reference) => self.reference(reference),
                Block::Label(line) => self.label(line),
                Block::Paragraph(line) => self.text(line, self.style(BODY, FontId::REGULAR, INK), LEADING),
                Block::Note(line) => self.text(line, self.style(SMALL, FontId::REGULAR, MUTED), 10.5),
                Block::Facts(facts) => self.tagged(Tag::List(Numbering::None), |composer| composer.facts(facts)),
                Block::Code { label, text } => {
                    self.code(label.as_deref(), Span { text: text.clone(), ..Span::default() })
                }
                Block::Table(table) => self.tagged(Tag::Table, |composer| composer.table(table.all())),
                Block::Steps(steps) => self.steps(steps, 0),
                Block::Tabs(tabs) => tabs.paper_order().for_each(|index| self.blocks(&tabs.tabs[index].blocks)),
                Block::Pictures(pictures) => self.pictures(pictures),
                Block::List { start, items } => {
                    let numbering = if start.is_some() { Numbering::Numbers } else { Numbering::Bullets };
                    self.tagged(Tag::List(numbering), |composer| composer.list(*start, items))
                }
                Block::Quote(blocks) => self.background(1.5, RULE, |composer| {
                    composer
                        .tagged(Tag::Quote, |composer| composer.inset(10.0, 0.0, |composer| composer.blocks(blocks)));
                    composer.trim_gap();
                }),
                Block::Section(section) => self.tagged(Tag::Section, |composer| composer.section(section)),
                Block::SignOff(signers) => self.sign_off(signers),
                Block::Chart(chart) => self.chart(chart),
                Block::Cover(cover) => self.cover(cover),
                Block::EndPage { title, terms, anchor } => self.end_page(title, terms, *anchor),
            }
            if !matches!(block, Block::Heading { .. } | Block::Label(_)) {
                self.gap(GAP);
            }
        }
    }

    fn heading(&mut self, level: u8, text: &Line, marker: Option<&Marker>, anchor: Option<Anchor>) {
        let (size, leading, above, below) = match level {
            1 => (13.0, 18.0, 20.0, 8.0),
            2 => (10.5, 14.5, 0.0, 2.0),
            3 => (BODY, LEADING, 9.0, 3.0),
            _ => (BODY, LEADING, 8.0, 3.0),
        };
        if level == 1 {
            self.close_part();
        }
        if above > 0.0 {
            self.gap(above);
        }
        self.keep_together(true, |composer| {
            if let Some(anchor) = anchor {
                composer.mark(Kind::Anchor(anchor));
            }
            if level <= 2 {
                let title: String = text.iter().map(|span| span.text.as_str()).collect();
                composer.mark(Kind::Bookmark { level, title: wording::excerpt(&title, 120).into() }).min_space =
                    if level == 1 { 70.0 } else { 0.0 };
            }
            let mut title =
                composer.cell(text, composer.style(size, FontId::BOLD, if level == 3 { MUTED } else { INK }));
            let marker = marker.map(|marker| [Span::from(marker.clone())]);
            let marker = marker.as_ref().map(|marker| {
                let width = composer.typesetter.marker_width(&marker[0].text, BODY);
                (title.x, title.width) = (title.x + width + 7.0, title.width - width - 7.0);
                Cell { width, ..composer.cell(marker, composer.style(BODY, FontId::BOLD, INK)) }
            });
            composer.row(
                &marker.into_iter().chain([title]).collect::<Vec<_>>(),
                Spacing { leading, padding: 0.0 },
                None,
            );
            if level == 1 {
                composer.strip(4.5, [Area::new(composer.x, 3.0, 22.0, 1.5).of(Kind::Fill(composer.document.accent))]);
                composer.open_part(text);
            }
            composer.gap(below);
        });
    }

    fn notice(&mut self, tone: Tone, title: &Line, lines: &[Line]) {
        self.gap(8.0);
        let content = |composer: &mut Self| {
            composer.strip(6.0, []);
            composer.inset(12.0, 10.0, |composer| {
                composer.text(title, composer.style(BODY, FontId::BOLD, tone.ink()), LEADING);
                lines.iter().for_each(|line| composer.text(line, composer.style(BODY, FontId::REGULAR, INK), LEADING));
            });
            composer.strip(6.0, []);
        };
        self.keep_together(false, |composer| {
            composer.background(composer.width, tone.tint(), |composer| composer.background(2.5, tone.ink(), content))
        });
        self.gap(8.0);
    }

    fn facts(&mut self, facts: &[Fact]) {
        let labels = || facts.iter().map(|fact| &*fact.label);
        let longest = labels().map(ems).fold(0.0, f32::max) * SMALL + 10.0;
        // A long label may take two lines, but no word of it is broken.
        let widest_word = labels().map(longest_word_ems).fold(0.0, f32::max) * SMALL + 10.0;
        let label_width = longest.max(48.0).min((self.width * 0.35).max(widest_word.min(self.width * 0.55)));
        let start = self.flow.strips.len();
        for (position, Fact { label, value }) in facts.iter().enumerate() {
            let (label, [term, body]) = ([Span { text: label.clone(), ..Span::default() }], self.add_list_item());
            let label = Cell {
                width: label_width - 5.0,
                element: term,
                ..self.cell(&label, self.style(SMALL, FontId::REGULAR, MUTED))
            };
            let value = Cell {
                x: self.x + label_width,
                width: self.width - label_width,
                element: body,
                ..self.cell(value, self.style(8.25, FontId::REGULAR, INK))
            };
            self.row(&[label, value], Spacing { leading: 11.5, padding: 0.5 }, None);
            // The first two are a pair wherever values are compared.
            if position == 1 || (position > 1 && position + 1 == facts.len() && self.height_since(start) < SHORT_FACTS)
            {
                let last = self.flow.strips.len() - 1;
                self.flow.strips[start..last].iter_mut().for_each(|strip| strip.keep_with_next = true);
            }
        }
    }

    fn label(&mut self, text: &[Span]) {
        self.keep_together(true, |composer| composer.text(text, composer.style(SMALL, FontId::REGULAR, MUTED), 11.5));
    }

    fn code(&mut self, label: Option<&str>, text: Span) {
        if let Some(label) = label {
            self.label(&[label.into()]);
        }
        let (text, paragraph) = ([text], self.add(Tag::Paragraph));
        let element = self.add_in(paragraph, Tag::Code);
        let cell = Cell {
            x: self.x + 7.0,
            width: self.width - 14.0,
            element,
            ..self.cell(&text, self.style(7.0, FontId::MONO, INK))
        };
        self.background(self.width, TINT, |composer| {
            composer.row(&[cell], Spacing { leading: 9.5, padding: 5.0 }, None)
        });
    }

    fn list(&mut self, start: Option<u64>, items: &[Vec<Block>]) {
        let indent = start.map_or(11.0, |start| (start + items.len() as u64).ilog10() as f32 * 5.0 + 15.0);
        for (offset, item) in (0..).zip(items) {
            let bullet = [start.map_or("•".into(), |start| Span::from(format!("{}.", start + offset)))];
            let (mut marks, [label, body]) = (Vec::new(), self.add_list_item());
            let cell = Cell { element: label, ..self.cell(&bullet, self.style(BODY, FontId::REGULAR, MUTED)) };
            self.typeset(cell, LEADING, 0.0, &mut marks);
            let strip = self.strip(0.0, marks);
            (strip.keep_with_next, strip.min_space) = (true, LEADING);
            let first = self.flow.strips.len();
            self.within(body, |composer| {
                composer.inset(indent.min(composer.width / 8.0), 0.0, |composer| composer.blocks(item))
            });
            self.trim_gap();
            self.strip(if self.flow.strips.len() == first { LEADING } else { 1.5 }, []);
        }
    }
}

/// About how wide a label is, in ems. A Chinese or Japanese character is square.
fn ems(label: &str) -> f32 {
    let wide = label.chars().filter(|character| *character >= '\u{2E80}').count();
    wide as f32 + (label.chars().count() - wide) as f32 * 0.56
}

pub fn longest_word_ems(label: &str) -> f32 {
    label.split(' ').map(ems).fold(0.0, f32::max)
}
