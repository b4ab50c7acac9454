//! Steps, each with the pictures that were taken at its end.

use alloc::{string::String, vec, vec::Vec};
use core::ptr;

use super::{evidence::TestEvidence, failure::FailureText, shown_images::Scope, step_outline::ListedStep};
use crate::{
    model::{Attachment, Healing, Step, StepStatus, Text},
    present::{
        document::{self, Block, Fact, Line, Span, compare::comparison},
        language::{Language, say},
    },
};

/// About as many inner steps as fit beside a screenshot.
const MAX_STEPS_BESIDE: usize = 10;

impl<'r> TestEvidence<'_, '_, 'r> {
    /// `failure` is that of the enclosing result. It is shown at the step that it names.
    pub(super) fn steps(&mut self, steps: &[ListedStep<'r>], failure: Option<&FailureText>) -> Vec<document::Step> {
        steps.iter().map(|step| self.step(step, failure)).collect()
    }

    fn step(&mut self, listed: &ListedStep<'r>, failure: Option<&FailureText>) -> document::Step {
        let language = self.builder.language;
        let ListedStep { step, number, attachments, steps } = listed;
        // The inner steps come first, so that one of them gets a picture that it shares with this step.
        let mut steps = self.steps(steps, failure);
        // The rows of a data-driven run repeat the same screens.
        let omits_pictures = matches!(self.scope, Scope::Row(_)) && step.status == StepStatus::Pass;
        let attachments: Vec<&Attachment> = (attachments.iter().copied())
            .filter(|attachment| !(omits_pictures && self.builder.shows_as_picture(attachment)))
            .collect();
        let mut attachments = self.attachments(attachments, Some((number, &step.title)));

        let (headline, mut facts) = result(language, step, failure);
        facts.extend(circumstances(language, step));
        facts.append(&mut attachments.facts);
        let body = headline.into_iter().chain(Block::facts(facts)).chain(attachments.texts).collect();

        let mut pictures = attachments.pictures;
        let count = |steps: &[document::Step]| steps.iter().map(document::Step::count).sum::<usize>();
        if !pictures.is_empty() && (steps.iter().any(document::Step::has_pictures) || count(&steps) > MAX_STEPS_BESIDE)
        {
            steps.push(document::Step {
                title: vec![Span::from(say!(language, "At the end of step {number}", number)).muted()],
                pictures: core::mem::take(&mut pictures),
                ..document::Step::default()
            });
        }
        let (number, marker) = (number.into(), Some(step.status.into()));
        document::Step { number, marker, title: title(language, step), body, steps, pictures }
    }
}

fn title(language: &Language, step: &Step) -> Line {
    let Step { title, target, status, duration, .. } = step;
    // After right-to-left words, a left-to-right mark keeps the number before its unit.
    let has_right_to_left = !title.is_ascii() && title.contains(|c| ('\u{590}'..='\u{8FF}').contains(&c));
    let mark = if has_right_to_left { "\u{200E}" } else { "" };
    let mut line = Vec::with_capacity(if target.is_some() { 4 } else { 2 });
    line.push(if *status == StepStatus::Fail { Span::from(title).bold() } else { title.into() });
    if let Some(target) = target {
        line.extend([Span::from("  ").muted(), Span::from(target).mono()]);
    }
    if let Some(time) = *duration {
        let mut text = String::with_capacity(32);
        text.extend(["  ", mark]);
        text.extend(language.duration(time).chars().map(|c| if c == ' ' { '\u{A0}' } else { c }));
        line.push(Span::from(text).muted());
    }
    line
}

/// What came of the step: its error or the message that it logged, and the expected and the actual value.
fn result(language: &Language, step: &Step, outer: Option<&FailureText>) -> (Option<Block>, Vec<Fact>) {
    if let Some(outer) = outer.filter(|outer| outer.why.step.as_ref().is_some_and(|(_, own)| ptr::eq(*own, step))) {
        return (outer.headline(), outer.values());
    }
    let failure = step.failure.as_deref().filter(|failure| !fails_within(step, failure.headline()));
    let failure = failure.map(|failure| FailureText::new(language, failure, &[]));
    let headline = failure.as_ref().and_then(FailureText::headline);
    let mut values = match (step.expected.as_deref(), step.actual.as_deref()) {
        (None, None) => failure.map(|failure| failure.values()).unwrap_or_default(),
        (None, Some(message)) if headline.is_none() && step.status != StepStatus::Fail && !message.is_empty() => {
            return (Some(Block::note(message)), Vec::new());
        }
        (expected, actual) => comparison(language, expected, actual),
    };
    if step.status == StepStatus::Pass {
        // A check such as "contains" passes with values that differ.
        values.iter_mut().flat_map(|fact| &mut fact.value).for_each(|span| span.style.highlight = None);
    }
    (headline, values)
}

/// Whether an inner step has an error with this headline. Producers copy an error to every step that it ends.
fn fails_within(step: &Step, headline: Option<&str>) -> bool {
    step.steps.iter().any(|inner| {
        inner.failure.as_ref().is_some_and(|failure| failure.headline() == headline) || fails_within(inner, headline)
    })
}

/// How the step was carried out.
fn circumstances(language: &Language, step: &Step) -> impl Iterator<Item = Fact> {
    let Step {
        typed_value,
        retries,
        fallback_locator,
        healing,
        soft,
        // These are in the title, the result and the outline.
        title: _,
        target: _,
        status: _,
        duration: _,
        expected: _,
        actual: _,
        failure: _,
        attachments: _,
        steps: _,
    } = step;
    let code = |label, text: &Option<Text>| text.as_ref().map(|text| Fact::new(label, Span::from(text).mono()));
    let facts = [
        code(language.get("Typed"), typed_value),
        soft.then(|| Fact::new(language.get("Assertion"), language.get("Soft: the run went on"))),
        (*retries > 0).then(|| Fact::new(language.get("Retries"), language.number((*retries).into()))),
        code(language.get("Fallback"), fallback_locator),
        healing.as_ref().and_then(|Healing { from, to: _ }| code(language.get("Healed from"), from)),
        healing.as_ref().and_then(|healing| code(language.get("Healed to"), &healing.to)),
    ];
    facts.into_iter().flatten()
}
