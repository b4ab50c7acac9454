//! The changes against a baseline in brief: for the app, the npm package and `publish`.

use alloc::{string::String, vec::Vec};

use serde::Serialize;

use super::{Badge, css};
use crate::{
    analysis::changes::{ChangeKind, Changes},
    base::Zone,
    model::{ExecutionId, Verdict},
    present::{document::Tone, language::Language},
};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(rename_all = "camelCase")]
pub struct ChangeSummary {
    /// The exit status under `--gate=new`: 0 if every failure is excused, 1 for a new one, and 3 for a run that proves
    /// nothing.
    pub gate: u8,
    /// Its label is such as `2 new failures, 1 fixed`.
    pub badge: Badge,
    /// Null if there is none, so that every failure is new.
    pub baseline: Option<ExecutionId>,
    /// What was compared, and any sign that the run broke off, in sentences.
    pub notes: Vec<String>,
    pub marks: Vec<ChangeMark>,
}

/// The runs with one kind of change.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct ChangeMark {
    pub badge: Badge,
    /// Whether it marks failures. The rows of a data-driven run may differ in that.
    pub failing: bool,
    /// The numbers at the ends of the runs' ids.
    pub runs: Vec<u32>,
}

impl ChangeSummary {
    pub fn of(changes: &Changes, verdict: &Verdict, language: &Language, zone: Zone) -> Self {
        let mark = |kind| ChangeMark {
            badge: language.marker(kind).into(),
            failing: kind <= ChangeKind::StillFailing,
            runs: changes.of_kind(kind).iter().map(|test| test.result.run + 1).collect(),
        };
        let is_marked = |kind: &ChangeKind| !matches!(kind, ChangeKind::Flaky | ChangeKind::Removed);
        Self {
            gate: changes.gate(verdict),
            badge: Badge { class: css::class(Tone::of_changes(changes)), label: language.change_counts(changes) },
            baseline: changes.baseline.as_ref().ok().map(|baseline| baseline.id),
            notes: language.change_notes(changes, zone).collect(),
            marks: ChangeKind::ALL
                .into_iter()
                .filter(is_marked)
                .map(mark)
                .filter(|mark| !mark.runs.is_empty())
                .collect(),
        }
    }
}
