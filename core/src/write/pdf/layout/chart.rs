//! A chart's shapes as items.

use super::{
    blocks::BODY,
    composer::{Cell, Composer},
};
use crate::{
    present::document::{
        Span,
        chart::{Align, Chart, Shape},
        palette::INK,
    },
    write::pdf::{
        fonts::FontId,
        frame::{Area, Kind},
        structure::Tag,
    },
};

const LEADING: f32 = 10.0;

impl Composer<'_> {
    pub fn chart(&mut self, chart: &Chart) {
        self.gap(8.0);
        self.keep_together(true, |composer| {
            composer.text(&[chart.title.as_str().into()], composer.style(BODY, FontId::BOLD, INK), 14.0)
        });
        let (drawing, left) = (chart.draw(self.document.language, self.width), self.x);
        let (mut items, element) =
            (Vec::new(), self.add(Tag::Figure(chart.description(self.document.language).into())));
        for shape in drawing.shapes {
            match shape {
                Shape::Box { x, y, width, height, colour } => {
                    items.push(Area::new(left + x, y, width, height).of(Kind::Fill(colour)))
                }
                // Some PDF viewers draw no caps on a line of zero length, so the dot is slightly wider than it is tall.
                Shape::Dot { x, y, radius, colour } => items.push(
                    Area::new(left + x - radius, y - radius, 2.0 * radius + 0.03, 2.0 * radius).of(Kind::Pill(colour)),
                ),
                Shape::Stroke { from, to, width, colour } => items.push(
                    Area::new(left + from.0, from.1, to.0 - from.0, to.1 - from.1).of(Kind::Stroke(colour, width)),
                ),
                Shape::Label { x, y, align, text, colour } => {
                    let (start, text) = (items.len(), [Span::from(text)]);
                    let cell =
                        Cell { x: 0.0, element, ..self.cell(&text, self.style(Chart::TEXT, FontId::REGULAR, colour)) };
                    self.typeset(cell, LEADING, y - LEADING / 2.0, &mut items);
                    let width = items[start..].iter().map(|item| item.area.x + item.area.width).fold(0.0, f32::max);
                    let before = match align {
                        Align::Start => 0.0,
                        Align::Middle => width / 2.0,
                        Align::End => width,
                    };
                    items[start..].iter_mut().for_each(|item| item.area.x += left + x - before);
                }
            }
        }
        self.strip(drawing.height, items);
        self.gap(10.0);
    }
}
