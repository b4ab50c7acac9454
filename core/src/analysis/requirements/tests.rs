use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};

use super::{DeviationState, Matrix, Proof, RequirementStatus, RequirementStatus::*};
use crate::{
    analysis::release::{Recommendation, Release, ReleaseOptions, ReleaseReport},
    base::{ExportOptions, Settings},
    ingest::Report,
    model::{Counts, Requirement, RequirementList, Source, SourceState},
    testing::{import, now},
};

const KNOWN: &str =
    "known-issues = [{ test = 'known', link = 'T-1' }, { test = 'old', link = 'T-2', until = 2020-01-01 }]";
const JUSTIFIED: &str = "requirements.justified = [{ id = 'srs_1', reason = 'Inspected' }]";

/// Ids with spaces between them. `B<A` has the parent `A`.
fn list(ids: &str) -> RequirementList {
    let ids: Vec<_> = ids.split(' ').map(|id| id.split_once('<').unwrap_or((id, ""))).collect();
    let requirement = |(id, parent): &(&str, &str)| Requirement {
        id: (*id).into(),
        parent: ids.iter().position(|(own, _)| own == parent),
        ..Requirement::default()
    };
    let source = Source { path: "list.csv".into(), format: None, state: SourceState::Read, size: None, sha256: None };
    RequirementList { requirements: ids.iter().map(requirement).collect(), sources: vec![source] }
}

/// A run such as `name/variant+SRS-1`. `+` passed, `-` failed, `?` was skipped, `~` passed on a retry, `*` failed as
/// expected, and `%` is pytest's expected failure. What follows is its requirement.
fn run(word: &str) -> Value {
    let (title, rest) = word.split_at(word.find(['+', '-', '?', '~', '*', '%']).unwrap());
    let mut run = match &rest[..1] {
        "+" => json!({ "status": "passed" }),
        "-" => json!({ "status": "failed" }),
        "~" => json!({ "status": "passed", "attempts": [{ "status": "failed" }] }),
        "*" => json!({ "status": "warning", "cautions": ["expected-failure"] }),
        "%" => json!({ "status": "skipped", "skipReason": "Expected failure: rounding" }),
        _ => json!({ "status": "skipped" }),
    };
    let (name, variant) = title.split_once('/').map_or((title, None), |(name, variant)| (name, Some(variant)));
    (run["name"], run["variant"], run["private"]) = (json!(name), json!(variant), json!(name == "secret"));
    run["links"] = if rest.len() > 1 { json!([{ "kind": "requirement", "name": rest[1..] }]) } else { json!([]) };
    run
}

fn report(mut data: Value, runs: Vec<Value>) -> Report {
    data["runs"] = runs.into();
    import(&json!({ "schema": "testprint.execution/1", "data": data }).to_string())
}

fn execution(runs: &str) -> Report {
    report(json!({}), runs.split_whitespace().map(run).collect())
}

fn trace(ids: &str, settings: &str, report: &Report) -> Matrix {
    let list = (!ids.is_empty()).then(|| list(ids));
    Matrix::of_execution(report, list.as_ref(), true, &Settings::parse(settings).unwrap(), &ExportOptions::at(now()))
}

fn statuses(matrix: &Matrix) -> Vec<RequirementStatus> {
    matrix.requirements.iter().map(|traced| traced.status).collect()
}

/// Release 2. Executions are like `2 Smoke: a+SRS-1`, with `;` between them, and each starts a day after the one before.
fn release(ids: &str, settings: &str, executions: &str) -> ReleaseReport {
    let (list, settings, options) = (list(ids), Settings::parse(settings).unwrap(), ExportOptions::at(now()));
    let asked = ReleaseOptions { release: "2".into(), ..ReleaseOptions::default() };
    let mut release = Release::new(asked, Some(&list), &settings, &options).unwrap();
    for (day, line) in (10..).zip(executions.split(';')) {
        let (labels, runs) = line.split_once(':').unwrap();
        let (label, name) = labels.trim().split_once(' ').unwrap();
        let data = json!({ "release": label, "name": name, "startedAt": format!("2026-10-{day}T09:00:00Z") });
        release.add(&report(data, runs.split_whitespace().map(run).collect()), 0);
    }
    release.finish().unwrap()
}

#[test]
fn the_worst_status_that_fits_counts() {
    for (runs, settings, want, gate) in [
        ("a+SRS-1 b-SRS-1 c?SRS-1", "", Failed, Recommendation::NoGo),
        ("a-SRS-1", JUSTIFIED, Failed, Recommendation::NoGo),
        ("old-SRS-1", KNOWN, Failed, Recommendation::NoGo),
        ("known-SRS-1 a-SRS-1", KNOWN, Failed, Recommendation::NoGo),
        ("", "", Uncovered, Recommendation::NoGo),
        ("a?SRS-1 b?SRS-1", "", NotRun, Recommendation::NoGo),
        ("a*SRS-1", "", NotRun, Recommendation::NoGo),
        ("a%SRS-1", "", NotRun, Recommendation::NoGo),
        ("a+SRS-1 b?SRS-1", "", Partial, Recommendation::NoGo),
        ("a+SRS-1 a?SRS-1", "", Partial, Recommendation::NoGo),
        ("a/chrome+SRS-1 a/firefox*SRS-1", "", Partial, Recommendation::NoGo),
        ("a/chrome+SRS-1 a/firefox%SRS-1", "", Partial, Recommendation::NoGo),
        ("known-SRS-1 b?SRS-1", KNOWN, Partial, Recommendation::NoGo),
        ("known-SRS-1 a+SRS-1", KNOWN, Deviation, Recommendation::GoWithRisks),
        ("known-SRS-1 b?SRS-1", &format!("{KNOWN}\n{JUSTIFIED}"), Deviation, Recommendation::GoWithRisks),
        ("", JUSTIFIED, Justified, Recommendation::GoWithRisks),
        ("a?SRS-1", JUSTIFIED, Justified, Recommendation::GoWithRisks),
        ("a+SRS-1 b?SRS-1", JUSTIFIED, Justified, Recommendation::GoWithRisks),
        ("a~SRS-1", "", Verified, Recommendation::GoWithRisks),
        ("a/chrome+SRS-1 a/firefox?SRS-1", "", Verified, Recommendation::GoWithRisks),
        ("a+SRS-1", JUSTIFIED, Verified, Recommendation::Go),
        ("a+SRS-1 b+SRS-1", "", Verified, Recommendation::Go),
        ("a+SRS-1 b+SRS-9", "", Verified, Recommendation::GoWithRisks),
    ] {
        let runs = format!("other+ {runs}");
        let matrix = trace("SRS-1", settings, &execution(&runs));
        assert_eq!((statuses(&matrix), matrix.blocks()), (vec![want], want.is_blocker()), "{runs}");
        let report = release("SRS-1", settings, &format!("2 Smoke: {runs}"));
        assert_eq!((statuses(&report.matrix), report.recommendation), (vec![want], gate), "{runs}");
    }
}

#[test]
fn a_retry_and_a_skip_elsewhere_are_marked() {
    let proofs = |matrix: &Matrix| Vec::from_iter(matrix.requirements[0].tests.iter().map(|test| test.proof));
    let matrix = trace("SRS-1", "", &execution("a~SRS-1 b/x+SRS-1 b/y?SRS-1"));
    assert_eq!(proofs(&matrix), [Proof::PassedOnRetry, Proof::Passed, Proof::PassedElsewhere]);
    assert_eq!(
        proofs(&release("SRS-1", "", "2 A: a?SRS-1; 2 B: a+SRS-1").matrix),
        [Proof::PassedElsewhere, Proof::Passed]
    );
    assert_eq!(proofs(&release("SRS-1", "", "2 A: a-SRS-1; 2 A: a+SRS-1").matrix), [Proof::PassedOnRetry]);
}

#[test]
fn a_parent_is_as_bad_as_its_worst_child_and_its_own_tests() {
    for (runs, settings, want) in [
        ("a+SRS-3 b+SRS-4", "", [Verified; 4]),
        ("a+SRS-4", "", [Uncovered, Uncovered, Uncovered, Verified]),
        ("a+SRS-4", JUSTIFIED, [Uncovered, Uncovered, Uncovered, Verified]),
        ("a+SRS-3 b+SRS-4 c-SRS-2", "", [Failed, Failed, Verified, Verified]),
        ("a+SRS-3 b+SRS-4 c?SRS-1", "", [NotRun, Verified, Verified, Verified]),
    ] {
        assert_eq!(
            statuses(&trace("SRS-1 SRS-2<SRS-1 SRS-3<SRS-2 SRS-4<SRS-1", settings, &execution(runs))),
            want,
            "{runs}"
        );
    }
}

/// The ids of the requirements that one test is linked to, and then the unknown ones with a `?`.
fn linked(ids: &str, settings: &str, mut test: Value) -> String {
    test["status"] = "passed".into();
    test.as_object_mut().unwrap().entry("name").or_insert("pays".into());
    let matrix = trace(ids, settings, &report(json!({}), vec![test]));
    let known = matrix.requirements.iter().filter(|traced| !traced.tests.is_empty());
    let known = known.map(|traced| traced.requirement.id.to_string());
    known.chain(matrix.unknown.iter().map(|unknown| format!("{}?", unknown.id))).collect::<Vec<_>>().join(" ")
}

const IDS: &str = "SRS-1 SRS-12 SRS-1.2 REQ-7 48 5 R1 user-login Übung-3";

#[test]
fn an_id_in_a_name_is_a_whole_token() {
    for (name, want) in [
        ("SRS-1 pays", "SRS-1"),
        ("pays [srs-12], (SRS-1).", "SRS-1 SRS-12"),
        ("test_srs_12_pays", "SRS-12"),
        ("test_srs_1_2_pays", "SRS-1.2"),
        ("TestSRS_12", "SRS-12"),
        ("SRS-1.2: pays", "SRS-1.2"),
        ("SRS-1-SRS-12", "SRS-1 SRS-12"),
        ("login-REQ-7", "REQ-7"),
        ("支払いSRS-1の確認", "SRS-1"),
        ("üBUNG_3", "Übung-3"),
        ("SRS-123 SRS-1.3 SRS-1a XSRS-1 SRS-1-2 SRS.1 SYS-REQ-7", ""),
        ("48 items in R1 after user-login", ""),
    ] {
        assert_eq!(linked(IDS, "", json!({ "name": name })), want, "{name}");
    }
}

#[test]
fn a_field_may_hold_several_ids_and_any_id() {
    for (value, want) in [
        ("SRS-1, srs_12;48", "SRS-1 SRS-12 48"),
        ("['SRS-1', 'R1']", "SRS-1 R1"),
        ("SRS-1 SRS-99 49", "SRS-1 49? SRS-99?"),
        ("SRS-1 and SRS-99", "SRS-1 SRS-99?"),
        ("SRS-12: Stops within 5 s, beeps, and logs SHA-256", "SRS-12"),
        ("48: Stops within 5 s", "48"),
        ("USER_LOGIN", "user-login"),
        ("https://example.com/_workitems/edit/48/", "48"),
        ("https://example.com/browse/SRS-77", "SRS-77?"),
        ("The cart keeps its items", "The cart keeps its items?"),
        ("SRS-1.3", "SRS-1.3?"),
        ("-", ""),
        ("N/A", ""),
    ] {
        assert_eq!(
            linked(IDS, "", json!({ "properties": [{ "name": "Requirements", "value": value }] })),
            want,
            "{value}"
        );
    }
}

#[test]
fn ids_are_found_wherever_teams_write_them() {
    let property = |name, value| json!({ "properties": [{ "name": name, "value": value }] });
    for (test, want) in [
        (property("tested-item-id", "48"), "48"),
        (property("verifies", "R1"), "R1"),
        (property("story", "SRS-1 and 48"), "SRS-1"),
        (property("SRS-12", ""), "SRS-12"),
        (json!({ "tags": ["smoke", "48", "SRS-1", "SRS-99"] }), "SRS-1"),
        (
            json!({ "tags": ["req:48", "requirement(R1)", "REQ_SRS-12", "REQ-7", "REQ-8", "req-body"] }),
            "SRS-12 REQ-7 48 R1 REQ-8?",
        ),
        (json!({ "links": [{ "kind": "tms", "url": "https://example.com/browse/SRS-12" }] }), "SRS-12"),
        (json!({ "suite": ["SRS-1 payment"], "className": "tests.TestSRS_12" }), "SRS-1 SRS-12"),
        (json!({ "rows": [{ "status": "passed", "values": [{ "name": "requirement", "value": "5" }] }] }), "5"),
    ] {
        assert_eq!(linked(IDS, "", test.clone()), want, "{test}");
    }
    let group = json!({ "suites": [{ "path": ["Cart"], "properties": [{ "name": "requirement", "value": "48" }] }] });
    let runs = [["Cart", "Coupons"], ["Search", "Cart"]]
        .map(|suite| json!({ "name": "a", "status": "passed", "suite": suite }));
    let matrix = trace("48", "", &report(group, runs.into()));
    assert_eq!((matrix.requirements[0].tests.len(), &matrix.unlinked[..]), (1, &[1][..]));
}

#[test]
fn a_field_may_leave_out_the_prefix() {
    let test = json!({ "name": "SRS-5 for 48 items", "links": [{ "kind": "requirement", "name": "7, 9" }] });
    assert_eq!(linked("SRS-5 SRS-7 SRS-48", "requirements.prefix = 'SRS-'", test), "SRS-5 SRS-7 SRS-9?");
}

#[test]
fn without_a_list_the_named_requirements_are_in_order_and_do_not_gate() {
    let matrix = trace("", "", &execution("a+SRS-10 b?srs_9 c?SRS-9 d+"));
    let ids = Vec::from_iter(matrix.requirements.iter().map(|traced| (traced.requirement.id.as_str(), traced.status)));
    assert_eq!((ids, matrix.blocks()), (vec![("SRS-9", NotRun), ("SRS-10", Verified)], false));
    assert_eq!(linked("", "requirements.prefix = 'SRS-'", json!({ "name": "test_srs_4_for_48 srs-x" })), "SRS-4");
}

#[test]
fn a_test_that_fails_before_it_names_its_requirement_still_counts() {
    assert_eq!(statuses(&trace("SRS-1", "", &execution("a/x+SRS-1 a/y-"))), [Failed]);
    assert_eq!(statuses(&release("SRS-1", "", "2 A: a+SRS-1 b+SRS-1; 2 A: a-").matrix), [Failed]);
    assert_eq!(statuses(&trace("SRS-1 SRS-2", "", &execution("a/x+SRS-1 a/y?SRS-2"))), [Verified, NotRun]);
}

#[test]
fn a_private_test_counts_as_failing_or_as_not_executed_and_names_nothing() {
    for (runs, want) in [("secret+SRS-1", NotRun), ("a+SRS-1 secret+SRS-1", Partial), ("a+SRS-1 secret-SRS-1", Failed)]
    {
        let mut report = execution(&format!("{runs} secret+HIDDEN-1 secret+"));
        report.conceal(&Counts::default());
        let matrix = trace("SRS-1", "known-issues = [{ test = 'secret', link = 'T-1' }]", &report);
        assert_eq!(statuses(&matrix), [want]);
        assert!(matrix.unknown.is_empty() && matrix.unlinked.is_empty() && matrix.deviations.is_empty());
        assert!(!format!("{:?}", trace("", "", &report)).to_lowercase().contains("hidden"));
        assert!(!format!("{matrix:?}").contains("secret"));
    }
}

#[test]
fn only_results_that_stand_count_and_a_loss_since_the_last_release_is_marked() {
    let runs = "1 A: a+SRS-1 b+SRS-2 c-SRS-3; 2 A: a-SRS-1 c-SRS-3; 2 A: a+SRS-1";
    let matrix = release("SRS-1 SRS-2 SRS-3", "", runs).matrix;
    assert_eq!(statuses(&matrix), [Verified, Uncovered, Failed]);
    assert!(matrix.requirements.iter().map(|traced| traced.was_verified).eq([false, true, false]));
    assert!(matrix.results.iter().map(|result| (result.execution, result.run)).eq([(0, 1), (1, 0)]));
}

#[test]
fn known_issues_are_numbered_deviations() {
    let settings = KNOWN.replace(']', ", { test = 'gone', link = 'T-3' }]");
    let matrix = release("SRS-1 SRS-2", &settings, "2 A: known-SRS-2 old-").matrix;
    let deviations =
        matrix.deviations.iter().map(|one| (one.number, one.state, one.results.len(), &one.requirements[..]));
    let want = [
        (1, DeviationState::Accepted, 1, &[1][..]),
        (2, DeviationState::Expired, 1, &[]),
        (3, DeviationState::Unused, 0, &[]),
    ];
    assert!(deviations.eq(want));
}

#[test]
fn a_day_without_a_time_is_the_same_in_every_zone() {
    let mut test = run("a+SRS-1");
    (test["startedAt"], test["properties"]) =
        (json!("2026-10-26T00:00:00+02:00"), json!([{ "name": "date", "value": "2026-10-26" }]));
    let matrix = trace("SRS-1", "", &report(json!({}), vec![test]));
    assert_eq!(matrix.day(matrix.result(0), "America/Los_Angeles".parse().unwrap()), "2026-10-26".parse().ok());
}

fn any_run(signs: &'static [&'static str]) -> impl Strategy<Value = String> {
    let names = select(&["a", "a/x", "b", "known"][..]);
    (names, select(signs), select(&["", "SRS-1", "SRS-2", "SRS-3"][..]))
        .prop_map(|(name, sign, id)| [name, sign, id].concat())
}

fn any_executions() -> impl Strategy<Value = Vec<String>> {
    let runs = vec(any_run(&["+", "+", "+", "-", "?", "~", "*"]), 1..5);
    vec((select(&["A", "B"][..]), runs).prop_map(|(name, runs)| format!("2 {name}: {}", runs.join(" "))), 1..4)
}

proptest! {
    #[test]
    fn an_added_failure_improves_nothing(mut executions in any_executions(), failure in any_run(&["-"])) {
        prop_assume!(!failure.starts_with("known"));
        let before = release("SRS-1 SRS-2<SRS-1", KNOWN, &executions.join(";"));
        executions.push(format!("2 Other: {failure}"));
        let after = release("SRS-1 SRS-2<SRS-1", KNOWN, &executions.join(";"));
        prop_assert_eq!(after.recommendation, Recommendation::NoGo);
        for (before, after) in statuses(&before.matrix).into_iter().zip(statuses(&after.matrix)) {
            prop_assert!(after <= before, "{before:?} became {after:?}");
        }
    }

    #[test]
    fn an_added_requirement_improves_nothing(executions in any_executions(), id in select(&["SRS-4", "SRS-4<SRS-1"][..])) {
        let before = release("SRS-1 SRS-2", KNOWN, &executions.join(";"));
        let after = release(&format!("SRS-1 SRS-2 {id}"), KNOWN, &executions.join(";"));
        prop_assert!(after.recommendation <= before.recommendation);
        let pairs = statuses(&before.matrix).into_iter().zip(statuses(&after.matrix));
        prop_assert!(pairs.into_iter().all(|(before, after)| after <= before));
    }

    #[test]
    fn a_requirement_is_verified_only_by_a_pass(executions in any_executions()) {
        let matrix = release("SRS-1 SRS-2 SRS-3", KNOWN, &executions.join(";")).matrix;
        for traced in matrix.with_status(Verified) {
            let results = || traced.tests.iter().map(|test| matrix.result(test.result));
            prop_assert!(results().any(|result| result.status.is_passing()));
            prop_assert!(results().all(|result| !result.status.is_failing() && !result.is_expected_failure));
        }
    }
}
