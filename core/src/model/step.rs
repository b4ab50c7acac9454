//! The steps of a run.

use core::fmt::Write;

use alloc::{
    borrow::Cow,
    boxed::Box,
    format,
    string::{String, ToString},
};

use serde::{Deserialize, Serialize};

use super::{Attachment, Duration, Failure, List, Text};

/// One step, as it was executed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct Step {
    pub title: Text,
    /// What the step acted on, such as a locator or an address. It is left out where there is none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<Text>,
    pub status: StepStatus,
    #[serde(rename = "durationMs")]
    pub duration: Option<Duration>,
    pub expected: Option<Text>,
    pub actual: Option<Text>,
    /// What the step typed into the page. It is never written to JUnit.
    pub typed_value: Option<Text>,
    /// How often the step was tried again.
    #[serde(default)]
    pub retries: u32,
    /// The locator that found the element after the first one did not.
    pub fallback_locator: Option<Text>,
    pub healing: Option<Healing>,
    /// A soft assertion: the run goes on after it fails.
    #[serde(default)]
    pub soft: bool,
    pub failure: Option<Box<Failure>>,
    /// Screenshots and other files.
    #[serde(default)]
    pub attachments: List<Attachment>,
    #[serde(default)]
    pub steps: List<Step>,
}

impl Step {
    /// The title, with the target where there is one.
    pub fn full_title(&self) -> Cow<'_, str> {
        match &self.target {
            Some(target) => format!("{} {target}", self.title).into(),
            None => self.title.as_str().into(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "UPPERCASE")]
pub enum StepStatus {
    #[default]
    Pass,
    Fail,
    Warn,
    Skip,
    Heal,
}

impl StepStatus {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Pass => "PASS",
            Self::Fail => "FAIL",
            Self::Warn => "WARN",
            Self::Skip => "SKIP",
            Self::Heal => "HEAL",
        }
    }
}

/// A locator that the runner replaced by itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Healing {
    pub from: Option<Text>,
    pub to: Option<Text>,
}

/// The innermost failed step within the first step that failed. Producers also mark all its ancestors as failed.
pub struct FailedStep<'a> {
    /// The step's number in the tree, such as `2.1`.
    pub number: String,
    pub step: &'a Step,
    pub parent: Option<&'a Step>,
}

impl<'a> FailedStep<'a> {
    pub fn among(steps: &'a [Step]) -> Option<Self> {
        steps.iter().enumerate().find_map(|(index, step)| match Self::among(&step.steps) {
            Some(inner) => Some(Self {
                number: format!("{}.{}", index + 1, inner.number),
                parent: inner.parent.or(Some(step)),
                ..inner
            }),
            None => {
                (step.status == StepStatus::Fail).then(|| Self { number: (index + 1).to_string(), step, parent: None })
            }
        })
    }

    /// The error message of the failed `step`, or else that of `outer`, the failure of the enclosing result.
    pub fn message(step: Option<&'a Step>, outer: &'a Failure) -> Option<&'a str> {
        let message = |failure: &'a Failure| failure.message.as_deref().or(failure.headline());
        step.and_then(|step| step.failure.as_deref()).and_then(message).or(message(outer))
    }
}

/// Visits steps in order, each with its number (`2`, `2.1`) and its depth.
pub fn for_each_step<'a>(steps: &'a [Step], visit: &mut dyn FnMut(&str, usize, &'a Step)) {
    fn descend<'a>(steps: &'a [Step], number: &mut String, depth: usize, visit: &mut dyn FnMut(&str, usize, &'a Step)) {
        let outer = number.len();
        for (index, step) in steps.iter().enumerate() {
            number.truncate(outer);
            _ = write!(number, "{}{}", if depth == 0 { "" } else { "." }, index + 1);
            visit(number, depth, step);
            descend(&step.steps, number, depth + 1, visit);
        }
    }
    descend(steps, &mut String::new(), 0, visit);
}
