//! The report of Playwright's `json` reporter.

use alloc::{string::String, vec::Vec};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{
    identify,
    outcome::{self, Annotation, Fault, Output, RawAttachment},
};
use crate::{
    base::{Result, Settings},
    ingest::{
        formats::{
            Attached, FileName, Format, Names, Parser, Results, inline_attachments_limit,
            shared::{annotations, steps},
        },
        syntax::{Outline, RepeatBudget, json},
    },
    model::{Attempt, Duration, Execution, List, Run, Step, StepStatus, Text, Timestamp},
};

pub const FORMAT: Format = Format {
    // A trace contains whatever the page loaded, which could be mistaken for results.
    names: Names { attached, marks_attachment_archive: |name| name.written.ends_with(".trace"), ..Names::JSON },
    limit: inline_attachments_limit,
    first_keys: &["config", "suites"],
    expanded_keys: &["config"],
    runner: Some("Playwright"),
    ..Format::new("playwright", detect, Parser::Text(read))
};

fn detect(outline: &Outline) -> bool {
    // A large file is detected from its first bytes, which may end inside `config`.
    let by_config = outline.has("config.forbidOnly") && outline.has_any(&["config.rootDir", "config.globalSetup"]);
    !outline.array && (by_config || (outline.has("config.rootDir") && outline.has("suites")))
}

fn attached(name: &FileName) -> Option<Attached> {
    match name.folder() {
        Some("attachments") if name.has_hash() => Some(Attached::ByName),
        Some("resources") if name.has_hash() => Some(Attached::ById("a Playwright report")),
        Some("data") if name.has_hash() => Some(Attached::Copy),
        _ => None,
    }
}

#[derive(Deserialize)]
struct PlaywrightReport<'a> {
    config: Config,
    #[serde(borrow)]
    suites: Vec<Group<'a>>,
    #[serde(default)]
    errors: List<Fault>,
    stats: Option<Stats>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Config {
    #[serde(default, deserialize_with = "json::lenient")]
    version: Option<Text>,
    #[serde(default, deserialize_with = "json::lenient")]
    fail_on_flaky_tests: bool,
    /// If `--fail-on-flaky-tests` is given on the command line, it may appear only here.
    #[serde(default, deserialize_with = "json::lenient")]
    argv: List<Text>,
    #[serde(default, deserialize_with = "json::lenient")]
    metadata: Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stats {
    start_time: Option<Text>,
    duration: Option<f64>,
    #[serde(default)]
    unexpected: Value,
}

/// A file or `describe` block, which contains groups and specs, or a spec, which contains one test for each project.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Group<'a> {
    title: Text,
    line: f64,
    tags: List<Text>,
    #[serde(borrow)]
    suites: List<Group<'a>>,
    specs: List<Group<'a>>,
    tests: List<Test<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Test<'a> {
    project_name: Option<Text>,
    expected_status: Option<Text>,
    status: Text,
    #[serde(deserialize_with = "json::lenient")]
    annotations: List<Annotation>,
    #[serde(borrow)]
    results: List<Outcome<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Outcome<'a> {
    status: Option<Text>,
    start_time: Option<Text>,
    duration: Option<f64>,
    error: Option<Fault>,
    errors: List<Fault>,
    stdout: List<Chunk>,
    stderr: List<Chunk>,
    steps: List<RawStep>,
    #[serde(borrow)]
    attachments: List<RawAttachment<'a>>,
}

#[derive(Deserialize)]
struct Chunk {
    text: Option<String>,
    buffer: Option<String>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RawStep {
    title: Text,
    subtitle: Option<Text>,
    duration: Option<f64>,
    error: Option<Fault>,
    steps: List<RawStep>,
}

fn read(text: &str, _: &Settings) -> Result<Results> {
    let PlaywrightReport { config, suites, errors, stats } = json::parse(text)?;
    let mut execution = Execution::default();
    outcome::apply_metadata(&mut execution, &config.metadata);
    execution.add_runner("Playwright", config.version.as_deref());
    if let Some(stats) = &stats {
        outcome::set_times(&mut execution, stats.start_time.as_deref().and_then(Timestamp::parse), stats.duration);
    }
    let mut repeats = RepeatBudget::for_file(text.len());
    for mut file in suites {
        let path = core::mem::take(&mut file.title);
        collect(file, &path, &mut Vec::new(), &mut repeats, &mut execution.runs)?;
    }
    execution.warnings.extend(errors.into_iter().map(Fault::into_warning));
    outcome::check_unexpected(&mut execution, stats.map_or(0, |stats| json::count(&stats.unexpected)));
    if config.fail_on_flaky_tests || config.argv.iter().any(|argument| **argument == *"--fail-on-flaky-tests") {
        outcome::forbid_flaky(&mut execution);
    }
    Ok(Results { execution, ..Results::default() })
}

fn collect(
    group: Group,
    file: &str,
    titles: &mut Vec<Text>,
    repeats: &mut RepeatBudget,
    runs: &mut Vec<Run>,
) -> Result<()> {
    titles.push(group.title);
    for test in group.tests {
        let mut run = identify(file, titles.iter().map(Text::as_str), test.project_name.as_deref());
        group.tags.iter().for_each(|tag| annotations::tag(&mut run, tag));
        repeats.count(&run)?;
        runs.push(test.complete(run));
    }
    // The report lists a group's specs before its child groups, but they run in source order.
    let mut children: Vec<_> = group.specs.into_iter().chain(group.suites).collect();
    children.sort_by_key(|child| child.line as u64);
    children.into_iter().try_for_each(|child| collect(child, file, titles, repeats, runs))?;
    titles.pop();
    Ok(())
}

impl Test<'_> {
    fn complete(self, mut run: Run) -> Run {
        let expected = self.expected_status.as_deref().unwrap_or("passed");
        let attempts = self.results.into_iter().map(|result| result.into_attempt(expected)).collect();
        outcome::complete(&mut run, expected, *self.status == *"unexpected", &self.annotations, attempts);
        run
    }
}

impl Outcome<'_> {
    fn into_attempt(self, expected: &str) -> Attempt {
        // `error` is the first of `errors`. Soft assertions and hooks add more, each with its stack in its message.
        let all: Vec<_> = self.errors.iter().filter_map(|error| error.message.as_deref()).collect();
        let trace = (all.len() > 1).then(|| all.join("\n\n").into());
        let first = self.error.or(self.errors.into_iter().next());
        let failure = first.and_then(|first| Fault { stack: trace.or(first.stack), ..first }.into_failure());
        let attempt = outcome::attempt(self.status.as_deref(), expected, failure);
        let mut steps: List<Step> = self.steps.into_iter().map(RawStep::into_step).collect();
        steps::drop_repeated_errors(&mut steps, attempt.failure.as_deref());
        let attachments = self.attachments.into_iter().filter_map(RawAttachment::into_attachment).collect();
        Attempt {
            started_at: self.start_time.as_deref().and_then(Timestamp::parse),
            duration: self.duration.and_then(Duration::from_millis),
            attachments: steps::attach_to_steps(&mut steps, attachments),
            steps,
            stdout: output(&self.stdout),
            stderr: output(&self.stderr),
            ..attempt
        }
    }
}

fn output(chunks: &[Chunk]) -> Option<Text> {
    let mut output = Output::default();
    for Chunk { text, buffer } in chunks {
        text.iter().for_each(|text| output.push(text, false));
        buffer.iter().for_each(|buffer| output.push(buffer, true));
    }
    output.text()
}

impl RawStep {
    fn into_step(self) -> Step {
        Step {
            title: self.title,
            target: self.subtitle,
            status: if self.error.is_some() { StepStatus::Fail } else { StepStatus::Pass },
            duration: self.duration.and_then(Duration::from_millis),
            failure: self.error.and_then(Fault::into_failure),
            steps: self.steps.into_iter().map(Self::into_step).collect(),
            ..Step::default()
        }
    }
}
