//! Playwright's HTML report. The page ends with a zip in base64, which has `report.json` and the details of each test
//! file. Attachments are in the folder `data` beside it.

use std::io::{Cursor, Read};

use serde::Deserialize;
use serde_json::{Map, Value};
use zip::ZipArchive;

use super::{
    blob::Location,
    identify,
    outcome::{self, Annotation, Fault, RawAttachment},
    steps::StepList,
};
use crate::{
    base::{Code, Error, Result, Settings},
    ingest::{
        formats::{Format, Names, Parser, Results, shared::annotations},
        mask::Secret,
        syntax::{Outline, RepeatBudget, UnpackBudget, json},
    },
    model::{Attachment, Attempt, Content, Duration, Execution, Run, Step, StepStatus, Text, Timestamp},
};

pub const FORMAT: Format = Format {
    names: Names {
        must_hold_results: |name| name.lower == "index.html" && name.folder() == Some("playwright-report"),
        ..Names::NONE
    },
    unpacked_size,
    runner: Some("Playwright"),
    ..Format::new("playwright-html", detect, Parser::Text(read)).verbose().uncommon()
};

fn detect(outline: &Outline) -> bool {
    outline.head.trim_start().starts_with('<') && outline.head.contains("<title>Playwright Test Report</title>")
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Summary {
    #[serde(deserialize_with = "json::lenient")]
    metadata: Map<String, Value>,
    start_time: Option<f64>,
    duration: Option<f64>,
    files: Vec<FileSummary>,
    stats: Stats,
    errors: Vec<Value>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct FileSummary {
    file_id: String,
    file_name: Text,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Stats {
    unexpected: u64,
}

#[derive(Deserialize)]
struct TestFile<'a> {
    #[serde(borrow)]
    tests: Vec<Test<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Test<'a> {
    title: Text,
    path: Vec<Text>,
    project_name: Option<Text>,
    location: Location,
    tags: Vec<Text>,
    annotations: Vec<Annotation>,
    outcome: Text,
    #[serde(borrow)]
    results: Vec<RawResult<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RawResult<'a> {
    status: Option<Text>,
    start_time: Option<Text>,
    duration: Option<f64>,
    /// Text, or in newer versions an object with a `message`.
    errors: Vec<Value>,
    steps: Vec<RawStep>,
    #[serde(borrow)]
    attachments: Vec<RawAttachment<'a>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct RawStep {
    title: Text,
    subtitle: Option<Text>,
    /// Negative if the step never ended.
    duration: f64,
    error: Option<Text>,
    skipped: bool,
    /// How many equal steps in a row this one stands for.
    count: u64,
    attachments: Vec<usize>,
    steps: Vec<RawStep>,
}

fn read(page: &str, settings: &Settings) -> Result<Results> {
    let mut zip = open(page)?;
    let mut budget = UnpackBudget::new(page.len() as u64, &settings.limits);
    let mut entry = |name: &str| -> Result<String> {
        let mut text = String::new();
        let entry = zip.by_name(name).map_err(damaged)?;
        let size = budget.charge(entry.size())?;
        entry.take(size + 1).read_to_string(&mut text).map_err(damaged)?;
        Ok(json::replace_lone_surrogates(&text).into_owned())
    };
    // A line in the packed JSON would be taken for a line of the page.
    let without_line = |error| Error { line: None, ..error };
    let summary: Summary = json::parse(&entry("report.json")?).map_err(without_line)?;
    let (mut execution, mut secrets) = (Execution::default(), Vec::new());
    outcome::apply_metadata(&mut execution, &summary.metadata);
    let start = summary.start_time.and_then(|millis| Timestamp::from_millis(millis as i64));
    outcome::set_times(&mut execution, start, summary.duration);
    let mut repeats = RepeatBudget::for_file(page.len());
    for FileSummary { file_id, file_name } in summary.files {
        let text = entry(&format!("{file_id}.json"))?;
        let TestFile { mut tests } = json::parse(&text).map_err(without_line)?;
        // The order of the JSON report: by line, and then by project.
        tests.sort_by_key(|test| test.location.line);
        for test in tests {
            let run = test.into_run(&file_name, &mut secrets);
            repeats.count(&run)?;
            execution.runs.push(run);
        }
    }
    execution.warnings.extend(summary.errors.iter().map(|error| fault(error).into_warning()));
    outcome::check_unexpected(&mut execution, summary.stats.unexpected);
    Ok(Results { execution, secrets, ..Results::default() })
}

/// The zip is the value of a script's variable in older versions, and the text of an element in newer ones.
fn open(page: &str) -> Result<ZipArchive<Cursor<Vec<u8>>>> {
    const START: &str = "data:application/zip;base64,";
    let rest = &page[memchr::memmem::rfind(page.as_bytes(), START.as_bytes()).ok_or_else(Error::cut_off)?..];
    let end = memchr::memchr3(b'"', b'\'', b'<', rest.as_bytes()).ok_or_else(Error::cut_off)?;
    match Attachment::from_data_url(&rest[..end]).map(|zip| zip.content) {
        Some(Content::Inline(zip)) => {
            ZipArchive::new(Cursor::new(std::sync::Arc::unwrap_or_clone(zip))).map_err(damaged)
        }
        _ => Err(damaged("it is not base64")),
    }
}

fn unpacked_size(page: &[u8]) -> Option<u64> {
    open(str::from_utf8(page).ok()?).ok()?.decompressed_size()?.try_into().ok()
}

fn damaged(cause: impl core::fmt::Display) -> Error {
    Error::new(Code::Malformed, format!("the results in the page are damaged ({cause})")).hint("write the report again")
}

/// An error as the terminal shows it: the message, then the quoted source, and then the stack.
fn fault(error: &Value) -> Fault {
    let text = json::text(error.get("message").unwrap_or(error)).unwrap_or_default();
    let message: Vec<_> = text.lines().take_while(|line| !line.starts_with("    at ")).collect();
    let has_stack = message.len() < text.lines().count();
    let message = Text::block(message.join("\n").split("\n\n   at ").next().unwrap_or_default());
    Fault { message, stack: has_stack.then_some(text), value: None }
}

impl Test<'_> {
    fn into_run(self, file: &str, secrets: &mut Vec<Secret>) -> Run {
        let titles = self.path.iter().chain([&self.title]).map(Text::as_str);
        let mut run = identify(file, titles, self.project_name.as_deref());
        self.tags.iter().for_each(|tag| annotations::tag(&mut run, tag));
        let expected = outcome::expected_status(&self.annotations);
        let mut typed = Vec::new();
        let attempts = self.results.into_iter().map(|result| result.into_attempt(expected, &mut typed)).collect();
        secrets.extend(typed.into_iter().map(|value| Secret { value, test: Some(run.name.clone()) }));
        outcome::complete(&mut run, expected, *self.outcome == *"unexpected", &self.annotations, attempts);
        run
    }
}

impl RawResult<'_> {
    fn into_attempt(self, expected: &str, secrets: &mut Vec<Text>) -> Attempt {
        // A test can skip itself on a later attempt, which does not turn an earlier pass into a failure.
        let expected = if expected == "skipped" { "passed" } else { expected };
        let mut attempt = Attempt {
            started_at: self.start_time.as_deref().and_then(Timestamp::parse),
            duration: self.duration.and_then(Duration::from_millis),
            ..outcome::attempt(self.status.as_deref(), expected, outcome::first_failure(self.errors.iter().map(fault)))
        };
        let mut steps = StepList::default();
        self.steps.into_iter().for_each(|step| step.add_to(&mut steps, None, &self.attachments));
        for mut raw in self.attachments {
            // A body is text, and not base64.
            match (raw.name.as_deref(), raw.body.take().filter(|_| raw.path.is_none())) {
                (Some("stdout"), Some(body)) => append(&mut attempt.stdout, &body.0),
                (Some("stderr"), Some(body)) => append(&mut attempt.stderr, &body.0),
                (_, Some(body)) => {
                    let inline = Attachment::inline(&raw.content_type.unwrap_or_default(), body.0.as_bytes().into());
                    attempt.attachments.push(Attachment { name: raw.name, ..inline });
                }
                (_, None) => attempt.attachments.extend(raw.into_attachment()),
            }
        }
        secrets.append(&mut steps.finish(&mut attempt, &mut |_, _| {}));
        attempt
    }
}

fn append(output: &mut Option<Text>, more: &str) {
    *output = Text::block(&format!("{}\n{more}", output.as_deref().unwrap_or_default()));
}

impl RawStep {
    fn add_to(self, list: &mut StepList, parent: Option<usize>, attachments: &[RawAttachment]) {
        let step = Step {
            title: self.title,
            target: self.subtitle,
            status: match self.error {
                Some(_) => StepStatus::Fail,
                None if self.skipped || self.duration < 0.0 => StepStatus::Skip,
                None => StepStatus::Pass,
            },
            duration: Duration::from_millis(self.duration),
            failure: super::failure(self.error.as_deref(), None),
            ..Step::default()
        };
        let index = list.add(parent, step);
        list.get_mut(index).count = self.count;
        list.get_mut(index).attached =
            self.attachments.iter().filter_map(|index| attachments.get(*index)?.name.clone()).collect();
        self.steps.into_iter().for_each(|inner| inner.add_to(list, Some(index), attachments));
    }
}
