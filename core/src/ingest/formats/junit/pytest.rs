//! Cleans up the extra test cases that pytest writes for teardowns, reruns and interruptions. Its header leaves most of
//! them out.

use hashbrown::HashMap;

use super::{Reader, case::join};
use crate::{
    ingest::formats::shared::{attempts, stated},
    model::{Attempt, Run, Status},
};

impl Reader<'_, '_> {
    /// `first` is the index of the test group's first run. `surplus` is how many more test cases it has than its header
    /// counts.
    pub(super) fn pytest_suite(&mut self, first: usize, mut surplus: u64) {
        let runs = &mut self.execution.runs;
        if self.is_pytest && runs[first..].iter().any(is_failed_teardown) {
            join_teardowns(runs, first);
        }
        if surplus == 0 {
            return;
        }
        // A test that was stopped by Ctrl-C or `pytest.exit` has only a `time` attribute.
        let is_stopped = |run: &mut Run| {
            run.name.is_empty() && run.class_name.is_none() && run.duration.is_some() && run.status == Status::Passed
        };
        let stopped = runs.extract_if(first.., is_stopped).count() as u64;
        if stopped > 0 {
            self.execution.warnings.push(stated::interrupted());
            surplus = surplus.saturating_sub(stopped);
        }
        if !self.is_pytest || surplus == 0 {
            return;
        }

        // pytest-rerunfailures writes each failed attempt as a test case with the same name and no outcome.
        let mut last_of = HashMap::new();
        for run in runs.split_off(first) {
            let place = last_of.entry((run.class_name.clone(), run.name.clone())).or_insert(runs.len());
            match runs.get_mut(*place).filter(|earlier| surplus > 0 && earlier.status == Status::Passed) {
                Some(earlier) => {
                    let mut replaced = std::mem::replace(earlier, run);
                    earlier.add_requirement_fields(&replaced);
                    let repeated = attempts::take_all(&mut replaced);
                    let failed = |attempt| Attempt { status: Status::Failed, ..attempt };
                    earlier.attempts = repeated.into_iter().map(failed).collect();
                    surplus -= 1;
                }
                None => {
                    *place = runs.len();
                    runs.push(run);
                }
            }
        }
    }
}

fn is_failed_teardown(run: &Run) -> bool {
    let message = run.failure.as_ref().and_then(|failure| failure.message.as_deref());
    run.status == Status::Broken && message.is_some_and(|message| message.starts_with("failed on teardown"))
}

/// A test that fails, and whose teardown fails too, is written twice in a row.
fn join_teardowns(runs: &mut Vec<Run>, first: usize) {
    for run in runs.split_off(first) {
        let is_same = |test: &&mut Run| (&test.class_name, &test.name) == (&run.class_name, &run.name);
        match runs[first..]
            .last_mut()
            .filter(is_same)
            .filter(|test| test.status == Status::Failed && is_failed_teardown(&run))
        {
            Some(test) => {
                test.add_requirement_fields(&run);
                let failures = test.failure.take().into_iter().chain(run.failure).map(|failure| *failure);
                test.failure = join(failures.collect()).map(Box::new);
                test.duration = test.duration.into_iter().chain(run.duration).reduce(|a, b| a + b);
                test.stdout = run.stdout.or(test.stdout.take());
                test.stderr = run.stderr.or(test.stderr.take());
            }
            None => runs.push(run),
        }
    }
}
