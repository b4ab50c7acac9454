// Who ran the tests, and with which tool.

import assert from "node:assert/strict";
import { test } from "node:test";
import { fixture, scratch } from "../support/testprint.js";

const suite = (name, tester) =>
  `<testsuite name="${name}"><properties><property name="Tested by" value="${tester}"/></properties><testcase name="a"/></testsuite>`;

test("--tester and the runner are printed, exported and read back, and change no id", (t) => {
  const box = scratch(t);
  const input = [fixture("formats/playwright.json"), "--tester", "QA team"];
  const data = box.data(...input);
  assert.deepEqual([data.tester, data.runners[0].name, data.id], ["QA team", "Playwright", box.data(input[0]).id]);
  for (const only of [[], ["--test", data.runs[0].id]]) {
    assert.match(box.export(...input, ...only, "--markdown", "-").stdout, /Tester.*QA team.*Test runner.*Playwright/s);
    for (const format of ["json", "junit", "ctrf"]) {
      box.export(...input, ...only, `--${format}`, "own");
      const { tester, runners } = box.data("own");
      assert.deepEqual([tester, runners], [data.tester, data.runners], format);
    }
  }
});

test("a file names the tester only if that is for all of its tests", (t) => {
  const box = scratch(t, {
    "a.xml": suite("Pump", "QA team"),
    "b.xml": '<testsuite name="Shop"><testcase name="b"/></testsuite>',
    "a.csv": "Tester:,QA team\nTest,Result\nStops,Pass",
    "b.csv": "Tested by: Night shift\nTest,Result\nWarms,Pass",
    "c.csv": "Test,Result,Tester\nLogs,Pass,QA team",
  });
  const testers = [["a.xml"], ["a.xml", "b.xml"], ["a.xml", "--tester", "Lab"], ["a.csv", "b.csv"], ["c.csv"]];
  assert.deepEqual(
    testers.map((args) => box.data(...args).tester),
    ["QA team", null, "Lab", "QA team, Night shift", null],
  );
});

test("a secret in the tester or in a runner's name is masked", (t) => {
  const tool = { name: "run --password=Tr0ub4dor-9" };
  const box = scratch(t, { "a.json": JSON.stringify({ results: { tool, tests: [{ name: "a", status: "passed" }] } }) });
  const { tester, runners } = box.data("a.json", "--tester", "token=Xk29-fjw7q-81");
  assert.deepEqual([tester, runners], ["token=[masked]", [{ name: "run --password=[masked]", version: null }]]);
});
