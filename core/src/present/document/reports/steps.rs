//! Steps, each with its screenshots.

use alloc::{boxed::Box, format, vec, vec::Vec};

use super::{Builder, Depth};
use crate::{
    model::{Attachment, Healing, Step, StepStatus, for_each_step},
    present::{
        document::{self, Block, Fact, Span, Target, compare::comparison},
        wording,
    },
};

/// Which steps show their screenshots.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Screenshots {
    All,
    /// Only steps that did not pass. For the rows of a data-driven run, which repeat the same screens.
    UnlessPassed,
}

impl Builder<'_> {
    pub(super) fn steps(&mut self, steps: &[Step], screenshots: Screenshots, page: Option<&Target>) -> Vec<Block> {
        let mut blocks = Vec::new();
        for_each_step(steps, &mut |number, depth, step| {
            let Step {
                title,
                target,
                status,
                duration,
                expected,
                actual,
                typed_value,
                retries,
                fallback_locator,
                healing,
                soft,
                failure,
                attachments,
                steps: _,
            } = step;
            // After right-to-left words, a left-to-right mark keeps the number before its unit.
            let mark = if title.contains(|c| ('\u{590}'..='\u{8FF}').contains(&c)) { "\u{200E}" } else { "" };
            let mut title = vec![if *status == StepStatus::Fail { Span::from(title).bold() } else { title.into() }];
            title.extend(target.iter().map(|target| Span::from(format!("  {target}")).mono()));
            title.extend(duration.map(|duration| {
                Span::from(format!("  {mark}{}", wording::duration(duration).replace(' ', "\u{A0}"))).muted()
            }));

            let mut body = Vec::new();
            let failure = failure.as_deref();
            body.extend(
                failure
                    .and_then(|failure| failure.headline())
                    .map(|headline| Block::Paragraph(vec![(&*wording::excerpt(headline, 600)).into()])),
            );
            let expected = expected.as_ref().or(failure.and_then(|failure| failure.expected.as_ref()));
            let actual = actual.as_ref().or(failure.and_then(|failure| failure.actual.as_ref()));
            let quoted = failure.and_then(|failure| document::compare::quoted_values(failure.message.as_deref()?));
            let mut facts = match comparison(
                expected.map(|text| &**text).or(quoted.map(|values| values.0)),
                actual.map(|text| &**text).or(quoted.map(|values| values.1)),
            ) {
                Some(Block::Facts(mut facts)) if *status == StepStatus::Pass => {
                    // A check such as "contains" passes with values that differ.
                    facts.iter_mut().flat_map(|fact| &mut fact.value).for_each(|span| span.style.highlight = None);
                    facts
                }
                Some(Block::Facts(facts)) => facts,
                _ => Vec::new(),
            };
            let code = |label, text: &Option<_>| {
                text.as_ref().map(|text| Fact::new(label, <Span as From<&crate::model::Text>>::from(text).mono()))
            };
            facts.extend(code("Typed", typed_value));
            facts.extend(soft.then(|| Fact::new("Assertion", "Soft: the run went on")));
            facts.extend((*retries > 0).then(|| Fact::new("Retries", wording::number((*retries).into()))));
            facts.extend(code("Fallback", fallback_locator));
            if let Some(Healing { from, to }) = healing {
                facts.extend(code("Healed from", from).into_iter().chain(code("Healed to", to)));
            }
            let (images, files): (Vec<&Attachment>, Vec<_>) =
                attachments.iter().partition(|attachment| self.shows_as_picture(attachment));
            facts.extend(files.into_iter().map(|file| Fact {
                label: super::evidence::kind(file).into(),
                value: super::evidence::file_line(file, page, self.export.assets),
            }));
            body.extend((!facts.is_empty()).then_some(Block::Facts(facts)));

            let shown = screenshots == Screenshots::All || *status != StepStatus::Pass;
            let pictures = images.into_iter().filter(|_| shown).map(|image| self.picture(image)).collect();
            blocks.push(Block::Step(Box::new(document::Step {
                number: number.into(),
                depth,
                marker: (*status).into(),
                title,
                body,
                pictures,
            })));
        });
        blocks
    }

    /// Whether an attachment is shown as a picture. An image that has only a URL is linked instead, because nothing is
    /// ever fetched.
    pub(super) fn shows_as_picture(&self, attachment: &Attachment) -> bool {
        self.depth == Depth::Full && attachment.is_image() && (attachment.size.is_some() || attachment.url.is_none())
    }
}
