//! An execution's counts by category, for the stacked bar and for the tiles that filter the list of tests.

use alloc::{string::String, vec::Vec};

use serde::Serialize;

use super::css;
use crate::{
    analysis::{Breakdown, Category},
    model::Counts,
    present::{
        document::Marker,
        language::{Language, say_count},
    },
};

#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Share {
    /// The value that selects this share in a query's `show`.
    pub class: &'static str,
    /// The CSS class of its colour.
    pub colour: &'static str,
    pub label: String,
    /// The number of results. Each result is in exactly one share.
    pub count: u64,
    /// Whether the list is filtered by this share, possibly among others.
    pub chosen: bool,
}

/// The order of the shares: failures first.
const ORDER: [Category; 9] = {
    use Category::{Broken, Cancelled, ExpectedFailure, Failed, Flaky, Passed, Running, Skipped, Warned};
    [Failed, Broken, Flaky, ExpectedFailure, Warned, Passed, Skipped, Cancelled, Running]
};

/// The value that stands for a category in a query, and so in the app's addresses.
pub(super) fn class(category: Category) -> &'static str {
    match category {
        Category::Passed => "g",
        Category::Flaky => "f",
        Category::ExpectedFailure => "e",
        Category::Warned => "c",
        Category::Failed => "b",
        Category::Broken => "x",
        Category::Skipped => "n",
        Category::Cancelled => "k",
        Category::Running => "r",
    }
}

impl Share {
    /// A share for each category that reports show of the `whole` execution, so that the tiles stay in place while a
    /// search changes what is `found`.
    pub(super) fn all(
        language: &Language,
        whole: &Breakdown,
        found: &Breakdown,
        is_conclusive: bool,
        chosen: &[Category],
    ) -> Vec<Self> {
        let shown = ORDER.into_iter().filter(|category| whole.shown().any(|(shown, _)| shown == *category));
        let share = |category| Self {
            class: class(category),
            colour: css::class(Marker::from(category).tone.where_conclusive(is_conclusive)),
            label: language.category(category).into(),
            count: found.count(category),
            chosen: chosen.contains(&category),
        };
        shown.map(share).collect()
    }
}

/// An execution's counts, as shown in a list of executions.
#[derive(Debug, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
pub struct Tally {
    pub shares: Vec<Share>,
    /// `3 failed · 12 passed`, or nothing.
    pub text: String,
}

impl Tally {
    pub fn of(language: &Language, counts: &Counts, is_conclusive: bool) -> Self {
        let breakdown = Breakdown::of_counts(counts);
        let words = ORDER.into_iter().filter_map(|category| match (category, breakdown.count(category)) {
            (_, 0) => None,
            // The counts do not tell the two apart, and an execution that was cut short may have either.
            (Category::Skipped, count) if !is_conclusive => {
                Some(say_count!(language, count, "{count} skipped or cancelled", "{count} skipped or cancelled"))
            }
            (category, count) => Some(language.category_count(category, count)),
        });
        let shares = Share::all(language, &breakdown, &breakdown, is_conclusive, &[]);
        Self { text: words.collect::<Vec<_>>().join(" · "), shares }
    }
}
