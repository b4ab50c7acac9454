//! Dates as people type them, and as spreadsheet programs save them.

use chrono::{Datelike, NaiveDate, NaiveTime, TimeDelta};

use super::{Cell, Row};
use crate::{base::Result, model::Timestamp};

/// Where several fit, they must agree. Dots are written only with the day first.
const DAYS: &[&str] = &[
    "%Y-%m-%d",
    "%Y/%m/%d",
    "%Y.%m.%d",
    COMPACT,
    "%Y年%m月%d日",
    "%d.%m.%Y",
    "%d. %m. %Y",
    "%d/%m/%Y",
    "%m/%d/%Y",
    "%d-%m-%Y",
    "%m-%d-%Y",
    "%d %B %Y",
    "%d. %B %Y",
    "%d-%B-%Y",
    "%d/%B/%Y",
    "%B %d %Y",
    "%Y-%B-%d",
];
const COMPACT: &str = "%Y%m%d";
const TIMES: &[&str] = &["%H:%M", "%H:%M:%S%.f", "%I:%M %p", "%I:%M:%S %p"];
/// Numbers in this range are days since Excel's epoch: the years 1982 to 2119.
const SERIAL_DAYS: std::ops::Range<f64> = 30_000.0..80_000.0;

pub struct Date {
    pub start: Timestamp,
    /// The day, if the cell has no time.
    pub whole_day: Option<NaiveDate>,
}

/// Reads the date in `cell`. It is an error if that could be either of two days.
pub fn read(row: &Row, cell: &Cell) -> Result<Date> {
    parse(&cell.text).map_err(|fault| row.error(cell, fault).hint("write it like 2026-10-27 or 27 Oct 2026"))
}

fn parse(text: &str) -> Result<Date, &'static str> {
    const NO_DATE: &str = "is not a date";
    if text.len() > 80 {
        return Err(NO_DATE);
    } else if let Some(start) = Timestamp::parse(text).filter(|_| text.contains(':') && text.get(4..5) == Some("-")) {
        return Ok(Date { start, whole_day: None });
    }
    let (day, time) = match text.parse().ok().filter(|days| SERIAL_DAYS.contains(days)) {
        Some(days) => from_serial(days).ok_or(NO_DATE)?,
        None => {
            let words = significant_words(text);
            let (day, time) = words.split_at(words.iter().position(|word| word.contains(':')).unwrap_or(words.len()));
            let (day, time) = (day.join(" "), time.join(" "));
            let clock = TIMES.iter().find_map(|format| NaiveTime::parse_from_str(&time, format).ok());
            if clock.is_none() && !time.is_empty() {
                return Ok(Date { start: Timestamp::parse(text).ok_or(NO_DATE)?, whole_day: None });
            }
            let mut days = possible_days(&day);
            let first = days.next().ok_or(NO_DATE)?;
            if days.any(|other| other != first) {
                return Err("could have the day or the month first");
            }
            (first, clock)
        }
    };
    let start = Timestamp::from_millis(day.and_time(time.unwrap_or_default()).and_utc().timestamp_millis());
    Ok(Date { start: start.ok_or(NO_DATE)?.with_lacking_zone(true), whole_day: time.is_none().then_some(day) })
}

/// The words of a date without its weekday, its commas, and endings such as that of `27th`.
fn significant_words(text: &str) -> Vec<&str> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace());
    let words = words.filter(|word| !matches!(*word, "" | "at" | "of") && word.parse::<chrono::Weekday>().is_err());
    words
        .map(|word| {
            let mut stems = ["st", "nd", "rd", "th"].into_iter().filter_map(|ending| word.strip_suffix(ending));
            stems.find(|stem| stem.parse::<u8>().is_ok()).unwrap_or(word)
        })
        .collect()
}

fn possible_days(text: &str) -> impl Iterator<Item = NaiveDate> {
    // chrono takes a space as optional, and a number at any length, so `Oct 2026` would be the 20th of October.
    let fits = move |format: &&&str| {
        format.matches(' ').count() == text.matches(' ').count() && (**format != COMPACT || text.len() == 8)
    };
    DAYS.iter().filter(fits).filter_map(move |format| {
        let day = NaiveDate::parse_from_str(text, format).ok()?;
        // A year of two digits counts only at the end.
        let is_short = day.year() < 100 && format.ends_with("%Y");
        if is_short { day.with_year(2000 + day.year()) } else { (day.year() > 1970).then_some(day) }
    })
}

fn from_serial(days: f64) -> Option<(NaiveDate, Option<NaiveTime>)> {
    let epoch = NaiveDate::from_ymd_opt(1899, 12, 30)?.and_time(NaiveTime::MIN);
    let time = epoch + TimeDelta::seconds((days * 86_400.0 + 0.5) as i64);
    Some((time.date(), Some(time.time()).filter(|time| *time != NaiveTime::MIN)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn start(text: &str) -> Result<String, &'static str> {
        parse(text).map(|date| date.start.to_string())
    }

    #[test]
    fn reads_every_spelling_that_leaves_no_doubt() {
        let days = "2026-10-27|2026/10/27|20261027|27.10.2026|27.10.26|27/10/2026|10/27/2026|10/27/26|27-10-2026|\
            27 Oct 2026|27-Oct-26|October 27, 2026|Tuesday, 27th of October 2026|2026年10月27日|46322";
        for text in days.split('|') {
            assert_eq!(start(text).as_deref(), Ok("2026-10-27T00:00:00.000Z"), "{text}");
        }
        let times = "2026-10-27 15:00|2026-10-27T16:00:00+01:00|27.10.2026 15:00|10/27/2026 3:00 PM|46322.625|\
            Tue, 27 Oct 2026 15:00:00 GMT";
        for text in times.split('|') {
            assert_eq!(start(text).as_deref(), Ok("2026-10-27T15:00:00.000Z"), "{text}");
        }
        assert_eq!(start("01.02.2026").as_deref(), Ok("2026-02-01T00:00:00.000Z"));
        assert_eq!(start("3/3/2026").as_deref(), Ok("2026-03-03T00:00:00.000Z"));
    }

    #[test]
    fn guesses_at_nothing() {
        for text in ["01/02/2026", "1-2-26", "01/02/2026 10:00"] {
            assert_eq!(start(text), Err("could have the day or the month first"), "{text}");
        }
        for text in ["yesterday", "31.02.2026", "27 Oct", "Oct 2026", "202611", "12", "10:00", "27.10.2026 25:00"] {
            assert_eq!(start(text), Err("is not a date"), "{text}");
        }
    }
}
