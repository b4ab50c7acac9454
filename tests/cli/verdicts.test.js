// Runs that went wrong in ways that their files barely show, and the files that a folder must not hide.

import assert from "node:assert/strict";
import { readFileSync, symlinkSync } from "node:fs";
import { test } from "node:test";

import { attaching, failing, pack, passing, paths, png, warnings } from "../support/artifacts.js";
import { fixture, root, scratch } from "../support/testprint.js";

const mishap = (name) => fixture(`mishaps/${name}`);
const gate = (box, ...args) => box.run(["export", ...args, "--gate"]).status;
const robot = (failed) =>
  `<robot><suite/><statistics><total><stat fail="${failed}">All</stat></total></statistics></robot>`;

/** The bytes of an archive of `files`. */
function archive(t, format, files) {
  const box = scratch(t, Object.fromEntries(Object.entries(files).map(([path, text]) => [`in/${path}`, text])));
  return readFileSync(pack(box, "in", format));
}

for (const row of readFileSync(mishap("expected.tsv"), "utf8").trim().split("\n").slice(1)) {
  const [input, gates, ...counts] = row.split("\t");
  test(`the mishap ${input}`, (t) => {
    const { status, stdout } = scratch(t).run(["export", mishap(input), "--gate", "--json", "-"]);
    const { passed, failed, broken, notCounted } = JSON.parse(stdout).data.counts;
    assert.ok(gates === "-" || gates.split(" ").includes(`${status}`), `gate ${status}`);
    const found = [passed, failed + broken, notCounted].map((count, at) => (counts[at] === "-" ? "-" : `${count}`));
    assert.deepEqual(found, counts.slice(0, 3));
  });
}

test("a report shows the producer's own words", (t) => {
  for (const [input, words] of [
    ["allure-before-hook", /hook failed: no database/],
    ["newman-script-error.xml", /wanted 201, the server said 503/],
    ["testng-dataprovider.xml", /rows\.csv not found/],
    ["ctest-notrun.xml", /Unable to find executable/],
  ]) {
    assert.match(scratch(t).export(mishap(input), "--html", "-").stdout, words, input);
  }
});

test("a screenshot is drawn however often it was encoded, and a generated id is no part of a test's name", (t) => {
  const box = scratch(t);
  const { stdout, stderr } = box.export(mishap("cucumber-embeddings.json"), "--html", "-");
  assert.doesNotMatch(stderr, /warning/);
  assert.equal(stdout.match(/<figure/g).length, 3);
  const [{ suite, className, name }] = box.data(mishap("xunit-ctrf-guid.json")).runs;
  assert.deepEqual([suite, className, name], [["T.Db"], "T.Db", "Reads"]);
});

const failedCatch = '<Catch2TestRun><OverallResult success="false"/></Catch2TestRun>';

test("results that are not read name the runner's option and --ignore, which leaves them out", (t) => {
  const box = scratch(t, { "out/junit.xml": passing("a"), "out/catch/output.xml": failedCatch });
  const { status, stdout } = box.run(["export", "out", "--gate"]);
  assert.equal(status, 3);
  assert.match(stdout, /catch\/output\.xml is a Catch2 report.*--reporter junit.*--ignore/);
  for (const pattern of ["output.xml", "catch", "out/catch/*.xml"]) {
    const data = box.data("out", "--ignore", "none", "--ignore", pattern);
    assert.deepEqual([data.status, warnings(data)], ["passed", "Left out, as asked: catch/output.xml."], pattern);
  }
  assert.equal(gate(box, "out/junit.xml", "out/catch/output.xml", "--ignore", "output.xml"), 0);
  assert.equal(box.run(["run", "--results", "out", "--ignore", "catch", "--", "touch", "out/junit.xml"]).status, 0);
  box.write("testprint.toml", 'input.ignore = ["catch"]');
  assert.equal(gate(box, "out"), 0);

  box.write("testprint.toml", "");
  box.write("out/catch/output.xml", failedCatch.replace("false", "true"));
  assert.match(warnings(box.data("out")), /It shows no failure/);
  assert.equal(gate(box, "out"), 0);
});

test("other content under a result file's name is unreadable", (t) => {
  for (const [path, content] of [
    ["TEST-b.xml", "<coverage/>"],
    ["results.json", '{"message": "Not Found", "status": "404"}'],
    ["report.xml", "<Error><Code>AccessDenied</Code></Error>"],
    ["shard-2.zip", "<html>Sign in</html>"],
    ["results.tar.zst", "(\xb5/\xfd"],
    ["mocha.tap", ""],
  ]) {
    assert.equal(gate(scratch(t, { "out/a.xml": passing("a"), [`out/${path}`]: content }), "out"), 3, path);
  }
  const box = scratch(t, { "out/a.xml": passing("a"), "elsewhere.xml": failing("b") });
  symlinkSync("../elsewhere.xml", box.path("out/junit.xml"));
  assert.equal(gate(box, "out"), 3);
});

test("an archive beside results is searched, unless a test attached it or a build made it", (t) => {
  const [zip, tgz] = ["zip", "gztar"].map((format) => archive(t, format, { "junit.xml": failing("b") }));
  for (const [files, status] of [
    [{ "b.zip": zip }, 1],
    [{ "deep/b.tar.gz": tgz }, 1],
    [{ "b.zip": archive(t, "zip", { "inner.tgz": tgz, "notes.txt": "words" }) }, 1],
    [{ "dist/test-results.zip": zip }, 1],
    [{ "results.zip": zip.subarray(0, -30) }, 3],
    [{ "b.zip": zip, "a.xml": attaching("a", "/ci/out/b.zip") }, 0],
    [{ "build/distributions/shop.zip": zip, "target/test-classes/results.zip": zip }, 0],
    [{ "photos.zip": zip.subarray(0, -30) }, 0],
  ]) {
    const box = scratch(t, { "out/a.xml": passing("a") });
    for (const [path, content] of Object.entries(files)) box.write(`out/${path}`, content);
    assert.equal(gate(box, "out"), status, `${Object.keys(files)}`);
  }
});

test("an archive with no results adds nothing", (t) => {
  const other = archive(t, "zip", { "logo.png": png, "empty.json": "", "notes.txt": "words" });
  const data = scratch(t, { "out/a.xml": passing("a"), "out/site.zip": other }).data("out");
  assert.deepEqual([data.status, paths(data.attachments), data.warnings], ["passed", ["a.xml"], []]);
});

test("the whole build folder of a green Maven or Gradle run is green, without a warning", (t) => {
  const files = {
    "target/surefire-reports/TEST-shop.CartTest.xml": passing("adds"),
    "target/surefire-reports/shop.CartTest.txt": "Tests run: 1, Failures: 0, Errors: 0, Skipped: 0",
    "target/surefire-reports/2026-10-01T09-00-00_000-jvmRun1.dumpstream": "Corrupted channel",
    "target/failsafe-reports/failsafe-summary.xml": readFileSync(mishap("beside-clean-failsafe/failsafe-summary.xml")),
    "target/site/jacoco/jacoco.xml": '<!DOCTYPE report PUBLIC "-//JACOCO//DTD Report 1.1//EN" "report.dtd"><report/>',
    "target/test-classes/empty.json": "",
    "target/test-classes/test-context.xml": "<beans/>",
    "target/test-classes/samples/output.xml": robot(1),
    "target/shop-1.0-bin.zip": archive(t, "zip", { "junit.xml": failing("sample") }),
    "target/shop-1.0.jar": archive(t, "zip", { "junit.xml": failing("sample") }),
    "build/test-results/test/TEST-shop.PayTest.xml": passing("pays"),
    "build/test-results/test/binary/results.bin": "\x03\x01",
    "build/reports/tests/test/index.html": "<!DOCTYPE html><html><title>Test results</title></html>",
    "build/reports/jacoco/test/jacocoTestReport.xml": "<report/>",
    "build/reports/checkstyle/test.xml": '<checkstyle><file><error severity="warning"/></file></checkstyle>',
    "build/reports/eslint-report.json": "[]",
    "build/resources/test/junit-sample.xml": "<html/>",
    "build/distributions/shop.tar": archive(t, "tar", { "junit.xml": failing("sample") }),
  };
  const data = scratch(t, files).data(".");
  assert.deepEqual([data.status, data.counts.total, data.warnings], ["passed", 2, []]);
});

test("a folder of what a run left beside its results is no job that died", (t) => {
  const recorded = `${root}/tests/runners/recorded/playwright/passing`;
  const box = scratch(t, {
    "junit.xml": attaching("a", "shots/a.png"),
    "shots/a.png": png,
    "logs/go.log": "=== RUN   TestA\n",
  });
  const beside = ["html/playwright-report", "rest/test-results"].map((folder) => `${recorded}/${folder}`);
  const data = box.data(`${recorded}/junit/junit.xml`, ...beside);
  assert.deepEqual([data.status, data.warnings], ["passed", []]);
  assert.equal(gate(box, "junit.xml", "shots"), 0);
  assert.equal(gate(box, "junit.xml", "logs"), 3);
});

test("a runner's file that quotes an id of testprint's is an input, and is not overwritten", (t) => {
  const [run, execution] = [`run_${"0a".repeat(10)}_1`, `exec_${"0a".repeat(10)}`];
  const ctrf = { results: { tool: {}, tests: [{ name: `"generatedBy": "testprint"`, status: "failed" }] } };
  for (const content of [
    failing(`opens ${run}`),
    failing(`opens ${execution}`),
    JSON.stringify({ note: execution, ...ctrf }),
  ]) {
    const box = scratch(t, { "r/junit.xml": content, "r/other.xml": passing("a") });
    const { status, stderr } = box.run(["export", "r", "--junit", "r/junit.xml", "--gate"]);
    assert.deepEqual([status, box.text("r/junit.xml")], [2, content]);
    assert.match(stderr, /would overwrite an input/);
  }
});

test("a time without a zone is marked as assumed, until an option or the settings name its zone", (t) => {
  const junit =
    '<testsuite name="s" timestamp="2026-10-27T10:15:00"><testcase name="a" timestamp="2026-10-27T10:15:01"/></testsuite>';
  const box = scratch(t, { "junit.xml": junit });
  const assumed = box.data("junit.xml");
  assert.deepEqual(
    [assumed.startedAt, assumed.zoneAssumed, assumed.runs[0].zoneAssumed],
    ["2026-10-27T10:15:00.000Z", true, true],
  );
  assert.match(warnings(assumed), /in UTC it lies after the import.*--input-tz/);
  assert.match(box.export("junit.xml", "--markdown", "-").stdout, /10:15:00 UTC \\?\(zone assumed/);
  for (const format of ["json", "junit", "ctrf"]) {
    box.export("junit.xml", `--${format}`, "assumed");
    box.export("junit.xml", "--input-tz", "Europe/Berlin", `--${format}`, "named");
    const [again, named] = [box.data("assumed"), box.data("named", "--input-tz", "Asia/Tokyo")];
    assert.deepEqual(
      [again.zoneAssumed, named.zoneAssumed, named.startedAt],
      [true, false, "2026-10-27T09:15:00.000Z"],
      format,
    );
  }
  box.write("testprint.toml", 'input.tz = "Europe/Berlin"');
  const { zoneAssumed, runs, warnings: none } = box.data("junit.xml");
  assert.deepEqual(
    [zoneAssumed, runs[0].startedAt, runs[0].zoneAssumed, none],
    [false, "2026-10-27T09:15:01.000Z", undefined, []],
  );
});
