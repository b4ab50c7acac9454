//! The attempts at a test. One that failed in the same way as another is told in a line.

use alloc::{string::String, vec, vec::Vec};

use hashbrown::HashMap;

use super::{
    evidence::TestEvidence,
    failure::FailureText,
    join_with_dots,
    shown_images::Scope,
    step_outline::{ListedStep, outline},
};
use crate::{
    analysis::{Explanation, significant_part},
    model::{Attachment, Attempt, Failure, Run, Status, Step, Text},
    present::{
        document::{Block, Marker, Span, Tab, Tabs},
        language::{Language, say},
    },
};

/// All that a reader would compare in two failures: the status, the step, the message, and the two values.
type Way<'a> = (Status, Option<String>, Option<&'a str>, [Option<&'a Text>; 2]);

fn way<'a>(status: Status, failure: Option<&'a Failure>, steps: &'a [Step]) -> Option<Way<'a>> {
    let why = Explanation::of(failure.filter(|_| status.is_failing())?, steps);
    Some((status, why.step.map(|(number, _)| number), why.message.map(significant_part), [why.expected, why.actual]))
}

/// The number of the attempt that decided the run's status. It is the last, unless the start times say otherwise.
pub fn deciding_attempt(run: &Run) -> usize {
    let is_later = |other: &&Attempt| other.started_at.zip(run.started_at).is_some_and(|(other, own)| other > own);
    run.attempts.len() + 1 - run.attempts.iter().rev().take_while(is_later).count()
}

impl<'r> TestEvidence<'_, '_, 'r> {
    /// Puts `deciding`, the blocks of the attempt that decided the status, together with the other attempts.
    pub(super) fn with_other_attempts(&mut self, deciding: Vec<Block>) -> Vec<Block> {
        let language = self.builder.language;
        let (run, own_number) = (self.run, deciding_attempt(self.run));
        if run.attempts.is_empty() {
            return deciding;
        }
        let mut ways = HashMap::new();
        ways.extend(way(run.status, run.failure.as_deref(), &run.steps).map(|way| (way, own_number)));
        let mut tabs = Vec::new();
        for (number, attempt) in (1..).filter(|number| *number != own_number).zip(&run.attempts) {
            let first = way(attempt.status, attempt.failure.as_deref(), &attempt.steps)
                .map(|way| *ways.entry(way).or_insert(number));
            let blocks = self.attempt(number, attempt, first.filter(|first| *first != number));
            tabs.push(Tab { title: title(language, number), marker: attempt.status.into(), blocks });
        }
        // The attempt itself passed. It is the test that is flaky.
        let marker = Marker::from(match run.status {
            Status::Warning if run.failure.is_none() => Status::Passed,
            status => status,
        });
        tabs.insert(own_number - 1, Tab { title: title(language, own_number), marker, blocks: deciding });
        vec![Block::Tabs(Tabs { tabs, main: own_number - 1 })]
    }

    fn attempt(&mut self, number: usize, attempt: &'r Attempt, same_as: Option<usize>) -> Vec<Block> {
        let language = self.builder.language;
        let Attempt { status, started_at, duration, failure, steps, attachments, stdout, stderr } = attempt;
        let class = failure.as_ref().and_then(|failure| failure.class).filter(|_| same_as.is_none());
        let details = join_with_dots([
            same_as.map(|other| say!(language, "It failed in the same way as attempt {other}.", other).into()),
            started_at.map(|time| self.builder.time(time).into()),
            duration.map(|time| language.duration(time).into()),
            class.map(|class| language.get(class.label()).into()),
        ]);
        let mut blocks = self.heading_with_details(title(language, number), (*status).into(), details);

        let listed = outline(steps);
        self.enter(Scope::Attempt(number), &listed, attachments, false);
        self.output = [stdout.as_ref(), stderr.as_ref()];
        if same_as.is_some() {
            self.news_in_steps(&listed, &mut blocks);
        } else {
            let failure = failure.as_deref().map(|failure| FailureText::new(language, failure, steps));
            blocks.append(&mut self.steps_and_failure(&listed, failure.as_ref()));
        }
        blocks.append(&mut self.attachments(attachments, None).into_blocks());
        let is_new =
            |own: &&Text| ![&self.run.stdout, &self.run.stderr].iter().any(|shown| shown.as_ref() == Some(own));
        blocks.append(&mut self.builder.output(stdout.as_ref().filter(is_new), stderr.as_ref().filter(is_new), 18));
        blocks
    }

    /// What the steps of a repeated failure add: screenshots that differ from all that are shown, and other files.
    /// Its frames are left to its trace, because no two traces have the same.
    fn news_in_steps(&mut self, steps: &[ListedStep<'r>], blocks: &mut Vec<Block>) {
        let language = self.builder.language;
        fn collect<'s, 'r>(steps: &'s [ListedStep<'r>], found: &mut Vec<(&'s ListedStep<'r>, &'r Attachment)>) {
            for step in steps {
                collect(&step.steps, found);
                found.extend(step.attachments.iter().filter(|file| !file.from_trace).map(|file| (step, *file)));
            }
        }
        let (mut found, mut pictures, mut files) = (Vec::new(), Vec::new(), Vec::new());
        collect(steps, &mut found);
        for (ListedStep { step, number, .. }, attachment) in found {
            if !self.builder.shows_as_picture(attachment) {
                files.push(self.file_fact(attachment));
                continue;
            }
            for mut picture in self.attachments([attachment], Some((number, &step.title))).pictures {
                (picture.name, picture.has_caption) =
                    (say!(language, "At the end of step {number}", number).into(), true);
                pictures.push(picture);
            }
        }
        blocks.extend((!pictures.is_empty()).then_some(Block::Pictures(pictures)));
        blocks.extend(Block::facts(files));
    }

    /// In a chapter, the details stand in the heading's line. The heading of a whole part of a report stays short,
    /// for the table of contents.
    fn heading_with_details(&self, title: String, marker: Marker, details: Vec<Span>) -> Vec<Block> {
        let mut text = vec![Span::from(title)];
        if self.level == 1 {
            let note = (!details.is_empty()).then_some(Block::Note(details));
            return [Block::marked_heading(1, text, marker)].into_iter().chain(note).collect();
        }
        text.extend([Span::from("   ")].into_iter().chain(details).map(Span::muted));
        vec![Block::marked_heading(4, text, marker)]
    }
}

fn title(language: &Language, number: usize) -> String {
    say!(language, "Attempt {number}", number)
}
