//! The JSON of a test's and of a suite's history.

use alloc::{string::String, vec::Vec};

use serde::Serialize;

use crate::{
    analysis::{
        Category,
        timeline::{ExecutionFacts, ListedTest, Point, SuiteHistory, TestHistory},
    },
    base::ExportOptions,
    model::{Duration, Label, RunId, TestKey, Timestamp},
    present::wording::known_issue_entry,
};

/// An execution without its runs.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "EarlierExecution"))]
pub struct FactsData<'a> {
    #[serde(flatten)]
    facts: &'a ExecutionFacts,
    /// The execution's page. Null without a base URL.
    url: Option<String>,
}

/// A test's history in brief.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "History"))]
#[serde(rename_all = "camelCase")]
pub struct HistoryData {
    /// Its result in each of the latest executions, earliest first. Null where an execution lacks it.
    recent: Vec<Option<Outcome>>,
    /// In how many executions it was executed, failed and was flaky.
    executed: u64,
    failed: u64,
    flaky: u64,
    /// The first of its failures since its last pass. Null unless it fails.
    failing_since: Option<RunData>,
    /// The pass before that. Null if none is known.
    last_pass: Option<RunData>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "EarlierResult"))]
#[serde(rename_all = "lowercase")]
enum Outcome {
    Passed,
    Flaky,
    Failed,
    Skipped,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "EarlierRun"))]
#[serde(rename_all = "camelCase")]
struct RunData {
    run_id: Option<RunId>,
    result: Option<Outcome>,
    duration_ms: Option<Duration>,
    /// The start of its execution.
    started_at: Timestamp,
    commit: Option<Label>,
    branch: Option<Label>,
    build: Option<Label>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct TestHistoryData {
    #[serde(flatten)]
    brief: HistoryData,
    runs: Vec<RunData>,
    known_issue_entry: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SuiteHistoryData<'a> {
    executions: Vec<FactsData<'a>>,
    flakiest: Vec<ListedData<'a>>,
    failing: Vec<ListedData<'a>>,
    slower: Vec<ListedData<'a>>,
    known_issue_entry: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ListedData<'a> {
    #[serde(flatten)]
    test: &'a TestKey,
    run_id: RunId,
    #[serde(flatten)]
    history: HistoryData,
    #[serde(skip_serializing_if = "Option::is_none")]
    duration_ms: Option<Duration>,
    #[serde(skip_serializing_if = "Option::is_none")]
    usual_duration_ms: Option<Duration>,
}

impl<'a> FactsData<'a> {
    pub fn new(facts: &'a ExecutionFacts, options: &ExportOptions) -> Self {
        Self { facts, url: facts.id.url(options) }
    }
}

impl HistoryData {
    pub fn new(history: &TestHistory, most: usize) -> Self {
        let since = history.failing_since.as_ref();
        Self {
            recent: history.points[history.points.len().saturating_sub(most)..].iter().map(Outcome::of).collect(),
            executed: history.count(Point::is_executed),
            failed: history.count(Point::fails),
            flaky: history.count(Point::is_flaky),
            failing_since: since.map(|since| RunData::of(&since.first_failure)),
            last_pass: since.and_then(|since| since.last_pass.as_ref()).map(RunData::of),
        }
    }
}

impl Outcome {
    fn of(point: &Point) -> Option<Self> {
        Some(match point.category()? {
            Category::Passed | Category::ExpectedFailure | Category::Warned => Self::Passed,
            Category::Flaky => Self::Flaky,
            Category::Failed | Category::Broken => Self::Failed,
            Category::Skipped | Category::Cancelled | Category::Running => Self::Skipped,
        })
    }
}

impl RunData {
    fn of(point: &Point) -> Self {
        let ExecutionFacts { labels, started_at, .. } = &*point.execution;
        Self {
            run_id: point.run_id(),
            result: Outcome::of(point),
            duration_ms: point.result.and_then(|result| result.duration),
            started_at: *started_at,
            commit: labels.commit.clone(),
            branch: labels.branch.clone(),
            build: labels.build.clone(),
        }
    }
}

impl TestHistoryData {
    pub fn new(history: &TestHistory) -> Self {
        let runs = history.points.iter().filter(|point| point.result.is_some()).map(RunData::of).collect();
        Self { brief: HistoryData::new(history, usize::MAX), runs, known_issue_entry: entry(history) }
    }
}

impl<'a> SuiteHistoryData<'a> {
    pub fn new(history: &'a SuiteHistory, options: &ExportOptions) -> Self {
        let listed = |ListedTest { key, run, history }: &'a ListedTest| ListedData {
            test: key,
            run_id: *run,
            history: HistoryData::new(history, usize::MAX),
            duration_ms: None,
            usual_duration_ms: None,
        };
        let slower = history.slower.iter();
        Self {
            executions: history.executions.iter().map(|facts| FactsData::new(facts, options)).collect(),
            flakiest: history.flakiest.iter().map(listed).collect(),
            failing: history.failing.iter().map(listed).collect(),
            slower: slower
                .map(|(test, before, now)| ListedData {
                    duration_ms: Some(*now),
                    usual_duration_ms: Some(*before),
                    ..listed(test)
                })
                .collect(),
            known_issue_entry: history.flakiest.iter().chain(&history.failing).find_map(|test| entry(&test.history)),
        }
    }
}

fn entry(history: &TestHistory) -> Option<String> {
    history.latest_failure.as_ref().map(|(test, message)| known_issue_entry(test, message.as_deref()))
}
