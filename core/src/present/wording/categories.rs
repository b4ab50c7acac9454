//! The words for each category of results, which are the same in reports, in the app and in the terminal.

use alloc::{format, string::String};

use super::plural;
use crate::{
    analysis::{Breakdown, Category},
    model::Counts,
    present::language::{ENGLISH, Language, say, say_count},
};

impl Language {
    /// The label under a category's number.
    pub fn category(&self, category: Category) -> &str {
        match category {
            Category::Passed => self.get("Passed"),
            Category::Flaky => self.get("Flaky"),
            Category::ExpectedFailure => self.get("Failed as expected"),
            Category::Warned => self.get("With warnings"),
            Category::Failed => self.get("Failed"),
            Category::Broken => self.get("Broken"),
            Category::Skipped => self.get("Skipped"),
            Category::Cancelled => self.get("Cancelled"),
            Category::Running => self.get("Running"),
        }
    }

    /// `2 flaky`
    pub fn category_count(&self, category: Category, count: u64) -> String {
        match category {
            Category::Passed => say_count!(self, count, "{count} passed", "{count} passed"),
            Category::Flaky => say_count!(self, count, "{count} flaky", "{count} flaky"),
            Category::ExpectedFailure => {
                say_count!(self, count, "{count} failed as expected", "{count} failed as expected")
            }
            Category::Warned => say_count!(self, count, "{count} with warnings", "{count} with warnings"),
            Category::Failed => say_count!(self, count, "{count} failed", "{count} failed"),
            Category::Broken => say_count!(self, count, "{count} broken", "{count} broken"),
            Category::Skipped => say_count!(self, count, "{count} skipped", "{count} skipped"),
            Category::Cancelled => say_count!(self, count, "{count} cancelled", "{count} cancelled"),
            Category::Running => say_count!(self, count, "{count} running", "{count} running"),
        }
    }

    /// `10 passed, 2 flaky, 3 failed, 1 skipped`
    pub fn breakdown(&self, breakdown: &Breakdown) -> String {
        self.with_commas(breakdown.present().map(|(category, count)| self.category_count(category, count)))
    }

    /// `16 tests`
    pub fn tests(&self, count: u64) -> String {
        say_count!(self, count, "{count} test", "{count} tests")
    }

    pub fn private_tests(&self, count: u64) -> String {
        say_count!(self, count, "{count} private test", "{count} private tests")
    }

    pub fn executions(&self, count: u64) -> String {
        say_count!(self, count, "{count} execution", "{count} executions")
    }

    /// The counts as the JSON's messages give them: `16 tests: 12 passed (2 with warnings), 2 failed, 1 not counted`
    pub fn counts(&self, counts: &Counts) -> String {
        self.counts_after(self.tests(counts.total), counts)
    }

    /// Like [`Self::counts`], with other words for the total.
    pub(super) fn counts_after(&self, total: String, counts: &Counts) -> String {
        let part = |category, count| (count > 0).then(|| self.category_count(category, count));
        let passed =
            part(Category::Passed, counts.passed).map(|passed| match part(Category::Warned, counts.warnings) {
                Some(warned) => self.with_remark(&passed, &warned),
                None => passed,
            });
        let left_out = counts.not_counted;
        let parts = [
            passed,
            part(Category::Failed, counts.failed),
            part(Category::Broken, counts.broken),
            (left_out > 0).then(|| say_count!(self, left_out, "{count} not counted", "{count} not counted")),
            part(Category::Running, counts.total - counts.executed - left_out),
        ];
        match self.with_commas(parts.into_iter().flatten()) {
            parts if parts.is_empty() => total,
            parts => say!(self, "{label}: {value}", label = total, value = parts),
        }
    }
}

/// For the terminal: `16 tests: 10 passed, 2 flaky, 3 failed, 1 skipped`, with `noun` in place of "test".
pub fn total_and_breakdown(parts: &Breakdown, noun: &str) -> String {
    match parts.total() {
        0 => plural(0, noun),
        total => format!("{}: {}", plural(total, noun), ENGLISH.breakdown(parts)),
    }
}
