//! Font subsetting: reduces each font to the glyphs that the pages use. A glyph gets its code when it is first used, so
//! that a page can be painted before later pages are laid out.

use std::collections::BTreeMap;

use arcstr::Substr;
use hashbrown::{HashMap, HashSet};
use printpdf::{Codepoint, Mm, Op, ParsedFont, PdfDocument, PdfFont, PdfFontHandle, PdfPage, Pt, TextItem};
use subsetter::GlyphRemapper;

use crate::{
    base::{Code, Error, Result, Workers},
    write::pdf::{
        fonts::{Font, FontId, Fonts},
        frame::{Glyphs, Item, Kind},
    },
};

pub struct Subsets<'a> {
    fonts: &'a Fonts<'a>,
    subsets: Vec<Option<Subset<'a>>>,
}

pub struct Subset<'a> {
    pub font: &'a Font,
    remapper: GlyphRemapper,
    /// The `ToUnicode` text of each glyph, by its id in the full font, and whether that text is final.
    texts: BTreeMap<u16, (String, bool)>,
    ascii: [u16; 128],
    others: HashMap<char, u16>,
}

/// The characters and glyphs that some items use from each font.
pub struct Usage {
    /// For each font, which ASCII characters are used.
    ascii: Vec<[bool; 128]>,
    others: Vec<(FontId, char)>,
    /// Font, glyph, whether the glyph is the only one in its cluster, and the cluster's text.
    shaped: Vec<(FontId, u16, bool, Substr)>,
}

impl Usage {
    pub fn of(items: &[Item]) -> Self {
        let mut usage = Self { ascii: Vec::new(), others: Vec::new(), shaped: Vec::new() };
        let (mut characters, mut shaped) = (HashSet::new(), HashSet::new());
        for item in items {
            let Kind::Text(run) = &item.kind else { continue };
            match &run.glyphs {
                Glyphs::Plain(text) if text.is_ascii() => {
                    usage.ascii.resize(usage.ascii.len().max(run.font.index() + 1), [false; 128]);
                    let ascii = &mut usage.ascii[run.font.index()];
                    text.bytes().for_each(|byte| ascii[usize::from(byte & 0x7F)] = true)
                }
                Glyphs::Plain(text) => usage.others.extend(
                    text.chars().map(|character| (run.font, character)).filter(|used| characters.insert(*used)),
                ),
                Glyphs::Shaped { glyphs, .. } => {
                    for cluster in glyphs.chunk_by(|_, next| next.text.is_none()) {
                        let alone = cluster.len() == 1;
                        let new = cluster.iter().filter(|glyph| shaped.insert((run.font, glyph.id, alone)));
                        let text = || cluster[0].text.clone().unwrap_or_default();
                        usage.shaped.extend(new.map(|glyph| (run.font, glyph.id, alone, text())));
                    }
                }
            }
        }
        usage
    }
}

impl<'a> Subsets<'a> {
    pub fn new(fonts: &'a Fonts<'a>) -> Self {
        Self { fonts, subsets: FontId::all().map(|_| None).collect() }
    }

    pub fn add(&mut self, Usage { ascii, others, shaped }: Usage) {
        for (id, used) in FontId::all().zip(ascii).filter(|(_, used)| used.contains(&true)) {
            let Some(subset) = self.get_or_create(id) else { continue };
            (0..128).zip(used).filter(|(_, used)| *used).for_each(|(code, _)| subset.add_character(char::from(code)));
        }
        for (id, character) in others {
            self.get_or_create(id).into_iter().for_each(|subset| subset.add_character(character));
        }
        for (id, glyph, alone, text) in shaped {
            self.get_or_create(id).into_iter().for_each(|subset| subset.add_glyph(id, glyph, alone, &text));
        }
    }

    fn get_or_create(&mut self, id: FontId) -> Option<&mut Subset<'a>> {
        let font = self.fonts.get(id)?;
        Some(self.subsets[id.index()].get_or_insert_with(|| {
            let (texts, others) = Default::default();
            let mut subset = Subset { font, remapper: GlyphRemapper::new(), texts, ascii: [0; 128], others };
            // A space ends each line.
            font.glyph(' ').into_iter().for_each(|_| subset.add_character(' '));
            subset
        }))
    }

    pub fn get(&self, id: FontId) -> Option<&Subset<'a>> {
        self.subsets[id.index()].as_ref()
    }

    /// printpdf embeds the glyphs that it sees drawn, so each is drawn once, on a page that is then left out.
    pub fn embed(self, workers: &dyn Workers) -> Result<PdfDocument> {
        let used = FontId::all().zip(self.subsets).filter_map(|(id, subset)| Some((id, subset?)));
        let (mut pdf, mut ops) = (PdfDocument::new(""), Vec::new());
        for (id, parsed, subset) in workers.map(used, |(id, subset)| (id, subset.build_font(id), subset)) {
            let parsed = parsed.ok_or_else(|| {
                Error::new(Code::MissingFont, format!("the font {} is damaged", id.file()))
                    .hint("install testprint again")
            })?;
            let Subset { remapper, texts, .. } = subset;
            let id = printpdf::FontId(format!("F{}", id.index()));
            let glyphs = texts
                .into_iter()
                .map(|(glyph, (text, _))| Codepoint::with_cid(remapper.get(glyph).unwrap_or(0), 0.0, text));
            ops.extend([
                Op::StartTextSection,
                Op::SetFont { font: PdfFontHandle::External(id.clone()), size: Pt(1.0) },
                Op::ShowText { items: vec![TextItem::GlyphIds(glyphs.collect())] },
                Op::EndTextSection,
            ]);
            pdf.resources.fonts.map.insert(id, PdfFont::new(parsed));
        }
        pdf.pages.push(PdfPage::new(Mm(1.0), Mm(1.0), ops));
        Ok(pdf)
    }
}

impl Subset<'_> {
    fn add_character(&mut self, character: char) {
        if self.code_of_character(character) != 0 {
            return;
        }
        let glyph = self.font.glyph(character).map_or(0, |(glyph, _)| glyph);
        let code = self.register(glyph, true, || character.max(' ').into());
        match self.ascii.get_mut(character as usize) {
            Some(slot) => *slot = code,
            None => _ = self.others.insert(character, code),
        }
    }

    fn add_glyph(&mut self, id: FontId, glyph: u16, alone: bool, text: &str) {
        let own = text.chars().find(|character| self.font.glyph(*character).is_some_and(|(own, _)| own == glyph));
        if alone {
            // Unshaped text may use this glyph later and has no `ActualText` to override its mapping. So in a text
            // style's font, only the glyph's own character makes the mapping final.
            let is_final = !id.is_style() || own.is_some_and(|own| own.len_utf8() == text.len() && own != '\t');
            self.register(glyph, is_final, || text.chars().take(8).collect());
        } else {
            self.register(glyph, false, || own.or(text.chars().next_back()).into_iter().collect());
        }
    }

    /// Adds a glyph to the subset and returns its code. It keeps the first final text, or else the first text. Where
    /// the glyph means other text, the page uses `ActualText`.
    fn register(&mut self, glyph: u16, is_final: bool, text: impl FnOnce() -> String) -> u16 {
        if self.texts.get(&glyph).is_none_or(|(_, was_final)| is_final && !was_final) {
            self.texts.insert(glyph, (text(), is_final));
        }
        self.remapper.remap(glyph)
    }

    fn build_font(&self, id: FontId) -> Option<ParsedFont> {
        let bytes = subsetter::subset((*self.font.data).as_ref(), 0, &self.remapper).ok()?;
        let mut parsed = ParsedFont::from_bytes(&bytes, 0, &mut Vec::new())?;
        // By PDF convention, a tag of six capitals before the font name identifies a subset.
        let hash = xxhash_rust::xxh3::xxh3_64(&bytes).to_le_bytes();
        let tag: String = hash[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
        parsed.font_name = Some(format!("{tag}+{}", id.file().split('.').next()?));
        Some(parsed)
    }

    pub fn final_text(&self, glyph: u16) -> Option<&str> {
        self.texts.get(&glyph).filter(|(_, is_final)| *is_final).map(|(text, _)| text.as_str())
    }

    #[inline]
    pub fn code_of_character(&self, character: char) -> u16 {
        self.ascii.get(character as usize).or_else(|| self.others.get(&character)).copied().unwrap_or(0)
    }

    pub fn code_of_glyph(&self, glyph: u16) -> u16 {
        self.remapper.get(glyph).unwrap_or(0)
    }
}
