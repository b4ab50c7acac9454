//! The failing tests of a release, and their likely causes.

use alloc::{format, vec, vec::Vec};

use super::{heading, test_cell};
use crate::{
    analysis::release::{Change, FailingTest, ReleaseReport},
    base::Evidence,
    model::Attachment,
    present::{
        document::{
            Anchor, Block, Body, Column, Line, Marker, Picture, PictureSize, Row, Section, Span, Target, Tone, Width,
            reports::{
                Builder, Depth,
                cells::{self, number, plain, row, stacked},
                failure::FailureText,
                join_with_dots, more_in_json,
                shown_images::{Place, Scope, ShownImages},
            },
        },
        wording::{self, excerpt},
    },
};

/// This many failing tests get a full entry, as do all that have screenshots. The others get a table row.
const MAX_ENTRIES: usize = 50;
const MAX_CAUSES: usize = 20;

pub fn causes(report: &ReleaseReport) -> Vec<Block> {
    // The causes are sorted by their counts. That of a single test would only repeat the test's entry.
    let causes = &report.causes[..report.causes.partition_point(|cause| cause.count > 1)];
    if causes.is_empty() {
        return Vec::new();
    }
    let rows = causes.iter().take(MAX_CAUSES).map(|cause| {
        let message = cause.message.as_ref().map_or("No message was recorded.".into(), |message| excerpt(message, 200));
        let example = format!("Example: {}", excerpt(&report.failing[cause.example].test.test.title(), 120));
        row([plain(cause.class.label()), stacked(&*message, [Some(example)]), number(cause.count)])
    });
    let columns = [
        Column::text("Class", Width::Points(86)),
        Column::text("Message", Width::Share(1)),
        Column::number("Tests", 44),
    ];
    let mut blocks = vec![heading("Likely causes that tests share", causes.len()), cells::table(columns, rows)];
    blocks.extend(more_in_json(causes.len().saturating_sub(MAX_CAUSES)).map(Block::Note));
    blocks.push(Block::note(
        "Failures of one class are grouped where their messages differ only in ids, numbers, times and paths.",
    ));
    blocks
}

/// Only an accepted failure is amber. Every other one blocks the release, however long it has been known.
impl From<&FailingTest> for Marker {
    fn from(failing: &FailingTest) -> Self {
        let (tone, label) = match failing.change {
            _ if failing.covered => (Tone::Caution, "ACCEPTED"),
            Change::Regression => (Tone::Bad, "REGRESSION"),
            Change::New => (Tone::Broken, "NEW"),
            Change::Known => (Tone::Bad, "STILL FAILING"),
        };
        Self { tone, label: label.into() }
    }
}

/// Explains the markers that the report has.
fn key(report: &ReleaseReport) -> Block {
    let previous = report.previous.as_ref().map(|previous| excerpt(previous, 60));
    let has = |change| report.failing.iter().any(|test| !test.covered && test.change == change);
    let mut sentences = Vec::new();
    if let Some(previous) = previous {
        sentences.extend(has(Change::Regression).then(|| format!("A regression passed in {previous}.")));
        sentences.extend(has(Change::New).then(|| format!("A new failure was not seen in {previous}.")));
        sentences.extend(
            has(Change::Known).then(|| format!("A test that is still failing failed in the same way in {previous}.")),
        );
    } else if has(Change::New) {
        sentences.push("With no release to compare with, every failure that is not accepted is new.".into());
    }
    sentences.push(match report.failing.iter().any(|test| test.covered) {
        true => "A known issue covers each accepted failure, and only those do not block the release.".into(),
        false => "No failure is accepted, so each blocks the release.".into(),
    });
    Block::Label(plain(sentences.join(" ")))
}

impl Builder<'_> {
    pub(super) fn failing_tests<'r>(&mut self, report: &'r ReleaseReport) -> Body<'r> {
        if report.failing.is_empty() {
            return Body::default();
        }
        let mut blocks = Body::from(vec![heading("Failing tests", report.failing.len()), key(report)]);
        let with_pictures = self.depth == Depth::Full && self.options.evidence != Evidence::None;
        let entries = if self.depth == Depth::Full { MAX_ENTRIES } else { MAX_ENTRIES / 5 };
        let mut rows = Vec::new();
        for (index, test) in report.failing.iter().enumerate() {
            if index < entries || (with_pictures && !test.evidence.screenshots.is_empty()) {
                blocks.push(self.failing_entry(test, index, with_pictures));
            } else {
                rows.push(test);
            }
        }
        if !rows.is_empty() {
            blocks.push(Block::heading(3, format!("Further failing tests ({})", wording::number(rows.len() as u64))));
            let columns = [
                Column::text("Kind", Width::Points(80)),
                Column::text("Test", Width::Share(4)),
                Column::text("Suite", Width::Share(1)),
            ];
            blocks.defer_table(columns.into(), rows.len(), move |range| {
                rows[range].iter().copied().map(failing_row).collect()
            });
        }
        blocks
    }

    fn failing_entry(&mut self, failing: &FailingTest, index: usize, with_pictures: bool) -> Block {
        let FailingTest { test, evidence, .. } = failing;
        let page = evidence.run.url(self.options).and_then(|url| Target::url(&url));
        let details = [
            cells::place(&test.test).map(Span::from),
            Some(format!("{}", test.ran_in).into()),
            Some(evidence.explanation().class.label().into()),
            page.map(|page| Span::from("Open this run").link(Some(page))),
        ];
        let marker = Marker::from(failing);
        let mut blocks = vec![
            Block::marked_heading(2, plain(test.test.title()), marker.clone()),
            Block::Note(join_with_dots(details)),
        ];
        blocks.extend(issue(failing).map(Block::Paragraph));
        let failure = FailureText::new(&evidence.failure, &evidence.steps);
        blocks.extend(failure.summary().into_iter().chain(failure.suggestion()));
        let pictures = if with_pictures { self.distinct_pictures(&evidence.screenshots) } else { Vec::new() };
        let anchor = Some(Anchor::of_entry(index));
        Block::Section(Section { anchor, tone: marker.tone, chapter: false, blocks, pictures })
    }

    fn distinct_pictures(&mut self, images: &[Attachment]) -> Vec<Picture> {
        let (mut shown, size) = (ShownImages::new(self.export.assets), self.picture_size(PictureSize::Medium));
        let place = || Place { scope: Scope::Attempt(1), step: None };
        let distinct = images.iter().filter(|image| shown.claim(image, place()).is_none());
        distinct.map(|image| self.picture(image, size)).collect()
    }
}

fn failing_row(test: &FailingTest) -> Row {
    let why = test.evidence.explanation();
    let mut cell = test_cell(&test.test, why.sentence(why.message).map(|why| excerpt(&why, 160).into()));
    cell.extend(issue(test).into_iter().flat_map(|line| plain("\n").into_iter().chain(line)));
    row([plain(Marker::from(test)), cell, cells::narrow_suite(&test.test.ran_in)])
}

fn issue(failing: &FailingTest) -> Option<Line> {
    let issue = failing.issue.as_ref()?;
    let label = match (issue.until.map(|day| wording::date(&day.0)), failing.covered) {
        (None, _) => "Known issue: ".into(),
        (Some(day), true) => format!("Known issue until {day}: "),
        (Some(day), false) => format!("Its known issue expired after {day}: "),
    };
    // A bare ticket number would be taken for a relative URL, so it is not linked.
    let target = Target::url(&issue.link).filter(|_| issue.link.contains("://"));
    Some(vec![Span::from(label).bold(), Span::from(&issue.link).link(target)])
}
