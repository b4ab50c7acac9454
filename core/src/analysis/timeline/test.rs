//! The history of one test.

use alloc::{sync::Arc, vec::Vec};

use super::{CompactExecution, CompactResult, ExecutionFacts, Runs, TestId, look_up};
use crate::{
    analysis::{Category, Explanation},
    base::Result,
    model::{RunId, TestKey, Text},
};

#[derive(Debug)]
pub struct TestHistory {
    pub test: TestId,
    /// Earliest first.
    pub points: Vec<Point>,
    /// Set if its latest executed result is a failure.
    pub failing_since: Option<FailingSince>,
    /// What a known issue for its latest failure has to name: the test, and the message.
    pub latest_failure: Option<(TestKey, Option<Text>)>,
}

/// The test in one execution.
#[derive(Clone, Debug)]
pub struct Point {
    pub execution: Arc<ExecutionFacts>,
    /// Its worst result. `None` if the execution lacks the test, or hides it from the reader.
    pub result: Option<CompactResult>,
    /// It passed after a failure in an earlier execution, with no sign that the code changed in between.
    pub passed_on_rerun: bool,
}

#[derive(Debug)]
pub struct FailingSince {
    pub first_failure: Point,
    /// `None` if no earlier pass is known.
    pub last_pass: Option<Point>,
}

impl TestHistory {
    /// `executions` are sorted earliest first.
    pub fn of(test: TestId, executions: &[CompactExecution]) -> Self {
        let mut points: Vec<_> = executions.iter().map(|execution| Point::of(test, execution)).collect();
        // For each branch on which the test's last executed result is a failure, that execution.
        let mut failed_in: Vec<&ExecutionFacts> = Vec::new();
        for (point, CompactExecution { facts, .. }) in points.iter_mut().zip(executions) {
            let Some(result) = point.result.filter(CompactResult::is_executed) else { continue };
            let earlier = failed_in.iter().position(|failed| failed.labels.branch == facts.labels.branch);
            let failed = earlier.map(|position| &failed_in.swap_remove(position).labels);
            if result.fails() {
                failed_in.push(facts);
            } else if let Some(failed) = failed {
                // The jobs of one build are a matrix, and not tries.
                let is_same_build = failed.build.is_some() && failed.build == facts.labels.build;
                point.passed_on_rerun = !is_same_build && facts.labels.may_share_code(failed);
            }
        }
        Self { test, failing_since: FailingSince::among(points.iter()), points, latest_failure: None }
    }

    /// Whether executions before the first could show when the test began to fail.
    pub fn may_have_failed_earlier(&self) -> bool {
        self.failing_since.as_ref().is_some_and(|since| since.last_pass.is_none())
    }

    /// Looks for the start of the failure in `earlier`, which need hold only the executions around a change of its result.
    pub fn look_back(&mut self, earlier: &[CompactExecution]) {
        let earlier: Vec<_> = earlier.iter().map(|execution| Point::of(self.test, execution)).collect();
        self.failing_since = FailingSince::among(earlier.iter().chain(&self.points));
    }

    pub fn count(&self, is_counted: fn(&Point) -> bool) -> u64 {
        self.points.iter().filter(|point| is_counted(point)).count() as u64
    }

    /// The latest run in which the test, or one of its attempts, failed.
    pub fn latest_failed_run(&self) -> Option<RunId> {
        self.latest_failed().map(|(execution, result)| execution.run_id(&result))
    }

    /// Fills in [`Self::latest_failure`]. `runs` are those of the execution of [`Self::latest_failed_run`].
    pub fn read_latest_failure(&mut self, runs: &mut dyn Runs) -> Result<()> {
        let Some((_, compact)) = self.latest_failed() else { return Ok(()) };
        self.latest_failure = look_up(runs, &compact)?.map(|(key, result)| {
            let failure = result.and_then(|result| {
                let attempts = result.run.attempts.iter().map(|attempt| (attempt.failure.as_deref(), &*attempt.steps));
                let mut tries = [(result.failure, result.steps)].into_iter().chain(attempts);
                tries.find_map(|(failure, steps)| Explanation::of(failure?, steps).message)
            });
            (key, failure.map(Text::new))
        });
        Ok(())
    }

    fn latest_failed(&self) -> Option<(&ExecutionFacts, CompactResult)> {
        let mut results = self.points.iter().rev().filter_map(|point| Some((&*point.execution, point.result?)));
        results.find(|(_, result)| result.fails() || result.category == Category::Flaky)
    }
}

impl Point {
    fn of(test: TestId, execution: &CompactExecution) -> Self {
        Self { execution: execution.facts.clone(), result: execution.worst_of(test).copied(), passed_on_rerun: false }
    }

    pub fn category(&self) -> Option<Category> {
        self.result.map(|result| if self.passed_on_rerun { Category::Flaky } else { result.category })
    }

    pub fn run_id(&self) -> Option<RunId> {
        self.result.map(|result| self.execution.run_id(&result))
    }

    pub fn is_executed(&self) -> bool {
        self.result.is_some_and(|result| result.is_executed())
    }

    pub fn fails(&self) -> bool {
        self.result.is_some_and(|result| result.fails())
    }

    pub fn is_flaky(&self) -> bool {
        self.category() == Some(Category::Flaky)
    }
}

impl FailingSince {
    fn among<'a>(points: impl DoubleEndedIterator<Item = &'a Point>) -> Option<Self> {
        let mut executed = points.rev().filter(|point| point.is_executed()).peekable();
        let first_failure = core::iter::from_fn(|| executed.next_if(|point| point.fails())).last()?.clone();
        Some(Self { first_failure, last_pass: executed.next().cloned() })
    }
}
