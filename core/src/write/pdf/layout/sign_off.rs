//! The lines on which a report is signed.

use super::{
    blocks::{BODY, LEADING, SMALL},
    composer::{Cell, Composer},
};
use crate::{
    present::document::{
        Block, Signer,
        palette::{INK, MUTED},
    },
    write::pdf::{
        fonts::FontId,
        frame::{Area, Kind},
    },
};

const HEIGHT: f32 = 38.0;
/// The space between two fields, and each field's share of the rest.
const GUTTER: f32 = 14.0;
const SHARES: [f32; 3] = [0.38, 0.2, 0.42];

impl Composer<'_> {
    pub fn sign_off(&mut self, signers: &[Signer]) {
        let indent = if signers.iter().any(|signer| signer.role.is_some()) { 120.0 } else { 80.0 };
        self.keep_together(false, |composer| signers.iter().for_each(|signer| composer.signer(signer, indent)));
    }

    fn signer(&mut self, Signer { meaning, role }: &Signer, indent: f32) {
        let mut items = Vec::new();
        self.typeset(
            self.cell(&[meaning.as_str().into()], self.style(BODY, FontId::BOLD, INK)),
            LEADING,
            14.0,
            &mut items,
        );
        let mut height = HEIGHT;
        if let Some(role) = role {
            let role = [role.as_str().into()];
            let cell = Cell { width: indent - 8.0, ..self.cell(&role, self.style(SMALL, FontId::REGULAR, MUTED)) };
            height = height.max(28.0 + self.typeset(cell, 10.0, 26.0, &mut items));
        }
        let mut x = self.x + indent;
        for (label, share) in Block::sign_off_fields(self.document.language).into_iter().zip(SHARES) {
            let (width, label) = ((self.width - indent - 2.0 * GUTTER) * share, [label.into()]);
            items.push(Area::new(x, 25.0, width, 0.5).of(Kind::Fill(MUTED)));
            let cell = Cell { x, width, ..self.cell(&label, self.style(6.5, FontId::REGULAR, MUTED)) };
            self.typeset(cell, 10.0, 26.0, &mut items);
            x += width + GUTTER;
        }
        self.strip(height, items);
    }
}
