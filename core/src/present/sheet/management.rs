//! The workbook of a management report.

use alloc::{vec, vec::Vec};

use super::{
    Cell, Header, Summary, Table, Workbook,
    columns::{
        count_cells, count_headers, execution_cells, execution_headers, incomplete, suite_cells, suite_headers,
        test_cells, test_headers,
    },
    headers,
    results::{Runs, result_headers, result_rows},
    summary::SummaryBuilder,
    words::*,
};
use crate::{
    analysis::{
        history::Reload,
        management::{DaySums, EnvironmentSums, ManagementReport, SuiteSums, Sums, TestFigures},
    },
    base::Export,
    present::{document::Tone, language::Language},
};

/// Only one execution is in memory at a time.
pub fn management<'a>(
    language: &'a Language,
    report: &'a ManagementReport,
    reload: Reload<'a>,
    export: &Export<'a>,
) -> Workbook<'a> {
    let options = export.options;
    let results = Table::new(RESULTS, result_headers(language, options.zone, false), move |sink| {
        let mut executions = report.executions.iter();
        executions.try_for_each(|summary| {
            result_rows(language, Runs { report: &*reload(summary)?, only: None, changes: None }, options, sink)
        })
    });
    let days = Table::new(DAYS, sums_headers(headers(&[DAY])), move |sink| {
        report.days.iter().try_for_each(|DaySums { date, sums }| sink(&sums_cells(vec![Cell::Day(*date)], sums)))
    });
    let suites = Table::new(SUITES, sums_headers(suite_headers()), move |sink| {
        report.suites.iter().try_for_each(|SuiteSums { suite, sums, breakdown: _ }| {
            sink(&sums_cells(suite_cells(language, suite), sums))
        })
    });
    let environments = Table::new(ENVIRONMENTS, sums_headers(headers(&[ENVIRONMENT])), move |sink| {
        report.environments.iter().try_for_each(|EnvironmentSums { name, sums }| {
            sink(&sums_cells(vec![name.as_deref().unwrap_or(language.get(NO_ENVIRONMENT)).into()], sums))
        })
    });
    let executions = Table::new(EXECUTIONS, execution_headers(language, options.zone), move |sink| {
        report.executions.iter().try_for_each(|execution| sink(&execution_cells(language, execution, options)))
    });
    let others = vec![days, suites, environments, executions, tests(language, &report.tests)];
    Workbook { summary: summary(language, report, export), main: results, others }.translated(language)
}

fn summary<'a>(language: &'a Language, report: &'a ManagementReport, export: &Export<'a>) -> Summary<'a> {
    let Sums { executions, incomplete: incomplete_executions, counts, duration, cost } = report.totals;
    let mut summary = SummaryBuilder::default();
    summary.fact(FIRST_DAY, report.from.map(Cell::Day).into());
    summary.fact(LAST_DAY, report.to.map(Cell::Day).into());
    summary.fact(EXECUTIONS, Cell::count(executions));
    summary.fact(NOTE, (executions == 0).then_some(language.get(NO_EXECUTIONS)).into());
    if incomplete_executions > 0 {
        summary.fact(STATUS, Cell::Status(incomplete()));
        summary.fact(INCOMPLETE_EXECUTIONS, Cell::count(incomplete_executions));
        summary.fact(NOTE, language.get(MISSING_RESULTS).into());
    }
    summary.counts(&counts, &report.breakdown());
    summary.fact(TESTS, Cell::count(report.tests.len() as u64 + report.private_tests));
    summary.fact(PRIVATE_TESTS, (report.private_tests > 0).then(|| Cell::count(report.private_tests)).into());
    summary.fact(DURATION, duration.map(Cell::Elapsed).into());
    summary.fact(COST, cost.map(|cost| Cell::Dollars(cost.amount())).into());
    summary.notes(language.repeated(&report.repeated));
    summary.finish(MANAGEMENT_REPORT, export)
}

fn sums_headers(subject: Vec<Header>) -> Vec<Header> {
    [subject, headers(&[EXECUTIONS, INCOMPLETE_EXECUTIONS]), count_headers(), headers(&[DURATION, COST])].concat()
}

fn sums_cells<'a>(subject: Vec<Cell<'a>>, sums: &Sums) -> Vec<Cell<'a>> {
    let Sums { executions, incomplete, counts, duration, cost } = *sums;
    let first = vec![Cell::count(executions), Cell::bad_news(incomplete, Tone::Caution)];
    let last = vec![duration.map(Cell::Elapsed).into(), cost.map(|cost| Cell::Dollars(cost.amount())).into()];
    [subject, first, count_cells(&counts), last].concat()
}

/// Sorting this table gives each of the report's rankings.
fn tests<'a>(language: &'a Language, tests: &'a [TestFigures]) -> Table<'a> {
    let last = headers(&[PASSED_ON_RETRY, PASSED_ON_RERUN, MEAN_SECONDS, LONGEST_SECONDS, TOTAL_SECONDS]);
    Table::new(TESTS, [test_headers(), count_headers(), last].concat(), move |sink| {
        tests.iter().try_for_each(|figures| {
            let TestFigures {
                test,
                counts,
                passed_on_retry,
                passed_on_rerun,
                total_duration,
                longest_duration,
                timed: _,
            } = figures;
            let mut row = test_cells(language, test);
            row.extend(count_cells(counts));
            row.extend([*passed_on_retry, *passed_on_rerun].map(Cell::count));
            let durations = [figures.mean_duration(), *longest_duration, *total_duration];
            row.extend(durations.map(|duration| duration.map(Cell::Seconds).into()));
            sink(&row)
        })
    })
}
