//! Compares the effective results of a release with those of the previous release.

use alloc::vec::Vec;
use core::cmp::Reverse;

use hashbrown::{HashMap, HashSet};

use super::{
    Change, FailingTest, LikelyCause, PrivateTests, ReleaseReport, ReleaseTest, SuiteResult, WarnedTest,
    effective::{EffectiveResult, Suite, Suites},
    evidence::LatestEvidence,
    reasons::{ReasonFor, Reasons},
};
use crate::{
    analysis::{
        Breakdown, Category, Cause,
        history::{SuiteName, TestNumber},
        significant_part,
    },
    base::settings::KnownIssue,
    model::{Caution, Counts, Label, Status, TestKey, Text},
};

pub(super) struct Comparison<'a> {
    pub tests: &'a [TestKey],
    pub latest_evidence: &'a LatestEvidence,
    pub reasons: &'a Reasons,
    pub issues: &'a [KnownIssue],
    pub now: &'a Suites<'a>,
    pub before: &'a Suites<'a>,
}

/// Environment, device and test: identifies a test regardless of the name of its suite.
type SimilarKey<'a> = (&'a Option<Label>, &'a Option<Label>, TestNumber);

/// Finds a test in the other release. It looks in the same suite first, and then in suites with the same environment
/// and device, because suites get renamed and split.
struct Counterparts<'a> {
    suites: &'a Suites<'a>,
    /// For each key, the suite in which the test had its worst result.
    similar: HashMap<SimilarKey<'a>, &'a Suite<'a>>,
}

impl<'a> Comparison<'a> {
    pub fn fill(&self, report: &mut ReleaseReport) {
        let (mut failing, before) = (Vec::new(), Counterparts::new(self.before, self.now));
        for (name, suite) in &self.now.0 {
            let (mut counts, mut breakdown) = (Counts::default(), Breakdown::default());
            let mut passed = Vec::new();
            for effective in &suite.tests {
                let test = &self.tests[effective.test as usize];
                self.count(name, effective, report, |status, category| {
                    counts.add(status);
                    breakdown.add(category);
                    passed.extend((status == Status::Passed && !test.is_concealed()).then(|| test.clone()));
                });
                self.add_failures(name, effective, &before, &mut failing);
            }
            passed.sort_unstable();
            let incomplete = suite.executions.iter().any(|execution| execution.blocks);
            report.totals.merge(&counts);
            report.suites.push(SuiteResult {
                suite: name.clone(),
                executions: suite.executions.len() as u64,
                counts: if incomplete { counts.inconclusive() } else { counts },
                breakdown,
                incomplete,
                passed,
            });
        }
        if report.suites.iter().any(|suite| suite.incomplete) {
            report.totals = report.totals.inconclusive();
        }
        self.add_fixed_and_removed(report);

        let PrivateTests { failing: failures, warnings, skipped, removed } = &mut report.private;
        *failures = take_private(&mut failing, |(failing, _)| &failing.test);
        *warnings = take_private(&mut report.warnings, |warned| &warned.test);
        *skipped = take_private(&mut report.skipped, |test| test);
        *removed = take_private(&mut report.removed, |test| test);
        take_private(&mut report.fixed, |test| test);

        // The sort is stable, so tests with the same key stay in run order.
        failing.sort_by(|(a, _), (b, _)| (a.covered, a.change, &a.test).cmp(&(b.covered, b.change, &b.test)));
        (report.causes, report.failing) = group_by_cause(failing);
        report.warnings.sort_unstable();
        for tests in [&mut report.fixed, &mut report.removed, &mut report.skipped] {
            tests.sort_unstable();
        }
    }

    fn test(&self, suite: &SuiteName, effective: &EffectiveResult) -> ReleaseTest {
        ReleaseTest { test: self.tests[effective.test as usize].clone(), ran_in: suite.clone(), reason: None }
    }

    fn count(
        &self,
        suite: &SuiteName,
        effective: &EffectiveResult,
        report: &mut ReleaseReport,
        mut add: impl FnMut(Status, Category),
    ) {
        let (mut unexplained, mut skips) = (effective.replaces_failure(), 0);
        for result in effective.results {
            let replaces_failure = result.status.is_passing() && core::mem::take(&mut unexplained);
            let status = if replaces_failure { Status::Warning } else { result.status };
            if status == Status::Warning {
                let caution = result.note.caution;
                let expected = caution.filter(|caution| *caution == Caution::ExpectedFailure);
                let reason = expected.and_then(|_| self.reasons.get(suite, effective.test, ReasonFor::ExpectedFailure));
                let test = ReleaseTest { reason, ..self.test(suite, effective) };
                report.warnings.push(WarnedTest { test, caution, replaces_failure });
            }
            if result.counted || replaces_failure {
                add(status, Category::in_release(status, result.note.caution, replaces_failure));
            }
            skips += usize::from(!result.is_executed());
        }
        let skips = skips.max(usize::from(effective.skipped && !effective.fails()));
        report.skipped.extend((0..skips).map(|_| ReleaseTest {
            reason: self.reasons.get(suite, effective.test, ReasonFor::Skip),
            ..self.test(suite, effective)
        }));
    }

    fn add_failures(
        &self,
        suite: &'a SuiteName,
        effective: &EffectiveResult,
        before: &Counterparts<'a>,
        failing: &mut Vec<(FailingTest, Cause)>,
    ) {
        for (nth, result) in effective.results.iter().filter(|result| result.status.is_failing()).enumerate() {
            let note = result.note;
            let earlier = before.find(suite, effective.test);
            let failed_alike = earlier.is_some_and(|(suite, _)| suite.fails_with(effective.test, note.cause));
            let change = Change::of(note.covered, failed_alike, earlier.is_some_and(|(_, result)| result.passes()));
            let test = FailingTest {
                test: self.test(suite, effective),
                status: result.status,
                change,
                issue: note.issue.map(|index| self.issues[index as usize].clone()),
                deviation: note.issue.map(|index| index + 1),
                covered: note.covered,
                cause: 0,
                evidence: self.latest_evidence.get(suite, effective.test, nth, note).clone(),
            };
            failing.push((test, note.cause));
        }
    }

    fn add_fixed_and_removed(&self, report: &mut ReleaseReport) {
        let now = Counterparts::new(self.now, self.before);
        for (name, suite) in &self.before.0 {
            let same = self.now.0.get(name).filter(|same| same.ran);
            for earlier in &suite.tests {
                if earlier.fails() && now.find(name, earlier.test).is_some_and(|(_, own)| own.passes()) {
                    report.fixed.push(self.test(name, earlier));
                }
                let ran = earlier.results.iter().any(|result| result.counted && result.is_executed());
                if ran && same.is_some_and(|same| same.get(earlier.test).is_none()) {
                    report.removed.push(self.test(name, earlier));
                }
            }
        }
    }
}

impl<'a> Counterparts<'a> {
    /// Indexes only the tests that fail in `other_release`, because no others are looked up.
    fn new(suites: &'a Suites<'a>, other_release: &Suites) -> Self {
        let failing = other_release.0.values().flat_map(|suite| &suite.tests).filter(|effective| effective.fails());
        let wanted: HashSet<_> = failing.map(|effective| effective.test).collect();
        let mut similar = HashMap::<SimilarKey, &Suite>::new();
        for (name, suite) in &suites.0 {
            for effective in suite.tests.iter().filter(|effective| wanted.contains(&effective.test)) {
                let worst = similar.entry((&name.environment, &name.device, effective.test)).or_insert(suite);
                let rank = |effective: &EffectiveResult| (effective.fails(), effective.passes());
                if worst.get(effective.test).map(rank) < Some(rank(effective)) {
                    *worst = suite;
                }
            }
        }
        Self { suites, similar }
    }

    fn find(&self, name: &'a SuiteName, test: TestNumber) -> Option<(&'a Suite<'a>, &'a EffectiveResult<'a>)> {
        let with_test = |suite: &'a Suite<'a>| Some((suite, suite.get(test)?));
        let same = self.suites.0.get(name).and_then(with_test);
        same.or_else(|| with_test(self.similar.get(&(&name.environment, &name.device, test))?))
    }
}

/// Removes the private tests from the list, and returns how many there were.
fn take_private<T>(list: &mut Vec<T>, test: impl Fn(&T) -> &ReleaseTest) -> u64 {
    list.extract_if(.., |item| test(item).test.is_concealed()).count() as u64
}

/// The causes, largest first, and the tests, each with the index of its cause.
fn group_by_cause(failing: Vec<(FailingTest, Cause)>) -> (Vec<LikelyCause>, Vec<FailingTest>) {
    let (mut groups, mut group_indexes) = (Vec::new(), HashMap::new());
    for (example, (test, cause)) in failing.iter().enumerate() {
        let group_index = *group_indexes.entry(*cause).or_insert_with(|| {
            let why = test.evidence.explanation();
            groups.push((
                *cause,
                LikelyCause {
                    class: why.class,
                    count: 0,
                    example,
                    message: why.message.map(significant_part).map(Text::new),
                },
            ));
            groups.len() - 1
        });
        groups[group_index].1.count += 1;
    }
    groups.sort_by_key(|(_, group)| Reverse(group.count));
    group_indexes.extend(groups.iter().enumerate().map(|(group_index, (cause, _))| (*cause, group_index)));
    let tests = failing.into_iter().map(|(test, cause)| FailingTest { cause: group_indexes[&cause], ..test });
    (groups.into_iter().map(|(_, group)| group).collect(), tests.collect())
}
