//! The end page, which explains each figure.

use alloc::format;

use crate::{
    analysis::management::ManagementReport,
    present::document::{Block, Fact},
};

pub fn end_page(report: &ManagementReport) -> Block {
    let day = format!(
        "An execution belongs to the day on which it started, in the time zone {}. Where its files give no start, the \
         time of import stands in.",
        report.zone.0.name()
    );
    let terms = [
        (
            "Execution",
            "One run of a suite of tests. It passed if it ended normally, executed a test, and no test failed.",
        ),
        (
            "Test and result",
            "A test has one result each time an execution includes it, and each row of a data-driven test has its own. \
             Every result counts, also where a later execution repeats the test.",
        ),
        (
            "Pass rate",
            "The share of the executed results that passed, with or without warnings. It is rounded, but is never 100% \
             beside a failure nor 0% beside a pass.",
        ),
        (
            "With warnings",
            "A pass that hides something: a flaky test that passed on a retry, a test that failed as expected, or a step \
             that healed itself. The totals show the first two on their own.",
        ),
        (
            "Failed and broken",
            "A failed test found something wrong. A broken test could not complete. Together they are failing.",
        ),
        ("Skipped", "A skipped or cancelled test was not executed, and does not change the pass rate."),
        (
            "Incomplete",
            "An execution that crashed, timed out, was cancelled, has not finished, or lacks results. The tests that it \
             did not report are in no figure.",
        ),
        ("Day", &day),
        ("Suite", "The executions that have the same name, environment and device."),
        ("Tests that fail most", "Up to ten tests, by their number of failing results."),
        (
            "Flakiest tests",
            "Up to ten tests, by how often they passed after a failure: on a retry within an execution, or on a re-run, \
             which is the suite’s next execution on the same or an unknown commit.",
        ),
        ("Slowest tests", "Up to ten tests, by the mean duration of their executed results."),
        ("Cost", "The sum, in US dollars, of what the runs state."),
    ];
    Block::EndPage {
        title: "What the report shows",
        terms: terms.map(|(term, text)| Fact::new(term, text)).into(),
        anchor: None,
    }
}
