//! Moves the text that a step typed out of the step's title, because a title does not show whether that text is a
//! password.

use alloc::{format, vec::Vec};

use crate::{
    base::{MASK, settings::Masks},
    ingest::{
        formats::{Results, allure::AllureFile, playwright},
        mask::{self, Secret},
    },
    model::{
        Step, Text,
        walk::{Visitor, Walk},
    },
};

pub fn move_out_of_titles(results: &mut Results, masks: &Masks) {
    let mut mover = TypedValueMover { show: masks.show_typed_values, secrets: &mut results.secrets, test: None };
    for run in &mut results.execution.runs {
        mover.test = Some(run.name.clone());
        run.steps.walk(&mut mover);
        run.attempts.walk(&mut mover);
    }
    if let Some(AllureFile::Container(container)) = &mut results.allure_file {
        container.before.walk(&mut mover);
        container.after.walk(&mut mover);
    }
}

/// For steps that are added to the test `name` after its file was read.
#[cfg(feature = "archive")]
pub fn move_out_of_steps(steps: &mut [Step], name: &Text, masks: &Masks, secrets: &mut Vec<Secret>) {
    steps.walk(&mut TypedValueMover { show: masks.show_typed_values, secrets, test: Some(name.clone()) });
}

struct TypedValueMover<'a> {
    show: bool,
    secrets: &'a mut Vec<Secret>,
    test: Option<Text>,
}

impl Visitor for TypedValueMover<'_> {
    fn step(&mut self, step: &mut Step) {
        let secret = |value| Secret { value, test: self.test.clone() };
        if let Some(quoted) = mask::typed_argument(&step.title) {
            step.typed_value = Some(Text::new(&step.title[quoted.start + 1..quoted.end - 1]));
            let title = Text::from(format!("{}…{}", &step.title[..quoted.start], &step.title[quoted.end..]));
            // An attachment that is named after the step holds the value in its name, and in its file's.
            for attachment in step.attachments.iter_mut().filter(|file| file.name.as_ref() == Some(&step.title)) {
                attachment.name = Some(title.clone());
                self.secrets.extend((!self.show).then(|| secret(playwright::file_stem(&step.title))));
            }
            step.title = title;
        }
        if let Some(value) = step.typed_value.take_if(|_| !self.show) {
            if is_secret(step, &value) {
                self.secrets.push(secret(value.clone()));
            }
            // Robot's and Gherkin's steps may type several values.
            let several = value.split("  ").flat_map(|part| part.split("\" and \"")).filter(|part| *part != &*value);
            self.secrets.extend(several.filter(|part| mask::looks_random(part)).map(|part| secret(part.into())));
            // A table of what was typed may have a column of passwords.
            self.secrets.extend(mask::secrets_in(&value).map(secret));
            step.typed_value = Some(Text::new(MASK));
        }
    }
}

/// Only a likely secret is masked in the rest of the report. An ordinary word, such as a search term, may be part of a
/// test's name.
fn is_secret(step: &Step, typed: &str) -> bool {
    mask::looks_random(typed) || mask::describes_secret_field(&step.full_title())
}

/// The secret that a step typed, for a step that is left out.
pub fn secret_in_title(step: &Step) -> Option<Text> {
    let quoted = mask::typed_argument(&step.title)?;
    let value = &step.title[quoted.start + 1..quoted.end - 1];
    is_secret(step, value).then(|| value.into())
}

/// Whether the title suggests that the step types its parameters or its table into the page.
pub fn may_type(title: &str) -> bool {
    const VERBS: [&str; 9] = ["fill", "type", "enter", "input", "insert", "press", "sendkeys", "keys", "setvalue"];
    let is_verb = |word: &str| {
        VERBS.iter().any(|verb| word.get(..verb.len()).is_some_and(|start| start.eq_ignore_ascii_case(verb)))
    };
    title.split(|c: char| !c.is_alphanumeric()).any(is_verb)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_typed_value() {
        for (title, value) in [
            (r#"Fill "hunter2""#, Some(r#""hunter2""#)),
            (r#"Fill "a"b" getByLabel('Password')"#, Some(r#""a"b""#)),
            (r#"When I type "teapot" into "Search""#, Some(r#""teapot""#)),
            (r#"And I fill in "Password" with "hunter2""#, Some(r#""hunter2""#)),
            ("I enter 'hunter2' into the field", Some("'hunter2'")),
            (r#"When I enter "buyer" and "hunter2" in "Form""#, Some(r#""buyer" and "hunter2""#)),
            (r#"I fill field "Password", "hunter2""#, Some(r#""hunter2""#)),
            ("$(#password) set value(hunter2)", Some("(hunter2)")),
            ("When I enter the user's page and the admin's", None),
            (r#"Then the file type is "PDF""#, None),
            (r#"Click "Fill the basket""#, None),
            (r#"Fill ""#, None),
        ] {
            assert_eq!(mask::typed_argument(title).map(|range| &title[range]), value, "{title}");
        }
    }
}
