//! The table of every test, by suite and class.

use alloc::{format, string::String, vec, vec::Vec};
use core::ops::Range;

use super::{
    Builder,
    changes::change_column,
    execution::has_evidence,
    run::{description, has_description},
};
use crate::{
    analysis::{Breakdown, Category, Explanation, SuiteGroup, changes::ChangeKind},
    ingest::Report,
    model::{Caution, Run, Status, SuitePath, TestResult, Text, class_adds_information},
    present::{
        document::{Body, Column, Line, Marker, Row, Span, Target, Width},
        language::{Language, say},
        wording,
    },
};

/// What a row shows.
enum RowSource {
    /// A group title. The value is the number of runs in the group, whose rows follow.
    Group(u32),
    /// The index of a run, and the index of one of its results.
    Result(u32, u32),
}

pub fn add<'a>(builder: Builder<'a>, report: &'a Report, groups: &[SuiteGroup], body: &mut Body<'a>) {
    let (runs, language) = (&report.execution().runs, builder.language);
    let mut row_sources = Vec::with_capacity(report.verdict().counts.total as usize + groups.len());
    let mut has_links = false;
    for same_class in groups.iter().flat_map(|group| group.runs.chunk_by(|a, b| class(&runs[*a]) == class(&runs[*b]))) {
        let first = &runs[same_class[0]];
        if !first.suite.is_empty() || class(first).is_some() || same_class.len() < runs.len() {
            row_sources.push(RowSource::Group(same_class.len() as u32));
        }
        for index in same_class {
            has_links = has_links || leads_elsewhere(&builder, &runs[*index], runs[*index].status);
            for (number, _) in (0..).zip(runs[*index].results()) {
                row_sources.push(RowSource::Result(*index as u32, number));
            }
        }
    }
    let test = Column {
        page_column: has_links.then(|| language.get("Page").into()),
        ..Column::text(language.get("Test"), Width::Share(1))
    };
    let mut columns = vec![Column::marker(language.get("Status")), test];
    columns.extend(builder.marks_changes().then(|| change_column(language)));
    let is_timed = runs.iter().flat_map(Run::results).any(|result| result.duration.is_some());
    columns.extend(is_timed.then(|| Column::number(language.get("Duration"), 62)));
    columns.extend(builder.options.base_url.is_some().then(|| Column::number(language.get("Run"), 38)));

    body.defer_table(columns, row_sources.len(), move |Range { start, end }| {
        let mut rows = Vec::with_capacity(end - start);
        while let Some((source, after)) =
            row_sources[start + rows.len()..].split_first().filter(|_| start + rows.len() < end)
        {
            match *source {
                RowSource::Group(count) => {
                    let run = |source: &RowSource| {
                        if let RowSource::Result(index, 0) = *source { runs.get(index as usize) } else { None }
                    };
                    rows.push(group(language, after.iter().filter_map(run).take(count as usize)));
                }
                RowSource::Result(index, number) => {
                    let results = runs[index as usize].results().skip(number as usize).take(end - start - rows.len());
                    rows.extend(results.map(|result| row(&builder, report, index as usize, result, is_timed)));
                }
            }
        }
        rows
    });
}

fn group<'a>(language: &Language, runs: impl Iterator<Item = &'a Run>) -> Row {
    let mut runs = runs.peekable();
    let title = runs.peek().into_iter().flat_map(|first| first.suite.iter().chain(class(first)));
    let title = title.map(Text::as_str).collect::<Vec<_>>().join(" › ");
    let remark = language.breakdown(&Breakdown::of_runs(runs));
    Row::Group {
        title: vec![if title.is_empty() { language.get("Other tests").into() } else { title.into() }],
        remark: vec![remark.into()],
    }
}

fn row(builder: &Builder, report: &Report, index: usize, result: TestResult, is_timed: bool) -> Row {
    let (run, language) = (result.run, builder.language);
    let marker = Marker::from(Category::of(&result));
    let anchor = builder.evidence_anchor(report, index).filter(|_| leads_elsewhere(builder, run, result.status));
    let title = if run.variant.is_none() && result.row.is_none() {
        Span::from(&run.name)
    } else {
        Span::from(&*language.result_title(&result))
    };
    let mut test = vec![title.link(anchor.map(Target::Anchor))];
    // A failure has its entry or its chapter.
    let reason = (!result.status.is_failing() || anchor.is_none()).then(|| reason(language, &result)).flatten();
    test.extend(reason.map(|reason| Span::from(format!("\n{}", wording::excerpt(&reason, 220))).muted()));
    if has_description(language, run) && !has_evidence(run) {
        for (position, fact) in description(language, run).into_iter().enumerate() {
            let separator = if position == 0 { "\n" } else { "   ·   " };
            test.push(Span::from(format!("{separator}{}  ", fact.label)).muted());
            test.extend(fact.value);
        }
    }

    let mut cells: Vec<Line> = Vec::with_capacity(5);
    cells.extend([vec![marker.clone().into()], test]);
    if let Some(changes) = builder.changes.filter(|_| builder.marks_changes()) {
        // The status says already that a test is flaky.
        let change = changes.of_result(index, result.row.map(|(number, _)| number));
        let kind = change.map(|test| test.kind).filter(|kind| *kind != ChangeKind::Flaky);
        cells.push(kind.map(|kind| Marker::from(kind).into()).into_iter().collect());
    }
    let duration = result.duration.map(|duration| Span::from(language.duration(duration)).muted());
    cells.extend(is_timed.then(|| duration.into_iter().collect()));
    cells.extend(
        report
            .run_id(index)
            .url(builder.options)
            .map(|url| vec![Span::from(language.get("Open")).link(Target::url(&url))]),
    );
    let is_evidence = builder.excerpt.is_some() && anchor.is_none() && result.row.is_none_or(|(number, _)| number == 1);
    Row::Cells { tone: Some(marker.tone), anchor: is_evidence.then(|| builder.entry_anchor(index)), cells }
}

/// Whether a result's row links to a chapter, or to an entry among the failures.
fn leads_elsewhere(builder: &Builder, run: &Run, status: Status) -> bool {
    builder.has_chapter(run) || (status.is_failing() && builder.excerpt.is_none())
}

/// Why a result failed, was skipped or has a warning.
pub fn reason(language: &Language, result: &TestResult) -> Option<String> {
    match result.status {
        Status::Passed | Status::Running => None,
        Status::Warning => (!result.run.cautions.is_empty()).then(|| cautions(language, result.run)),
        Status::Skipped | Status::Cancelled => result.skip_reason().map(|reason| language.skip_reason(reason).into()),
        Status::Failed | Status::Broken => {
            let why = Explanation::of(result.failure?, result.steps);
            language.explanation(&why, why.message)
        }
    }
}

pub fn cautions(language: &Language, run: &Run) -> String {
    let sentence = |caution: &Caution| match (caution, run.expected_failure_reason()) {
        (Caution::Flaky, _) => language.get("It passed on another try, after a failure.").into(),
        (Caution::ExpectedFailure, Some(why)) => {
            say!(language, "{label}: {value}", label = language.get(caution.label()), value = why)
        }
        _ => say!(language, "{sentence}.", sentence = language.get(caution.label())),
    };
    language.sentences(run.cautions.iter().map(sentence))
}

pub fn suite_name(path: &SuitePath) -> String {
    path.iter().map(Text::as_str).collect::<Vec<_>>().join(" › ")
}

pub fn class(run: &Run) -> Option<&Text> {
    run.class_name.as_ref().filter(|class| class_adds_information(class, &run.suite, &run.name))
}

/// The test group, class and file of a run, without parts that repeat another.
pub fn location(run: &Run) -> Option<String> {
    let file = run.file.as_ref().filter(|file| !run.suite.contains(file) && run.class_name.as_ref() != Some(file));
    let parts: Vec<_> = run.suite.iter().chain(class(run)).chain(file).map(Text::as_str).collect();
    (!parts.is_empty()).then(|| parts.join(" › "))
}
