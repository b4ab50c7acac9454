//! A cell's style and value. No cell has a formula.

use chrono::{Datelike, NaiveDate, Timelike};

use super::styles::{Align, Look, NumberFormat, Style};
use crate::{
    present::sheet::Cell,
    write::{
        markup::Markup,
        sheet::{
            decimal::{decimal, dollars, seconds},
            formula::looks_like_formula,
        },
    },
};

/// Excel's limit on a cell's text, in UTF-16 code units.
const MAX_TEXT: usize = 32_767;
/// A time is stored in days. With this many decimals, it is exact to well below a millisecond.
const DAY_DECIMALS: u32 = 10;

pub fn style(cell: &Cell) -> Style {
    let number = |format| Style { format, align: Align::Right, ..Style::default() };
    match cell {
        Cell::Empty => Style::default(),
        Cell::Integer(_) => number(NumberFormat::Integer),
        Cell::Text(text) | Cell::Link(text) => Style { is_quoted: looks_like_formula(text), ..Style::default() },
        Cell::Status(marker) => Style { look: Look::Status(marker.tone), ..Style::default() },
        Cell::Count(_, tone) => Style { look: tone.map_or(Look::Plain, Look::Count), ..number(NumberFormat::Count) },
        Cell::Percent(_) => number(NumberFormat::Percent),
        Cell::Seconds(_) => number(NumberFormat::Seconds),
        Cell::Elapsed(_) => number(NumberFormat::Elapsed),
        Cell::Time(_) => Style { align: Align::Left, ..number(NumberFormat::Time) },
        Cell::Day(_) => Style { align: Align::Left, ..number(NumberFormat::Day) },
        Cell::Dollars(_) => number(NumberFormat::Dollars),
    }
}

/// Appends the rest of a `<c` element, after its position and style.
pub fn value(out: &mut Vec<u8>, cell: &Cell) {
    let mut number = |write: &dyn Fn(&mut Vec<u8>)| {
        write(out.raw("><v>"));
        out.raw("</v></c>");
    };
    match cell {
        Cell::Empty => _ = out.raw("/>"),
        Cell::Text(content) | Cell::Link(content) => text(out, content),
        Cell::Status(marker) => text(out, &marker.label),
        Cell::Integer(integer) => number(&|out| _ = out.raw(itoa::Buffer::new().format(*integer))),
        Cell::Count(count, _) => number(&|out| _ = out.number(*count)),
        Cell::Percent(percent) => number(&|out| decimal(out, *percent, 2)),
        Cell::Seconds(duration) => number(&|out| seconds(out, *duration)),
        Cell::Elapsed(duration) => number(&|out| days(out, duration.millis())),
        Cell::Time(time) => match serial_day(time.date()) {
            Some(day) => number(&|out| days(out, (day * 86_400 + u64::from(time.num_seconds_from_midnight())) * 1000)),
            None => text(out, &time.to_string()),
        },
        Cell::Day(day) => match serial_day(day.0) {
            Some(day) => number(&|out| _ = out.number(day)),
            None => text(out, &day.to_string()),
        },
        Cell::Dollars(amount) => number(&|out| dollars(out, *amount)),
    }
}

/// Excel's number for a day. It has none before 1900, and counts a 29 February in that year.
fn serial_day(date: NaiveDate) -> Option<u64> {
    const DAY_ZERO: i32 = 693_594;
    (1901..=9999).contains(&date.year()).then(|| (date.num_days_from_ce() - DAY_ZERO) as u64)
}

/// Rounds up, because some programs cut off the fraction of a second and would show the second before.
fn days(out: &mut Vec<u8>, millis: u64) {
    const DAY: u64 = 86_400_000;
    let one = 10_u64.pow(DAY_DECIMALS);
    decimal(out, millis / DAY * one + (millis % DAY * one).div_ceil(DAY), DAY_DECIMALS);
}

fn text(out: &mut Vec<u8>, whole: &str) {
    let is_cut = truncated(whole, MAX_TEXT).len() < whole.len();
    let text = if is_cut { truncated(whole, MAX_TEXT - 1) } else { whole };
    let has_outer_space = text.starts_with(char::is_whitespace) || text.ends_with(char::is_whitespace);
    out.raw(" t=\"inlineStr\"><is><t").raw(if has_outer_space { " xml:space=\"preserve\">" } else { ">" });
    // Excel reads `_x0041_` as the character with that code, unless the first underscore is itself written so.
    let mut start = 0;
    for at in memchr::memchr_iter(b'_', text.as_bytes()) {
        if let Some([b'x', code @ .., b'_']) = text.as_bytes().get(at + 1..at + 7)
            && code.iter().all(u8::is_ascii_hexdigit)
        {
            out.text(&text[start..at]).raw("_x005F");
            start = at;
        }
    }
    out.text(&text[start..]).raw(if is_cut { "…" } else { "" }).raw("</t></is></c>");
}

/// The longest start of `text` that has at most `units` UTF-16 code units.
pub fn truncated(text: &str, units: usize) -> &str {
    if text.len() <= units {
        return text;
    }
    let mut used = 0;
    let first_beyond = text.char_indices().find(|(_, character)| {
        used += character.len_utf16();
        used > units
    });
    first_beyond.map_or(text, |(at, _)| &text[..at])
}
