//! Loads a document's images, checks them without decoding them, and removes duplicates.

#[cfg(feature = "pdf")]
mod columns;
mod gallery;
mod jpeg;
mod png;

use crate::present::language::Language;
use alloc::vec::Vec;

#[cfg(feature = "pdf")]
pub use self::columns::{COLUMN_GAP, Columns};
pub use self::{gallery::Gallery, jpeg::Jpeg, png::Png};

/// The limit also applies to images that are copied without decoding, because a viewer still has to decode them.
pub const MAX_PIXELS: u64 = 64_000_000;

pub struct Image {
    pub bytes: Vec<u8>,
    pub width: u32,
    pub height: u32,
    pub kind: Kind,
}

#[cfg_attr(not(feature = "pdf"), allow(dead_code))]
pub enum Kind {
    Png(Png),
    Jpeg(Jpeg),
    Gif,
    Webp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Missing,
    Damaged,
    TooLarge,
}

impl Fault {
    /// What the placeholder says.
    pub fn label(self, language: &Language) -> &str {
        match self {
            Self::Missing => language.get("Image missing"),
            Self::Damaged => language.get("Image damaged"),
            Self::TooLarge => language.get("Image too large"),
        }
    }
}

impl Image {
    /// The format is detected from the bytes, because some tools write JPEG data to `.png` files.
    pub fn new(bytes: Vec<u8>) -> Result<Self, Fault> {
        let (width, height, kind) =
            inspect(&bytes).filter(|(width, height, _)| *width > 0 && *height > 0).ok_or(Fault::Damaged)?;
        if u64::from(width) * u64::from(height) > MAX_PIXELS {
            return Err(Fault::TooLarge);
        }
        Ok(Self { bytes, width, height, kind })
    }

    pub fn media_type(&self) -> &'static str {
        match self.kind {
            Kind::Png(_) => "image/png",
            Kind::Jpeg(_) => "image/jpeg",
            Kind::Gif => "image/gif",
            Kind::Webp => "image/webp",
        }
    }
}

/// The width, the height and the kind.
pub fn inspect(bytes: &[u8]) -> Option<(u32, u32, Kind)> {
    let little_endian = |at: usize, length: usize| {
        Some(bytes.get(at..at + length)?.iter().rev().fold(0, |value, byte| value << 8 | u32::from(*byte)))
    };
    match bytes {
        [0x89, b'P', b'N', b'G', ..] => Png::inspect(bytes),
        [0xFF, 0xD8, ..] => Jpeg::inspect(bytes),
        [b'G', b'I', b'F', b'8', .., b';'] => Some((little_endian(6, 2)?, little_endian(8, 2)?, Kind::Gif)),
        [b'R', b'I', b'F', b'F', ..] if little_endian(4, 4)? as usize <= bytes.len() - 8 => match bytes.get(8..16)? {
            b"WEBPVP8 " => Some((little_endian(26, 2)? & 0x3FFF, little_endian(28, 2)? & 0x3FFF, Kind::Webp)),
            b"WEBPVP8L" => {
                Some(((little_endian(21, 4)? & 0x3FFF) + 1, (little_endian(21, 4)? >> 14 & 0x3FFF) + 1, Kind::Webp))
            }
            b"WEBPVP8X" => Some((little_endian(24, 3)? + 1, little_endian(27, 3)? + 1, Kind::Webp)),
            _ => None,
        },
        _ => None,
    }
}

/// Whether an image looks like a full-page screenshot, whose text would be unreadable if it were scaled to fit one
/// page.
pub fn is_tall(width: u32, height: u32) -> bool {
    height > 1500 && height as f32 > width as f32 * 2.3
}
