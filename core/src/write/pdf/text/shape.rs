//! Typesets paragraphs in any script: bidi levels, font fallback, shaping and line break opportunities.

use std::ops::Range;

use arcstr::Substr;
use harfrust::{Buffer, Direction, Script, ShapeOptions, ShapePlan, ShaperFont};
use icu_segmenter::GraphemeClusterSegmenter;
use unicode_bidi::{Level, ParagraphBidiInfo};

use super::{Break, Cluster, Form, Job, Typesetter, breaks, fallback, plain_width};
use crate::write::pdf::{fonts::FontId, frame::Glyph};

type PlanKey = (FontId, Direction, Option<Script>);

#[derive(Default)]
pub struct Shaper {
    buffer: Buffer,
    plans: Vec<(PlanKey, ShapePlan)>,
    /// The paragraph's text.
    text: String,
    /// The offset in `text` of each cluster. It is cleared once all the paragraph's break opportunities are known.
    pub starts: Vec<usize>,
}

/// Characters of one span that one font draws in one direction.
struct FontRun {
    bytes: Range<usize>,
    font: FontId,
    level: u8,
    form: Form,
}

impl Typesetter<'_> {
    pub(super) fn cluster_by_shaping(&mut self, job: &Job) {
        let pieces = std::mem::take(&mut self.pieces);
        let text: String = pieces.iter().map(|(index, bytes)| &job.spans[*index].text[bytes.clone()]).collect();
        // Code reads from left to right, whatever its first word is.
        let direction = (job.style.font == FontId::MONO).then(Level::ltr);
        let is_directional = |c| matches!(c, '\u{590}'..='\u{8FF}' | '\u{200F}' | '\u{202B}' | '\u{202E}' | '\u{2067}' | '\u{FB1D}'..='\u{FDFF}' | '\u{FE70}'..='\u{FEFE}');
        let levels =
            if text.contains(is_directional) { ParagraphBidiInfo::new(&text, direction).levels } else { Vec::new() };
        let han = fallback::han_face(self.fonts, &text);

        let mut starts = Vec::new();
        let mut offset = 0;
        for (index, bytes) in &pieces {
            let span = &job.spans[*index];
            let level = |at: usize| levels.get(offset + at - bytes.start).map_or(0, Level::number);
            let first = self.clusters.len();
            for font_run in self.font_runs(&span.text, bytes.clone(), job.style.font_of(span), han, level) {
                self.cluster(job, *index, font_run);
            }
            starts.extend(
                self.clusters[first..].iter().map(|cluster| offset + cluster.bytes.start as usize - bytes.start),
            );
            offset += bytes.len();
        }
        self.pieces = pieces;

        (self.shaper.text, self.shaper.starts) = (text, starts);
    }

    /// Finds the break opportunities for the line that starts at cluster `start`.
    ///
    /// In scripts without spaces, an LSTM model finds the word boundaries, which is far slower than the rest of layout.
    /// So it gets only the text around the end of the line, unless that has no break opportunity.
    pub(super) fn find_breaks(&mut self, start: usize, room: f32) {
        /// How many clusters before the end are looked at, and how many the model gets as context on either side.
        const NEAR: usize = 10;
        const CONTEXT: usize = 8;
        let (mut width, count) = (0.0, self.clusters.len());
        let overflows = |cluster: &Cluster| {
            width += cluster.width;
            width > room + 0.01 && !cluster.space
        };
        let Some(length) = self.clusters[start..].iter().position(overflows) else { return };
        let (end, near) = (start + length, (start + length).saturating_sub(NEAR));
        if length > 3 * NEAR {
            self.mark_breaks(near - CONTEXT..count.min(end + CONTEXT), near..end + 1);
            if self.clusters[near..=end].iter().any(|cluster| cluster.opens == Break::Strong) {
                return;
            }
        }
        self.mark_breaks(start..count, start..count);
        self.shaper.starts.clear();
    }

    /// Segments the text of the clusters in `read`, and records the break opportunities for those in `marked`.
    fn mark_breaks(&mut self, read: Range<usize>, marked: Range<usize>) {
        let Shaper { text, starts, .. } = &self.shaper;
        let (from, to) = (starts[read.start], starts.get(read.end).copied().unwrap_or(text.len()));
        let segmenter = self.fonts.line_segmenter(&text[from..to]);
        let mut places = segmenter.segment_str(&text[from..to]).map(|place| from + place).peekable();
        for (cluster, &start) in self.clusters[marked.clone()].iter_mut().zip(&starts[marked]) {
            while places.next_if(|place| *place < start).is_some() {}
            let (before, after) =
                (text[..start].chars().next_back().unwrap_or('a'), text[start..].chars().next().unwrap_or('a'));
            cluster.opens = match breaks::between(before, after) {
                plain if before.is_ascii() && after.is_ascii() => plain,
                _ if places.peek() == Some(&start) => Break::Strong,
                _ => Break::Never,
            };
        }
    }

    fn font_runs(
        &self,
        text: &str,
        bytes: Range<usize>,
        own: FontId,
        han: FontId,
        level: impl Fn(usize) -> u8,
    ) -> Vec<FontRun> {
        let mut font_runs: Vec<FontRun> = Vec::new();
        let mut start = bytes.start;
        for end in
            GraphemeClusterSegmenter::new().segment_str(&text[bytes.clone()]).skip(1).map(|end| bytes.start + end)
        {
            let (grapheme, level) = (&text[start..end], level(start));
            let last = font_runs.last().filter(|last| last.level == level && matches!(last.form, Form::Shaped(_)));
            let is_plain = level % 2 == 0
                && self.fonts.get(own).is_some_and(|font| grapheme.chars().all(|c| plain_width(font, c).is_some()));
            // Spaces and marks that scripts share stay with the words around them.
            let is_shared = (level % 2 == 1 && grapheme == " ")
                || grapheme.starts_with(['\u{964}', '\u{965}'])
                || grapheme.chars().all(fallback::is_invisible);
            let (font, form) =
                match last.filter(|last| is_shared && fallback::covers(self.fonts, last.font, grapheme.chars())) {
                    Some(last) => (last.font, Form::Shaped(0..0)),
                    None if is_plain => (own, Form::Plain),
                    None => fallback::choose(self.fonts, grapheme, own, han)
                        .map_or((FontId::MONO, Form::Unknown), |font| (font, Form::Shaped(0..0))),
                };
            let mut push = |bytes: Range<usize>, font, form| match font_runs.last_mut() {
                Some(last)
                    if (last.font, last.level) == (font, level)
                        && std::mem::discriminant(&last.form) == std::mem::discriminant(&form) =>
                {
                    last.bytes.end = bytes.end
                }
                _ => font_runs.push(FontRun { bytes, font, level, form }),
            };
            // A mark that the base's font lacks shows its code point too.
            let lacking =
                |(_, c): &(usize, char)| matches!(form, Form::Shaped(_)) && !fallback::covers(self.fonts, font, [*c]);
            let drawn = grapheme.char_indices().skip(1).find(lacking).map_or(end, |(at, _)| start + at);
            push(start..drawn, font, form.clone());
            if drawn < end {
                push(drawn..end, FontId::MONO, Form::Unknown);
            }
            start = end;
        }
        font_runs
    }

    fn cluster(&mut self, job: &Job, index: usize, font_run: FontRun) {
        let FontRun { bytes, font: id, level, form } = font_run;
        let span = &job.spans[index];
        let Some(font) = self.fonts.get(id) else { return };
        let (text, scale) = (&span.text[bytes.clone()], job.style.size_of(span) / 1000.0);
        let cluster = |within: Range<usize>, width: f32, form| Cluster {
            span: index as u32,
            space: matches!(&text[within.clone()], " " | "\t"),
            bytes: (bytes.start + within.start) as u32..(bytes.start + within.end) as u32,
            width: width * scale,
            font: id,
            level,
            opens: Break::Never,
            form,
        };
        if !matches!(form, Form::Shaped(_)) {
            self.clusters.extend(text.char_indices().map(|(at, character)| {
                let width = match form {
                    Form::Plain => plain_width(font, character).unwrap_or_default(),
                    _ => font.ascii_width(&fallback::code_point(&text[at..])),
                };
                cluster(at..at + character.len_utf8(), width, form.clone())
            }));
            return;
        }

        let Shaper { buffer, plans, .. } = &mut self.shaper;
        let direction = if level % 2 == 1 { Direction::RightToLeft } else { Direction::LeftToRight };
        buffer.clear();
        buffer.push_str(&text.replace('\t', " "));
        buffer.set_direction(direction);
        buffer.guess_segment_properties();
        let key = (id, direction, buffer.script());
        let plan = plans.iter().position(|(known, _)| *known == key).unwrap_or_else(|| {
            plans.push((key, ShapePlan::new(&font.face, direction, key.2, None, &[])));
            plans.len() - 1
        });
        if harfrust::shape(&ShaperFont::new(&font.face), buffer, ShapeOptions::new().plan(Some(&plans[plan].1)))
            .is_err()
        {
            return self.cluster(job, index, FontRun { bytes, font: FontId::MONO, level, form: Form::Unknown });
        }

        // Glyphs come from left to right, and clusters are kept in reading order.
        let shaped: Vec<_> = buffer.glyph_infos().iter().zip(buffer.glyph_positions()).collect();
        let mut groups: Vec<_> = shaped.chunk_by(|a, b| a.0.cluster == b.0.cluster).collect();
        groups.sort_by_key(|group| group[0].0.cluster);
        for (at, group) in groups.iter().enumerate() {
            let within =
                group[0].0.cluster as usize..groups.get(at + 1).map_or(text.len(), |next| next[0].0.cluster as usize);
            let own_text = span.text.substr(bytes.start + within.start..bytes.start + within.end);
            let mut own_text = Some(if level % 2 == 1 { in_visual_order(own_text) } else { own_text });
            let first = self.glyphs.len();
            self.glyphs.extend(group.iter().map(|(glyph, place)| Glyph {
                id: glyph.glyph_id as u16,
                advance: (place.x_advance as f32 * font.scale).trunc(),
                offset: (place.x_offset as f32 * font.scale, place.y_offset as f32 * font.scale),
                text: own_text.take(),
            }));
            let width = self.glyphs[first..].iter().map(|glyph| glyph.advance).sum();
            self.clusters.push(cluster(within, width, Form::Shaped(first as u32..self.glyphs.len() as u32)));
        }
    }
}

/// Text extraction reads a page from left to right and then reverses right-to-left words. So this puts a cluster's text
/// in visual order too, with brackets mirrored as they are drawn.
fn in_visual_order(text: Substr) -> Substr {
    const PAIRS: [[char; 2]; 5] = [['(', ')'], ['[', ']'], ['{', '}'], ['<', '>'], ['«', '»']];
    let mirrored = |character: char| {
        PAIRS
            .iter()
            .find(|pair| pair.contains(&character))
            .map_or(character, |pair| pair[usize::from(pair[0] == character)])
    };
    if text.chars().rev().map(mirrored).eq(text.chars()) {
        text
    } else {
        text.chars().rev().map(mirrored).collect::<String>().into()
    }
}
