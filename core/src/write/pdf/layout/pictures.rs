//! Screenshots: beside text, two in a row, or at full width. A full-page capture is cut into columns.

use super::{
    BOTTOM, TOP,
    blocks::SMALL,
    composer::{Cell, Composer, Role},
};
use crate::present::{language::say, wording::excerpt};
use crate::{
    present::document::{
        Picture, PictureSize, Span,
        palette::{EDGE, MUTED, TINT},
    },
    write::{
        image::{COLUMN_GAP, Columns, is_tall},
        pdf::{
            fonts::FontId,
            frame::{Area, Item, Kind},
            structure::{ElementId, Tag},
        },
    },
};

const GUTTER: f32 = 12.0;
const EDGE_WIDTH: f32 = 0.5;
/// The share of the column that a picture beside text takes, and its greatest height.
const SMALL_BOX: (f32, f32) = (0.37, 190.0);
const MEDIUM_BOX: (f32, f32) = (0.56, 400.0);
/// The most points for each pixel, so that a small image is not enlarged beyond its size on a screen.
const MAX_SCALE: f32 = 0.75;
/// How far a picture at full width may shrink to fill the rest of a page, as a share of its height. A full-page
/// capture loses less by it, because it takes more columns.
const LEAST_LARGE: f32 = 0.72;
const LEAST_TALL: f32 = 0.38;
/// The space that a full-page capture leaves on its page for its step and caption.
const ABOVE_TALL: f32 = 90.0;

/// A picture at full width. Its size is decided when its place on the page is known.
#[derive(Clone, Copy)]
pub struct Elastic {
    index: usize,
    pixels: [u32; 2],
    x: f32,
    width: f32,
    max_height: f32,
    /// The space that its caption needs below it.
    below: f32,
    figure: ElementId,
}

impl Elastic {
    /// The picture's items and its height, if `room` is left on the page.
    pub fn fit(&self, room: f32) -> (Vec<Item>, f32) {
        let (mut items, height) = self.draw(room);
        put_into(self.figure, &mut items);
        (items, height)
    }

    fn draw(&self, room: f32) -> (Vec<Item>, f32) {
        let Self { index, pixels, x, width, .. } = *self;
        let room = [width, (room - self.below).min(self.max_height)].map(|length| length - 2.0 * EDGE_WIDTH);
        let mut items = Vec::new();
        if !is_tall(pixels[0], pixels[1]) {
            let height = framed(Kind::Image(index), x, scaled(pixels, room), &mut items);
            return (items, height);
        }
        let Columns { count, scale } = Columns::fit(pixels, room);
        let size = [pixels[0] as f32, pixels[1] as f32 / count as f32].map(|length| length * scale.min(MAX_SCALE));
        for column in 0..count {
            let part = Kind::ImagePart { index, top: column as f32 / count as f32, height: 1.0 / count as f32 };
            framed(part, x + column as f32 * (size[0] + COLUMN_GAP), size, &mut items);
        }
        (items, size[1] + 2.0 * EDGE_WIDTH)
    }
}

/// A figure holds the image with its caption, which its description repeats.
fn put_into(figure: ElementId, items: &mut [Item]) {
    let is_content = |item: &&mut Item| matches!(item.kind, Kind::Image(_) | Kind::ImagePart { .. } | Kind::Text(_));
    items.iter_mut().filter(is_content).for_each(|item| item.element = figure);
}

/// The size of an image that is as large as `room` allows.
fn scaled(pixels: [u32; 2], room: [f32; 2]) -> [f32; 2] {
    let scale = (room[0] / pixels[0] as f32).min(room[1] / pixels[1] as f32).min(MAX_SCALE);
    pixels.map(|length| (length as f32 * scale).max(0.5))
}

/// Adds the image with its edge. Returns the height.
fn framed(image: Kind, x: f32, [width, height]: [f32; 2], items: &mut Vec<Item>) -> f32 {
    items.push(Area::new(x + EDGE_WIDTH, EDGE_WIDTH, width, height).of(image));
    // The edge is drawn last, because viewers round an image up to whole pixels and would cover it.
    let (left, top, width, height) = (x + EDGE_WIDTH / 2.0, EDGE_WIDTH / 2.0, width + EDGE_WIDTH, height + EDGE_WIDTH);
    let sides = [
        (left, top, width, 0.0),
        (left, top + height, width, 0.0),
        (left, top, 0.0, height),
        (left + width, top, 0.0, height),
    ];
    items.extend(sides.map(|(x, y, width, height)| Area::new(x, y, width, height).of(Kind::Stroke(EDGE, EDGE_WIDTH))));
    height + EDGE_WIDTH
}

impl Composer<'_> {
    /// The index and the size of the picture's image, if it takes the full width.
    fn full_width_image(&self, picture: &Picture) -> Option<(usize, [u32; 2])> {
        let index = self.gallery.of(picture).ok()?;
        let (width, height) = (self.gallery.images[index].width, self.gallery.images[index].height);
        let is_wide = match picture.size {
            PictureSize::Small => false,
            PictureSize::Medium => is_tall(width, height),
            PictureSize::Large => true,
        };
        is_wide.then_some((index, [width, height]))
    }

    /// Lays out `text` with the first picture to its right, unless that takes the full width, and the rest below.
    pub fn illustrated(&mut self, pictures: &[Picture], text: impl FnOnce(&mut Self)) {
        match pictures.split_first() {
            Some((first, rest)) if self.full_width_image(first).is_none() => {
                self.beside(first, text);
                self.pictures(rest);
            }
            _ => {
                self.keep_together(true, text);
                self.pictures(pictures);
            }
        }
    }

    fn beside(&mut self, picture: &Picture, text: impl FnOnce(&mut Self)) {
        let width = self.width * if picture.size == PictureSize::Small { SMALL_BOX.0 } else { MEDIUM_BOX.0 };
        let mut items = Vec::new();
        let height = self.picture(picture, self.x + self.width - width, width, &mut items);
        let strip = self.strip(0.0, items);
        (strip.min_space, strip.keep_with_next) = (height, true);
        let own_items = strip.items.clone();

        let first = self.flow.strips.len();
        self.inset(0.0, width + GUTTER, text);
        self.trim_gap();
        // The picture is read after the text whose result it shows.
        put_into(self.add_figure(picture), &mut self.flow.items[own_items]);
        // Turn gaps into content: a gap can collapse, and what follows would then overlap the picture.
        let mut reached = 0.0;
        for strip in &mut self.flow.strips[first..] {
            strip.role = if strip.role == Role::Gap { Role::Content } else { strip.role };
            reached += strip.height;
            strip.keep_with_next |= reached < height;
        }
        if reached < height {
            self.strip(height - reached, []);
        }
    }

    pub fn pictures(&mut self, pictures: &[Picture]) {
        let width = (self.width - GUTTER) / 2.0;
        let mut rest = pictures;
        while let Some(first) = rest.first() {
            self.gap(6.0);
            if let Some((index, pixels)) = self.full_width_image(first) {
                self.elastic_picture(first, index, pixels);
                rest = &rest[1..];
                continue;
            }
            let count = 1 + usize::from(rest.get(1).is_some_and(|second| self.full_width_image(second).is_none()));
            let (mut items, mut height) = (Vec::new(), 0.0_f32);
            for (column, picture) in rest[..count].iter().enumerate() {
                let (start, x) = (items.len(), self.x + column as f32 * (width + GUTTER));
                height = height.max(self.picture(picture, x, width, &mut items));
                put_into(self.add_figure(picture), &mut items[start..]);
            }
            self.strip(height, items);
            rest = &rest[count..];
        }
    }

    /// A picture without a telling name is described by the test that it belongs to.
    fn add_figure(&mut self, picture: &Picture) -> ElementId {
        let language = self.document.language;
        let name = Some(&picture.name).filter(|name| name.as_str() != language.get("Screenshot"));
        let subject = name.or(self.flow.titles.last()).map_or(self.document.title.as_str(), |name| name.as_str());
        let mut description = say!(language, "Screenshot: {subject}", subject = excerpt(subject, 200));
        if let Err(fault) = self.gallery.of(picture) {
            description = language.with_remark(&description, fault.label(language));
        }
        self.add(Tag::Figure(description.into()))
    }

    /// The image, or a placeholder that says why there is none, over its caption. Returns the height.
    fn picture(&mut self, picture: &Picture, x: f32, width: f32, items: &mut Vec<Item>) -> f32 {
        let height = match self.gallery.of(picture) {
            Ok(index) => {
                let pixels = [self.gallery.images[index].width, self.gallery.images[index].height];
                let max_height = if picture.size == PictureSize::Small { SMALL_BOX.1 } else { MEDIUM_BOX.1 };
                let room = [width - 2.0 * EDGE_WIDTH, max_height];
                // A small picture of a full page shows as much of its top as a screen would.
                let top = [pixels[0], if is_tall(pixels[0], pixels[1]) { pixels[0] * 2 / 3 + 1 } else { pixels[1] }];
                let image = match top == pixels {
                    true => Kind::Image(index),
                    false => Kind::ImagePart { index, top: 0.0, height: top[1] as f32 / pixels[1] as f32 },
                };
                framed(image, x, scaled(top, room), items)
            }
            Err(fault) => {
                items.push(Area::new(x, 0.0, width, 36.0).of(Kind::Fill(TINT)));
                let label = [fault.label(self.document.language).into()];
                let cell = self.cell(&label, self.style(SMALL, FontId::BOLD, MUTED));
                self.typeset(Cell { x: x + 10.0, width: width - 20.0, ..cell }, 12.0, 12.0, items);
                36.0
            }
        };
        height + self.caption(picture, Area::new(x, height, width, 0.0), items)
    }

    /// Sets the picture's caption, if it has one, at the top of `place`. Returns the height.
    fn caption(&mut self, picture: &Picture, place: Area, items: &mut Vec<Item>) -> f32 {
        if !picture.has_caption {
            return 0.0;
        }
        let caption = [Span { text: picture.name.clone(), ..Span::default() }];
        let cell = self.cell(&caption, self.style(7.0, FontId::REGULAR, MUTED));
        2.0 + self.typeset(Cell { x: place.x, width: place.width, ..cell }, 10.0, place.y + 2.0, items)
    }

    fn elastic_picture(&mut self, picture: &Picture, index: usize, pixels: [u32; 2]) {
        let mut caption = Vec::new();
        let below = self.caption(picture, Area::new(self.x, 0.0, self.width, 0.0), &mut caption);
        let (max_height, least) = match is_tall(pixels[0], pixels[1]) {
            true => (self.page.height - TOP - BOTTOM - ABOVE_TALL, LEAST_TALL),
            false => (MEDIUM_BOX.1 * 1.25, LEAST_LARGE),
        };
        let figure = self.add_figure(picture);
        put_into(figure, &mut caption);
        let elastic = Elastic { index, pixels, x: self.x, width: self.width, max_height, below, figure };
        let role = Role::Elastic(self.flow.elastics.len() as u32);
        self.flow.elastics.push(elastic);
        let strip = self.strip(elastic.fit(f32::MAX).1 * least, []);
        (strip.role, strip.keep_with_next) = (role, true);
        self.strip(below, caption);
    }
}
