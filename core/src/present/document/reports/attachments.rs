//! Attachments: images as pictures, short text in full, and any other file by its name.

use alloc::{format, string::String, vec, vec::Vec};

use super::{Builder, Depth, evidence::TestEvidence, grid::csv_grid, shown_images::Place};
use crate::{
    base::Assets,
    model::{Attachment, Content, Text},
    present::{
        document::{Block, Fact, Line, Picture, PictureSize, Span, Target},
        language::{Language, say},
        wording,
    },
};

/// A text attachment is shown in full up to this many bytes and lines. A longer one is listed.
const MAX_SHOWN_BYTES: u64 = 4096;
const MAX_SHOWN_LINES: usize = 60;
/// A text of one line and up to this many bytes stands beside its name.
const MAX_BESIDE_NAME: usize = 120;

/// A list of attachments, sorted by how each is shown.
#[derive(Default)]
pub struct ShownAttachments {
    pub pictures: Vec<Picture>,
    pub facts: Vec<Fact>,
    pub texts: Vec<Block>,
}

impl ShownAttachments {
    pub fn into_blocks(self) -> Vec<Block> {
        let pictures = (!self.pictures.is_empty()).then_some(Block::Pictures(self.pictures));
        pictures.into_iter().chain(Block::facts(self.facts)).chain(self.texts).collect()
    }
}

impl<'r> TestEvidence<'_, '_, 'r> {
    /// `step` is the number and the title of the step that they are attached to.
    pub(super) fn attachments(
        &mut self,
        attachments: impl IntoIterator<Item = &'r Attachment>,
        step: Option<(&str, &str)>,
    ) -> ShownAttachments {
        let mut shown = ShownAttachments::default();
        for attachment in attachments {
            if self.builder.shows_as_picture(attachment) {
                self.image(attachment, step, &mut shown);
            } else {
                self.file(attachment, &mut shown);
            }
        }
        shown
    }

    fn image(&mut self, image: &'r Attachment, step: Option<(&str, &str)>, shown: &mut ShownAttachments) {
        let language = self.builder.language;
        let (scope, (number, title)) = (self.scope, step.unzip());
        let name = telling_name(image).filter(|name| Some(name.as_str()) != title);
        if let Some(place) = self.images.claim(image, Place { scope, step: number.map(String::from) }) {
            // The picture is beside a step that contains this one or is part of it, so the reader has it in view.
            let is_in_view = number.is_some_and(|number| place.is_in_line_with(scope, number));
            let reference = || Span::from(place.reference(language, scope)).muted();
            match name {
                // Another attempt repeats most frames.
                _ if image.from_trace && place.scope != scope => {}
                Some(name) => shown.facts.push(Fact::new(&*wording::excerpt(name, 160), reference())),
                None if number.is_some() && !is_in_view => shown.texts.push(Block::note(reference())),
                None => {}
            }
            return;
        }
        let size = match self.large_picture {
            Some(large) if core::ptr::eq(large, image) => PictureSize::Large,
            _ if image.from_trace => self.builder.picture_size(PictureSize::Small),
            _ => self.builder.picture_size(PictureSize::Medium),
        };
        let mut picture = self.builder.picture(image, size);
        if let Some(title) = title.filter(|_| name.is_none() && picture.image.is_some()) {
            (picture.name, picture.has_caption) = (wording::excerpt(title, 160).into(), false);
        }
        // Among frames, only a caption tells a screenshot that the test took.
        if self.has_frames && !image.from_trace && !picture.has_caption {
            (picture.name, picture.has_caption) = (language.get("Screenshot").into(), true);
        }
        shown.pictures.push(picture);
    }

    fn file(&self, file: &Attachment, shown: &mut ShownAttachments) {
        let language = self.builder.language;
        let (page, assets) = (self.page.as_ref(), self.builder.export.assets);
        let Some(text) = self.short_text(file) else {
            return shown.facts.push(file_fact(language, file, page, assets));
        };
        // Allure attaches a test's output as a file too.
        if self.output.iter().flatten().any(|output| output.trim() == text.trim()) {
            return;
        }
        let is_table = file.media_type.as_deref().is_some_and(|media_type| media_type.starts_with("text/csv"));
        let name = telling_name(file)
            .map(|name| Span::from(&*wording::excerpt(name, 160)).muted().link(file_link(file, page, assets)));
        match name {
            Some(name) if !is_table && text.len() <= MAX_BESIDE_NAME && !text.contains('\n') => {
                shown.texts.push(Block::Paragraph(vec![
                    name,
                    Span::from("   ").muted(),
                    Span::from(text.trim()).mono(),
                ]));
            }
            name => {
                shown.texts.extend(name.map(|name| Block::Label(vec![name])));
                let table = is_table.then(|| csv_grid(&text));
                shown
                    .texts
                    .extend(table.unwrap_or_else(|| vec![Block::code(language, None, &text, 2 * MAX_SHOWN_LINES)]));
            }
        }
    }

    /// The masked content of a short text attachment. An HTML page is left out, because its source tells a reader
    /// nothing.
    fn short_text(&self, file: &Attachment) -> Option<Text> {
        let is_page = file.media_type.as_deref().is_some_and(|name| name.contains("html") || name.contains("svg"));
        if self.builder.depth != Depth::Full || !file.is_text() || is_page || file.size? > MAX_SHOWN_BYTES {
            return None;
        }
        let bytes = self.report.masked_bytes(file, self.builder.export.assets)?;
        Text::block(str::from_utf8(&bytes).ok()?).filter(|text| text.lines().count() <= MAX_SHOWN_LINES)
    }
}

impl Builder<'_> {
    /// The attachments of a test group or an execution. Their text is never shown, because it can be anything.
    pub(super) fn shared_attachments(&mut self, attachments: &[Attachment]) -> Vec<Block> {
        let language = self.language;
        let mut shown = ShownAttachments::default();
        for attachment in attachments {
            if self.shows_as_picture(attachment) {
                shown.pictures.push(self.picture(attachment, self.picture_size(PictureSize::Medium)));
            } else {
                shown.facts.push(file_fact(language, attachment, None, self.export.assets));
            }
        }
        shown.into_blocks()
    }

    /// Whether an attachment is shown as a picture. An image that has only a URL is linked instead, because nothing is
    /// ever fetched.
    pub(super) fn shows_as_picture(&self, attachment: &Attachment) -> bool {
        self.depth == Depth::Full && attachment.is_image() && (attachment.size.is_some() || attachment.url.is_none())
    }
}

/// The attachment's name, unless that only says what kind of thing it is or is a hash.
pub fn telling_name(attachment: &Attachment) -> Option<&Text> {
    let name = attachment.name.as_ref().filter(|_| !attachment.from_trace)?;
    let stem = name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem);
    let is_generic = ["screenshot", "attachment", "image"].iter().any(|word| word.eq_ignore_ascii_case(stem));
    let is_hash = |part: &str| part.bytes().filter(u8::is_ascii_hexdigit).count() >= 24;
    (!is_generic && !stem.split(|c: char| !c.is_ascii_hexdigit() && c != '-').any(is_hash)).then_some(name)
}

/// An attachment that is not shown: its kind, its name with a link to it, and whether it was kept.
pub fn file_fact(language: &Language, file: &Attachment, page: Option<&Target>, assets: &dyn Assets) -> Fact {
    let Attachment { name, url, size, media_type, path: _, content: _, sha256: _, masked: _, from_trace: _ } = file;
    let kind = match media_type.as_deref().unwrap_or_default() {
        media_type if media_type.starts_with("video/") => language.get("Video"),
        media_type if media_type.starts_with("image/") => language.get("Image"),
        "application/zip" if name.as_ref().is_some_and(|name| name.to_lowercase().contains("trace")) => {
            language.get("Trace")
        }
        _ => language.get("File"),
    };
    let state = match size {
        Some(size) => say!(language, "kept, {size}", size = language.size(*size)),
        // Paper cannot follow a link, so the address is printed.
        None => match url {
            Some(url) => say!(language, "kept at {address}", address = wording::excerpt(url, 300)),
            None => say!(language, "not kept"),
        },
    };
    let name = name.as_ref().map_or(language.get("attachment").into(), Span::from).link(file_link(file, page, assets));
    let value: Line = vec![name, Span::from(format!("  {state}")).muted()];
    Fact { label: kind.into(), value }
}

fn file_link(file: &Attachment, page: Option<&Target>, assets: &dyn Assets) -> Option<Target> {
    let Attachment { path, url, content, .. } = file;
    let beside_report = || {
        content.file().and(path.as_deref()).filter(|_| assets.may_link_beside()).and_then(|path| {
            Target::url(&format!("./{}", path.replace('%', "%25").replace('#', "%23").replace('?', "%3F")))
        })
    };
    (path.as_deref().filter(|_| *content != Content::Missing))
        .and_then(|name| assets.link(name, content.file()))
        .as_deref()
        .or(url.as_deref())
        .and_then(Target::url)
        .or_else(|| page.cloned())
        .or_else(beside_report)
}
