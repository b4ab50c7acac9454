//! A marker: a word in bold on a coloured pill.

use super::{Job, Measure, TextStyle, Typesetter};
use crate::{
    present::document::{Span, Tone},
    write::pdf::{
        fonts::FontId,
        frame::{Area, Glyphs, Item, Kind, TextRun},
    },
};

/// The size of a marker's letters, as a share of that of the text beside it.
const LETTERS: f32 = 0.76;
/// Chinese and Japanese characters have more strokes, and need more room to be legible.
const IDEOGRAPHS: f32 = 0.88;

impl Typesetter<'_> {
    /// The width of a marker beside text of this size.
    pub fn marker_width(&mut self, label: &str, size: f32) -> f32 {
        let text = match label.is_ascii() {
            true => self.ascii_width(label) * size * LETTERS / 1000.0,
            false => width_of(&self.translated_label(label, size, Tone::Neutral, 0.0)),
        };
        // A minimum width makes most markers equally wide, so that they line up in a column.
        (text + size * 1.2).max(size * if label.chars().count() > 4 { 5.1 } else { 3.4 })
    }

    pub(super) fn marker(&mut self, job: &mut Job, tone: Tone) {
        let Measure { x, width: room, leading, flush_right } = job.measure;
        let label = &job.spans[0].text;
        let size = job.style.size * (room / self.marker_width(label, job.style.size)).min(1.0);
        let (width, height, letters) = (self.marker_width(label, size), size * 1.26, size * LETTERS);
        let x = if flush_right { x + room - width } else { x };
        let (colour, ground) = tone.marker();
        job.out.push((0, Area::new(x, (leading - height) / 2.0, width, height).of(Kind::Pill(ground))));
        if !label.is_ascii() {
            let mut items = self.translated_label(label, size, tone, leading);
            let left = x + (width - width_of(&items)) / 2.0;
            items.iter_mut().for_each(|(_, item)| item.area.x += left);
            return job.out.append(&mut items);
        }
        let text_width = self.ascii_width(label) * letters / 1000.0;
        let run = TextRun {
            font: FontId::BOLD,
            colour,
            embolden: false,
            glyphs: Glyphs::Plain(label.into()),
            ends_word: true,
        };
        let top = leading / 2.0 + letters * 0.36 - letters;
        job.out.push((0, Area::new(x + (width - text_width) / 2.0, top, text_width, letters).of(Kind::Text(run))));
    }

    fn ascii_width(&self, label: &str) -> f32 {
        self.fonts.get(FontId::BOLD).map_or(0.0, |font| font.ascii_width(label))
    }

    /// Sets a label that may need shaping or another font, on one line that starts at zero.
    fn translated_label(&mut self, label: &str, size: f32, tone: Tone, leading: f32) -> Vec<(usize, Item)> {
        let size = size * if label.contains(|character| character >= '\u{2E80}') { IDEOGRAPHS } else { LETTERS };
        let (colour, mut items) = (tone.marker().0, Vec::new());
        let style = TextStyle { size, font: FontId::BOLD, colour, muted: colour, link: colour };
        let measure = Measure { x: 0.0, width: 100_000.0, leading, flush_right: false };
        self.typeset(&[Span::from(label)], &style, measure, &mut items);
        items
    }
}

fn width_of(items: &[(usize, Item)]) -> f32 {
    items.iter().map(|(_, item)| item.area.x + item.area.width).fold(0.0, f32::max)
}
