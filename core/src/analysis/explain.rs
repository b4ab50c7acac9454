//! Why a result failed, put together from its failure and its steps.

use alloc::{format, string::String};

use crate::model::{FailedStep, Failure, FailureClass, Step, Text};

pub struct Explanation<'a> {
    /// The first step that failed, with its number.
    pub step: Option<(String, &'a Step)>,
    /// The failed step's parent, if it has attachments and the failed step has none. The parent is then the step that
    /// the test's author wrote, and the failed step is one that the test runner added.
    parent_step: Option<&'a Step>,
    pub class: FailureClass,
    /// The step's error, else the run's.
    pub message: Option<&'a str>,
    pub expected: Option<&'a Text>,
    pub actual: Option<&'a Text>,
}

impl<'a> Explanation<'a> {
    pub fn of(failure: &'a Failure, steps: &'a [Step]) -> Self {
        let (step, outer) =
            FailedStep::among(steps).map_or((None, None), |found| (Some((found.number, found.step)), found.parent));
        let failed = step.as_ref().map(|(_, step)| *step);
        let own = failed.and_then(|step| step.failure.as_deref());
        let compared = [
            failed.map(|step| (&step.expected, &step.actual)),
            own.map(|own| (&own.expected, &own.actual)),
            Some((&failure.expected, &failure.actual)),
        ];
        let (expected, actual) =
            compared.into_iter().flatten().find(|(a, b)| a.is_some() || b.is_some()).unwrap_or((&None, &None));
        Self {
            step,
            parent_step: outer.filter(|outer| {
                !outer.attachments.is_empty() && failed.is_some_and(|step| step.attachments.is_empty())
            }),
            class: failure.class.unwrap_or(FailureClass::Other),
            message: FailedStep::message(failed, failure),
            expected: expected.as_ref(),
            actual: actual.as_ref(),
        }
    }

    /// The failed step's number, and its title after that of the step which the test's author wrote.
    pub fn step_number_and_title(&self) -> Option<(&str, String)> {
        let (number, step) = self.step.as_ref()?;
        let parent_step = self.parent_step.map(|outer| format!("{} › ", outer.title)).unwrap_or_default();
        Some((number, format!("{parent_step}{}", step.title)))
    }
}
