use crate::{
    Format,
    base::{Code, Serial, Settings},
    ingest::{Report, Shard},
    model::{Caution, ExecutionStatus, Status},
    testing::{export, import},
};

fn file(test: &str, errors: &str) -> String {
    format!(
        r#"{{"config":{{"rootDir":"/t","metadata":{{"release":"v2","gitCommit":{{"hash":"abc"}}}}}},"errors":[{errors}],
        "suites":[{{"title":"beds.spec.ts","suites":[{{"title":"Beds","specs":[{{"title":"digs","tags":["soil"],
        "tests":[{{"projectName":"webkit",{test}}}]}}]}}]}}]}}"#
    )
}

fn report(test: &str) -> Report {
    import(&file(test, ""))
}

#[test]
fn each_outcome_has_its_status() {
    for (expected, results, status, caution) in [
        ("passed", &["passed"][..], Status::Passed, None),
        ("passed", &["failed", "passed"], Status::Warning, Some(Caution::Flaky)),
        ("passed", &["timedOut"], Status::Failed, None),
        ("passed", &["failed", "skipped"], Status::Failed, None),
        ("passed", &["interrupted"], Status::Cancelled, None),
        ("passed", &[], Status::Cancelled, None),
        ("skipped", &[], Status::Skipped, None),
        ("failed", &["failed"], Status::Warning, Some(Caution::ExpectedFailure)),
        ("failed", &["passed"], Status::Failed, None),
    ] {
        let list: Vec<_> = results.iter().map(|status| format!(r#"{{"status":"{status}"}}"#)).collect();
        let report = report(&format!(r#""expectedStatus":"{expected}","results":[{}]"#, list.join(",")));
        let run = &report.execution().runs[0];
        assert_eq!((run.status, run.cautions.first().copied()), (status, caution), "{expected} {results:?}");
        assert_eq!(run.title(), "Beds › digs [webkit]");
    }
}

#[test]
fn an_error_stays_on_the_innermost_step_and_loses_its_source() {
    let error = r#""error":{"message":"too hard","stack":"too hard\n\n> 7 | dig(clay)\n    |  ^\n\n    at a.ts:7"}"#;
    let report = report(&format!(
        r#""results":[{{"status":"failed",{error},"stdout":[{{"text":"a"}},{{"buffer":"Yg=="}}],
        "steps":[{{"title":"outer",{error},"steps":[{{"title":"inner",{error}}}]}}],
        "attachments":[{{"name":"inner","contentType":"image/png","body":"AAEC"}},{{"name":"error-context","body":"AA"}}]}}]"#
    ));
    let run = &report.execution().runs[0];
    assert_eq!(run.failure.as_ref().unwrap().trace.as_deref(), Some("too hard\n\n    at a.ts:7"));
    let (outer, inner) = (&run.steps[0], &run.steps[0].steps[0]);
    assert_eq!((outer.failure.is_some(), inner.failure.is_some()), (false, true));
    assert_eq!([run.attachments.len(), outer.attachments.len(), inner.attachments.len()], [0, 0, 1]);
    assert_eq!(run.stdout.as_deref(), Some("ab"));
    let labels = &report.execution().labels;
    assert_eq!((labels.release.as_deref(), labels.commit.as_deref()), (Some("v2"), Some("abc")));
}

#[test]
fn a_typed_value_does_not_leak_through_a_screenshot_named_after_its_step() {
    let report = report(
        r#""results":[{"status":"passed","steps":[{"title":"When I type \"4711\" into the lock"}],"attachments":[
        {"name":"When I type \"4711\" into the lock","path":"/t/When-I-type-4711-into-the-lock-5f.png"}]}]"#,
    );
    assert_eq!(report.execution().runs[0].steps[0].attachments.len(), 1);
    assert!(!export(&report, Format::Json).contains("4711"));
}

#[test]
fn an_error_outside_the_tests_is_not_green() {
    let report = import(&file(r#""results":[{"status":"passed"}]"#, r#"{"message":"SyntaxError \ud83d"}"#));
    assert_eq!((report.verdict().status, report.verdict().inconclusive), (ExecutionStatus::Error, true));
}

#[test]
fn only_attachments_may_take_a_file_past_its_limit() {
    let mut settings = Settings::default();
    settings.limits.result_file_mib = 1;
    let large = "A".repeat(2 << 20);
    let refusal = |result: String| {
        let text = file(&format!(r#""results":[{{"status":"passed",{result}}}]"#), "");
        let text = text.replace(r#""rootDir""#, r#""forbidOnly":false,"rootDir""#);
        Shard::read("report.json", text.as_bytes(), &settings, &Serial).error().map(|error| error.code)
    };
    assert_eq!(refusal(format!(r#""attachments":[{{"name":"a","body":"{large}"}}]"#)), None);
    assert_eq!(refusal(format!(r#""stdout":[{{"text":"{large}"}}]"#)), Some(Code::TooLarge));
}

#[test]
fn a_fixture_that_passed_is_left_out_and_what_it_typed_is_still_masked() {
    let event = |method: &str, params: &str| format!(r#"{{"method":"{method}","params":{{"resultId":"r",{params}}}}}"#);
    let step = |method, fields: &str| event(method, &format!(r#""step":{{{fields}}}"#));
    let lines = [
        event("onBlobReportMetadata", r#""version":2"#),
        event("onProject", r#""project":{"suites":[{"title":"a.spec.ts","entries":[{"testId":"t","title":"digs"}]}]}"#),
        event("onTestBegin", r#""result":{"id":"r"}"#),
        step("onStepBegin", r#""id":"1","title":"signedIn","category":"fixture""#),
        step(
            "onStepBegin",
            r#""id":"2","parentStepId":"1","title":"Fill \"marigold\"","subtitle":"getByLabel('Password')""#,
        ),
        step("onStepEnd", r#""id":"2""#),
        step("onStepEnd", r#""id":"1""#),
        event("onStdIO", r#""type":"stdout","data":"used marigold""#),
        event("onTestEnd", r#""test":{"testId":"t"},"result":{"id":"r","status":"passed"}"#),
        event("onEnd", r#""result":{"status":"passed"}"#),
    ];
    let report = import(&lines.join("\n"));
    let run = &report.execution().runs[0];
    assert_eq!((run.steps.len(), run.stdout.as_deref(), report.verdict().gate()), (0, Some("used [masked]"), 0));
}
