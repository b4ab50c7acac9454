use proptest::{collection::vec, prelude::*};

use super::{FindingCode as F, Recommendation::*, *};
use crate::{
    Format,
    analysis::history::test_notation::{any_execution, any_executions_twice, execution},
    base::{Export, Serial},
    testing::{Fonts, import, now},
};

const COVERS_A: &str = "known-issues = [{ test = 'a', message = 'items', link = 'BUG-1' }]";

fn judge_with(
    asked: ReleaseOptions,
    settings: &str,
    reports: impl IntoIterator<Item = Report>,
) -> Result<ReleaseReport> {
    let (settings, options) = (Settings::parse(settings).unwrap(), ExportOptions::at(now()));
    let mut release = Release::new(asked, None, &settings, &options)?;
    reports.into_iter().for_each(|report| release.add(&report, 0));
    release.finish()
}

fn of(release: &str) -> ReleaseOptions {
    ReleaseOptions { release: release.into(), ..ReleaseOptions::default() }
}

/// Release 2, from executions with `;` between them.
fn judge(settings: &str, lines: &str) -> ReleaseReport {
    judge_with(of("2"), settings, lines.split(';').map(execution)).unwrap()
}

fn written(report: &ReleaseReport, format: Format) -> String {
    let (mut bytes, options) = (Vec::new(), ExportOptions::at(now()));
    let export = Export { options: &options, settings: &Settings::default(), assets: &Fonts, workers: &Serial };
    export.write(crate::AnyReport::Release(report, &|_| unreachable!()), format, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn codes(findings: &[Finding]) -> Vec<FindingCode> {
    findings.iter().map(|finding| finding.code()).collect()
}

fn titles<'a>(tests: impl IntoIterator<Item = &'a ReleaseTest>) -> String {
    tests.into_iter().map(|test| test.test.title()).collect::<Vec<_>>().join(" ")
}

#[test]
fn only_a_later_execution_of_the_same_named_suite_clears_a_failure() {
    for (case, lines, want) in [
        ("a fix", "at=0 commit=a: a- b+; at=10 commit=b: a+ b+", Go),
        ("a fix in another build", "at=0 commit=a build=1: a-; at=10 commit=b build=2: a+", Go),
        ("a re-run of the failed test alone", "at=0 commit=a: a- b+; at=10 commit=b: a+", Go),
        ("a re-run of another test", "at=0: a- b-; at=10: b+", NoGo),
        ("a pass on the same commit", "at=0 commit=a: a-; at=10 commit=a: a+", GoWithRisks),
        ("a pass on a shortened commit", "at=0 commit=9f2c1ab: a-; at=10 commit=9F2C1AB77: a+", GoWithRisks),
        ("a pass on an unknown commit", "at=0 commit=a: a-; at=10: a+", GoWithRisks),
        ("a fix after a lucky pass", "at=0 commit=a: a-; at=10 commit=a: a+; at=20 commit=b: a+", Go),
        ("a later failure", "at=0: a+; at=10: a-", NoGo),
        ("a later skip", "at=0: a- b+; at=10: a? b+", NoGo),
        ("a pass after a skip", "at=0: a? b+; at=10: a+ b+", Go),
        ("a skip after a pass", "at=0: a+ b+; at=10: a? b+", GoWithRisks),
        ("matrix jobs that overlap", "at=0: a-; at=4: a+", NoGo),
        ("a start at the very end", "at=0: a-; at=5: a+", NoGo),
        ("matrix jobs of one build", "at=0 build=1: a-; at=10 build=1: a+", NoGo),
        ("another build between them", "at=0 build=1: a-; at=10 build=2: a+; at=20 build=1: a+", GoWithRisks),
        ("another spelling", "name=smoke release=v2 at=0 commit=a: a-; at=10 commit=b: a+", Go),
        ("one build in two cases", "at=0 build=rc1: a-; at=10 build=RC1: a+", NoGo),
        ("a start whose zone is assumed", "at=0 commit=a: a-; at=60 commit=b zoneAssumed=true: a+", NoGo),
        ("one that is later in any zone", "at=0 commit=a: a-; at=900 commit=b zoneAssumed=true: a+", Go),
        ("two such starts", "at=0 commit=a zoneAssumed=true: a-; at=10 commit=b zoneAssumed=true: a+", Go),
        ("no name", "name= at=0: a-; name= at=10: a+", NoGo),
        ("another name", "at=0: a-; name=API at=10: a+", NoGo),
        ("another device", "at=0: a-; device=phone at=10: a+", NoGo),
        ("another environment", "environment=x at=0: a-; environment=y at=10: a+", NoGo),
        ("no timestamps", ": a-; commit=b: a+", NoGo),
        ("no timestamp on the pass", "at=0: a-; : a+", NoGo),
        ("no timestamp on the failure", ": a-; at=99999: a+", NoGo),
        ("a pass that has not finished", "at=0: a-; at=10 ending=running: a+", NoGo),
        ("a pass in another release", "at=0: a-; release=3 at=10: a+", NoGo),
        ("one of two colliding tests", "at=0: a- a+; at=10: a+", NoGo),
        ("both colliding tests", "at=0 commit=a: a- a+; at=10 commit=b: a+ a+; at=20 commit=b: a+", Go),
        ("a row that is gone", "at=0: a++-; at=10: a++", NoGo),
        ("rows after a failure outside them", "at=0 commit=a: a-; at=10 commit=b: a++", Go),
    ] {
        assert_eq!(judge("", lines).recommendation, want, "{case}");
    }
}

#[test]
fn each_blocker_and_risk_has_its_situation() {
    let required = "required-suites = ['Smoke', { name = 'API', environment = 'x' }]";
    let expired = "known-issues = [{ test = 'a', link = 'BUG-1', until = 2026-10-26 }]";
    let last_day = "known-issues = [{ test = 'a', link = 'BUG-1', until = 2026-10-27 }]";
    for (settings, lines, blockers, risks) in [
        ("", ": a+", &[][..], &[][..]),
        ("", ": a-", &[F::FailingTests][..], &[][..]),
        ("", "release=1: a-; : a-", &[F::FailingTests], &[]),
        (COVERS_A, ": a-", &[], &[F::CoveredFailures]),
        (COVERS_A, ": a!", &[F::FailingTests], &[]),
        (COVERS_A, "at=0: a!; at=1: a-", &[F::FailingTests], &[]),
        (COVERS_A, ": a- a!", &[F::FailingTests], &[F::CoveredFailures]),
        (expired, ": a-", &[F::FailingTests], &[]),
        (last_day, ": a-", &[], &[F::CoveredFailures]),
        ("", "ending=timeout: a+", &[F::Execution], &[]),
        ("", "ending=cancelled: a+", &[F::Execution], &[]),
        ("", "exitCode=1: a+", &[F::Execution], &[]),
        (COVERS_A, "inconclusive=true: a-", &[F::Execution], &[F::CoveredFailures]),
        ("", "at=0 ending=timeout: a+; at=10: a+", &[], &[]),
        ("", "at=0 ending=timeout: a+ b+; at=10: a+", &[F::Execution], &[]),
        ("", "at=0 build=1 ending=timeout: a+; at=10 build=1: a+", &[F::Execution], &[]),
        ("", "at=0: a+; at=10 exitCode=1:", &[F::Execution], &[]),
        ("", ": a?", &[F::NothingExecuted, F::Execution], &[F::SkippedTests]),
        ("", "ending=running: a+", &[F::NothingExecuted], &[F::UnfinishedExecution]),
        (required, ": a+; name=API environment=x device=phone: a+", &[], &[]),
        ("", ": a+; ending=running: b-", &[F::Execution], &[]),
        (required, ": a+; name=API environment=y: a+", &[F::RequiredSuite], &[]),
        (required, ": a+; release=1 name=API environment=x: a+", &[F::RequiredSuite], &[]),
        ("", ": a+; release=1 name=API: b+", &[], &[F::MissingSuites]),
        ("", ": a~", &[], &[F::Warnings]),
        ("", ": a+; release=1: a+ b+", &[], &[F::RemovedTests]),
    ] {
        let report = judge(settings, lines);
        assert_eq!((&codes(&report.blockers)[..], &codes(&report.risks)[..]), (blockers, risks), "{lines}");
        assert_eq!(report.recommendation == NoGo, !blockers.is_empty());
        assert_eq!(report.recommendation == Go, blockers.is_empty() && risks.is_empty());
    }
}

#[test]
fn a_failure_is_compared_with_the_like_suite_of_the_release_before() {
    use Change::*;
    for (settings, before, change) in [
        ("", "release=1: a+", Regression),
        ("", "release=1: a~", Regression),
        ("", "release=1: a-", Known),
        ("", "release=1: a!", New),
        ("", "release=1: a? b+", New),
        ("", "release=1: b+", New),
        ("", "release=1 at=0: a-; release=1 at=10: a+", Regression),
        ("", "release=1 at=0: a-; release=1 at=1: a!", Known),
        ("", "release=1 name=Renamed: a+", Regression),
        ("", "release=1 name=Other: a-; release=1: a+", Regression),
        ("", "release=1 environment=x: a+", New),
        (COVERS_A, "release=1: a+", Known),
    ] {
        let report = judge(settings, &format!("{before}; : a-"));
        assert_eq!(report.failing.iter().map(|test| test.change).collect::<Vec<_>>(), [change], "{before}");
    }
}

#[test]
fn fixed_and_removed_tests() {
    let report = judge("", "release=1: a- b- c+ d? e- f+ g+-; release=1 name=API: x+ y-; : a+ b? f? g++");
    assert_eq!((titles(&report.fixed), titles(&report.removed)), ("a g [row 2]".into(), "c e".into()));
}

#[test]
fn each_test_counts_once_in_each_suite() {
    let totals = judge("", "at=0: a- b- c+ d+- e+ e+; at=10: a+ c?; name=API: a+").totals;
    assert_eq!([totals.total, totals.passed, totals.warnings, totals.failed], [8, 6, 1, 2]);
}

#[test]
fn the_release_before_is_the_highest_lower_version_or_else_the_latest_earlier_one() {
    let hotfix = "release=v1.0.0 at=0; release=v1.1.0 at=10; release=v1.0.1 at=20; release=v1.10.0 at=30";
    for (lines, release, want) in [
        (hotfix, "v1.1.0", Some("v1.0.1")),
        (hotfix, "v1.0.1", Some("v1.0.0")),
        (hotfix, "v1.10.0", Some("v1.1.0")),
        (hotfix, "v1.0.0", None),
        ("release=oak at=0; release=fir at=10; release=elm at=20; release=ash at=30", "elm", Some("fir")),
        ("release=app-2 at=20; release=api-1 at=0; release=app-3 at=10", "app-2", Some("app-3")),
        ("release=oak; release=elm", "elm", None),
        ("release=1; release=2 ending=running; release=3", "3", Some("1")),
    ] {
        let report = judge_with(of(release), "", lines.split(';').map(|line| execution(&format!("{line}: a+"))));
        assert_eq!(report.unwrap().previous.as_deref(), want, "{release} of {lines}");
    }
}

#[test]
fn an_environment_narrows_both_releases_and_the_required_suites() {
    let lines = "environment=x: a+; environment=y: a-; : a-; release=1 environment=y: b+; release=0 environment=x: a-";
    let asked = ReleaseOptions { environment: Some("x".into()), ..of("2") };
    let required = "required-suites = [{ name = 'API', environment = 'y' }]";
    let report = judge_with(asked, required, lines.split(';').map(execution)).unwrap();
    assert_eq!((report.recommendation, report.previous.as_deref(), report.unlabelled), (Go, Some("0"), 1));
    assert_eq!(titles(&report.fixed), "a");
}

#[test]
fn a_release_that_no_execution_has_is_refused() {
    for (asked, code, said) in [
        (of("3"), Code::NoSuchRelease, "the executions have: 2"),
        (ReleaseOptions { previous: Some("1".into()), ..of("2") }, Code::NoSuchRelease, "the executions have: 2"),
        (ReleaseOptions { environment: Some("y".into()), ..of("2") }, Code::NoSuchRelease, "it ran in: x"),
        (ReleaseOptions { previous: Some("2".into()), ..of("2") }, Code::InvalidOption, "earlier release"),
    ] {
        let error = judge_with(asked, "", [execution("environment=x: a+")]).unwrap_err();
        assert!(error.code == code && error.hint.as_ref().is_some_and(|hint| hint.contains(said)), "{error:?}");
    }
}

const CHECKOUT: &str = r#"{ "name": "Smoke", "release": "2", "runs": [{ "suite": ["shop", "Checkout"], "name": "pays \"now\"",
    "variant": "firefox", "status": "failed", "failure": { "message": "Card\\declined\nTry again", "trace": "at pay.js" } }] }"#;

#[test]
fn a_known_issue_names_whole_parts_of_a_test() {
    for (fields, covers) in [
        (r#"test = 'pays "now"'"#, true),
        (r#"test = 'pays "now" [firefox]'"#, true),
        (r#"test = 'shop > Checkout › pays "now"'"#, true),
        (r#"test = 'pays "now"', message = 'pay.js'"#, true),
        (r#"test = 'pays "now"', message = 'Card expired'"#, false),
        (r#"test = 'pays "now" [chromium]'"#, false),
        (r#"test = 'out > pays "now"'"#, false),
        ("test = 'pays'", false),
        ("test = 'Checkout'", false),
    ] {
        let settings = format!("known-issues = [{{ {fields}, link = 'BUG-1' }}]");
        assert_eq!(judge_with(of("2"), &settings, [import(CHECKOUT)]).unwrap().failing[0].covered, covers, "{fields}");
    }
}

#[test]
fn the_suggested_known_issue_covers_the_failure() {
    let failing = &judge_with(of("2"), "", [import(CHECKOUT)]).unwrap().failing[0];
    let suggested = &crate::wording::known_issue_entry(&failing.test.test, failing.evidence.explanation().message);
    assert_eq!(judge_with(of("2"), suggested, [import(CHECKOUT)]).unwrap().recommendation, GoWithRisks, "{suggested}");
}

#[test]
fn the_largest_cause_comes_first() {
    let report = judge("", ": a! b- c+- d-");
    let causes = report.causes.iter().map(|cause| (cause.count, cause.message.as_deref().unwrap(), cause.example));
    assert_eq!(causes.collect::<Vec<_>>(), [(3, "expected 2 items", 1), (1, "no connection", 0)]);
    assert!(report.failing.iter().map(|test| test.cause).eq([1, 0, 0, 0]));
}

/// The rule as it is stated, pair by pair: the tests that have a failure which nothing replaces.
fn failing_by_definition(reports: &[Report]) -> BTreeSet<(SuiteName, String)> {
    let ours: Vec<_> =
        reports.iter().filter(|report| report.execution().labels.release.as_deref() == Some("2")).collect();
    let executed = |report: &Report, title: &str| {
        let ran = |result: &crate::model::TestResult| result.status.is_passing() || result.status.is_failing();
        let runs = report.execution().runs.iter();
        let as_a_whole = runs.clone().filter(|run| !run.rows.is_empty() && *run.name == *title).count();
        as_a_whole + runs.flat_map(|run| run.results()).filter(|result| ran(result) && result.title() == title).count()
    };
    let mut failing = BTreeSet::new();
    for report in &ours {
        let own = report.execution();
        for result in own.runs.iter().flat_map(|run| run.results()).filter(|result| result.status.is_failing()) {
            let replaces = |other: &&Report| {
                let later = other.execution();
                SuiteName::of(&later.labels) == SuiteName::of(&own.labels)
                    && own.labels.name() != "Test run"
                    && !(own.started_at_assumed || later.started_at_assumed)
                    && other.started_at().millis() > report.started_at().millis() + 300_000
                    && (own.labels.build.is_none() || own.labels.build != later.labels.build)
                    && executed(other, &result.title()) >= executed(report, &result.title())
            };
            if !ours.iter().any(replaces) {
                failing.insert((SuiteName::of(&own.labels), result.title().into_owned()));
            }
        }
    }
    failing
}

proptest! {
    #[test]
    fn a_test_fails_exactly_if_nothing_replaces_one_of_its_failures(lines in vec(any_execution(), 0..9)) {
        let reports = || lines.iter().map(|line| execution(line)).chain([execution("name=Z: z+")]);
        let want = failing_by_definition(&reports().collect::<Vec<_>>());
        let report = judge_with(of("2"), "", reports()).unwrap();
        let failing = report.failing.iter().map(|failing| (failing.test.ran_in.clone(), failing.test.test.title()));
        prop_assert!(want.is_empty() || report.recommendation == NoGo);
        prop_assert_eq!(failing.collect::<BTreeSet<_>>(), want);
    }

    #[test]
    fn the_spelling_of_a_label_changes_no_verdict(
        executions in vec((any_execution(), 0..4_usize, 0..4_usize), 1..6),
        asked in 0..4_usize,
    ) {
        let spellings = [
            ["2", "1", "Prüfung", "Smoke", "phone"],
            ["v2", "V1", "PRÜFUNG", "SMOKE", "Phone"],
            ["V2", "v1", "prüfung", "smoke", "PHONE"],
            ["2", "1", "PRU\u{308}FUNG", "sMoKe", "phone"],
        ];
        let settings = format!("{COVERS_A}\nrequired-suites = [{{ name = 'Smoke', environment = 'Prüfung' }}]");
        let verdict = |choose: &dyn Fn(usize) -> usize| {
            let lines = executions.iter().map(|(line, own, other)| {
                let ([current, earlier, _, name, _], [.., environment, _, device]) = (spellings[choose(*own)], spellings[choose(*other)]);
                let line = line.replace("release=1", &format!("release={earlier}")).replace("phone", device);
                execution(&format!("release={current} name={name} environment={environment} {line}"))
            });
            let [release, _, environment, ..] = spellings[choose(asked)];
            let asked = ReleaseOptions { environment: Some(environment.into()), ..of(release) };
            let report = judge_with(asked, &settings, lines.chain([execution("name=Z environment=Prüfung: z+")])).unwrap();
            let failing: BTreeSet<_> = report.failing.iter().map(|test| (test.test.clone(), test.change, test.covered)).collect();
            (report.recommendation, failing)
        };
        prop_assert_eq!(verdict(&|spelling| spelling), verdict(&|_| 0));
    }

    #[test]
    fn order_and_repeats_change_nothing((lines, again) in any_executions_twice()) {
        let outputs = |lines: Vec<String>| {
            let report = judge(COVERS_A, &format!("{}; name=Z: z+", lines.join(";")));
            [Format::Json, Format::Markdown].map(|format| written(&report, format))
        };
        prop_assert_eq!(outputs(lines), outputs(again));
    }

    #[test]
    fn a_failure_in_place_of_a_pass_never_improves_the_verdict(
        lines in vec(any_execution(), 1..6),
        which: prop::sample::Index,
    ) {
        let lines = format!("{}; name=Z: z+", lines.join(";"));
        let passes: Vec<_> = lines.match_indices('+').map(|(at, _)| at).collect();
        let at = *which.get(&passes);
        let worse = format!("{}!{}", &lines[..at], &lines[at + 1..]);
        prop_assert!(judge(COVERS_A, &worse).recommendation <= judge(COVERS_A, &lines).recommendation);
    }

    #[test]
    fn a_further_failing_execution_never_improves_the_verdict(lines in vec(any_execution(), 1..6), extra in any_execution()) {
        let (lines, labels) = (format!("{}; name=Z: z+", lines.join(";")), extra.split(':').next().unwrap());
        let worse = format!("{lines}; {labels} release=2: a! b!");
        prop_assert!(judge(COVERS_A, &worse).recommendation <= judge(COVERS_A, &lines).recommendation);
    }
}
