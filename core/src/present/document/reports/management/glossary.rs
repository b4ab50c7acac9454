//! The end page, which explains each figure.

use crate::{
    analysis::management::{ManagementReport, Sums},
    present::{
        document::{Block, Fact},
        language::{Language, say},
    },
};

pub fn end_page(language: &Language, report: &ManagementReport) -> Block {
    let day = say!(
        language,
        "An execution belongs to the day on which it started, in the time zone {zone}. Where its files give no start, the \
         time of import stands in.",
        zone = report.zone.0.name()
    );
    let terms = [
        (
            language.get("Execution"),
            language.get("One run of a suite of tests. It passed if it ended normally, executed a test, and no test failed."),
        ),
        (
            language.get("Test and result"),
            language.get("A test has one result each time an execution includes it. Each row of a data-driven test counts as a test. \
             Every result counts, also where a later execution repeats the test."),
        ),
        (
            language.get("Pass rate"),
            language.get("The share of the executed results that passed, with or without warnings. It is rounded, but is never 100% \
             beside a failure nor 0% beside a pass."),
        ),
        (
            language.get("With warnings"),
            language.get("A pass that hides something: a flaky test that passed on a retry, a test that failed as expected, or a step \
             that healed itself. The totals show the first two on their own."),
        ),
        (language.get("Skipped"), language.get("A skipped or cancelled test was not executed, and does not change the pass rate.")),
        (language.get("Day"), &day),
        (language.get("Suite"), language.get("The executions that have the same name, environment and device.")),
        (language.get("Tests that fail most"), language.get("Up to ten tests, by their number of failing results.")),
        (
            language.get("Flakiest tests"),
            language.get("Up to ten tests, by how often they passed after a failure: on a retry within an execution, or in the \
             suite’s next execution, unless that is known to be of another commit or release."),
        ),
        (language.get("Slowest tests"), language.get("Up to ten tests, by the mean duration of their executed results.")),
    ];
    let cost = (language.get("Cost"), language.get("The sum, in US dollars, of what the runs state."));
    let broken = (
        language.get("Failed and broken"),
        language
            .get("A failed test found something wrong. A broken test could not complete. Together they are failing."),
    );
    let incomplete = (
            language.get("Incomplete"),
            language.get("An execution that crashed, timed out, was cancelled, has not finished, or lacks results. The tests that it \
             did not report are in no figure."),
        );
    let Sums { counts, .. } = report.totals;
    let rare =
        [(counts.broken > 0, broken), (report.totals.incomplete > 0, incomplete), (report.totals.cost.is_some(), cost)];
    let terms = terms.into_iter().chain(rare.into_iter().filter_map(|(occurs, term)| occurs.then_some(term)));
    Block::EndPage {
        title: language.get("What the report shows").into(),
        terms: terms.map(|(term, text)| Fact::new(term, text)).collect(),
        anchor: None,
    }
}
