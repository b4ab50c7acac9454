//! The field `changes` of an execution's export.

use alloc::{string::String, vec::Vec};

use serde::Serialize;

use super::timeline::{FactsData, HistoryData};
use crate::{
    analysis::changes::{ChangeKind, ChangedTest, Changes, RECENT},
    base::{ExportOptions, settings::KnownIssue},
    model::{Duration, RunId, TestKey, Verdict},
    present::language::ENGLISH,
};

/// What changed against a baseline. It is derived, and is not read back.
#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "Changes"))]
#[serde(rename_all = "camelCase")]
pub struct ChangesData<'a> {
    /// Null if none could be compared, so that every failure is new.
    baseline: Option<FactsData<'a>>,
    /// The exit status under `--gate=new`, without the requirements.
    gate: u8,
    /// What was compared, and any sign that the run broke off, in sentences.
    notes: Vec<String>,
    /// The failures that the baseline did not have, or had with another likely cause.
    new: Vec<TestData<'a>>,
    /// How many more failures are new, of tests that are hidden from the reader.
    private_failures: u64,
    still_failing: Vec<TestData<'a>>,
    fixed: Vec<TestData<'a>>,
    /// The passes that took twice as long as usual, and a second longer.
    slower: Vec<TestData<'a>>,
    /// The passes on a retry.
    flaky: Vec<TestData<'a>>,
    /// The tests that the baseline executed, and this execution skipped or cancelled.
    skipped: Vec<TestData<'a>>,
    added: Vec<TestData<'a>>,
    removed: Vec<TestData<'a>>,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(rename = "ChangedTest"))]
#[serde(rename_all = "camelCase")]
struct TestData<'a> {
    #[serde(flatten)]
    test: &'a TestKey,
    /// That of a removed test is the baseline's run.
    run_id: RunId,
    duration_ms: Option<Duration>,
    /// Set for a slower test.
    usual_duration_ms: Option<Duration>,
    /// One line on why it fails.
    message: Option<String>,
    /// A known issue that is in force excuses its failure.
    covered: bool,
    /// The known issue that matches it, which has expired if `covered` is false.
    known_issue: Option<&'a KnownIssue>,
    /// Set for a failing or flaky test, if there are several baselines.
    history: Option<HistoryData>,
}

impl<'a> ChangesData<'a> {
    pub fn new(changes: &'a Changes, verdict: &Verdict, options: &ExportOptions) -> Self {
        let baseline = changes.baseline.as_deref().ok();
        let test = |test: &'a ChangedTest| {
            let ChangedTest { kind, key, result, usual_duration, failure } = test;
            let execution = baseline.filter(|_| *kind == ChangeKind::Removed).unwrap_or(changes.execution());
            let issue = failure.as_ref().and_then(|failure| failure.issue.as_ref());
            TestData {
                test: key,
                run_id: execution.run_id(result),
                duration_ms: result.duration,
                usual_duration_ms: *usual_duration,
                message: failure.as_ref().and_then(|failure| ENGLISH.reason_of(failure)),
                covered: issue.is_some_and(|(_, is_in_force)| *is_in_force),
                known_issue: issue.map(|(issue, _)| &**issue),
                history: changes.history(test).map(|history| HistoryData::new(&history, RECENT)),
            }
        };
        let of = |kinds: &[ChangeKind]| kinds.iter().flat_map(|kind| changes.of_kind(*kind)).map(test).collect();
        Self {
            baseline: baseline.map(|baseline| FactsData::new(baseline, options)),
            gate: changes.gate(verdict),
            notes: ENGLISH.change_notes(changes, options.zone).collect(),
            new: of(&[ChangeKind::New, ChangeKind::Accepted]),
            private_failures: changes.hidden_failures,
            still_failing: of(&[ChangeKind::StillFailing]),
            fixed: of(&[ChangeKind::Fixed]),
            slower: of(&[ChangeKind::Slower]),
            flaky: of(&[ChangeKind::Flaky]),
            skipped: of(&[ChangeKind::Skipped]),
            added: of(&[ChangeKind::Added]),
            removed: of(&[ChangeKind::Removed]),
        }
    }
}
