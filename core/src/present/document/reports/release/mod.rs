//! The release report. Page one answers "can we ship, and if not, why".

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
    sign_off,
};
use crate::{
    analysis::{
        Breakdown,
        release::{CountedExecution, Recommendation, ReleaseReport, ReleaseTest, WarnedTest},
    },
    base::Export,
    model::{Day, Label, Labels},
    present::{
        document::{Block, Body, Column, Document, Fact, Line, Marker, Span, Tone, Width},
        wording::{self, excerpt, plural},
    },
};

/// This many blockers and risks fit on page one. The rest follow the totals.
const ON_PAGE_ONE: usize = 12;

pub(crate) fn release<'a>(report: &'a ReleaseReport, export: &'a Export, depth: Depth) -> Document<'a> {
    let mut builder = Builder::new(export, depth);
    let worded = |finding| wording::finding(finding, report, export.options.zone);
    let findings: Vec<_> = (report.blockers.iter().map(|blocker| (Tone::Bad, "BLOCKER", worded(blocker))))
        .chain(report.risks.iter().map(|risk| (Tone::Caution, "RISK", worded(risk))))
        .collect();
    let (first, further) = findings.split_at(findings.len().min(ON_PAGE_ONE));

    let mut blocks = Body::from(vec![builder.release_band(report), recommendation(report)]);
    blocks.extend(findings_table(first));
    blocks.extend((!further.is_empty()).then(|| Block::note(format!("{} more follow the totals.", further.len()))));
    blocks.push(Block::heading(1, "Totals"));
    let incomplete = report.suites.iter().any(|suite| suite.incomplete) || report.totals.executed == 0;
    blocks.extend(figures(&report.totals, &report.breakdown(), "Tests", incomplete));
    blocks.push(Block::contents());
    if !further.is_empty() {
        blocks.push(Block::heading(1, "Further blockers and risks"));
        blocks.extend(findings_table(further));
    }
    blocks.extend(failing::causes(report));
    blocks.extend(suites(report));
    blocks.append(builder.failing_tests(report));

    if let Some(previous) = &report.previous {
        let previous = excerpt(previous, 60);
        let lists = [
            (format!("Fixed since {previous}"), &report.fixed),
            (format!("Removed since {previous}"), &report.removed),
        ];
        for (title, tests) in lists {
            blocks.extend(test_list(&title, None, tests.iter().map(|test| (test, None))));
        }
    }
    let warned = report.warnings.iter().map(|warned| (&warned.test, warning(warned)));
    blocks.extend(test_list("Passed with warnings", Some("Warning"), warned));
    let skipped = report.skipped.iter().map(|test| {
        (test, Some(test.skip_reason.as_ref().map_or("No reason was given.".into(), |why| excerpt(why, 300).into())))
    });
    blocks.extend(test_list(cells::skipped_title(&report.breakdown()), Some("Reason"), skipped));
    if report.skipped.len() as u64 > report.totals.not_counted {
        blocks.push(Block::note(
            "A test that one execution skipped and another passed is listed here, and counts as passed.",
        ));
    }
    blocks.extend(builder.release_executions(report));
    if depth == Depth::Full {
        blocks.extend(sign_off());
    }

    let labels =
        Labels { environment: report.environment.clone(), release: Some(report.release.clone()), ..Labels::default() };
    let id = format!("Release {}", excerpt(&report.release, 60));
    builder.finish("Release report", &report.release, id, &labels, blocks)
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

fn recommendation(report: &ReleaseReport) -> Block {
    let (blockers, risks) =
        (plural(report.blockers.len() as u64, "blocker"), plural(report.risks.len() as u64, "risk"));
    let (title, reason) = match report.recommendation {
        Recommendation::NoGo => ("Recommendation: do not release", format!("The results show {blockers} and {risks}.")),
        Recommendation::GoWithRisks => {
            ("Recommendation: release if the risks are accepted", format!("The results show no blocker and {risks}."))
        }
        Recommendation::Go => {
            ("Recommendation: release", "Every test passed, and the results show no blocker and no risk.".into())
        }
    };
    let comparison = match &report.previous {
        Some(previous) => format!("They were compared with those of {}.", excerpt(previous, 60)),
        None => "There was no earlier release to compare with.".into(),
    };
    let mut lines = vec![plain(format!("{reason} {comparison}"))];
    lines.extend(wording::release_notes(report).map(plain));
    Block::Notice { tone: Marker::from(report.recommendation).tone, title: plain(title), lines }
}

fn findings_table(findings: &[(Tone, &str, String)]) -> Option<Block> {
    let rows = findings.iter().map(|(tone, label, finding)| {
        row([plain(Marker { tone: *tone, label: (*label).into() }), plain(finding.as_str())])
    });
    (!findings.is_empty())
        .then(|| cells::table([Column::marker("Kind"), Column::text("Finding", Width::Share(1))], rows))
}

fn suites(report: &ReleaseReport) -> Vec<Block> {
    let mut blocks = Vec::new();
    if !report.suites.is_empty() {
        blocks.push(heading("Suites that count", report.suites.len()));
        let columns = [Column::text("Suite", Width::Share(1)), Column::number("Executions", 64)];
        let rows = report.suites.iter().map(|suite| {
            let mut name = cells::suite(&suite.suite);
            name.extend(suite.incomplete.then(|| Span::from("  ·  incomplete results").bold()));
            row([name, number(suite.executions)].into_iter().chain(count_cells(&suite.counts)))
        });
        blocks.append(&mut short_table(columns.into_iter().chain(count_columns(&report.breakdown())), rows));
    }
    if !report.missing_suites.is_empty() {
        blocks.push(heading("Suites that did not run", report.missing_suites.len()));
        let before = format!("It ran for {}", excerpt(report.previous.as_deref().unwrap_or_default(), 60));
        let rows = report.missing_suites.iter().map(|missing| {
            row([cells::suite(&missing.suite), plain(if missing.required { "It is required" } else { &before })])
        });
        let columns = [Column::text("Suite", Width::Share(3)), Column::text("Why it was expected", Width::Share(2))];
        blocks.append(&mut short_table(columns, rows));
    }
    blocks
}

fn heading(title: &str, count: usize) -> Block {
    Block::heading(1, format!("{title} ({})", wording::number(count as u64)))
}

fn warning(warned: &WarnedTest) -> Option<String> {
    let rerun = warned.replaces_failure.then_some("Failed in an earlier execution, on the same or an unknown commit");
    rerun.or(warned.caution.map(|caution| caution.label())).map(String::from)
}

fn test_cell(test: &ReleaseTest, remark: Option<String>) -> Line {
    stacked(test.test.title(), [cells::place(&test.test), remark])
}

/// A part with a table of tests, or nothing if there are none. `remarks` is the title of a column for their remarks.
fn test_list<'a>(
    title: &str,
    remarks: Option<&str>,
    tests: impl ExactSizeIterator<Item = (&'a ReleaseTest, Option<String>)>,
) -> Vec<Block> {
    if tests.len() == 0 {
        return Vec::new();
    }
    let heading = heading(title, tests.len());
    let columns = [Some(("Test", 5)), remarks.map(|title| (title, 3)), Some(("Suite", 2))];
    let columns = columns.into_iter().flatten().map(|(title, share)| Column::text(title, Width::Share(share)));
    let rows = tests.map(|(test, remark)| {
        let cells = [Some(test_cell(test, None)), remarks.map(|_| cells::optional(remark))];
        row(cells.into_iter().flatten().chain([cells::narrow_suite(&test.ran_in)]))
    });
    [heading].into_iter().chain(short_table(columns, rows)).collect()
}

impl Builder<'_> {
    fn release_band(&self, report: &ReleaseReport) -> Block {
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
            count => Some(Fact::new(many, wording::number(count as u64))),
        };
        let mut days = summaries().filter_map(|summary| Some(Day::of(summary.known_start()?, self.options.zone)));
        let first = days.next();
        let facts = [
            Some(Fact::new("Compared with", &*excerpt(report.previous.as_deref().unwrap_or("No earlier release"), 60))),
            Some(Fact::new("Executions", wording::number(report.executions.len() as u64))),
            listed("Environment", "Environments", distinct(|labels| &labels.environment)),
            listed("Commit", "Commits", distinct(|labels| &labels.commit)),
            first.map(|_| Fact::new("Tested", wording::period(first, days.next_back().or(first)))),
        ];
        Block::Band {
            title: plain(&*excerpt(&report.release, 200)),
            marker: report.recommendation.into(),
            facts: facts.into_iter().flatten().collect(),
        }
    }

    fn release_executions(&self, report: &ReleaseReport) -> Vec<Block> {
        let breakdown = &report.breakdown();
        let mut blocks = vec![Block::heading(1, "Executions that this report rests on")];
        blocks.append(&mut self.counted_executions(&report.executions, breakdown));
        if !report.unfinished.is_empty() {
            blocks.push(Block::heading(3, "Not finished, and not counted"));
            let rows = report.unfinished.iter().map(|summary| self.execution_row(summary, None));
            blocks.append(&mut short_table(execution_columns(breakdown), rows));
        }
        if let Some(previous) = &report.previous {
            blocks.push(Block::heading(3, format!("Compared with {}", excerpt(previous, 60))));
            blocks.append(&mut self.counted_executions(&report.previous_executions, breakdown));
        }
        blocks
    }

    /// Lists executions, latest first. Those whose results are all replaced are counted and not listed.
    fn counted_executions(&self, executions: &[CountedExecution], breakdown: &Breakdown) -> Vec<Block> {
        let (shown, replaced): (Vec<_>, Vec<_>) =
            executions.iter().rev().partition(|execution| execution.blocks || execution.effective_results > 0);
        if shown.is_empty() {
            return vec![Block::note("No execution has finished.")];
        }
        let rows = shown.into_iter().map(|CountedExecution { summary, effective_results, blocks }| {
            let remark = match summary.verdict.counts.total - effective_results {
                _ if *blocks => {
                    wording::reasons(&summary.verdict).next().map(|reason| excerpt(&reason, 200).to_string())
                }
                0 => None,
                replaced => Some(format!("Later executions replace {}.", plural(replaced, "result"))),
            };
            self.execution_row(summary, remark)
        });
        let mut blocks = short_table(execution_columns(breakdown), rows);
        if !replaced.is_empty() {
            let count = plural(replaced.len() as u64, "earlier execution");
            blocks.push(Block::note(format!("Replaced in full, and listed in the JSON export: {count}.")));
        }
        blocks
    }
}
