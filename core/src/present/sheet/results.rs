//! The table with a row for each result, of one execution or of many.

use alloc::{borrow::Cow, format, string::ToString, vec, vec::Vec};
use core::ops::Range;

use super::{
    Cell, Header, RowSink,
    columns::{self, label_cells, label_headers, suite_path},
    headers,
    words::*,
};
use crate::{
    analysis::{Category, Explanation, changes::Changes},
    base::{ExportOptions, Result, Zone},
    ingest::{Report, files::OwnOutput, formats::shared::annotations::METHOD},
    model::{ExecutionStatus, Link, Property, Run, RunId, TestResult},
    present::{
        document::{
            Marker,
            reports::{class, reason},
        },
        language::Language,
    },
};

/// How many columns describe the result itself, and which of them hold its status, name, suite and message.
const OWN_COLUMNS: usize = 20;
const STATUS_COLUMN: usize = 0;
const TEST_COLUMN: usize = 1;
const SUITE_COLUMN: usize = 4;
const MESSAGE_COLUMN: usize = 7;

/// The runs of a report that a workbook covers: all, or the one that is exported alone.
#[derive(Clone, Copy)]
pub struct Runs<'a> {
    pub report: &'a Report,
    pub only: Option<usize>,
    pub changes: Option<&'a Changes>,
}

impl<'a> Runs<'a> {
    fn indexes(self) -> Range<usize> {
        self.only.map_or(0..self.report.execution().runs.len(), |index| index..index + 1)
    }

    /// Each run with its id. The placeholder of a private test has none, because its id opens nothing.
    pub fn iter(self) -> impl Iterator<Item = (&'a Run, Option<RunId>)> {
        let Self { report, only, .. } = self;
        self.indexes().map(move |index| {
            let id = if only.is_some() { report.single_run_id(index) } else { report.run_id(index) };
            (&report.execution().runs[index], Some(id).filter(|_| !report.conceals(index)))
        })
    }

    /// A pass is not green unless the execution ended normally and has all its results.
    pub fn status(self, marker: Marker) -> Cell<'static> {
        Cell::Status(Marker { tone: marker.tone.where_conclusive(self.report.verdict().is_conclusive()), ..marker })
    }
}

pub fn result_headers(language: &Language, zone: Zone, has_changes: bool) -> Vec<Header> {
    [
        headers(&[STATUS, TEST, VARIANT, DATA_ROW, SUITE, CLASS, SECONDS, MESSAGE, EXPECTED, ACTUAL, FAILURE_CLASS]),
        vec![ATTEMPTS.into(), started_in(language, zone).into()],
        headers(&[FILE, OWNER, TAGS, LINKS, PROPERTIES, TEST_VERSION, COST, EXECUTION, EXECUTION_STATUS]),
        vec![execution_started_in(language, zone).into()],
        label_headers(),
        headers(if has_changes { &[CHANGE] } else { &[] }),
        headers(&[PAGE, OwnOutput::CSV_MARK]),
    ]
    .concat()
}

/// If something went wrong outside the tests, a row that says so comes first.
pub fn result_rows(language: &Language, runs: Runs, options: &ExportOptions, sink: RowSink) -> Result<()> {
    let (report, zone) = (runs.report, options.zone);
    let (execution, verdict) = (report.execution(), report.verdict());
    let start = execution.started_at.filter(|_| !execution.started_at_assumed).map(|start| Cell::time(start, zone));
    let mut row = [
        vec![Cell::Empty; OWN_COLUMNS],
        vec![language.supplied(execution.labels.name()).into(), Cell::Status(verdict.into()), start.into()],
        label_cells(&execution.labels),
        runs.changes.map(|_| Cell::Empty).into_iter().collect(),
        vec![Cell::link(report.id().url(options)), report.id().to_string().into()],
    ]
    .concat();

    let reasons = columns::reasons(language, verdict);
    if !reasons.is_empty() {
        // The row must not be counted as one more failed test.
        let is_failed = verdict.status == ExecutionStatus::Failed;
        row[STATUS_COLUMN] = Cell::Status(if is_failed { columns::incomplete() } else { verdict.into() });
        row[TEST_COLUMN] = language.get(WHOLE_EXECUTION).into();
        row[MESSAGE_COLUMN] = reasons;
        sink(&row)?;
    }
    for (index, (run, id)) in runs.indexes().zip(runs.iter()) {
        if let [.., page, id_cell] = &mut row[..] {
            *page = Cell::link(id.and_then(|id| id.url(options)));
            *id_cell = id.map(|id| id.to_string()).into();
        }
        for (position, result) in run.results().enumerate() {
            row.iter_mut()
                .zip(own_cells(language, runs, result, position == 0, zone))
                .for_each(|(place, cell)| *place = cell);
            if let (Some(changes), [.., change, _, _]) = (runs.changes, &mut row[..]) {
                let found = changes.of_result(index, result.row.map(|(number, _)| number));
                *change = found.map(|test| Cell::Status(test.kind.into())).into();
            }
            if id.is_none() && language.is_translated() {
                // The names of a private test's placeholder are testprint's own.
                (row[TEST_COLUMN], row[SUITE_COLUMN]) =
                    (language.get("Private test").into(), language.get("Private tests").into());
            }
            sink(&row)?;
        }
    }
    Ok(())
}

/// What belongs to a data-driven run as a whole is given with its `first` result only, so that sums are right and the
/// table does not grow with rows times properties.
fn own_cells<'a>(
    language: &'a Language,
    runs: Runs,
    result: TestResult<'a>,
    first: bool,
    zone: Zone,
) -> [Cell<'a>; OWN_COLUMNS] {
    let TestResult { run, row, status, duration, failure, steps } = result;
    let Run {
        name,
        suite,
        variant,
        file,
        version,
        started_at,
        owner,
        tags,
        properties,
        links,
        attempts,
        cost,
        // These are given through the result, its class and its message.
        status: _,
        class_name: _,
        duration: _,
        failure: _,
        skip_reason: _,
        cautions: _,
        steps: _,
        rows: _,
        // A cell is no place for these.
        zone_assumed: _,
        private: _,
        database_checks: _,
        attachments: _,
        stdout: _,
        stderr: _,
        narrative: _,
        // Left out on purpose, as are a data row's values: a spreadsheet is passed around.
        variables: _,
    } = run;
    let why = failure.filter(|_| status.is_failing()).map(|failure| Explanation::of(failure, steps));
    let why = why.as_ref();
    [
        runs.status(Category::of(&result).into()),
        name.into(),
        variant.into(),
        row.map(|(number, _)| Cell::count(number as u64)).into(),
        suite_path(suite),
        class(run).into(),
        duration.map(Cell::Seconds).into(),
        reason(language, &result).into(),
        why.and_then(|why| why.expected).into(),
        why.and_then(|why| why.actual).into(),
        why.map(|why| language.get(why.class.label())).into(),
        (first && !attempts.is_empty()).then(|| Cell::count(attempts.len() as u64 + 1)).into(),
        started_at.map(|start| Cell::time(start, zone)).into(),
        file.into(),
        owner.into(),
        Cell::joined(tags.iter().map(|tag| tag.as_str().into()), ", "),
        Cell::joined(links.iter().filter_map(link), ", "),
        first.then(|| Cell::joined(properties.iter().filter_map(property), "\n")).into(),
        version.into(),
        cost.as_ref().and_then(|cost| cost.total).filter(|_| first).map(Cell::Dollars).into(),
    ]
}

fn link(Link { name, url, kind: _ }: &Link) -> Option<Cow<'_, str>> {
    name.as_deref().or(url.as_deref()).map(Cow::Borrowed)
}

/// The name of a test's method is recorded only for merging results.
fn property(Property { name, value }: &Property) -> Option<Cow<'_, str>> {
    (**name != *METHOD).then(|| value.as_ref().map_or(name.as_str().into(), |value| format!("{name}: {value}").into()))
}
