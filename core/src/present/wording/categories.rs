//! The words for each category of results, which are the same in reports, in the app and in the terminal.

use alloc::{format, string::String, vec::Vec};

use super::{number, plural};
use crate::analysis::{Breakdown, Category};

/// The label under a category's number.
pub fn category(category: Category) -> &'static str {
    match category {
        Category::Passed => "Passed",
        Category::Flaky => "Flaky",
        Category::ExpectedFailure => "Failed as expected",
        Category::Warned => "With warnings",
        Category::Failed => "Failed",
        Category::Broken => "Broken",
        Category::Skipped => "Skipped",
        Category::Cancelled => "Cancelled",
        Category::Running => "Running",
    }
}

/// `2 flaky`
pub fn category_count(category: Category, count: u64) -> String {
    let count = number(count);
    match category {
        Category::Passed => format!("{count} passed"),
        Category::Flaky => format!("{count} flaky"),
        Category::ExpectedFailure => format!("{count} failed as expected"),
        Category::Warned => format!("{count} with warnings"),
        Category::Failed => format!("{count} failed"),
        Category::Broken => format!("{count} broken"),
        Category::Skipped => format!("{count} skipped"),
        Category::Cancelled => format!("{count} cancelled"),
        Category::Running => format!("{count} running"),
    }
}

/// `10 passed, 2 flaky, 3 failed, 1 skipped`
pub fn breakdown(breakdown: &Breakdown) -> String {
    breakdown.present().map(|(category, count)| category_count(category, count)).collect::<Vec<_>>().join(", ")
}

/// `16 tests: 10 passed, 2 flaky, 3 failed, 1 skipped`, with `noun` in place of "test".
pub fn total_and_breakdown(parts: &Breakdown, noun: &str) -> String {
    match parts.total() {
        0 => plural(0, noun),
        total => format!("{}: {}", plural(total, noun), breakdown(parts)),
    }
}
