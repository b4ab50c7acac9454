//! A failure and the output around it.

use alloc::{borrow::Cow, format, vec, vec::Vec};

use super::{Builder, Depth, stack_trace::fold_library_frames};
use crate::{
    analysis::Explanation,
    model::{Failure, Step, Suggestion, Text},
    present::{
        document::{
            Block, Fact, Line, Span,
            compare::{comparison, quoted_values},
        },
        language::{Language, say},
        wording,
    },
};

/// A failure, divided into what every reader needs and the details that a developer needs.
pub struct FailureText<'a> {
    language: &'a Language,
    failure: &'a Failure,
    pub why: Explanation<'a>,
    headline: Option<Cow<'a, str>>,
    /// The expected and the actual value that the message quotes, if the failure has no field for the latter.
    quoted: Option<[(&'a str, &'a str); 2]>,
}

impl<'a> FailureText<'a> {
    pub fn new(language: &'a Language, failure: &'a Failure, steps: &'a [Step]) -> Self {
        let why = Explanation::of(failure, steps);
        let first_line = why.message.and_then(|message| message.trim().lines().next());
        let texts = [why.message, failure.message.as_deref(), failure.trace.as_deref()];
        let quoted = texts.into_iter().flatten().filter(|_| why.actual.is_none()).find_map(quoted_values);
        Self { language, failure, headline: first_line.map(|line| wording::excerpt(line, 600)), quoted, why }
    }

    /// The failure in a sentence that names its step, with the expected and the actual value.
    pub fn summary(&self) -> Vec<Block> {
        let language = self.language;
        let sentence = language.explanation(&self.why, self.headline.as_deref());
        let sentence = sentence.map_or(Span::from(language.get("No message was recorded.")).muted(), Span::from);
        let target = self.why.step.as_ref().and_then(|(_, step)| step.target.as_ref());
        let mut facts = self.values();
        facts.extend(target.map(|target| Fact::new(language.get("Target"), Span::from(target).mono())));
        [Block::Paragraph(self.with_type(sentence))].into_iter().chain(Block::facts(facts)).collect()
    }

    /// The first line of the message, to stand under the step that failed.
    pub fn headline(&self) -> Option<Block> {
        let language = self.language;
        self.headline.as_deref().map(|headline| Block::Paragraph(self.with_type(language.supplied(headline).into())))
    }

    fn with_type(&self, text: Span) -> Line {
        let is_new = |name: &&Text| !text.text.contains(name.rsplit('.').next().unwrap_or_default());
        // A step may have failed with another error than its test.
        let is_own = self.why.message.is_none_or(|message| {
            let texts = [&self.failure.message, &self.failure.trace];
            texts.iter().all(|text| text.is_none())
                || texts.into_iter().flatten().any(|text| text.contains(message.lines().next().unwrap_or_default()))
        });
        let error_type = self.failure.error_type.as_ref().filter(|_| is_own).filter(is_new);
        [text].into_iter().chain(error_type.map(|name| Span::from(format!(" ({name})")).muted())).collect()
    }

    pub fn values(&self) -> Vec<Fact> {
        let language = self.language;
        match self.quoted {
            Some([(_, expected), (_, actual)]) => comparison(language, Some(expected), Some(actual)),
            None => comparison(language, self.why.expected.map(Text::as_str), self.why.actual.map(Text::as_str)),
        }
    }

    /// The rest of the message, and the stack trace, in about `lines` lines each.
    pub fn details(&self, lines: usize) -> Vec<Block> {
        let language = self.language;
        let Failure { message, trace, error_type: _, suggestion: _, class: _, expected: _, actual: _ } = self.failure;
        let mut texts: Vec<&str> = Vec::new();
        for text in [trace.as_deref(), message.as_deref(), self.why.message].into_iter().flatten() {
            // pytest's trace has the message with `E` before each line.
            let is_in = |longer: &&str| {
                let mut lines = longer.lines();
                longer.contains(text.trim()) || text.lines().all(|line| lines.any(|own| own.ends_with(line.trim())))
            };
            if !texts.iter().any(is_in) {
                texts.insert(0, text);
            }
        }
        let block = |text: &str| {
            let folded = fold_library_frames(language, self.lines_not_shown(text));
            Some(Block::code(language, None, &Text::block(&folded)?, lines))
        };
        texts.into_iter().filter_map(block).collect()
    }

    /// The lines of `text`, without those that the headline and the values repeat.
    fn lines_not_shown(&self, text: &'a str) -> impl Iterator<Item = &'a str> {
        let mut shown: Vec<_> = self.quoted.iter().flatten().map(|(line, _)| *line).collect();
        let mut lines = text.lines().skip_while(|line| line.trim().is_empty()).peekable();
        let error_type = self.failure.error_type.as_deref().unwrap_or_default();
        lines.next_if(|line| {
            let before = self.headline.as_deref().and_then(|headline| line.trim().strip_suffix(headline));
            before.is_some_and(|before| before.is_empty() || before.strip_suffix(": ") == Some(error_type))
        });
        lines.filter(move |line| shown.iter().position(|own| own == line).map(|at| shown.swap_remove(at)).is_none())
    }

    pub fn suggestion(&self) -> Option<Block> {
        let language = self.language;
        let Suggestion { text, model } = self.failure.suggestion.as_ref()?;
        let label = model.as_ref().map_or(language.get("Suggestion").into(), |model| {
            say!(language, "Suggestion, written by a model ({model})", model)
        });
        Some(Block::Quote(vec![Block::Label(vec![Span::from(label).bold()]), Block::Paragraph(vec![text.into()])]))
    }
}

impl Builder<'_> {
    /// The line limit for long text in this document, given the limit `full` of a full report.
    pub(super) fn line_limit(&self, full: usize) -> usize {
        if self.depth == Depth::Full { full } else { full / 3 }
    }

    pub(super) fn error_details(&self, failure: &FailureText) -> Vec<Block> {
        failure.details(self.line_limit(48))
    }

    pub(super) fn output(&self, stdout: Option<&Text>, stderr: Option<&Text>, lines: usize) -> Vec<Block> {
        let language = self.language;
        let streams = [(language.get("Standard output"), stdout), (language.get("Standard error"), stderr)];
        streams
            .into_iter()
            .filter_map(|(label, text)| Some(Block::code(language, Some(label), text?, self.line_limit(lines))))
            .collect()
    }
}
