//! Conclusions drawn from the results of one or many executions. Each rule is implemented once, for every output and
//! host.

mod breakdown;
mod causes;
pub mod changes;
mod explain;
pub mod history;
mod known_issues;
pub mod management;
pub mod overview;
pub mod release;
pub mod requirements;
mod size;
mod suites;
pub mod timeline;

pub use breakdown::{Breakdown, Category};
pub use causes::{Cause, significant_part};
pub use explain::Explanation;
pub use size::ExecutionSize;
pub use suites::{SuiteGroup, group_by_suite};

/// What is known of an execution beyond its own results.
#[derive(Clone, Copy, Default)]
pub struct Conclusions<'a> {
    /// That of a list of requirements.
    pub matrix: Option<&'a requirements::Matrix>,
    pub changes: Option<&'a changes::Changes>,
}
