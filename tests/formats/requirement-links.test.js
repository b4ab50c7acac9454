// What a test says of its requirements arrives in the JSON export, from each format and through testprint's own.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as cucumber from "../runners/cucumber-js/runner.js";
import * as nunit from "../runners/nunit2/runner.js";
import * as playwright from "../runners/playwright/runner.js";
import * as pytest from "../runners/pytest/runner.js";
import * as rspec from "../runners/rspec/runner.js";
import * as testng from "../runners/testng/runner.js";
import { blocks } from "../support/manual.js";
import { realProject } from "../support/real-runner.js";
import { long } from "../support/skips.js";
import { scratch } from "../support/testprint.js";

const isField = (name) =>
  /^(requirement(id)?s?|reqs?|reqid|verifies|covers|testeditemid)$/i.test(name.replace(/[-_ ]/g, ""));

/** For each test, the ids like `SRS-1` that it has. One that is in a requirement field ends with `!`. */
function idsByTest({ runs, suites }) {
  const idsOf = (run) => {
    const groups = suites.filter(({ path }) => path.every((name, depth) => name === run.suite[depth]));
    const named = [
      ...[run.name, run.className, ...run.suite, ...run.tags].map((text) => ["", text]),
      ...[run, ...groups].flatMap(({ properties }) => properties.map(({ name, value }) => [name, value])),
      ...run.links.map(({ kind, name, url }) => [kind ?? "", `${name} ${url}`]),
    ];
    const ids = named.flatMap(([name, text]) =>
      (text?.match(/SRS-\d+/g) ?? []).map((id) => id + (isField(name) ? "!" : "")),
    );
    return [...new Set(ids)]
      .filter((id) => !ids.includes(`${id}!`))
      .sort()
      .join(" ");
  };
  return runs.map(idsOf).sort();
}

/** `inputs` give tests with these ids, and so do the JSON and JUnit that are made of them. Returns the export. */
function assertIds(box, inputs, expected) {
  const data = box.data(...inputs);
  assert.deepEqual(idsByTest(data), expected.toSorted(), `${inputs}`);
  box.export(...inputs, "--json", "own/a.json", "--junit", "own/a.xml");
  for (const own of ["own/a.json", "own/a.xml"]) {
    const again = box.data(own);
    assert.deepEqual([idsByTest(again), again.runners], [idsByTest(data), data.runners], `${own} of ${inputs}`);
  }
  return data;
}

const runners = ({ runners }) => runners.map(({ name, version }) => [name, version].join(" ").trim()).join(", ");

test("pytest: properties, the manual's marker, attempts, and Allure's labels and links", async (t) => {
  const files = {
    "conftest.py": blocks("docs/requirement-links.md", "python")[0].code,
    "test_pump.py": `import allure, pytest

@pytest.mark.requirement("SRS-1", "SRS-2")
@pytest.mark.skip
def test_skipped(): pass

@allure.label("requirement", "SRS-3")
@allure.link("https://example.com/4", link_type="requirement", name="SRS-4")
def test_xray(record_property):
    record_property("test_key", "PUMP-1")
    record_property("requirements", "SRS-5,SRS-6")

tries = []
@pytest.mark.flaky(reruns=1)
def test_retried(record_property):
    tries.append(1)
    record_property("tested-item-id", "SRS-7")
    assert len(tries) == 2

@pytest.fixture
def pump():
    yield
    raise OSError

def test_fails_twice(pump, record_property):
    record_property("verifies", "SRS-8")
    assert False
`,
  };
  const box = realProject(t, { name: "pytest", needs: pytest.needs, files });
  await box.bash(pytest.command);
  const others = ["SRS-1! SRS-2!", "SRS-7!", "SRS-8!"];
  assert.equal(runners(assertIds(box, ["junit.xml"], [...others, "SRS-5! SRS-6!"])), "pytest");
  assertIds(box, ["junit.xml", "allure-results"], [...others, "SRS-3! SRS-4! SRS-5! SRS-6!"]);
});

test("Playwright: annotations and tags, of a test and of its group", async (t) => {
  const files = {
    "playwright.config.js": `module.exports = { reporter: [["html", { open: "never" }], ["blob"], ["allure-playwright"],
      ["json", { outputFile: "results.json" }], ["junit", { outputFile: "junit.xml" }], ["playwright-ctrf-json-reporter"]] };`,
    "pump.spec.js": `const { test } = require("@playwright/test");
      test.describe("Pump", { tag: "@SRS-1", annotation: { type: "requirement", description: "SRS-2" } }, () => {
        test("stops", { tag: "@SRS-3", annotation: { type: "requirements", description: "SRS-4,SRS-5" } }, () => {
          test.info().annotations.push({ type: "verifies", description: "SRS-6" });
        });
        test.skip("warms", { annotation: { type: "req", description: "SRS-7" } }, () => {});
      });`,
  };
  const box = realProject(t, { name: "playwright", needs: playwright.needs, files });
  await box.bash(playwright.command);
  const all = ["SRS-1 SRS-2! SRS-3 SRS-4! SRS-5! SRS-6!", "SRS-1 SRS-2! SRS-7!"];
  assert.equal(runners(assertIds(box, ["results.json"], all)), "Playwright 1.66.1");
  assert.equal(runners(assertIds(box, ["blob-report"], all)), "Playwright 1.66.1");
  assert.equal(runners(assertIds(box, ["playwright-report"], all)), "Playwright");
  assertIds(box, ["junit.xml"], ["SRS-2! SRS-4! SRS-5! SRS-6!", "SRS-2! SRS-7!"]);
  // Allure's adapter reads the annotations before the test starts.
  assertIds(box, ["allure-results"], [all[0].replace(" SRS-6!", ""), all[1]]);
  assertIds(box, ["junit.xml", "ctrf"], all);
  assert.equal(runners(assertIds(box, ["junit.xml", "allure-results", "results.json"], all)), "Playwright 1.66.1");
});

test("Robot: tags and metadata, which reach no test of another file", async (t) => {
  const files = {
    "pump/__init__.robot":
      "*** Settings ***\nTest Tags  SRS-1\nMetadata  Requirement  SRS-2\nMetadata  Tester  QA team",
    "pump/alarm.robot":
      "*** Settings ***\nMetadata  Verifies  SRS-3\n*** Test Cases ***\nStops\n  [Tags]  SRS-4\n  No Operation",
    "other.xml": "<testsuite name='Shop'><testcase name='pays'/></testsuite>",
  };
  const box = realProject(t, { name: "robot-7.5.1", needs: { pip: ["robotframework==7.5.1"] }, files });
  await box.bash("robot pump");
  const data = assertIds(box, ["output.xml", "other.xml"], ["SRS-1 SRS-2! SRS-3! SRS-4", ""]);
  assert.deepEqual([runners(data), data.tester], ["Robot Framework 7.5.1", "QA team"]);
});

test("Cucumber: the tags of a feature, a rule, a scenario and its examples", async (t) => {
  const files = {
    "features/steps.js": 'require("@cucumber/cucumber").Given("{int} ml", (_) => {});',
    "features/pump.feature": `@SRS-1\nFeature: Pump\n@SRS-2\nRule: Doses\n@SRS-3\nScenario Outline: Gives <n>\nGiven <n> ml
      @SRS-4\nExamples:\n|n|\n|1|\n@SRS-5\nExamples:\n|n|\n|2|`,
  };
  const box = realProject(t, { name: "cucumber-js", needs: cucumber.needs, files });
  await box.bash(cucumber.command);
  const all = ["SRS-1 SRS-2 SRS-3 SRS-4", "SRS-1 SRS-2 SRS-3 SRS-5"];
  assert.equal(runners(assertIds(box, ["messages.ndjson"], all)), "cucumber-js 13.3.0");
  assertIds(box, ["cucumber.json"], all);
  assertIds(box, ["junit.xml", "allure-results"], all);
});

test("RSpec: the names of a test and its group", async (t) => {
  const files = { "spec/pump_spec.rb": 'describe("Pump SRS-1") { it("stops SRS-2") {} }' };
  const box = realProject(t, { name: "rspec", needs: rspec.needs, files });
  await box.bash(rspec.command);
  assert.match(runners(assertIds(box, ["rspec.json", "rspec.xml"], ["SRS-1 SRS-2"])), /^RSpec 3\.\d+\.\d+$/);
});

test("NUnit 2: properties and categories, also of a fixture and of a test with cases", long, async (t) => {
  const files = {
    "Pump.cs": `using NUnit.Framework;
      [TestFixture, Category("SRS-1"), Property("Requirement", "SRS-2")] public class Pump {
        [Test, Property("Verifies", "SRS-3")] public void Stops() {}
        [TestCase(1), Category("SRS-4"), Property("Req", "SRS-5")] public void Doses(int ml) {}
      }`,
  };
  const box = realProject(t, { name: "nunit2", needs: nunit.needs, files });
  await box.bash(`${nunit.build} && ${nunit.command}`);
  const data = assertIds(box, ["TestResult.xml"], ["SRS-1 SRS-2! SRS-3!", "SRS-1 SRS-2! SRS-4 SRS-5!"]);
  assert.match(runners(data), /^NUnit 2\.6/);
});

test("TestNG: the groups of a class and of a method", long, async (t) => {
  const files = {
    "Pump.java": `import org.testng.annotations.Test;
      @Test(groups = "SRS-1") public class Pump { @Test(groups = "SRS-2") public void stops() {} }`,
    "testng.xml": '<suite name="Demo"><test name="All"><classes><class name="Pump"/></classes></test></suite>',
  };
  const box = realProject(t, { name: "testng", needs: testng.needs, files });
  await box.bash(`${testng.build} && ${testng.command}`);
  assert.equal(runners(assertIds(box, ["test-output"], ["SRS-1 SRS-2"])), "TestNG");
});

const property = (name, value) => `<properties><property name="${name}" value="${value}"/></properties>`;
const go = (Action, Test, more) => JSON.stringify({ Action, Package: "pump", Test, ...more });
const ctrf = (fields) =>
  JSON.stringify({
    results: { tool: { name: "jest", version: "30.1.0" }, tests: [{ name: "stops", status: "passed", ...fields }] },
  });

// Written after the formats' specifications, for runners that these tests do not install.
for (const [name, files, ids, runner] of [
  [
    "NUnit 3: a fixture and a test with cases",
    {
      "a.xml": `<test-run><test-suite type="Assembly" name="a.dll"><environment framework-version="4.3.2.0"/>
        <test-suite type="TestFixture" fullname="Pump">${property("Requirement", "SRS-1")}
        <test-suite type="ParameterizedMethod">${property("Story", "SRS-2")}<test-case name="Doses(1)" result="Passed"/></test-suite>
        <test-case name="Stops" result="Passed">${property("Category", "SRS-3")}</test-case></test-suite></test-suite></test-run>`,
    },
    ["SRS-1! SRS-2", "SRS-1! SRS-3"],
    "NUnit 4.3.2.0",
  ],
  [
    "xUnit.net: traits",
    {
      "a.xml": `<assemblies><assembly name="a.dll" test-framework="xUnit.net 2.9.3.0"><test name="Stops" result="Pass"><traits>
        <trait name="Requirement" value="SRS-1"/><trait name="Category" value="SRS-2"/></traits></test></assembly></assemblies>`,
    },
    ["SRS-1! SRS-2"],
    "xUnit.net 2.9.3.0",
  ],
  [
    "TRX: categories, properties and the description",
    {
      "a.trx": `<TestRun><Results><UnitTestResult testId="1" testName="Stops" outcome="Passed"/></Results><TestDefinitions>
        <UnitTest id="1"><Description>For SRS-3</Description><TestCategory><TestCategoryItem TestCategory="SRS-1"/></TestCategory>
        <Properties><Property><Key>Requirement</Key><Value>SRS-2</Value></Property></Properties>
        <TestMethod className="Pump" name="Stops" adapterTypeName="executor://mstestadapter/v2"/></UnitTest></TestDefinitions></TestRun>`,
    },
    ["SRS-1 SRS-2! SRS-3"],
    "MSTest",
  ],
  [
    "CTRF: tags, labels and extra",
    { "a.json": ctrf({ tags: ["@SRS-1"], labels: { req: ["SRS-2"] }, extra: { requirements: ["SRS-3"] } }) },
    ["SRS-1 SRS-2! SRS-3!"],
    "jest 30.1.0",
  ],
  ["CTRF: traits", { "a.json": ctrf({ extra: { traits: { Verifies: ["SRS-1"] } } }) }, ["SRS-1!"], "jest 30.1.0"],
  [
    "Go: the attribute of a test that fails through its subtest",
    {
      "a.json": [
        go("run", "TestPump"),
        go("attr", "TestPump", { Key: "requirement", Value: "SRS-1" }),
        go("run", "TestPump/stops"),
        go("fail", "TestPump/stops"),
        go("fail", "TestPump"),
        go("fail"),
      ].join("\n"),
    },
    ["SRS-1!"],
    "go test",
  ],
  [
    "JUnit: attributes, outer groups, and ids beside a secret",
    {
      "a.xml": `<testsuite name="SRS-1 Pump" requirement="SRS-2"><testsuite name="Alarm">
        <testcase name="stops" classname="Alarm" requirements="SRS-3">${property("req-id", "SRS-4")}
        <system-out>password=Tr0ub4dor-9\n[[PROPERTY|covers=SRS-5]]</system-out></testcase></testsuite></testsuite>`,
    },
    ["SRS-1 SRS-2! SRS-3! SRS-4! SRS-5!"],
    "",
  ],
  [
    "a merge: the field of a group that the other format lacks, and an issue of the same id",
    {
      "a.json": ctrf({ suite: ["Pump"], labels: { issue: "SRS-2" } }),
      "a.xml": `<testsuite name="All">${property("requirement", "SRS-1")}
        <testcase name="stops" classname="Pump">${property("requirement", "SRS-2")}</testcase></testsuite>`,
    },
    ["SRS-1! SRS-2!"],
    "jest 30.1.0",
  ],
  [
    "manual results: a column of requirements",
    { "a.csv": 'Test,Covers,Result\nStops,"SRS-1; SRS-2",Pass\nSRS-3,SRS-3,Fail' },
    ["SRS-1! SRS-2!", "SRS-3!"],
    "",
  ],
]) {
  test(name, (t) => assert.equal(runners(assertIds(scratch(t, files), Object.keys(files), ids)), runner));
}
