//! An execution without its runs.

use alloc::{format, string::String, vec::Vec};
use core::{fmt, ops::Add};

use serde::{Serialize, Serializer};

use crate::{
    analysis::ExecutionSize,
    base::phrases,
    ingest::{Report, times::MAX_OFFSET_MILLIS},
    model::{Duration, ExecutionId, Label, Labels, Run, Runner, Timestamp, Verdict},
};

#[derive(Clone, Debug, PartialEq)]
pub struct ExecutionSummary {
    pub id: ExecutionId,
    /// The host's number for the source that it read the execution from. No output shows it.
    pub origin: usize,
    pub labels: Labels,
    pub runners: Vec<Runner>,
    pub started_at: Timestamp,
    pub started_at_assumed: bool,
    pub zone_assumed: bool,
    pub ended_at: Option<Timestamp>,
    pub duration: Option<Duration>,
    /// The sum of its results' durations.
    pub test_time: Duration,
    pub cost: Option<Dollars>,
    pub verdict: Verdict,
    pub actual_size: ExecutionSize,
    /// The size that a re-run needs to make up for this execution.
    pub expected_size: ExecutionSize,
    /// A hash of its result files, for finding [repeated](super::Repeated) executions.
    pub fingerprint: Option<u128>,
}

impl ExecutionSummary {
    pub(crate) fn of(report: &Report, origin: usize) -> Self {
        let execution = report.execution();
        let (actual_size, expected_size) = ExecutionSize::of(execution, report.verdict());
        Self {
            id: report.id(),
            origin,
            labels: execution.labels.clone(),
            runners: execution.runners.clone(),
            started_at: report.started_at(),
            started_at_assumed: execution.started_at_assumed,
            zone_assumed: execution.zone_assumed,
            ended_at: execution.ended_at,
            duration: execution.duration,
            test_time: execution.runs.iter().flat_map(Run::results).filter_map(|result| result.duration).sum(),
            cost: execution.runs.iter().filter_map(Dollars::of).reduce(Add::add),
            verdict: report.verdict().clone(),
            actual_size,
            expected_size,
            fingerprint: super::repeated::fingerprint(execution),
        }
    }

    /// Keeps one of two copies of an execution. They can differ in fields that the id does not cover, so the choice
    /// must not depend on which was added first.
    pub(super) fn reconcile(&mut self, copy: Self) {
        if copy.precedence() < self.precedence() {
            *self = copy;
        }
    }

    fn precedence(&self) -> impl Ord {
        (
            self.started_at,
            self.zone_assumed,
            &self.verdict.gaps,
            &self.verdict.command_problem,
            self.verdict.status.as_str(),
            self.actual_size,
            self.fingerprint,
            self.labels.tester.as_ref().map(Label::text),
            &self.runners,
            self.origin,
        )
    }

    /// The start, unless it is only the time of import.
    pub(crate) fn known_start(&self) -> Option<Timestamp> {
        (!self.started_at_assumed).then_some(self.started_at)
    }

    /// Whether this one is known to have started after `other` ended. Two starts that both lack a zone are taken to be
    /// in the same one.
    pub(crate) fn follows(&self, other: &Self) -> bool {
        let zone_margin = if self.zone_assumed == other.zone_assumed { 0 } else { MAX_OFFSET_MILLIS };
        self.known_start().zip(other.known_start()).is_some_and(|(start, other_start)| {
            let by_duration = other_start.millis() + other.duration.map_or(0, Duration::millis).cast_signed();
            start > other_start && start.millis() - zone_margin > other.ended_at.map_or(by_duration, Timestamp::millis)
        })
    }
}

/// What the executions of one suite have in common.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct SuiteName {
    pub name: Label,
    pub environment: Option<Label>,
    pub device: Option<Label>,
}

impl SuiteName {
    pub fn of(labels: &Labels) -> Self {
        Self { name: labels.name().into(), environment: labels.environment.clone(), device: labels.device.clone() }
    }

    /// For example `Staging, Pixel 8`.
    pub fn environment_and_device(&self) -> Option<String> {
        let parts: Vec<_> =
            self.environment.iter().chain(&self.device).map(|part| phrases::excerpt(part, 60)).collect();
        (!parts.is_empty()).then(|| parts.join(", "))
    }
}

/// `Smoke (Staging, Pixel 8)`, short enough for a sentence.
impl fmt::Display for SuiteName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let setting = self.environment_and_device().map(|setting| format!(" ({setting})"));
        write!(f, "{}{}", phrases::excerpt(&self.name, 80), setting.unwrap_or_default())
    }
}

/// An amount in US dollars. It is stored in billionths, because a sum of floats depends on the order of its terms.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(inline, with = "f64"))]
pub struct Dollars(u64);

impl Dollars {
    pub(crate) fn of(run: &Run) -> Option<Self> {
        Some(Self((run.cost.as_ref()?.total? * 1e9 + 0.5) as u64))
    }

    pub fn amount(self) -> f64 {
        self.0 as f64 / 1e9
    }
}

impl Add for Dollars {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Serialize for Dollars {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        crate::base::json::Number(self.amount()).serialize(serializer)
    }
}
