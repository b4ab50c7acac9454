//! One entry of `tests` for each result.

use alloc::{
    borrow::Cow,
    collections::BTreeMap,
    format,
    string::{String, ToString},
    vec::Vec,
};

use serde::Serialize;
use serde_json::{Value, json};

use crate::{
    analysis::Explanation,
    base::Assets,
    ingest::formats::own_ctrf::TestNotes,
    model::{
        Attachment, Attempt, Caution, Content, Duration, Failure, Run, Status, Step, StepStatus, TestResult, Text,
        Timestamp, Verdict, for_each_step,
    },
    write::junit::VERDICT_NAME,
};

#[derive(Default, Serialize)]
struct Extra {
    testprint: TestNotes,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Test<'a> {
    name: Cow<'a, str>,
    #[serde(flatten)]
    outcome: Outcome<'a>,
    raw_status: &'static str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    suite: &'a [Text],
    #[serde(skip_serializing_if = "Option::is_none")]
    file_path: Option<&'a Text>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    tags: &'a [Text],
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    labels: BTreeMap<&'a str, Vec<&'a str>>,
    flaky: bool,
    retries: usize,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    retry_attempts: Vec<Retry<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    steps: Vec<FlatStep>,
    extra: Extra,
}

/// The fields that a test and an attempt both have.
#[derive(Default, Serialize)]
struct Outcome<'a> {
    status: &'static str,
    duration: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    start: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    trace: Option<&'a Text>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stdout: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stderr: Vec<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    attachments: Vec<Value>,
}

#[derive(Serialize)]
struct Retry<'a> {
    attempt: usize,
    #[serde(flatten)]
    outcome: Outcome<'a>,
}

#[derive(Serialize)]
struct FlatStep {
    name: String,
    status: &'static str,
}

/// A synthetic failed test, for an execution that went wrong although none of its tests failed.
pub fn verdict(verdict: &Verdict) -> Test<'static> {
    let message = Some(crate::present::wording::reasons(verdict).collect::<Vec<_>>().join(" "));
    Test {
        name: VERDICT_NAME.into(),
        outcome: Outcome { status: "failed", message, ..Outcome::default() },
        raw_status: verdict.status.as_str(),
        extra: Extra { testprint: TestNotes { verdict: true, ..TestNotes::default() } },
        ..Test::default()
    }
}

pub fn is_flaky(result: &TestResult) -> bool {
    result.status.is_passing() && result.run.cautions.contains(&Caution::Flaky)
}

/// Converts one result. Data that belongs to a data-driven run as a whole is written with its `first` row.
pub fn of<'a>(result: &TestResult<'a>, first: bool, assets: &dyn Assets) -> Test<'a> {
    let Run {
        name,
        suite,
        class_name,
        variant,
        file,
        started_at,
        zone_assumed: _,
        cautions,
        owner,
        tags,
        properties,
        links,
        attempts,
        attachments,
        stdout,
        stderr,
        // These are written through the result.
        status: _,
        duration: _,
        failure: _,
        skip_reason: _,
        steps: _,
        rows: _,
        // CTRF has no place for these.
        version: _,
        private: _,
        database_checks: _,
        narrative: _,
        cost: _,
        // Left out on purpose: variables do not belong in a CI log.
        variables: _,
    } = result.run;
    let mut labels: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    let properties = properties.iter().map(|property| (&*property.name, property.value.as_deref().or(Some(""))));
    let links = links.iter().map(|link| {
        // A requirement's name is its id.
        let id = link.name.as_deref().filter(|_| link.is_to_requirement());
        (link.kind.as_deref().unwrap_or("link"), id.or(link.url.as_deref()).or(link.name.as_deref()))
    });
    for (name, value) in properties.chain(links).chain([("owner", owner.as_deref())]) {
        value.into_iter().for_each(|value| labels.entry(name).or_default().push(value));
    }

    let mut own = outcome(result.status, result.duration, result.failure, result.steps);
    own.start = started_at.map(Timestamp::millis);
    own.message = own.message.or(result.skip_reason().map(Text::to_string));
    own.attachments = files(result.steps, if first { attachments } else { &[] }, assets);
    if first {
        (own.stdout, own.stderr) = (lines(stdout), lines(stderr));
    }
    let retry = |(attempt, earlier): (usize, &'a Attempt)| {
        let Attempt { status, started_at, duration, failure, steps, attachments, stdout, stderr } = earlier;
        let outcome = Outcome {
            start: started_at.map(Timestamp::millis),
            stdout: lines(stdout),
            stderr: lines(stderr),
            attachments: files(steps, attachments, assets),
            ..outcome(*status, *duration, failure.as_deref(), steps)
        };
        Retry { attempt, outcome }
    };
    let whole = result.row.is_none();
    let retry_attempts: Vec<_> = (1..).zip(attempts).filter(|_| whole).map(retry).collect();
    let mut steps = Vec::new();
    for_each_step(result.steps, &mut |_, _, step| {
        let status = match step.status {
            StepStatus::Pass | StepStatus::Warn | StepStatus::Heal => "passed",
            StepStatus::Fail => "failed",
            StepStatus::Skip => "skipped",
        };
        steps.push(FlatStep { name: step.full_title().into_owned(), status });
    });
    let notes = TestNotes {
        name: (whole && variant.is_some()).then(|| name.clone()),
        variant: variant.clone().filter(|_| whole),
        class_name: class_name.clone(),
        cautions: cautions.iter().copied().filter(|_| result.status == Status::Warning).collect(),
        verdict: false,
    };
    Test {
        name: result.title(),
        outcome: own,
        raw_status: result.status.as_str(),
        suite,
        file_path: file.as_ref(),
        tags,
        labels,
        flaky: is_flaky(result),
        retries: retry_attempts.len(),
        retry_attempts,
        steps,
        extra: Extra { testprint: notes },
    }
}

fn outcome<'a>(
    status: Status,
    duration: Option<Duration>,
    failure: Option<&'a Failure>,
    steps: &'a [Step],
) -> Outcome<'a> {
    let message = failure.map(|failure| Explanation::of(failure, steps)).and_then(|why| {
        let compared = [("Expected", why.expected), ("Actual", why.actual)].into_iter();
        let compared = compared.filter_map(|(label, value)| Some(format!("{label}: {}", value?)));
        why.message.map(String::from).into_iter().chain(compared).reduce(|text, line| format!("{text}\n{line}"))
    });
    Outcome {
        status: match status {
            Status::Passed | Status::Warning => "passed",
            Status::Failed | Status::Broken => "failed",
            Status::Skipped | Status::Cancelled => "skipped",
            Status::Running => "pending",
        },
        duration: duration.map_or(0, Duration::millis),
        message,
        trace: failure.and_then(|failure| failure.trace.as_ref()),
        ..Outcome::default()
    }
}

fn lines(output: &Option<Text>) -> Vec<&str> {
    output.iter().flat_map(|text| text.lines()).collect()
}

/// The attachments that have a path or a URL. Those that were embedded in a result file have neither.
fn files(steps: &[Step], own: &[Attachment], assets: &dyn Assets) -> Vec<Value> {
    let mut all = Vec::new();
    for_each_step(steps, &mut |_, _, step| all.extend(&step.attachments));
    let describe = |attachment: &Attachment| {
        let path = match &attachment.content {
            // If masking changed the path, the path on disk contains a secret and must not be written.
            Content::File(path) if attachment.path.as_deref() == Some(path) => {
                assets.disk_path(path).map(Text::from).or(attachment.path.clone())
            }
            _ => attachment.url.clone(),
        }?;
        Some(json!({
            "contentType": attachment.media_type.as_deref().unwrap_or("application/octet-stream"),
            "name": attachment.name.as_deref().unwrap_or("attachment"),
            "path": path,
        }))
    };
    all.into_iter().chain(own).filter_map(describe).collect()
}
