//! The charts of the management report.

use alloc::{boxed::Box, format, string::String, vec, vec::Vec};
use core::cmp::Reverse;

use chrono::Datelike;

use crate::{
    analysis::{
        Breakdown, Category,
        management::{ManagementReport, Sums},
    },
    model::Counts,
    present::{
        document::{
            Block, Tone,
            chart::{Chart, ChartKind, Entry},
        },
        wording,
    },
};

/// Neighbours differ in greyscale too. Failures come first so that they rest on the axis, where their heights are easy
/// to compare.
fn series(breakdown: &Breakdown) -> &'static [(Tone, &'static str)] {
    const fn ending_with(last: &'static str) -> [(Tone, &'static str); 4] {
        [(Tone::Bad, "Failing"), (Tone::Caution, "With warnings"), (Tone::Good, "Passed"), (Tone::Neutral, last)]
    }
    match breakdown.count(Category::Cancelled) {
        0 => &const { ending_with("Skipped") },
        _ => &const { ending_with("Skipped or cancelled") },
    }
}

const MAX_BARS: usize = 8;
/// The longest period that is drawn to scale. In a longer one, days without an execution would crowd out the others.
const CALENDAR_DAYS: usize = 400;

fn values(counts: &Counts) -> Vec<u64> {
    vec![counts.failing(), counts.warnings, counts.passed - counts.warnings, counts.not_counted]
}

/// Nothing for a single day, whose numbers are the totals.
pub fn by_day(report: &ManagementReport) -> Vec<Block> {
    let [first, .., last] = &report.days[..] else { return Vec::new() };
    let (first, last) = (first.date, last.date);
    let to_scale = first.days_until(last) < CALENDAR_DAYS;
    let entries = |values: fn(&Counts) -> Vec<u64>| {
        let entries = report.days.iter().enumerate().map(|(index, day)| Entry {
            position: if to_scale { first.days_until(day.date) } else { index },
            label: if first.0.year() == last.0.year() {
                wording::day_and_month(&day.date.0)
            } else {
                wording::date(&day.date.0)
            },
            values: values(&day.sums.counts),
            remark: String::new(),
        });
        entries.collect()
    };
    let chart =
        |title, kind, series, entries| Block::Chart(Box::new(Chart { title, kind, subject: "Day", series, entries }));
    let rates = entries(|counts| counts.pass_rate.into_iter().collect());
    let mut blocks = vec![
        chart("Pass rate, in per cent", ChartKind::Percentages, &[(Tone::Good, "Pass rate")][..], rates),
        chart("Results", ChartKind::Columns, series(&report.breakdown()), entries(values)),
    ];
    blocks.extend((!to_scale).then(|| Block::note("Days without an execution are left out.")));
    blocks
}

/// `None` for a single group, because the totals already show its bar.
pub fn shares<'a>(
    subject: &'static str,
    breakdown: &Breakdown,
    groups: impl Iterator<Item = (String, &'a Sums)>,
) -> Option<Block> {
    let mut groups: Vec<_> = groups.collect();
    let title = if groups.len() > MAX_BARS {
        "Shares of the results, where most tests failed"
    } else {
        "Shares of the results"
    };
    groups.sort_by_key(|(_, sums)| Reverse(sums.counts.failing()));
    let entries = groups.into_iter().take(MAX_BARS).enumerate().map(|(position, (label, Sums { counts, .. }))| {
        let remark = match counts.pass_rate {
            Some(rate) => format!("{rate}% of {} passed", wording::number(counts.executed)),
            None => "Nothing was executed".into(),
        };
        Entry { position, label, values: values(counts), remark }
    });
    let chart =
        Chart { title, kind: ChartKind::Shares, subject, series: series(breakdown), entries: entries.collect() };
    (chart.entries.len() > 1).then(|| Block::Chart(Box::new(chart)))
}
