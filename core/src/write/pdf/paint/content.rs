//! A page's content stream: its shapes and images, and then all its text.

use super::{
    marks::marked,
    subset::{Subset, Subsets},
};
use crate::{
    base::settings::Colour,
    write::{
        markup::Markup,
        pdf::{
            fonts::FontId,
            frame::{Area, Glyph, Glyphs, Item, Kind, TextRun},
            layout::{Layout, Slice},
        },
    },
};

pub struct Painter<'a> {
    layout: &'a Layout<'a>,
    subsets: &'a Subsets<'a>,
    out: Vec<u8>,
    state: GraphicsState,
}

/// The current graphics state, tracked so that no operator is written needlessly.
#[derive(Default)]
struct GraphicsState {
    fill: Option<Colour>,
    stroke: Option<Colour>,
    line_width: i32,
    font: Option<(FontId, i32)>,
    /// Where the last text started.
    origin: (i32, i32),
    /// The marked content that is open, if any: its number, or `None` for an artifact.
    mark: Option<Option<u32>>,
}

/// Converts points to hundredths of a point, the precision in which lengths are written.
#[inline]
fn to_hundredths(points: f32) -> i32 {
    (points * 100.0 + 0.5_f32.copysign(points)) as i32
}

impl<'a> Painter<'a> {
    pub fn new(layout: &'a Layout<'a>, subsets: &'a Subsets<'a>) -> Self {
        Self { layout, subsets, out: Vec::with_capacity(32 << 10), state: GraphicsState::default() }
    }

    /// Returns the page's content stream. It does not depend on graphics state from an earlier stream.
    pub fn paint(&mut self, page: &[Slice]) -> &[u8] {
        let items: Vec<_> = marked(page).map(|(slice, item, mark)| (slice.y, item, mark.map(|mark| mark.id))).collect();
        self.paint_items(&items, "/Artifact BMC\n")
    }

    /// Each item comes with the top of its strip, and the number of its marked content. `artifact` opens those without one.
    pub fn paint_items(&mut self, items: &[(f32, &Item, Option<u32>)], artifact: &str) -> &[u8] {
        self.state = GraphicsState::default();
        self.out.clear();
        self.out.raw("1 J 1 j\n");
        for (top, item, id) in items {
            if matches!(
                item.kind,
                Kind::Fill(_) | Kind::Pill(_) | Kind::Stroke(..) | Kind::Image(_) | Kind::ImagePart { .. }
            ) {
                self.mark(*id, artifact);
                self.shape(&item.kind, item.area, *top);
            }
        }
        self.end_mark();
        self.out.raw("BT\n");
        for (top, item, id) in items {
            if let Kind::Text(run) = &item.kind {
                self.mark(*id, artifact);
                self.text(run, item.area, *top);
            }
        }
        self.end_mark();
        self.out.raw("ET\n")
    }

    #[inline]
    fn mark(&mut self, id: Option<u32>, artifact: &str) {
        if self.layout.is_tagged && self.state.mark != Some(id) {
            self.end_mark();
            self.state.mark = Some(id);
            match id {
                Some(id) => self.out.raw("/P<</MCID ").number(id.into()).raw(">>BDC "),
                None => self.out.raw(artifact),
            };
        }
    }

    fn end_mark(&mut self) {
        if self.state.mark.take().is_some() {
            self.out.raw("EMC\n");
        }
    }

    #[inline]
    fn shape(&mut self, kind: &Kind, area: Area, top: f32) {
        let bottom = self.layout.height - top - area.y - area.height;
        match kind {
            Kind::Fill(colour) => {
                self.fill(*colour);
                self.rectangle(area, top);
                self.out.raw("re f\n");
            }
            // A thick line with round caps.
            Kind::Pill(colour) => {
                let (radius, middle) = (area.height / 2.0, bottom + area.height / 2.0);
                self.stroke(*colour, area.height);
                self.numbers([area.x + radius, middle]).raw("m ");
                self.numbers([area.x + area.width - radius, middle]).raw("l S\n");
            }
            Kind::Stroke(colour, width) => {
                self.stroke(*colour, *width);
                self.numbers([area.x, bottom + area.height]).raw("m ");
                self.numbers([area.x + area.width, bottom]).raw("l S\n");
            }
            Kind::Image(index) => {
                self.out.raw("q ");
                self.image(*index, area, top);
            }
            Kind::ImagePart { index, top: above, height } => {
                self.out.raw("q ");
                self.rectangle(area, top);
                self.out.raw("re W n ");
                let height = area.height / height;
                self.image(*index, Area { y: area.y - above * height, height, ..area }, top);
            }
            _ => {}
        }
    }

    /// Draws an image, and restores the graphics state that the caller has saved.
    fn image(&mut self, index: usize, area: Area, top: f32) {
        let bottom = self.layout.height - top - area.y - area.height;
        self.numbers([area.width, 0.0, 0.0, area.height, area.x, bottom])
            .raw("cm /I")
            .number(index as u64)
            .raw(" Do Q\n");
    }

    fn text(&mut self, run: &TextRun, area: Area, top: f32) {
        let Some(subset) = self.subsets.get(run.font) else { return };
        let size = area.height;
        self.fill(run.colour);
        if self.state.font.replace((run.font, to_hundredths(size))) != self.state.font {
            self.out.raw("/F").number(run.font.index() as u64).raw(" ");
            self.numbers([size]).raw("Tf ");
        }
        let origin = (to_hundredths(area.x), to_hundredths(self.layout.height - top - area.y - size));
        let last = std::mem::replace(&mut self.state.origin, origin);
        self.hundredths(origin.0 - last.0);
        self.hundredths(origin.1 - last.1);
        self.out.raw("Td");
        if run.embolden {
            self.out.raw(" 2 Tr ");
            self.stroke(run.colour, size * 0.025);
        }
        let space = Some(subset.code_of_character(' ')).filter(|code| run.ends_word && *code != 0);
        match &run.glyphs {
            Glyphs::Plain(text) => {
                self.out.push(b'(');
                text.chars().for_each(|character| self.code(subset.code_of_character(character)));
                space.into_iter().for_each(|code| self.code(code));
                self.out.raw(")Tj\n");
            }
            Glyphs::Shaped { glyphs, right_to_left } => {
                self.shaped(glyphs, *right_to_left, subset, size);
                if let Some(code) = space.filter(|_| !right_to_left) {
                    self.out.push(b'(');
                    self.code(code);
                    self.out.raw(")Tj\n");
                }
            }
        }
        if run.embolden {
            self.out.raw("0 Tr\n");
        }
    }

    /// Writes shaped glyphs. Where text extraction would not give their text, they are wrapped in an `ActualText` span.
    fn shaped(&mut self, glyphs: &[Glyph], right_to_left: bool, subset: &Subset, size: f32) {
        let extracts_correctly =
            |cluster: &[Glyph]| matches!(cluster, [glyph] if subset.final_text(glyph.id) == glyph.text.as_deref());
        let clusters = || glyphs.chunk_by(|_, next| next.text.is_none());
        if clusters().all(extracts_correctly) {
            self.glyphs(glyphs, subset, size);
        } else if right_to_left {
            // PDF viewers reorder right-to-left text by position, so each cluster needs its own span.
            for cluster in clusters() {
                if extracts_correctly(cluster) {
                    self.glyphs(cluster, subset, size)
                } else {
                    self.with_actual_text(cluster, subset, size)
                }
            }
        } else {
            self.with_actual_text(glyphs, subset, size);
        }
    }

    fn with_actual_text(&mut self, glyphs: &[Glyph], subset: &Subset, size: f32) {
        self.out.raw("/Span<</ActualText(").extend([0xFE, 0xFF]);
        glyphs
            .iter()
            .filter_map(|glyph| glyph.text.as_deref())
            .flat_map(str::encode_utf16)
            .for_each(|unit| self.code(unit));
        self.out.raw(")>>BDC");
        self.glyphs(glyphs, subset, size);
        self.out.raw("EMC\n");
    }

    fn glyphs(&mut self, glyphs: &[Glyph], subset: &Subset, size: f32) {
        self.out.raw("[(");
        let (mut shift, mut rise) = (0.0, 0.0);
        for glyph in glyphs {
            if glyph.offset.1 != rise {
                rise = glyph.offset.1;
                self.out.raw(")]TJ ");
                self.numbers([rise * size / 1000.0]).raw("Ts[(");
            }
            self.adjust(shift + glyph.offset.0);
            self.code(subset.code_of_glyph(glyph.id));
            shift = glyph.advance - glyph.offset.0 - subset.font.width(glyph.id);
        }
        self.adjust(shift);
        self.out.raw(if rise == 0.0 { ")]TJ\n" } else { ")]TJ 0 Ts\n" });
    }

    /// Moves the next glyph of a `TJ` to the right, in thousandths of an em.
    fn adjust(&mut self, shift: f32) {
        if to_hundredths(shift) != 0 {
            self.out.push(b')');
            self.numbers([-shift]).push(b'(');
        }
    }

    /// Writes a two-byte code into a PDF literal string, with escapes where needed.
    #[inline]
    fn code(&mut self, code: u16) {
        let special = |byte| matches!(byte, b'(' | b')' | b'\\' | b'\r');
        let bytes = code.to_be_bytes();
        if !special(bytes[0]) && !special(bytes[1]) {
            return self.out.extend_from_slice(&bytes);
        }
        for byte in bytes {
            self.out.extend(special(byte).then_some(b'\\'));
            self.out.push(if byte == b'\r' { b'r' } else { byte });
        }
    }

    fn rectangle(&mut self, area: Area, top: f32) {
        self.numbers([area.x, self.layout.height - top - area.y - area.height, area.width, area.height]);
    }

    #[inline]
    fn fill(&mut self, colour: Colour) {
        if self.state.fill.replace(colour) != Some(colour) {
            self.colour(colour).raw("rg ");
        }
    }

    fn stroke(&mut self, colour: Colour, width: f32) {
        if self.state.stroke.replace(colour) != Some(colour) {
            self.colour(colour).raw("RG ");
        }
        if std::mem::replace(&mut self.state.line_width, to_hundredths(width)) != to_hundredths(width) {
            self.numbers([width]).raw("w ");
        }
    }

    fn colour(&mut self, colour: Colour) -> &mut Vec<u8> {
        for part in colour.0 {
            match (u32::from(part) * 1000 + 127) / 255 {
                1000 => self.out.extend_from_slice(b"1 "),
                part => self.out.extend_from_slice(&[
                    b'.',
                    b'0' + (part / 100) as u8,
                    b'0' + (part / 10 % 10) as u8,
                    b'0' + (part % 10) as u8,
                    b' ',
                ]),
            }
        }
        &mut self.out
    }

    #[inline]
    fn numbers<const N: usize>(&mut self, numbers: [f32; N]) -> &mut Vec<u8> {
        numbers.into_iter().for_each(|number| self.hundredths(to_hundredths(number)));
        &mut self.out
    }

    #[inline]
    fn hundredths(&mut self, number: i32) {
        if number < 0 {
            self.out.push(b'-');
        }
        let (whole, part) = (number.unsigned_abs() / 100, (number.unsigned_abs() % 100) as u8);
        self.out.number(whole.into());
        match part {
            0 => self.out.push(b' '),
            _ => self.out.extend_from_slice(&[b'.', b'0' + part / 10, b'0' + part % 10, b' ']),
        }
    }
}
