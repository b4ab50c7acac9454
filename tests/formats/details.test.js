// What real runners put into their own formats beyond a result. tests/runners has the gates and the counts.

import assert from "node:assert/strict";
import { once } from "node:events";
import { copyFileSync, cpSync } from "node:fs";
import { createServer } from "node:http";
import { test } from "node:test";
import { runners } from "../runners/runners.js";
import { realProject } from "../support/real-runner.js";
import { fixture } from "../support/testprint.js";
import { unzip } from "../support/zip.js";

function project(t, id, files) {
  const box = realProject(t, { name: id, needs: runners.find((runner) => runner.id === id).needs, files });
  copyFileSync(fixture("images/rgb.png"), box.path("rgb.png"));
  return box;
}

/** The text of every file in the input's bundle, its JSON and attachments included. */
function bundleText(box, input) {
  box.export(input, "--bundle", "bundle.zip");
  return Object.values(unzip(box.bytes("bundle.zip"))).join("\n");
}

test("Cucumber's messages have rules, examples, tables, attachments and retries, and merge with its other formats", async (t) => {
  const box = project(t, "cucumber-js", {
    "features/seeds.feature": `@shop
Feature: Seeds
  Background:
    Given the accounts
      | name  | password |
      | buyer | marigold |
  Rule: Prices
    Scenario Outline: costs
      A packet has one price.
      Then a <seed> is shown
      Examples:
        | seed   |
        | radish |
        | leek   |
  Rule: Stock
    Scenario Outline: has <seed>
      Then a <seed> is shown
      Examples: In spring
        | seed |
        | kale |
    Scenario: is counted
      Then it works the second time`,
    "features/steps.js": `const { Given } = require("@cucumber/cucumber");
let tries = 0;
Given("the accounts", (table) => {});
Given("a {word} is shown", function (seed) { this.log("saw " + seed); this.attach(require("fs").readFileSync("rgb.png"), "image/png"); });
Given("it works the second time", () => require("assert").ok(tries++));`,
  });
  await box.bash(
    "cucumber-js --retry 1 -f message:out/cucumber.ndjson -f json:out/cucumber.json -f junit:out/junit.xml",
  );
  for (const input of ["out/cucumber.ndjson", "out"]) {
    const { runs, warnings } = box.data(input);
    assert.deepEqual(warnings, []);
    assert.deepEqual(
      runs.map(({ suite, name, variant, status }) => [...suite, name, variant, status]),
      [
        ["Seeds", "Prices", "costs", "example 1", "passed"],
        ["Seeds", "Prices", "costs", "example 2", "passed"],
        ["Seeds", "Stock", "has kale", "in-spring 1", "passed"],
        ["Seeds", "Stock", "is counted", null, "warning"],
      ],
    );
    const [{ steps, tags, properties, narrative, stdout }] = runs;
    assert.deepEqual(
      steps.map(({ title, attachments }) => [title, ...attachments.map(({ mediaType }) => mediaType)]),
      [
        ["Given the accounts", "text/csv"],
        ["Then a radish is shown", "image/png"],
      ],
    );
    assert.deepEqual(
      [tags, properties, narrative.markdown, stdout],
      [["shop"], [{ name: "seed", value: "radish" }], "A packet has one price.", "saw radish"],
    );
  }
  const text = bundleText(box, "out/cucumber.ndjson");
  assert.match(text, /"buyer"/);
  assert.doesNotMatch(text, /marigold/);
});

test("mochawesome has a test's context, and Cypress's screenshots find their tests", async (t) => {
  const box = project(t, "mocha", {
    "cypress/e2e/cart.cy.js": `const addContext = require("mochawesome/addContext");
describe("Cart", () => {
  it("shows it", function () {
    addContext(this, "../../shots/the%20cart.png");
    addContext(this, { title: "requirement", value: "SRS-3" });
    addContext(this, { title: "order", value: { total: 2, password: "marigold" } });
  });
  it("adds: a/b", () => require("assert").equal(1, 2));
});`,
  });
  await box.bash("mocha cypress/e2e --reporter mochawesome -O reportDir=cypress/reports,html=false");
  for (const path of [
    "shots/the cart.png",
    "cypress/screenshots/cart.cy.js/Cart -- adds ab (failed).png",
    "cypress/screenshots/other.cy.js/Cart -- adds ab (failed).png",
  ]) {
    cpSync(box.path("rgb.png"), box.path(path));
  }
  // mochawesome-merge puts the files' results into one, beside them.
  const report = JSON.parse(box.text("cypress/reports/mochawesome.json"));
  box.write("cypress/reports/merged.json", JSON.stringify({ ...report, results: [...report.results, false] }));
  const { runs, warnings } = box.data(".");
  assert.deepEqual(warnings, []);
  assert.deepEqual(
    runs.map(({ file, status, attachments }) => [file, status, ...attachments.map(({ name }) => name)]),
    [
      ["cypress/e2e/cart.cy.js", "passed", "the cart.png", "order"],
      ["cypress/e2e/cart.cy.js", "failed", "Cart -- adds ab (failed).png"],
    ],
  );
  assert.match(runs[1].attachments[0].path, /cart\.cy\.js/);
  assert.equal(runs[0].links[0].name, "SRS-3");
  assert.doesNotMatch(bundleText(box, "."), /marigold|addContext/);
});

test("tests of one title in several files count once in Jest's JSON and JUnit together", async (t) => {
  const box = project(t, "jest", {
    "package.json": "{}",
    "src/a.test.js": 'test("renders", () => {});',
    "src/b.test.js": 'test("renders", () => expect(1).toBe(2));',
  });
  await box.bash("JEST_JUNIT_OUTPUT_DIR=out jest -i --reporters jest-junit --json --outputFile out/jest.json");
  const { runs, warnings } = box.data("out");
  assert.deepEqual(
    [runs.map(({ file, status }) => `${file} ${status}`).sort(), warnings],
    [["src/a.test.js passed", "src/b.test.js failed"], []],
  );
});

test("Newman's request and assertions are steps, and no secret is left in a body", async (t) => {
  const server = createServer((_, response) =>
    response.end('{"total":2,"accessToken":"foxglove","echo":"Zx81-kq7Pw2"}'),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const url = `http://127.0.0.1:${server.address().port}/orders`;
  const exec = [
    'pm.test("is ok", () => pm.response.to.be.ok);',
    'pm.test("is free", () => pm.expect(pm.response.json().total).to.equal(0));',
  ];
  const auth = {
    type: "apikey",
    apikey: Object.entries({ in: "query", key: "k", value: "larkspur1" }).map(([key, value]) => ({ key, value })),
  };
  const request = {
    auth,
    method: "POST",
    url: `${url}?api_key=sweetpea`,
    body: { mode: "raw", raw: '{"password":"marigold"}' },
  };
  const item = [
    { name: "Orders", item: [{ name: "Place one", request, event: [{ listen: "test", script: { exec } }] }] },
  ];
  const sendsAnother = [`pm.sendRequest("${url}/other", () => {});`, exec[0]];
  item.push({
    name: "Cancel",
    request: { method: "DELETE", url },
    event: [{ listen: "test", script: { exec: sendsAnother } }],
  });
  const box = project(t, "newman", {
    "collection.json": JSON.stringify({ info: { name: "Shop" }, item }),
    "environment.json": JSON.stringify({ values: [{ key: "door", value: "Zx81-kq7Pw2", type: "secret" }] }),
  });
  await box.bash(
    "newman run collection.json -e environment.json -r json,junit --reporter-json-export out/newman.json --reporter-junit-export out/junit.xml",
  );
  const [run, cancel, ...others] = box.data("out").runs;
  assert.deepEqual([run.suite, run.name, run.status, others], [["Shop", "Orders"], "Place one", "failed", []]);
  assert.deepEqual(
    run.steps.map(({ status, title }) => `${status} ${title}`),
    ["PASS POST", "PASS is ok", "FAIL is free"],
  );
  assert.deepEqual([run.steps[0].target, run.steps[0].actual], [`${url}?api_key=[masked]&k=[masked]`, "200 OK"]);
  assert.deepEqual(
    cancel.steps.map(({ title, target }) => [title, target]),
    [
      ["DELETE", url],
      ["is ok", undefined],
    ],
  );
  const text = bundleText(box, "out/newman.json");
  assert.match(text, /"total":2/);
  assert.doesNotMatch(text, /marigold|foxglove|sweetpea|larkspur|Zx81/);
});
