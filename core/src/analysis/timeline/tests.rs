use alloc::sync::Arc;

use super::*;
use crate::{
    analysis::history::test_notation::execution,
    base::{Serial, settings::BaselineRules},
    testing,
};

fn compact(lines: &[&str]) -> Vec<CompactExecution> {
    lines.iter().map(|line| CompactExecution::of(&execution(line), &Serial)).collect()
}

fn history_of_a(lines: &[&str]) -> TestHistory {
    TestHistory::of(TestId::of(&execution(": a+").execution().runs[0]), &compact(lines))
}

#[test]
fn the_id_of_a_test_stays_as_servers_have_stored_it() {
    let report = testing::import("<testsuite name='s'><testcase classname='c' name='größe'/></testsuite>");
    assert_eq!(TestId::of(&report.execution().runs[0]), TestId(14_680_318_287_751_984_353));
}

#[test]
fn a_failure_began_after_the_last_pass() {
    let commits = |lines: &[&str]| {
        let commit = |point: &Point| point.execution.labels.commit.as_deref().unwrap().to_owned();
        let since = history_of_a(lines).failing_since?;
        Some(format!("{}..{}", since.last_pass.as_ref().map(commit).unwrap_or_default(), commit(&since.first_failure)))
    };
    let lines = ["commit=1: a-", "commit=2: a+", "commit=3: a?", "commit=4: a-", "commit=5: b+", "commit=6: a!"];
    assert_eq!(commits(&lines).unwrap(), "2..4");
    assert_eq!(commits(&lines[2..]).unwrap(), "..4");
    assert_eq!(commits(&lines[..3]), None);
}

#[test]
fn a_pass_after_a_failure_is_flaky_unless_the_code_is_known_to_differ() {
    for (lines, flaky) in [
        (&["commit=1: a-", "commit=1: a+"][..], 1),
        (&[": a-", ": a?", ": a+", ": a+"], 1),
        (&["commit=1: a~", "commit=2: a~"], 2),
        (&["commit=1: a-", "commit=2: a+"], 0),
        (&["release=1: a-", "release=2: a+"], 0),
        (&["build=1: a-", "build=1: a+"], 0),
        (&["branch=main: a-", "branch=fix: a+"], 0),
    ] {
        assert_eq!(history_of_a(lines).count(Point::is_flaky), flaky, "{lines:?}");
    }
}

#[test]
fn a_suite_lists_its_flakiest_and_longest_failing_tests_first() {
    let lines = ["at=0 commit=1: a+ b~ c+ d- e~", "at=10 commit=2: a~ b~ c- d- e~", "at=20 commit=3: a+ b+ c- d-"];
    let last = execution(lines[2]);
    let suite = SuiteHistory::of(&compact(&lines), &mut &last).unwrap();
    let names = |tests: &[ListedTest]| tests.iter().map(|test| test.key.title()).collect::<String>();
    assert_eq!([names(&suite.flakiest), names(&suite.failing)], ["ba", "dc"]);
}

#[test]
fn one_slow_pass_in_a_long_history_is_no_slowdown() {
    let slowdown = |seconds: &[u32]| {
        let timed =
            |time| testing::import(&format!("<testsuite name='s'><testcase name='a' time='{time}'/></testsuite>"));
        let reports: Vec<_> = seconds.iter().map(timed).collect();
        let all: Vec<_> = reports.iter().map(|report| CompactExecution::of(report, &Serial)).collect();
        let suite = SuiteHistory::of(&all, &mut reports.last().unwrap()).unwrap();
        suite.slower.first().map(|(_, before, now)| (before.millis() / 1000, now.millis() / 1000))
    };
    assert_eq!(slowdown(&[1, 4]), Some((1, 4)));
    assert_eq!(slowdown(&[1, 1, 1, 1, 4]), None);
    assert_eq!(slowdown(&[1, 1, 1, 5, 4]), Some((1, 4)));
    assert_eq!(slowdown(&[4, 1, 4, 4, 4, 4]), None);
    assert_eq!(slowdown(&[4]), None);
}

#[test]
fn a_branch_has_its_own_executions_after_those_of_the_main_one() {
    let lines = [
        "at=0 branch=main",
        "at=5 branch=other",
        "at=10 branch=fix",
        "at=20 branch=Main",
        "at=25 name=API",
        "at=40 branch=main",
    ];
    let others: Vec<_> = lines.iter().map(|line| Arc::new(execution(&format!("{line}: a+")))).collect();
    let related = |line| {
        let Related { lineage, baselines } = Related::to(&execution(line), &others, &BaselineRules::default());
        (lineage, baselines)
    };
    assert_eq!(related("at=30 branch=fix: a-"), (vec![0, 2], vec![0, 3, 5]));
    assert_eq!(related("at=30 branch=main: a-"), (vec![0, 3], vec![0, 3]));
    assert_eq!(related("at=30 name=API: a-"), (vec![4], vec![4]));
}
