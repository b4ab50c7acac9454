//! The changes against a baseline for the terminal. A server sends them to `publish` in this form.

use alloc::{format, string::String, vec::Vec};

use serde::{Deserialize, Serialize};

use crate::{
    analysis::changes::{ChangeKind, ChangedTest, Changes},
    base::Zone,
    model::Verdict,
    present::language::ENGLISH,
};

const MAX_LISTED: usize = 10;

#[derive(Serialize, Deserialize)]
pub struct Comparison {
    /// The exit status under `--gate=new`.
    pub gate: u8,
    /// Such as `2 new failures, 1 fixed`.
    pub counts: String,
    pub notes: Vec<String>,
    /// The new ones first.
    pub failures: Vec<ListedFailure>,
    /// How many failures are not listed.
    pub more: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct ListedFailure {
    pub is_new: bool,
    pub label: String,
    pub title: String,
    pub reason: Option<String>,
}

impl Comparison {
    pub fn of(changes: &Changes, verdict: &Verdict, zone: Zone, names_private_tests: bool) -> Self {
        let listed = |test: &ChangedTest| {
            let label = match test.kind {
                ChangeKind::New => "new",
                ChangeKind::Accepted => "accepted",
                _ => "still failing",
            };
            let (title, mut reason) = (test.key.title(), ENGLISH.reason_of(test.failure.as_ref()?));
            if let Some(note) = ENGLISH.other_explanation(changes, test, zone).filter(|_| test.kind == ChangeKind::New)
            {
                reason = Some(reason.map_or(note.clone(), |reason| format!("{note} {reason}")));
            }
            let failure = ListedFailure { is_new: test.kind == ChangeKind::New, label: label.into(), title, reason };
            (names_private_tests || !test.result.private).then_some(failure)
        };
        let failures: Vec<_> = changes.tests.iter().filter_map(listed).take(MAX_LISTED).collect();
        Self {
            gate: changes.gate(verdict),
            counts: ENGLISH.change_counts(changes),
            notes: ENGLISH.change_notes(changes, zone).collect(),
            more: verdict.counts.failing().saturating_sub(failures.len() as u64),
            failures,
        }
    }
}
