//! The app's pages on the history of a test and of a suite, and the strip of results that reports show too.

mod suite;
mod test;

use alloc::{boxed::Box, string::String, vec, vec::Vec};

pub(crate) use self::{
    suite::suite_history,
    test::{test_history, test_history_in_brief},
};
use super::{Builder, cells::stacked};
use crate::{
    analysis::timeline::{ExecutionFacts, Point, TestHistory},
    model::Day,
    present::{
        document::{
            Block, Line, Marker, Span, Target, Tone,
            chart::{Chart, ChartKind, Entry},
        },
        language::Language,
        wording::{excerpt, known_issue_entry},
    },
};

/// The width in points of a column with strips.
pub(super) const STRIP_WIDTH: u16 = 104;

/// A bar for each of the test's `most` latest executions.
pub(super) fn strip(history: &TestHistory, most: usize) -> Line {
    let points = &history.points[history.points.len().saturating_sub(most)..];
    let tone = |point: &Point| point.category().map_or(Tone::Neutral, |category| Marker::from(category).tone);
    points.iter().map(|point| Span::bar(tone(point))).collect()
}

pub(super) fn strip_key(language: &Language) -> &str {
    language.get("Each bar is an execution, and the latest is last. A tall bar is a failure, a middling one a flaky pass or a warning, a short one a pass, and a dash no result.")
}

/// The entry for the settings that would accept the test's latest failure.
fn known_issue(language: &Language, history: &TestHistory) -> Vec<Block> {
    let Some((test, message)) = &history.latest_failure else { return Vec::new() };
    let advice = language.get(
        "To keep this failure from blocking others, add a known issue to testprint.toml, with its link and a date.",
    );
    let entry = known_issue_entry(test, message.as_deref());
    vec![Block::Paragraph(vec![advice.into()]), Block::Code { label: None, text: entry.into() }]
}

impl Builder<'_> {
    /// The strip, and what it shows in words.
    pub(super) fn history_line(&self, history: &TestHistory, most: usize) -> Line {
        let mut line = strip(history, most);
        line.extend(["  ".into(), self.language.test_history(history, self.options.zone).into()]);
        line
    }

    /// The execution's start as a link to `page`, over its labels.
    fn execution_cell(&self, execution: &ExecutionFacts, page: Option<String>) -> Line {
        let start = Span::from(self.time(execution.started_at)).link(page.and_then(|url| Target::url(&url)));
        let names = [execution.labels.branch.as_deref(), execution.labels.release.as_deref()];
        let names = names.map(|name| name.map(|name| excerpt(name, 60).into()));
        stacked(start, names.into_iter().chain([self.language.commit_or_build(execution)]))
    }

    /// A column for each execution.
    fn chart_of_executions<'e>(
        &self,
        title: &str,
        series: &[(Tone, &str)],
        values: impl Iterator<Item = (&'e ExecutionFacts, Vec<u64>)>,
    ) -> Block {
        let language = self.language;
        let entries = values.enumerate().map(|(position, (execution, values))| {
            let label = language.day_and_month(&Day::of(execution.started_at, self.options.zone).0);
            Entry { position, label, values, remark: String::new() }
        });
        Block::Chart(Box::new(Chart {
            title: title.into(),
            kind: ChartKind::Columns,
            subject: language.get("Execution").into(),
            series: series.iter().map(|(tone, name)| (*tone, String::from(*name))).collect(),
            entries: entries.collect(),
        }))
    }
}
