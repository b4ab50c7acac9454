//! A strip: a row of small bars at the start of a line.

use super::Job;
use crate::write::pdf::frame::{Area, Kind};

/// The distance from one bar to the next, and a bar's width, in points.
const PITCH: f32 = 4.6;
const WIDTH: f32 = 3.5;

impl Job<'_> {
    /// Draws the bars on the first line's baseline, and leaves the text the room beside them.
    pub(super) fn strip(&mut self) {
        let tones = self.spans.iter().map_while(|span| span.style.bar);
        let (size, measure) = (self.style.size, &mut self.measure);
        let scale = (measure.width / (tones.clone().count() as f32 * PITCH)).min(1.0);
        let baseline = measure.leading / 2.0 + size * 0.42;
        for tone in tones {
            let height = size * 0.95 * tone.bar_height();
            self.out
                .push((0, Area::new(measure.x, baseline - height, WIDTH * scale, height).of(Kind::Fill(tone.solid()))));
            measure.x += PITCH * scale;
            measure.width -= PITCH * scale;
        }
    }
}
