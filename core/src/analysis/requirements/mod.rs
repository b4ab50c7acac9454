//! Traces requirements to the tests that prove them, for one execution or for a release.
//!
//! ```text
//! Report -> fields, finder (the ids that a test names) -> tracer (which results stand) -> status -> Matrix
//! ```

mod deviations;
mod fields;
mod finder;
mod ids;
mod matrix;
mod status;
#[cfg(test)]
mod tests;
mod tracer;

use alloc::vec::Vec;

pub(crate) use self::tracer::{Selection, TracedResults, Tracer};
pub use self::{
    deviations::{Deviation, DeviationState},
    matrix::*,
    status::RequirementStatus,
};
use super::{
    Explanation,
    history::{ExecutionSummary, TestRegistry},
    known_issues::KnownIssues,
};
use crate::{
    base::{ExportOptions, Settings},
    ingest::Report,
    model::{Day, Failure, RequirementList, TestKey},
};

impl Matrix {
    /// The matrix of one execution. `gates` is whether its blockers fail the execution's gate.
    pub fn of_execution(
        report: &Report,
        list: Option<&RequirementList>,
        gates: bool,
        settings: &Settings,
        options: &ExportOptions,
    ) -> Self {
        let issues = KnownIssues::new(&settings.known_issues, Day::of(options.now, options.zone));
        let day = report.execution().started_at.map(|start| Day::of(start, options.zone));
        let (mut tracer, mut tests, unknown) =
            (Tracer::new(list, settings), TestRegistry::default(), Failure::default());
        let mut collector = tracer.collect(report, list.is_some());
        for (index, run) in report.execution().runs.iter().enumerate() {
            let stand_in = report.alias(index).map(TestKey::stand_in);
            for result in run.results() {
                let is_open_failure = result.status.is_failing() && stand_in.is_none();
                let why = is_open_failure.then(|| Explanation::of(result.failure.unwrap_or(&unknown), result.steps));
                let issue = why.and_then(|why| issues.find(&result, &why, day));
                let number = || tests.number(stand_in.as_ref().unwrap_or(run), result.row.map(|(number, _)| number));
                collector.offer(number, index, &result, issue);
            }
        }
        let (results, summary) = (collector.finish(), ExecutionSummary::of(report, 0));
        let all = Vec::from([Selection { summary: &summary, results: &results, stands: &|_| Some(false) }]);
        Self { gates: gates && list.is_some(), ..tracer.matrix(tests.into_names(), &all, &[]) }
    }

    /// For an execution that has no list: `None` unless its tests name requirements.
    pub(crate) fn of_named(report: &Report, settings: &Settings, options: &ExportOptions) -> Option<Self> {
        let execution = report.execution();
        let may_name = settings.requirements.prefix.is_some()
            || execution.runs.iter().any(fields::has_any)
            || execution.suites.iter().any(|suite| fields::of_properties(&suite.properties).next().is_some());
        may_name.then(|| Self::of_execution(report, None, false, settings, options)).filter(|matrix| !matrix.is_empty())
    }
}
