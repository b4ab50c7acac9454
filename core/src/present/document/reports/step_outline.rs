//! The steps that a report lists: all but those that only take a screenshot.

use alloc::{string::String, vec::Vec};

use crate::model::{Attachment, Step, StepStatus};

/// The titles that Playwright, Selenium and Robot Framework's libraries give to taking a screenshot.
const SCREENSHOT_TITLES: [&str; 8] = [
    "screenshot",
    "take screenshot",
    "take a screenshot",
    "takescreenshot",
    "page.screenshot",
    "locator.screenshot",
    "capture page screenshot",
    "capture element screenshot",
];

pub struct ListedStep<'a> {
    pub step: &'a Step,
    /// The step's number among all steps, listed or not, so that it is the same in every output.
    pub number: String,
    /// Its own attachments, and those of the screenshot steps that directly follow it.
    pub attachments: Vec<&'a Attachment>,
    pub steps: Vec<ListedStep<'a>>,
}

pub fn outline(steps: &[Step]) -> Vec<ListedStep<'_>> {
    outline_below("", steps)
}

fn outline_below<'a>(parent: &str, steps: &'a [Step]) -> Vec<ListedStep<'a>> {
    let mut listed: Vec<ListedStep> = Vec::with_capacity(steps.len());
    for (position, step) in (1_usize..).zip(steps) {
        if only_takes_screenshot(step) {
            if let Some(previous) = listed.last_mut() {
                previous.attachments.extend(&step.attachments);
                continue;
            }
            // As the first step it stays if it has a picture, which would otherwise stand beside no step.
            if step.attachments.is_empty() {
                continue;
            }
        }
        let number = [parent, if parent.is_empty() { "" } else { "." }, itoa::Buffer::new().format(position)].concat();
        let steps = outline_below(&number, &step.steps);
        listed.push(ListedStep { step, number, attachments: step.attachments.iter().collect(), steps });
    }
    listed
}

fn only_takes_screenshot(step: &Step) -> bool {
    step.status == StepStatus::Pass
        && step.steps.is_empty()
        && step.expected.is_none()
        && SCREENSHOT_TITLES.iter().any(|title| title.eq_ignore_ascii_case(step.title.trim()))
}

/// The picture that shows a failure, with the number of its step: the last one of the innermost failed step that has
/// any, or else the last of the result's own `attachments`.
pub fn failure_picture<'a, 's>(
    steps: &'s [ListedStep<'a>],
    attachments: &'a [Attachment],
) -> Option<(&'a Attachment, Option<&'s str>)> {
    let is_kept_image = |attachment: &&Attachment| attachment.is_image() && attachment.size.is_some();
    let of_step = steps.iter().find(|step| has_failure(step)).and_then(|failed| {
        let own = || Some((failed.attachments.iter().copied().rfind(is_kept_image)?, Some(&*failed.number)));
        failure_picture(&failed.steps, &[]).or_else(own)
    });
    of_step.or_else(|| Some((attachments.iter().rfind(is_kept_image)?, None)))
}

fn has_failure(listed: &ListedStep) -> bool {
    listed.step.status == StepStatus::Fail || listed.steps.iter().any(has_failure)
}
