//! The history of a suite: its trend, and its flaky, failing and slower tests.

use alloc::{collections::BTreeSet, format, string::String, vec, vec::Vec};

use super::{STRIP_WIDTH, known_issue, strip, strip_key};
use crate::{
    analysis::{
        changes::RECENT,
        history::SuiteName,
        timeline::{ExecutionFacts, ListedTest, SuiteHistory},
    },
    base::Export,
    model::Day,
    present::{
        document::{
            Block, Column, Document, Fact, Line, Marker, Span, Target, Tone, Width,
            reports::{
                Builder, Depth,
                cells::{number, optional, place, plain, row, table},
            },
        },
        language::{Language, say_count},
        wording::excerpt,
    },
};

/// `latest` is the last of the history's executions.
pub(crate) fn suite_history<'a>(
    language: &'a Language,
    latest: &ExecutionFacts,
    history: &SuiteHistory,
    export: &'a Export,
) -> Document<'a> {
    let builder = Builder::new(language, export, Depth::Full);
    let title = format!("{}", language.suite(&SuiteName::of(&latest.labels)));
    let mut blocks = vec![Block::Band { title: plain(&*title), marker: latest.into(), facts: builder.scope(history) }];
    if history.executions.len() > 1 {
        blocks.push(Block::heading(1, language.get("Trend")));
        blocks.append(&mut builder.trend(history));
    } else {
        blocks.push(Block::Paragraph(plain(
            language.get("There is no earlier execution of this suite on this branch or the main one."),
        )));
    }
    let [flaky, failing, slower] = history.totals;
    let mut offer =
        history.flakiest.iter().chain(&history.failing).next().map(|test| known_issue(language, &test.history));
    for (heading, tests, total) in [
        (language.get("Flakiest tests"), &history.flakiest, flaky),
        (language.get("Failing tests"), &history.failing, failing),
    ] {
        let remarks = tests.iter().map(|test| (test, language.test_history(&test.history, export.options.zone)));
        blocks.append(&mut builder.listed_tests(heading, total, remarks));
        blocks.extend(offer.take_if(|_| !tests.is_empty()).into_iter().flatten());
    }
    let remarks = history.slower.iter().map(|(test, before, now)| (test, language.slowdown(*before, *now)));
    blocks.append(&mut builder.listed_tests(language.get("Tests that got slower"), slower, remarks));
    blocks.push(match history.totals {
        [0, 0, 0] => Block::Paragraph(plain(language.get("No test is flaky, failing or much slower."))),
        _ => Block::note(strip_key(language)),
    });
    blocks.extend([Block::heading(1, language.get("Executions")), builder.executions_table(history)]);
    builder.finish(language.get("History"), &title, String::new(), &latest.labels, blocks.into())
}

impl Builder<'_> {
    fn scope(&self, history: &SuiteHistory) -> Vec<Fact> {
        let language = self.language;
        let day = |execution: &ExecutionFacts| Day::of(execution.started_at, self.options.zone);
        let [from, to] = [history.executions.first(), history.executions.last()].map(|end| end.map(|end| day(end)));
        let branches: BTreeSet<_> = history.executions.iter().filter_map(|one| one.labels.branch.as_ref()).collect();
        let branches = language.with_commas(branches.into_iter().map(|branch| excerpt(branch, 60)));
        let mut facts = vec![
            Fact::new(language.get("Executions"), language.number(history.executions.len() as u64)),
            Fact::new(language.get("Period"), language.period(from, to)),
        ];
        facts.extend((!branches.is_empty()).then(|| Fact::new(language.get("Branch"), branches)));
        facts
    }

    fn trend(&self, history: &SuiteHistory) -> Vec<Block> {
        let (language, executions) = (self.language, || history.executions.iter().map(|execution| &**execution));
        let series = [(Tone::Bad, language.get("Failing")), (Tone::Caution, language.get("With warnings"))];
        let problems = executions().map(|one| (one, vec![one.counts.failing(), one.counts.warnings]));
        let mut charts =
            vec![self.chart_of_executions(language.get("Tests that did not pass cleanly"), &series, problems)];
        let seconds = |one: &ExecutionFacts| one.duration.map(|duration| duration.millis().div_ceil(1000));
        if executions().any(|one| seconds(one) > Some(1)) {
            let durations = executions().map(|one| (one, seconds(one).into_iter().collect()));
            let series = [(Tone::Neutral, language.get("Duration"))];
            charts.push(self.chart_of_executions(language.get("Duration in seconds"), &series, durations));
        }
        charts
    }

    fn listed_tests<'t>(
        &self,
        title: &str,
        total: u64,
        tests: impl Iterator<Item = (&'t ListedTest, String)>,
    ) -> Vec<Block> {
        let language = self.language;
        let cell = |test: &ListedTest, remark: String| -> Line {
            let page = test.run.url(self.options).and_then(|url| Target::url(&url));
            let title = Span::from(&*excerpt(&language.test_title(&test.key), 300)).link(page);
            let details =
                place(&test.key).map(|place| format!("  ·  {place}")).into_iter().chain([format!("\n{remark}")]);
            [title].into_iter().chain(details.map(|text| Span::from(text).muted())).collect()
        };
        let rows: Vec<_> =
            tests.map(|(test, remark)| row([cell(test, remark), strip(&test.history, RECENT)])).collect();
        if rows.is_empty() {
            return Vec::new();
        }
        let more = total - rows.len() as u64;
        let columns = [
            Column::text(language.get("Test"), Width::Share(1)),
            Column::text(language.get("Recent results"), Width::Points(STRIP_WIDTH)),
        ];
        let mut blocks = vec![Block::heading(1, language.with_count(title, total)), table(columns, rows)];
        blocks.extend(
            (more > 0).then(|| Block::note(say_count!(language, more, "and {count} more", "and {count} more"))),
        );
        blocks
    }

    fn executions_table(&self, history: &SuiteHistory) -> Block {
        let language = self.language;
        let rows = history.executions.iter().rev().map(|execution| {
            row([
                plain(Marker::from(&**execution)),
                self.execution_cell(execution, execution.id.url(self.options)),
                number(language, execution.counts.total),
                number(language, execution.counts.failing()),
                plain(language.pass_rate(&execution.counts)),
                optional(execution.duration.map(|duration| language.duration(duration))),
            ])
        });
        let columns = [
            Column::marker(language.get("Status")),
            Column::text(language.get("Execution"), Width::Share(1)),
            Column::number(language.get("Tests"), 46),
            Column::number(language.get("Failing"), 46),
            Column::number(language.get("Pass rate"), 52),
            Column::number(language.get("Duration"), 62),
        ];
        table(columns, rows)
    }
}
