//! Steps, each beside its screenshot.

use super::{
    blocks::{BODY, LEADING},
    composer::{Cell, Composer, Spacing},
};
use crate::{
    present::document::{
        PictureSize, Span, Step,
        palette::{INK, MUTED, RULE},
    },
    write::pdf::fonts::FontId,
};

/// The width of the markers' column.
const MARKER_WIDTH: f32 = 37.0;
/// About as many steps as fit beside a small picture, under its own step.
const MAX_FOLLOWERS: usize = 5;

impl Composer<'_> {
    pub fn steps(&mut self, steps: &[Step], depth: usize) {
        let (mut rest, mut follows_picture) = (steps, false);
        while let Some((step, after)) = rest.split_first() {
            rest = after;
            let has_picture = !step.pictures.is_empty();
            self.step_separator(depth == 0 || has_picture || follows_picture, if has_picture { 5.0 } else { 2.5 });
            follows_picture = step.has_pictures();
            let Some(picture) = step.pictures.first() else {
                self.step(step, depth);
                continue;
            };
            // Many short steps have small pictures, so those without one fill the space beside the last.
            let is_short = |step: &&Step| step.pictures.is_empty() && step.steps.is_empty() && step.body.len() < 2;
            let room = if picture.size == PictureSize::Small && step.pictures.len() == 1 { MAX_FOLLOWERS } else { 0 };
            let followers;
            (followers, rest) = rest.split_at(rest.iter().take(room).take_while(is_short).count());
            self.illustrated(&step.pictures, |composer| {
                composer.step(step, depth);
                composer.steps(followers, depth);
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
    fn step(&mut self, step: &Step, depth: usize) {
        let Step { number, marker, title, body, steps, pictures: _ } = step;
        // Beside a screenshot there is little room to indent.
        let narrow = self.width < 300.0;
        let indent = MARKER_WIDTH + depth.min(if narrow { 2 } else { 6 }) as f32 * 7.0;
        let number_width = if number.is_empty() { 0.0 } else { number.len() as f32 * 4.0 + 9.0 };
        let inner = indent + number_width.min(self.width / 4.0);
        let marker: Vec<_> = marker.iter().cloned().map(Span::from).collect();
        let number = [Span { text: number.clone(), ..Span::default() }];
        let style = self.style(BODY, FontId::REGULAR, INK);
        let cells = [
            Cell { width: MARKER_WIDTH - 5.0, ..self.cell(&marker, self.style(8.0, FontId::REGULAR, INK)) },
            Cell {
                x: self.x + indent,
                width: inner - indent - 2.0,
                ..self.cell(&number, self.style(8.0, FontId::REGULAR, MUTED))
            },
            Cell { x: self.x + inner, width: self.width - inner, ..self.cell(title, style) },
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
