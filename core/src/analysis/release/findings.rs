//! The blockers, the risks and the recommendation that follows from them.

use alloc::{collections::BTreeSet, vec::Vec};

use super::{Change, FailingTest, Finding, Recommendation, ReleaseReport, ReleaseTest, Sample, TestGroup};
use crate::analysis::requirements::{DeviationState, Matrix, RequirementStatus};

/// Fills in the report's blockers, risks and recommendation.
pub fn judge(report: &mut ReleaseReport) {
    (report.blockers, report.risks) = (blockers(report), risks(report));
    report.recommendation = if !report.blockers.is_empty() {
        Recommendation::NoGo
    } else if !report.risks.is_empty() {
        Recommendation::GoWithRisks
    } else {
        Recommendation::Go
    };
}

/// The blockers that make the results incomplete come first.
fn blockers(report: &ReleaseReport) -> Vec<Finding> {
    let mut found = Vec::from_iter((report.totals.executed == 0).then_some(Finding::NothingExecuted));
    let unsound = report.executions.iter().filter(|execution| execution.blocks);
    let (edited, others): (Vec<_>, Vec<_>) =
        unsound.partition(|execution| execution.summary.verdict.gaps.iter().any(|gap| gap.is_edit()));
    found.extend(
        edited.into_iter().chain(others).map(|execution| Finding::UnsoundExecution(execution.summary.clone().into())),
    );
    found.extend(unfinished(report, true));
    let required = report.missing_suites.iter().filter(|missing| missing.required);
    found.extend(required.map(|missing| Finding::RequiredSuite(missing.suite.clone())));
    found.extend(of_requirements(&report.matrix, true));

    for change in [Change::Regression, Change::New, Change::Known] {
        let uncovered = failing(report, |test| !test.covered && test.issue.is_none() && test.change == change);
        found.extend(tests_finding(TestGroup::Failing(report.previous.as_ref().map(|_| change)), uncovered));
    }
    found.extend(tests_finding(TestGroup::IssueExpired, failing(report, |test| !test.covered && test.issue.is_some())));
    found.extend(private_tests_finding(TestGroup::Failing(None), report.private.failing));
    found
}

fn risks(report: &ReleaseReport) -> Vec<Finding> {
    let missing = report.missing_suites.iter().filter(|missing| !missing.required);
    let found = [
        sample(missing.map(|missing| &missing.suite)).map(Finding::MissingSuites),
        tests_finding(TestGroup::Covered, failing(report, |test| test.covered))
            .filter(|_| !are_deviations(&report.matrix)),
        tests_finding(TestGroup::Warned, report.warnings.iter().map(|warned| &warned.test)),
        tests_finding(TestGroup::Skipped, report.skipped.iter()),
        tests_finding(TestGroup::Removed, report.removed.iter()),
        private_tests_finding(TestGroup::Warned, report.private.warnings),
        private_tests_finding(TestGroup::Skipped, report.private.skipped),
        private_tests_finding(TestGroup::Removed, report.private.removed),
    ];
    let blocks = |id| report.executions.iter().any(|execution| execution.blocks && execution.summary.id == id);
    let edited = sample(report.edited.iter().filter(|(id, _)| !blocks(*id)).map(|(_, name)| name));
    let first = edited.map(Finding::EditedExports).into_iter().chain(of_requirements(&report.matrix, false));
    first.chain(found.into_iter().flatten()).chain(unfinished(report, false)).collect()
}

/// The blockers or the risks of a matrix. One without a list has none.
pub fn of_requirements(matrix: &Matrix, blockers: bool) -> impl Iterator<Item = Finding> {
    let is_wanted = move |status: &RequirementStatus| {
        matrix.has_list() && status.is_blocker() == blockers && *status != RequirementStatus::Verified
    };
    let statuses = RequirementStatus::ALL.into_iter().filter(is_wanted).filter_map(|status| {
        let ids = sample(matrix.with_status(status).map(|traced| &traced.requirement.id))?;
        Some(Finding::Requirements { status, ids })
    });
    let unknown = sample(matrix.unknown.iter().map(|unknown| &unknown.id)).filter(|_| !blockers);
    statuses.chain(unknown.map(Finding::UnknownRequirements))
}

/// Whether the requirements' own findings name every accepted failure, which would otherwise count as two risks.
fn are_deviations(matrix: &Matrix) -> bool {
    let has_deviation = matrix.with_status(RequirementStatus::Deviation).flat_map(|traced| &traced.tests);
    let named: BTreeSet<_> = has_deviation.map(|test| test.result).collect();
    let accepted = matrix.deviations.iter().filter(|deviation| deviation.state == DeviationState::Accepted);
    matrix.has_list()
        && !named.is_empty()
        && accepted.flat_map(|deviation| &deviation.results).all(|result| named.contains(result))
}

fn unfinished(report: &ReleaseReport, with_bad_news: bool) -> impl Iterator<Item = Finding> {
    let chosen = report.unfinished.iter().filter(move |execution| execution.verdict.cannot_pass() == with_bad_news);
    chosen.map(|execution| Finding::UnfinishedExecution(execution.clone().into()))
}

fn failing(
    report: &ReleaseReport,
    wanted: impl Fn(&FailingTest) -> bool + Clone,
) -> impl Iterator<Item = &ReleaseTest> + Clone {
    report.failing.iter().filter(move |test| wanted(test)).map(|test| &test.test)
}

fn tests_finding<'a>(group: TestGroup, tests: impl Iterator<Item = &'a ReleaseTest> + Clone) -> Option<Finding> {
    let masked = tests.clone().any(|test| test.test.is_masked());
    Some(Finding::Tests { group, tests: sample(tests.map(|test| &test.test))?, masked })
}

fn private_tests_finding(group: TestGroup, count: u64) -> Option<Finding> {
    (count > 0).then_some(Finding::PrivateTests { group, count })
}

/// `None` if there are no `items`.
fn sample<'a, T: Clone + 'a>(items: impl Iterator<Item = &'a T>) -> Option<Sample<T>> {
    Sample::of(items.cloned())
}
