// The in-toto predicate.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { scratch } from "../support/testprint.js";

const junit = (cases) => `<testsuite name="Cart">${cases}</testsuite>`;
const [passes, skips] = ['<testcase name="pays"/>', '<testcase name="waits"><skipped/></testcase>'];
const [flaky, fails] = [
  '<testcase name="ships"><flakyFailure/></testcase>',
  '<testcase name="refunds"><failure/></testcase>',
];

test("it lists the tests by outcome, and the result files by hash", (t) => {
  const xml = junit(passes + skips + flaky + fails);
  const box = scratch(t, { "results/junit.xml": xml });
  // The second time, the first one's file lies among the results.
  for (const _ of [1, 2]) box.export("results", "--attestation", "results/tests.json");
  assert.deepEqual(JSON.parse(box.text("results/tests.json")), {
    generatedBy: "testprint",
    result: "FAILED",
    configuration: [{ name: "junit.xml", digest: { sha256: createHash("sha256").update(xml).digest("hex") } }],
    passedTests: ["Cart > pays"],
    warnedTests: ["Cart > ships"],
    failedTests: ["Cart > refunds"],
  });
});

test("whatever does not pass the gate is FAILED", (t) => {
  for (const [cases, args, want] of [
    [passes + skips, [], "PASSED"],
    [passes + flaky, [], "WARNED"],
    [skips, [], "FAILED"],
    [passes, ["--exit-code", "139"], "FAILED"],
    [passes, ["--expect-shards", "2"], "FAILED"],
    [passes, ["--requirements", "list.csv"], "FAILED"],
    [passes + skips, ["--test", "waits"], "FAILED"],
  ]) {
    const box = scratch(t, { "junit.xml": junit(cases), "list.csv": "ID,Title\nSRS-1,Pays\n" });
    assert.equal(
      JSON.parse(box.export("junit.xml", ...args, "--attestation", "-").stdout).result,
      want,
      `${cases} ${args}`,
    );
  }
});
