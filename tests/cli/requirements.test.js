// The verification report, from the command line.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import * as pdf from "../support/pdf.js";
import { root, scratch } from "../support/testprint.js";

const example = (name) => join(root, "examples/audit", name);
const sha256 = (path) => createHash("sha256").update(readFileSync(path)).digest("hex");
const oneLine = (text) => text.replace(/\s+/g, " ");

const LIST = "ID,Title\nSRS-1,Pays\nSRS-2,Refunds\n";
const junit = (cases) => `<testsuite name="shop" timestamp="2026-10-01T09:00:00Z">${cases}</testsuite>`;
const passes = (name) => `<testcase name="${name}"/>`;

/** The example's two executions as bundles, and a function that makes its release report. */
function audit(t) {
  const box = scratch(t);
  box.export(example("junit.xml"), "--name", "Unit tests", "--release", "2.4.0", "--bundle", "bundles/unit.zip");
  box.export(example("manual.csv"), "--name", "Bench tests", "--release", "2.4.0", "--bundle", "bundles/bench.zip");
  const release = (...args) => {
    const result = box.run([
      "release",
      "--release",
      "2.4.0",
      "bundles",
      "--config",
      example("testprint.toml"),
      ...args,
    ]);
    assert.equal(result.status, 0, result.stderr);
    return result.stdout;
  };
  return { ...box, release };
}

test("the release's JSON has each requirement with its tests, and the deviation", (t) => {
  const { data } = JSON.parse(audit(t).release("--json", "-", "--gate"));
  assert.equal(data.recommendation, "go-with-risks");
  const others = data.requirements.filter(({ status }) => status !== "verified");
  assert.deepEqual(
    others.map(({ id, status }) => [id, status]),
    [
      ["SRS-5", "deviation"],
      ["SRS-7", "justified"],
    ],
  );
  const { title, tests } = data.requirements.find(({ id }) => id === "SRS-2");
  assert.equal(title, "Occlusion alarm");
  assert.deepEqual(
    tests.map(({ name, status, tester }) => [name, status, tester]),
    [
      ["Clamped line raises the occlusion alarm", "passed", "Tester 1"],
      ["test_occlusion_stops_the_infusion", "passed", null],
    ],
  );
  assert.deepEqual(
    [data.unknownRequirements, data.unlinkedTests.map(({ name }) => name)],
    [[], ["test_new_pump_is_idle"]],
  );
  const [{ number, state, requirements, knownIssue }] = data.deviations;
  assert.deepEqual([number, state, requirements], [1, "accepted", ["SRS-5"]]);
  assert.match(knownIssue.acceptedBy, /Change control board/);
  assert.equal(data.requirementSources[0].sha256, sha256(example("requirements.csv")));
});

test("the PDF with its appendix is the whole record", (t) => {
  const box = audit(t);
  box.release("--appendix", "--pdf", "r.pdf", "--html", "r.html");
  assert.equal(box.text("r.html").match(/data:image\/png/g).length, 3);
  const file = box.path("r.pdf");
  pdf.check(file);
  const pages = pdf.pages(file).map(oneLine);
  for (const page of pages) {
    assert.match(page, /Software verification report/);
    assert.match(page, /VR-0042 · Revision B/);
  }
  const text = pages.join(" ");
  const inputs = [box.path("bundles/unit.zip"), box.path("bundles/bench.zip")];
  for (const path of [...inputs, ...["requirements.csv", "testprint.toml", "junit.xml", "manual.csv"].map(example)]) {
    assert.ok(text.includes(sha256(path)), path);
  }
  for (const words of ["Risk manager", "record IR-0117", "Bench unit 3", "fit for its intended use", "26.2 mL/h"]) {
    assert.ok(text.includes(words), words);
  }
  assert.equal(pdf.images(file).length, 3);

  // The page that the matrix gives for a test is that of its chapter.
  const [, page] = text.match(/Low battery is announced[^A-Z]*Bench Bench tests 26 Oct 2026 (\d+)/);
  assert.match(pages[page - 1], /Run on the battery until the warning comes/);
});

test("an appendix leaves out what a re-run replaced, and keeps two executions' pictures apart", (t) => {
  const picture = (name) =>
    `data:image/png;base64,${readFileSync(example(`screenshots/${name}.png`)).toString("base64")}`;
  const run = (name, status, image) => ({ name, status, attachments: [{ name: "screen.png", path: picture(image) }] });
  const file = (day, runs) =>
    JSON.stringify({
      schema: "testprint.execution/1",
      data: { name: "A", release: "1", startedAt: `2026-10-0${day}T09:00:00Z`, runs },
    });
  const box = scratch(t, {
    "all/1.json": file(1, [run("pays", "failed", "occlusion"), run("refunds", "passed", "battery")]),
    "all/2.json": file(2, [run("pays", "passed", "infusing")]),
  });
  assert.equal(box.run(["release", "--release", "1", "all", "--appendix", "--pdf", "r.pdf"]).status, 0);
  assert.match(
    oneLine(pdf.text(box.path("r.pdf"))),
    /1 test is left out, because a later execution replaces its result/,
  );
  assert.equal(pdf.images(box.path("r.pdf")).length, 2);
});

test("--requirements gates an export, and a list in the settings does not", (t) => {
  const box = scratch(t, { "list.csv": LIST, "junit.xml": junit(passes("SRS-1 pays")), "empty.xml": junit("") });
  const gated = box.run([
    "export",
    "junit.xml",
    "--requirements",
    "list.csv",
    "--gate",
    "--markdown",
    "r.md",
    "--csv",
    "r.csv",
  ]);
  assert.equal(gated.status, 1);
  assert.match(gated.stdout, /^NOT VERIFIED .*blocker {2}1 requirement is not covered by tests: SRS-2\./s);
  assert.match(box.text("r.md").split("\n")[0], /NOT VERIFIED/);
  assert.match(box.text("r.csv"), /\r\nNOT VERIFIED,.*\r\nVERIFIED,SRS-1,Pays,.*\r\nUNCOVERED,SRS-2,Refunds,/);
  assert.equal(box.run(["export", "empty.xml", "--requirements", "list.csv", "--gate"]).status, 3);
  const command = ["--", "cp", "junit.xml", "new.xml"];
  assert.equal(box.run(["run", "--results", "new.xml", "--requirements", "list.csv", ...command]).status, 1);

  box.write("settings/testprint.toml", 'requirements.files = "../list.csv"');
  const data = box.data(
    "junit.xml",
    "--config",
    "settings/testprint.toml",
    "--gate",
    "--release",
    "1",
    "--bundle",
    "e.zip",
  );
  assert.deepEqual(
    data.requirements.map(({ status }) => status),
    ["verified", "uncovered"],
  );
  assert.equal(
    box.run(["release", "--release", "1", "e.zip", "--config", "settings/testprint.toml", "--gate"]).status,
    1,
  );
});

test("an export with a matrix reads back as the same execution", (t) => {
  const cases = Array.from({ length: 3000 }, (_, number) => passes(`SRS-1 pays ${number}`));
  const box = scratch(t, { "list.csv": LIST, "junit.xml": junit(cases.join("")) });
  const plain = box.data("junit.xml");
  for (const envelope of [[], ["--no-envelope"]]) {
    box.export("junit.xml", "--requirements", "list.csv", "--json", "traced.json", ...envelope);
    const again = box.data("traced.json");
    assert.deepEqual([again.id, again.counts, again.requirements], [plain.id, plain.counts, undefined]);
  }
});

test("a list that cannot be read stops the command before the tests run, and is never overwritten", (t) => {
  const box = scratch(t, { "list.csv": LIST, "empty.csv": "ID,Title\n", "junit.xml": junit(passes("a")) });
  for (const list of ["empty.csv", "missing.csv"]) {
    const result = box.run(["run", "--results", "junit.xml", "--requirements", list, "--", "rm", "junit.xml"]);
    assert.equal(result.status, 2);
    assert.ok(result.stderr.includes(list), result.stderr);
  }
  assert.equal(box.run(["export", "junit.xml", "--requirements", "list.csv", "--csv", "list.csv"]).status, 2);
  assert.equal(box.text("list.csv"), LIST);
});

test("without a list, tests are grouped by what they name, and the report says what it cannot know", (t) => {
  const box = scratch(t);
  const { stdout } = box.export(example("junit.xml"), "--markdown", "-");
  assert.match(stdout, /Requirements that the tests name \(7\).*cannot know which have no test/s);
});

test("a requirement's text stays text", (t) => {
  const box = scratch(t, {
    "list.csv": 'ID,Title\nSRS-1,"=1+1 <img src=x> | [a](b)"\n',
    "junit.xml": junit(passes("a")),
  });
  box.export("junit.xml", "--requirements", "list.csv", "--html", "r.html", "--csv", "r.csv", "--markdown", "r.md");
  assert.ok(box.text("r.csv").includes("'=1+1"));
  for (const file of ["r.html", "r.md"]) assert.ok(!/(?<!\\)<img src=x/.test(box.text(file)), file);
  assert.ok(!box.text("r.md").includes("[a](b)"));
});
