//! The management report: a period's testing, for readers who have no tools.

mod charts;
mod glossary;
mod tests_tables;

use alloc::{boxed::Box, collections::BTreeSet, format, string::String, vec, vec::Vec};

use super::{
    Builder, Depth,
    cells::{self, count_cells, count_columns, execution_columns, number, optional, plain, row, short_table},
    figures::figures,
    more_in_json, sign_off,
};
use crate::{
    analysis::release::Sample,
    analysis::{
        Breakdown,
        history::{Dollars, ExecutionSummary},
        management::{ManagementReport, Sums},
    },
    base::Export,
    model::{Day, Labels},
    present::{
        document::{Block, Body, Column, Cover, Document, Fact, Figure, Line, Row, Span, Tone, Width},
        language::{Language, say, say_count},
        wording::excerpt,
    },
};

/// Without an appendix, the report lists only the latest executions.
const MAX_EXECUTIONS: usize = 10;

pub(crate) fn management<'a>(
    language: &'a Language,
    report: &'a ManagementReport,
    export: &'a Export,
    depth: Depth,
) -> Document<'a> {
    let builder = Builder::new(language, export, depth);
    let period = language.period(report.from, report.to);
    let breakdown = &report.breakdown();
    let edited = report.executions.iter().filter(|execution| execution.verdict.gaps.iter().any(|gap| gap.is_edit()));
    let edited = Sample::of(edited.map(|execution| execution.labels.name().into()));
    let mut totals: Vec<_> = edited
        .iter()
        .map(|names| Block::note(language.edited_exports(names)))
        .chain(totals(language, report))
        .collect();
    totals.extend(language.repeated(&report.repeated).map(Block::note));
    let mut sections = vec![(language.get("Totals"), totals)];
    let mut every_test = None;
    if !report.executions.is_empty() {
        sections.extend([
            (language.get("Pass rate by day"), charts::by_day(language, report)),
            (language.get("Results by suite"), by_suite(language, report, breakdown)),
            (language.get("Results by environment"), by_environment(language, report, breakdown)),
            (language.get("Tests that fail most"), tests_tables::most_failing(language, report)),
            (language.get("Flakiest tests"), tests_tables::flakiest(language, report)),
            (language.get("Slowest tests"), tests_tables::slowest(language, report)),
        ]);
        sections.extend(report.totals.cost.map(|total| (language.get("Cost"), cost(language, report, total))));
        let execution_row = |execution: &ExecutionSummary| {
            let why = language.reasons(&execution.verdict).next();
            builder.execution_row(execution, why.map(|why| excerpt(&why, 200).into()))
        };
        if !report.appendix {
            let latest = report.executions.iter().rev().take(MAX_EXECUTIONS).map(execution_row);
            let mut blocks = vec![cells::table(execution_columns(language, breakdown), latest)];
            blocks.extend(
                more_in_json(language, report.executions.len().saturating_sub(MAX_EXECUTIONS)).map(Block::Note),
            );
            sections.push((language.get("Executions that this report rests on"), blocks));
        } else {
            let days = report.days.iter().map(|day| sums_row(language, plain(language.date(&day.date.0)), &day.sums));
            let executions = report.executions.iter().map(execution_row);
            sections.extend([
                (
                    language.get("Appendix: every day"),
                    vec![cells::table(sums_columns(language, language.get("Day"), breakdown), days)],
                ),
                (
                    language.get("Appendix: every execution"),
                    vec![cells::table(execution_columns(language, breakdown), executions)],
                ),
            ]);
            every_test = Some((language.get("Appendix: every test"), tests_tables::all(language, report)));
        }
    }

    let mut blocks = Body::from(vec![builder.management_cover(report, &period), Block::contents(language)]);
    sections.retain(|(_, content)| !content.is_empty());
    let sections = sections.into_iter().map(|(title, content)| (title, Body::from(content))).chain(every_test);
    for (number, (title, content)) in (1..).zip(sections) {
        let text = vec![Span::from(format!("{number}  ")).muted(), title.into()];
        blocks.push(Block::Heading { level: 1, text, marker: None, anchor: None });
        blocks.append(content);
    }
    if depth == Depth::Full && export.settings.report.sign_off {
        blocks.extend(sign_off(language, &export.settings.document.sign_off));
    }
    blocks.push(glossary::end_page(language, report));
    builder.finish(
        language.get("Management report"),
        &period,
        language.executions(report.totals.executions),
        &Labels::default(),
        blocks,
    )
}

impl Builder<'_> {
    fn management_cover(&self, report: &ManagementReport, period: &str) -> Block {
        let language = self.language;
        let Sums { executions, counts, incomplete, .. } = report.totals;
        let figure = |value, label: &str| Figure { value, label: label.into(), tone: None };
        let passed = say!(
            language,
            "{part} of {all}",
            part = language.number(passed(report)),
            all = language.number(executions)
        );
        let mut facts = vec![
            Fact::new(language.get("Executions that passed"), passed),
            Fact::new(language.get("Days with executions"), language.number(report.days.len() as u64)),
            Fact::new(language.get("Time zone"), report.zone.0.name()),
            Fact::new(language.get("Created"), language.date(&Day::of(self.options.now, report.zone).0)),
        ];
        facts.extend(releases(language, report));
        facts.extend(
            (incomplete > 0).then(|| Fact::new(language.get("Incomplete results"), language.executions(incomplete))),
        );
        let private = report.private_tests;
        facts.extend(
            (private > 0).then(|| Fact::new(language.get("Counted, not listed"), language.private_tests(private))),
        );
        Block::Cover(Box::new(Cover {
            title: language.get("Test results").into(),
            subtitle: period.into(),
            figures: vec![
                figure(language.pass_rate(&counts), language.get("Pass rate")),
                figure(language.number(executions), language.get("Executions")),
                figure(language.number(report.tests.len() as u64 + report.private_tests), language.get("Tests")),
                figure(language.number(counts.total), language.get("Results")),
            ],
            facts,
        }))
    }
}

/// The releases that were tested, the latest first.
fn releases(language: &Language, report: &ManagementReport) -> Option<Fact> {
    let mut seen = BTreeSet::new();
    let latest_first = report.executions.iter().rev().filter_map(|execution| execution.labels.release.as_ref());
    let all: Vec<_> = latest_first.filter(|release| seen.insert(*release)).collect();
    let names = language
        .list(all.iter().take(3).map(|release| excerpt(release, 30).into()), all.len().saturating_sub(3) as u64);
    (!all.is_empty())
        .then(|| Fact::new(if all.len() > 1 { language.get("Releases") } else { language.get("Release") }, names))
}

fn passed(report: &ManagementReport) -> u64 {
    report.executions.iter().filter(|execution| execution.verdict.gate() == 0).count() as u64
}

fn totals(language: &Language, report: &ManagementReport) -> Vec<Block> {
    let Sums { executions, incomplete, counts, duration, cost: _ } = report.totals;
    if executions == 0 {
        let lines = vec![plain(language.get("There is nothing to count, and so no pass rate."))];
        return vec![Block::Notice {
            tone: Tone::Neutral,
            title: plain(language.get("No execution started in this period")),
            lines,
        }];
    }
    let mut blocks = Vec::new();
    if incomplete > 0 {
        let counts = say_count!(
            language,
            executions,
            "{incomplete} of {count} execution did not end normally or left inconclusive results.",
            "{incomplete} of {count} executions did not end normally or left inconclusive results.",
            incomplete = language.number(incomplete)
        );
        let text = language.sentences([&*counts, language.get("The figures count the results that there are.")]);
        blocks.push(Block::Notice {
            tone: Tone::Caution,
            title: plain(language.get("Some results are missing")),
            lines: vec![plain(text)],
        });
    }
    let failing = report.tests.iter().filter(|test| test.counts.failing() > 0).count();
    let time = duration.filter(|_| executions > 1).map(|duration| language.duration(duration));
    let sentences = [
        Some(say_count!(
            language,
            executions,
            "{passed} of {count} execution passed.",
            "{passed} of {count} executions passed.",
            passed = language.number(passed(report))
        )),
        time.map(|duration| say!(language, "They ran for {duration} in all.", duration)),
        Some(say_count!(
            language,
            report.tests.len() as u64,
            "Of {count} test, {failed} had a failing result.",
            "Of {count} tests, {failed} had a failing result.",
            failed = language.number(failing as u64)
        )),
    ];
    blocks.push(Block::Paragraph(plain(language.sentences(sentences.into_iter().flatten()))));
    blocks.extend(figures(language, &counts, &report.breakdown(), language.get("Results"), incomplete == executions));
    blocks
}

fn by_suite(language: &Language, report: &ManagementReport, breakdown: &Breakdown) -> Vec<Block> {
    // The table of executions names the only suite, and the totals are its numbers.
    if report.suites.len() < 2 {
        return Vec::new();
    }
    let chart = charts::shares(
        language,
        language.get("Suite"),
        breakdown,
        report.suites.iter().map(|suite| (format!("{}", language.suite(&suite.suite)), &suite.sums)),
    );
    let rows = report.suites.iter().map(|suite| sums_row(language, cells::suite(language, &suite.suite), &suite.sums));
    chart
        .into_iter()
        .chain(short_table(language, sums_columns(language, language.get("Suite"), breakdown), rows))
        .collect()
}

fn by_environment(language: &Language, report: &ManagementReport, breakdown: &Breakdown) -> Vec<Block> {
    // The same goes for an only environment.
    if report.environments.len() < 2 {
        return Vec::new();
    }
    let named = report.environments.iter().map(|environment| {
        (
            String::from(excerpt(environment.name.as_deref().unwrap_or(language.get("Not named")), 160)),
            &environment.sums,
        )
    });
    let rows = named.clone().map(|(name, sums)| sums_row(language, plain(name), sums));
    charts::shares(language, language.get("Environment"), breakdown, named)
        .into_iter()
        .chain(short_table(language, sums_columns(language, language.get("Environment"), breakdown), rows))
        .collect()
}

fn sums_columns(language: &Language, subject: &str, breakdown: &Breakdown) -> impl Iterator<Item = Column> + use<> {
    [Column::text(subject, Width::Share(1)), Column::number(language.get("Executions"), 64)]
        .into_iter()
        .chain(count_columns(language, breakdown))
}

fn sums_row(language: &Language, mut name: Line, sums: &Sums) -> Row {
    let incomplete = (sums.incomplete > 0)
        .then(|| say_count!(language, sums.incomplete, "{count} incomplete", "{count} incomplete"));
    name.extend(incomplete.map(|incomplete| Span::from(format!("  ·  {incomplete}")).muted()));
    row([name, number(language, sums.executions)].into_iter().chain(count_cells(language, &sums.counts)))
}

fn cost(language: &Language, report: &ManagementReport, total: Dollars) -> Vec<Block> {
    let priced = report.executions.iter().filter(|execution| execution.cost.is_some()).count();
    let text = say_count!(
        language,
        report.totals.executions,
        "The known cost is {amount}, from {priced} of {count} execution.",
        "The known cost is {amount}, from {priced} of {count} executions.",
        amount = language.dollars(total.amount()),
        priced = language.number(priced as u64)
    );
    let columns = [
        Column::text(language.get("Suite"), Width::Share(1)),
        Column::number(language.get("Executions"), 64),
        Column::number(language.get("Cost"), 80),
    ];
    let rows = report.suites.iter().map(|suite| {
        let cost = suite.sums.cost.map(|cost| language.dollars(cost.amount()));
        row([cells::suite(language, &suite.suite), number(language, suite.sums.executions), optional(cost)])
    });
    [Block::Paragraph(plain(text))].into_iter().chain(short_table(language, columns, rows)).collect()
}
