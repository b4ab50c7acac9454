//! The `report.jsonl` in a blob report: the events of one shard, one on each line.

use alloc::{borrow::Cow, boxed::Box, string::String, vec::Vec};
use core::mem::take;

use hashbrown::HashMap;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::{
    identify,
    outcome::{self, Annotation, BlobAttachment, Fault, Output},
    steps::{self, StepList},
};
use crate::{
    base::{Code, Error, Result, Settings},
    ingest::{
        formats::{
            Format, Names, Parser, Results, ShardNumber,
            shared::{annotations, stated},
        },
        mask::Secret,
        syntax::{Lines, Outline, RepeatBudget, json},
    },
    model::{Attachment, Attempt, Duration, List, Run, Step, StepStatus, Text, Timestamp},
};

pub const FORMAT: Format = Format {
    names: Names { must_hold_results: |name| name.lower == "report.jsonl", ..Names::NONE },
    runner: Some("Playwright"),
    ..Format::new("playwright-blob", detect, Parser::Lines(read)).verbose().uncommon()
};

fn detect(outline: &Outline) -> bool {
    outline.has("method") && outline.head.contains("\"onBlobReportMetadata\"")
}

#[derive(Deserialize)]
struct Event<'a> {
    #[serde(borrow)]
    method: Cow<'a, str>,
    #[serde(default, borrow)]
    params: Box<Params<'a>>,
}

/// The parameters of every kind of event. Nearly all events are about steps, so the large parameters of the others are
/// boxed: this is moved several times for each line.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Params<'a> {
    #[serde(borrow)]
    result_id: Cow<'a, str>,
    #[serde(borrow)]
    step: RawStep<'a>,
    result: Option<Box<RawResult<'a>>>,
    test: Option<Box<Entry>>,
    attachments: Vec<BlobAttachment<'a>>,
    r#type: Cow<'a, str>,
    data: Cow<'a, str>,
    is_base64: bool,
    error: Option<Box<Fault>>,
    project: Option<Box<Project>>,
    config: Option<Box<Config>>,
    shard: Option<ShardNumber>,
    version: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Config {
    #[serde(deserialize_with = "json::lenient")]
    version: Option<Text>,
    fail_on_flaky_tests: bool,
    #[serde(deserialize_with = "json::lenient")]
    metadata: Map<String, Value>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Project {
    name: Option<Text>,
    suites: Vec<Entry>,
}

/// A file, a `describe` block or a test. The first version of the format has `suites` and `tests` for `entries`.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Entry {
    title: Text,
    test_id: Option<String>,
    location: Option<Location>,
    tags: List<Text>,
    #[serde(deserialize_with = "json::lenient")]
    annotations: Vec<Annotation>,
    expected_status: Option<Text>,
    entries: Vec<Entry>,
    suites: Vec<Entry>,
    tests: Vec<Entry>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Location {
    pub line: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RawResult<'a> {
    id: String,
    status: Option<Text>,
    start_time: Option<f64>,
    duration: Option<f64>,
    errors: Vec<Fault>,
    annotations: Option<Vec<Annotation>>,
    #[serde(borrow)]
    attachments: Vec<BlobAttachment<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RawStep<'a> {
    #[serde(borrow)]
    id: Cow<'a, str>,
    #[serde(borrow)]
    parent_step_id: Cow<'a, str>,
    #[serde(borrow)]
    category: Cow<'a, str>,
    title: Text,
    subtitle: Option<Text>,
    duration: Option<f64>,
    error: Option<Fault>,
    /// Indexes into the attempt's attachments.
    attachments: Vec<usize>,
    annotations: Vec<Annotation>,
}

struct Test {
    run: Run,
    /// The number of its file, and its line.
    place: (usize, u32),
    annotations: Vec<Annotation>,
    expected: Option<Text>,
    attempts: Vec<Attempt>,
}

/// An attempt that has begun and not ended.
#[derive(Default)]
struct OpenAttempt {
    started_at: Option<Timestamp>,
    steps: StepList,
    step_indexes: HashMap<String, usize>,
    attachments: Vec<Option<Attachment>>,
    output: [Output; 2],
}

#[derive(Default)]
struct Reader {
    results: Results,
    tests: Vec<Test>,
    test_indexes: HashMap<String, usize>,
    files: HashMap<Text, usize>,
    open: HashMap<String, OpenAttempt>,
    forbids_flaky: bool,
    /// The status of the whole run, once it has ended.
    status: Option<Text>,
}

fn read(lines: &mut dyn Lines, _: &Settings) -> Result<Results> {
    let mut reader = Reader::default();
    while let Some(line) = lines.next()? {
        if !line.trim().is_empty() {
            reader.event(json::parse(&json::replace_lone_surrogates(line))?, line.len())?;
        }
    }
    Ok(reader.finish())
}

impl Reader {
    fn event(&mut self, Event { method, params }: Event, size: usize) -> Result<()> {
        let execution = &mut self.results.execution;
        match (&*method, self.open.get_mut(&*params.result_id)) {
            ("onStepBegin", Some(open)) => open.begin_step(params.step),
            ("onStepEnd", Some(open)) => open.end_step(params.step),
            ("onAttach", Some(open)) => open.attach(params.attachments),
            ("onStdIO", Some(open)) => {
                open.output[usize::from(params.r#type == "stderr")].push(&params.data, params.is_base64)
            }
            ("onTestBegin", _) => {
                let result = params.result.unwrap_or_default();
                let started_at = result.start_time.and_then(|millis| Timestamp::from_millis(millis as i64));
                self.open.insert(result.id, OpenAttempt { started_at, ..OpenAttempt::default() });
            }
            ("onTestEnd", _) => {
                self.end_attempt(*params.test.unwrap_or_default(), *params.result.unwrap_or_default())?
            }
            ("onError", _) => execution.warnings.push(params.error.unwrap_or_default().into_warning()),
            ("onBlobReportMetadata", _) if params.version > 2 => {
                let cause = alloc::format!("the blob report has version {}, which is not known", params.version);
                return Err(
                    Error::new(Code::UnsupportedVersion, cause).hint("update testprint, or give the JSON report")
                );
            }
            ("onBlobReportMetadata", _) => self.results.shard = params.shard,
            ("onConfigure", _) => {
                let config = params.config.unwrap_or_default();
                self.forbids_flaky |= config.fail_on_flaky_tests;
                outcome::apply_metadata(execution, &config.metadata);
                execution.add_runner("Playwright", config.version.as_deref());
            }
            ("onProject", _) => {
                let Project { name, suites } = *params.project.unwrap_or_default();
                let mut repeats = RepeatBudget::for_file(size);
                for mut file in suites {
                    let path = take(&mut file.title);
                    self.list(file, &path, name.as_deref(), &mut Vec::new(), &mut repeats)?;
                }
            }
            ("onEnd", _) => {
                let RawResult { status, start_time, duration, .. } = *params.result.unwrap_or_default();
                outcome::set_times(execution, start_time.and_then(|it| Timestamp::from_millis(it as i64)), duration);
                self.status = Some(status.unwrap_or_default());
            }
            _ => {}
        }
        Ok(())
    }

    fn list(
        &mut self,
        entry: Entry,
        file: &Text,
        project: Option<&str>,
        titles: &mut Vec<Text>,
        repeats: &mut RepeatBudget,
    ) -> Result<()> {
        titles.push(entry.title);
        if let Some(id) = entry.test_id {
            let mut run = identify(file, titles.iter().map(Text::as_str), project);
            entry.tags.iter().for_each(|tag| annotations::tag(&mut run, tag));
            repeats.count(&run)?;
            let files = self.files.len();
            let place = (*self.files.entry(file.clone()).or_insert(files), entry.location.unwrap_or_default().line);
            self.test_indexes.insert(id, self.tests.len());
            self.tests.push(Test { run, place, annotations: entry.annotations, expected: None, attempts: Vec::new() });
        }
        for inner in entry.entries.into_iter().chain(entry.suites).chain(entry.tests) {
            self.list(inner, file, project, titles, repeats)?;
        }
        titles.pop();
        Ok(())
    }

    fn end_attempt(&mut self, ended: Entry, result: RawResult) -> Result<()> {
        let index = ended.test_id.and_then(|id| self.test_indexes.get(&id)).ok_or_else(|| {
            Error::new(Code::Malformed, "a test ends that the report does not list").hint("write the report again")
        })?;
        let (test, mut open) = (&mut self.tests[*index], self.open.remove(&result.id).unwrap_or_default());
        open.attach(result.attachments);
        test.annotations = result.annotations.unwrap_or(ended.annotations);
        let expected = test.expected.insert(ended.expected_status.unwrap_or_else(|| "passed".into()));
        let mut attempt = Attempt {
            started_at: open.started_at,
            duration: result.duration.and_then(Duration::from_millis),
            attachments: open.attachments.into_iter().flatten().collect(),
            stdout: open.output[0].text(),
            stderr: open.output[1].text(),
            ..outcome::attempt(result.status.as_deref(), expected, outcome::first_failure(result.errors))
        };
        let typed = open.steps.finish(&mut attempt, &mut |_, _| {});
        self.results.secrets.extend(typed.into_iter().map(|value| Secret { value, test: Some(test.run.name.clone()) }));
        test.attempts.push(attempt);
        Ok(())
    }

    fn finish(mut self) -> Results {
        let execution = &mut self.results.execution;
        // The order of the JSON report: by file and line, and then by project.
        self.tests.sort_by_key(|test| test.place);
        for Test { mut run, annotations, expected, attempts, .. } in self.tests {
            let expected = expected.as_deref().unwrap_or(outcome::expected_status(&annotations));
            outcome::complete(&mut run, expected, false, &annotations, attempts);
            execution.runs.push(run);
        }
        if self.forbids_flaky {
            outcome::forbid_flaky(execution);
        }
        match self.status.as_deref() {
            Some("passed") => {}
            Some("failed") => stated::warn_unless_explained(execution, None),
            Some(status) => {
                stated::warn_unless_explained(execution, Some(&alloc::format!("The run's status is “{status}”.")))
            }
            None => execution.warnings.push(stated::interrupted()),
        }
        self.results
    }
}

impl OpenAttempt {
    fn begin_step(&mut self, raw: RawStep) {
        let parent = self.step_indexes.get(&*raw.parent_step_id).copied();
        // A step that never ends keeps this status.
        let step = Step {
            title: steps::title(&raw.category, raw.title),
            target: raw.subtitle,
            status: StepStatus::Skip,
            ..Step::default()
        };
        self.step_indexes.insert(raw.id.into(), self.steps.add(parent, step));
    }

    fn end_step(&mut self, raw: RawStep) {
        let Some(listed) = self.step_indexes.get(&*raw.id).map(|index| self.steps.get_mut(*index)) else { return };
        listed.step.status = match raw.error {
            Some(_) => StepStatus::Fail,
            None if outcome::expected_status(&raw.annotations) == "skipped" => StepStatus::Skip,
            None => StepStatus::Pass,
        };
        listed.step.duration = raw.duration.and_then(Duration::from_millis);
        listed.step.failure = raw.error.and_then(Fault::into_failure);
        let name = |index: &usize| self.attachments.get(*index)?.as_ref()?.name.clone();
        listed.attached = raw.attachments.iter().filter_map(name).collect();
    }

    fn attach(&mut self, attachments: Vec<BlobAttachment>) {
        self.attachments.extend(attachments.into_iter().map(BlobAttachment::into_attachment));
    }
}
