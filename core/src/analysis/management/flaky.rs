//! Counts flaky passes: those that follow a failure with no sign that the code changed in between.

use hashbrown::HashMap;

use super::TestFigures;
use crate::analysis::history::{Record, by_suite};

/// `records` must be sorted earliest first. `tests` is indexed by test number.
pub fn count(records: &[Record<bool>], tests: &mut [TestFigures]) {
    for records in by_suite(records).into_values() {
        // The tests whose last executed result is a failure, with its execution.
        let mut failed_in = HashMap::new();
        for Record { summary, outcomes } in records {
            for (test, results) in outcomes.iter() {
                let Some(figures) = tests.get_mut(test as usize) else { continue };
                let retried = results.iter().filter(|result| result.note).count() as u64;
                figures.passed_on_retry += retried;
                if results.iter().any(|result| result.status.is_failing()) {
                    failed_in.insert(test, summary);
                } else if results.iter().any(|result| result.status.is_passing())
                    && let Some(failure) = failed_in.remove(&test)
                {
                    let unexplained = summary.follows(failure) && summary.labels.may_share_code(&failure.labels);
                    figures.passed_on_rerun += u64::from(unexplained && retried == 0);
                }
            }
        }
    }
}
