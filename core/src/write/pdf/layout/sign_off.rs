//! The lines on which a report is signed.

use super::{
    blocks::{BODY, LEADING, SMALL},
    composer::{Cell, Composer, Flow},
};
use crate::{
    present::document::{
        Block, Signer,
        palette::{INK, MUTED},
    },
    write::pdf::{
        fonts::FontId,
        frame::{Area, Kind},
        structure::{ElementId, Tag},
    },
};

const HEIGHT: f32 = 38.0;
/// How far below the top the lines are. The signature field takes the space above them.
const LINE: f32 = 25.0;
/// The space between two fields, and each field's share of the rest.
const GUTTER: f32 = 14.0;
const SHARES: [f32; 3] = [0.38, 0.2, 0.42];

impl Composer<'_> {
    pub fn sign_off(&mut self, signers: &[Signer]) {
        let indent = if signers.iter().any(|signer| signer.role.is_some()) { 120.0 } else { 80.0 };
        self.keep_together(false, |composer| signers.iter().for_each(|signer| composer.signer(signer, indent)));
    }

    fn signer(&mut self, Signer { meaning, role, field }: &Signer, indent: f32) {
        let (mut items, language, element) = (Vec::new(), self.document.language, self.add(Tag::Paragraph));
        let title = [meaning.as_str().into()];
        self.typeset(
            Cell { element, ..self.cell(&title, self.style(BODY, FontId::BOLD, INK)) },
            LEADING,
            14.0,
            &mut items,
        );
        let mut height = HEIGHT;
        if let Some(role) = role {
            let role = [role.as_str().into()];
            let cell =
                Cell { width: indent - 8.0, element, ..self.cell(&role, self.style(SMALL, FontId::REGULAR, MUTED)) };
            height = height.max(28.0 + self.typeset(cell, 10.0, LINE + 1.0, &mut items));
        }
        let place = Area::new(self.x + indent, 0.0, self.width - indent, LINE);
        // A screen reader gets the field's label, and not the captions of the lines.
        for (caption, (x, width)) in Block::sign_off_fields(language).into_iter().zip(columns(place)) {
            let caption = [caption.into()];
            items.push(Area::new(x, LINE, width, 0.5).of(Kind::Fill(MUTED)));
            let cell = self.cell(&caption, self.style(6.5, FontId::REGULAR, MUTED));
            self.typeset(Cell { x, width, element: ElementId::NONE, ..cell }, 10.0, LINE + 1.0, &mut items);
        }
        let label = role.as_ref().map_or(meaning.clone(), |role| language.with_remark(meaning, role).into());
        let form = self.tagged(Tag::Paragraph, |composer| composer.add(Tag::Field));
        items.push(place.of(Kind::SignatureField { name: field.clone(), label }).within(form));
        self.strip(height, items);
    }

    /// Fills a page of a field's size with the three texts, each on its line. Long ones are set smaller.
    pub fn signature(mut self, texts: [&str; 3]) -> Flow {
        let mut items = Vec::new();
        for (text, (x, width)) in texts.into_iter().zip(columns(self.page)) {
            let (text, mut own) = ([text.into()], Vec::new());
            let mut height = 0.0;
            for size in [BODY, SMALL, 6.0, 5.0, 4.0] {
                own.clear();
                let cell = Cell { x, width, ..self.cell(&text, self.style(size, FontId::REGULAR, INK)) };
                height = self.typeset(cell, size * 1.3, 0.0, &mut own);
                if height <= self.page.height - 1.0 {
                    break;
                }
            }
            own.iter_mut().for_each(|item| item.area.y += (self.page.height - 1.0 - height).max(0.0));
            items.append(&mut own);
        }
        self.strip(self.page.height, items);
        self.flow
    }
}

/// The left edge and the width of the name, the date and the signature.
fn columns(place: Area) -> [(f32, f32); 3] {
    let mut x = place.x;
    SHARES.map(|share| {
        let width = (place.width - 2.0 * GUTTER) * share;
        x += width + GUTTER;
        (x - width - GUTTER, width)
    })
}
