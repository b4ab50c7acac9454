//! The workbook of an execution, or of one of its runs.

use alloc::{string::ToString, vec};

use super::{
    Cell, RowSink, Summary, Table, Workbook,
    changes::changes_table,
    columns::{count_cells, count_headers, label_cells, label_headers, suite_path},
    headers,
    requirements::{Overall, Tracing},
    results::{Runs, result_headers, result_rows},
    summary::SummaryBuilder,
    words::*,
};
use crate::{
    analysis::{Breakdown, Category, changes::Changes, group_by_suite, history::Dollars, requirements::Matrix},
    base::{Export, Result},
    ingest::Report,
    model::{Counts, Duration, Execution, Failure, Run, RunId, Source, SourceState, Step, for_each_step},
    present::{
        document::{Marker, notices::Notice},
        language::Language,
    },
};

/// `only` is the index of the run, if one is exported alone.
pub fn execution<'a>(
    language: &'a Language,
    report: &'a Report,
    only: Option<usize>,
    matrix: Option<&'a Matrix>,
    changes: Option<&'a Changes>,
    export: &Export<'a>,
) -> Workbook<'a> {
    let (runs, options) = (Runs { report, only, changes }, export.options);
    let steps = Table::new(STEPS, headers(&[STATUS, TEST, STEP_NUMBER, STEP, SECONDS, MESSAGE, ID]), move |sink| {
        let mut shown = runs.iter().filter(|(run, _)| options.evidence.includes(run.status.is_failing()));
        shown.try_for_each(|(run, id)| step_rows(language, runs, run, id, sink))
    });
    let mut workbook = Workbook {
        summary: summary(language, runs, matrix, export),
        main: Table::new(RESULTS, result_headers(language, options.zone, changes.is_some()), move |sink| {
            result_rows(language, runs, options, sink)
        }),
        others: match only {
            Some(_) => vec![steps],
            None => vec![suites(report.execution()), steps, sources(language, &report.execution().sources)],
        },
    };
    let whole = changes.filter(|_| only.is_none());
    workbook.others.splice(..0, whole.map(|changes| changes_table(language, changes, options.zone)));
    if let Some(matrix) = matrix {
        let verdict = report.verdict();
        let notes = language.reasons(verdict).chain(matrix.has_list().then(|| language.verified_share(matrix)));
        let overall = Overall {
            subject: WHOLE_EXECUTION,
            marker: Marker::of_execution(verdict, Some(matrix)),
            message: Cell::joined(notes.map(Into::into), "\n"),
            is_conclusive: verdict.is_conclusive(),
        };
        Tracing { language, options, matrix, overall }.add_to(&mut workbook);
    }
    workbook.translated(language)
}

fn summary<'a>(language: &'a Language, runs: Runs<'a>, matrix: Option<&Matrix>, export: &Export<'a>) -> Summary<'a> {
    let (report, options) = (runs.report, export.options);
    let (execution, verdict) = (report.execution(), report.verdict());
    let Execution { labels, started_at, started_at_assumed, zone_assumed, duration, exit_code, .. } = execution;
    let alone = runs.only.and_then(|_| runs.iter().next());
    let mut summary = SummaryBuilder::default();

    if alone.is_none() {
        summary.record(&export.settings.document);
    }
    if let Some((run, _)) = alone {
        summary.fact(TEST, run.title().into());
        summary.fact(STATUS, runs.status(Category::of_run(run).into()));
    }
    summary.fact(EXECUTION, language.supplied(labels.name()).into());
    summary.fact(
        if alone.is_some() { EXECUTION_STATUS } else { STATUS },
        Cell::Status(Marker::of_execution(verdict, matrix)),
    );
    summary.notes(language.reasons(verdict));
    runs.changes
        .filter(|_| alone.is_none())
        .into_iter()
        .for_each(|changes| summary.changes(language, changes, options.zone));
    matrix.into_iter().for_each(|matrix| summary.requirements(matrix));
    let counts = alone.map_or(verdict.counts, |(run, _)| Counts::of_runs([run]));
    summary.counts(&counts, &Breakdown::of_runs(runs.iter().map(|(run, _)| run)));

    let own_start = alone.and_then(|(run, _)| Some((run.started_at?, false, run.zone_assumed)));
    if let Some((start, is_assumed, zone_assumed)) =
        own_start.or(started_at.map(|start| (start, *started_at_assumed, *zone_assumed)))
    {
        summary.fact(STARTED, Cell::time(start, options.zone));
        summary.fact(
            NOTE,
            is_assumed
                .then_some(START_ASSUMED)
                .or(zone_assumed.then_some(ZONE_ASSUMED))
                .map(|note| language.get(note))
                .into(),
        );
    }
    summary.fact(DURATION, alone.map_or(*duration, |(run, _)| run.duration).map(Cell::Elapsed).into());
    label_headers().into_iter().zip(label_cells(labels)).for_each(|(label, value)| summary.fact(label, value));
    summary.fact(BUILD_URL, labels.build_url.as_deref().map(|url| Cell::Link(url.into())).into());
    for (label, value) in [
        (TRIGGER, &labels.trigger),
        (PLAN, &labels.plan),
        (MODEL, &labels.model),
        (APP_VERSION, &labels.app_version),
        (TESTER, &labels.tester),
    ] {
        summary.fact(label, value.into());
    }
    let cost = runs.iter().filter_map(|(run, _)| Dollars::of(run)).reduce(|sum, cost| sum + cost);
    summary.fact(COST, cost.map(|cost| Cell::Dollars(cost.amount())).into());

    if let Some((_, id)) = alone {
        summary.fact(PAGE, Cell::link(id.and_then(|id| id.url(options))));
        summary.fact(ID, id.map(|id| id.to_string()).into());
        return summary.finish(RUN_REPORT, export);
    }
    summary.fact(EXIT_CODE, exit_code.map(|code| Cell::Integer(code.into())).into());
    summary.fact(PAGE, Cell::link(report.id().url(options)));
    summary.fact(ID, report.id().to_string().into());
    summary.end_group();
    summary.notes(Notice::of_withheld(language, execution).map(|notice| notice.title));
    summary.notes(Notice::of_input(language, execution).into_iter().flat_map(|notice| notice.lines));
    summary.finish(if matrix.is_some_and(Matrix::has_list) { VERIFICATION_REPORT } else { EXECUTION_REPORT }, export)
}

fn suites(execution: &Execution) -> Table<'_> {
    let mut groups = group_by_suite(execution);
    // A single group would only repeat the summary.
    if groups.len() == 1 {
        groups.clear();
    }
    Table::new(SUITES, [headers(&[SUITE]), count_headers(), headers(&[SECONDS])].concat(), move |sink| {
        groups.iter().try_for_each(|group| {
            let runs = || group.runs.iter().map(|index| &execution.runs[*index]);
            let durations = runs().flat_map(Run::results).filter_map(|result| result.duration);
            let duration = durations.reduce(|sum: Duration, duration| sum + duration).map(Cell::Seconds);
            sink(&[vec![suite_path(group.path)], count_cells(&Counts::of_runs(runs())), vec![duration.into()]].concat())
        })
    })
}

/// The run's own steps, and then those of each data row.
fn step_rows(language: &Language, runs: Runs, run: &Run, id: Option<RunId>, sink: RowSink) -> Result<()> {
    let of_rows = run
        .results()
        .filter(|result| result.row.is_some())
        .map(|result| (language.result_title(&result), result.steps));
    let own = (!run.steps.is_empty()).then(|| (run.title(), &run.steps[..]));
    let mut written = Ok(());
    for (title, steps) in own.into_iter().chain(of_rows) {
        let id = id.map(|id| id.to_string());
        for_each_step(steps, &mut |number, _, step| {
            let Step {
                status,
                duration,
                failure,
                // These are given through the full title, the steps' own rows and the result's message.
                title: _,
                target: _,
                steps: _,
                expected: _,
                actual: _,
                retries: _,
                fallback_locator: _,
                healing: _,
                soft: _,
                attachments: _,
                // Left out on purpose: a spreadsheet is passed around.
                typed_value: _,
            } = step;
            if written.is_ok() {
                written = sink(&[
                    runs.status((*status).into()),
                    (&*title).into(),
                    number.into(),
                    step.full_title().into(),
                    duration.map(Cell::Seconds).into(),
                    failure.as_deref().and_then(Failure::headline).map(|headline| language.supplied(headline)).into(),
                    id.as_deref().into(),
                ]);
            }
        });
    }
    written
}

fn sources<'a>(language: &'a Language, sources: &'a [Source]) -> Table<'a> {
    Table::new(RESULT_FILES, headers(&[FILE, FORMAT, BYTES, NOTE, SHA_256]), move |sink| {
        sources.iter().try_for_each(|Source { path, format, state, size, sha256 }| {
            let note = match state {
                SourceState::Read => None,
                SourceState::Duplicate => Some(language.get(DUPLICATE)),
                SourceState::Unreadable => Some(language.get(UNREADABLE)),
            };
            sink(&[path.into(), format.into(), size.map(Cell::count).into(), note.into(), sha256.into()])
        })
    })
}
