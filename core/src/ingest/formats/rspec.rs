//! The report of RSpec's `json` formatter.

use alloc::{boxed::Box, vec::Vec};

use serde::Deserialize;
use serde_json::Value;

use super::{
    Format, Names, Parser, Results,
    shared::stated::{self, StatedCounts, Tally},
};
use crate::{
    base::{Result, Settings},
    ingest::syntax::{Outline, json},
    model::{Duration, Execution, Failure, Run, Status, Text},
};

pub const FORMAT: Format = Format {
    names: Names { often_holds_results: |name| name.lower.contains("rspec"), ..Names::JSON },
    expanded_keys: &["examples"],
    ..Format::new("rspec", detect, Parser::Text(read)).uncommon()
};

fn detect(outline: &Outline) -> bool {
    outline.has("examples.full_description") || (outline.has("examples") && outline.has("summary_line"))
}

#[derive(Deserialize)]
struct RspecReport {
    version: Option<Text>,
    examples: Vec<Example>,
    /// It is missing if RSpec did not reach its end.
    summary: Option<Summary>,
    #[serde(default)]
    messages: Vec<Text>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Summary {
    duration: Option<f64>,
    example_count: u64,
    failure_count: u64,
    errors_outside_of_examples_count: u64,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Example {
    id: Option<Text>,
    full_description: Text,
    status: Option<Text>,
    file_path: Text,
    run_time: Option<f64>,
    pending_message: Option<Text>,
    exception: Value,
}

fn read(text: &str, _: &Settings) -> Result<Results> {
    let RspecReport { version, examples, summary, messages } = json::parse(text)?;
    let mut execution =
        Execution { runs: examples.into_iter().map(Example::into_run).collect(), ..Execution::default() };
    execution.add_runner("RSpec", version.as_deref());
    let Some(summary) = summary else {
        execution.warnings.push(stated::interrupted());
        return Ok(Results { execution, ..Results::default() });
    };
    execution.duration = summary.duration.and_then(Duration::from_seconds);
    if summary.errors_outside_of_examples_count > 0 {
        let error = messages.iter().find(|message| message.contains("error occurred"));
        // `Failure/Error:` quotes the test's source, and `#` starts a frame.
        let lines = error.iter().flat_map(|error| error.lines().map(str::trim));
        let lines = lines.filter(|line| !line.is_empty() && !line.starts_with('#') && !line.starts_with("Failure/"));
        execution.warnings.push(stated::runner_error(Some(&lines.collect::<Vec<_>>().join("\n"))));
    }
    let stated = StatedCounts::new(summary.example_count, summary.failure_count);
    stated.check(Tally::of(&execution.runs), &mut execution.warnings);
    Ok(Results { execution, ..Results::default() })
}

impl Example {
    fn into_run(self) -> Run {
        // A shared example has the path of its definition, and the id that of the spec which includes it.
        let file = self.id.as_deref().and_then(|id| id.split_once('[')).map_or(&*self.file_path, |(file, _)| file);
        let file = file.trim_start_matches("./");
        let status = match self.status.as_deref().unwrap_or_default() {
            "passed" => Status::Passed,
            "failed" => Status::Failed,
            "pending" => Status::Skipped,
            // The example ended the process.
            "" => Status::Cancelled,
            _ => Status::Broken,
        };
        let failure = Failure {
            error_type: json::text(&self.exception["class"]),
            message: self.exception["message"].as_str().and_then(Text::trimmed),
            trace: json::text(&self.exception["backtrace"]),
            ..Failure::default()
        };
        Run {
            name: self.full_description,
            suite: Text::trimmed(file).into_iter().collect(),
            // The class that RSpec's JUnit formatter gives it.
            class_name: Text::trimmed(&file.trim_end_matches(".rb").replace('/', ".")),
            file: Text::trimmed(file),
            status,
            duration: self.run_time.and_then(Duration::from_seconds),
            failure: status.is_failing().then(|| Box::new(failure)),
            skip_reason: self.pending_message.filter(|why| status == Status::Skipped && **why != *"No reason given"),
            ..Run::default()
        }
    }
}
