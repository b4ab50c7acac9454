//! Turns the actions of a trace into steps that read the same in every version of Playwright.

use hashbrown::HashMap;

use super::{
    events::{Action, Call, Events},
    locator,
};
use crate::{
    ingest::formats::playwright::{
        outcome::Fault,
        steps::{self, StepList},
    },
    model::{Duration, Step, StepStatus, Text},
};

/// The titles that newer versions give to what older ones call `locator.click` and so on.
const TITLES: [(&str, &str); 20] = [
    ("check", "Check"),
    ("click", "Click"),
    ("dblclick", "Double click"),
    ("dragTo", "Drag and drop"),
    ("fill", "Fill"),
    ("focus", "Focus"),
    ("goBack", "Go back"),
    ("goForward", "Go forward"),
    ("goto", "Navigate"),
    ("hover", "Hover"),
    ("insertText", "Insert"),
    ("newPage", "Create page"),
    ("press", "Press"),
    ("pressSequentially", "Type"),
    ("reload", "Reload"),
    ("selectOption", "Select option"),
    ("setInputFiles", "Set input files"),
    ("tap", "Tap"),
    ("type", "Type"),
    ("uncheck", "Uncheck"),
];

/// The assertions whose expected value is shown. It is on the screen, whereas another's could be a token or a password.
const VISIBLE_MATCHERS: [&str; 5] = ["toHaveText", "toContainText", "toHaveTitle", "toHaveURL", "toHaveCount"];

/// Finds the call to the browser that a step made.
pub struct Calls<'a> {
    by_step: HashMap<&'a str, usize>,
    by_wall_time: HashMap<u64, usize>,
}

impl<'a> Calls<'a> {
    pub fn new(calls: &'a [Call]) -> Self {
        // If a step made several calls, the last one counts.
        let indexed = || calls.iter().enumerate();
        let old = indexed().filter(|(_, call)| call.step.is_none());
        Self {
            by_step: indexed().map(|(index, call)| (call.step.as_deref().unwrap_or(&call.action.id), index)).collect(),
            by_wall_time: old.filter_map(|(index, call)| Some((call.action.wall_time?, index))).collect(),
        }
    }

    pub fn of(&self, step: &Action) -> Option<usize> {
        self.by_step.get(&*step.id).or_else(|| self.by_wall_time.get(&step.wall_time?)).copied()
    }
}

/// One step for each of `events.steps`, at the same index.
pub fn list(events: &Events, has_failed: bool) -> StepList {
    let (mut list, mut indexes, calls) = (StepList::default(), HashMap::new(), Calls::new(&events.calls));
    for action in &events.steps {
        let call = calls.of(action).map(|index| &events.calls[index].action);
        let status = match action.end {
            _ if action.error.is_some() => StepStatus::Fail,
            None if has_failed => StepStatus::Fail,
            Some(_) if !action.is_skipped => StepStatus::Pass,
            _ => StepStatus::Skip,
        };
        let step = Step {
            status,
            duration: action.end.and_then(|end| Duration::from_millis((end - action.start).round())),
            failure: action.error.clone().and_then(Fault::into_failure),
            ..describe(action, call, status)
        };
        let index = list.add(action.parent.as_ref().and_then(|parent| indexes.get(parent).copied()), step);
        let listed = list.get_mut(index);
        listed.attached = action.attachments.iter().filter_map(|file| file.name.clone()).collect();
        listed.is_routine = action.group.is_some();
        indexes.insert(&action.id, index);
    }
    list
}

/// The text that a call typed.
pub fn typed_value(call: &Action) -> Option<&str> {
    let is_typing = matches!(&*call.method, "fill" | "type" | "keyboardType" | "keyboardInsertText");
    call.params.value.as_str().filter(|value| is_typing && !value.is_empty())
}

/// What the action acted on.
pub fn target(action: &Action) -> Option<Text> {
    let locator = action.params.selector.as_str().map(|selector| locator::from_selector(selector).into());
    locator.or_else(|| Text::trimmed(action.params.url.as_str()?))
}

/// A step with the title, target and values of `action`.
fn describe(action: &Action, call: Option<&Action>, status: StepStatus) -> Step {
    // A call that stands for its own step may have no title.
    let written = action.title.clone().unwrap_or_else(|| format!("page.{}", action.method).into());
    let mut step = Step { title: steps::title(&action.method, written), ..Step::default() };
    if let Some(matcher) = step.title.strip_prefix("expect.") {
        step.title = format!("Expect \"{}\"", matcher.replace('.', " ")).into();
    }
    let Some(call) = call else { return Step { target: action.subtitle.clone(), ..step } };
    step.target = action.subtitle.clone().or_else(|| target(call));

    let key = call.params.key.as_str();
    if let Some(value) = typed_value(call).or(key.filter(|key| key.chars().count() == 1)) {
        let verb = title_of(&call.method).unwrap_or(if key.is_some() { "Press" } else { "Type" });
        (step.title, step.typed_value) = (format!("{verb} …").into(), Some(value.into()));
    } else if let Some(title) = step.title.rsplit_once('.').and_then(|(_, method)| title_of(method)) {
        step.title = key.map_or(title.into(), |key| format!("{title} \"{key}\"").into());
    } else if step.title.starts_with("Navigate to \"") {
        step.title = "Navigate".into();
    } else if let Some(at) = [" getBy", " locator("].iter().filter_map(|start| step.title.find(start)).min() {
        // The versions before subtitles end the title with the locator.
        (step.title, step.target) = (step.title[..at].into(), Text::trimmed(&step.title[at..]));
    }
    // `GET "/orders"`
    step.target.take_if(|target| step.title.ends_with(&format!("\"{target}\"")));
    if status == StepStatus::Pass && VISIBLE_MATCHERS.iter().any(|name| step.title.contains(&format!("\"{name}\""))) {
        let expected = action.params.expected.as_str().filter(|text| !matches!(*text, "Object" | "undefined"));
        step.expected = expected.and_then(Text::trimmed);
    }
    step
}

fn title_of(method: &str) -> Option<&'static str> {
    TITLES.iter().find(|(name, _)| *name == method).map(|(_, title)| *title)
}
