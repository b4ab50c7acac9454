//! Cuts a full-page screenshot into columns that stand side by side, so that it fits on one page.

/// The space between two columns, in points.
pub const COLUMN_GAP: f32 = 8.0;
const MAX_COLUMNS: u32 = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Columns {
    pub count: u32,
    /// Points for each pixel.
    pub scale: f32,
}

impl Columns {
    /// The columns in which an image of `pixels` comes out largest within `room`. Both are a width and a height.
    pub fn fit(pixels: [u32; 2], room: [f32; 2]) -> Self {
        let with = |count: u32| {
            let width = (room[0] - (count - 1) as f32 * COLUMN_GAP) / count as f32;
            Self { count, scale: (width / pixels[0] as f32).min(room[1] * count as f32 / pixels[1] as f32) }
        };
        (2..=MAX_COLUMNS).map(with).fold(with(1), |best, next| if next.scale > best.scale { next } else { best })
    }
}
