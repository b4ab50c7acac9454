//! The status of an execution, and any reasons for it other than failing tests.

use alloc::vec::Vec;

use super::Counts;
use crate::model::{Ending, Execution, ExecutionStatus, SourceState, Warning};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Verdict {
    pub status: ExecutionStatus,
    pub counts: Counts,
    /// The warnings that make the execution inconclusive.
    pub gaps: Vec<Warning>,
    pub command_problem: Option<CommandProblem>,
    pub inconclusive: bool,
}

/// What went wrong with the test command itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CommandProblem {
    Running,
    Cancelled,
    Timeout,
    Aborted,
    /// The command exited with a non-zero code, and no failing test explains that.
    Exited {
        code: i32,
        left_results: bool,
    },
}

impl Verdict {
    pub fn of(execution: &Execution) -> Self {
        Self::with_counts(execution, Counts::of_runs(&execution.runs))
    }

    /// Like [`Self::of`], with the counts given, for an execution whose runs are not all loaded.
    pub(crate) fn with_counts(execution: &Execution, counts: Counts) -> Self {
        let gaps: Vec<_> = execution.warnings.iter().filter(|warning| warning.is_inconclusive()).cloned().collect();
        let inconclusive = !gaps.is_empty() || counts.executed == 0;
        let exit_code = execution.exit_code.filter(|code| *code != 0);
        let readable =
            counts.total > 0 || execution.sources.iter().any(|source| source.state != SourceState::Unreadable);

        let status = match execution.ending {
            Ending::Running => ExecutionStatus::Running,
            Ending::Cancelled => ExecutionStatus::Cancelled,
            Ending::Timeout => ExecutionStatus::Timeout,
            Ending::Aborted => ExecutionStatus::Error,
            Ending::Finished if counts.failing() > 0 || (exit_code.is_some() && !readable) => ExecutionStatus::Failed,
            Ending::Finished if exit_code.is_some() || inconclusive => ExecutionStatus::Error,
            Ending::Finished => ExecutionStatus::Passed,
        };
        let command_problem = match execution.ending {
            Ending::Running => Some(CommandProblem::Running),
            Ending::Cancelled => Some(CommandProblem::Cancelled),
            Ending::Timeout => Some(CommandProblem::Timeout),
            Ending::Aborted => Some(CommandProblem::Aborted),
            Ending::Finished => exit_code
                .filter(|_| counts.failing() == 0)
                .map(|code| CommandProblem::Exited { code, left_results: readable }),
        };
        let counts = if status == ExecutionStatus::Passed { counts } else { counts.inconclusive() };
        Self { status, counts, gaps, command_problem, inconclusive }
    }

    /// Whether there is already a failure or a gap that results still to come cannot undo.
    pub fn cannot_pass(&self) -> bool {
        self.counts.failing() > 0 || self.gaps.iter().any(|gap| !matches!(gap, Warning::WaitingForJobs { .. }))
    }

    /// Whether it was read from an export that does not fit its digest.
    pub fn is_edited(&self) -> bool {
        self.gaps.iter().any(Warning::is_edit)
    }

    /// Whether the tests alone decide the status: the execution ended normally, and no result is missing.
    pub fn is_conclusive(&self) -> bool {
        Self::is_conclusive_with(self.status, self.inconclusive)
    }

    /// [`Self::is_conclusive`], for a host that has stored only these two fields.
    pub fn is_conclusive_with(status: ExecutionStatus, inconclusive: bool) -> bool {
        matches!(status, ExecutionStatus::Passed | ExecutionStatus::Failed) && !inconclusive
    }

    pub fn gate(&self) -> u8 {
        self.status.gate()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{Run, Status};

    #[test]
    fn the_first_matching_situation_decides() {
        use {Ending as E, ExecutionStatus as X, Status as S};
        for (ending, exit_code, results, unreadable, status, inconclusive) in [
            (E::Running, None, &[S::Failed][..], false, X::Running, false),
            (E::Cancelled, Some(130), &[S::Failed], false, X::Cancelled, false),
            (E::Timeout, None, &[S::Failed], false, X::Timeout, false),
            (E::Aborted, None, &[S::Failed], false, X::Error, false),
            (E::Finished, Some(0), &[S::Passed, S::Broken], false, X::Failed, false),
            (E::Finished, None, &[S::Failed], true, X::Failed, true),
            (E::Finished, Some(1), &[], true, X::Failed, true),
            (E::Finished, Some(1), &[S::Passed], false, X::Error, false),
            (E::Finished, None, &[S::Passed], true, X::Error, true),
            (E::Finished, None, &[S::Skipped], false, X::Error, true),
            (E::Finished, Some(0), &[], false, X::Error, true),
            (E::Finished, None, &[S::Warning, S::Skipped], false, X::Passed, false),
        ] {
            let verdict = Verdict::of(&Execution {
                ending,
                exit_code,
                runs: results.iter().map(|status| Run { status: *status, ..Run::default() }).collect(),
                warnings: unreadable.then_some(Warning::MarkedInconclusive).into_iter().collect(),
                ..Execution::default()
            });
            assert_eq!(
                (verdict.status, verdict.inconclusive),
                (status, inconclusive),
                "{ending:?} {exit_code:?} {results:?}"
            );
            assert!(!verdict.inconclusive || verdict.gate() != 0);
            assert_eq!(verdict.counts.all_green, verdict.gate() == 0);
        }
    }
}
