//! The colours of every back end.

use super::Tone;
use crate::base::settings::Colour;

pub const INK: Colour = Colour::hex(0x1A2230);
pub const MUTED: Colour = Colour::hex(0x5B6675);
pub const RULE: Colour = Colour::hex(0xDDE2E9);
/// The edge of a picture, which has to show around a white page and in greyscale.
pub const EDGE: Colour = Colour::hex(0x8C96A5);
pub const TINT: Colour = Colour::hex(0xF3F5F8);
pub const PAPER: Colour = Colour::hex(0xFFFFFF);
pub const BAND: Colour = Colour::hex(0x141C2B);
pub const BAND_RULE: Colour = Colour::hex(0x364258);
pub const BAND_MUTED: Colour = Colour::hex(0xA3AFC2);

impl Tone {
    /// Turns green into grey unless the execution ended normally and has all its results.
    pub fn where_conclusive(self, is_conclusive: bool) -> Self {
        if self == Self::Good && !is_conclusive { Self::Neutral } else { self }
    }

    pub const ALL: [Self; 5] = [Self::Good, Self::Caution, Self::Bad, Self::Broken, Self::Neutral];

    /// Dark enough for text.
    pub fn ink(self) -> Colour {
        Colour::hex(match self {
            Self::Good => 0x146C3A,
            Self::Caution => 0x8A5300,
            Self::Bad => 0xB42323,
            Self::Broken => 0x7A2E8E,
            Self::Neutral => 0x4F5A69,
        })
    }

    /// Light enough for a background behind text.
    pub fn tint(self) -> Colour {
        Colour::hex(match self {
            Self::Good => 0xDCF3E4,
            Self::Caution => 0xFDEFCF,
            Self::Bad => 0xFCE3E1,
            Self::Broken => 0xF3E4F7,
            Self::Neutral => 0xE8EBF0,
        })
    }

    /// For bars and charts. Neighbours differ in lightness as well as in hue.
    pub fn solid(self) -> Colour {
        Colour::hex(match self {
            Self::Good => 0x45B072,
            Self::Caution => 0xF4C152,
            Self::Bad => 0xC42B2B,
            Self::Broken => 0x5E2070,
            Self::Neutral => 0xCDD3DC,
        })
    }

    /// The height of a bar in a strip, as a share of the tallest. It tells the tones apart in greyscale.
    pub fn bar_height(self) -> f32 {
        match self {
            Self::Bad | Self::Broken => 1.0,
            Self::Caution => 0.7,
            Self::Good => 0.4,
            Self::Neutral => 0.12,
        }
    }

    /// A marker's text and background colours. Failures are light on dark, so they stand out in greyscale too.
    pub fn marker(self) -> (Colour, Colour) {
        if matches!(self, Self::Bad | Self::Broken) { (PAPER, self.ink()) } else { (self.ink(), self.tint()) }
    }
}

/// The accent colour, darkened until it is readable as text on white.
pub fn link(accent: Colour) -> Colour {
    let [red, green, blue] = accent.0.map(u32::from);
    let lightness = ((red * 3 + green * 6 + blue) / 10).max(95);
    Colour(accent.0.map(|part| (u32::from(part) * 95 / lightness) as u8))
}
