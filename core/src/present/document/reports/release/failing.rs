//! The failing tests of a release, and their likely causes.

use alloc::{collections::BTreeMap, format, vec, vec::Vec};

use super::{heading, test_cell};
use crate::{
    analysis::{
        release::{Change, FailingTest, ReleaseReport},
        requirements::TracedResult,
    },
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
                requirements::deviation_link,
                shown_images::{Place, Scope, ShownImages},
            },
        },
        language::{Language, message, say},
        wording::excerpt,
    },
};

/// This many failing tests get a full entry, as do all that have screenshots. The others get a table row.
const MAX_ENTRIES: usize = 50;
const MAX_CAUSES: usize = 20;

pub fn causes(language: &Language, report: &ReleaseReport) -> Vec<Block> {
    // The causes are sorted by their counts. That of a single test would only repeat the test's entry.
    let causes = &report.causes[..report.causes.partition_point(|cause| cause.count > 1)];
    if causes.is_empty() {
        return Vec::new();
    }
    let rows = causes.iter().take(MAX_CAUSES).map(|cause| {
        let message = cause
            .message
            .as_ref()
            .map_or(language.get("No message was recorded.").into(), |message| excerpt(message, 200));
        let example = say!(
            language,
            "Example: {test}",
            test = excerpt(&language.test_title(&report.failing[cause.example].test.test), 120)
        );
        row([
            plain(language.get(cause.class.label())),
            stacked(&*message, [Some(example)]),
            number(language, cause.count),
        ])
    });
    let columns = [
        Column::text(language.get_in("of failures", "Class"), Width::Points(86)),
        Column::text(language.get("Message"), Width::Share(1)),
        Column::number(language.get("Tests"), 44),
    ];
    let mut blocks = vec![
        heading(language, language.get("Likely causes that tests share"), causes.len()),
        cells::table(columns, rows),
    ];
    blocks.extend(more_in_json(language, causes.len().saturating_sub(MAX_CAUSES)).map(Block::Note));
    blocks.push(Block::note(
        language.get(
            "Failures of one class are grouped where their messages differ only in ids, numbers, times and paths.",
        ),
    ));
    blocks
}

/// Only an accepted failure is amber. Every other one blocks the release, however long it has been known.
impl From<&FailingTest> for Marker {
    fn from(failing: &FailingTest) -> Self {
        let (tone, label) = match failing.change {
            _ if failing.covered => (Tone::Caution, message("ACCEPTED")),
            Change::Regression => (Tone::Bad, message("REGRESSION")),
            Change::New => (Tone::Broken, message("NEW")),
            Change::Known => (Tone::Bad, message("STILL FAILING")),
        };
        Self { tone, label: label.into() }
    }
}

/// Explains the markers that the report has.
fn key(language: &Language, report: &ReleaseReport) -> Block {
    let previous = report.previous.as_ref().map(|previous| excerpt(previous, 60));
    let has = |change| report.failing.iter().any(|test| !test.covered && test.change == change);
    let mut sentences = Vec::new();
    if let Some(previous) = previous {
        sentences.extend(
            has(Change::Regression)
                .then(|| say!(language, "A test is marked as a regression if it passed in {previous}.", previous)),
        );
        sentences.extend(
            has(Change::New)
                .then(|| say!(language, "A failure is marked as new if it was not seen in {previous}.", previous)),
        );
        sentences.extend(has(Change::Known).then(|| {
            say!(language, "A test is marked as still failing if it failed in the same way in {previous}.", previous)
        }));
    } else if has(Change::New) {
        sentences
            .push(language.get("With no release to compare with, every failure that is not accepted is new.").into());
    }
    sentences.push(match report.failing.iter().any(|test| test.covered) {
        true => language.get("An accepted failure does not block the release. Every other failure does.").into(),
        false => language.get("No failure is accepted, so each blocks the release.").into(),
    });
    Block::Label(plain(language.sentences(sentences)))
}

impl<'a> Builder<'a> {
    /// It also returns the anchor of the entry, if there is one, for each result in the report's matrix.
    pub(super) fn failing_tests(&mut self, report: &'a ReleaseReport) -> (Body<'a>, Vec<Option<Anchor>>) {
        let (language, matrix) = (self.language, &report.matrix);
        if report.failing.is_empty() {
            return (Body::default(), vec![None; matrix.results.len()]);
        }
        let mut blocks = Body::from(vec![
            heading(language, language.get("Failing tests"), report.failing.len()),
            key(language, report),
        ]);
        let with_pictures = self.depth == Depth::Full && self.options.evidence != Evidence::None;
        let entries = if self.depth == Depth::Full { MAX_ENTRIES } else { MAX_ENTRIES / 5 };
        let (mut rows, mut anchors) = (Vec::new(), BTreeMap::new());
        for (index, test) in report.failing.iter().enumerate() {
            if index < entries || (with_pictures && !test.evidence.screenshots.is_empty()) {
                blocks.push(self.failing_entry(test, index, with_pictures));
                anchors
                    .entry((test.evidence.run.execution, test.evidence.run.index, test.test.test.row))
                    .or_insert(index);
            } else {
                rows.push(test);
            }
        }
        if !rows.is_empty() {
            blocks
                .push(Block::heading(3, language.with_count(language.get("Further failing tests"), rows.len() as u64)));
            let columns = [
                Column::text(language.get("Kind"), Width::Points(80)),
                Column::text(language.get("Test"), Width::Share(4)),
                Column::text(language.get("Suite"), Width::Share(1)),
            ];
            blocks.defer_table(columns.into(), rows.len(), move |range| {
                rows[range].iter().map(|test| failing_row(language, test)).collect()
            });
        }
        let anchor = |result: &TracedResult| {
            let key = (matrix.execution(result).id, result.run as usize, matrix.key(result).row);
            anchors.get(&key).copied().map(Anchor::of_entry)
        };
        (blocks, matrix.results.iter().map(anchor).collect())
    }

    fn failing_entry(&mut self, failing: &FailingTest, index: usize, with_pictures: bool) -> Block {
        let language = self.language;
        let FailingTest { test, evidence, .. } = failing;
        let page = evidence.run.url(self.options).and_then(|url| Target::url(&url));
        let details = [
            cells::place(&test.test).map(Span::from),
            Some(format!("{}", language.suite(&test.ran_in)).into()),
            Some(language.get(evidence.explanation().class.label()).into()),
            page.map(|page| Span::from(language.get("Open this run")).link(Some(page))),
        ];
        let marker = Marker::from(failing);
        let mut blocks = vec![
            Block::marked_heading(2, plain(language.test_title(&test.test)), marker.clone()),
            Block::Note(join_with_dots(details)),
        ];
        blocks.extend(issue(language, failing).map(Block::Paragraph));
        let failure = FailureText::new(language, &evidence.failure, &evidence.steps);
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

fn failing_row(language: &Language, test: &FailingTest) -> Row {
    let why = test.evidence.explanation();
    let mut cell =
        test_cell(language, &test.test, language.explanation(&why, why.message).map(|why| excerpt(&why, 160).into()));
    cell.extend(issue(language, test).into_iter().flat_map(|line| plain("\n").into_iter().chain(line)));
    row([plain(Marker::from(test)), cell, cells::narrow_suite(language, &test.test.ran_in)])
}

fn issue(language: &Language, failing: &FailingTest) -> Option<Line> {
    let label = if failing.covered { language.get("Accepted as:") } else { language.get("No longer accepted:") };
    Some(vec![Span::from(format!("{label} ")).bold(), deviation_link(language, failing.deviation?)])
}
