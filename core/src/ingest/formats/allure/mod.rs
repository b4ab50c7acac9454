//! Allure results: a file for each attempt, containers for fixtures, and `environment.properties`.
//!
//! Each file is parsed separately into an [`AllureFile`]. [`folder::join`] then makes one shard of each folder.

mod environment;
mod folder;
mod global_errors;
mod identity;
mod item;
#[cfg(test)]
mod tests;

use alloc::{boxed::Box, vec, vec::Vec};

pub use self::environment::ENVIRONMENT;
use self::item::Item;
use super::{Attached, FileName, Format, Names, Parser, Results, shared::stated};
use crate::{
    base::{Result, Settings},
    ingest::syntax::{Outline, json},
    model::{Execution, Step, StepStatus, Text},
};

pub const FORMAT: Format = Format {
    names: Names {
        must_hold_results: |name| name.is_data("json") && name.stem().strip_suffix("-result").is_some_and(is_id),
        often_holds_results: |name| name.lower.contains("allure"),
        attached,
        is_internal: |name| name.stem().ends_with("-container") || name.stem().ends_with("-result"),
        ..Names::JSON
    },
    first_keys: FIRST_KEYS,
    join: Some(folder::join),
    ..Format::new("allure", detect, Parser::Text(read))
};

#[rustfmt::skip]
const FIRST_KEYS: &[&str] = &[
    "uuid", "historyId", "testCaseId", "fullName", "name", "status", "statusDetails", "stage", "start", "stop",
    "labels", "links", "steps", "attachments", "parameters", "description",
];

#[derive(Debug)]
pub enum AllureFile {
    /// One attempt, stored as the file's only run. Results with the same history id are attempts at the same test.
    Result {
        uuid: Option<Text>,
        history_id: Option<Text>,
    },
    Container(Box<Container>),
    Environment,
    /// Errors outside any test, or a test that was interrupted. The details are in the file's warnings.
    Globals,
}

#[derive(Debug)]
pub struct Container {
    uuid: Option<Text>,
    /// The UUIDs of the results and containers inside this one.
    children: Vec<Text>,
    /// The fixtures that failed or hold an attachment.
    pub before: Vec<Step>,
    pub after: Vec<Step>,
}

impl Container {
    /// The fixtures that failed.
    fn failures(&self) -> impl Iterator<Item = &Step> {
        self.before.iter().chain(&self.after).filter(|fixture| fixture.status == StepStatus::Fail)
    }
}

impl AllureFile {
    pub fn is_result(&self) -> bool {
        matches!(self, Self::Result { .. })
    }

    pub fn has_failed_fixture(&self) -> bool {
        matches!(self, Self::Container(container) if container.failures().next().is_some())
    }
}

/// Requires a `uuid` or a typical file name, because a generated Allure report has similar files without a `uuid`.
fn detect(outline: &Outline) -> bool {
    let by_content = outline.has("uuid")
        && (outline.has_any(&["historyId", "testCaseId", "befores", "afters"])
            || (outline.has("status") && outline.has("start") && outline.has_any(&["stage", "fullName", "labels"])));
    let by_name = (outline.name.ends_with("-result.json") && outline.has_any(&["historyId", "statusDetails"]))
        || (outline.name.ends_with("-container.json") && outline.has("children"))
        || (outline.name.ends_with("-globals.json") && outline.has("errors"));
    !outline.array && (by_content || by_name)
}

/// Recognises attachments by name. `<uuid>-attachment.json` can contain anything: nothing, half a response, or another
/// tool's report.
fn attached(name: &FileName) -> Option<Attached> {
    if name.written.split_once("-attachment").is_some_and(|(id, _)| id.len() >= 32 && is_id(id)) {
        return Some(Attached::ById("an Allure result"));
    }
    name.path.contains("data/attachments/").then_some(Attached::Copy)
}

fn is_id(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
}

fn read(text: &str, _: &Settings) -> Result<Results> {
    let mut item: Item = json::parse(text)?;
    let (mut secrets, is_interrupted) = (Vec::new(), item.is_interrupted());
    let framework = item.label("framework").cloned();
    let (uuid, history_id) = (item.uuid.take(), item.history_id.take());
    let mut warnings = Vec::new();
    warnings.extend((is_interrupted || item.stage.as_deref() == Some("interrupted")).then(stated::interrupted));
    let (allure_file, runs) =
        if let Some(errors) = item.errors.take().filter(|_| uuid.is_none()).or(is_interrupted.then(Vec::new)) {
            warnings.extend(errors.iter().map(|error| stated::runner_error(error.quote())));
            (AllureFile::Globals, Vec::new())
        } else if item.children.is_some() || item.befores.is_some() || item.afters.is_some() {
            let container = Container {
                uuid,
                children: item.children.unwrap_or_default(),
                before: item::fixtures(item.befores.unwrap_or_default(), &mut secrets),
                after: item::fixtures(item.afters.unwrap_or_default(), &mut secrets),
            };
            (AllureFile::Container(Box::new(container)), Vec::new())
        } else {
            (AllureFile::Result { uuid, history_id }, vec![item.into_run(&mut secrets)])
        };
    let test = runs.first().map(|run| run.name.clone());
    let secrets = secrets.into_iter().map(|value| crate::ingest::mask::Secret { value, test: test.clone() }).collect();
    let mut execution = Execution { runs, warnings, ..Execution::default() };
    framework.iter().for_each(|name| execution.add_runner(name, None));
    Ok(Results { execution, secrets, allure_file: Some(allure_file), ..Results::default() })
}
