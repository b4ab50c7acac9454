//! The workbook of a release report.

use alloc::{
    string::{String, ToString},
    vec,
    vec::Vec,
};

use super::{
    Cell, RowSink, Summary, Table, Workbook,
    columns::{
        count_cells, count_headers, execution_cells, execution_headers, incomplete, suite_cells, suite_headers,
        test_cells, test_headers,
    },
    headers,
    requirements::{Overall, Tracing},
    summary::SummaryBuilder,
    words::*,
};
use crate::{
    analysis::Category,
    analysis::release::{
        Change, CountedExecution, FailingTest, LikelyCause, MissingSuite, ReleaseReport, ReleaseTest, SuiteResult,
        WarnedTest,
    },
    base::{Export, ExportOptions, Result, Zone},
    ingest::files::OwnOutput,
    model::{RunId, Status},
    present::{
        document::{Marker, Tone},
        language::Language,
    },
};

pub fn release<'a>(language: &'a Language, report: &'a ReleaseReport, export: &Export<'a>) -> Workbook<'a> {
    let options = export.options;
    let test_headers = [
        headers(&[STATUS, EFFECT, CHANGE]),
        test_headers(),
        suite_headers(),
        headers(&[MESSAGE, EXPECTED, ACTUAL, FAILURE_CLASS, ISSUE, ISSUE_UNTIL, RELEASE, PAGE, OwnOutput::CSV_MARK]),
    ];
    let findings = Table::new(FINDINGS, headers(&[EFFECT, FINDING]), move |sink| {
        findings(language, report, options.zone)
            .try_for_each(|(effect, finding)| sink(&[Cell::Status(effect), finding.into()]))
    });
    let mut workbook = Workbook {
        summary: summary(language, report, export),
        main: Table::new(TESTS, test_headers.concat(), move |sink| test_rows(language, report, options, sink)),
        others: vec![
            findings,
            causes(language, report),
            suites(language, report),
            missing_suites(language, report),
            executions(language, report, options),
        ],
    };
    let overall = Overall {
        subject: WHOLE_RELEASE,
        marker: report.recommendation.into(),
        message: all_findings(language, report, options.zone),
        is_conclusive: !report.suites.iter().any(|suite| suite.incomplete),
    };
    Tracing { language, options, matrix: &report.matrix, overall }.add_to(&mut workbook);
    workbook.translated(language)
}

fn summary<'a>(language: &'a Language, report: &'a ReleaseReport, export: &Export<'a>) -> Summary<'a> {
    let mut summary = SummaryBuilder::default();
    summary.record(&export.settings.document);
    summary.fact(RELEASE, (&report.release).into());
    summary.fact(RECOMMENDATION, Cell::Status(report.recommendation.into()));
    for (effect, finding) in findings(language, report, export.options.zone) {
        summary.fact(effect.label.to_string(), finding.into());
    }
    summary.requirements(&report.matrix);
    summary.counts(&report.totals, &report.breakdown());
    summary.fact(COMPARED_WITH, (&report.previous).into());
    summary.fact(ENVIRONMENT, (&report.environment).into());
    summary.fact(EXECUTIONS, Cell::count(report.executions.len() as u64));
    summary.notes(language.release_notes(report));
    summary.finish(if report.matrix.has_list() { VERIFICATION_REPORT } else { RELEASE_REPORT }, export)
}

fn effect(blocks: bool) -> Marker {
    let (tone, label) = if blocks { (Tone::Bad, BLOCKER) } else { (Tone::Caution, RISK) };
    Marker { tone, label: label.into() }
}

fn findings(language: &Language, report: &ReleaseReport, zone: Zone) -> impl Iterator<Item = (Marker, String)> {
    let blockers = report.blockers.iter().map(|finding| (true, finding));
    let all = blockers.chain(report.risks.iter().map(|finding| (false, finding)));
    all.map(move |(blocks, finding)| (effect(blocks), language.finding(finding, report, zone)))
}

fn all_findings(language: &Language, report: &ReleaseReport, zone: Zone) -> Cell<'static> {
    Cell::joined(findings(language, report, zone).map(|(_, finding)| finding.into()), "\n")
}

/// A row of the table of tests.
#[derive(Default)]
struct TestRow<'a> {
    status: Option<Marker>,
    effect: Option<Marker>,
    change: Option<&'static str>,
    /// `None` in the row for the whole release.
    test: Option<&'a ReleaseTest>,
    message: Option<Cell<'a>>,
    failing: Option<&'a FailingTest>,
}

/// The recommendation comes first, because a release can be blocked although no listed test fails.
fn test_rows(language: &Language, report: &ReleaseReport, options: &ExportOptions, sink: RowSink) -> Result<()> {
    let mut write = |row: TestRow| sink(&row.cells(language, report, options));
    let message = all_findings(language, report, options.zone);
    write(TestRow { status: Some(report.recommendation.into()), message: Some(message), ..TestRow::default() })?;

    for failing in &report.failing {
        let why = failing.evidence.explanation();
        write(TestRow {
            status: Some(failing.status.into()),
            effect: Some(effect(!failing.covered)),
            change: Some(match failing.change {
                Change::Regression => REGRESSION,
                Change::New => NEW,
                Change::Known => KNOWN,
            }),
            test: Some(&failing.test),
            message: Some(language.explanation(&why, why.message).into()),
            failing: Some(failing),
        })?;
    }
    let risk = |test, status: Option<Category>| TestRow {
        status: status.map(Marker::from),
        effect: Some(effect(false)),
        test: Some(test),
        ..TestRow::default()
    };
    for warned @ WarnedTest { test, caution, replaces_failure } in &report.warnings {
        let message = language.release_warning(warned);
        let category = Category::in_release(Status::Warning, *caution, *replaces_failure);
        write(TestRow { message: Some(message.into()), ..risk(test, Some(category)) })?;
    }
    for test in &report.skipped {
        write(TestRow {
            message: Some(test.reason.as_deref().map(|why| language.skip_reason(why)).into()),
            ..risk(test, Some(Category::Skipped))
        })?;
    }
    for test in &report.removed {
        write(TestRow { change: Some(REMOVED), ..risk(test, None) })?;
    }
    let passed = Marker::from(Status::Passed);
    let tone = passed.tone.where_conclusive(!report.suites.iter().any(|suite| suite.incomplete));
    for test in &report.fixed {
        let status = Some(Marker { tone, ..passed.clone() });
        write(TestRow { status, change: Some(FIXED), test: Some(test), ..TestRow::default() })?;
    }
    for SuiteResult { suite, passed: tests, .. } in &report.suites {
        let tests = tests.iter().map(|test| ReleaseTest { test: test.clone(), ran_in: suite.clone(), reason: None });
        for test in tests.filter(|test| report.fixed.binary_search(test).is_err()) {
            let row =
                TestRow { status: Some(Marker { tone, ..passed.clone() }), test: Some(&test), ..TestRow::default() };
            sink(&row.cells(language, report, options))?;
        }
    }
    Ok(())
}

impl<'a> TestRow<'a> {
    fn cells(self, language: &'a Language, report: &'a ReleaseReport, options: &ExportOptions) -> Vec<Cell<'a>> {
        let Self { status, effect, change, test, message, failing } = self;
        let mut cells = vec![
            status.map(Cell::Status).into(),
            effect.map(Cell::Status).into(),
            change.map(|change| language.get(change)).into(),
        ];
        match test {
            Some(test) => {
                cells.extend(test_cells(language, &test.test).into_iter().chain(suite_cells(language, &test.ran_in)))
            }
            None => cells.extend([
                language.get(WHOLE_RELEASE).into(),
                Cell::Empty,
                Cell::Empty,
                (&report.environment).into(),
                Cell::Empty,
            ]),
        }
        let why = failing.map(|failing| failing.evidence.explanation());
        let issue = failing.and_then(|failing| failing.issue.as_ref());
        let run: Option<RunId> = failing.map(|failing| failing.evidence.run);
        cells.extend([
            message.into(),
            why.as_ref().and_then(|why| why.expected).into(),
            why.as_ref().and_then(|why| why.actual).into(),
            why.map(|why| language.get(why.class.label())).into(),
            issue.map(|issue| Cell::Link(issue.link.as_str().into())).into(),
            issue.and_then(|issue| issue.until).map(Cell::Day).into(),
            (&report.release).into(),
            Cell::link(run.and_then(|run| run.url(options))),
            run.map(|run| run.to_string()).into(),
        ]);
        cells
    }
}

fn causes<'a>(language: &'a Language, report: &'a ReleaseReport) -> Table<'a> {
    Table::new(CAUSES, headers(&[FAILURE_CLASS, TESTS, MESSAGE, EXAMPLE]), move |sink| {
        report.causes.iter().try_for_each(|LikelyCause { class, count, example, message }| {
            let example = language.test_title(&report.failing[*example].test.test);
            sink(&[language.get(class.label()).into(), Cell::count(*count), message.into(), example.into()])
        })
    })
}

fn suites<'a>(language: &'a Language, report: &'a ReleaseReport) -> Table<'a> {
    Table::new(SUITES, [suite_headers(), headers(&[NOTE, EXECUTIONS]), count_headers()].concat(), move |sink| {
        report.suites.iter().try_for_each(
            |SuiteResult { suite, executions, counts, incomplete: is_incomplete, breakdown: _, passed: _ }| {
                let own = vec![is_incomplete.then(|| Cell::Status(incomplete())).into(), Cell::count(*executions)];
                sink(&[suite_cells(language, suite), own, count_cells(counts)].concat())
            },
        )
    })
}

fn missing_suites<'a>(language: &'a Language, report: &'a ReleaseReport) -> Table<'a> {
    Table::new(MISSING_SUITES, [headers(&[EFFECT]), suite_headers(), headers(&[NOTE])].concat(), move |sink| {
        report.missing_suites.iter().try_for_each(|MissingSuite { suite, required }| {
            let note = if *required { language.get(REQUIRED) } else { language.get(RAN_BEFORE) };
            sink(&[vec![Cell::Status(effect(*required))], suite_cells(language, suite), vec![note.into()]].concat())
        })
    })
}

/// The release's executions, and then those that it is compared with.
fn executions<'a>(language: &'a Language, report: &'a ReleaseReport, options: &'a ExportOptions) -> Table<'a> {
    Table::new(
        EXECUTIONS,
        [execution_headers(language, options.zone), headers(&[RESULTS_THAT_COUNT])].concat(),
        move |sink| {
            let counted = |execution: &'a CountedExecution| (&execution.summary, execution.effective_results);
            let own = report.executions.iter().map(counted).chain(report.unfinished.iter().map(|summary| (summary, 0)));
            own.chain(report.previous_executions.iter().map(counted)).try_for_each(|(summary, results)| {
                sink(&[execution_cells(language, summary, options), vec![Cell::count(results)]].concat())
            })
        },
    )
}
