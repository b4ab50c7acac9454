//! Durations, dates, sizes, rates and amounts.

use alloc::{format, string::String};

use chrono::{Datelike, Timelike};

use crate::{
    base::{Zone, phrases},
    model::{Counts, Day, Duration, Timestamp},
    present::language::{Language, message, say},
};

const MONTHS: [&str; 12] = [
    message("Jan"),
    message("Feb"),
    message("Mar"),
    message("Apr"),
    message("May"),
    message("Jun"),
    message("Jul"),
    message("Aug"),
    message("Sep"),
    message("Oct"),
    message("Nov"),
    message("Dec"),
];

impl Language {
    /// `412 ms`, `14.8 s`, `3 min 04 s`, `1 h 02 min`
    pub fn duration(&self, duration: Duration) -> String {
        let millis = duration.millis();
        let whole = (millis + 500) / 1000;
        let in_seconds = |seconds| say!(self, "{seconds} s", seconds = self.with_separators(seconds));
        // Most rows and steps of a large report come here, so English skips the placeholders.
        let in_millis = |milliseconds: &str| match self.is_translated() {
            true => say!(self, "{milliseconds} ms", milliseconds),
            false => [milliseconds, " ms"].concat(),
        };
        match millis {
            0 if duration > Duration::ZERO => in_millis("<1"),
            0..1000 => in_millis(itoa::Buffer::new().format(millis)),
            1000..9995 => in_seconds(format!("{}.{:02}", (millis + 5) / 1000, (millis + 5) / 10 % 100)),
            9995..59_950 => in_seconds(format!("{}.{}", (millis + 50) / 1000, (millis + 50) / 100 % 10)),
            _ if whole < 3600 => {
                say!(self, "{minutes} min {seconds} s", minutes = whole / 60, seconds = format!("{:02}", whole % 60))
            }
            _ => {
                let (hours, minutes) = (self.number((whole + 30) / 3600), format!("{:02}", (whole + 30) / 60 % 60));
                say!(self, "{hours} h {minutes} min", hours, minutes)
            }
        }
    }

    /// `27 Oct 2026, 10:14:02 CET`
    pub fn time(&self, time: Timestamp, zone: Zone) -> String {
        let local = time.utc().with_timezone(&zone.0);
        let time = format!("{:02}:{:02}:{:02}", local.hour(), local.minute(), local.second());
        say!(self, "{date}, {time} {zone}", date = self.date(&local), time, zone = local.offset())
    }

    /// `27 Oct 2026`
    pub fn date(&self, date: &impl Datelike) -> String {
        say!(self, "{day} {month} {year}", day = date.day(), month = self.month(date), year = date.year())
    }

    /// `27 Oct`
    pub fn day_and_month(&self, date: &impl Datelike) -> String {
        say!(self, "{day} {month}", day = date.day(), month = self.month(date))
    }

    fn month(&self, date: &impl Datelike) -> &str {
        self.get(MONTHS[date.month0() as usize])
    }

    /// `1 Oct – 31 Oct 2026`
    pub fn period(&self, from: Option<Day>, to: Option<Day>) -> String {
        match (from.map(|day| day.0), to.map(|day| day.0)) {
            (Some(from), Some(to)) if from == to => self.date(&to),
            (Some(from), Some(to)) if from.year() == to.year() => {
                let (from, to, year) = (self.day_and_month(&from), self.day_and_month(&to), to.year());
                say!(self, "{from} – {to} {year}", from, to, year)
            }
            (Some(from), Some(to)) => say!(self, "{from} – {to}", from = self.date(&from), to = self.date(&to)),
            (Some(from), None) => say!(self, "From {date}", date = self.date(&from)),
            (None, Some(to)) => say!(self, "Up to {date}", date = self.date(&to)),
            (None, None) => self.get("All time").into(),
        }
    }

    pub fn percent(&self, number: u64) -> String {
        say!(self, "{number}%", number)
    }

    /// `92%`, or a dash where nothing ran.
    pub fn pass_rate(&self, counts: &Counts) -> String {
        counts.pass_rate.map_or("–".into(), |rate| self.percent(rate))
    }

    /// `$0.4137`, `$12.50`
    pub fn dollars(&self, amount: f64) -> String {
        let digits = if amount < 10.0 { format!("{amount:.4}") } else { format!("{amount:.2}") };
        say!(self, "${amount}", amount = self.with_separators(digits))
    }

    /// `512 B`, `1.4 MiB`
    pub fn size(&self, bytes: u64) -> String {
        self.with_separators(phrases::size(bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::present::language::ENGLISH;

    #[test]
    fn durations_round_into_the_next_unit() {
        for (millis, text) in [
            (0.0, "0 ms"),
            (0.2, "<1 ms"),
            (999.6, "1.00 s"),
            (9996.0, "10.0 s"),
            (59_960.0, "1 min 00 s"),
            (184_200.0, "3 min 04 s"),
            (3_730_000.0, "1 h 02 min"),
            (7_190_000.0, "2 h 00 min"),
        ] {
            assert_eq!(ENGLISH.duration(Duration::from_millis(millis).unwrap()), text);
        }
    }

    #[test]
    fn times_follow_the_zone_and_its_summer_time() {
        let berlin = "europe/berlin".parse().unwrap();
        assert_eq!(
            ENGLISH.time(Timestamp::parse("2026-10-27T09:14:02Z").unwrap(), berlin),
            "27 Oct 2026, 10:14:02 CET"
        );
        assert_eq!(
            ENGLISH.time(Timestamp::parse("2026-06-30T22:00:00Z").unwrap(), berlin),
            "1 Jul 2026, 00:00:00 CEST"
        );
    }
}
