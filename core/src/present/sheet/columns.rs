//! The groups of columns that several tables have.

use alloc::{borrow::Cow, string::ToString, vec, vec::Vec};

use super::{Cell, Header, headers, words::*};
use crate::{
    analysis::history::{ExecutionSummary, SuiteName},
    base::{ExportOptions, Zone},
    model::{Counts, Labels, SuitePath, TestKey, Verdict},
    present::{
        document::{Marker, Tone},
        language::Language,
    },
};

const PATH_SEPARATOR: &str = " › ";

pub fn count_headers() -> Vec<Header> {
    headers(&[RESULTS, PASSED, WITH_WARNINGS, FAILED, BROKEN, SKIPPED, RUNNING, PASS_RATE])
}

/// Each result is in one column. Only bad news is coloured, so that it stands out and incomplete results never look
/// green.
pub fn count_cells(counts: &Counts) -> Vec<Cell<'static>> {
    let Counts { total, passed, failed, broken, warnings, not_counted, executed, pass_rate, all_green: _ } = *counts;
    let running = total - executed - not_counted;
    vec![
        Cell::count(total),
        Cell::count(passed - warnings),
        Cell::bad_news(warnings, Tone::Caution),
        Cell::bad_news(failed, Tone::Bad),
        Cell::bad_news(broken, Tone::Broken),
        Cell::count(not_counted),
        (running > 0).then(|| Cell::count(running)).into(),
        pass_rate.map(Cell::Percent).into(),
    ]
}

pub fn suite_headers() -> Vec<Header> {
    headers(&[SUITE, ENVIRONMENT, DEVICE])
}

pub fn suite_cells<'a>(
    language: &'a Language,
    SuiteName { name, environment, device }: &'a SuiteName,
) -> Vec<Cell<'a>> {
    vec![language.supplied(name).into(), environment.into(), device.into()]
}

pub fn suite_path(path: &SuitePath) -> Cell<'_> {
    Cell::joined(path.iter().map(|name| name.as_str().into()), PATH_SEPARATOR)
}

pub fn test_headers() -> Vec<Header> {
    headers(&[TEST, LOCATION])
}

pub fn test_cells<'a>(language: &Language, test: &'a TestKey) -> Vec<Cell<'a>> {
    vec![language.test_title(test).into(), Cell::joined(test.place().map(Cow::Borrowed), PATH_SEPARATOR)]
}

/// The labels by which people filter, apart from the name.
pub fn label_headers() -> Vec<Header> {
    headers(&[RELEASE, ENVIRONMENT, DEVICE, COMMIT, BRANCH, BUILD])
}

pub fn label_cells(labels: &Labels) -> Vec<Cell<'_>> {
    let Labels {
        release,
        environment,
        device,
        commit,
        branch,
        build,
        name: _,
        // Only the summary has these.
        build_url: _,
        trigger: _,
        plan: _,
        model: _,
        app_version: _,
        tester: _,
    } = labels;
    vec![release.into(), environment.into(), device.into(), commit.into(), branch.into(), build.into()]
}

/// What went wrong outside the tests.
pub fn reasons(language: &Language, verdict: &Verdict) -> Cell<'static> {
    Cell::joined(language.reasons(verdict).map(Cow::Owned), "\n")
}

pub fn incomplete() -> Marker {
    Marker { tone: Tone::Caution, label: INCOMPLETE.into() }
}

pub fn execution_headers(language: &Language, zone: Zone) -> Vec<Header> {
    let first = vec![STATUS.into(), EXECUTION.into(), started_in(language, zone).into(), DURATION.into()];
    [first, count_headers(), label_headers(), headers(&[COST, NOTE, PAGE, ID])].concat()
}

pub fn execution_cells<'a>(
    language: &'a Language,
    execution: &'a ExecutionSummary,
    options: &ExportOptions,
) -> Vec<Cell<'a>> {
    let ExecutionSummary { id, labels, duration, cost, verdict, .. } = execution;
    let first = vec![
        Cell::Status(verdict.into()),
        language.supplied(labels.name()).into(),
        execution.known_start().map(|start| Cell::time(start, options.zone)).into(),
        duration.map(Cell::Elapsed).into(),
    ];
    let cost = cost.map(|cost| Cell::Dollars(cost.amount())).into();
    let last = vec![cost, reasons(language, verdict), Cell::link(id.url(options)), id.to_string().into()];
    [first, count_cells(&verdict.counts), label_cells(labels), last].concat()
}
