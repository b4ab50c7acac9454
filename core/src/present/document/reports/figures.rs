//! The key numbers at the top of a report.

use alloc::{string::String, vec};

use crate::{
    analysis::{Breakdown, Category},
    model::Counts,
    present::{
        document::{Block, Figure, Marker},
        language::{Language, say_count},
    },
};

/// The pass rate, the total, and the numbers that add up to it, over a note that explains the rate. `total_label` names
/// what is counted. Incomplete results are never shown in green.
pub fn figures(
    language: &Language,
    counts: &Counts,
    breakdown: &Breakdown,
    total_label: &str,
    inconclusive: bool,
) -> [Block; 2] {
    let tone = |category| Marker::from(category).tone.where_conclusive(!inconclusive);
    let mut figures = vec![
        Figure { value: language.pass_rate(counts), label: language.get("Pass rate").into(), tone: None },
        Figure { value: language.number(counts.total), label: total_label.into(), tone: None },
    ];
    figures.extend(breakdown.shown().map(|(category, count)| Figure {
        value: language.number(count),
        label: language.category(category).into(),
        tone: (count > 0).then(|| tone(category)),
    }));
    let shares = breakdown.present().map(|(category, count)| (tone(category), count)).collect();
    [Block::Figures { figures, shares }, Block::note(explanation(language, counts, breakdown))]
}

fn explanation(language: &Language, counts: &Counts, breakdown: &Breakdown) -> String {
    let rate = match counts.executed {
        0 => String::from(language.get("There is no pass rate, because nothing was executed.")),
        executed => say_count!(
            language,
            executed,
            "The pass rate is {passed} passing out of {count} executed.",
            "The pass rate is {passed} passing out of {count} executed.",
            passed = language.number(counts.passed)
        ),
    };
    let remarks = breakdown.present().filter_map(|(category, _)| match category {
        Category::Flaky => Some(language.get("A flaky test passed on another try, and counts as passing.")),
        Category::ExpectedFailure => Some(language.get("An expected failure counts as passing.")),
        Category::Warned => Some(language.get("A test with warnings counts as passing.")),
        Category::Broken => Some(language.get("A broken test could not complete, and counts as failing.")),
        Category::Passed | Category::Failed | Category::Skipped | Category::Cancelled | Category::Running => None,
    });
    language.sentences([&*rate].into_iter().chain(remarks))
}
