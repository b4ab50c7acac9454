// CSV and XLSX, as other people's readers see them.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { failing, passing, shop, shopSecrets } from "../support/artifacts.js";
import { execution } from "../support/exports.js";
import { convert, facts, readCsv, readWorkbook, records } from "../support/sheets.js";
import { long } from "../support/skips.js";
import { root, scratch } from "../support/testprint.js";

const GREEN = "DCF3E4";
const FORMULAS = ["=1+1", "+1+1", "-1+1", "@SUM(1,1)", '=HYPERLINK("https://example.com")', "a;=1+1;b", "a\n=1+1"];

const results = (runs, fields) => JSON.stringify({ name: "Smoke", ...fields, runs });
const pick = (rows, ...headers) => rows.map((row) => headers.map((header) => row[header]));
const everyCell = (book) => Object.values(book).flatMap((sheet) => sheet.cells.flat());

/** Runs a command, and reads both of its sheets. */
function sheets(box, ...args) {
  const { status, stderr } = box.run([...args, "--xlsx", "out.xlsx", "--csv", "out.csv"]);
  assert.equal(status, 0, stderr);
  return { book: readWorkbook(box.path("out.xlsx")), csv: readCsv(box.path("out.csv")) };
}

const typed = results(
  [
    {
      name: "Größe 商品 🛒",
      status: "passed",
      startedAt: "2026-06-30T22:00:01Z",
      durationMs: 1250.5,
      tags: ["a", "b"],
    },
    { name: "007", status: "failed", failure: { message: 'one, "two"\nthree', expected: "1", actual: "-2" } },
    { name: "later", status: "skipped", skipReason: "not today", startedAt: "2026-12-31T12:00:00Z" },
    { name: "table", status: "failed", rows: [{ status: "passed" }, { status: "failed" }], cost: { total: 0.25 } },
  ],
  { startedAt: "2026-06-30T22:00:00Z", durationMs: 90_000_000, release: "1.10" },
);

const hostile = results(
  FORMULAS.map((text) => ({
    name: text,
    suite: [text],
    owner: text,
    status: "failed",
    failure: { message: text, expected: text },
    steps: [{ title: text, status: "PASS" }],
  })),
  { name: "=1+1", environment: "=1+1", buildUrl: "file:///etc/hosts" },
);

test("a workbook has a typed row for each result, under a frozen header with a filter", (t) => {
  const box = scratch(t, { "in.json": typed });
  const { book } = sheets(box, "export", "in.json", "--tz", "Europe/Berlin", "--base-url", "https://tests.example.com");
  const rows = records(book.Results);
  assert.deepEqual(pick(rows, "Status", "Test", "Data row", "Duration (s)", "Started (Europe/Berlin)", "Cost (USD)"), [
    ["PASSED", "Größe 商品 🛒", null, 1.2505, { time: "2026-07-01T00:00:01" }, null],
    ["FAILED", "007", null, null, null, null],
    ["SKIPPED", "later", null, null, { time: "2026-12-31T13:00:00" }, null],
    ["PASSED", "table", 1, null, null, 0.25],
    ["FAILED", "table", 2, null, null, null],
  ]);
  assert.deepEqual(pick(rows, "Message", "Expected", "Actual", "Release")[1], ['one, "two"\nthree', "1", "-2", "1.10"]);
  assert.equal(records(book.Results, "link")[1].Online, `https://tests.example.com/#/runs/${rows[1]["testprint id"]}`);
  assert.deepEqual(pick(records(book.Results, "fill"), "Status").slice(0, 2), [[GREEN], ["B42323"]]);

  const { frozenAt, filter, columns } = book.Results;
  assert.deepEqual([frozenAt, filter], ["A2", "A1:AE6"]);
  assert.deepEqual([columns.B.isHidden, columns.C.isHidden], [false, true]);
  assert.ok(columns.M.width > "2026-07-01 00:00:01".length);

  const summary = facts(book.Summary);
  assert.deepEqual(
    [summary.Status, summary.Results, summary.Failed, summary["Pass rate"], summary["Time zone"]],
    ["FAILED", 5, 2, 0.5, "Europe/Berlin"],
  );
});

test("CSV is the main table, in UTF-8 with a byte order mark", (t) => {
  const box = scratch(t, { "in.json": typed });
  const { book, csv } = sheets(box, "export", "in.json", "--tz", "Asia/Tokyo");
  assert.match(box.text("out.csv"), /^\uFEFFStatus,Test,.*,testprint id\r\n/);
  const shown = (value) => value?.time?.replace("T", " ") ?? `${value ?? ""}`;
  assert.deepEqual(
    csv.map(Object.values),
    records(book.Results).map((row) => Object.values(row).map(shown)),
  );
  assert.equal(box.export("in.json", "--tz", "Asia/Tokyo", "--csv", "-").stdout, box.text("out.csv"));
});

test("text never becomes a formula, and only a web page becomes a link", (t) => {
  const { book, csv } = sheets(scratch(t, { "in.json": hostile }), "export", "in.json");
  assert.deepEqual(pick(records(book.Results), "Test").flat(), FORMULAS);
  for (const { value, isFormula, isQuoted, link } of everyCell(book)) {
    assert.deepEqual([isFormula, isQuoted, link], [false, /^[=+@-]/.test(value), null], value);
  }
  assert.equal(csv.length, FORMULAS.length);
  for (const field of csv.flatMap(Object.values)) assert.doesNotMatch(field, /(^|[;\n])[=+@-]/);
});

test("secrets, typed values, variables and the values of data rows stay out", (t) => {
  const hidden = [{ name: "kept", value: "zebra" }];
  const steps = [{ title: "types", status: "PASS", typedValue: "zebra" }];
  const run = { name: "a", status: "passed", variables: hidden, rows: [{ status: "passed", values: hidden, steps }] };
  const box = scratch(t, { "in.json": results([run]) });
  const own = sheets(box, "export", "in.json");
  assert.deepEqual(pick(records(own.book.Steps), "Test", "Step"), [["a [row 1]", "types"]]);
  assert.doesNotMatch(JSON.stringify(own), /zebra/);
  const all = JSON.stringify(sheets(box, "export", shop("v1.1.0")));
  for (const secret of shopSecrets) assert.ok(!all.includes(secret), secret);
});

test("an inconclusive or crashed execution is green in no report", (t) => {
  const box = scratch(t, { "junit.xml": passing("a") });
  for (const [flags, status, reason] of [
    [["--min-tests", "2"], "INCONCLUSIVE", /2/],
    [["--exit-code", "139"], "ERROR", /exited with status 139/],
  ]) {
    const command = ["export", "junit.xml", "--release", "v1", ...flags];
    box.run([...command, "--json", "export.json"]);
    for (const [args, first] of [
      [command, status],
      [[...command, "--test", "a"], status],
      [["management", "export.json"], status],
      [["release", "--release", "v1", "export.json"], "NO-GO"],
    ]) {
      const { book, csv } = sheets(box, ...args);
      assert.equal(csv[0].Status, first);
      assert.match(csv[0].Message, reason);
      assert.ok(!everyCell(book).some((cell) => cell.fill === GREEN), args.join(" "));
    }
  }
});

test("missing results beside a failure get a row that is not counted as a failed test", (t) => {
  const { csv } = sheets(scratch(t, { "junit.xml": failing("a") }), "export", "junit.xml", "--min-tests", "2");
  assert.deepEqual(pick(csv, "Status", "Test"), [
    ["INCOMPLETE", "The execution as a whole"],
    ["FAILED", "a"],
  ]);
});

test("one test's workbook has its steps, and --evidence chooses those of an execution", (t) => {
  const [box, input] = [scratch(t), join(root, "examples/evidence/results.json")];
  const { book, csv } = sheets(box, "export", input, "--test", "Places an order");
  assert.deepEqual(Object.keys(book), ["Summary", "Results", "Steps"]);
  assert.deepEqual([csv.length, facts(book.Summary).Results], [1, 1]);
  const failed = records(book.Steps).filter((step) => step.Status === "FAIL");
  assert.deepEqual(pick(failed, "Number").at(-1), ["2.2"]);
  const steps = (evidence) => sheets(box, "export", input, "--evidence", evidence).book.Steps?.cells.length;
  assert.ok(steps("all") > steps("failed"));
  assert.equal(steps("none"), undefined);
});

const history = {
  "in/1.json": execution(
    { release: "v1", startedAt: "2026-10-01T23:00:00Z" },
    { breaks: "passed", mended: "failed", gone: "passed", accepted: "passed" },
  ),
  "in/2.json": execution(
    { startedAt: "2026-10-05T10:00:00Z" },
    { breaks: "failed", mended: "passed", later: "skipped", accepted: "failed" },
  ),
  "testprint.toml": '[[known-issues]]\ntest = "accepted"\nlink = "https://example.com/1"\nuntil = 2026-12-31',
};

test("a release's workbook has the recommendation, and every test", (t) => {
  const { book, csv } = sheets(scratch(t, history), "release", "--release", "v2", "in");
  const names = ["Summary", "Tests", "Deviations", "Blockers and risks", "Likely causes", "Suites", "Executions"];
  assert.deepEqual(Object.keys(book), names);
  assert.deepEqual(pick(csv, "Status", "Effect", "Change", "Test"), [
    ["NO-GO", "", "", "The release as a whole"],
    ["FAILED", "BLOCKER", "Regression", "breaks"],
    ["FAILED", "RISK", "Known", "accepted"],
    ["SKIPPED", "RISK", "", "later"],
    ["", "RISK", "Removed", "gone"],
    ["PASSED", "", "Fixed", "mended"],
  ]);
  const first = sheets(scratch(t, history), "release", "--release", "v1", "in").csv;
  assert.deepEqual(pick(first, "Test").flat().slice(1), ["mended", "accepted", "breaks", "gone"]);
  assert.deepEqual(records(book.Tests)[2]["Accepted until"], { time: "2026-12-31T00:00:00" });
  assert.deepEqual(pick(records(book.Executions), "Release").flat(), ["v2", "v1"]);
  assert.equal(facts(book.Summary).Recommendation, "NO-GO");
});

test("a management workbook has every result of the period, and their sums", (t) => {
  const box = scratch(t, history);
  const { book, csv } = sheets(box, "management", "in", "--tz", "Europe/Berlin");
  assert.deepEqual(Object.keys(book), ["Summary", "Results", "Days", "Suites", "Environments", "Executions", "Tests"]);
  assert.deepEqual([csv.length, facts(book.Summary).Results], [8, 8]);
  assert.deepEqual(pick(records(book.Days), "Day", "Failed", "Pass rate"), [
    [{ time: "2026-10-02T00:00:00" }, 1, 0.75],
    [{ time: "2026-10-05T00:00:00" }, 2, 0.33],
  ]);
  const breaks = records(book.Tests).filter((row) => row.Test === "breaks");
  assert.deepEqual(pick(breaks, "Results", "Failed", "Mean (s)", "In all (s)"), [[2, 1, 1, 2]]);

  const empty = sheets(box, "management", "in", "--from", "1800-01-01", "--to", "1800-01-02");
  assert.deepEqual([Object.keys(empty.book), empty.csv], [["Summary", "Results"], []]);
  assert.equal(facts(empty.book.Summary)["First day"], "1800-01-01");
});

test("an export replaces its own sheets in the input folder, and no one else's", (t) => {
  const box = scratch(t, { "out/junit.xml": passing("a"), "out/theirs.csv": "Status,Test\r\n" });
  const written = () => {
    box.export("out", "--xlsx", "out/report.xlsx", "--csv", "out/report.csv");
    return [box.bytes("out/report.xlsx"), box.bytes("out/report.csv")];
  };
  assert.deepEqual(written(), written());
  const { status, stderr } = box.run(["export", "out", "--csv", "out/theirs.csv"]);
  assert.equal(status, 2);
  assert.match(stderr, /would overwrite an input/);
});

test("its own sheets in the input folder are neither results nor attachments", (t) => {
  const box = scratch(t, { "out/junit.xml": passing("a") });
  const before = box.data("out");
  box.export("out", "--xlsx", "out/results.xlsx", "--csv", "out/results.csv");
  assert.deepEqual(box.data("out"), before);
});

test("LibreOffice shows every sheet's values, and calculates nothing", long, (t) => {
  const box = scratch(t, { ...history, "typed.json": typed, "hostile.json": hostile });
  box.export("typed.json", "--tz", "Europe/Berlin", "--xlsx", "typed.xlsx");
  box.export("hostile.json", "--xlsx", "hostile.xlsx", "--csv", "defused.csv");
  box.run(["release", "--release", "v2", "in", "--xlsx", "release.xlsx"]);
  box.run(["management", "in", "--xlsx", "management.xlsx"]);

  // The last option asks for a file of each sheet, with the cells as they are shown.
  const asShown = "csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,false,true,true,false,false,-1";
  convert(box, asShown, ["typed.xlsx", "hostile.xlsx", "release.xlsx", "management.xlsx"]);
  const shown = (name, ...headers) => pick(readCsv(box.path(`converted/${name}.csv`)), ...headers);
  assert.deepEqual(shown("typed-Results", "Test", "Duration (s)", "Started (Europe/Berlin)").slice(0, 2), [
    ["Größe 商品 🛒", "1.251", "2026-07-01 00:00:01"],
    ["007", "", ""],
  ]);
  assert.match(box.text("converted/typed-Summary.csv"), /^Duration,25:00:00\.0$/m);
  assert.deepEqual(shown("hostile-Results", "Test").flat(), FORMULAS);
  assert.deepEqual(shown("release-Tests", "Accepted until")[2], ["2026-12-31"]);
  assert.deepEqual(shown("management-Days", "Day", "Pass rate")[0], ["2026-10-01", "75%"]);

  // The file with a formula shows that the import would calculate one.
  box.write("control.csv", "=1+1\r\n");
  for (const separator of ",;") {
    convert(box, "xlsx", ["defused.csv", "control.csv"], `--infilter=CSV:${separator.charCodeAt(0)},34,76,1`);
    const hasFormula = (name) => everyCell(readWorkbook(box.path(`converted/${name}`))).some((cell) => cell.isFormula);
    assert.deepEqual(["defused.xlsx", "control.xlsx"].map(hasFormula), [false, true]);
  }

  convert(box, "xlsx", ["typed.xlsx"]);
  assert.equal(readWorkbook(box.path("converted/typed.xlsx")).Results.filter, "A1:AE6");
  box.write("saved/junit.xml", passing("a"));
  box.write("saved/edited.xlsx", box.bytes("converted/typed.xlsx"));
  assert.match(box.run(["export", "saved", "--xlsx", "saved/edited.xlsx"]).stderr, /would overwrite an input/);
});
