//! The management report: a period's testing, for readers who have no tools.

mod charts;
mod glossary;
mod tests_tables;

use alloc::{boxed::Box, format, string::String, vec, vec::Vec};

use super::{
    Builder, Depth,
    cells::{self, count_cells, count_columns, execution_columns, number, optional, plain, row, short_table},
    figures::figures,
    sign_off,
};
use crate::{
    analysis::{
        Breakdown,
        history::Dollars,
        management::{ManagementReport, Sums},
    },
    base::Export,
    model::{Day, Labels},
    present::{
        document::{Block, Body, Column, Cover, Document, Fact, Figure, Line, Row, Span, Tone, Width},
        wording::{self, excerpt, plural},
    },
};

pub(crate) fn management<'a>(report: &'a ManagementReport, export: &'a Export, depth: Depth) -> Document<'a> {
    let builder = Builder::new(export, depth);
    let period = wording::period(report.from, report.to);
    let breakdown = &report.breakdown();
    let mut totals = totals(report);
    totals.extend(wording::repeated(&report.repeated).map(Block::note));
    let mut sections = vec![("Totals", totals)];
    let mut every_test = None;
    if !report.executions.is_empty() {
        sections.extend([
            ("Pass rate by day", charts::by_day(report)),
            ("Results by suite", by_suite(report, breakdown)),
            ("Results by environment", by_environment(report, breakdown)),
            ("Tests that fail most", tests_tables::most_failing(report)),
            ("Flakiest tests", tests_tables::flakiest(report)),
            ("Slowest tests", tests_tables::slowest(report)),
        ]);
        sections.extend(report.totals.cost.map(|total| ("Cost", cost(report, total))));
        if report.appendix {
            let days = report.days.iter().map(|day| sums_row(plain(wording::date(&day.date.0)), &day.sums));
            let executions = report.executions.iter().map(|execution| {
                let why = wording::reasons(&execution.verdict).next();
                builder.execution_row(execution, why.map(|why| excerpt(&why, 200).into()))
            });
            sections.extend([
                ("Appendix: every day", vec![cells::table(sums_columns("Day", breakdown), days)]),
                ("Appendix: every execution", vec![cells::table(execution_columns(breakdown), executions)]),
            ]);
            every_test = Some(("Appendix: every test", tests_tables::all(report)));
        }
    }

    let mut blocks = Body::from(vec![builder.management_cover(report, &period), Block::contents()]);
    sections.retain(|(_, content)| !content.is_empty());
    let sections = sections.into_iter().map(|(title, content)| (title, Body::from(content))).chain(every_test);
    for (number, (title, content)) in (1..).zip(sections) {
        let text = vec![Span::from(format!("{number}  ")).muted(), title.into()];
        blocks.push(Block::Heading { level: 1, text, marker: None, anchor: None });
        blocks.append(content);
    }
    if depth == Depth::Full && export.settings.report.sign_off {
        blocks.extend(sign_off());
    }
    blocks.push(glossary::end_page(report));
    builder.finish(
        "Management report",
        &period,
        plural(report.totals.executions, "execution"),
        &Labels::default(),
        blocks,
    )
}

impl Builder<'_> {
    fn management_cover(&self, report: &ManagementReport, period: &str) -> Block {
        let Sums { executions, counts, incomplete, .. } = report.totals;
        let figure = |value, label| Figure { value, label, tone: None };
        let mut facts = vec![
            Fact::new("Days with executions", wording::number(report.days.len() as u64)),
            Fact::new("Time zone", report.zone.0.name()),
            Fact::new("Created", wording::date(&Day::of(self.options.now, report.zone).0)),
        ];
        facts.extend((incomplete > 0).then(|| Fact::new("Incomplete results", plural(incomplete, "execution"))));
        let private = report.private_tests;
        facts.extend((private > 0).then(|| Fact::new("Counted, not listed", plural(private, "private test"))));
        Block::Cover(Box::new(Cover {
            title: "Test results",
            subtitle: period.into(),
            figures: vec![
                figure(wording::pass_rate(&counts), "Pass rate"),
                figure(wording::number(executions), "Executions"),
                figure(wording::number(report.tests.len() as u64 + report.private_tests), "Tests"),
                figure(wording::number(counts.total), "Results"),
            ],
            facts,
        }))
    }
}

fn totals(report: &ManagementReport) -> Vec<Block> {
    let Sums { executions, incomplete, counts, duration, cost: _ } = report.totals;
    if executions == 0 {
        let lines = vec![plain("There is nothing to count, and so no pass rate.")];
        return vec![Block::Notice { tone: Tone::Neutral, title: plain("No execution started in this period"), lines }];
    }
    let mut blocks = Vec::new();
    if incomplete > 0 {
        let text = format!(
            "{} of {} did not end normally or left inconclusive results. The figures count the results that there are.",
            wording::number(incomplete),
            plural(executions, "execution"),
        );
        blocks.push(Block::Notice {
            tone: Tone::Caution,
            title: plain("Some results are missing"),
            lines: vec![plain(text)],
        });
    }
    let green = report.executions.iter().filter(|execution| execution.verdict.gate() == 0).count();
    let failing = report.tests.iter().filter(|test| test.counts.failing() > 0).count();
    let time = duration.map(|duration| format!(" They ran for {} in all.", wording::duration(duration)));
    blocks.push(Block::Paragraph(plain(format!(
        "{} of {} passed.{} Of {}, {} failed at least once.",
        wording::number(green as u64),
        plural(executions, "execution"),
        time.filter(|_| executions > 1).unwrap_or_default(),
        plural(report.tests.len() as u64, "test"),
        wording::number(failing as u64),
    ))));
    blocks.extend(figures(&counts, &report.breakdown(), "Results", incomplete == executions));
    blocks
}

fn by_suite(report: &ManagementReport, breakdown: &Breakdown) -> Vec<Block> {
    let chart =
        charts::shares("Suite", breakdown, report.suites.iter().map(|suite| (format!("{}", suite.suite), &suite.sums)));
    let rows = report.suites.iter().map(|suite| sums_row(cells::suite(&suite.suite), &suite.sums));
    chart.into_iter().chain(short_table(sums_columns("Suite", breakdown), rows)).collect()
}

fn by_environment(report: &ManagementReport, breakdown: &Breakdown) -> Vec<Block> {
    // The table of suites names the only environment, and the totals are its numbers.
    if report.environments.len() < 2 {
        return Vec::new();
    }
    let named = report.environments.iter().map(|environment| {
        (String::from(excerpt(environment.name.as_deref().unwrap_or("Not named"), 160)), &environment.sums)
    });
    let rows = named.clone().map(|(name, sums)| sums_row(plain(name), sums));
    charts::shares("Environment", breakdown, named)
        .into_iter()
        .chain(short_table(sums_columns("Environment", breakdown), rows))
        .collect()
}

fn sums_columns(subject: &str, breakdown: &Breakdown) -> impl Iterator<Item = Column> + use<> {
    [Column::text(subject, Width::Share(1)), Column::number("Executions", 64)]
        .into_iter()
        .chain(count_columns(breakdown))
}

fn sums_row(mut name: Line, sums: &Sums) -> Row {
    name.extend(
        (sums.incomplete > 0)
            .then(|| Span::from(format!("  ·  {} incomplete", wording::number(sums.incomplete))).muted()),
    );
    row([name, number(sums.executions)].into_iter().chain(count_cells(&sums.counts)))
}

fn cost(report: &ManagementReport, total: Dollars) -> Vec<Block> {
    let priced = report.executions.iter().filter(|execution| execution.cost.is_some()).count();
    let text = format!(
        "The known cost is {}, from {} of {}.",
        wording::dollars(total.amount()),
        wording::number(priced as u64),
        plural(report.totals.executions, "execution")
    );
    let columns =
        [Column::text("Suite", Width::Share(1)), Column::number("Executions", 64), Column::number("Cost", 80)];
    let rows = report.suites.iter().map(|suite| {
        let cost = suite.sums.cost.map(|cost| wording::dollars(cost.amount()));
        row([cells::suite(&suite.suite), number(suite.sums.executions), optional(cost)])
    });
    [Block::Paragraph(plain(text))].into_iter().chain(short_table(columns, rows)).collect()
}
