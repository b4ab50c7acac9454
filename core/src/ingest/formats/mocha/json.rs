//! The report of Mocha's `json` reporter.

use alloc::{string::String, vec::Vec};

use hashbrown::HashMap;
use serde::Deserialize;
use serde_json::Value;

use super::{Stats, failure};
use crate::{
    base::{Result, Settings},
    ingest::{
        formats::{Format, Names, Parser, Results, shared::javascript},
        syntax::{Outline, json},
    },
    model::{Caution, Duration, Execution, Run, Status, Text},
};

pub const FORMAT: Format = Format {
    names: Names { often_holds_results: |name| name.lower.contains("mocha"), ..Names::JSON },
    first_keys: &["stats"],
    expanded_keys: &["stats"],
    runner: Some("Mocha"),
    ..Format::new("mocha", detect, Parser::Text(read)).uncommon()
};

fn detect(outline: &Outline) -> bool {
    outline.has("stats.passes") && outline.has("tests")
}

#[derive(Deserialize)]
struct MochaReport {
    stats: Stats,
    tests: Vec<Test>,
    #[serde(default)]
    pending: Vec<Test>,
    #[serde(default)]
    failures: Vec<Test>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Test {
    title: Text,
    full_title: Text,
    file: Option<String>,
    duration: Option<f64>,
    current_retry: u64,
    err: Value,
}

fn read(text: &str, _: &Settings) -> Result<Results> {
    let MochaReport { stats, tests, pending, failures } = json::parse(text)?;
    // A test has no status. It is also in the list for its outcome.
    let (mut pending, mut unclaimed) = (count_titles(&pending), count_titles(&failures));
    let claim = |titles: &mut HashMap<Text, usize>, test: &Test| {
        titles.get_mut(&test.full_title).filter(|left| **left > 0).map(|left| *left -= 1).is_some()
    };
    let mut execution = Execution::default();
    for test in tests {
        let status = if failure(&test.err).is_some() {
            claim(&mut unclaimed, &test);
            Status::Failed
        } else if claim(&mut pending, &test) {
            Status::Skipped
        } else {
            Status::Passed
        };
        execution.runs.push(test.into_run(status));
    }
    // A failed hook is a failure and no test.
    let hooks = failures.into_iter().filter(|hook| claim(&mut unclaimed, hook));
    execution.runs.extend(hooks.map(|hook| hook.into_run(Status::Broken)));
    stats.apply(&mut execution);
    Ok(Results { execution, ..Results::default() })
}

fn count_titles(tests: &[Test]) -> HashMap<Text, usize> {
    let mut counts = HashMap::new();
    tests.iter().for_each(|test| *counts.entry(test.full_title.clone()).or_default() += 1);
    counts
}

impl Test {
    fn into_run(self, status: Status) -> Run {
        Run {
            suite: self.full_title.strip_suffix(&*self.title).and_then(Text::trimmed).into_iter().collect(),
            name: self.title,
            file: self.file.as_deref().and_then(javascript::project_path),
            status,
            duration: self.duration.and_then(Duration::from_millis),
            failure: failure(&self.err),
            cautions: (status == Status::Passed && self.current_retry > 0)
                .then_some(Caution::Flaky)
                .into_iter()
                .collect(),
            ..Run::default()
        }
    }
}
