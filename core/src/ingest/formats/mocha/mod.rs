//! The reports of Mocha, and so of Cypress: its own JSON and mochawesome's.

pub mod json;
pub mod mochawesome;

use alloc::boxed::Box;

use serde::Deserialize;
use serde_json::Value;

use super::shared::{
    errors,
    stated::{StatedCounts, Tally},
};
use crate::{
    ingest::syntax::json::{count, text},
    model::{Execution, Failure, Text, Timestamp},
};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Stats {
    start: Option<Text>,
    end: Option<Text>,
    failures: Value,
    /// mochawesome's count of failed hooks.
    other: Value,
}

impl Stats {
    fn apply(&self, execution: &mut Execution) {
        [execution.started_at, execution.ended_at] =
            [&self.start, &self.end].map(|time| time.as_deref().and_then(Timestamp::parse));
        let stated = StatedCounts::new(0, count(&self.failures).max(count(&self.other)));
        stated.check(Tally::of(&execution.runs), &mut execution.warnings);
    }
}

/// The failure in a test's `err`, which is an empty object if there is none.
fn failure(error: &Value) -> Option<Box<Failure>> {
    error.as_object().filter(|fields| !fields.is_empty())?;
    let trace = text(&error["stack"]).or_else(|| text(&error["estack"]));
    Some(Box::new(Failure {
        error_type: text(&error["name"]),
        message: text(&error["message"]).or_else(|| errors::message(trace.as_deref()?)),
        expected: error["expected"].as_str().and_then(Text::block),
        actual: error["actual"].as_str().and_then(Text::block),
        trace,
        ..Failure::default()
    }))
}
