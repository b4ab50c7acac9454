//! The output of layout and the input of painting: plain items at positions, in points from the top left.

use arcstr::{ArcStr, Substr};

use super::{fonts::FontId, structure::ElementId};
use crate::{
    base::settings::Colour,
    present::document::{Anchor, Target},
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Area {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Area {
    pub fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    pub fn of(self, kind: Kind) -> Item {
        Item { area: self, kind, element: ElementId::NONE }
    }
}

#[derive(Clone, Debug)]
pub struct Item {
    pub area: Area,
    pub kind: Kind,
    pub element: ElementId,
}

impl Item {
    pub fn within(self, element: ElementId) -> Self {
        Self { element, ..self }
    }
}

#[derive(Clone, Debug)]
pub enum Kind {
    /// Text whose baseline is the bottom of the area. The area's height is the font size.
    Text(TextRun),
    Fill(Colour),
    /// A fill with round ends.
    Pill(Colour),
    /// A line of this width along the area's diagonal. The area's height is negative if the line rises.
    Stroke(Colour, f32),
    /// An index into the gallery.
    Image(usize),
    /// A horizontal band of an image. `top` and `height` are shares of the image's height.
    ImagePart {
        index: usize,
        top: f32,
        height: f32,
    },
    /// Room for text that is set when all pages are known.
    PageReference(PageReference),
    /// `text` describes it to a screen reader.
    Link {
        target: Target,
        text: ArcStr,
    },
    /// An empty field, which a signature fills. `name` is for programs, and `label` for people.
    SignatureField {
        name: ArcStr,
        label: ArcStr,
    },
    Anchor(Anchor),
    Bookmark {
        level: u8,
        title: ArcStr,
    },
}

/// The number of an anchor's page, alone or in place of `{page}` in a sentence.
#[derive(Clone, Debug)]
pub struct PageReference {
    pub anchor: Anchor,
    pub sentence: Option<ArcStr>,
}

#[derive(Clone, Debug)]
pub struct TextRun {
    pub font: FontId,
    pub colour: Colour,
    /// Whether to synthesise bold by stroking the glyphs, for a script that has no bold face.
    pub embolden: bool,
    pub glyphs: Glyphs,
    /// Whether a space follows, so that a screen reader does not join it to the word on the next line.
    pub ends_word: bool,
}

#[derive(Clone, Debug)]
pub enum Glyphs {
    /// One glyph for each character, at its own width.
    Plain(Substr),
    /// Glyphs from the shaper, in visual order from left to right.
    Shaped { glyphs: Box<[Glyph]>, right_to_left: bool },
}

#[derive(Clone, Debug)]
pub struct Glyph {
    pub id: u16,
    /// In thousandths of an em.
    pub advance: f32,
    pub offset: (f32, f32),
    /// The first glyph of a cluster holds the cluster's text.
    pub text: Option<Substr>,
}
