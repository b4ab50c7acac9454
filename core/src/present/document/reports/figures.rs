//! The key numbers at the top of a report.

use alloc::{format, string::String, vec, vec::Vec};

use crate::{
    analysis::{Breakdown, Category},
    model::Counts,
    present::{
        document::{Block, Figure, Marker},
        wording,
    },
};

/// The pass rate, the total, and the numbers that add up to it, over a note that explains the rate. `total_label` names
/// what is counted. Incomplete results are never shown in green.
pub fn figures(counts: &Counts, breakdown: &Breakdown, total_label: &'static str, inconclusive: bool) -> [Block; 2] {
    let tone = |category| Marker::from(category).tone.where_conclusive(!inconclusive);
    let mut figures = vec![
        Figure { value: wording::pass_rate(counts), label: "Pass rate", tone: None },
        Figure { value: wording::number(counts.total), label: total_label, tone: None },
    ];
    figures.extend(breakdown.shown().map(|(category, count)| Figure {
        value: wording::number(count),
        label: wording::category(category),
        tone: (count > 0).then(|| tone(category)),
    }));
    let shares = breakdown.present().map(|(category, count)| (tone(category), count)).collect();
    [Block::Figures { figures, shares }, Block::note(explanation(counts, breakdown))]
}

fn explanation(counts: &Counts, breakdown: &Breakdown) -> String {
    let rate = match counts.executed {
        0 => "There is no pass rate, because nothing was executed.".into(),
        executed => {
            let (passed, executed) = (wording::number(counts.passed), wording::number(executed));
            format!("The pass rate is {passed} passing out of {executed} executed.")
        }
    };
    let remarks = breakdown.present().filter_map(|(category, _)| match category {
        Category::Flaky => Some("A flaky test passed on another try, and counts as passing."),
        Category::ExpectedFailure => Some("An expected failure counts as passing."),
        Category::Warned => Some("A test with warnings counts as passing."),
        Category::Broken => Some("A broken test could not complete, and counts as failing."),
        Category::Passed | Category::Failed | Category::Skipped | Category::Cancelled | Category::Running => None,
    });
    [&*rate].into_iter().chain(remarks).collect::<Vec<_>>().join(" ")
}
