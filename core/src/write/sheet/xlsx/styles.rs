//! How cells look. A workbook lists the styles that its cells use, and a cell names one by its index.

use super::parts::SPREADSHEET;
use crate::{
    base::settings::Colour,
    present::document::{Tone, palette},
    write::markup::Markup,
};

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Style {
    pub look: Look,
    pub format: NumberFormat,
    pub align: Align,
    pub wraps: bool,
    /// The text stays text when someone edits the cell.
    pub is_quoted: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Align {
    #[default]
    Left,
    /// With an indent, which keeps a number from the next column's text and a header from its filter's button.
    Right,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Look {
    #[default]
    Plain,
    Title,
    Header,
    Label,
    Link,
    Status(Tone),
    Count(Tone),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum NumberFormat {
    #[default]
    General,
    Integer,
    Count,
    Percent,
    Seconds,
    Elapsed,
    Time,
    Day,
    Dollars,
}

/// The ids below this one belong to built-in formats.
const FIRST_OWN_FORMAT: u64 = 164;
const LINK: Colour = Colour::hex(0x0563C1);

impl NumberFormat {
    const OWN: [(Self, &str); 8] = [
        (Self::Integer, "0"),
        (Self::Count, "#,##0"),
        (Self::Percent, "0%"),
        (Self::Seconds, "#,##0.000"),
        (Self::Elapsed, "[h]:mm:ss.0"),
        (Self::Time, "yyyy\\-mm\\-dd\\ hh:mm:ss"),
        (Self::Day, "yyyy\\-mm\\-dd"),
        (Self::Dollars, "#,##0.0000"),
    ];

    fn id(self) -> u64 {
        if self == Self::General { 0 } else { FIRST_OWN_FORMAT + self as u64 }
    }
}

impl Look {
    /// The font's effects, its size and colour, and the background.
    fn appearance(self) -> (&'static str, u64, Colour, Option<Colour>) {
        match self {
            Self::Plain => ("", 11, palette::INK, None),
            Self::Title => ("<b/>", 16, palette::INK, None),
            Self::Header => ("<b/>", 11, palette::PAPER, Some(palette::BAND)),
            Self::Label => ("<b/>", 11, palette::MUTED, None),
            Self::Link => ("<u/>", 11, LINK, None),
            Self::Status(tone) => ("<b/>", 11, tone.marker().0, Some(tone.marker().1)),
            Self::Count(tone) => ("<b/>", 11, tone.ink(), Some(tone.tint())),
        }
    }
}

pub struct Styles(Vec<Style>);

impl Default for Styles {
    fn default() -> Self {
        Self(vec![Style::default()])
    }
}

impl Styles {
    pub fn index(&mut self, style: Style) -> u64 {
        let index = self.0.iter().position(|known| *known == style).unwrap_or_else(|| {
            self.0.push(style);
            self.0.len() - 1
        });
        index as u64
    }

    /// Each style gets a font and a fill of its own. There are a few dozen at most.
    pub fn write(&self, out: &mut Vec<u8>) {
        let count = self.0.len() as u64;
        out.raw("<styleSheet").attribute("xmlns", SPREADSHEET);
        out.raw("><numFmts count=\"").number(NumberFormat::OWN.len() as u64).raw("\">");
        for (format, code) in NumberFormat::OWN {
            out.raw("<numFmt numFmtId=\"").number(format.id()).raw("\"").attribute("formatCode", code).raw("/>");
        }
        out.raw("</numFmts><fonts count=\"").number(count).raw("\">");
        for (effects, size, ink, _) in self.0.iter().map(|style| style.look.appearance()) {
            out.raw("<font>").raw(effects).raw("<sz val=\"").number(size).raw("\"/>");
            colour(out, "color", ink).raw("<name val=\"Calibri\"/><family val=\"2\"/></font>");
        }
        // Excel takes the first two fills to be these, whatever the file says.
        const NO_FILL: &str = "<fill><patternFill patternType=\"none\"/></fill>";
        out.raw("</fonts><fills count=\"").number(count + 2).raw("\">").raw(NO_FILL);
        out.raw("<fill><patternFill patternType=\"gray125\"/></fill>");
        for (.., background) in self.0.iter().map(|style| style.look.appearance()) {
            match background {
                Some(background) => {
                    out.raw("<fill><patternFill patternType=\"solid\">");
                    colour(out, "fgColor", background).raw("</patternFill></fill>")
                }
                None => out.raw(NO_FILL),
            };
        }
        out.raw("</fills><borders count=\"1\"><border><left/><right/><top/><bottom/><diagonal/></border></borders>");
        out.raw(
            "<cellStyleXfs count=\"1\"><xf numFmtId=\"0\" fontId=\"0\" fillId=\"0\" borderId=\"0\"/></cellStyleXfs>",
        );
        out.raw("<cellXfs count=\"").number(count).raw("\">");
        for (index, Style { look, format, align, wraps, is_quoted }) in (0..).zip(self.0.iter().copied()) {
            let when = |applies, markup| if applies { markup } else { "" };
            out.raw("<xf numFmtId=\"").number(format.id()).raw("\" fontId=\"").number(index).raw("\" fillId=\"");
            out.number(look.appearance().3.map_or(0, |_| index + 2)).raw("\" borderId=\"0\" xfId=\"0\"");
            out.raw(when(is_quoted, " quotePrefix=\"1\""));
            out.raw(" applyNumberFormat=\"1\" applyFont=\"1\" applyFill=\"1\" applyAlignment=\"1\"><alignment");
            out.raw(" vertical=\"top\"").raw(match align {
                Align::Left => " horizontal=\"left\"",
                Align::Right => " horizontal=\"right\" indent=\"2\"",
            });
            out.raw(when(wraps, " wrapText=\"1\"")).raw("/></xf>");
        }
        out.raw(
            "</cellXfs><cellStyles count=\"1\"><cellStyle name=\"Normal\" xfId=\"0\" builtinId=\"0\"/></cellStyles>",
        );
        out.raw("</styleSheet>");
    }
}

fn colour<'a>(out: &'a mut Vec<u8>, element: &str, Colour([red, green, blue]): Colour) -> &'a mut Vec<u8> {
    out.raw(&format!("<{element} rgb=\"FF{red:02X}{green:02X}{blue:02X}\"/>"))
}
