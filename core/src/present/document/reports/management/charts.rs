//! The charts of the management report.

use alloc::{boxed::Box, string::String, vec, vec::Vec};
use core::cmp::Reverse;

use chrono::Datelike;

use crate::{
    analysis::{
        Breakdown,
        management::{ManagementReport, Sums},
    },
    model::Counts,
    present::{
        document::{
            Block, Tone,
            chart::{Chart, ChartKind, Entry},
            reports::cells::skipped_title,
        },
        language::{Language, say_count},
    },
};

/// Neighbours differ in greyscale too. Failures come first so that they rest on the axis, where their heights are easy
/// to compare.
fn series(language: &Language, breakdown: &Breakdown) -> Vec<(Tone, String)> {
    let series = [
        (Tone::Bad, language.get("Failing")),
        (Tone::Caution, language.get("With warnings")),
        (Tone::Good, language.get("Passed")),
        (Tone::Neutral, skipped_title(language, breakdown)),
    ];
    series.map(|(tone, name)| (tone, name.into())).into()
}

const MAX_BARS: usize = 8;
/// The longest period that is drawn to scale. In a longer one, days without an execution would crowd out the others.
const CALENDAR_DAYS: usize = 400;

fn values(counts: &Counts) -> Vec<u64> {
    vec![counts.failing(), counts.warnings, counts.passed - counts.warnings, counts.not_counted]
}

/// Nothing for a single day, whose numbers are the totals.
pub fn by_day(language: &Language, report: &ManagementReport) -> Vec<Block> {
    let [first, .., last] = &report.days[..] else { return Vec::new() };
    let (first, last) = (first.date, last.date);
    let to_scale = first.days_until(last) < CALENDAR_DAYS;
    let entries = |values: fn(&Counts) -> Vec<u64>| {
        let entries = report.days.iter().enumerate().map(|(index, day)| Entry {
            position: if to_scale { first.days_until(day.date) } else { index },
            label: if first.0.year() == last.0.year() {
                language.day_and_month(&day.date.0)
            } else {
                language.date(&day.date.0)
            },
            values: values(&day.sums.counts),
            remark: String::new(),
        });
        entries.collect()
    };
    let chart = |title: &str, kind, series, entries| {
        Block::Chart(Box::new(Chart {
            title: title.into(),
            kind,
            subject: language.get("Day").into(),
            series,
            entries,
        }))
    };
    let rates = entries(|counts| counts.pass_rate.into_iter().collect());
    let mut blocks = vec![
        chart(
            language.get("Pass rate, in per cent"),
            ChartKind::Percentages,
            vec![(Tone::Good, language.get("Pass rate").into())],
            rates,
        ),
        chart(language.get("Results"), ChartKind::Columns, series(language, &report.breakdown()), entries(values)),
    ];
    blocks.extend((!to_scale).then(|| Block::note(language.get("Days without an execution are left out."))));
    blocks
}

/// `None` for a single group, because the totals already show its bar.
pub fn shares<'a>(
    language: &Language,
    subject: &str,
    breakdown: &Breakdown,
    groups: impl Iterator<Item = (String, &'a Sums)>,
) -> Option<Block> {
    let mut groups: Vec<_> = groups.collect();
    let title = if groups.len() > MAX_BARS {
        language.get("Shares of the results, where most tests failed")
    } else {
        language.get("Shares of the results")
    };
    groups.sort_by_key(|(_, sums)| Reverse(sums.counts.failing()));
    let entries = groups.into_iter().take(MAX_BARS).enumerate().map(|(position, (label, Sums { counts, .. }))| {
        let remark = match counts.pass_rate {
            Some(rate) => say_count!(
                language,
                counts.executed,
                "{rate} of {count} passed",
                "{rate} of {count} passed",
                rate = language.percent(rate)
            ),
            None => language.get("Nothing was executed").into(),
        };
        Entry { position, label, values: values(counts), remark }
    });
    let chart = Chart {
        title: title.into(),
        kind: ChartKind::Shares,
        subject: subject.into(),
        series: series(language, breakdown),
        entries: entries.collect(),
    };
    (chart.entries.len() > 1).then(|| Block::Chart(Box::new(chart)))
}
