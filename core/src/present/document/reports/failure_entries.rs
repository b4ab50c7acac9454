//! The failures at the start of an execution report, each in a sentence with its values and its screenshot.

use alloc::{vec, vec::Vec};

use super::{
    Builder,
    failure::FailureText,
    join_with_dots,
    run::attempt,
    step_outline::{failure_picture, outline},
    tests_table::location,
};
use crate::{
    ingest::Report,
    model::TestResult,
    present::document::{Block, Marker, Picture, PictureSize, Reference, Section, Span, Target},
};

impl Builder<'_> {
    /// An entry for each failing result of the run. What a chapter would hold stands here if the run has none.
    pub(super) fn failure_entries(&mut self, report: &Report, index: usize) -> Vec<Block> {
        let language = self.language;
        let run = &report.execution().runs[index];
        let has_chapter = self.has_chapter(run);
        let page = report.run_id(index).url(self.options).and_then(|url| Target::url(&url));
        let entry = |(position, result): (usize, TestResult)| {
            let marker = Marker::from(result.status);
            let details = join_with_dots([
                location(run).map(Span::from),
                result.duration.map(|duration| language.duration(duration).into()),
                result.failure.and_then(|failure| failure.class).map(|class| language.get(class.label()).into()),
                attempt(language, run).map(Span::from),
                page.clone().map(|page| Span::from(language.get("Open this run")).link(Some(page))),
            ]);
            let mut blocks =
                vec![Block::marked_heading(2, vec![(&*language.result_title(&result)).into()], marker.clone())];
            blocks.extend((!details.is_empty()).then_some(Block::Note(details)));
            blocks.append(&mut self.change_notes(index, result.row.map(|(number, _)| number)));
            let failure = result.failure.map(|failure| FailureText::new(language, failure, result.steps));
            blocks.extend(failure.iter().flat_map(FailureText::summary));
            if has_chapter {
                blocks.push(Block::Reference(Reference {
                    anchor: self.chapter_anchor(index),
                    on_screen: language.get("See the evidence").into(),
                    on_paper: language.get("The evidence starts on page {page}.").into(),
                }));
            } else {
                blocks.extend(failure.iter().flat_map(FailureText::suggestion));
                blocks.extend(failure.iter().flat_map(|failure| self.error_details(failure)));
                if position == 0 {
                    blocks.extend(self.output(run.stdout.as_ref(), run.stderr.as_ref(), 18));
                }
            }
            Block::Section(Section {
                anchor: (position == 0).then(|| self.entry_anchor(index)),
                tone: marker.tone,
                chapter: false,
                blocks,
                pictures: has_chapter.then(|| self.thumbnail(&result)).flatten().into_iter().collect(),
            })
        };
        run.results().filter(|result| result.status.is_failing()).enumerate().map(entry).collect()
    }

    /// The picture that the chapter shows large.
    fn thumbnail(&mut self, result: &TestResult) -> Option<Picture> {
        let own = if result.row.is_none() { &result.run.attachments[..] } else { &[] };
        let (image, _) = failure_picture(&outline(result.steps), own)?;
        Some(Picture { has_caption: false, ..self.picture(image, PictureSize::Small) })
    }
}
