//! A document as a page for Chromium to print: no script, the bundled fonts, and each image in a file of its own.

use std::collections::BTreeSet;

use base64::{Engine, engine::general_purpose::STANDARD};

use super::{
    HtmlWriter,
    pictures::{Pictures, figure},
};
use crate::{
    base::{Code, Error, Export, FontData, Result, Sink, sink::stream},
    model::Warning,
    present::{
        document::{Document, Picture, PictureSize},
        language::Language,
    },
    write::{
        image::{Columns, Gallery, is_tall},
        markup::Markup,
        pdf::fonts_for,
    },
};

/// A Content Security Policy cannot allow single files, so the host must block all files but those written for this
/// page.
const ALLOWED_SOURCES: &str = "img-src file: data:; font-src data:; style-src file: 'unsafe-inline'";
const STYLES: &str = concat!(
    "<style>\n",
    include_str!("print.css"),
    "</style>\n<link rel=stylesheet href=fonts.css>\n<link rel=stylesheet href=settings.css>\n"
);

/// The width and the height, in points, that a full-page screenshot may take on either size of paper.
const TALL_ROOM: [f32; 2] = [500.0, 560.0];

pub(crate) fn write(document: &Document, export: &Export, sink: &mut dyn Sink) -> Result<Vec<Warning>> {
    let style = &export.settings.chromium;
    if let Some(path) = &style.stylesheet {
        let error = Error::new(Code::InvalidSettings, format!("this host cannot read the style sheet {path}"));
        return Err(error.hint("give its text as `chromium.css` in the settings"));
    }
    sink.write_extra_file("settings.css", style.css.as_bytes())?;
    let mut number = 0..;
    let gallery = Gallery::load_streaming(document, export, Ok, |image| {
        let name = format!("{}.{}", number.next().unwrap_or(0), image.media_type().trim_start_matches("image/"));
        sink.write_extra_file(&name, &image.bytes).map(|()| ImageFile { name, size: [image.width, image.height] })
    })?;

    let writer = HtmlWriter { document, pictures: &gallery, width: 500.0 };
    let mut page = CharacterCollector { sink, characters: BTreeSet::new() };
    page.write(&writer.head(ALLOWED_SOURCES, STYLES))?;
    // Tables are not divided, because each piece would repeat the header row in the middle of a page.
    stream(document.body.divide(128, usize::MAX), |part, out| writer.part(part, out), export.workers, &mut page)?;
    page.write(b"</main>\n</body>\n</html>\n")?;

    let characters: String = page.characters.into_iter().chain(style.css.chars()).collect();
    sink.write_extra_file("fonts.css", fonts(&characters, export)?.as_bytes())?;
    Ok(gallery.warnings)
}

/// The `@font-face` rules. Fonts are `data:` URLs because a font in a file loads later and makes Chromium lay out the
/// page again.
fn fonts(characters: &str, export: &Export) -> Result<String> {
    let fonts = fonts_for(characters, export.language_tag(), export.assets)?;
    let mut css = String::new();
    let mut face = |family: &str, descriptors: &str, data: &FontData| {
        css += &format!("@font-face{{font-family:'{family}';{descriptors}src:url(data:;base64,");
        STANDARD.encode_string((**data).as_ref(), &mut css);
        css += ")}\n";
    };
    face("Noto Sans", "", &fonts.regular);
    face("Noto Sans", "font-weight:600;", &fonts.bold);
    face("Noto Sans", "font-style:italic;", &fonts.italic);
    face("Noto Sans Mono", "", &fonts.mono);
    let mut rest = String::new();
    for (number, data) in fonts.fallbacks.iter().enumerate() {
        // Without the weight range, Chromium would synthesise a blurry bold for headings.
        face(&format!("Fallback {number}"), "font-weight:400 700;", data);
        rest += &format!(",'Fallback {number}'");
    }
    Ok(css + &format!("html{{--sans:'Noto Sans','Noto Sans Mono'{rest};--mono:'Noto Sans Mono','Noto Sans'{rest}}}\n"))
}

/// A sink that records the non-ASCII characters written to it, because they decide which fonts the page needs.
struct CharacterCollector<'a> {
    sink: &'a mut dyn Sink,
    characters: BTreeSet<char>,
}

impl Sink for CharacterCollector<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        self.characters.extend(String::from_utf8_lossy(bytes).chars().filter(|character| !character.is_ascii()));
        self.sink.write(bytes)
    }
}

struct ImageFile {
    name: String,
    size: [u32; 2],
}

impl ImageFile {
    fn element(&self, label: &str, out: &mut Vec<u8>) {
        let [width, height] = self.size;
        out.raw("<img").attribute("alt", label).attribute("src", &self.name);
        out.raw(" width=").number(width.into()).raw(" height=").number(height.into()).raw(">");
    }

    /// A full-page screenshot as columns, each of which shows another part of the image.
    fn columns(&self, label: &str, out: &mut Vec<u8>) {
        let Columns { count, scale } = Columns::fit(self.size, TALL_ROOM);
        let (width, height) = (self.size[0] as f32 * scale, self.size[1] as f32 * scale / count as f32);
        out.raw("<div class=columns>");
        for column in 0..count {
            let position = 100.0 * column as f32 / (count - 1).max(1) as f32;
            let style = format!("width:{width:.2}pt;height:{height:.2}pt;object-position:0 {position:.3}%");
            out.raw("<img").attribute("alt", if column == 0 { label } else { "" }).attribute("src", &self.name);
            out.attribute("style", &style).raw(">");
        }
        out.raw("</div>");
    }
}

impl Pictures for Gallery<ImageFile> {
    fn figure(&self, language: &Language, picture: &Picture, out: &mut Vec<u8>) {
        let file = self.of(picture).map(|index| &self.images[index]);
        let image = file.map(|file| {
            let in_columns = picture.size != PictureSize::Small && is_tall(file.size[0], file.size[1]);
            let element = if in_columns { ImageFile::columns } else { ImageFile::element };
            (file.size, move |out: &mut Vec<u8>| element(file, &picture.name, out))
        });
        figure(language, picture, image, out);
    }

    fn logo(&self, language: &Language, out: &mut Vec<u8>) {
        Gallery::logo(self).into_iter().for_each(|index| self.images[index].element(language.get("Logo"), out));
    }
}
