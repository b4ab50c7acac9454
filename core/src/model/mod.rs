//! The data model. These types also define the JSON export, and their doc comments become the descriptions in its
//! schema.

mod attachment;
mod counts;
mod execution;
mod failure;
mod id;
mod labels;
mod list;
pub(crate) mod records;
mod requirement;
mod requirement_field;
mod run;
mod runner;
mod step;
mod test_key;
mod verdict;
pub(crate) mod walk;
mod warning;
mod warning_record;

pub use attachment::{Attachment, Content, FileDigest, file_name};
pub use counts::Counts;
pub use execution::{Ending, Execution, ExecutionStatus, Source, SourceState, Suite};
pub use failure::{Failure, FailureClass, Suggestion};
pub use id::{ExecutionId, RunId};
pub use labels::Labels;
pub use list::List;
pub use requirement::{Requirement, RequirementList, could_be_accident, requirement_key};
pub use requirement_field::{is_requirement_field, may_have_requirement_id, tag_may_name_requirement};
#[cfg(feature = "xml")]
pub(crate) use run::EXPECTED_FAILURE;
pub use run::{
    Attempt, Caution, Cost, DatabaseCheck, Link, Narrative, Property, Row, Run, Status, SuitePath, TestResult, Writer,
};
pub(crate) use run::{NOT_REACHED, expected_failure_in};
pub use runner::Runner;
pub(crate) use step::{FailedStep, for_each_step};
pub use step::{Healing, Step, StepStatus};
pub use test_key::TestKey;
pub(crate) use test_key::class_adds_information;
pub use verdict::{CommandProblem, Verdict};
pub use warning::{SkipReason, UnreadTrace, Warning, WarningCode};
pub use warning_record::WarningRecord;

pub use crate::base::{Day, Duration, Label, ReleaseLabel, Text, Timestamp};
