//! The recordings in `tests/runners` cover Node, Mocha and Bats. These are the rules of the protocol itself.

use crate::{model::Status, testing::import};

#[test]
fn a_stream_passes_only_if_it_keeps_its_plan() {
    for (text, gate) in [
        ("1..2\nok 1\nok 2\n", 0),
        ("ok 1\n1..1\nTAP version 13\n1..1\nok 1\n", 0),
        ("1..2\nok 1\n", 3),
        ("1..1\nok 1\nok 2\n", 3),
        ("TAP version 14\nok 1\n", 3),
        ("1..1\nok 1\nBail out! no database\n", 3),
        ("1..2\nok 1\nnot ok 2 # TODO later\n", 0),
        ("1..2\nok 1\nnot ok 2 - reads \\# TODO comments\n", 1),
        ("1..2\nok 1\nnot ok 2 - closes # 12\n", 1),
        ("TAP version 14\n    not ok 1 - inner\n    1..1\nok 1 - outer\n1..1\n", 1),
        ("TAP version 13\nnot ok 1\n  ---\n  message: |\n    ok 2\n    ...\n  ...\n1..1\n", 1),
    ] {
        assert_eq!(import(text).verdict().gate(), gate, "{text}");
    }
}

#[test]
fn subtests_are_grouped_by_their_parents() {
    let report = import(
        "TAP version 14\nok 1 - first\n# Subtest: cart\n    # Subtest: sums\n        ok 1 - adds\n        1..1\n    ok 1 - sums\n    \
        not ok 2 - rounds # time=3ms\n      ---\n      wanted: 1\n      at: {line: 3}\n      found: 2\n      ...\n    1..2\nnot ok 2 - cart\n\
        ok 3 - pay # time=1ms {\n    ok 1 - by card # SKIP no key\n    1..1\n}\n1..3\n",
    );
    let runs = &report.execution().runs;
    let paths: Vec<_> =
        runs.iter().map(|run| run.suite.iter().chain([&run.name]).map(|it| &**it).collect::<Vec<_>>()).collect();
    assert_eq!(paths, [&["first"][..], &["cart", "sums", "adds"], &["cart", "rounds"], &["pay", "by card"]]);
    let failure = runs[2].failure.as_ref().unwrap();
    assert_eq!((failure.expected.as_deref(), failure.actual.as_deref()), (Some("1"), Some("2")));
    assert_eq!((runs[3].status, runs[3].skip_reason.as_deref()), (Status::Skipped, Some("no key")));
}

#[test]
fn tape_names_its_tests_in_comments() {
    let report = import(
        "TAP version 13\n# adds\nok 1 is equal\n# rounds\nok 2 is equal\n\n1..2\n# tests 2\n# pass  2\n\n# ok\n",
    );
    let suites: Vec<_> = report.execution().runs.iter().map(|run| run.suite[0].to_string()).collect();
    assert_eq!(suites, ["adds", "rounds"]);
}

#[test]
fn a_test_that_a_hook_stopped_has_the_error_of_that_hook() {
    let report = import(include_str!("../../../../../tests/runners/recorded/node/suite-setup/tap/results.tap"));
    assert_eq!(report.execution().runs[1].failure.as_ref().unwrap().message.as_deref(), Some("no database"));
}
