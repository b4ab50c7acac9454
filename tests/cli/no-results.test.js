// When nothing can be read, the message says what was found and what to set.

import assert from "node:assert/strict";
import { mkdirSync } from "node:fs";
import { test } from "node:test";
import { passing, png, python } from "../support/artifacts.js";
import { scratch } from "../support/testprint.js";

const robot = '<!DOCTYPE html><html><head><meta content="Robot Framework 7.1 (Python 3.12)" name="Generator">';

const cases = [
  [{ "manual.csv": "Test,Result\na,Pass" }, /the sheet manual\.csv/, /name it as an input/],
  [{ "log.html": robot, "report.html": robot }, /Robot Framework's HTML/, /keep output\.xml/i],
  [{ "mochawesome.html": "<!doctype html><html>" }, /mochawesome's HTML/, /json=true/],
  [{ "screenshots/cart.cy.js/a (failed).png": png }, /Cypress's screenshots/, /--reporter mochawesome/],
  [{ "index.html": "<!doctype html><title>Allure Report</title>" }, /generated Allure report/, /allure-results/],
  [{ "lcov.info": "TN:" }, /a coverage report/, /JUnit XML/],
  [{ ".last-run.json": '{"status":"passed","failedTests":[]}' }, /\.last-run\.json/, /playwright-report/],
  [{ "a.log": "a", "b.log": "b", "c.log": "c", "d.log": "d" }, /only a\.log, b\.log, c\.log and 1 more/, /reporter/],
  [{}, /it is empty/, /reporter/],
];

for (const [files, found, next] of cases) {
  test(`${found.source}: as an error, and as a warning under run`, (t) => {
    const box = scratch(t);
    mkdirSync(box.path("made"));
    for (const [path, content] of Object.entries(files)) box.write(`made/${path}`, content);
    const alone = box.run(["export", "made"]);
    assert.equal(alone.status, 2);
    const [cause, hint] = alone.stderr.split("\n next: ");
    assert.match(cause, found);
    assert.match(hint, next);

    const { stderr } = box.run(["run", "--results", "out", "--", "cp", "-R", "made", "out"]);
    const warning = stderr.split("\n").find((line) => line.startsWith("warning:"));
    for (const part of [found, next]) assert.match(warning, part);
  });
}

test("a trace beside results that do not refer to it is named", (t) => {
  const box = scratch(t, { "junit.xml": passing("a") });
  python(box, 'import zipfile\nwith zipfile.ZipFile("trace.zip", "w") as z: z.writestr("test.trace", "{}")');
  const { status, stderr } = box.run(["export", "junit.xml", "trace.zip", "--gate"]);
  assert.equal(status, 3);
  assert.match(stderr, /a Playwright trace that the other results do not refer to\. Give the report/);
});
