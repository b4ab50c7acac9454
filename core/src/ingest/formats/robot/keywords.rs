//! Keywords and control structures, as steps.

use std::{borrow::Cow, mem::take};

use hashbrown::HashMap;

use super::{html, status::Outcome};
use crate::{
    base::Result,
    ingest::{
        formats::shared::{errors, steps, typed},
        mask,
        syntax::xml::{Element, Xml},
    },
    model::{Attachment, Step, StepStatus, Text},
};

/// What a test, keyword or control structure did and logged.
#[derive(Default)]
pub struct Body {
    pub steps: Vec<Step>,
    pub messages: String,
    pub attachments: Vec<Attachment>,
    error: Option<Text>,
    trace: Option<Text>,
    /// A keyword in it typed a variable's value or used a secret one, which may have come from an argument of this one.
    types_variable: bool,
    depth: usize,
}

/// The keywords that a file has called so far. It calls each many times, and judging a name is slow.
#[derive(Default)]
pub struct Keywords(HashMap<Text, Keyword>);

/// What a keyword's name says about its arguments.
#[derive(Clone, Copy)]
struct Keyword {
    is_typing: bool,
    names_secret_field: bool,
}

impl Keywords {
    fn get(&mut self, title: &Text) -> Keyword {
        *self.0.entry(title.clone()).or_insert_with(|| Keyword {
            is_typing: typed::may_type(title) && !title.contains("Should"),
            names_secret_field: mask::describes_secret_field(title),
        })
    }
}

const STRUCTURES: [&str; 13] =
    ["kw", "for", "iter", "while", "if", "try", "branch", "group", "variable", "return", "break", "continue", "error"];

impl Body {
    /// Reads a child of the element that this is the body of.
    pub fn add(&mut self, xml: &mut Xml, element: &Element, keywords: &mut Keywords) -> Result<()> {
        match element.name() {
            "msg" => self.message(xml, element),
            name if STRUCTURES.contains(&name) => self.step(xml, element, keywords),
            _ => xml.skip(),
        }
    }

    fn message(&mut self, xml: &mut Xml, element: &Element) -> Result<()> {
        let (mut level, mut is_html) = (Cow::default(), false);
        xml.attributes(element, |name, value| match name {
            "level" => level = value,
            "html" => is_html = matches!(&*value, "true" | "yes"),
            _ => {}
        })?;
        let mut text = xml.text()?;
        if is_html {
            let (plain, mut media) = html::read(&text);
            self.attachments.append(&mut media);
            text = plain;
        }
        match &*level {
            "FAIL" => self.error = Text::trimmed(&text),
            "DEBUG" if self.error.is_some() && text.starts_with("Traceback") => self.trace = Text::block(&text),
            // These list the values of all arguments.
            "DEBUG" | "TRACE" => {}
            _ if text.trim().is_empty() => {}
            _ => self.messages.extend([&as_assignment(text.trim()), "\n"]),
        }
        Ok(())
    }

    fn step(&mut self, xml: &mut Xml, element: &Element, keywords: &mut Keywords) -> Result<()> {
        let [name, kind, condition, flavor] = xml.values(element, ["name", "type", "condition", "flavor"])?;
        let (mut body, mut outcome) = (Self { depth: self.depth + 1, ..Self::default() }, Outcome::default());
        let (mut variables, mut arguments) = (Vec::new(), Vec::new());
        while let Some(child) = xml.child()? {
            match child.name() {
                "status" => outcome = Outcome::read(xml, &child)?,
                "arg" | "value" | "pattern" => arguments.push(xml.text()?),
                "arguments" => {
                    while xml.child()?.is_some() {
                        arguments.push(xml.text()?);
                    }
                }
                "var" => {
                    let ([name], value) = (xml.values(&child, ["name"])?, xml.text()?);
                    variables.push(name.map(|name| as_assignment(&format!("{name} = {value}"))).unwrap_or(value));
                }
                _ => body.add(xml, &child, keywords)?,
            }
        }
        self.types_variable |= body.types_variable;
        let (status, name) = (steps::status(outcome.status), name.unwrap_or_default());
        let kind = kind.map(|kind| kind.to_uppercase()).filter(|kind| kind != "KW" && kind != "KEYWORD");
        let (title, mut parts) = match (element.name(), kind.as_deref()) {
            // These only hold their branches.
            ("if" | "try", _) => {
                self.steps.append(&mut body.steps);
                return Ok(());
            }
            ("branch", _) | (_, Some("IF" | "ELSE IF" | "ELSE")) if status == StepStatus::Skip && is_not_run(&body) => {
                return Ok(());
            }
            ("kw", None) => (name, arguments),
            ("kw", Some("FOR")) => ("FOR".into(), vec![name.to_string()]),
            ("kw", Some("FORITEM")) => ("ITERATION".into(), vec![as_assignment(&name)]),
            ("kw", Some(kind)) => (format!("{kind} {name}").into(), arguments),
            ("iter", _) => ("ITERATION".into(), variables),
            ("variable", _) => ("VAR".into(), vec![as_assignment(&format!("{name} = {}", variables.join("  ")))]),
            ("group", _) => (name, Vec::new()),
            (tag, kind) => {
                let head =
                    variables.into_iter().chain([flavor, condition].into_iter().flatten().map(|it| it.to_string()));
                (kind.map_or_else(|| tag.to_uppercase().into(), Text::new), head.chain(arguments).collect())
            }
        };
        let mut step = Step { title, status, duration: outcome.duration, ..Step::default() };
        if element.name() == "kw" {
            // What a keyword logs may hold such a variable's value, without its name.
            let secrets: Vec<_> = parts.iter().flat_map(|argument| secret_variables(argument)).collect();
            if !secrets.is_empty() {
                body.messages.clear();
            }
            // A name in capitals is a global variable's, and so no argument of the keyword around this one.
            self.types_variable |= secrets.iter().any(|name| name.contains(char::is_lowercase));
            self.types_variable |= body.hide_typed_values(keywords.get(&step.title), &mut step, &mut parts);
            body.fold_handled_failures(&step);
        }
        step.target = Text::trimmed(&parts.join("  "));
        if status == StepStatus::Fail && !body.steps.iter().any(|inner| inner.status == StepStatus::Fail) {
            step.failure = errors::with_message(body.error.or_else(|| outcome.text()));
            step.failure.iter_mut().for_each(|failure| failure.trace = body.trace.take());
        }
        (step.actual, step.attachments) = (Text::block(&body.messages), body.attachments.into());
        // Nothing in a step that was not run has a result.
        body.steps.retain(|inner| status != StepStatus::Skip || inner.status != StepStatus::Skip);
        if body.depth < steps::MAX_DEPTH {
            step.steps = take(&mut body.steps).into();
        }
        self.steps.push(step);
        self.steps.append(&mut body.steps);
        Ok(())
    }

    /// Moves the arguments that a keyword may have typed, or passed on to one that did, to its typed value. Returns
    /// whether it typed a variable.
    fn hide_typed_values(&mut self, keyword: Keyword, step: &mut Step, arguments: &mut Vec<String>) -> bool {
        let is_variable = |argument: &String| {
            argument.starts_with(['$', '@', '&', '%'])
                && !argument.contains(' ')
                && (argument.ends_with('}') || argument.starts_with('$'))
        };
        let Keyword { is_typing, names_secret_field } = keyword;
        if !is_typing && !self.types_variable && !names_secret_field {
            return false;
        }
        // The first of several arguments of a library's keyword is the locator.
        let kept = usize::from(is_typing && self.steps.is_empty() && arguments.len() > 1);
        let (variables, literals): (Vec<_>, Vec<_>) = arguments.drain(kept..).partition(is_variable);
        // SeleniumLibrary logs `Typing text 'x' into text field 'y'.`, with the value of a variable.
        let logged = self.messages.split_once("text '").and_then(|(_, rest)| rest.rsplit_once("' into"));
        step.typed_value = Text::trimmed(logged.map_or(&literals.join("  "), |(value, _)| value));
        if is_typing {
            self.messages.clear();
        }
        let has_variable = !variables.is_empty();
        arguments.extend(variables);
        is_typing && has_variable
    }

    /// A keyword such as `Run Keyword And Expect Error` or `Wait Until Keyword Succeeds` passes although one that it ran
    /// failed. It then shows that error as what it saw, and the test passes cleanly, as it does in Robot.
    fn fold_handled_failures(&mut self, step: &Step) {
        if step.status != StepStatus::Pass || self.steps.iter().all(|inner| inner.status != StepStatus::Fail) {
            return;
        }
        let name = step.title.to_lowercase();
        if !name.contains("keyword") || name.contains("warn on failure") {
            return;
        }
        for mut failed in self.steps.extract_if(.., |inner| inner.status == StepStatus::Fail).collect::<Vec<_>>() {
            steps::each_mut(std::slice::from_mut(&mut failed), &mut |inner| {
                self.attachments.extend(take(&mut inner.attachments));
                let error = inner.failure.take().and_then(|failure| failure.message);
                self.messages.extend(error.iter().flat_map(|error| [error.as_str(), "\n"]));
            });
        }
    }
}

/// The variables in `argument` that are named like a secret.
fn secret_variables(argument: &str) -> impl Iterator<Item = &str> {
    // Setting up a search for two characters takes longer than searching most arguments for one.
    (argument.contains('$').then(|| argument.split("${").skip(1)).into_iter().flatten())
        .filter_map(|rest| Some(rest.split_once('}')?.0))
        .filter(|name| mask::mentions_secret(name))
}

fn is_not_run(body: &Body) -> bool {
    body.steps.iter().all(|step| step.status == StepStatus::Skip) && body.messages.is_empty()
}

/// `${password} = x` as `password = x`, which is masked like an assignment in any other text.
fn as_assignment(text: &str) -> String {
    let assignment = text.strip_prefix(['$', '@', '&']).and_then(|rest| rest.strip_prefix('{')?.split_once("} = "));
    assignment.map_or_else(|| text.into(), |(name, value)| format!("{name} = {value}"))
}
