//! The rankings of tests, and the table of all tests.

use alloc::{vec, vec::Vec};

use crate::{
    analysis::management::{ManagementReport, TestFigures},
    model::Duration,
    present::{
        document::{
            Block, Body, Column, Line, Row, Width,
            reports::cells::{self, beside, count_cells, count_columns, number, optional, plain, row},
        },
        wording,
    },
};

pub fn most_failing(report: &ManagementReport) -> Vec<Block> {
    let columns = [Column::number("Failing", 52), Column::number("Executed", 58), Column::number("Pass rate", 58)];
    ranking(report, &report.most_failing, columns, |TestFigures { counts, .. }| {
        [number(counts.failing()), number(counts.executed), plain(wording::pass_rate(counts))]
    })
}

pub fn flakiest(report: &ManagementReport) -> Vec<Block> {
    let columns = [Column::number("On a retry", 60), Column::number("On a re-run", 68), Column::number("Executed", 58)];
    let mut blocks = ranking(report, &report.flakiest, columns, |test| {
        [test.passed_on_retry, test.passed_on_rerun, test.counts.executed].map(number)
    });
    if !report.flakiest.is_empty() {
        blocks.push(Block::note("How often each test passed after a failure, on the same or an unknown commit."));
    }
    blocks
}

pub fn slowest(report: &ManagementReport) -> Vec<Block> {
    let columns = [Column::number("Mean", 62), Column::number("Longest", 62), Column::number("In all", 66)];
    ranking(report, &report.slowest, columns, |test| {
        [test.mean_duration(), test.longest_duration, test.total_duration].map(duration)
    })
}

fn duration(duration: Option<Duration>) -> Line {
    optional(duration.map(wording::duration))
}

fn ranking(
    report: &ManagementReport,
    indexes: &[usize],
    columns: [Column; 3],
    figures: impl Fn(&TestFigures) -> [Line; 3],
) -> Vec<Block> {
    if indexes.is_empty() {
        return Vec::new();
    }
    let rows = indexes.iter().map(|index| &report.tests[*index]).map(|test| {
        let name = beside(&*wording::excerpt(&test.test.title(), 200), cells::place(&test.test));
        row([name].into_iter().chain(figures(test)))
    });
    vec![cells::table([Column::text("Test", Width::Share(1))].into_iter().chain(columns), rows)]
}

pub fn all(report: &ManagementReport) -> Body<'_> {
    // One slot for each table row: `(true, tests)` for a group title, and `(false, [test])` for a test.
    let mut slots: Vec<(bool, &[TestFigures])> = Vec::new();
    for tests in report.tests.chunk_by(|a, b| a.test.place().eq(b.test.place())) {
        if cells::place(&tests[0].test).is_some() || tests.len() < report.tests.len() {
            slots.push((true, tests));
        }
        slots.extend(tests.chunks(1).map(|test| (false, test)));
    }
    let make = |(is_title, tests): &(bool, &[TestFigures])| {
        let test = &tests[0];
        if *is_title {
            let title = plain(cells::place(&test.test).unwrap_or("Other tests".into()));
            return Row::Group { title, remark: plain(wording::plural(tests.len() as u64, "test")) };
        }
        row([plain(test.test.title())]
            .into_iter()
            .chain(count_cells(&test.counts))
            .chain([duration(test.mean_duration())]))
    };
    let columns = [Column::text("Test", Width::Share(1))].into_iter().chain(count_columns(&report.breakdown()));
    let (columns, mut body) = (columns.chain([Column::number("Mean time", 60)]).collect(), Body::default());
    body.defer_table(columns, slots.len(), move |range| slots[range].iter().map(make).collect());
    body
}
