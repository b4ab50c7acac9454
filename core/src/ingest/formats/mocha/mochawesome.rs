//! mochawesome's JSON: one for a run of Mocha, or one for each of Cypress's spec files, or those merged.

use alloc::{string::String, vec::Vec};

use serde::Deserialize;
use serde_json::Value;

use super::{Stats, failure};
use crate::{
    base::{Result, Settings},
    ingest::{
        formats::{
            Format, Names, Parser, Results, inline_attachments_limit,
            shared::{annotations, javascript, links},
        },
        syntax::{Outline, RepeatBudget, json},
    },
    model::{Attachment, Duration, NOT_REACHED, Run, Status, SuitePath, Text},
};

pub const FORMAT: Format = Format {
    names: Names {
        must_hold_results: |name| name.is_data("json") && name.lower.starts_with("mochawesome"),
        ..Names::JSON
    },
    limit: inline_attachments_limit,
    ..Format::new("mochawesome", detect, Parser::Text(read)).uncommon()
};

fn detect(outline: &Outline) -> bool {
    outline.has("stats.passes") && outline.has("results")
}

#[derive(Deserialize)]
struct MochawesomeReport {
    stats: Stats,
    #[serde(default)]
    meta: Value,
    /// A spec file without tests is `false`.
    results: Vec<MaybeGroup>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum MaybeGroup {
    Group(Group),
    Empty(#[expect(dead_code, reason = "only its type is checked")] bool),
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Group {
    title: Text,
    file: Option<String>,
    before_hooks: Vec<Test>,
    tests: Vec<Test>,
    suites: Vec<Group>,
    after_hooks: Vec<Test>,
}

/// A test or a hook. Its `code` is the test's source, which a report must not pass on.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Test {
    title: Text,
    uuid: Option<String>,
    duration: Option<f64>,
    pass: bool,
    fail: bool,
    pending: bool,
    err: Value,
    /// What the test added with `addContext`, as JSON in a string.
    context: Option<String>,
}

struct Reader {
    results: Results,
    repeats: RepeatBudget,
}

fn read(text: &str, _: &Settings) -> Result<Results> {
    let report: MochawesomeReport = json::parse(text)?;
    let mut reader = Reader { results: Results::default(), repeats: RepeatBudget::for_file(text.len()) };
    for group in report.results {
        if let MaybeGroup::Group(group) = group {
            reader.group(group, &SuitePath::default(), None)?;
        }
    }
    reader.results.execution.add_runner("Mocha", report.meta["mocha"]["version"].as_str());
    report.stats.apply(&mut reader.results.execution);
    Ok(reader.results)
}

impl Reader {
    fn group(&mut self, group: Group, outer: &SuitePath, file: Option<&Text>) -> Result<()> {
        let own_file = group.file.as_deref().map(|file| file.trim_start_matches(['/', '\\']));
        let (suite, file) = (outer.join(group.title), own_file.and_then(javascript::project_path).or(file.cloned()));
        let scope = Run { suite: suite.clone(), file: file.clone(), ..Run::default() };
        // A failed hook is listed apart from the tests that it stopped.
        let failed = |hooks: Vec<Test>| hooks.into_iter().filter(|hook| hook.fail).map(|hook| (hook, Status::Broken));
        let tests = group.tests.into_iter().map(|test| {
            let passed = if test.pass { Status::Passed } else { Status::Skipped };
            let status = if test.fail { Status::Failed } else { passed };
            (test, status)
        });
        failed(group.before_hooks).chain(tests).try_for_each(|(test, status)| self.test(test, status, &scope))?;
        group.suites.into_iter().try_for_each(|inner| self.group(inner, &suite, file.as_ref()))?;
        failed(group.after_hooks).try_for_each(|(hook, status)| self.test(hook, status, &scope))
    }

    fn test(&mut self, test: Test, status: Status, scope: &Run) -> Result<()> {
        let mut run = Run {
            name: test.title,
            status,
            duration: test.duration.and_then(Duration::from_millis).filter(|_| status != Status::Skipped),
            failure: failure(&test.err).filter(|_| status.is_failing()),
            skip_reason: (status == Status::Skipped && !test.pending).then(|| NOT_REACHED.into()),
            ..scope.clone()
        };
        if let Some(context) = test.context {
            add_context(&mut run, None, &json::parse(&context).unwrap_or(Value::String(context)));
        }
        self.repeats.count(&run)?;
        self.results.test_ids.add(test.uuid.as_deref());
        self.results.execution.runs.push(run);
        Ok(())
    }
}

/// A context is text, a path or address, any value with a title, or a list of those.
fn add_context(run: &mut Run, title: Option<&str>, context: &Value) {
    let is_media_list = title.is_some_and(|title| title.starts_with("cypress-mochawesome-reporter"));
    match context {
        Value::Null => {}
        Value::Array(items) if title.is_none() || is_media_list => {
            items.iter().for_each(|it| add_context(run, title, it))
        }
        Value::Object(fields) if title.is_none() && fields.contains_key("title") => {
            add_context(run, context["title"].as_str(), &context["value"])
        }
        Value::String(text) if links::media(text).is_some() => {
            let media = links::media(text).unwrap_or_default();
            run.attachments.push(Attachment { name: title.filter(|_| !is_media_list).and_then(Text::trimmed), ..media })
        }
        _ if is_media_list => {}
        Value::Array(_) | Value::Object(_) => {
            let inline = Attachment::inline("application/json", alloc::format!("{context:#}").into());
            run.attachments.push(Attachment { name: Text::trimmed(title.unwrap_or("context")), ..inline });
        }
        value => annotations::annotate(run, title.unwrap_or("context"), &json::text(value).unwrap_or_default()),
    }
}
