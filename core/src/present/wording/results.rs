//! The titles and explanations of results, which the model and the analysis give in English for JSON and JUnit.

use alloc::{borrow::Cow, string::String};

use crate::{
    analysis::{Explanation, history::SuiteName},
    model::{TestKey, TestResult, expected_failure_in},
    present::language::{Language, message, say},
};

/// What readers and the server put into results in place of the words of a test or its runner, and the usual kinds of
/// link.
const STAND_INS: [&str; 11] = [
    message("Issue"),
    message("No keyword was run."),
    message("Private tests"),
    message("Requirement"),
    message("Test run"),
    message("The step is ambiguous."),
    message("The step is pending."),
    message("The step is undefined."),
    message("The test was not reached."),
    message("The tester marked it as failed."),
    message("To do"),
];

impl Language {
    /// Text from the results. It is translated only if it is wholly one of testprint's own stand-ins.
    pub fn supplied<'a>(&'a self, text: &'a str) -> &'a str {
        if self.is_translated() && STAND_INS.contains(&text) { self.get(text) } else { text }
    }

    pub fn skip_reason<'a>(&'a self, reason: &'a str) -> Cow<'a, str> {
        match expected_failure_in(reason) {
            Some("") => self.get("Expected to fail, which the runner counts as skipped").into(),
            Some(why) => say!(self, "Expected to fail, which the runner counts as skipped: {why}", why).into(),
            None => self.supplied(reason).into(),
        }
    }

    /// What stands on the line for a digital signature.
    pub fn signature(&self, meaning: &str) -> &str {
        match meaning {
            "prepared" => self.get("Signed digitally as prepared"),
            "reviewed" => self.get("Signed digitally as reviewed"),
            "approved" => self.get("Signed digitally as approved"),
            _ => self.get("Signed digitally"),
        }
    }

    pub fn suite(&self, suite: &SuiteName) -> SuiteName {
        SuiteName { name: self.supplied(&suite.name).into(), ..suite.clone() }
    }

    pub fn result_title<'a>(&self, result: &TestResult<'a>) -> Cow<'a, str> {
        let title = result.run.title();
        match result.row {
            Some((number, _)) => self.row_title(&title, number as u64).into(),
            None => title,
        }
    }

    pub fn test_title(&self, test: &TestKey) -> String {
        match test.row {
            Some(number) => self.row_title(&TestKey { row: None, ..test.clone() }.title(), number as u64),
            None => test.title(),
        }
    }

    fn row_title(&self, test: &str, number: u64) -> String {
        say!(self, "{test} [row {number}]", test, number)
    }

    /// `Step 7 'Order total': Text did not match`, with `message` as the part after the colon.
    pub fn explanation(&self, why: &Explanation, message: Option<&str>) -> Option<String> {
        let step = why.step_number_and_title();
        self.step_and_message(step.as_ref().map(|(number, title)| (*number, title.as_str())), message)
    }

    pub(super) fn step_and_message(&self, step: Option<(&str, &str)>, message: Option<&str>) -> Option<String> {
        match (step, message.map(|message| self.supplied(message))) {
            (Some((number, title)), Some(message)) => {
                Some(say!(self, "Step {number} '{title}': {message}", number, title, message))
            }
            (Some((number, title)), None) => Some(say!(self, "Step {number} '{title}' failed", number, title)),
            (None, message) => message.map(String::from),
        }
    }
}
