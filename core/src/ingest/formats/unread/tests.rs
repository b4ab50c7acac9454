//! The recordings in `tests/runners` cover the formats that their runners write. These are the others.

use super::failure_markers::has;
use crate::{ingest::ImportOptions, model::Warning, testing::import_with};

/// The gate of `text` beside one passing test, and whether its format is named.
fn beside_a_pass(text: &str) -> (u8, bool) {
    let passing = b"<testsuite><testcase name='a'/></testsuite>";
    let report = import_with(&[passing, text.as_bytes()], ImportOptions::default()).unwrap();
    let is_named = report.execution().warnings.iter().any(|warning| matches!(warning, Warning::UnreadFormat { .. }));
    (report.verdict().gate(), is_named)
}

#[test]
fn a_mark_is_a_value_after_a_name_in_any_syntax() {
    for text in [r#"<a failed="2"/>"#, "<a failed = '10'/>", "{\"failed\":\n 2}", "<failed>2</failed>"] {
        assert!(has(text, "failed=#"), "{text}");
    }
    for text in [r#"<a failed="0" passed="2"/>"#, "failed 2", r#"{"name": "failed", "size": 2}"#, "failed"] {
        assert!(!has(text, "failed=#"), "{text}");
    }
    assert!(has("{\"failures\": [\n {}]}", "\"failures=[{") && !has("{\"failures\": []}", "\"failures=[{"));
}

#[test]
fn a_failure_or_a_missing_end_is_inconclusive_and_a_clean_file_is_a_warning() {
    // Each has `%` where the two differ.
    for (text, clean, failed) in [
        ("<TestRun><FailedTests>%</FailedTests></TestRun>", "", "<FailedTest id='1'/>"),
        ("<testsuites><datetime/><suite><test result='%'/></suite></testsuites>", "success", "error"),
        ("<TestLog><TestSuite>%</TestSuite></TestLog>", "", "<FatalError/>"),
        ("<Catch2TestRun><TestCase><OverallResult success='%'/></TestCase></Catch2TestRun>", "true", "false"),
        ("<TestCase><Environment/><Incident type='%'/></TestCase>", "xfail", "xpass"),
        ("<ns2:test-suite><test-case status='%'/></ns2:test-suite>", "passed", "broken"),
        ("<e:events><infrastructure/><result status='%'/></e:events>", "ABORTED", "FAILED"),
    ] {
        let whole = text.replace('%', clean);
        assert_eq!(beside_a_pass(&whole), (0, true), "{whole}");
        assert_eq!(beside_a_pass(&text.replace('%', failed)), (3, true), "{text}");
        assert_eq!(beside_a_pass(&whole[..whole.len() - 4]).0, 3, "{text}, cut off");
    }
}

#[test]
fn a_summary_is_explained_by_a_failing_test_unless_it_tells_of_a_crash() {
    let failing = b"<testsuite><testcase name='a'><failure/></testcase></testsuite>";
    for (inside, is_explained) in
        [("<failureMessage/>", true), ("<failureMessage>The fork died</failureMessage>", false)]
    {
        let summary = format!("<failsafe-summary result='255' timeout='false'>{inside}</failsafe-summary>");
        let report = import_with(&[failing, summary.as_bytes()], ImportOptions::default()).unwrap();
        assert_eq!(report.verdict().inconclusive, !is_explained, "{inside}");
        assert_eq!(beside_a_pass(&summary).0, 3, "{inside}");
    }
}

#[test]
fn alone_it_is_refused_with_the_option_for_a_format_that_is_read() {
    let error = import_with(&[b"<Catch2TestRun></Catch2TestRun>"], ImportOptions::default()).unwrap_err();
    assert!(error.cause.contains("Catch2") && error.hint.unwrap().contains("--reporter junit"));
}
