//! The text of a release's blockers and risks, and of the notes in reports on many executions.

use alloc::string::{String, ToString};

use super::excerpt;
use crate::{
    analysis::{
        history::{ExecutionSummary, Repeated, SuiteName},
        release::{Change, Finding, ReleaseReport, Sample, TestGroup, WarnedTest},
    },
    base::{Text, Zone},
    present::language::{Language, say, say_count},
};

/// How many reasons a finding gives, and how many notes on repeated results a report has.
const MAX_SHOWN: usize = 3;

impl Language {
    /// Why a test of a release has a warning.
    pub fn release_warning(&self, warned: &WarnedTest) -> Option<String> {
        if warned.replaces_failure {
            return Some(self.get("Failed in an earlier execution, on the same or an unknown commit").into());
        }
        let label = self.get(warned.caution?.label());
        Some(match &warned.test.reason {
            Some(why) => say!(self, "{label}: {value}", label = label, value = excerpt(why, 300)),
            None => label.into(),
        })
    }

    pub fn finding(&self, finding: &Finding, report: &ReleaseReport, zone: Zone) -> String {
        let previous = excerpt(report.previous.as_deref().unwrap_or_default(), 60);
        match finding {
            Finding::NothingExecuted => self.get("No test was executed for this release.").into(),
            Finding::UnsoundExecution(execution) => {
                let name = self.execution_name(execution, zone);
                let state = match execution.verdict.inconclusive {
                    true => say!(self, "The execution {name} is inconclusive.", name),
                    false => say!(self, "The execution {name} did not end normally.", name),
                };
                self.sentences([state, self.why(execution)])
            }
            Finding::UnfinishedExecution(execution) => {
                let (name, counts) = (self.execution_name(execution, zone), self.counts(&execution.verdict.counts));
                if execution.verdict.counts.failing() > 0 {
                    say!(
                        self,
                        "The execution {name} has not finished, and has failures already ({counts}).",
                        name,
                        counts
                    )
                } else if execution.verdict.cannot_pass() {
                    self.sentences([say!(self, "The execution {name} can no longer pass.", name), self.why(execution)])
                } else {
                    say!(
                        self,
                        "The execution {name} has not finished, and does not count yet ({counts}).",
                        name,
                        counts
                    )
                }
            }
            Finding::EditedExports(names) => self.edited_exports(names),
            Finding::RequiredSuite(suite) => say!(self, "The required suite {suite} did not run.", suite),
            Finding::MissingSuites(suites) => say_count!(
                self,
                suites.count,
                "{count} suite ran for {previous} but not for this release: {names}.",
                "{count} suites ran for {previous} but not for this release: {names}.",
                previous,
                names = self.names(suites, |suite| self.suite(suite).to_string())
            ),
            Finding::Tests { group, tests, masked } => {
                let names =
                    self.names(tests, |test| say!(self, "“{name}”", name = excerpt(&self.test_title(test), 80)));
                let finding = self.test_group(*group, tests.count, &previous);
                let blocks = matches!(group, TestGroup::Failing(_) | TestGroup::IssueExpired);
                let advice = (*masked && blocks).then(|| {
                    self.get("No later pass clears a test with a masked name, as it may be another test's.").into()
                });
                self.sentences([say!(self, "{finding}: {names}.", finding, names)].into_iter().chain(advice))
            }
            Finding::Requirements { .. } | Finding::UnknownRequirements(_) => {
                self.requirement_finding(finding).unwrap_or_default()
            }
            Finding::PrivateTests { group, count } => self.private_test_group(*group, *count, &previous),
        }
    }

    /// `names` are those of the executions.
    pub fn edited_exports(&self, names: &Sample<Text>) -> String {
        say_count!(
            self,
            names.count,
            "{count} export was changed after it was written: {names}.",
            "{count} exports were changed after they were written: {names}.",
            names = self.names(names, |name| say!(self, "“{name}”", name = excerpt(name, 80)))
        )
    }

    /// The notes that accompany the findings: which executions were left out, and which were made from the same files.
    pub fn release_notes(&self, report: &ReleaseReport) -> impl Iterator<Item = String> {
        let unlabelled = (report.unlabelled > 0).then(|| match report.environment {
            Some(_) => say_count!(
                self,
                report.unlabelled,
                "Not counted: {count} execution with no release or environment label.",
                "Not counted: {count} executions with no release or environment label."
            ),
            None => say_count!(
                self,
                report.unlabelled,
                "Not counted: {count} execution with no release label.",
                "Not counted: {count} executions with no release label."
            ),
        });
        unlabelled.into_iter().chain(self.repeated(&report.repeated))
    }

    pub fn repeated(&self, groups: &[Repeated]) -> impl Iterator<Item = String> {
        let sentence = |group: &Repeated| {
            let named = group.suites.iter().take(MAX_SHOWN).map(|suite| self.suite(suite).to_string());
            say_count!(
                self,
                group.executions.len() as u64,
                "{count} execution was made from the same result files, and each counts: {names}.",
                "{count} executions were made from the same result files, and each counts: {names}.",
                names = self.list(named, group.suites.len().saturating_sub(MAX_SHOWN) as u64)
            )
        };
        let rest = groups.len().saturating_sub(MAX_SHOWN) as u64;
        let rest = (rest > 0).then(|| {
            say_count!(
                self,
                rest,
                "The JSON export lists {count} group more of this kind.",
                "The JSON export lists {count} groups more of this kind."
            )
        });
        groups.iter().take(MAX_SHOWN).map(sentence).chain(rest)
    }

    /// A whole clause, which the names of the tests follow.
    fn test_group(&self, group: TestGroup, count: u64, previous: &str) -> String {
        match group {
            TestGroup::Failing(Some(Change::Regression)) => say_count!(
                self,
                count,
                "{count} test passed in {previous} and fails now",
                "{count} tests passed in {previous} and fail now",
                previous
            ),
            TestGroup::Failing(Some(Change::New)) => say_count!(
                self,
                count,
                "{count} test fails, and is new or did not fail in this way in {previous}",
                "{count} tests fail, and are new or did not fail in this way in {previous}",
                previous
            ),
            TestGroup::Failing(Some(Change::Known)) => say_count!(
                self,
                count,
                "{count} test fails as it did in {previous}, and nobody has accepted that as a known issue",
                "{count} tests fail as they did in {previous}, and nobody has accepted that as a known issue",
                previous
            ),
            TestGroup::Failing(None) => say_count!(
                self,
                count,
                "{count} test fails, and nobody has accepted that as a known issue",
                "{count} tests fail, and nobody has accepted that as a known issue"
            ),
            TestGroup::IssueExpired => say_count!(
                self,
                count,
                "{count} test fails, and its known issue has expired",
                "{count} tests fail, and their known issues have expired"
            ),
            TestGroup::Covered => say_count!(
                self,
                count,
                "{count} test fails, and a known issue covers it",
                "{count} tests fail, and known issues cover them"
            ),
            TestGroup::Warned => {
                say_count!(
                    self,
                    count,
                    "{count} test counts as passing, with a warning",
                    "{count} tests count as passing, with warnings"
                )
            }
            TestGroup::Skipped => say_count!(self, count, "{count} test was skipped", "{count} tests were skipped"),
            TestGroup::Removed => say_count!(
                self,
                count,
                "{count} test ran in {previous} and is gone",
                "{count} tests ran in {previous} and are gone",
                previous
            ),
        }
    }

    fn private_test_group(&self, group: TestGroup, count: u64, previous: &str) -> String {
        match group {
            TestGroup::Failing(_) => {
                say_count!(self, count, "{count} private test fails.", "{count} private tests fail.")
            }
            TestGroup::IssueExpired => say_count!(
                self,
                count,
                "{count} private test fails, and its known issue has expired.",
                "{count} private tests fail, and their known issues have expired."
            ),
            TestGroup::Covered => say_count!(
                self,
                count,
                "{count} private test fails, and a known issue covers it.",
                "{count} private tests fail, and known issues cover them."
            ),
            TestGroup::Warned => say_count!(
                self,
                count,
                "{count} private test counts as passing, with a warning.",
                "{count} private tests count as passing, with warnings."
            ),
            TestGroup::Skipped => {
                say_count!(self, count, "{count} private test was skipped.", "{count} private tests were skipped.")
            }
            TestGroup::Removed => say_count!(
                self,
                count,
                "{count} private test ran in {previous} and is gone.",
                "{count} private tests ran in {previous} and are gone.",
                previous
            ),
        }
    }

    fn execution_name(&self, execution: &ExecutionSummary, zone: Zone) -> String {
        let suite = self.suite(&SuiteName::of(&execution.labels));
        match execution.known_start() {
            Some(start) => say!(self, "{suite} of {time}", suite, time = self.time(start, zone)),
            None => suite.to_string(),
        }
    }

    fn why(&self, execution: &ExecutionSummary) -> String {
        self.sentences(
            self.reasons(&execution.verdict).take(MAX_SHOWN).map(|reason| excerpt(&reason, 200).into_owned()),
        )
    }

    fn names<T>(&self, sample: &Sample<T>, name: impl Fn(&T) -> String) -> String {
        self.list(sample.first.iter().map(name), sample.count - sample.first.len() as u64)
    }
}
