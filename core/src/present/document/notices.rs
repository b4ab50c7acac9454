//! The notices above an execution's tests, shared by documents and the app.

use alloc::{string::String, vec::Vec};

use super::Tone;
use crate::{
    model::{Execution, ExecutionStatus, Verdict},
    present::language::Language,
};

pub struct Notice {
    pub tone: Tone,
    pub title: String,
    pub lines: Vec<String>,
}

impl Notice {
    /// What went wrong outside the tests.
    pub fn of_verdict(language: &Language, verdict: &Verdict) -> Option<Self> {
        let title = match verdict.status {
            ExecutionStatus::Running => language.get("More results may come"),
            _ if verdict.inconclusive => language.get("These results are inconclusive"),
            _ => language.get("The execution did not end normally"),
        };
        Self::with_lines(Tone::Caution, title, language.reasons(verdict))
    }

    /// Notices about what a server withholds: private tests and expired files.
    pub fn of_withheld(language: &Language, execution: &Execution) -> impl Iterator<Item = Self> {
        let withheld = execution.warnings.iter().filter(|warning| warning.is_withheld());
        withheld.map(move |one| Self { tone: Tone::Neutral, title: language.warning(one), lines: Vec::new() })
    }

    /// The warnings that have no bearing on the verdict.
    pub fn of_input(language: &Language, execution: &Execution) -> Option<Self> {
        let warnings = execution.warnings.iter().filter(|warning| !warning.is_inconclusive() && !warning.is_withheld());
        Self::with_lines(Tone::Neutral, language.get("About the input"), warnings.map(|one| language.warning(one)))
    }

    fn with_lines(tone: Tone, title: &str, lines: impl Iterator<Item = String>) -> Option<Self> {
        Some(Self { tone, title: title.into(), lines: lines.collect() }).filter(|notice| !notice.lines.is_empty())
    }
}
