//! The cells and tables that the release and management reports have in common.

use alloc::{format, string::String, vec, vec::Vec};

use super::{Builder, MAX_LISTED, more_in_json};
use crate::{
    analysis::{
        Breakdown, Category,
        history::{ExecutionSummary, SuiteName},
    },
    model::{Counts, TestKey},
    present::{
        document::{Block, Column, Line, Marker, Row, Span, Table, Target, Width},
        language::{Language, say},
        wording::excerpt,
    },
};

pub fn plain(text: impl Into<Span>) -> Line {
    vec![text.into()]
}

/// A zero is muted, so that the other numbers in its column stand out.
pub fn number(language: &Language, count: u64) -> Line {
    let span = Span::from(language.number(count));
    vec![if count == 0 { span.muted() } else { span }]
}

pub fn optional(text: Option<String>) -> Line {
    vec![text.map_or(Span::from("–").muted(), Span::from)]
}

/// `title`, with the `details` that are present on a muted line below it.
pub fn stacked(title: impl Into<Span>, details: impl IntoIterator<Item = Option<String>>) -> Line {
    let details = details.into_iter().flatten().collect::<Vec<_>>().join("  ·  ");
    let below = (!details.is_empty()).then(|| Span::from(format!("\n{details}")).muted());
    [title.into()].into_iter().chain(below).collect()
}

/// The path of test groups and class above a test's name, such as `checkout › Cart`.
pub fn place(test: &TestKey) -> Option<String> {
    let place = test.place().collect::<Vec<_>>().join(" › ");
    (!place.is_empty()).then(|| excerpt(&place, 160).into())
}

/// `title`, with a muted `detail` after it.
pub fn beside(title: impl Into<Span>, detail: Option<String>) -> Line {
    [title.into()].into_iter().chain(detail.map(|detail| Span::from(format!("  ·  {detail}")).muted())).collect()
}

pub fn suite(language: &Language, suite: &SuiteName) -> Line {
    beside(&*excerpt(language.supplied(&suite.name), 160), suite.environment_and_device())
}

pub fn narrow_suite(language: &Language, suite: &SuiteName) -> Line {
    stacked(&*excerpt(language.supplied(&suite.name), 160), [suite.environment_and_device()])
}

/// The title for the results that were not executed, in all tables of a report that has this `breakdown`.
pub fn skipped_title<'a>(language: &'a Language, breakdown: &Breakdown) -> &'a str {
    if breakdown.count(Category::Cancelled) > 0 {
        language.get("Skipped or cancelled")
    } else {
        language.get("Skipped")
    }
}

pub fn count_columns(language: &Language, breakdown: &Breakdown) -> [Column; 5] {
    [
        Column::number(language.get("Passed"), 46),
        Column::number(language.get("With warnings"), 50),
        Column::number(language.get("Failing"), 42),
        Column::number(skipped_title(language, breakdown), 52),
        Column::number(language.get("Pass rate"), 48),
    ]
}

pub fn count_cells(language: &Language, counts: &Counts) -> [Line; 5] {
    let failing = Span::from(language.number(counts.failing()));
    let failing = if counts.failing() > 0 { failing.bold() } else { failing.muted() };
    let [passed, warnings, skipped] =
        [counts.passed - counts.warnings, counts.warnings, counts.not_counted].map(|count| number(language, count));
    [passed, warnings, vec![failing], skipped, plain(language.pass_rate(counts))]
}

pub fn row(cells: impl IntoIterator<Item = Line>) -> Row {
    Row::Cells { tone: None, anchor: None, cells: cells.into_iter().collect() }
}

pub fn table(columns: impl IntoIterator<Item = Column>, rows: impl IntoIterator<Item = Row>) -> Block {
    Block::Table(Table { columns: columns.into_iter().collect(), rows: rows.into_iter().collect() })
}

/// A table of at most [`MAX_LISTED`] rows, with a note that the JSON export has the rest.
pub fn short_table(
    language: &Language,
    columns: impl IntoIterator<Item = Column>,
    rows: impl ExactSizeIterator<Item = Row>,
) -> Vec<Block> {
    let rest = more_in_json(language, rows.len().saturating_sub(MAX_LISTED)).map(Block::Note);
    [table(columns, rows.take(MAX_LISTED))].into_iter().chain(rest).collect()
}

pub fn execution_columns(language: &Language, breakdown: &Breakdown) -> impl Iterator<Item = Column> + use<> {
    [Column::marker(language.get("Status")), Column::text(language.get("Execution"), Width::Share(1))]
        .into_iter()
        .chain(count_columns(language, breakdown))
}

impl Builder<'_> {
    pub(super) fn execution_row(&self, execution: &ExecutionSummary, remark: Option<String>) -> Row {
        let language = self.language;
        let ExecutionSummary { id, labels, runners, verdict, .. } = execution;
        let page = id.url(self.options).and_then(|url| Target::url(&url));
        let time = self.start_time(execution.started_at, execution.zone_assumed);
        let time = if execution.started_at_assumed { say!(language, "{time} (assumed)", time) } else { time };
        let build =
            labels.build.as_deref().map(|build| say!(language, "build\u{A0}{build}", build = excerpt(build, 40)));
        let commit =
            labels.commit.as_deref().map(|commit| say!(language, "commit\u{A0}{commit}", commit = excerpt(commit, 40)));
        let mut text = stacked(
            Span::from(format!("{}", language.suite(&SuiteName::of(labels)))).link(page),
            [Some(time), labels.release.as_deref().map(|release| excerpt(release, 40).into()), build],
        );
        text.append(&mut stacked("", [Some(format!("{id}")), commit]));
        let tester =
            labels.tester.as_deref().map(|tester| say!(language, "Tester: {tester}", tester = excerpt(tester, 60)));
        let runners = runners.iter().map(|runner| Some(excerpt(&format!("{runner}"), 60).into()));
        text.extend(stacked("", runners.chain([tester])).into_iter().skip(1));
        text.extend(remark.map(|remark| Span::from(format!("\n{remark}"))));
        row([plain(Marker::from(verdict)), text].into_iter().chain(count_cells(language, &verdict.counts)))
    }
}
