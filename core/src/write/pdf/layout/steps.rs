//! Steps, each beside its screenshot.

use super::{
    blocks::{BODY, LEADING},
    composer::{Cell, Composer, Spacing},
};
use crate::write::pdf::structure::{ElementId, Numbering, Tag};
use crate::{
    present::document::{
        Span, Step,
        palette::{INK, MUTED, RULE},
    },
    write::pdf::fonts::FontId,
};

/// The width of the markers' column. Other languages have longer words.
const MARKER_WIDTH: f32 = 37.0;
const TRANSLATED_MARKER_WIDTH: f32 = 48.0;

impl Composer<'_> {
    pub fn steps(&mut self, steps: &[Step], depth: usize) {
        if !steps.is_empty() {
            self.tagged(Tag::List(Numbering::Numbers), |composer| composer.step_list(steps, depth));
        }
    }

    fn step_list(&mut self, steps: &[Step], depth: usize) {
        let mut follows_picture = false;
        for step in steps {
            let has_picture = !step.pictures.is_empty();
            self.step_separator(depth == 0 || has_picture || follows_picture, if has_picture { 5.0 } else { 2.5 });
            follows_picture = step.has_pictures();
            let [label, body] = self.add_list_item();
            if !has_picture {
                self.within(body, |composer| composer.step(step, label, depth));
                continue;
            }
            // No later step stands beside the picture, where it would be taken for that step's result.
            self.within(body, |composer| {
                composer.illustrated(&step.pictures, |composer| composer.step(step, label, depth))
            });
            self.gap(5.0);
        }
    }

    fn step_separator(&mut self, with_rule: bool, padding: f32) {
        self.gap(2.5);
        if with_rule {
            self.keep_together(true, |composer| {
                composer.rule(0.4, RULE);
                composer.strip(padding, []);
            });
        }
    }

    /// The step's text and its inner steps.
    fn step(&mut self, step: &Step, label: ElementId, depth: usize) {
        let Step { number, marker, title, body, steps, pictures: _ } = step;
        // Beside a screenshot there is little room to indent.
        let narrow = self.width < 300.0;
        let marker_width = if self.document.language.is_translated() { TRANSLATED_MARKER_WIDTH } else { MARKER_WIDTH };
        let indent = marker_width + depth.min(if narrow { 2 } else { 6 }) as f32 * 7.0;
        let number_width = if number.is_empty() { 0.0 } else { number.len() as f32 * 4.0 + 9.0 };
        let inner = indent + number_width.min(self.width / 4.0);
        let marker: Vec<_> = marker.iter().cloned().map(Span::from).collect();
        let number = [Span { text: number.clone(), ..Span::default() }];
        let (style, element) = (self.style(BODY, FontId::REGULAR, INK), self.add(Tag::Paragraph));
        let cells = [
            Cell {
                width: marker_width - 5.0,
                element: label,
                ..self.cell(&marker, self.style(8.0, FontId::REGULAR, INK))
            },
            Cell {
                x: self.x + indent,
                width: inner - indent - 2.0,
                element: label,
                ..self.cell(&number, self.style(8.0, FontId::REGULAR, MUTED))
            },
            Cell { x: self.x + inner, width: self.width - inner, element, ..self.cell(title, style) },
        ];
        self.keep_together(!body.is_empty() || !steps.is_empty(), |composer| {
            composer.row(&cells, Spacing { leading: LEADING, padding: 0.0 }, None)
        });
        if !body.is_empty() {
            self.gap(2.0);
            self.inset(if narrow { indent } else { inner }, 0.0, |composer| composer.blocks(body));
            self.trim_gap();
            self.gap(4.0);
        }
        self.steps(steps, depth + 1);
    }
}
