//! Typesets text in lines. Latin, Greek and Cyrillic map each character directly to a glyph. Only other text is shaped.

mod breaks;
pub(super) mod fallback;
mod marker;
mod shape;
mod strip;

use std::ops::Range;

use arcstr::Substr;
use unicode_bidi::{BidiInfo, Level};

use self::shape::Shaper;
use super::{
    fonts::{Font, FontId, Fonts},
    frame::{Area, Glyph, Glyphs, Item, Kind, TextRun},
};
use crate::{
    base::settings::Colour,
    present::document::{Span, palette},
};

/// The style of a block's text, which its spans modify.
#[derive(Clone, Copy)]
pub struct TextStyle {
    pub size: f32,
    pub font: FontId,
    pub colour: Colour,
    pub muted: Colour,
    pub link: Colour,
}

/// Where text is set. Lines are `leading` apart, starting at the top.
#[derive(Clone, Copy)]
pub struct Measure {
    pub x: f32,
    pub width: f32,
    pub leading: f32,
    pub flush_right: bool,
}

/// The smallest piece of a line: a character, or the characters that shaping has joined.
#[derive(Clone, Debug)]
struct Cluster {
    span: u32,
    /// Within the span's text.
    bytes: Range<u32>,
    width: f32,
    font: FontId,
    /// The Unicode bidi embedding level. Odd levels are right-to-left.
    level: u8,
    /// Whether a line may start with it.
    opens: Break,
    space: bool,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Break {
    Never,
    /// Inside a path or identifier.
    Weak,
    Strong,
}

#[derive(Clone, Debug)]
enum Form {
    Plain,
    /// A range of the typesetter's `glyphs`.
    Shaped(Range<u32>),
    /// No font has it, so its code point is shown.
    Unknown,
}

pub struct Typesetter<'a> {
    fonts: &'a Fonts<'a>,
    shaper: Shaper,
    /// The current paragraph, as span indexes and byte ranges within those spans.
    pieces: Vec<(usize, Range<usize>)>,
    clusters: Vec<Cluster>,
    glyphs: Vec<Glyph>,
}

/// The arguments and progress of one call of [`Typesetter::typeset`].
struct Job<'j> {
    spans: &'j [Span],
    style: &'j TextStyle,
    measure: Measure,
    line: usize,
    out: &'j mut Vec<(usize, Item)>,
}

/// Whether a character can be drawn without shaping, because its glyph does not depend on its neighbours.
#[inline]
fn needs_no_shaping(character: char) -> bool {
    matches!(character, '\t' | ' '..='~' | '\u{A0}'..='\u{AC}' | '\u{AE}'..='\u{2FF}' | '\u{370}'..='\u{482}' | '\u{48A}'..='\u{52F}' | '\u{1E00}'..='\u{1FFF}' | '\u{2010}'..='\u{2027}' | '\u{2030}'..='\u{205E}' | '\u{2070}'..='\u{20CF}' | '\u{2100}'..='\u{25FF}')
}

impl TextStyle {
    fn font_of(&self, span: &Span) -> FontId {
        match span.style {
            style if style.mono => FontId::MONO,
            style if style.bold => FontId::BOLD,
            style if style.muted && self.font == FontId::BOLD => FontId::REGULAR,
            style if style.italic => FontId::ITALIC,
            _ => self.font,
        }
    }

    /// The mono face looks larger than the sans at one size.
    fn size_of(&self, span: &Span) -> f32 {
        if span.style.mono && self.font != FontId::MONO { self.size - 0.75 } else { self.size }
    }

    fn colour_of(&self, span: &Span) -> Colour {
        match span.style.highlight {
            Some(tone) => tone.ink(),
            None if span.link.is_some() => self.link,
            None if span.style.muted => self.muted,
            None => self.colour,
        }
    }
}

impl<'a> Typesetter<'a> {
    pub fn new(fonts: &'a Fonts<'a>) -> Self {
        Self { fonts, shaper: Shaper::default(), pieces: Vec::new(), clusters: Vec::new(), glyphs: Vec::new() }
    }

    /// Appends the items to `out`, each with its line number and positioned relative to the top of that line. Returns
    /// the number of lines.
    pub fn typeset(
        &mut self,
        spans: &[Span],
        style: &TextStyle,
        measure: Measure,
        out: &mut Vec<(usize, Item)>,
    ) -> usize {
        let mut job = Job { spans, style, measure, line: 0, out };
        if let [span] = spans
            && let Some(tone) = span.style.marker
        {
            self.marker(&mut job, tone);
            return 1;
        }
        if spans.first().is_some_and(|span| span.style.bar.is_some()) {
            job.strip();
        }
        for (index, span) in spans.iter().enumerate() {
            let mut start = 0;
            for end in memchr::memchr_iter(b'\n', span.text.as_bytes()) {
                self.pieces.push((index, start..end));
                self.paragraph(&mut job);
                start = end + 1;
            }
            self.pieces.push((index, start..span.text.len()));
        }
        self.paragraph(&mut job);
        job.line
    }

    /// Typesets the paragraph in `self.pieces`, which contains no line feed.
    fn paragraph(&mut self, job: &mut Job) {
        self.pieces.retain(|(_, bytes)| !bytes.is_empty());
        match self.pieces.as_slice() {
            [] => job.line += 1,
            [(index, bytes)] if self.fits_as_ascii(job, &job.spans[*index], bytes.clone()) => {}
            _ => {
                self.clusters.clear();
                self.glyphs.clear();
                self.shaper.starts.clear();
                if self.cluster_plainly(job).is_none() {
                    self.clusters.clear();
                    self.cluster_by_shaping(job);
                }
                let mut start = 0;
                while start < self.clusters.len() {
                    if !self.shaper.starts.is_empty() {
                        self.find_breaks(start, job.measure.width);
                    }
                    let end = start + breaks::line_length(&self.clusters[start..], job.measure.width);
                    self.line(job, start..end);
                    start = end;
                }
            }
        }
        self.pieces.clear();
    }

    /// The fast path for one span of ASCII that fits on one line. Typesets it and returns true if it applies.
    #[inline]
    fn fits_as_ascii(&self, job: &mut Job, span: &Span, bytes: Range<usize>) -> bool {
        let (text, font) = (&span.text[bytes.clone()], job.style.font_of(span));
        let Some(face) = self.fonts.get(font).filter(|_| text.is_ascii()) else { return false };
        let width = face.ascii_width(text) * job.style.size_of(span) / 1000.0;
        let fits = width <= job.measure.width;
        if fits {
            let x = job.measure.x + if job.measure.flush_right { job.measure.width - width } else { 0.0 };
            job.emit(span, x, width, font, Glyphs::Plain(span.text.substr(bytes)));
            job.end_line(true);
        }
        fits
    }

    /// `None` if any character needs shaping or another font.
    fn cluster_plainly(&mut self, job: &Job) -> Option<()> {
        let mut previous = 'a';
        for (index, bytes) in &self.pieces {
            let span = &job.spans[*index];
            let (font, scale) = (job.style.font_of(span), job.style.size_of(span) / 1000.0);
            let face = self.fonts.get(font)?;
            for (at, character) in span.text[bytes.clone()].char_indices() {
                let width = plain_width(face, character)? * scale;
                let start = (bytes.start + at) as u32;
                self.clusters.push(Cluster {
                    span: *index as u32,
                    bytes: start..start + character.len_utf8() as u32,
                    width,
                    font,
                    level: 0,
                    opens: breaks::between(previous, character),
                    space: character == ' ' || character == '\t',
                    form: Form::Plain,
                });
                previous = character;
            }
        }
        Some(())
    }

    /// Turns one line of clusters into items, from left to right.
    fn line(&self, job: &mut Job, range: Range<usize>) {
        let (is_last, clusters) = (range.end == self.clusters.len(), &self.clusters[range]);
        let ends_word = is_last || clusters.last().is_some_and(|last| last.space);
        let clusters = &clusters[..clusters.iter().rposition(|cluster| !cluster.space).map_or(0, |last| last + 1)];
        let joins = |a: &Cluster, b: &Cluster| {
            (a.span, a.font, a.level) == (b.span, b.font, b.level)
                && matches!((&a.form, &b.form), (Form::Plain, Form::Plain) | (Form::Shaped(_), Form::Shaped(_)))
        };
        let mut runs: Vec<&[Cluster]> = clusters.chunk_by(joins).collect();
        if runs.iter().any(|run| run[0].level > 0) {
            let levels: Vec<_> = runs.iter().map(|run| Level::from(run[0].level)).collect();
            runs = BidiInfo::reorder_visual(&levels).into_iter().map(|index| runs[index]).collect();
        }
        let width = |clusters: &[Cluster]| clusters.iter().map(|cluster| cluster.width).sum::<f32>();
        let mut x =
            job.measure.x + if job.measure.flush_right { (job.measure.width - width(clusters)).max(0.0) } else { 0.0 };
        for run in runs {
            let (first, last) = (&run[0], &run[run.len() - 1]);
            let span = &job.spans[first.span as usize];
            let text = span.text.substr(first.bytes.start as usize..last.bytes.end as usize);
            let right_to_left = first.level % 2 == 1;
            let glyphs = match first.form {
                Form::Plain => Glyphs::Plain(text),
                Form::Unknown => Glyphs::Plain(Substr::from(fallback::code_point(&text))),
                Form::Shaped(_) => {
                    let of = |cluster: &Cluster| match &cluster.form {
                        Form::Shaped(glyphs) => &self.glyphs[glyphs.start as usize..glyphs.end as usize],
                        _ => &[],
                    };
                    let glyphs = if right_to_left {
                        run.iter().rev().flat_map(of).cloned().collect()
                    } else {
                        run.iter().flat_map(of).cloned().collect()
                    };
                    Glyphs::Shaped { glyphs, right_to_left }
                }
            };
            job.emit(span, x, width(run), first.font, glyphs);
            x += width(run);
        }
        job.end_line(ends_word);
    }
}

#[inline]
fn plain_width(font: &Font, character: char) -> Option<f32> {
    font.glyph(character).filter(|_| needs_no_shaping(character)).map(|(_, width)| width)
}

impl Job<'_> {
    #[inline]
    fn end_line(&mut self, ends_word: bool) {
        if let Some((_, Item { kind: Kind::Text(run), .. })) =
            self.out.last_mut().filter(|(line, _)| *line == self.line)
        {
            run.ends_word = ends_word;
        }
        self.line += 1;
    }

    #[inline]
    fn emit(&mut self, span: &Span, x: f32, width: f32, font: FontId, glyphs: Glyphs) {
        let (size, leading) = (self.style.size_of(span), self.measure.leading);
        // Capitals are centred in the line.
        let baseline = leading / 2.0 + self.style.size * 0.36;
        let line = Area::new(x, 0.5, width, leading - 1.0);
        if let Some(tone) = span.style.highlight {
            self.out.push((self.line, line.of(Kind::Fill(tone.tint()))));
            // The tint alone would not survive greyscale.
            self.out.push((self.line, Area { y: leading - 1.2, height: 0.7, ..line }.of(Kind::Fill(tone.ink()))));
        }
        if let Some(target) = &span.link {
            self.out.push((self.line, line.of(Kind::Link { target: target.clone(), text: span.text.clone() })));
            if self.style.link == palette::PAPER {
                self.out.push((
                    self.line,
                    Area { y: baseline + 1.6, height: 0.4, ..line }.of(Kind::Fill(self.style.muted)),
                ));
            }
        }
        let embolden = font != FontId::BOLD && font != FontId::MONO && self.style.font_of(span) == FontId::BOLD;
        let run = TextRun { font, colour: self.style.colour_of(span), embolden, glyphs, ends_word: false };
        self.out.push((self.line, Area::new(x, baseline - size, width, size).of(Kind::Text(run))));
    }
}
