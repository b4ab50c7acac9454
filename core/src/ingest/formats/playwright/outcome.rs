//! What Playwright's reports have in common: how an attempt, a test and the whole run ended.

use alloc::{borrow::Cow, boxed::Box, format, string::String, vec::Vec};

use serde::Deserialize;
use serde_json::{Map, Value};

use super::{apply_modifiers, conventions::SKIPS, failure, unexpected_pass};
use crate::{
    ingest::{
        formats::shared::{
            annotations, attempts, labels,
            stated::{self, StatedCounts, Tally},
        },
        syntax::json,
    },
    model::{
        Attachment, Attempt, Caution, Content, Duration, Execution, Failure, Run, Status, Text, Timestamp, Warning,
    },
};

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Annotation {
    r#type: Text,
    description: Value,
}

#[derive(Clone, Default, Deserialize)]
pub struct Fault {
    pub message: Option<Text>,
    #[serde(default, deserialize_with = "json::lenient")]
    pub stack: Option<Text>,
    /// What was thrown, if it was not an `Error`.
    pub value: Option<Text>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct RawAttachment<'a> {
    pub name: Option<Text>,
    pub content_type: Option<Text>,
    pub path: Option<Text>,
    #[serde(borrow)]
    pub body: Option<Body<'a>>,
}

/// An attachment in a blob report. Older versions also write a `body`, as a list of numbers.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BlobAttachment<'a> {
    name: Option<Text>,
    content_type: Option<Text>,
    path: Option<Text>,
    #[serde(borrow)]
    base64: Option<Body<'a>>,
}

/// An attachment's body. It is borrowed, because bodies make up most of a large file.
#[derive(Deserialize)]
pub struct Body<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// Standard output or error, which comes in pieces of text and of base64.
#[derive(Default)]
pub struct Output(Vec<u8>);

/// An attempt with the status that it has in a test which `expected` to end as it says.
pub fn attempt(status: Option<&str>, expected: &str, failure: Option<Box<Failure>>) -> Attempt {
    let (status, failure) = match status {
        Some("skipped") => (Status::Skipped, failure),
        Some("interrupted") | None => (Status::Cancelled, failure),
        Some(status) if status == expected => (Status::Passed, failure),
        Some("passed") => (Status::Failed, failure.or(unexpected_pass())),
        Some(_) => (Status::Failed, failure),
    };
    Attempt { status, failure, ..Attempt::default() }
}

/// How a test with these annotations is meant to end, for a report that does not say.
pub fn expected_status(annotations: &[Annotation]) -> &'static str {
    let has = |names: &[&str]| annotations.iter().any(|annotation| names.contains(&&*annotation.r#type));
    match (has(&SKIPS), has(&["fail"])) {
        (true, _) => "skipped",
        (_, true) => "failed",
        _ => "passed",
    }
}

/// Gives `run` its annotations, attempts and status.
pub fn complete(run: &mut Run, expected: &str, is_unexpected: bool, notes: &[Annotation], attempts: Vec<Attempt>) {
    notes.iter().for_each(|annotation| annotation.apply(run));
    // A test that was meant to run, and has no result, was never reached.
    run.status = if expected == "skipped" { Status::Skipped } else { Status::Cancelled };
    attempts::set_attempts(run, attempts);
    if is_unexpected && run.status != Status::Cancelled {
        run.status = Status::Failed;
    }
    apply_modifiers(run);
    if run.status == Status::Passed && expected != "passed" {
        run.cautions.push(Caution::ExpectedFailure);
    }
}

/// The failure of an attempt with these errors: the first one's message, and the stacks of all.
pub fn first_failure(errors: impl IntoIterator<Item = Fault>) -> Option<Box<Failure>> {
    let mut failures: Vec<_> = errors.into_iter().filter_map(Fault::into_failure).collect();
    if failures.len() > 1 {
        let texts: Vec<_> = failures.iter().filter_map(|it| it.trace.as_deref().or(it.message.as_deref())).collect();
        failures[0].trace = Text::block(&texts.join("\n\n"));
    }
    failures.into_iter().next()
}

pub fn set_times(execution: &mut Execution, start: Option<Timestamp>, millis: Option<f64>) {
    execution.started_at = start;
    execution.duration = millis.and_then(Duration::from_millis);
    let end = start.zip(execution.duration);
    execution.ended_at = end.and_then(|(start, time)| Timestamp::from_millis(start.millis() + time.millis() as i64));
}

/// Applies the user's own metadata entries, and the Playwright entries that identify the commit, branch and build.
pub fn apply_metadata(execution: &mut Execution, metadata: &Map<String, Value>) {
    let own = metadata.iter().filter(|(name, value)| {
        !value.is_object() && !["actualWorkers", "totalTime", "gitDiff"].contains(&name.as_str())
    });
    let nested =
        [("gitCommit", "hash"), ("ci", "commitHash"), ("ci", "branch"), ("gitCommit", "branch"), ("ci", "buildHref")];
    let nested = nested
        .into_iter()
        .filter_map(|(outer, inner)| Some((format!("{outer}.{inner}"), metadata.get(outer)?.get(inner)?)));
    let all = own.map(|(name, value)| (name.clone(), value)).chain(nested);
    labels::apply_metadata(execution, all.filter_map(|(name, value)| Some((name.into(), json::text(value)?))));
}

/// Compares the number of tests that the report calls unexpected with the failures that it lists.
pub fn check_unexpected(execution: &mut Execution, unexpected: u64) {
    // Older versions count an interrupted test as unexpected.
    let cancelled = execution.runs.iter().filter(|run| run.status == Status::Cancelled).count() as u64;
    let stated = StatedCounts::new(0, unexpected.saturating_sub(cancelled));
    stated.check(Tally::of(&execution.runs), &mut execution.warnings);
}

/// For a run with `failOnFlakyTests`: warns if a test was flaky.
pub fn forbid_flaky(execution: &mut Execution) {
    let is_flaky = |run: &&Run| run.status.is_passing() && run.attempts.iter().any(|it| it.status.is_failing());
    let tests = execution.runs.iter().filter(is_flaky).count() as u64;
    execution.warnings.extend((tests > 0).then(|| Warning::FlakyForbidden { file: Text::default(), tests }));
}

impl Annotation {
    pub fn apply(&self, run: &mut Run) {
        annotations::annotate(run, &self.r#type, &json::text(&self.description).unwrap_or_default());
    }
}

impl Fault {
    pub fn into_failure(self) -> Option<Box<Failure>> {
        failure(self.message.or(self.value).as_deref(), self.stack.as_deref())
    }

    /// For an error outside the tests. A file that does not load, or a global timeout, leaves tests out of the report.
    pub fn into_warning(self) -> Warning {
        stated::runner_error(self.into_failure().as_ref().and_then(|failure| failure.headline()))
    }
}

impl RawAttachment<'_> {
    /// For the reports in which a body is base64.
    pub fn into_attachment(self) -> Option<Attachment> {
        let inline = |body: Body| Attachment::from_base64(self.content_type.as_deref().unwrap_or_default(), &body.0);
        let file = |path: Text| Attachment { media_type: self.content_type.clone(), ..Attachment::at(&path) };
        Some(Attachment { name: self.name, ..self.body.and_then(inline).or(self.path.map(file))? })
    }
}

impl BlobAttachment<'_> {
    pub fn into_attachment(self) -> Option<Attachment> {
        let Self { name, content_type, path, base64: body } = self;
        RawAttachment { name, content_type, path, body }.into_attachment()
    }
}

impl Output {
    pub fn push(&mut self, piece: &str, is_base64: bool) {
        if !is_base64 {
            self.0.extend_from_slice(piece.as_bytes());
        } else if let Some(Content::Inline(bytes)) = Attachment::from_base64("", piece).map(|decoded| decoded.content) {
            self.0.extend_from_slice(&bytes);
        }
    }

    pub fn text(&self) -> Option<Text> {
        Text::block(&String::from_utf8_lossy(&self.0))
    }
}
