import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { binary, fixture, now, root, scratch } from "../support/testprint.js";

const passing = '<testsuite name="garden"><testcase name="digs" time="0.5"/></testsuite>';
const failing = '<testsuite name="pond"><testcase name="fills"><failure message="it leaks"/></testcase></testsuite>';

test("with no output, it prints a summary and writes nothing", (t) => {
  const work = scratch(t, { "a.xml": passing, "b.xml": failing });
  const { stdout } = work.export("a.xml", "b.xml", "--name", "Nightly");
  assert.match(stdout, /^FAILED {2}Nightly\n2 tests: 1 passed, 1 failed in 500 ms\n {2}failed {2}fills: it leaks\n/);
  assert.deepEqual(readdirSync(work.folder), ["a.xml", "b.xml"]);
});

test("one read gives every output, in new folders, and the same bytes each time", (t) => {
  const work = scratch(t, { "a.xml": failing });
  const formats = ["pdf", "html", "markdown", "junit", "json"];
  for (const folder of ["x/y", "z"])
    work.export("a.xml", ...formats.flatMap((name) => [`--${name}`, `${folder}/${name}`]));
  for (const name of formats) {
    assert.ok(work.bytes(`x/y/${name}`).length > 300, name);
    assert.deepEqual(work.bytes(`x/y/${name}`), work.bytes(`z/${name}`), name);
  }
});

test("standard input and output carry the data and nothing else", (t) => {
  const { stdout, stderr } = scratch(t).run(["export", "-", "--json", "-", "--base-url", "https://example.com/"], {
    input: passing,
  });
  const { data, ...envelope } = JSON.parse(stdout);
  const { version } = envelope.server;
  assert.deepEqual(envelope, {
    schema: "testprint.execution/1",
    generatedAt: now,
    generatedBy: { kind: "local", id: null, name: null },
    server: { url: "https://example.com", version },
  });
  assert.equal(data.url, `https://example.com/#/suites/${data.id}`);
  assert.equal(data.runs[0].url, `https://example.com/#/runs/${data.runs[0].id}`);
  assert.match(stderr, /PASSED {2}Test run/);
});

test("an error gives file, line, cause and next step, and nothing is written", (t) => {
  const work = scratch(t, { "in/a.xml": "<testsuite>\n<testcase></testsuite>", "report.pdf": "earlier" });
  const { status, stderr } = work.run(["export", "in/a.xml", "--pdf", "report.pdf", "--json", "new/r.json"]);
  assert.equal(status, 2);
  assert.match(stderr, /^error: in\/a.xml:2: .*<testcase> is closed by <\/testsuite>\n next: /);
  assert.deepEqual(readdirSync(work.folder), ["in", "report.pdf"]);
  assert.equal(work.text("report.pdf"), "earlier");
});

test("when a later output fails, the earlier ones are not written either", (t) => {
  const work = scratch(t, { "a.xml": passing, "report.pdf": "earlier" });
  const { status } = work.run([
    "export",
    "a.xml",
    "--pdf",
    "report.pdf",
    "--html",
    "new/r.html",
    "--json",
    "report.pdf/r.json",
  ]);
  assert.equal(status, 2);
  assert.deepEqual(readdirSync(work.folder), ["a.xml", "report.pdf"]);
  assert.equal(work.text("report.pdf"), "earlier");
});

test("no output overwrites an input or another output", (t) => {
  const xml = '<testsuite><testcase name="a"><system-out>[[ATTACHMENT|notes.txt]]</system-out></testcase></testsuite>';
  const work = scratch(t, { "a.xml": xml, "notes.txt": "notes" });
  symlinkSync("a.xml", work.path("link.xml"));
  for (const outputs of [
    ["--junit", "./x/../a.xml"],
    ["--junit", "link.xml"],
    ["--json", "notes.txt"],
    ["--pdf", "r", "--json", "r"],
    ["--pdf", "-", "--json", "-"],
  ]) {
    const { status, stdout, stderr } = work.run(["export", "a.xml", ...outputs]);
    assert.deepEqual([status, stdout], [2, ""], outputs.join(" "));
    assert.match(stderr, /overwrite an input|two outputs/);
  }
  assert.deepEqual([work.text("a.xml"), work.text("notes.txt")], [xml, "notes"]);
});

test("a new output is an ordinary file, and a replaced one keeps its mode", (t) => {
  const work = scratch(t, { "a.xml": passing, "private.json": "" });
  chmodSync(work.path("private.json"), 0o600);
  work.export("a.xml", "--json", "private.json", "--pdf", "new.pdf", "--html", "/dev/null");
  assert.equal(statSync(work.path("private.json")).mode & 0o777, 0o600);
  assert.equal(statSync(work.path("new.pdf")).mode, statSync(work.path("a.xml")).mode);
  assert.ok(statSync("/dev/null").isCharacterDevice());
});

test("a reader that stops early is no fault", (t) => {
  const work = scratch(t, { "a.xml": `<testsuite>${'<testcase name="a"/>'.repeat(5000)}</testsuite>` });
  const script = 'set -o pipefail; "$0" export a.xml --json - | head -c 1';
  const { status, stdout } = spawnSync("bash", ["-c", script, binary], { cwd: work.folder, encoding: "utf8" });
  assert.deepEqual([status, stdout], [0, "{"]);
});

test("a DOCTYPE and a file past the limit are refused by name", (t) => {
  const work = scratch(t, { "doctype.xml": `<!DOCTYPE testsuite>${passing}`, "large.xml": passing });
  truncateSync(work.path("large.xml"), 50 * 2 ** 20 + 1);
  for (const [file, cause] of [
    ["doctype.xml", /doctype.xml:1: .*DOCTYPE/],
    ["large.xml", /large.xml: .*50 MiB/],
    ["absent.xml", /absent.xml: .*no such file/],
  ]) {
    const { status, stderr } = work.run(["export", file, "--json", "r.json"]);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});

test("an unreadable shard makes every output say so, and the others count", (t) => {
  const work = scratch(t, { "a.xml": passing, "b.xml": failing.slice(0, 50) });
  const data = work.data("a.xml", "b.xml", "--html", "r.html", "--markdown", "r.md", "--junit", "r.xml");
  assert.deepEqual(
    [data.status, data.inconclusive, data.counts.passed, data.counts.allGreen],
    ["error", true, 1, false],
  );
  for (const output of ["r.html", "r.md", "r.xml"])
    assert.match(work.text(output), /inconclusive.*b\.xml could not be read/is);
  assert.equal(work.run(["export", "r.xml", "--gate"]).status, 3);
});

test("one test of a troubled execution does not read back as green", (t) => {
  const work = scratch(t, { "a.xml": passing });
  for (const trouble of [
    ["--expect-shards", "3"],
    ["--exit-code", "137"],
  ]) {
    work.export("a.xml", ...trouble, "--test", "digs", "--json", "r.json", "--junit", "r.xml");
    for (const output of ["r.json", "r.xml"]) assert.equal(work.run(["export", output, "--gate"]).status, 3, output);
  }
});

test("a report in a folder that is behind a banner, gzipped or of an unread kind is no mere attachment", (t) => {
  const files = {
    "b.xml": `\n> npm test\n\n${failing}`,
    "b.xml.gz": gzipSync(failing),
    "TestResult.xml": '<doctest test_case_success="false"/>',
  };
  for (const [name, content] of Object.entries(files)) {
    const { status, stderr } = scratch(t, { "in/a.xml": passing, [`in/${name}`]: content }).run([
      "export",
      "in",
      "--gate",
    ]);
    assert.equal(status, 3, name);
    assert.match(stderr, new RegExp(`${name} (could not be read|is a doctest report)`));
  }
});

test("Allure results that ran at the same time are no retry", (t) => {
  const result = (uuid, status, start) =>
    JSON.stringify({ uuid, historyId: "h", name: "a", status, start: 1.8e12 + start, stop: 1.8e12 + start + 5000 });
  const status = (start) =>
    scratch(t, { "in/1-result.json": result("1", "failed", 0), "in/2-result.json": result("2", "passed", start) }).data(
      "in",
    ).status;
  assert.deepEqual([status(1000), status(5000)], ["failed", "passed"]);
});

test("a report with no tests exports as inconclusive", (t) => {
  const data = scratch(t, { "a.xml": "<testsuites/>" }).data("a.xml");
  assert.deepEqual([data.status, data.inconclusive, data.counts.total, data.counts.passRate], ["error", true, 0, null]);
});

test("--test exports one run, or says which ones match", (t) => {
  const work = scratch(t);
  const input = fixture("cases/same-name-same-class.xml");
  const { status, stderr } = work.run(["export", input, "--test", "label is readable"]);
  assert.equal(status, 2);
  const [, second] = stderr.match(/run_\w+/g);
  const { schema, data } = JSON.parse(work.export(input, "--test", second, "--json", "-").stdout);
  assert.deepEqual([schema, data.id, data.failure.message], ["testprint.run/1", second, "south label missing"]);
});

test("bad options and settings are refused before anything is read", (t) => {
  const work = scratch(t, { "a.xml": passing, "bad.toml": "[brand]\nnmae = 'x'" });
  for (const [args, cause] of [
    [["--tz", "Berlin"], /IANA/],
    [["--started-at", "01/02/2024"], /2026-10-27T09:14:02Z/],
    [["--base-url", "javascript:alert(1)"], /base URL/],
    [["--config", "bad.toml"], /bad.toml:2: .*`nmae`/],
  ]) {
    const { status, stderr } = work.run(["export", "a.xml", ...args]);
    assert.equal(status, 2);
    assert.match(stderr, cause);
  }
});

test("exports and the example fit the published schemas", async (t) => {
  const { default: Ajv } = await import("ajv/dist/2020.js");
  const ajv = new Ajv({ strict: false, validateFormats: false });
  const fits = (kind, json) => {
    const schema = JSON.parse(readFileSync(join(root, `docs/schema/${kind}-1.json`)));
    return ajv.validate(schema, JSON.parse(json)) || ajv.errorsText();
  };
  const [work, example] = [scratch(t), join(root, "examples/evidence/results.json")];
  assert.equal(fits("execution", readFileSync(example)), true);
  assert.equal(fits("execution", work.export(example, "--json", "-").stdout), true);
  assert.equal(fits("run", work.export(example, "--json", "-", "--test", "Places an order").stdout), true);
  assert.match(fits("execution", '{"schema":"testprint.execution/1","data":{"runs":[{"name":"a"}]}}'), /status/);
});
