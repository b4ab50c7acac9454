//! Results by category. Each result is in exactly one, so the numbers that a reader sees add up to the total.

use core::iter::Sum;

use crate::model::{Caution, Counts, Run, Status, TestResult};

/// A status, with the two kinds of warning that a reader asks about told from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Category {
    Passed,
    Flaky,
    ExpectedFailure,
    /// A pass with any other warning.
    Warned,
    Failed,
    Broken,
    Skipped,
    Cancelled,
    Running,
}

impl Category {
    pub const ALL: [Self; 9] = [
        Self::Passed,
        Self::Flaky,
        Self::ExpectedFailure,
        Self::Warned,
        Self::Failed,
        Self::Broken,
        Self::Skipped,
        Self::Cancelled,
        Self::Running,
    ];

    pub fn new(status: Status, cautions: &[Caution]) -> Self {
        match status {
            Status::Passed => Self::Passed,
            Status::Warning if cautions.contains(&Caution::Flaky) => Self::Flaky,
            Status::Warning if cautions.contains(&Caution::ExpectedFailure) => Self::ExpectedFailure,
            Status::Warning => Self::Warned,
            Status::Failed => Self::Failed,
            Status::Broken => Self::Broken,
            Status::Skipped => Self::Skipped,
            Status::Cancelled => Self::Cancelled,
            Status::Running => Self::Running,
        }
    }

    /// A pass that replaces a failure on the same code is flaky, whatever else is said of it.
    pub fn in_release(status: Status, caution: Option<Caution>, replaces_failure: bool) -> Self {
        if replaces_failure { Self::Flaky } else { Self::new(status, caution.as_slice()) }
    }

    pub fn of(result: &TestResult) -> Self {
        Self::new(result.status, &result.run.cautions)
    }

    pub fn of_run(run: &Run) -> Self {
        Self::new(run.status, &run.cautions)
    }

    pub fn is_failing(self) -> bool {
        matches!(self, Self::Failed | Self::Broken)
    }
}

/// The number of results in each category.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Breakdown([u64; Category::ALL.len()]);

impl Breakdown {
    pub fn of_runs<'a>(runs: impl IntoIterator<Item = &'a Run>) -> Self {
        runs.into_iter().flat_map(Run::results).map(|result| Category::of(&result)).collect()
    }

    /// For a host that has stored only the counts. They do not tell one warning from another, nor a cancelled test from
    /// a skipped one.
    pub fn of_counts(counts: &Counts) -> Self {
        let mut breakdown = Self::default();
        for (category, count) in [
            (Category::Passed, counts.passed - counts.warnings),
            (Category::Warned, counts.warnings),
            (Category::Failed, counts.failed),
            (Category::Broken, counts.broken),
            (Category::Skipped, counts.not_counted),
            (Category::Running, counts.total - counts.executed - counts.not_counted),
        ] {
            breakdown.0[category as usize] = count;
        }
        breakdown
    }

    pub fn add(&mut self, category: Category) {
        self.0[category as usize] += 1;
    }

    pub fn count(&self, category: Category) -> u64 {
        self.0[category as usize]
    }

    pub fn total(&self) -> u64 {
        self.0.iter().sum()
    }

    /// The categories that have results.
    pub fn present(&self) -> impl Iterator<Item = (Category, u64)> {
        self.shown().filter(|(_, count)| *count > 0)
    }

    /// Like [`Self::present`], and always with the passes and the failures, because their zero is news.
    pub fn shown(&self) -> impl Iterator<Item = (Category, u64)> {
        let all = Category::ALL.into_iter().zip(self.0);
        all.filter(|(category, count)| *count > 0 || matches!(category, Category::Passed | Category::Failed))
    }
}

impl FromIterator<Category> for Breakdown {
    fn from_iter<I: IntoIterator<Item = Category>>(categories: I) -> Self {
        let mut breakdown = Self::default();
        categories.into_iter().for_each(|category| breakdown.add(category));
        breakdown
    }
}

impl Sum for Breakdown {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.fold(Self::default(), |sum, part| Self(core::array::from_fn(|index| sum.0[index] + part.0[index])))
    }
}
