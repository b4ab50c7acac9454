//! Numbers, times, counts, warnings and findings as people read them, in documents and in the terminal.

mod categories;
mod findings;
mod known_issue;
mod warnings;

use alloc::{format, string::String, vec::Vec};

use chrono::{Datelike, Timelike};

pub use self::{
    categories::{breakdown, category, category_count, total_and_breakdown},
    findings::{finding, release_notes, repeated},
    known_issue::known_issue_entry,
    warnings::{gaps, jobs, reasons, records, warning},
};
pub use crate::base::phrases::{excerpt, list, number, other_format, plural, size};
use crate::{
    base::Zone,
    model::{Counts, Day, Duration, ExecutionStatus, Timestamp, Verdict},
};

/// `412 ms`, `14.8 s`, `3 min 04 s`, `1 h 02 min`
pub fn duration(duration: Duration) -> String {
    let millis = duration.millis();
    let seconds = (millis + 500) / 1000;
    match millis {
        0 if duration > Duration::ZERO => "<1 ms".into(),
        0..1000 => [itoa::Buffer::new().format(millis), " ms"].concat(),
        1000..9995 => format!("{}.{:02} s", (millis + 5) / 1000, (millis + 5) / 10 % 100),
        9995..59_950 => format!("{}.{} s", (millis + 50) / 1000, (millis + 50) / 100 % 10),
        _ if seconds < 3600 => format!("{} min {:02} s", seconds / 60, seconds % 60),
        _ => format!("{} h {:02} min", number((seconds + 30) / 3600), (seconds + 30) / 60 % 60),
    }
}

/// `27 Oct 2026, 10:14:02 CET`
pub fn time(time: Timestamp, zone: Zone) -> String {
    let local = time.utc().with_timezone(&zone.0);
    format!("{}, {:02}:{:02}:{:02} {}", date(&local), local.hour(), local.minute(), local.second(), local.offset())
}

/// `27 Oct 2026`
pub fn date(day: &impl Datelike) -> String {
    format!("{} {}", day_and_month(day), day.year())
}

/// `27 Oct`
pub fn day_and_month(day: &impl Datelike) -> String {
    const MONTHS: [&str; 12] = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    format!("{} {}", day.day(), MONTHS[day.month0() as usize])
}

/// `1 Oct – 31 Oct 2026`
pub fn period(from: Option<Day>, to: Option<Day>) -> String {
    match (from.map(|day| day.0), to.map(|day| day.0)) {
        (Some(from), Some(to)) if from == to => date(&to),
        (Some(from), Some(to)) if from.year() == to.year() => format!("{} – {}", day_and_month(&from), date(&to)),
        (Some(from), Some(to)) => format!("{} – {}", date(&from), date(&to)),
        (Some(from), None) => format!("From {}", date(&from)),
        (None, Some(to)) => format!("Up to {}", date(&to)),
        (None, None) => "All time".into(),
    }
}

/// `92%`, or a dash where nothing ran.
pub fn pass_rate(counts: &Counts) -> String {
    counts.pass_rate.map_or("–".into(), |rate| format!("{rate}%"))
}

/// The line at the top of a page on which the section `title` goes on.
pub fn continued(title: &str) -> String {
    format!("{title} (continued)")
}

/// `$0.4137`, `$12.50`
pub fn dollars(amount: f64) -> String {
    if amount < 10.0 { format!("${amount:.4}") } else { format!("${amount:.2}") }
}

/// The word for an execution's status. It is `inconclusive` in place of `error` if the only problem is missing results.
pub fn verdict(verdict: &Verdict) -> &'static str {
    match verdict.status {
        ExecutionStatus::Error if verdict.inconclusive && verdict.command_problem.is_none() => "inconclusive",
        status => status.as_str(),
    }
}

/// The counts as the JSON's messages give them: `16 tests: 12 passed (2 with warnings), 2 failed, 1 broken, 1 not counted`
pub fn counts(counts: &Counts) -> String {
    counts_of(counts, "test")
}

/// Like [`counts`], with another noun in place of "test".
pub fn counts_of(counts: &Counts, noun: &str) -> String {
    let warnings =
        if counts.warnings > 0 { format!(" ({} with warnings)", number(counts.warnings)) } else { String::new() };
    let passed = format!("passed{warnings}");
    let running = counts.total - counts.executed - counts.not_counted;
    let parts = [
        (counts.passed, &*passed),
        (counts.failed, "failed"),
        (counts.broken, "broken"),
        (counts.not_counted, "not counted"),
        (running, "running"),
    ];
    let parts: Vec<_> = parts
        .iter()
        .filter(|(count, _)| *count > 0)
        .map(|(count, label)| format!("{} {label}", number(*count)))
        .collect();
    format!("{}{}{}", plural(counts.total, noun), if parts.is_empty() { "" } else { ": " }, parts.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;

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
            assert_eq!(duration(Duration::from_millis(millis).unwrap()), text);
        }
    }

    #[test]
    fn times_follow_the_zone_and_its_summer_time() {
        let berlin = "europe/berlin".parse().unwrap();
        assert_eq!(time(Timestamp::parse("2026-10-27T09:14:02Z").unwrap(), berlin), "27 Oct 2026, 10:14:02 CET");
        assert_eq!(time(Timestamp::parse("2026-06-30T22:00:00Z").unwrap(), berlin), "1 Jul 2026, 00:00:00 CEST");
    }
}
