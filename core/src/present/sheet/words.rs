//! The sheets' own words, each a whole phrase and a message of the catalogues.
//! Statuses, warnings and findings are worded as in the documents.

use alloc::string::String;

use crate::{base::Zone, present::language::Language};

// The names of sheets. Some are also headers.
pub const CHANGES: &str = "Changes";
pub const SUMMARY: &str = "Summary";
pub const RESULTS: &str = "Results";
pub const SUITES: &str = "Suites";
pub const STEPS: &str = "Steps";
pub const RESULT_FILES: &str = "Result files";
pub const TESTS: &str = "Tests";
pub const FINDINGS: &str = "Blockers and risks";
pub const CAUSES: &str = "Likely causes";
pub const MISSING_SUITES: &str = "Suites that did not run";
pub const EXECUTIONS: &str = "Executions";
pub const DAYS: &str = "Days";
pub const ENVIRONMENTS: &str = "Environments";
pub const REQUIREMENTS: &str = "Requirements";
pub const MATRIX: &str = "Traceability";
pub const DEVIATIONS: &str = "Deviations";

// The titles of summaries.
pub const EXECUTION_REPORT: &str = "Execution report";
pub const RUN_REPORT: &str = "Test report";
pub const RELEASE_REPORT: &str = "Release report";
pub const VERIFICATION_REPORT: &str = "Verification report";
pub const MANAGEMENT_REPORT: &str = "Management report";

// Headers, and the labels of a summary.
pub const ACCEPTED_BY: &str = "Accepted by";
pub const ACTUAL: &str = "Actual";
pub const APP_VERSION: &str = "App version";
pub const ATTEMPTS: &str = "Attempts";
pub const BRANCH: &str = "Branch";
pub const BUILD: &str = "Build";
pub const BUILD_URL: &str = "CI job";
pub const BYTES: &str = "Size (bytes)";
pub const CHANGE: &str = "Change";
pub const CLASS: &str = "Class";
pub const COMMIT: &str = "Commit";
pub const COMPARED_WITH: &str = "Compared with";
pub const COST: &str = "Cost (USD)";
pub const CREATED: &str = "Created";
pub const CREATED_BY: &str = "Created by";
pub const DATA_ROW: &str = "Data row";
pub const DAY: &str = "Day";
pub const DEVIATION: &str = "Deviation";
pub const DEVICE: &str = "Device";
pub const DOCUMENT_NUMBER: &str = "Document number";
pub const DURATION: &str = "Duration";
pub const EFFECT: &str = "Effect";
pub const ENVIRONMENT: &str = "Environment";
pub const EXAMPLE: &str = "Example";
pub const EXECUTION: &str = "Execution";
pub const EXECUTION_STATUS: &str = "Execution status";
pub const EXIT_CODE: &str = "Exit code";
pub const EXPECTED: &str = "Expected";
pub const FAILURE_CLASS: &str = "Kind of failure";
pub const FILE: &str = "File";
pub const FINDING: &str = "Finding";
pub const FIRST_DAY: &str = "First day";
pub const FORMAT: &str = "Format";
pub const HISTORY: &str = "History";
pub const ID: &str = "Id";
pub const INCOMPLETE_EXECUTIONS: &str = "Incomplete executions";
pub const ISSUE: &str = "Known issue";
pub const ISSUE_UNTIL: &str = "Accepted until";
pub const JUSTIFICATION: &str = "Justification";
pub const LAST_DAY: &str = "Last day";
pub const LINK: &str = "Link";
pub const LINKS: &str = "Links";
pub const LOCATION: &str = "Location";
pub const LONGEST_SECONDS: &str = "Longest (s)";
pub const MEAN_SECONDS: &str = "Mean (s)";
pub const MESSAGE: &str = "Message";
pub const MODEL: &str = "Model";
pub const NOTE: &str = "Note";
pub const OWNER: &str = "Owner";
pub const PAGE: &str = "Online";
pub const PARENT: &str = "Part of";
pub const PASSED_ON_RERUN: &str = "Passed on a re-run";
pub const PASSED_ON_RETRY: &str = "Passed on a retry";
pub const PASS_RATE: &str = "Pass rate";
pub const PLAN: &str = "Plan";
pub const PRIVATE_TESTS: &str = "Private tests, not listed";
pub const PRODUCT: &str = "Product";
pub const PROPERTIES: &str = "Properties";
pub const REASON: &str = "Reason";
pub const RECOMMENDATION: &str = "Recommendation";
pub const RELEASE: &str = "Release";
pub const REQUIREMENT: &str = "Requirement";
pub const RESULT: &str = "Result";
pub const RESULTS_THAT_COUNT: &str = "Results that count";
pub const REVISION: &str = "Revision";
pub const RISK_ASSESSMENT: &str = "Risk assessment";
pub const RISK_CLASS: &str = "Risk class";
pub const SECONDS: &str = "Duration (s)";
pub const SHA_256: &str = "SHA-256";
pub const STARTED: &str = "Started";
pub const STATUS: &str = "Status";
pub const STEP: &str = "Step";
pub const STEP_NUMBER: &str = "Number";
pub const SUITE: &str = "Suite";
pub const TAGS: &str = "Tags";
pub const TEST: &str = "Test";
pub const TESTER: &str = "Tester";
pub const TEST_VERSION: &str = "Test version";
pub const TEXT: &str = "Text";
pub const TIME_ZONE: &str = "Time zone";
pub const TITLE: &str = "Title";
pub const TOTAL_SECONDS: &str = "In all (s)";
pub const TRIGGER: &str = "Trigger";
pub const VARIANT: &str = "Variant";
pub const VERIFIED_BEFORE: &str = "Verified in the previous release";
pub const WHY: &str = "Why";

// The names of counts.
pub const PASSED: &str = "Passed";
pub const WITH_WARNINGS: &str = "With warnings";
pub const FAILED: &str = "Failed";
pub const BROKEN: &str = "Broken";
pub const SKIPPED: &str = "Skipped";
pub const RUNNING: &str = "Running";

// Statuses that only sheets have.
pub const BLOCKER: &str = "BLOCKER";
pub const INCOMPLETE: &str = "INCOMPLETE";
pub const RISK: &str = "RISK";
pub const UNKNOWN: &str = "UNKNOWN ID";

// The content of cells.
pub const DUPLICATE: &str = "Every test in it is also in another file.";
pub const FIXED: &str = "Fixed";
pub const KNOWN: &str = "Known";
pub const MISSING_RESULTS: &str =
    "Some executions did not end normally or are inconclusive. The figures count the results that there are.";
pub const NEW: &str = "New";
pub const NO_ENVIRONMENT: &str = "Not named";
pub const NO_EXECUTIONS: &str = "No execution started in this period.";
pub const RAN_BEFORE: &str = "It ran for the previous release.";
pub const REGRESSION: &str = "Regression";
pub const REMOVED: &str = "Removed";
pub const REQUIRED: &str = "It is required.";
pub const START_ASSUMED: &str = "The results give no start, so this is the time of their import.";
pub const UNREADABLE: &str = "It could not be read.";
pub const WHOLE_EXECUTION: &str = "The execution as a whole";
pub const WHOLE_RELEASE: &str = "The release as a whole";
pub const YES: &str = "Yes";
pub const ZONE_ASSUMED: &str = "The results give the start without a time zone, and it is taken to be in UTC.";

pub fn started_in(language: &Language, zone: Zone) -> String {
    language.with_remark(language.get("Started"), zone.0.name())
}

pub fn execution_started_in(language: &Language, zone: Zone) -> String {
    language.with_remark(language.get("Execution started"), zone.0.name())
}
