//! Charts with two axes.

use alloc::{format, string::String, vec::Vec};

use super::{Align, Chart, Drawing, Entry, Shape, text_width};
use crate::present::{
    document::palette::{INK, MUTED, RULE},
    language::Language,
};

/// The margins of the plot area: above it for value labels, and to its left for the y axis labels.
const TOP: f32 = 16.0;
const LEFT: f32 = 40.0;

struct Plot {
    bottom: f32,
    /// The distance between two positions on the x axis.
    pitch: f32,
    minimum: u64,
    maximum: u64,
}

pub fn percentages(chart: &Chart, language: &Language, width: f32, drawing: &mut Drawing) {
    let points: Vec<_> =
        chart.entries.iter().filter_map(|entry| Some((entry, *entry.values.first()?.min(&100)))).collect();
    let lowest = points.iter().map(|(_, value)| *value).min().unwrap_or(0);
    let (minimum, step) =
        [(90, 2), (80, 5), (50, 10)].into_iter().find(|(minimum, _)| *minimum < lowest).unwrap_or((0, 25));
    let plot = Plot::new(chart, width, 120.0, minimum, 100);
    plot.axes(chart, width, step, |value| language.percent(value), drawing);

    let at = |(entry, value): &(&Entry, u64)| (plot.x(entry), plot.y(*value));
    for pair in points.windows(2) {
        drawing.shapes.push(Shape::Stroke { from: at(&pair[0]), to: at(&pair[1]), width: 1.2, colour: INK });
    }
    // If the value labels would overlap, label only the lowest point, below the line.
    let crowded = plot.pitch < 14.0;
    let first_lowest = points.iter().position(|(_, value)| *value == lowest);
    for (index, point) in points.iter().enumerate() {
        let ((x, y), value) = (at(point), point.1);
        drawing.shapes.push(Shape::Dot { x, y, radius: (plot.pitch * 0.3).clamp(0.7, 2.3), colour: INK });
        if !crowded || first_lowest == Some(index) {
            let neighbours = [index.wrapping_sub(1), index + 1].into_iter().filter_map(|index| points.get(index));
            let in_a_dip = neighbours.map(|(_, other)| other.cast_signed() - value.cast_signed()).sum::<i64>() > 0;
            let offset = if in_a_dip && y + 14.0 < plot.bottom { 9.0 } else { -9.0 };
            let text = if plot.pitch < 24.0 && !crowded { format!("{value}") } else { language.percent(value) };
            drawing.label(x, y + offset, Align::Middle, text, INK);
        }
    }
}

pub fn columns(chart: &Chart, language: &Language, width: f32, drawing: &mut Drawing) {
    let total = |entry: &Entry| entry.values.iter().sum::<u64>();
    let highest = chart.entries.iter().map(total).max().unwrap_or(0).max(1);
    let steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
    let step = steps.into_iter().find(|step| highest.div_ceil(*step) <= 5).unwrap_or(highest);
    let plot = Plot::new(chart, width, 90.0, 0, highest.div_ceil(step) * step);
    plot.axes(chart, width, step, |value| language.number(value), drawing);

    // Gaps between thin columns would only flicker.
    let thickness = if plot.pitch < 3.0 { plot.pitch } else { (plot.pitch * 0.72).min(36.0) };
    let labelled = text_width(&language.number(highest)) + 8.0 < plot.pitch;
    for entry in &chart.entries {
        let (x, mut top) = (plot.x(entry), plot.bottom);
        for ((tone, _), value) in chart.series.iter().zip(&entry.values).filter(|(_, value)| **value > 0) {
            // A minimum height keeps one result among thousands visible.
            let height = (plot.bottom - plot.y(*value)).max(1.0);
            // A thin gap separates segments whose colours are hard to tell apart.
            let gap = if top < plot.bottom { 0.5 } else { 0.0 };
            top -= height;
            drawing.fill(x - thickness / 2.0, top, thickness, height - gap, tone.solid());
        }
        if labelled {
            drawing.label(x, top - 7.0, Align::Middle, language.number(total(entry)), INK);
        }
    }
}

impl Plot {
    fn new(chart: &Chart, width: f32, height: f32, minimum: u64, maximum: u64) -> Self {
        let positions = chart.entries.last().map_or(1, |entry| entry.position + 1);
        Self { bottom: TOP + height, pitch: (width - LEFT) / positions as f32, minimum, maximum }
    }

    fn x(&self, entry: &Entry) -> f32 {
        LEFT + (entry.position as f32 + 0.5) * self.pitch
    }

    fn y(&self, value: u64) -> f32 {
        self.bottom - (self.bottom - TOP) * (value - self.minimum) as f32 / (self.maximum - self.minimum) as f32
    }

    fn axes(&self, chart: &Chart, width: f32, step: u64, text: impl Fn(u64) -> String, drawing: &mut Drawing) {
        for value in (0..=(self.maximum - self.minimum) / step).map(|line| self.minimum + line * step) {
            drawing.fill(
                LEFT,
                self.y(value) - 0.2,
                width - LEFT,
                0.4,
                if value == self.minimum { MUTED } else { RULE },
            );
            drawing.label(LEFT - 5.0, self.y(value), Align::End, text(value), MUTED);
        }
        // Space all labels by the width of the longest, so that they are evenly spread.
        let room = chart.entries.iter().map(|entry| text_width(&entry.label)).fold(0.0, f32::max);
        let mut free_from = f32::MIN;
        for entry in &chart.entries {
            let x = self.x(entry);
            if x >= free_from && x + room / 2.0 <= width {
                drawing.fill(x - 0.2, self.bottom, 0.4, 3.0, MUTED);
                drawing.label(x, self.bottom + 10.0, Align::Middle, &entry.label, MUTED);
                free_from = x + room + 12.0;
            }
        }
        drawing.height = self.bottom + 17.0;
    }
}
