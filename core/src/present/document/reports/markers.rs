//! How each status is shown.

use alloc::vec::Vec;

use arcstr::literal;

use crate::{
    analysis::{
        Category,
        changes::{ChangeKind, Changes},
        requirements::{DeviationState, Matrix, RequirementStatus, TracedResult},
        timeline::ExecutionFacts,
    },
    model::{ExecutionStatus, Status, StepStatus, Verdict},
    present::{
        document::{Marker, Tone},
        wording,
    },
};

impl From<Status> for Marker {
    fn from(status: Status) -> Self {
        let (tone, label) = match status {
            Status::Passed => (Tone::Good, literal!("PASSED")),
            Status::Warning => (Tone::Caution, literal!("WARNING")),
            Status::Failed => (Tone::Bad, literal!("FAILED")),
            Status::Broken => (Tone::Broken, literal!("BROKEN")),
            Status::Skipped => (Tone::Neutral, literal!("SKIPPED")),
            Status::Cancelled => (Tone::Neutral, literal!("CANCELLED")),
            Status::Running => (Tone::Neutral, literal!("RUNNING")),
        };
        Self { tone, label }
    }
}

impl From<Category> for Marker {
    fn from(category: Category) -> Self {
        match category {
            Category::Flaky => Self { tone: Tone::Caution, label: literal!("FLAKY") },
            Category::ExpectedFailure => Self { tone: Tone::Caution, label: literal!("EXPECTED") },
            Category::Passed => Status::Passed.into(),
            Category::Warned => Status::Warning.into(),
            Category::Failed => Status::Failed.into(),
            Category::Broken => Status::Broken.into(),
            Category::Skipped => Status::Skipped.into(),
            Category::Cancelled => Status::Cancelled.into(),
            Category::Running => Status::Running.into(),
        }
    }
}

impl From<StepStatus> for Marker {
    fn from(status: StepStatus) -> Self {
        let (tone, label) = match status {
            StepStatus::Pass => (Tone::Good, literal!("PASS")),
            StepStatus::Fail => (Tone::Bad, literal!("FAIL")),
            StepStatus::Warn => (Tone::Caution, literal!("WARN")),
            StepStatus::Heal => (Tone::Caution, literal!("HEAL")),
            StepStatus::Skip => (Tone::Neutral, literal!("SKIP")),
        };
        Self { tone, label }
    }
}

impl From<&Verdict> for Marker {
    fn from(verdict: &Verdict) -> Self {
        let (tone, label) = match verdict.status {
            _ if wording::verdict(verdict) != verdict.status.as_str() => (Tone::Caution, literal!("INCONCLUSIVE")),
            ExecutionStatus::Passed => (Tone::Good, literal!("PASSED")),
            ExecutionStatus::Failed => (Tone::Bad, literal!("FAILED")),
            ExecutionStatus::Error => (Tone::Caution, literal!("ERROR")),
            ExecutionStatus::Timeout => (Tone::Caution, literal!("TIMEOUT")),
            ExecutionStatus::Cancelled => (Tone::Caution, literal!("CANCELLED")),
            ExecutionStatus::Running => (Tone::Caution, literal!("RUNNING")),
        };
        Self { tone, label }
    }
}

impl From<RequirementStatus> for Marker {
    fn from(status: RequirementStatus) -> Self {
        let (tone, label) = match status {
            RequirementStatus::Failed => (Tone::Bad, literal!("FAILED")),
            RequirementStatus::Uncovered => (Tone::Broken, literal!("UNCOVERED")),
            RequirementStatus::NotRun => (Tone::Broken, literal!("NOT RUN")),
            RequirementStatus::Partial => (Tone::Broken, literal!("PARTIAL")),
            RequirementStatus::Deviation => (Tone::Caution, literal!("DEVIATION")),
            RequirementStatus::Justified => (Tone::Caution, literal!("JUSTIFIED")),
            RequirementStatus::Verified => (Tone::Good, literal!("VERIFIED")),
        };
        Self { tone, label }
    }
}

/// A private test that did not fail proves nothing to this reader, so it is not shown as a pass.
impl From<&TracedResult> for Marker {
    fn from(result: &TracedResult) -> Self {
        match result.is_private && !result.status.is_failing() {
            true => Self { tone: Tone::Neutral, label: literal!("PRIVATE") },
            false => result.category.into(),
        }
    }
}

impl From<DeviationState> for Marker {
    fn from(state: DeviationState) -> Self {
        let (tone, label) = match state {
            DeviationState::Accepted => (Tone::Caution, literal!("ACCEPTED")),
            DeviationState::Expired => (Tone::Bad, literal!("EXPIRED")),
            DeviationState::Unused => (Tone::Neutral, literal!("UNUSED")),
        };
        Self { tone, label }
    }
}

impl From<ChangeKind> for Marker {
    fn from(kind: ChangeKind) -> Self {
        let (tone, label) = match kind {
            ChangeKind::New => (Tone::Bad, literal!("NEW FAILURE")),
            ChangeKind::Accepted => (Tone::Caution, literal!("ACCEPTED")),
            ChangeKind::StillFailing => (Tone::Caution, literal!("STILL FAILING")),
            ChangeKind::Fixed => (Tone::Good, literal!("FIXED")),
            ChangeKind::Slower => (Tone::Caution, literal!("SLOWER")),
            ChangeKind::Flaky => return Category::Flaky.into(),
            ChangeKind::Skipped => (Tone::Neutral, literal!("NOT RUN")),
            ChangeKind::Added => (Tone::Neutral, literal!("ADDED")),
            ChangeKind::Removed => (Tone::Neutral, literal!("REMOVED")),
        };
        Self { tone, label }
    }
}

impl From<&ExecutionFacts> for Marker {
    fn from(execution: &ExecutionFacts) -> Self {
        let ExecutionFacts { status, inconclusive, counts, .. } = *execution;
        (&Verdict { status, inconclusive, counts, gaps: Vec::new(), command_problem: None }).into()
    }
}

impl Tone {
    /// Green only if the execution passed.
    pub fn of_changes(changes: &Changes) -> Self {
        match changes.execution().status {
            _ if changes.count(ChangeKind::New) > 0 => Self::Bad,
            ExecutionStatus::Passed => Self::Good,
            _ => Self::Caution,
        }
    }
}

impl Marker {
    /// An execution whose tests passed is not green if its requirements fail the gate.
    pub fn of_execution(verdict: &Verdict, matrix: Option<&Matrix>) -> Self {
        match verdict.gate() == 0 && matrix.is_some_and(Matrix::blocks) {
            true => Self { tone: Tone::Bad, label: literal!("NOT VERIFIED") },
            false => verdict.into(),
        }
    }
}
