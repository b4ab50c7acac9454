//! The bundled fonts. Each is requested from the host when a character first needs it.

use std::sync::OnceLock;

use icu_segmenter::{LineSegmenter, LineSegmenterBorrowed};

use super::word_model;
use crate::base::{Assets, Code, Error, FontData, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FontId(u8);

macro_rules! fonts {
    ($($name:ident $file:literal $($first:literal-$last:literal)*,)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Number { $($name,)* }

        #[allow(dead_code)]
        impl FontId { $(pub const $name: Self = Self(Number::$name as u8);)* }

        /// Each font's file name, and the Unicode ranges of the script that it covers.
        const FONTS: &[(&str, &[(u32, u32)])] = &[$(($file, &[$(($first, $last)),*]),)*];
    };
}

fonts! {
    REGULAR "NotoSans-Regular.ttf",
    BOLD "NotoSans-SemiBold.ttf",
    ITALIC "NotoSans-Italic.ttf",
    MONO "NotoSansMono-Regular.ttf",
    SYMBOLS "NotoSansSymbols-Regular.ttf",
    SYMBOLS_2 "NotoSansSymbols2-Regular.ttf",
    MATH "NotoSansMath-Regular.ttf",
    EMOJI "NotoEmoji-Regular.ttf",
    JAPANESE "NotoSansJP-Regular.otf" 0x3040-0x30FF 0x3190-0x319F 0x31F0-0x33FF 0xFF65-0xFF9F,
    KOREAN "NotoSansKR-Regular.otf" 0x1100-0x11FF 0x3130-0x318F 0xA960-0xA97F 0xAC00-0xD7FF,
    SIMPLIFIED "NotoSansSC-Regular.otf",
    TRADITIONAL "NotoSansTC-Regular.otf" 0x3100-0x312F 0x31A0-0x31BF,
    RARE_HAN "NotoSansHan-Regular.otf",
    ARMENIAN "NotoSansArmenian-Regular.ttf" 0x530-0x58F,
    HEBREW "NotoSansHebrew-Regular.ttf" 0x590-0x5FF 0xFB1D-0xFB4F,
    ARABIC "NotoSansArabic-Regular.ttf" 0x600-0x6FF 0x750-0x77F 0x8A0-0x8FF 0xFB50-0xFDFF 0xFE70-0xFEFF,
    DEVANAGARI "NotoSansDevanagari-Regular.ttf" 0x900-0x97F 0xA8E0-0xA8FF,
    BENGALI "NotoSansBengali-Regular.ttf" 0x980-0x9FF,
    GURMUKHI "NotoSansGurmukhi-Regular.ttf" 0xA00-0xA7F,
    GUJARATI "NotoSansGujarati-Regular.ttf" 0xA80-0xAFF,
    ORIYA "NotoSansOriya-Regular.ttf" 0xB00-0xB7F,
    TAMIL "NotoSansTamil-Regular.ttf" 0xB80-0xBFF,
    TELUGU "NotoSansTelugu-Regular.ttf" 0xC00-0xC7F,
    KANNADA "NotoSansKannada-Regular.ttf" 0xC80-0xCFF,
    MALAYALAM "NotoSansMalayalam-Regular.ttf" 0xD00-0xD7F,
    SINHALA "NotoSansSinhala-Regular.ttf" 0xD80-0xDFF,
    THAI "NotoSansThai-Regular.ttf" 0xE00-0xE7F,
    LAO "NotoSansLao-Regular.ttf" 0xE80-0xEFF,
    MYANMAR "NotoSansMyanmar-Regular.ttf" 0x1000-0x109F,
    GEORGIAN "NotoSansGeorgian-Regular.ttf" 0x10A0-0x10FF 0x1C90-0x1CBF,
    ETHIOPIC "NotoSansEthiopic-Regular.ttf" 0x1200-0x139F 0x2D80-0x2DDF,
    KHMER "NotoSansKhmer-Regular.ttf" 0x1780-0x17FF,
}

impl FontId {
    pub const COUNT: usize = FONTS.len();

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn file(self) -> &'static str {
        FONTS[self.index()].0
    }

    /// Whether it is one of the four text styles. The other fonts are fallbacks for characters that these lack.
    pub fn is_style(self) -> bool {
        self <= Self::MONO
    }

    /// The font that is made for the script of `character`.
    pub fn for_script(character: char) -> Option<Self> {
        let holds = |(first, last): &(u32, u32)| (*first..=*last).contains(&character.into());
        Self::all().find(|font| FONTS[font.index()].1.iter().any(holds))
    }
}

pub struct Fonts<'a> {
    assets: &'a dyn Assets,
    slots: [OnceLock<Option<Font>>; FontId::COUNT],
    word_model: OnceLock<Option<LineSegmenter>>,
    without_model: LineSegmenter,
    /// The face for Han text that is valid in more than one region.
    pub han: FontId,
}

impl<'a> Fonts<'a> {
    pub fn new(assets: &'a dyn Assets, language: &str) -> Self {
        let language = language.to_ascii_lowercase().replace('_', "-");
        let han = match language.split('-').collect::<Vec<_>>()[..] {
            ["ja", ..] => FontId::JAPANESE,
            _ if crate::base::catalogues::is_traditional_chinese(&language) => FontId::TRADITIONAL,
            _ => FontId::SIMPLIFIED,
        };
        Self {
            assets,
            slots: [const { OnceLock::new() }; FontId::COUNT],
            word_model: OnceLock::new(),
            without_model: word_model::plain_segmenter(),
            han,
        }
    }

    /// `None` if the host has not supplied the font yet. Layout continues without it, so that one pass finds as many
    /// missing fonts as possible.
    #[inline]
    pub fn get(&self, id: FontId) -> Option<&Font> {
        self.slots[id.index()].get_or_init(|| Font::new(self.assets.font(id.file())?)).as_ref()
    }

    /// Finds the line breaks in `text`. As with a font, layout continues if the host has not supplied the model yet.
    pub fn line_segmenter(&self, text: &str) -> LineSegmenterBorrowed<'_> {
        let load = || word_model::segmenter((*self.assets.font(word_model::FILE)?).as_ref());
        let with_model = text.contains(word_model::is_needed_for).then(|| self.word_model.get_or_init(load).as_ref());
        with_model.flatten().unwrap_or(&self.without_model).as_borrowed()
    }

    /// Fails if layout has asked for a font that the host did not supply.
    pub fn check(&self) -> Result<()> {
        let mut missing: Vec<_> =
            FontId::all().filter(|id| matches!(self.slots[id.index()].get(), Some(None))).map(FontId::file).collect();
        missing.extend(matches!(self.word_model.get(), Some(None)).then_some(word_model::FILE));
        if missing.is_empty() {
            return Ok(());
        }
        Err(Error::new(Code::MissingFont, format!("the document needs {}", missing.join(", ")))
            .hint("supply these fonts, and export again"))
    }
}

pub struct Font {
    pub data: FontData,
    pub face: harfrust::Font,
    /// From font units to thousandths of an em, the unit of every width here.
    pub scale: f32,
    ascii: [(u16, f32); 128],
}

impl Font {
    fn new(data: FontData) -> Option<Self> {
        let face = harfrust::Font::new(data.clone(), 0)?;
        let mut font = Self { data, scale: 1000.0 / f32::from(face.units_per_em()), face, ascii: [(0, 0.0); 128] };
        font.ascii = std::array::from_fn(|code| font.look_up(char::from(code as u8).max(' ')).unwrap_or_default());
        Some(font)
    }

    /// The glyph and its width. A tab is a space.
    #[inline]
    pub fn glyph(&self, character: char) -> Option<(u16, f32)> {
        match self.ascii.get(character as usize) {
            Some(glyph) => Some(*glyph).filter(|(id, _)| *id != 0),
            None => self.look_up(character),
        }
    }

    #[inline]
    pub fn ascii_width(&self, text: &str) -> f32 {
        text.bytes().map(|byte| self.ascii[usize::from(byte & 0x7F)].1).sum()
    }

    fn look_up(&self, character: char) -> Option<(u16, f32)> {
        let id = u16::try_from(self.face.charmap().map_unicode(character)?.to_u32()).ok().filter(|id| *id != 0)?;
        Some((id, self.width(id)))
    }

    /// The glyph's advance width, truncated to whole thousandths of an em as in the PDF's font dictionary.
    pub fn width(&self, glyph: u16) -> f32 {
        (self.face.glyph_metrics().h_advance(glyph.into()) * self.scale).trunc()
    }
}
