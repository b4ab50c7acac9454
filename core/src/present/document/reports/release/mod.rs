//! The release report. Page one answers "can we ship, and if not, why".

mod appendix;
mod failing;

use alloc::{
    collections::BTreeSet,
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};

use super::{
    Builder, Depth,
    cells::{self, count_cells, count_columns, execution_columns, number, plain, row, short_table, stacked},
    figures::figures,
    requirements::{self, Tracing},
    sign_off, source_table,
};
use crate::{
    analysis::{
        Breakdown,
        release::{Appended, CountedExecution, Recommendation, ReleaseReport, ReleaseTest},
    },
    base::Export,
    model::{Day, Label, Labels},
    present::{
        document::{Block, Body, Column, Document, Fact, Line, Marker, Span, Tone, Width},
        language::{Language, message, say, say_count},
        wording::excerpt,
    },
};

/// This many blockers and risks fit on page one. The rest follow the totals.
const ON_PAGE_ONE: usize = 12;

pub(crate) fn release<'a>(
    language: &'a Language,
    report: &'a ReleaseReport,
    appended: &'a [Appended],
    export: &'a Export,
    depth: Depth,
) -> Document<'a> {
    let mut builder = Builder::new(language, export, depth);
    let worded = |finding| language.finding(finding, report, export.options.zone);
    let findings: Vec<_> = (report.blockers.iter().map(|blocker| (Tone::Bad, message("BLOCKER"), worded(blocker))))
        .chain(report.risks.iter().map(|risk| (Tone::Caution, message("RISK"), worded(risk))))
        .collect();
    let (first, further) = findings.split_at(findings.len().min(ON_PAGE_ONE));

    let (matrix, record) = (&report.matrix, &export.settings.document);
    let (failing_tests, mut evidence) = builder.failing_tests(report);
    let appendix = builder.appendix(matrix, appended, report.failing.len(), &mut evidence);
    let tracing = Tracing { matrix, evidence, previous: report.previous.as_deref(), names_executions: true };
    // A list is the report's subject. Without one, the requirements that tests name come after the results.
    let mut traced = builder.requirements(tracing);

    let band = builder.band_with_record(builder.release_band(report), language.get("Release"));
    let mut blocks = Body::from(vec![band, recommendation(language, report)]);
    blocks.extend(findings_table(language, first));
    blocks.extend((!further.is_empty()).then(|| {
        Block::note(say_count!(
            language,
            further.len() as u64,
            "{count} more follow the totals.",
            "{count} more follow the totals."
        ))
    }));
    let incomplete = report.suites.iter().any(|suite| suite.incomplete) || report.totals.executed == 0;
    blocks.extend(requirements::figures(language, matrix, !incomplete));
    blocks.push(Block::heading(1, if matrix.has_list() { language.get("Tests") } else { language.get("Totals") }));
    blocks.extend(figures(language, &report.totals, &report.breakdown(), language.get("Tests"), incomplete));
    blocks.push(Block::contents(language));
    if !further.is_empty() {
        blocks.push(Block::heading(1, language.get("Further blockers and risks")));
        blocks.extend(findings_table(language, further));
    }
    blocks.extend(builder.scope_and_configuration());
    if matrix.has_list() {
        blocks.append(core::mem::take(&mut traced));
    }
    blocks.extend(failing::causes(language, report));
    blocks.extend(suites(language, report));
    blocks.append(failing_tests);
    blocks.extend(requirements::deviations(language, matrix));

    if let Some(previous) = &report.previous {
        let previous = excerpt(previous, 60);
        let lists = [
            (say!(language, "Fixed since {previous}", previous), &report.fixed),
            (say!(language, "Removed since {previous}", previous), &report.removed),
        ];
        for (title, tests) in lists {
            blocks.extend(test_list(language, &title, None, tests.iter().map(|test| (test, None))));
        }
    }
    let warned = report.warnings.iter().map(|warned| (&warned.test, language.release_warning(warned)));
    blocks.extend(test_list(
        language,
        language.get("Counted as passing, with warnings"),
        Some(language.get("Warning")),
        warned,
    ));
    let skipped = report.skipped.iter().map(|test| {
        (
            test,
            Some(test.reason.as_ref().map_or(language.get("No reason was given.").into(), |why| {
                excerpt(&language.skip_reason(why), 300).into()
            })),
        )
    });
    blocks.extend(test_list(
        language,
        cells::skipped_title(language, &report.breakdown()),
        Some(language.get("Reason")),
        skipped,
    ));
    if report.skipped.len() as u64 > report.totals.not_counted {
        blocks.push(Block::note(
            language.get("A test that one execution skipped and another passed is listed here, and counts as passed."),
        ));
    }
    blocks.append(traced);
    blocks.extend(builder.release_executions(report));
    if depth == Depth::Full {
        let inputs = [&matrix.sources[..], &report.inputs].concat();
        blocks.extend(source_table(language, 1, language.get("Input files"), &inputs, usize::MAX));
    }
    blocks.extend(builder.conclusion());
    if depth == Depth::Full {
        // The sign-off may have a page to itself, and has to say what is signed.
        let [heading, lines] = sign_off(language, &record.sign_off);
        blocks.extend([heading, Block::Label(plain(advice(language, report.recommendation))), lines]);
    }
    blocks.append(appendix);

    let labels =
        Labels { environment: report.environment.clone(), release: Some(report.release.clone()), ..Labels::default() };
    let id = say!(language, "Release {release}", release = excerpt(&report.release, 60));
    let kind = if matrix.has_list() { language.get("Verification report") } else { language.get("Release report") };
    builder.finish(kind, &report.release, id, &labels, blocks).with_record(record).with_filters_of(Some(matrix))
}

impl From<Recommendation> for Marker {
    fn from(recommendation: Recommendation) -> Self {
        let tone = match recommendation {
            Recommendation::NoGo => Tone::Bad,
            Recommendation::GoWithRisks => Tone::Caution,
            Recommendation::Go => Tone::Good,
        };
        Self { tone, label: recommendation.label().into() }
    }
}

fn recommendation(language: &Language, report: &ReleaseReport) -> Block {
    let blockers = say_count!(language, report.blockers.len() as u64, "{count} blocker", "{count} blockers");
    let risks = say_count!(language, report.risks.len() as u64, "{count} risk", "{count} risks");
    let reason = match report.recommendation {
        Recommendation::NoGo => say!(language, "The results show {blockers} and {risks}.", blockers, risks),
        Recommendation::GoWithRisks => say!(language, "The results show no blocker and {risks}.", risks),
        Recommendation::Go => language.get("Every test passed, and the results show no blocker and no risk.").into(),
    };
    let title = advice(language, report.recommendation);
    let mut lines = vec![plain(reason)];
    lines.extend(language.release_notes(report).map(plain));
    Block::Notice { tone: Marker::from(report.recommendation).tone, title: plain(title), lines }
}

fn advice(language: &Language, recommendation: Recommendation) -> &str {
    match recommendation {
        Recommendation::NoGo => language.get("Recommendation: do not release"),
        Recommendation::GoWithRisks => language.get("Recommendation: release if the risks are accepted"),
        Recommendation::Go => language.get("Recommendation: release"),
    }
}

fn findings_table(language: &Language, findings: &[(Tone, &str, String)]) -> Option<Block> {
    let rows = findings.iter().map(|(tone, label, finding)| {
        row([plain(Marker { tone: *tone, label: (*label).into() }), plain(finding.as_str())])
    });
    (!findings.is_empty()).then(|| {
        cells::table(
            [Column::marker(language.get("Kind")), Column::text(language.get("Finding"), Width::Share(1))],
            rows,
        )
    })
}

fn suites(language: &Language, report: &ReleaseReport) -> Vec<Block> {
    let mut blocks = Vec::new();
    // The row of an only suite would repeat the totals, and that of a suite with one execution the execution's row.
    let adds_up = report.suites.len() > 1 && report.suites.iter().any(|suite| suite.executions > 1);
    if adds_up || report.suites.iter().any(|suite| suite.incomplete) {
        blocks.push(heading(language, language.get("Suites that count"), report.suites.len()));
        let columns =
            [Column::text(language.get("Suite"), Width::Share(1)), Column::number(language.get("Executions"), 64)];
        let rows = report.suites.iter().map(|suite| {
            let mut name = cells::suite(language, &suite.suite);
            name.extend(
                suite.incomplete.then(|| Span::from(format!("  ·  {}", language.get("incomplete results"))).bold()),
            );
            row([name, number(language, suite.executions)].into_iter().chain(count_cells(language, &suite.counts)))
        });
        blocks.append(&mut short_table(
            language,
            columns.into_iter().chain(count_columns(language, &report.breakdown())),
            rows,
        ));
    }
    if !report.missing_suites.is_empty() {
        blocks.push(heading(language, language.get("Suites that did not run"), report.missing_suites.len()));
        let before = say!(
            language,
            "It ran for {previous}",
            previous = excerpt(report.previous.as_deref().unwrap_or_default(), 60)
        );
        let rows = report.missing_suites.iter().map(|missing| {
            row([
                cells::suite(language, &missing.suite),
                plain(if missing.required { language.get("It is required") } else { &before }),
            ])
        });
        let columns = [
            Column::text(language.get("Suite"), Width::Share(3)),
            Column::text(language.get("Why it was expected"), Width::Share(2)),
        ];
        blocks.append(&mut short_table(language, columns, rows));
    }
    blocks
}

fn heading(language: &Language, title: &str, count: usize) -> Block {
    Block::heading(1, language.with_count(title, count as u64))
}

fn test_cell(language: &Language, test: &ReleaseTest, remark: Option<String>) -> Line {
    stacked(language.test_title(&test.test), [cells::place(&test.test), remark])
}

/// A part with a table of tests, or nothing if there are none. `remarks` is the title of a column for their remarks.
fn test_list<'a>(
    language: &Language,
    title: &str,
    remarks: Option<&str>,
    tests: impl ExactSizeIterator<Item = (&'a ReleaseTest, Option<String>)>,
) -> Vec<Block> {
    if tests.len() == 0 {
        return Vec::new();
    }
    let heading = heading(language, title, tests.len());
    let columns = [Some((language.get("Test"), 5)), remarks.map(|title| (title, 3)), Some((language.get("Suite"), 2))];
    let columns = columns.into_iter().flatten().map(|(title, share)| Column::text(title, Width::Share(share)));
    let rows = tests.map(|(test, remark)| {
        let cells = [Some(test_cell(language, test, None)), remarks.map(|_| cells::optional(remark))];
        row(cells.into_iter().flatten().chain([cells::narrow_suite(language, &test.ran_in)]))
    });
    [heading].into_iter().chain(short_table(language, columns, rows)).collect()
}

impl Builder<'_> {
    fn release_band(&self, report: &ReleaseReport) -> Block {
        let language = self.language;
        let summaries = || report.executions.iter().map(|execution| &execution.summary);
        let distinct = |label: fn(&Labels) -> &Option<Label>| {
            summaries().filter_map(|summary| label(&summary.labels).as_ref()).collect::<BTreeSet<_>>()
        };
        let listed = |one, many, values: BTreeSet<&Label>| match values.len() {
            0 => None,
            1 => Some(Fact::new(one, &*excerpt(values.first()?, 60))),
            2 | 3 => Some(Fact::new(
                many,
                &*excerpt(&Vec::from_iter(values.iter().map(|value| value.text().as_str())).join(", "), 60),
            )),
            count => Some(Fact::new(many, language.number(count as u64))),
        };
        let mut days = summaries().filter_map(|summary| Some(Day::of(summary.known_start()?, self.options.zone)));
        let first = days.next();
        let facts = [
            Some(Fact::new(
                language.get("Compared with"),
                &*excerpt(report.previous.as_deref().unwrap_or(language.get("No earlier release")), 60),
            )),
            Some(Fact::new(language.get("Executions"), language.number(report.executions.len() as u64))),
            listed(language.get("Environment"), language.get("Environments"), distinct(|labels| &labels.environment)),
            listed(language.get("Commit"), language.get("Commits"), distinct(|labels| &labels.commit)),
            first.map(|_| Fact::new(language.get("Tested"), language.period(first, days.next_back().or(first)))),
        ];
        Block::Band {
            title: plain(&*excerpt(&report.release, 200)),
            marker: report.recommendation.into(),
            facts: facts.into_iter().flatten().collect(),
        }
    }

    fn release_executions(&self, report: &ReleaseReport) -> Vec<Block> {
        let language = self.language;
        let breakdown = &report.breakdown();
        let mut blocks = vec![Block::heading(1, language.get("Executions that this report rests on"))];
        blocks.append(&mut self.counted_executions(&report.executions, breakdown));
        if !report.unfinished.is_empty() {
            blocks.push(Block::heading(3, language.get("Not finished, and not counted")));
            let rows = report.unfinished.iter().map(|summary| self.execution_row(summary, None));
            blocks.append(&mut short_table(language, execution_columns(language, breakdown), rows));
        }
        if let Some(previous) = &report.previous {
            blocks
                .push(Block::heading(3, say!(language, "Compared with {previous}", previous = excerpt(previous, 60))));
            blocks.append(&mut self.counted_executions(&report.previous_executions, breakdown));
        }
        blocks
    }

    /// Lists executions, latest first. Those whose results are all replaced are counted and not listed.
    fn counted_executions(&self, executions: &[CountedExecution], breakdown: &Breakdown) -> Vec<Block> {
        let language = self.language;
        let (shown, replaced): (Vec<_>, Vec<_>) =
            executions.iter().rev().partition(|execution| execution.blocks || execution.effective_results > 0);
        if shown.is_empty() {
            return vec![Block::note(language.get("No execution has finished."))];
        }
        let rows = shown.into_iter().map(|CountedExecution { summary, effective_results, blocks }| {
            let remark = match summary.verdict.counts.total - effective_results {
                _ if *blocks => {
                    language.reasons(&summary.verdict).next().map(|reason| excerpt(&reason, 200).to_string())
                }
                0 => None,
                replaced => Some(say_count!(
                    language,
                    replaced,
                    "Later executions replace {count} result.",
                    "Later executions replace {count} results."
                )),
            };
            self.execution_row(summary, remark)
        });
        let mut blocks = short_table(language, execution_columns(language, breakdown), rows);
        if !replaced.is_empty() {
            blocks.push(Block::note(say_count!(
                language,
                replaced.len() as u64,
                "Replaced in full, and listed in the JSON export: {count} earlier execution.",
                "Replaced in full, and listed in the JSON export: {count} earlier executions."
            )));
        }
        blocks
    }
}
