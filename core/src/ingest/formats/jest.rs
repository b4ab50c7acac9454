//! The JSON of `jest --json`, which Vitest's `json` reporter writes too.

use alloc::{string::String, vec::Vec};

use serde::Deserialize;
use serde_json::Value;

use super::{
    Format, Names, Parser, Results, playwright,
    shared::{
        annotations, errors, javascript,
        stated::{self, StatedCounts, Tally},
    },
};
use crate::{
    base::{Result, Settings},
    ingest::syntax::{RepeatBudget, json},
    model::{Attempt, Caution, Duration, Execution, Run, Status, Text, Timestamp},
};

pub const FORMAT: Format = Format {
    names: Names {
        often_holds_results: |name| name.words().any(|word| matches!(word, "jest" | "vitest")),
        ..Names::JSON
    },
    first_keys: &["numFailedTestSuites", "numTotalTestSuites"],
    ..Format::new("jest", |outline| outline.has_any(&["numTotalTestSuites", "numFailedTestSuites"]), Parser::Text(read))
        .uncommon()
};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct JestReport {
    test_results: Vec<TestFile>,
    start_time: Option<f64>,
    success: Option<bool>,
    #[serde(default)]
    was_interrupted: bool,
    #[serde(default)]
    num_failed_tests: u64,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct TestFile {
    /// The aliases are the names that a custom reporter or `testResultsProcessor` sees.
    #[serde(alias = "testFilePath")]
    name: String,
    #[serde(alias = "testResults")]
    assertion_results: Vec<Test>,
    #[serde(alias = "failureMessage")]
    message: Option<Text>,
    status: Option<Text>,
    end_time: Option<f64>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Test {
    title: Text,
    ancestor_titles: Vec<Text>,
    status: Text,
    start_at: Option<f64>,
    duration: Option<f64>,
    failure_messages: Option<Vec<Option<Text>>>,
    /// It is marked with `test.failing`.
    failing: bool,
    invocations: u64,
    /// The errors of the earlier attempts, if Jest was asked to log them.
    retry_reasons: Vec<Value>,
    tags: Vec<Text>,
}

fn read(text: &str, _: &Settings) -> Result<Results> {
    let report: JestReport = json::parse(text)?;
    let time = |millis: Option<f64>| Timestamp::from_millis(millis? as i64);
    let mut execution = Execution { started_at: time(report.start_time), ..Execution::default() };
    let mut repeats = RepeatBudget::for_file(text.len());
    for file in report.test_results {
        let (path, first) = (javascript::project_path(&file.name), execution.runs.len());
        execution.ended_at = execution.ended_at.max(time(file.end_time));
        for test in file.assertion_results {
            let run = Run { suite: path.iter().cloned().collect(), file: path.clone(), ..test.into_run() };
            repeats.count(&run)?;
            execution.runs.push(run);
        }
        // The file did not load, or a hook failed outside its tests.
        if file.status.as_deref().map_or(file.message.is_some(), stated::is_failure)
            && !execution.runs[first..].iter().any(|run| run.status.is_failing())
        {
            let error = playwright::failure(file.message.as_deref(), None).and_then(|failure| failure.message);
            let error = error.and_then(|error| errors::message(&error.replace("● Test suite failed to run", "")));
            let quote: Vec<_> = [path.as_deref(), error.as_deref()].into_iter().flatten().collect();
            execution.warnings.push(stated::runner_error(Some(&quote.join(": "))));
        }
    }
    execution.warnings.extend(report.was_interrupted.then(stated::interrupted));
    StatedCounts::new(0, report.num_failed_tests).check(Tally::of(&execution.runs), &mut execution.warnings);
    if report.success == Some(false) {
        stated::warn_unless_explained(&mut execution, None);
    }
    Ok(Results { execution, ..Results::default() })
}

impl Test {
    fn into_run(self) -> Run {
        let titles = self.ancestor_titles.iter().chain([&self.title]).filter(|title| !title.is_empty());
        let mut run = Run {
            name: Text::trimmed(&titles.map(Text::as_str).collect::<Vec<_>>().join(" › ")).unwrap_or_default(),
            status: match &*self.status {
                "passed" => Status::Passed,
                "failed" => Status::Failed,
                "pending" | "skipped" | "disabled" | "todo" => Status::Skipped,
                _ => Status::Broken,
            },
            skip_reason: (*self.status == *"todo").then(|| "To do".into()),
            started_at: self.start_at.and_then(|millis| Timestamp::from_millis(millis as i64)),
            duration: self.duration.and_then(Duration::from_millis),
            ..Run::default()
        };
        self.tags.iter().for_each(|tag| annotations::tag(&mut run, tag));
        let failed = |error: Option<&str>| Attempt {
            status: Status::Failed,
            failure: error.and_then(errors::from_text),
            ..Attempt::default()
        };
        run.attempts = self.retry_reasons.iter().map(|reason| failed(reason.as_str())).collect();
        let messages: Vec<_> = self.failure_messages.iter().flatten().flatten().map(Text::as_str).collect();
        if run.status.is_failing() {
            run.failure = errors::from_text(&messages.join("\n\n"));
        } else if run.status == Status::Passed {
            // Vitest lists the errors of the attempts before a pass.
            run.attempts.extend(messages.into_iter().map(|error| failed(Some(error))));
            run.cautions =
                [self.failing.then_some(Caution::ExpectedFailure), (self.invocations > 1).then_some(Caution::Flaky)]
                    .into_iter()
                    .flatten()
                    .collect();
        }
        run
    }
}
