//! What changed against a baseline, and what a test's history shows.

use alloc::{format, string::String, vec::Vec};

use crate::{
    analysis::{
        Category,
        changes::{ChangeKind, ChangedFailure, ChangedTest, Changes, NoBaseline, Obstacle},
        history::SuiteName,
        timeline::{ExecutionFacts, Point, TestHistory},
    },
    base::{Zone, phrases::excerpt},
    model::{Day, Duration},
    present::language::{Language, say, say_count},
};

impl Language {
    /// `2 new failures, 3 still failing, 1 fixed`
    pub fn change_counts(&self, changes: &Changes) -> String {
        let counts = ChangeKind::ALL.into_iter().map(|kind| (kind, changes.count(kind)));
        let shown = counts.filter(|(kind, count)| *count > 0 || *kind == ChangeKind::New);
        self.with_commas(shown.map(|(kind, count)| match kind {
            // A run that broke off cannot say that nothing is new.
            ChangeKind::New if count == 0 && changes.may_be_incomplete() => {
                self.get("New failures are not ruled out").into()
            }
            ChangeKind::Removed if !changes.execution().is_conclusive() => {
                say_count!(self, count, "{count} missing", "{count} missing")
            }
            _ => self.change_count(kind, count),
        }))
    }

    fn change_count(&self, kind: ChangeKind, count: u64) -> String {
        match kind {
            ChangeKind::New if count == 0 => self.get("No new failures").into(),
            ChangeKind::New => say_count!(self, count, "{count} new failure", "{count} new failures"),
            ChangeKind::Accepted => say_count!(self, count, "{count} accepted", "{count} accepted"),
            ChangeKind::StillFailing => say_count!(self, count, "{count} still failing", "{count} still failing"),
            ChangeKind::Fixed => say_count!(self, count, "{count} fixed", "{count} fixed"),
            ChangeKind::Slower => say_count!(self, count, "{count} much slower", "{count} much slower"),
            ChangeKind::Flaky => self.category_count(Category::Flaky, count),
            ChangeKind::Skipped => say_count!(self, count, "{count} no longer run", "{count} no longer run"),
            ChangeKind::Added => say_count!(self, count, "{count} added", "{count} added"),
            ChangeKind::Removed => say_count!(self, count, "{count} removed", "{count} removed"),
        }
    }

    /// Empty for a flaky test, whose status says so.
    pub fn change_sentence(&self, test: &ChangedTest) -> &str {
        match test.kind {
            ChangeKind::New | ChangeKind::Accepted => self.get("New failure."),
            ChangeKind::StillFailing => self.get("Still failing, as in the baseline."),
            ChangeKind::Fixed => self.get("Fixed since the baseline."),
            ChangeKind::Slower => self.get("Much slower:"),
            ChangeKind::Skipped => self.get("The baseline ran it."),
            ChangeKind::Added => self.get("Added since the baseline."),
            ChangeKind::Flaky | ChangeKind::Removed => "",
        }
    }

    /// [`Self::baseline`], and any sign that the run broke off.
    pub fn change_notes(&self, changes: &Changes, zone: Zone) -> impl Iterator<Item = String> + use<> {
        [self.baseline(changes, zone)].into_iter().chain(changes.obstacle.map(|obstacle| self.obstacle(obstacle)))
    }

    /// What the execution was compared with, or why with nothing.
    pub fn baseline(&self, changes: &Changes, zone: Zone) -> String {
        let baseline = match &changes.baseline {
            Ok(baseline) => baseline,
            Err(why) => return self.no_baseline(*why).into(),
        };
        let (suite, labels) = (SuiteName::of(&baseline.labels), &baseline.labels);
        let other_suite = (suite != SuiteName::of(&changes.execution().labels)).then(|| self.suite(&suite));
        let names = [labels.branch.as_deref(), labels.release.as_deref()].into_iter().flatten();
        let parts = other_suite.map(|suite| format!("{suite}")).into_iter();
        let parts = parts.chain(names.map(|name| excerpt(name, 60).into())).chain([self.occasion(baseline, zone)]);
        let compared = say!(self, "Compared with {baseline}.", baseline = self.with_commas(parts));
        let incomplete = (!baseline.is_conclusive()).then(|| self.get("The results of that baseline are incomplete."));
        self.sentences([&*compared].into_iter().chain(incomplete))
    }

    fn no_baseline(&self, why: NoBaseline) -> &str {
        match why {
            NoBaseline::NotGiven => self.get("There is no baseline, so every failure is new."),
            NoBaseline::OtherSuite => self.get("No baseline has this environment and device, so every failure is new."),
            NoBaseline::Edited => self.get("The baseline was edited after its export, so every failure is new."),
            NoBaseline::NoneOnMainBranch => {
                self.get("The main branch has no earlier execution of this suite, so every failure is new.")
            }
        }
    }

    pub fn obstacle(&self, obstacle: Obstacle) -> String {
        match obstacle {
            Obstacle::ExitCode(code) => {
                say!(self, "The test command exited with status {code}, which failing tests do not explain.", code)
            }
            Obstacle::StoppedEarly(tests) => say_count!(
                self,
                tests,
                "The run seems to have stopped at a failure, before {count} test.",
                "The run seems to have stopped at a failure, before {count} tests."
            ),
        }
    }

    pub fn not_listed(&self, private_tests: u64) -> String {
        say!(self, "Not listed: {tests}.", tests = self.private_tests(private_tests))
    }

    /// One line on why a test fails.
    pub fn reason_of(&self, failure: &ChangedFailure) -> Option<String> {
        let step = failure.step.as_ref().map(|(number, title)| (number.as_str(), title.as_str()));
        self.step_and_message(step, failure.message.as_deref())
    }

    /// Why a new failure may not be the fault of the change.
    pub fn other_explanation(&self, changes: &Changes, test: &ChangedTest, zone: Zone) -> Option<String> {
        if test.failure.as_ref()?.issue.as_ref().is_some_and(|(_, is_in_force)| !is_in_force) {
            return Some(self.get("Its known issue has expired.").into());
        }
        let history = changes.history(test)?;
        (history.count(Point::fails) > 1 || history.count(Point::is_flaky) > 0)
            .then(|| self.test_history(&history, zone))
    }

    pub fn slowdown(&self, before: Duration, now: Duration) -> String {
        say!(self, "{now}, up from {before}", now = self.duration(now), before = self.duration(before))
    }

    /// `27 Oct 2026 (commit 3f2a9c1e)`
    pub fn occasion(&self, execution: &ExecutionFacts, zone: Zone) -> String {
        match self.commit_or_build(execution) {
            Some(name) => self.with_remark(&self.date(&Day::of(execution.started_at, zone).0), &name),
            None => self.time(execution.started_at, zone),
        }
    }

    pub fn commit_or_build(&self, ExecutionFacts { labels, .. }: &ExecutionFacts) -> Option<String> {
        let commit = labels.commit.as_deref().map(|commit| {
            let is_hash = commit.len() > 12 && commit.bytes().all(|digit| digit.is_ascii_hexdigit());
            say!(self, "commit\u{A0}{commit}", commit = excerpt(if is_hash { &commit[..8] } else { commit }, 40))
        });
        commit.or_else(|| Some(say!(self, "build\u{A0}{build}", build = excerpt(labels.build.as_deref()?, 40))))
    }

    /// How often the test failed and was flaky, and since when it fails.
    pub fn test_history(&self, history: &TestHistory, zone: Zone) -> String {
        let count = history.count(Point::is_executed);
        let [failed, flaky] = [Point::fails, Point::is_flaky].map(|is_counted| history.count(is_counted));
        let mut sentences = Vec::new();
        sentences.extend((failed > 0).then(|| {
            let failed = self.number(failed);
            say_count!(
                self,
                count,
                "Failed in {failed} of {count} execution.",
                "Failed in {failed} of {count} executions.",
                failed
            )
        }));
        sentences.extend((flaky > 0).then(|| {
            let flaky = self.number(flaky);
            say_count!(
                self,
                count,
                "Flaky in {flaky} of {count} execution.",
                "Flaky in {flaky} of {count} executions.",
                flaky
            )
        }));
        if sentences.is_empty() && count > 0 {
            sentences.push(say_count!(
                self,
                count,
                "Passed in {count} execution.",
                "Passed in all {count} executions."
            ));
        }
        let latest = history.points.last().map(|point| point.execution.id);
        if let Some(since) =
            history.failing_since.as_ref().filter(|since| Some(since.first_failure.execution.id) != latest)
        {
            let when = self.occasion(&since.first_failure.execution, zone);
            sentences.push(match since.last_pass {
                Some(_) => say!(self, "Failing since {when}.", when),
                None => say!(self, "Failing since {when}, and no earlier pass is known.", when),
            });
        }
        self.sentences(sentences)
    }
}
