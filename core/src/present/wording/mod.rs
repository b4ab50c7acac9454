//! Numbers, times, counts, warnings and findings as people read them. Most are methods of [`Language`]. The functions
//! give English, for the terminal and for the formats that programs read.

mod categories;
mod changes;
mod comparison;
mod findings;
mod known_issue;
mod punctuation;
mod quantities;
mod requirements;
mod results;
mod warnings;

pub use self::{
    categories::total_and_breakdown,
    comparison::{Comparison, ListedFailure},
    known_issue::known_issue_entry,
    warnings::{reasons, records},
};
pub use super::language::{ENGLISH, Language};
pub use crate::base::phrases::{excerpt, list, number, other_format, plural, size};
use crate::model::{ExecutionStatus, Verdict};

/// The word for an execution's status. It is `inconclusive` in place of `error` if the only problem is missing results.
pub fn verdict(verdict: &Verdict) -> &'static str {
    match verdict.status {
        ExecutionStatus::Error if verdict.inconclusive && verdict.command_problem.is_none() => "inconclusive",
        status => status.as_str(),
    }
}
