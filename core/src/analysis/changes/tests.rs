use alloc::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::{
    analysis::{
        history::test_notation::{any_execution, execution},
        release::{Change, Release, ReleaseOptions},
    },
    base::{ExportOptions, Serial, Settings},
    ingest::Report,
    testing,
};

fn compare_with(earlier: &[&str], report: &Report, settings: &str) -> Changes {
    let mut baselines = Baselines::preferring_main(&Settings::default().baseline);
    for (origin, line) in earlier.iter().enumerate() {
        baselines.add(&Arc::new(execution(line)), origin, &Serial);
    }
    baselines.compare(report, &Settings::parse(settings).unwrap(), &ExportOptions::at(testing::now()), &Serial).unwrap()
}

/// The gate, and each change as its kind and its test.
fn outcome(earlier: &[&str], own: &str, settings: &str) -> (u8, String) {
    let report = execution(own);
    let changes = compare_with(earlier, &report, settings);
    let tests: Vec<_> = changes.tests.iter().map(|test| format!("{:?} {}", test.kind, test.key.title())).collect();
    (changes.gate(report.verdict()), tests.join(", "))
}

#[test]
fn each_test_is_compared_with_itself_in_the_baseline() {
    for (baseline, own, gate, changes) in [
        (": a+ b-", ": a+ b-", 0, "StillFailing b"),
        (": a+ b-", ": a- b+", 1, "New a, Fixed b"),
        (": a- b+", ": a! b+", 1, "New a"),
        (": a? b+", ": a- b?", 1, "New a, Skipped b"),
        (": a+ b+ c?", ": a+ d- e+", 1, "New d, Added d, Added e, Removed b"),
        (": a- b+", ": a? b~", 0, "Flaky b, Skipped a"),
        (": a+-+ b+", ": a-++ b+", 1, "New a [row 1], Fixed a [row 2]"),
        (": a+- b+", ": a+- b+", 0, "StillFailing a [row 2]"),
        // One failure of a name excuses only one.
        (": a- a+ b+", ": a- a- b+", 1, "New a, StillFailing a"),
        (": a- a- b+", ": a- a+ b+", 0, "StillFailing a"),
    ] {
        assert_eq!(outcome(&[baseline], own, ""), (gate, changes.into()), "{baseline} then {own}");
    }
}

#[test]
fn a_run_that_proves_nothing_never_passes() {
    for (own, gate) in [
        ("exitCode=1: a- b+ c+", 0),
        ("exitCode=101: a- b+ c+", 0),
        ("exitCode=2: a- b+ c+", 3),
        ("exitCode=137: a- b+ c+", 3),
        ("exitCode=-1073741819: a- b+ c+", 3),
        ("exitCode=1: a+ b+ c+", 3),
        ("exitCode=1:", 3),
        ("inconclusive=true: a- b+ c+", 3),
        ("ending=timeout: a- b+ c+", 3),
        ("ending=cancelled: a- b+ c+", 3),
        ("ending=aborted: a- b+ c+", 3),
        (": a? b? c?", 3),
        (":", 3),
        // The runner stopped at the old failure.
        (": a-", 3),
        // A test was deleted.
        (": a- c+", 0),
    ] {
        assert_eq!(outcome(&[": a- b+ c+"], own, "").0, gate, "{own}");
    }
    assert_eq!(outcome(&[": a- b+"], "exitCode=2: a- b+", "baseline.failure-exit-codes = [2]").0, 0);
    assert_eq!(outcome(&[": a- b- c+"], "exitCode=2: a- b- c+", "").0, 0);
}

#[test]
fn a_known_issue_is_a_quarantine_until_its_date() {
    let issue = |more: &str| format!("[[known-issues]]\ntest = 'a'\nlink = 'x'\n{more}");
    for earlier in [&[][..], &[": a+ b+"]] {
        assert_eq!(outcome(earlier, ": a- b+", &issue("until = 2026-10-27")), (0, "Accepted a".into()));
        assert_eq!(outcome(earlier, ": a- b+", &issue("until = 2026-10-26")), (1, "New a".into()));
        assert_eq!(outcome(earlier, ": a! b+", &issue("message = 'items'")), (1, "New a".into()));
    }
}

#[test]
fn the_latest_of_the_same_suite_is_compared() {
    let still_fails = |earlier: &[&str]| outcome(earlier, "at=100: a- b+", "").0 == 0;
    assert!(still_fails(&["at=20: a- b+", "at=10: a+ b+"]));
    assert!(!still_fails(&["at=10: a- b+", "at=20: a+ b+"]));
    assert!(!still_fails(&["at=10 name=SMOKE: a+ b+", "at=20 name=API: a- b+"]));
    assert!(still_fails(&["at=10 name=Renamed: a- b+", "at=20 name=API: c+"]));
    assert!(!still_fails(&["at=10 device=phone: a- b+"]));
    assert!(!still_fails(&["at=10 branch=main: a+ b+", "at=20 branch=fix: a- b+"]), "the branch's own first try");
    assert!(still_fails(&["at=10: a- b+", "at=20 exitCode=137:"]), "the latest executed nothing");
}

#[test]
fn a_test_is_slower_only_by_a_wide_margin_and_against_its_usual_time() {
    let timed = |minute: u32, seconds: f32| {
        let suite = format!("<testsuite name='s' timestamp='2026-10-01T10:{minute:02}:00Z'>");
        Arc::new(testing::import(&format!("{suite}<testcase name='a' time='{seconds}'/></testsuite>")))
    };
    for (earlier, now, is_slower) in [
        (&[1.0][..], 2.0, true),
        (&[1.0], 1.9, false),
        (&[0.01], 0.9, false),
        (&[5.0, 5.0, 1.0], 5.0, false),
        (&[1.0, 1.0, 5.0], 5.0, false),
        (&[1.0, 9.0, 1.0], 5.0, true),
    ] {
        let mut baselines = Baselines::default();
        (0..).zip(earlier).for_each(|(minute, seconds)| baselines.add(&timed(minute, *seconds), 0, &Serial));
        let changes =
            baselines.compare(&timed(59, now), &Settings::default(), &ExportOptions::at(testing::now()), &Serial);
        assert_eq!(changes.unwrap().count(ChangeKind::Slower) == 1, is_slower, "{earlier:?} {now}");
    }
}

proptest! {
    #[test]
    fn the_release_report_agrees_where_names_are_unique(before in any_execution(), own in any_execution()) {
        let unique = |line: &str| {
            // A data-driven test gets a name of its own.
            let name = |run: &str| if run.len() > 2 { run.to_uppercase() } else { run.into() };
            let mut runs: Vec<_> = line.split_once(':').unwrap().1.split_whitespace().map(name).collect();
            runs.sort_unstable();
            runs.dedup_by_key(|run| run.as_bytes()[0]);
            runs.join(" ")
        };
        let (before, own) = (format!("release=1: z+ {}", unique(&before)), execution(&format!(": z+ {}", unique(&own))));
        let changes = compare_with(&[&before], &own, "");

        let (settings, options) = (Settings::default(), ExportOptions::at(testing::now()));
        let asked = ReleaseOptions { release: "2".into(), previous: None, environment: None, appendix: false };
        let mut release = Release::new(asked, None, &settings, &options).unwrap();
        release.add(&execution(&before), 0);
        release.add(&own, 1);
        let release = release.finish().unwrap();
        let known = release.failing.iter().filter(|test| test.change == Change::Known).count();
        let counts = [ChangeKind::New, ChangeKind::StillFailing, ChangeKind::Fixed, ChangeKind::Removed];
        prop_assert_eq!(
            counts.map(|kind| changes.of_kind(kind).len()),
            [release.failing.len() - known, known, release.fixed.len(), release.removed.len()]
        );
    }
}
