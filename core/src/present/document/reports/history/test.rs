//! The history of a test, which the app adds to the page of a run.

use alloc::{vec, vec::Vec};

use super::known_issue;
use crate::{
    analysis::{
        changes::RECENT,
        timeline::{FailingSince, Point, TestHistory},
    },
    base::Export,
    present::{
        document::{
            Block, Column, Document, Fact, Marker, Span, Target, Tone, Width,
            reports::{
                Builder, Depth,
                cells::{optional, plain, row, table},
                fragment,
            },
        },
        language::Language,
    },
};

/// One line, for the top of the page.
pub(crate) fn test_history_in_brief<'a>(
    language: &'a Language,
    history: &TestHistory,
    export: &'a Export,
) -> Document<'a> {
    let line = Builder::new(language, export, Depth::Full).history_line(history, RECENT);
    fragment(language, export, vec![Block::Note(line)])
}

pub(crate) fn test_history<'a>(language: &'a Language, history: &TestHistory, export: &'a Export) -> Document<'a> {
    let builder = Builder::new(language, export, Depth::Full);
    let mut blocks = vec![Block::heading(1, language.get("History"))];
    blocks.extend(history.failing_since.as_ref().and_then(|since| Block::facts(builder.start_of_failure(since))));
    blocks.extend(builder.durations(history));

    let rows = history.points.iter().rev().filter_map(|point| {
        let (category, page) = (point.category()?, point.run_id()?.url(export.options));
        let duration = point.result?.duration.map(|duration| language.duration(duration));
        Some(row([plain(Marker::from(category)), builder.execution_cell(&point.execution, page), optional(duration)]))
    });
    let columns = [
        Column::marker(language.get("Status")),
        Column::text(language.get("Execution"), Width::Share(1)),
        Column::number(language.get("Duration"), 62),
    ];
    blocks.append(&mut known_issue(language, history));
    blocks.push(table(columns, rows));
    fragment(language, export, blocks)
}

impl Builder<'_> {
    /// The cause lies between these two.
    fn start_of_failure(&self, since: &FailingSince) -> Vec<Fact> {
        let language = self.language;
        let fact = |label: &str, point: &Point| {
            let page = point.run_id().and_then(|run| Target::url(&run.url(self.options)?));
            Fact::new(label, Span::from(language.occasion(&point.execution, self.options.zone)).link(page))
        };
        let last_pass = since.last_pass.iter().map(|point| fact(language.get("Last pass"), point));
        [fact(language.get("Failing since"), &since.first_failure)].into_iter().chain(last_pass).collect()
    }

    /// `None` if the test states no duration.
    fn durations(&self, history: &TestHistory) -> Option<Block> {
        let language = self.language;
        let millis = |point: &Point| point.result?.duration.filter(|_| point.is_executed()).map(|time| time.millis());
        let longest = history.points.iter().filter_map(millis).max().filter(|longest| *longest > 0)?;
        let (title, unit) = match longest {
            ..10_000 => (language.get("Duration in milliseconds"), 1),
            _ => (language.get("Duration in seconds"), 1000),
        };
        let series = [
            (Tone::Good, language.get("Passed")),
            (Tone::Caution, language.get("Flaky")),
            (Tone::Bad, language.get("Failed")),
        ];
        let values = history.points.iter().map(|point| {
            let own = if point.fails() { 2 } else { usize::from(point.is_flaky()) };
            let values = |millis: u64| {
                (0..series.len()).map(|index| if index == own { millis.div_ceil(unit) } else { 0 }).collect()
            };
            (&*point.execution, millis(point).map(values).unwrap_or_default())
        });
        Some(self.chart_of_executions(title, &series, values))
    }
}
