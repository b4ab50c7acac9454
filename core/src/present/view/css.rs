//! The colours of reports as CSS, for the app and for the HTML writer.

use alloc::{format, string::String};
use core::fmt::Write;

use crate::{
    base::settings::Colour,
    present::document::{Tone, palette},
};

/// The class that gives an element the colours of a tone.
pub(crate) fn class(tone: Tone) -> &'static str {
    match tone {
        Tone::Good => "g",
        Tone::Caution => "c",
        Tone::Bad => "b",
        Tone::Broken => "x",
        Tone::Neutral => "n",
    }
}

/// The palette, as the variables that `report.css` uses.
pub(crate) fn colours(accent: Colour) -> String {
    use palette::{BAND, BAND_MUTED, BAND_RULE, EDGE, INK, MUTED, RULE, TINT};
    let link = palette::link(accent);
    let mut css = format!(
        ":root{{--accent:{accent};--link:{link};--ink:{INK};--muted:{MUTED};--rule:{RULE};--edge:{EDGE};--tint:{TINT};--band:{BAND};--band-muted:{BAND_MUTED};--band-rule:{BAND_RULE}}}\n"
    );
    for tone in Tone::ALL {
        let (text, ground) = tone.marker();
        _ = writeln!(
            css,
            ".{}{{--tone:{};--wash:{};--solid:{};--marker:{text};--ground:{ground}}}",
            class(tone),
            tone.ink(),
            tone.tint(),
            tone.solid()
        );
    }
    css
}
