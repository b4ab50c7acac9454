//! Conclusions drawn from the results of one or many executions. Each rule is implemented once, for every output and
//! host.

mod breakdown;
mod causes;
mod explain;
pub mod history;
mod known_issues;
pub mod management;
pub mod overview;
pub mod release;
pub mod requirements;
mod size;
mod suites;

pub use breakdown::{Breakdown, Category};
pub use causes::{Cause, significant_part};
pub use explain::Explanation;
pub use size::ExecutionSize;
pub use suites::{SuiteGroup, group_by_suite};
