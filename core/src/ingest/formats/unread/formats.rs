//! Well-known result formats that testprint does not support. The first entry that matches a file is used.

use super::{
    Format, Role,
    Signature::{self, Keys, Other, Root},
    failure_markers,
};

const fn format(name: &'static str, signature: Signature, failure_markers: &'static [&'static str]) -> Format {
    Format { name, signature, failure_markers, has_failed: |_| false, option: None, role: Role::Results }
}

impl Format {
    const fn option(self, option: &'static str) -> Self {
        Self { option: Some(option), ..self }
    }

    const fn role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    const fn or_if(self, has_failed: fn(&str) -> bool) -> Self {
        Self { has_failed, ..self }
    }
}

/// Failure markers that many formats use.
const COMMON_MARKERS: &[&str] = &[
    "status=fail|error|broken",
    "result=fail|error",
    "outcome=fail|error",
    "state=fail",
    "failures=#",
    "failed=#",
    "success=false",
    "<failure",
];

const TEST_LISTS: &[&str] = &[
    "tests",
    "testResults",
    "testCases",
    "testcases",
    "test_cases",
    "suites",
    "testSuites",
    "testsuites",
    "specs",
    "scenarios",
];

#[rustfmt::skip]
pub const FORMATS: &[Format] = &[
    // XML
    format("an xUnit.net 1 report", Root(&["assembly/class", "assembly/collection", "assembly/errors"]), &["failed=#", "errors=#"])
        .option("--logger trx"),
    format("a CppUnit report", Root(&["TestRun/FailedTests", "TestRun/SuccessfulTests"]), &["<FailedTest ", "<FailedTest>"]),
    format("a Check report", Root(&["testsuites/datetime"]), &["result=failure|error"]),
    format("a CUnit report", Root(&["CUNIT_TEST_RUN_REPORT"]), &["<CUNIT_RUN_TEST_FAILURE", "<CUNIT_RUN_SUITE_FAILURE"]),
    format("a Boost.Test report", Root(&["TestLog", "TestResult/TestSuite"]), &["<Error", "<FatalError", "<Exception", "result=failed|aborted"])
        .option("--logger=JUNIT,all,junit.xml"),
    format("a Catch2 report", Root(&["Catch", "Catch2TestRun"]), &["<OverallResult success=false"]).option("--reporter junit"),
    format("a doctest report", Root(&["doctest"]), &["test_case_success=false"]).option("--reporters=junit"),
    format("CTest's dashboard report", Root(&["Site/Testing"]), &["Status=failed"]).or_if(failure_markers::ctest_could_not_start)
        .option("--output-junit junit.xml"),
    format("a Qt Test report", Root(&["TestCase/Environment"]), &["type=fail|xpass|qfatal"]).option("-o junit.xml,junitxml"),
    format("a GLib report", Root(&["gtester"]), &["result=failed"]),
    format("a UnitTest++ report", Root(&["unittest-results"]), &["<failure"]),
    format("an Allure 1 result", Root(&["test-suite"]), &["status=failed|broken"]),
    format("an Open Test Reporting file", Root(&["events/infrastructure", "execution/infrastructure"]), &["status=FAILED|ERRORED"])
        .option("--reports-dir reports"),
    format("Eclipse's JUnit report", Root(&["testrun"]), &["failures=#", "errors=#"]),
    format("SonarQube's test execution report", Root(&["testExecutions", "unitTest"]), &["<failure", "<error"]),
    format("a FitNesse report", Root(&["testResults/FitNesseVersion", "suiteResults"]), &["<wrong=#", "<exceptions=#"]).option("format=junit"),
    format("a JMeter result", Root(&["testResults/httpSample", "testResults/sample"]), &[" s=false"]),
    format("a Tradefed report", Root(&["Result/Build"]), &["result=fail", "done=false"]),
    format("a Squish report", Root(&["SquishReport"]), &["type=FAIL|ERROR|FATAL|XPASS"]).option("--reportgen junit,junit.xml"),
    format("an MSpec report", Root(&["MSpec"]), &["status=failed"]),
    format("an MbUnit or Gallio report", Root(&["report-result", "report/testPackage"]), &["failure-count=#", "status=failed"]),
    format("an FPCUnit report", Root(&["TestResults/TestListing"]), &["Result=Failed|Error"]),
    // If a forked JVM times out or crashes, no test fails, so only the summary shows it.
    format("Failsafe's summary", Root(&["failsafe-summary"]), &["timeout=true"]).or_if(failure_markers::failsafe_crashed).role(Role::Lookalike),
    format("Failsafe's summary", Root(&["failsafe-summary"]), &["result=255", "<errors=#", "<failures=#"]).role(Role::Summary),

    // JSON
    format("GoogleTest's JSON", Keys(&["tests", "failures", "testsuites"]), &["\"failures=#|[{", "\"errors=#"]).option("--gtest_output=xml"),
    format("pytest's JSON report", Keys(&["created", "exitcode"]), &["exitcode=#"]).option("--junitxml junit.xml"),
    format("TestCafe's JSON", Keys(&["userAgents", "fixtures"]), &["\"errs=[\"|[{"]).option("--reporter xunit:junit.xml"),
    format("Cypress's JSON", Keys(&["totalFailed"]), &["totalFailed=#"]).option("--reporter junit"),
    format("Karate's JSON", Keys(&["scenarioResults"]), &["failedCount=#"]).role(Role::Summary),
    format("Allure's generated report", Keys(&["reportName", "statistic"]), &["\"failed=#", "\"broken=#"]).role(Role::Summary),
    format("Playwright's last status", Keys(&["status", "failedTests"]), &["status=failed|timedout|interrupted"])
        .option("--reporter=html").role(Role::PlaywrightStatus),

    // JSON lines
    format("Dart's JSON", Keys(&["protocolVersion", "runnerVersion"]), &[]).or_if(|text| !failure_markers::has(text, "\"success=true")),
    format("libtest's JSON", Keys(&["type", "event", "test_count"]), &["\"event=failed"]).option("cargo nextest run"),
    format("pytest's report log", Keys(&["$report_type"]), &[]).or_if(|text| !failure_markers::has(text, "exitstatus=0")).option("--junitxml junit.xml"),

    // Text
    format("a JMeter result", Other(|_, head| head.starts_with("timeStamp,elapsed,")), &[",false,"]),
    format("the output of `go test`", Other(|_, head| failure_markers::has_line(head, "=== RUN ")), &["--- FAIL: ", "\nFAIL\t"]).role(Role::Summary),
    format("a log with TeamCity's messages", Other(|_, head| failure_markers::has_line(head, "##teamcity[test")), &["##teamcity[testFailed"]).role(Role::Summary),

    // Anything else that is shaped like a test report
    format("a test report of another kind", Other(|outline, _| outline.root.as_ref().is_some_and(|root| root.to_ascii_lowercase().contains("test"))), COMMON_MARKERS)
        .role(Role::Lookalike),
    format("a test report of another kind", Other(|outline, _| outline.has_any(TEST_LISTS)), COMMON_MARKERS).role(Role::Lookalike),
];
