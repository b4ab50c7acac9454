//! Translates what is made where no language is at hand: markers, masks, and the notes on text that was cut. It also widens
//! the columns that were sized for English.

use arcstr::ArcStr;

use super::{Block, Column, Fact, Line, Marker, Row, Step, Width};
use crate::{analysis::Category, base::MASK, present::language::Language};

/// The estimated width of a Latin letter in a column's title and in a marker, and the space around each, in points.
const TITLE_LETTER: f32 = 4.7;
const TITLE_INSET: f32 = 11.0;
const MARKER_LETTER: f32 = 4.4;
const MARKER_INSET: f32 = 16.0;
/// A word that needs more is broken, or set smaller if it is a marker.
const MAX_WIDTH: f32 = 90.0;

impl Language {
    pub fn marker(&self, marker: impl Into<Marker>) -> Marker {
        let marker = marker.into();
        if self.is_translated() { Marker { label: self.get(&marker.label).into(), ..marker } } else { marker }
    }
}

pub(super) fn blocks(blocks: &mut [Block], language: &Language) {
    blocks.iter_mut().for_each(|one| block(one, language));
}

fn block(block: &mut Block, language: &Language) {
    let marker = |marker: &mut Marker| *marker = language.marker(marker.clone());
    match block {
        Block::Band { title, marker: status, facts: own } => {
            line(title, language);
            marker(status);
            facts(own, language);
        }
        Block::Notice { title, lines, tone: _ } => [title].into_iter().chain(lines).for_each(|own| line(own, language)),
        Block::Heading { text, marker: status, .. } => {
            line(text, language);
            status.iter_mut().for_each(marker);
        }
        Block::Paragraph(text) | Block::Note(text) | Block::Label(text) => line(text, language),
        Block::Code { text, label: _ } => masks(text, language),
        Block::Facts(own) => facts(own, language),
        Block::Table(table) => {
            columns(&mut table.columns, language);
            rows(&mut table.rows, language);
        }
        Block::Steps(own) => steps(own, language),
        Block::Tabs(tabs) => {
            for tab in &mut tabs.tabs {
                marker(&mut tab.marker);
                blocks(&mut tab.blocks, language);
            }
        }
        Block::List { items, start: _ } => items.iter_mut().for_each(|item| blocks(item, language)),
        Block::Quote(inner) => blocks(inner, language),
        Block::Section(section) => blocks(&mut section.blocks, language),
        Block::Figures { .. }
        | Block::Contents { .. }
        | Block::Reference(_)
        | Block::Pictures(_)
        | Block::SignOff(_)
        | Block::Chart(_)
        | Block::Cover(_)
        | Block::EndPage { .. } => {}
    }
}

fn steps(all: &mut [Step], language: &Language) {
    for step in all {
        step.marker = step.marker.take().map(|marker| language.marker(marker));
        line(&mut step.title, language);
        blocks(&mut step.body, language);
        steps(&mut step.steps, language);
    }
}

fn facts(facts: &mut [Fact], language: &Language) {
    facts.iter_mut().for_each(|fact| line(&mut fact.value, language));
}

pub(super) fn rows(rows: &mut [Row], language: &Language) {
    for row in rows {
        match row {
            Row::Group { title, remark: _ } => line(title, language),
            Row::Entry { marker, text, anchor: _, remark: _ } => {
                *marker = language.marker(marker.clone());
                line(text, language);
            }
            Row::Cells { cells, .. } => cells.iter_mut().for_each(|cell| line(cell, language)),
        }
    }
}

fn line(line: &mut Line, language: &Language) {
    for span in line {
        if span.style.marker.is_some() {
            span.text = language.get(&span.text).into();
        } else if let Some(cut) = &span.cut {
            span.text = cut.text(language).into();
        }
        masks(&mut span.text, language);
    }
}

fn masks(text: &mut ArcStr, language: &Language) {
    if text.contains(MASK) {
        *text = text.replace(MASK, language.get("[masked]")).into();
    }
}

pub(super) fn columns(columns: &mut [Column], language: &Language) {
    for Column { title, width, has_markers, .. } in columns {
        let Width::Points(points) = width else { continue };
        let words = title.split(' ').map(|word| letters(word) * TITLE_LETTER + TITLE_INSET);
        let markers = Category::ALL.into_iter().filter(|_| *has_markers);
        let markers = markers.map(|category| letters(&language.marker(category).label) * MARKER_LETTER + MARKER_INSET);
        *points = (*points).max(words.chain(markers).fold(0.0, f32::max).min(MAX_WIDTH) as u16);
    }
}

/// The length of text in Latin letters. A Chinese or Japanese character is nearly as wide as two.
pub(super) fn letters(text: &str) -> f32 {
    text.chars().map(|character| if character >= '\u{2E80}' { 1.8 } else { 1.0 }).sum()
}
