//! Helpers for step trees, for all formats.

use alloc::{boxed::Box, collections::VecDeque, vec::Vec};

use hashbrown::HashMap;

use crate::model::{Attachment, Failure, List, Status, Step, StepStatus, Text};

/// How deep steps may be nested. A reader puts deeper ones beside their parent, because JSON that is nested much
/// further cannot be read back.
pub const MAX_DEPTH: usize = 40;

pub fn status(status: Status) -> StepStatus {
    match status {
        Status::Passed => StepStatus::Pass,
        Status::Warning => StepStatus::Warn,
        Status::Failed | Status::Broken => StepStatus::Fail,
        Status::Skipped | Status::Cancelled | Status::Running => StepStatus::Skip,
    }
}

/// How many steps there are, at any depth.
pub fn count(steps: &[Step]) -> usize {
    steps.iter().map(|step| 1 + count(&step.steps)).sum()
}

/// Visits children before their parent, which is the order in which steps end.
pub fn each_mut(steps: &mut [Step], visit: &mut impl FnMut(&mut Step)) {
    for step in steps {
        each_mut(&mut step.steps, visit);
        visit(step);
    }
}

/// Moves each attachment to the step whose title is its name, and returns the others.
///
/// If several steps have that title, there must be exactly one attachment for each. Otherwise the match is ambiguous,
/// and none is moved.
pub fn attach_to_steps(steps: &mut [Step], attachments: Vec<Attachment>) -> List<Attachment> {
    if steps.is_empty() || attachments.is_empty() {
        return attachments.into();
    }
    #[derive(Default)]
    struct SameTitle {
        steps: usize,
        attachments: usize,
        waiting: VecDeque<Attachment>,
    }
    let mut names: HashMap<Text, SameTitle> = HashMap::new();
    for name in attachments.iter().filter_map(|attachment| attachment.name.clone()) {
        names.entry(name).or_default().attachments += 1;
    }
    each_mut(steps, &mut |step| names.get_mut(&step.title).into_iter().for_each(|name| name.steps += 1));
    let mut rest = List::default();
    for attachment in attachments {
        match attachment.name.as_ref().and_then(|name| names.get_mut(name)) {
            Some(name) if name.steps == 1 || name.steps == name.attachments => name.waiting.push_back(attachment),
            _ => rest.push(attachment),
        }
    }
    each_mut(steps, &mut |step| {
        if let Some(name) = names.get_mut(&step.title) {
            let share = if name.steps == 1 { name.attachments } else { 1 };
            step.attachments.extend((0..share).map_while(|_| name.waiting.pop_front()));
        }
    });
    rest
}

/// Keeps a repeated error only on the innermost step that has it, and its trace only on the test.
pub fn drop_repeated_errors(steps: &mut [Step], of_test: Option<&Failure>) {
    for step in steps {
        let repeats = |own: &mut Box<Failure>| {
            step.steps.iter().filter_map(|inner| inner.failure.as_ref()).any(|inner| inner.message == own.message)
        };
        step.failure.take_if(repeats);
        if let Some((own, test)) = step.failure.as_mut().zip(of_test)
            && own.message.is_some()
            && own.trace == test.trace
        {
            own.trace = None;
        }
        drop_repeated_errors(&mut step.steps, of_test);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_attachment_goes_to_a_step_only_where_its_name_leaves_no_doubt() {
        let mut steps =
            ["dig", "sow", "sow", "weed", "weed"].map(|title| Step { title: title.into(), ..Step::default() });
        let named = |name: &str| Attachment { name: Some(name.into()), ..Attachment::default() };
        let rest = attach_to_steps(&mut steps, ["sow", "weed", "dig", "plan", "sow", "dig"].map(named).into());
        assert_eq!(steps.map(|step| step.attachments.len()), [2, 1, 1, 0, 0]);
        assert_eq!(*rest, ["weed", "plan"].map(named));
    }
}
