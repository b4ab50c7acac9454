// The tests of inputs.js in each format that testprint reads. Each writer returns the path of what it has made.

import { writeFileSync } from "node:fs";
import { allure, junit } from "./inputs.js";

const START = "2026-10-27T09:14:02Z";

function file(name, content) {
  writeFileSync(name, typeof content === "string" ? content : JSON.stringify(content));
  return name;
}

const lines = (name, values) => file(name, values.map((value) => `${JSON.stringify(value)}\n`).join(""));

/** Applies `write` to each suite's name and tests. */
function bySuite(tests, write) {
  const suites = new Map();
  for (const test of tests) suites.get(test.suite)?.push(test) ?? suites.set(test.suite, [test]);
  return [...suites].map(([name, own]) => write(name, own));
}

const word = (status, passed, failed, skipped) => ({ passed, skipped })[status] ?? failed;
const element = (name, text) => (text ? `<${name}>${text}</${name}>` : "");
const failure = ({ message, trace }) =>
  trace && element("failure", element("message", message) + element("stack-trace", trace));

export const formats = {
  JUnit(tests) {
    junit("junit.xml", tests);
    return "junit.xml";
  },
  "testprint's JSON": (tests) =>
    file("results.json", {
      name: "store",
      startedAt: START,
      runs: tests.map(({ name, suite, status, millis, message, trace, output, more }) => ({
        name,
        suite: [suite],
        status,
        durationMs: millis,
        failure: trace ? { message, trace } : null,
        stdout: output || null,
        ...more,
      })),
    }),
  Playwright(tests) {
    const spec = ({ name, status, millis, message, trace, output }) => {
      const result = {
        status: word(status, "passed", "failed", "skipped"),
        duration: millis,
        startTime: START,
        errors: trace ? [{ message, stack: trace }] : [],
        stdout: output ? [{ text: output }] : [],
      };
      const outcome = word(status, "expected", "unexpected", "skipped");
      return {
        title: name,
        tests: [{ projectName: "webkit", expectedStatus: "passed", status: outcome, results: [result] }],
      };
    };
    const suites = bySuite(tests, (title, own) => ({ title, file: title, specs: own.map(spec) }));
    return file("playwright.json", { config: { rootDir: "/store" }, suites, errors: [], stats: { startTime: START } });
  },
  Allure(tests) {
    allure("allure-results", tests);
    return "allure-results";
  },
  CTRF(tests) {
    const test = ({ name, suite, status, millis, message, trace, output }) => ({
      name,
      suite: [suite],
      status: word(status, "passed", "failed", "skipped"),
      duration: millis,
      ...(trace && { message, trace }),
      ...(output && { stdout: output.split("\n") }),
    });
    const results = { tool: { name: "store" }, summary: { start: Date.parse(START) }, tests: tests.map(test) };
    return file("ctrf.json", { reportFormat: "CTRF", specVersion: "0.0.0", results });
  },
  Cucumber(tests) {
    const scenario = ({ name, status, millis, trace }) => {
      const result = {
        status: word(status, "passed", "failed", "skipped"),
        duration: millis * 1e6,
        error_message: trace || undefined,
      };
      return { type: "scenario", name, steps: [{ keyword: "When ", name: "the order is placed", result }] };
    };
    const feature = (name, own) => ({ uri: `${name}.feature`, keyword: "Feature", name, elements: own.map(scenario) });
    return file("cucumber.json", bySuite(tests, feature));
  },
  "Robot Framework"(tests) {
    const test = ({ name, status, millis, message, trace, output }) => {
      const outcome = (text) =>
        `<status status="${word(status, "PASS", "FAIL", "SKIP")}" elapsed="${millis / 1000}">${text}</status>`;
      const log = output ? `<msg level="INFO">${output}</msg>` : "";
      return `<test name="${name}"><kw name="Place Order">${log}${outcome("")}</kw>${outcome(trace ? message : "")}</test>\n`;
    };
    const suites = bySuite(tests, (name, own) => `<suite name="${name}">${own.map(test).join("")}</suite>`);
    return file("output.xml", `<robot generator="Robot 7"><suite name="Store">${suites.join("")}</suite></robot>`);
  },
  "Cucumber's messages"(tests) {
    const scenario = ({ name, suite, status, millis, trace }, index) => {
      const id = String(index);
      const testStepResult = {
        status: word(status, "PASSED", "FAILED", "SKIPPED"),
        duration: { nanos: millis * 1e6 },
        message: trace,
      };
      return [
        { pickle: { id, name, uri: `${suite}.feature`, steps: [{ id, text: "the order is placed" }] } },
        { testCase: { id, pickleId: id, testSteps: [{ id, pickleStepId: id }] } },
        { testCaseStarted: { id, testCaseId: id } },
        { testStepFinished: { testCaseStartedId: id, testStepId: id, testStepResult } },
        { testCaseFinished: { testCaseStartedId: id } },
      ];
    };
    return lines("cucumber.ndjson", [{ testRunStarted: {} }, ...tests.flatMap(scenario), { testRunFinished: {} }]);
  },
  Jest(tests) {
    const test = ({ name, status, millis, trace }) => ({
      title: name,
      status: word(status, "passed", "failed", "pending"),
      duration: millis,
      failureMessages: trace ? [trace] : [],
    });
    const testResults = bySuite(tests, (name, own) => ({ name: `${name}.test.js`, assertionResults: own.map(test) }));
    return file("jest.json", { numTotalTestSuites: testResults.length, startTime: Date.parse(START), testResults });
  },
  mochawesome(tests) {
    const test = ({ name, status, millis, message, trace }) => ({
      title: name,
      [word(status, "pass", "fail", "pending")]: true,
      duration: millis,
      err: trace ? { message, estack: trace } : {},
    });
    const results = bySuite(tests, (title, own) => ({ title, tests: own.map(test) }));
    return file("mochawesome.json", { stats: { passes: 0, start: START }, results });
  },
  Go(tests) {
    const test = ({ name: Test, suite: Package, status, millis, trace, output }) => [
      { Time: START, Action: "run", Package, Test },
      { Time: START, Action: "output", Package, Test, Output: trace || output },
      { Time: START, Action: word(status, "pass", "fail", "skip"), Package, Test, Elapsed: millis / 1000 },
    ];
    return lines(
      "go.json",
      bySuite(tests, (Package, own) => [...own.flatMap(test), { Action: "pass", Package }]).flat(),
    );
  },
  TAP(tests) {
    const point = ({ name, status, millis, trace }, index) =>
      `${word(status, "ok", "not ok", "ok")} ${index + 1} - ${name}${word(status, "", "", " # SKIP")}\n  ---\n  duration_ms: ${millis}\n  stack: ${JSON.stringify(trace)}\n  ...\n`;
    return file("results.tap", `TAP version 13\n${tests.map(point).join("")}1..${tests.length}\n`);
  },
  NUnit(tests) {
    const test = (own) =>
      `<test-case name="${own.name}" result="${word(own.status, "Passed", "Failed", "Skipped")}" duration="${own.millis / 1000}">${failure(own)}${element("output", own.output)}</test-case>\n`;
    const fixture = (name, own) =>
      `<test-suite type="TestFixture" name="${name}" fullname="${name}">${own.map(test).join("")}</test-suite>\n`;
    return file("nunit.xml", `<test-run start-time="${START}">${bySuite(tests, fixture).join("")}</test-run>`);
  },
  "xUnit.net"(tests) {
    const test = (own) =>
      `<test name="${own.name}" type="${own.suite}" result="${word(own.status, "Pass", "Fail", "Skip")}" time="${own.millis / 1000}">${failure(own)}${element("output", own.output)}</test>\n`;
    const collections = bySuite(
      tests,
      (name, own) => `<collection name="${name}">${own.map(test).join("")}</collection>`,
    );
    return file("xunit.xml", `<assemblies><assembly name="store.dll">${collections.join("")}</assembly></assemblies>`);
  },
  TRX(tests) {
    const result = ({ name, status, millis, message, trace, output }, id) => {
      const error = trace && element("ErrorInfo", element("Message", message) + element("StackTrace", trace));
      return `<UnitTestResult testId="${id}" testName="${name}" outcome="${word(status, "Passed", "Failed", "NotExecuted")}" duration="00:00:0${millis / 1000}">${element("Output", element("StdOut", output) + error)}</UnitTestResult>\n`;
    };
    const definition = ({ name, suite }, id) =>
      `<UnitTest id="${id}"><TestMethod codeBase="store.dll" className="${suite}" name="${name}"/></UnitTest>\n`;
    const parts =
      element("Results", tests.map(result).join("")) + element("TestDefinitions", tests.map(definition).join(""));
    return file("results.trx", element("TestRun", parts));
  },
  TestNG(tests) {
    const method = ({ name, status, millis, message, trace, output }) => {
      const exception = trace && element("exception", element("message", message) + element("full-stacktrace", trace));
      return `<test-method name="${name}" status="${word(status, "PASS", "FAIL", "SKIP")}" duration-ms="${millis}">${exception}${element("reporter-output", element("line", output))}</test-method>\n`;
    };
    const classes = bySuite(tests, (name, own) => `<class name="${name}">${own.map(method).join("")}</class>`);
    return file(
      "testng.xml",
      element("testng-results", `<suite name="store"><test name="all">${classes.join("")}</test></suite>`),
    );
  },
};
