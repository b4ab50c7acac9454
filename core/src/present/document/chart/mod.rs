//! Charts. They are laid out here as plain shapes, so that a back end only has to paint them.

mod bars;
mod plot;

use alloc::{format, string::String, vec, vec::Vec};

use super::{Column, Row, Span, Table, Tone, Width, palette::MUTED};
use crate::present::language::say;
use crate::{base::settings::Colour, present::language::Language};

#[derive(Debug)]
pub struct Chart {
    pub title: String,
    pub kind: ChartKind,
    /// What the entries are, such as "Day".
    pub subject: String,
    /// The colour and name of each data series. An entry has one value for each.
    pub series: Vec<(Tone, String)>,
    pub entries: Vec<Entry>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChartKind {
    /// A line through one percentage for each entry.
    Percentages,
    /// Stacked columns on a common scale.
    Columns,
    /// A bar of the full width for each entry, divided by its shares.
    Shares,
}

#[derive(Debug)]
pub struct Entry {
    /// The entry's position on the x axis, from zero and in ascending order. Positions may be skipped.
    pub position: usize,
    pub label: String,
    /// One for each series, or none where they are unknown.
    pub values: Vec<u64>,
    /// Text shown at the end of the entry's bar.
    pub remark: String,
}

/// Shapes in points from the top left, in the order in which they are painted.
#[derive(Debug, Default)]
pub struct Drawing {
    pub height: f32,
    pub shapes: Vec<Shape>,
}

#[derive(Debug)]
pub enum Shape {
    Box {
        x: f32,
        y: f32,
        width: f32,
        height: f32,
        colour: Colour,
    },
    Dot {
        x: f32,
        y: f32,
        radius: f32,
        colour: Colour,
    },
    Stroke {
        from: (f32, f32),
        to: (f32, f32),
        width: f32,
        colour: Colour,
    },
    /// `y` is the middle of the line.
    Label {
        x: f32,
        y: f32,
        align: Align,
        text: String,
        colour: Colour,
    },
}

#[derive(Clone, Copy, Debug)]
pub enum Align {
    Start,
    Middle,
    End,
}

impl Chart {
    /// The size of all text in a drawing.
    pub const TEXT: f32 = 7.5;

    pub fn draw(&self, language: &Language, width: f32) -> Drawing {
        let mut drawing = Drawing::default();
        match self.kind {
            ChartKind::Percentages => plot::percentages(self, language, width, &mut drawing),
            ChartKind::Columns => plot::columns(self, language, width, &mut drawing),
            ChartKind::Shares => bars::shares(self, width, &mut drawing),
        }
        if self.series.len() > 1 {
            drawing.legend(&self.series);
        }
        drawing
    }

    /// The chart's data as a table, for a back end that cannot draw.
    pub fn table(&self, language: &Language) -> Table {
        let series = self.series.iter().map(|(_, name)| Column::number(name, 60));
        let row = |entry: &Entry| {
            let value = |index| entry.values.get(index).map(|value| Span::from(language.number(*value)));
            let values = (0..self.series.len()).map(|index| value(index).into_iter().collect());
            Row::Cells {
                tone: None,
                anchor: None,
                cells: [vec![entry.label.as_str().into()]].into_iter().chain(values).collect(),
            }
        };
        let columns = [Column::text(&self.subject, Width::Share(1))].into_iter().chain(series).collect();
        Table { columns, rows: self.entries.iter().map(row).collect() }
    }

    /// The chart's numbers in words, for a reader who cannot see it.
    pub fn description(&self, language: &Language) -> String {
        let entry = |entry: &Entry| {
            let values = self.series.iter().zip(&entry.values);
            let values = values.map(|((_, name), value)| format!("{name} {}", language.number(*value)));
            say!(language, "{label}: {value}", label = entry.label, value = language.with_commas(values))
        };
        [self.title.as_str().into()]
            .into_iter()
            .chain(self.entries.iter().map(entry))
            .collect::<Vec<String>>()
            .join(". ")
    }
}

/// Estimates the width of text. It is an upper bound for the digits and short words on axes and legends.
fn text_width(text: &str) -> f32 {
    super::translate::letters(text) * Chart::TEXT * 0.58
}

impl Drawing {
    fn label(&mut self, x: f32, y: f32, align: Align, text: impl Into<String>, colour: Colour) {
        self.shapes.push(Shape::Label { x, y, align, text: text.into(), colour });
    }

    fn fill(&mut self, x: f32, y: f32, width: f32, height: f32, colour: Colour) {
        self.shapes.push(Shape::Box { x, y, width, height, colour });
    }

    fn legend(&mut self, series: &[(Tone, String)]) {
        let (mut x, y) = (0.0, self.height + 8.0);
        for (tone, name) in series {
            self.fill(x, y - 3.5, 12.0, 7.0, tone.solid());
            self.label(x + 16.0, y, Align::Start, name, MUTED);
            x += 28.0 + text_width(name);
        }
        self.height += 16.0;
    }
}

#[cfg(test)]
mod tests {
    use proptest::{collection::vec, prelude::*, sample::select};

    use super::*;

    proptest! {
        #[test]
        fn every_shape_lies_inside_the_drawing(
            kind in select(&[ChartKind::Percentages, ChartKind::Columns, ChartKind::Shares][..]),
            entries in vec((1..40_usize, vec(select(&[0, 1, 55, 100, 7_000_000][..]), 0..3)), 0..60),
        ) {
            let mut next = 0;
            let entry = |(step, values): (usize, Vec<u64>)| {
                next += step;
                Entry { position: next - step, label: "27 Oct".into(), values, remark: String::new() }
            };
            let series = vec![(Tone::Bad, "Failed".into()), (Tone::Good, "Passed".into())];
            let chart = Chart { title: String::new(), kind, subject: String::new(), series, entries: entries.into_iter().map(entry).collect() };
            let Drawing { height, shapes } = chart.draw(&Language::english(), 500.0);
            for shape in &shapes {
                let corners = match *shape {
                    Shape::Box { x, y, width, height, .. } => [(x, y), (x + width, y + height)],
                    Shape::Stroke { from, to, .. } => [from, to],
                    Shape::Dot { x, y, .. } | Shape::Label { x, y, .. } => [(x, y); 2],
                };
                let inside = |(x, y): &(f32, f32)| (0.0..500.1).contains(x) && (0.0..=height).contains(y);
                prop_assert!(corners.iter().all(inside), "{shape:?}");
            }
        }
    }
}
