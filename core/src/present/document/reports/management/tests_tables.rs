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
        language::Language,
        wording,
    },
};

pub fn most_failing(language: &Language, report: &ManagementReport) -> Vec<Block> {
    let columns = [
        Column::number(language.get("Failing"), 52),
        Column::number(language.get("Executed"), 58),
        Column::number(language.get("Pass rate"), 58),
    ];
    ranking(language, report, &report.most_failing, columns, |TestFigures { counts, .. }| {
        [number(language, counts.failing()), number(language, counts.executed), plain(language.pass_rate(counts))]
    })
}

pub fn flakiest(language: &Language, report: &ManagementReport) -> Vec<Block> {
    let columns = [
        Column::number(language.get("On a retry"), 60),
        Column::number(language.get("On a re-run"), 68),
        Column::number(language.get("Executed"), 58),
    ];
    let mut blocks = ranking(language, report, &report.flakiest, columns, |test| {
        [test.passed_on_retry, test.passed_on_rerun, test.counts.executed].map(|count| number(language, count))
    });
    if !report.flakiest.is_empty() {
        blocks.push(Block::note(
            language.get("How often each test passed after a failure, with no known change of commit or release."),
        ));
    }
    blocks
}

pub fn slowest(language: &Language, report: &ManagementReport) -> Vec<Block> {
    let columns = [
        Column::number(language.get("Mean"), 62),
        Column::number(language.get("Longest"), 62),
        Column::number(language.get("In all"), 66),
    ];
    ranking(language, report, &report.slowest, columns, |test| {
        [test.mean_duration(), test.longest_duration, test.total_duration].map(|time| duration(language, time))
    })
}

fn duration(language: &Language, duration: Option<Duration>) -> Line {
    optional(duration.map(|duration| language.duration(duration)))
}

fn ranking(
    language: &Language,
    report: &ManagementReport,
    indexes: &[usize],
    columns: [Column; 3],
    figures: impl Fn(&TestFigures) -> [Line; 3],
) -> Vec<Block> {
    if indexes.is_empty() {
        return Vec::new();
    }
    let rows = indexes.iter().map(|index| &report.tests[*index]).map(|test| {
        let name = beside(&*wording::excerpt(&language.test_title(&test.test), 200), cells::place(&test.test));
        row([name].into_iter().chain(figures(test)))
    });
    vec![cells::table([Column::text(language.get("Test"), Width::Share(1))].into_iter().chain(columns), rows)]
}

pub fn all<'a>(language: &'a Language, report: &'a ManagementReport) -> Body<'a> {
    // One slot for each table row: `(true, tests)` for a group title, and `(false, [test])` for a test.
    let mut slots: Vec<(bool, &[TestFigures])> = Vec::new();
    for tests in report.tests.chunk_by(|a, b| a.test.place().eq(b.test.place())) {
        if cells::place(&tests[0].test).is_some() || tests.len() < report.tests.len() {
            slots.push((true, tests));
        }
        slots.extend(tests.chunks(1).map(|test| (false, test)));
    }
    let make = move |(is_title, tests): &(bool, &[TestFigures])| {
        let test = &tests[0];
        if *is_title {
            let title = plain(cells::place(&test.test).unwrap_or(language.get("Other tests").into()));
            return Row::Group { title, remark: plain(language.tests(tests.len() as u64)) };
        }
        row([plain(language.test_title(&test.test))]
            .into_iter()
            .chain(count_cells(language, &test.counts))
            .chain([duration(language, test.mean_duration())]))
    };
    let columns = [Column::text(language.get("Test"), Width::Share(1))]
        .into_iter()
        .chain(count_columns(language, &report.breakdown()));
    let (columns, mut body) =
        (columns.chain([Column::number(language.get("Mean time"), 60)]).collect(), Body::default());
    body.defer_table(columns, slots.len(), move |range| slots[range].iter().map(make).collect());
    body
}
