// The recordings in which no reader can agree with the runner, and why. A file that holds a trace of what happened does
// not belong here. Each reporter here has a row in docs/verdicts.md.

/** The gate differs from the exit status. `reporters` and `cases` are names with spaces between them. */
const gate = (reporters, cases, why) => ({ differs: "gate", reporters, cases, why });
/** The gate agrees, and only the counts differ. */
const counts = (reporters, cases, why) => ({ differs: "counts", reporters, cases, why });

const cutOff = "The files are written one by one, and nothing marks the end of the run.";
const afterReport = "The run fails after the file is written.";
const dropped = "The reporter leaves the error out.";
const notStarted = "A test that did not start is left out.";
const errorAsTest = "An error outside the tests is written as a test, which the runner does not count.";
const hookOnTest = "A hook's failure is written on a test that the runner does not count as failed.";
const noTest = "An error outside the tests makes the run inconclusive, and the runner counts it as a failed test.";
const repeated = "A retry is written as a second test of the same name, as a deliberate repeat is.";
const parent = "A test with subtests is their group, and the runner counts it as a test.";
const option = "The file is the same with and without the option that decides the exit status.";
const lenient = "TestNG 6.9 exits with 0 after an error outside the tests, and testprint believes the error.";

const byRunner = {
  bats: [
    gate("junit", "crash", "The test that was killed is left out."),
    counts("junit", "suite-teardown global-teardown", hookOnTest),
    counts("tap", "crash", "The test that was killed is left out."),
  ],
  behave: [
    gate("json junit allure", "global-teardown", dropped),
    gate("junit allure", "suite-teardown", dropped),
    gate("allure", "setup teardown suite-setup cleanup", dropped),
    gate("junit allure", "crash", cutOff),
    counts("json", "suite-setup", notStarted),
    counts("json allure", "bail", notStarted),
  ],
  "cucumber-js": [
    gate("json", "global-teardown", dropped),
    gate("json junit", "pending-not-strict", option),
    gate("allure", "pending", "A pending step is written as a skipped one."),
    gate("allure", "crash interrupt", cutOff),
    counts(
      "message",
      "pending-not-strict",
      "A pending step that the runner allows is skipped, and it counts it apart.",
    ),
    counts("allure", "pending-not-strict", "A pending step is written as a skipped one."),
    counts("junit", "global-setup global-teardown", errorAsTest),
  ],
  go: [
    gate("json", "load-error", "Go 1.19 reports a package that does not build outside its JSON."),
    gate("gotestsum", "retry-passes", repeated),
    counts("json", "suite-setup suite-teardown", noTest),
    counts("json", "subtests", parent),
    counts("gotestsum", "retry-fails", repeated),
  ],
  googletest: [
    gate("xml json", "suite-setup suite-teardown", dropped),
    gate("xml json", "repeat", "Each repetition replaces the file."),
    counts("xml", "global-setup global-teardown", errorAsTest),
  ],
  jest: [
    gate("jest-junit ctrf allure", "load-error empty-file worker-crash", dropped),
    gate("jest-junit jest-junit-with-suite-errors ctrf allure", "global-teardown coverage", afterReport),
    gate("ctrf", "suite-teardown", dropped),
    gate("allure", "unhandled-rejection", dropped),
    gate("allure", "crash interrupt", cutOff),
    counts("allure", "suite-teardown", hookOnTest),
    counts("jest-junit jest-junit-with-suite-errors", "suite-teardown", errorAsTest),
    counts("jest-junit-with-suite-errors", "load-error empty-file worker-crash", errorAsTest),
    counts("jest-junit jest-junit-with-suite-errors", "todo", "A todo is written as a pass."),
  ],
  junit5: [
    counts("legacy", "suite-setup suite-teardown", hookOnTest),
    counts("legacy", "provider-throws", errorAsTest),
  ],
  mocha: [
    gate("allure", "done-twice", dropped),
    gate("allure", "crash interrupt", cutOff),
    counts("allure", "setup suite-setup suite-teardown", noTest),
    counts("allure", "teardown root-teardown", hookOnTest),
    counts("mocha-junit-reporter", "passing todo", "A pending test is left out."),
    gate("mochawesome", "global-teardown", "The process ends before the file is written."),
    counts(
      "mochawesome",
      "setup teardown suite-setup bail no-tests",
      "A test that did not start is written as skipped.",
    ),
    counts("json mochawesome", "done-twice", "A test that passes and then fails is written as failed."),
    counts("xunit", "done-twice", "A test that passes and then fails is written as failed twice."),
  ],
  newman: [
    counts("junit", "passing", "A skipped assertion is written as a pass."),
    counts("junit", "first-iteration-fails", "Only the last iteration is written as tests."),
  ],
  node: [
    gate("junit", "suite-teardown", dropped),
    counts("tap", "subtests", parent),
    counts("junit", "suite-throws", errorAsTest),
    counts("junit", "failing-parent", noTest),
    counts("junit", "subtests", "A test with subtests is written as a suite, and the runner counts it as a test."),
  ],
  nunit2: [
    gate(
      "xml",
      "suite-teardown global-teardown",
      "NUnit 2 exits with 0 after a failed teardown, and testprint believes the failure.",
    ),
  ],
  phpunit: [gate("junit", "fail-on-risky fail-on-warning", option)],
  playwright: [
    gate("junit junit-with-retries allure ctrf", "global-teardown worker-teardown", dropped),
    gate("html junit junit-with-retries allure ctrf", "fail-on-flaky", option),
    counts("allure", "global-timeout interrupt", "An interrupted test is written as failed."),
    counts("ctrf", "failed-dependency interrupt bail", notStarted),
  ],
  pytest: [
    gate("junit allure ctrf", "coverage", dropped),
    gate("allure ctrf", "load-error-continued", dropped),
    gate("ctrf", "internal-error", dropped),
    gate("allure", "crash worker-crash", cutOff),
    counts("ctrf", "load-error", dropped),
    counts("junit", "internal-error", errorAsTest),
  ],
  robot: [gate("allure", "crash", cutOff), counts("allure", "global-teardown", noTest)],
  rspec: [
    gate("rspec_junit_formatter", "suite-teardown global-teardown", dropped),
    gate("rspec_junit_formatter", "exit-call", "An example that ends the process is written as a pass."),
    counts("json", "exit-call", "An example that ends the process has no status, and the runner counts it as passed."),
    gate("rspec_junit_formatter json", "interrupt", notStarted),
  ],
  testng: [
    gate("results suite-xml", "setup teardown suite-setup suite-teardown", lenient),
    gate("results", "global-teardown provider-throws", lenient),
    gate("junitreports", "setup suite-setup provider-throws", lenient),
    counts("results suite-xml", "global-setup", errorAsTest),
    counts("junitreports", "global-setup failed-dependency", "A test that could not start is written as an error."),
    gate("junitreports", "retry-passes", repeated),
    counts("junitreports", "retry-fails", repeated),
  ],
  vitest: [
    gate("junit allure json", "global-teardown coverage", afterReport),
    gate("allure json", "unhandled-rejection", dropped),
    gate("allure", "load-error empty-file", dropped),
    gate("allure", "todo", "A todo is written without a status, as a test that crashed is."),
    counts("allure", "crash bail", "A test that never ended is written without a status, which is broken."),
    counts("allure", "passing", "A skipped test is left out."),
    counts("junit", "suite-setup suite-teardown load-error empty-file unhandled-rejection", errorAsTest),
    counts("junit", "crash bail", "A test that never ended is written as a pass."),
  ],
};

export const exceptions = Object.entries(byRunner).flatMap(([runner, entries]) =>
  entries.flatMap(({ reporters, cases, ...rest }) =>
    reporters.split(" ").map((reporter) => ({ runner, reporter, cases: cases.split(" "), ...rest })),
  ),
);
