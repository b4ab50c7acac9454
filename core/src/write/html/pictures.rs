//! Writes images as HTML elements.

use alloc::{vec, vec::Vec};
use core::mem::take;

use base64::{Engine, engine::general_purpose::STANDARD};

use crate::{
    base::{Assets, Result, Sink},
    present::{
        document::{Block, Document, Picture, PictureSize, Step},
        language::Language,
    },
    write::{
        image::{Fault, Gallery, Image, is_tall},
        markup::Markup,
    },
};

/// A way of including images in a page: embedded, linked or as separate files.
pub trait Pictures: Sync {
    fn figure(&self, language: &Language, picture: &Picture, out: &mut Vec<u8>);
    fn logo(&self, language: &Language, out: &mut Vec<u8>);
}

/// Writes a `<figure>`. `image` is the size in pixels and a function that writes the image element.
pub fn figure(
    language: &Language,
    picture: &Picture,
    image: Result<([u32; 2], impl FnOnce(&mut Vec<u8>)), Fault>,
    out: &mut Vec<u8>,
) {
    match image {
        Ok(([width, height], element)) => element(out.raw(match (picture.size, is_tall(width, height)) {
            (PictureSize::Small, _) => "<figure class=small>",
            (_, true) => "<figure class=tall>",
            (PictureSize::Medium, false) => "<figure>",
            (PictureSize::Large, false) => "<figure class=large>",
        })),
        Err(fault) => _ = out.raw("<figure><p class=placeholder>").text(fault.label(language)).raw("</p>"),
    }
    // The enlarged picture shows its name in any case.
    out.raw(if picture.has_caption { "<figcaption>" } else { "<figcaption hidden>" });
    out.text(&picture.name).raw("</figcaption></figure>");
}

/// Embeds images as `data:` URLs. An image that is shown more than once is defined once and drawn with SVG's `<use>`,
/// which needs no script and, unlike a CSS background, is printed.
pub struct Embedded<'a> {
    gallery: &'a Gallery<Image>,
    /// How often each image is shown.
    uses: Vec<usize>,
}

impl<'a> Embedded<'a> {
    pub fn new(document: &Document, gallery: &'a Gallery<Image>) -> Self {
        let mut pictures = Self { gallery, uses: vec![0; gallery.images.len()] };
        if !gallery.images.is_empty() {
            pictures.count(&mut document.body.ready());
        }
        pictures
    }

    fn count(&mut self, blocks: &mut dyn Iterator<Item = &Block>) {
        for block in blocks {
            match block {
                Block::Pictures(pictures) => self.count_pictures(pictures),
                Block::Steps(steps) => self.count_steps(steps),
                Block::Tabs(tabs) => self.count(&mut tabs.tabs.iter().flat_map(|tab| &tab.blocks)),
                Block::Section(section) => {
                    self.count(&mut section.blocks.iter());
                    self.count_pictures(&section.pictures);
                }
                Block::Band { .. } | Block::Cover(_) | Block::EndPage { .. } => {
                    self.gallery.logo().into_iter().for_each(|index| self.uses[index] += 1)
                }
                _ => {}
            }
        }
    }

    fn count_steps(&mut self, steps: &[Step]) {
        for step in steps {
            self.count_steps(&step.steps);
            self.count_pictures(&step.pictures);
        }
    }

    fn count_pictures(&mut self, pictures: &[Picture]) {
        pictures.iter().flat_map(|picture| self.gallery.of(picture)).for_each(|index| self.uses[index] += 1);
    }

    pub fn shared(&self) -> impl Iterator<Item = usize> {
        (0..self.uses.len()).filter(|index| self.uses[*index] > 1)
    }

    pub fn define(&self, index: usize, out: &mut Vec<u8>) {
        let image = &self.gallery.images[index];
        size(
            image,
            out.raw("<svg class=definition width=0 height=0 aria-hidden=true><defs><image id=i").number(index as u64),
        );
        data_url(image, index, out.raw(" href=")).raw("/></defs></svg>\n");
    }

    fn image(&self, index: usize, label: &str, out: &mut Vec<u8>) {
        let image = &self.gallery.images[index];
        if self.uses[index] > 1 {
            size(image, out.raw("<svg role=img").attribute("aria-label", label));
            out.raw(" viewBox=\"0 0 ").number(image.width.into()).raw(" ").number(image.height.into());
            out.raw("\"><use href=\"#i").number(index as u64).raw("\"/></svg>");
        } else {
            data_url(image, index, size(image, out.raw("<img").attribute("alt", label)).raw(" src=")).raw(">");
        }
    }
}

impl Pictures for Embedded<'_> {
    fn figure(&self, language: &Language, picture: &Picture, out: &mut Vec<u8>) {
        let image = self.gallery.of(picture).map(|index| {
            let Image { width, height, .. } = self.gallery.images[index];
            ([width, height], move |out: &mut Vec<u8>| self.image(index, &picture.name, out))
        });
        figure(language, picture, image, out);
    }

    fn logo(&self, language: &Language, out: &mut Vec<u8>) {
        self.gallery.logo().into_iter().for_each(|index| self.image(index, language.get("Logo"), out));
    }
}

/// Links to images by URL where the host has one, and falls back to `otherwise`.
pub struct Linked<'a> {
    pub document: &'a Document<'a>,
    pub assets: &'a dyn Assets,
    pub otherwise: &'a dyn Pictures,
}

impl Pictures for Linked<'_> {
    fn figure(&self, language: &Language, picture: &Picture, out: &mut Vec<u8>) {
        let source = picture.image.map(|index| &self.document.images[index]);
        match source.and_then(|source| self.assets.image_address(&source.name, source.content.file()?)) {
            Some(address) => {
                let element = |out: &mut Vec<u8>| {
                    out.raw("<img loading=lazy").attribute("alt", &picture.name).attribute("src", &address).raw(">");
                };
                // The size is a dummy: the aspect ratio matters only for printing.
                figure(language, picture, Ok(([1, 1], element)), out);
            }
            None => self.otherwise.figure(language, picture, out),
        }
    }

    fn logo(&self, language: &Language, out: &mut Vec<u8>) {
        self.otherwise.logo(language, out);
    }
}

fn size<'a>(image: &Image, out: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
    out.raw(" width=").number(image.width.into()).raw(" height=").number(image.height.into())
}

/// This byte, followed by an image's index, is a placeholder for that image's data. It never occurs in UTF-8.
const PLACEHOLDER: u8 = 0xFF;

fn data_url<'a>(image: &Image, index: usize, out: &'a mut Vec<u8>) -> &'a mut Vec<u8> {
    out.raw("\"data:").raw(image.media_type()).raw(";base64,").push(PLACEHOLDER);
    out.extend_from_slice(&(index as u32).to_le_bytes());
    out.raw("\"")
}

/// A sink that replaces the placeholders of [`Embedded`] with base64 data. It drops each image once it is encoded, so
/// that none stays in memory in both forms.
pub struct ImageDataSink<'a> {
    images: Vec<Vec<u8>>,
    sink: &'a mut dyn Sink,
}

impl<'a> ImageDataSink<'a> {
    pub fn new(gallery: &mut Gallery<Image>, sink: &'a mut dyn Sink) -> Self {
        Self { images: gallery.images.iter_mut().map(|image| take(&mut image.bytes)).collect(), sink }
    }
}

impl Sink for ImageDataSink<'_> {
    fn write(&mut self, mut bytes: &[u8]) -> Result<()> {
        while let Some(at) = memchr::memchr(PLACEHOLDER, bytes)
            && let Some((index, rest)) = bytes[at + 1..].split_first_chunk()
        {
            self.sink.write(&bytes[..at])?;
            let encoded = STANDARD.encode(take(&mut self.images[u32::from_le_bytes(*index) as usize]));
            self.sink.take(encoded.into_bytes())?;
            bytes = rest;
        }
        self.sink.write(bytes)
    }
}
