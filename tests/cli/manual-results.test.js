// Manual results from CSV and XLSX. tests/fixtures/sheets/make.py has real programs save the workbooks.

import assert from "node:assert/strict";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { passing, python } from "../support/artifacts.js";
import { allOf, long, onLinux } from "../support/skips.js";
import { fixture, root, scratch } from "../support/testprint.js";

const template = (name) => join(root, "examples/manual", name);
const statuses = (data) => data.runs.map((run) => run.status);
const expected = ["failed", "passed", "passed", "skipped"];

/** Writes `book.xlsx`: the openpyxl fixture, after Python's `change` to the dictionary `parts`. */
function changed(box, change) {
  const code = `
import sys, zipfile
source = zipfile.ZipFile(sys.argv[1])
parts = {name: source.read(name).decode() for name in source.namelist()}
def add(part, end, text): parts[part] = parts[part].replace(end, text + end)
def row(number, **cells):
    inline = lambda column: f'<c r="{column}{number}" t="inlineStr"><is><t>{cells[column]}</t></is></c>'
    return f'<row r="{number}">{"".join(map(inline, cells))}</row>'
first, totals = "xl/worksheets/sheet1.xml", "xl/worksheets/sheet3.xml"
${change}
with zipfile.ZipFile("book.xlsx", "w", zipfile.ZIP_DEFLATED) as book:
    for name, text in parts.items(): book.writestr(name, text)`;
  python(box, code, fixture("sheets/openpyxl.xlsx"));
  return "book.xlsx";
}

test("the template gives the same tests, whichever program saved it", (t) => {
  const box = scratch(t);
  cpSync(template("screenshots"), box.path("screenshots"), { recursive: true });
  const runs = (path) => {
    box.write("sheet", readFileSync(path));
    return box.data("sheet").runs.map(({ id, url, ...run }) => run);
  };
  const plain = runs(template("results.csv"));
  assert.deepEqual(statuses({ runs: plain }), expected);
  assert.equal(plain[0].steps[0].attachments[0].size, readFileSync(template("screenshots/search.png")).length);
  const saved = ["openpyxl.xlsx", "libreoffice.xlsx", "libreoffice.csv"].map((name) => fixture(`sheets/${name}`));
  for (const path of [template("results.xlsx"), ...saved]) assert.deepEqual(runs(path), plain, path);
});

test("a sheet is read from standard input, and under `run` although it is older", (t) => {
  const box = scratch(t, { "next.xml": passing("a"), "out/old.log": "" });
  for (const name of ["results.csv", "results.xlsx"]) {
    const piped = box.run(["export", "-", "--json", "-"], { input: readFileSync(template(name)) });
    assert.deepEqual(statuses(JSON.parse(piped.stdout).data), expected);
  }
  box.run([
    "run",
    "--results",
    "out",
    "--results",
    template("results.xlsx"),
    "--json",
    "run.json",
    "--",
    "cp",
    "next.xml",
    "out/junit.xml",
  ]);
  const { counts, inconclusive } = JSON.parse(box.text("run.json")).data;
  assert.deepEqual([counts.passed, counts.failed, inconclusive], [3, 1, false]);
});

test("a sheet in a folder counts only when it is named", (t) => {
  const sheet = "Test,Result\nb,Fail";
  const box = scratch(t, { "out/junit.xml": passing("a"), "out/data.csv": sheet, "out/data.json": sheet });
  box.write("out/data.xlsx", readFileSync(template("results.xlsx")));
  assert.deepEqual(statuses(box.data("out")), ["passed"]);
  assert.deepEqual(statuses(box.data("out", "out/data.csv")), ["passed", "failed"]);
  const withFolder = box.data(template(""), template("results.csv"));
  assert.deepEqual([statuses(withFolder), withFolder.warnings], [expected, []]);
});

test("every worksheet with results is read or refused", (t) => {
  const box = scratch(t);
  const more = (header) => `add(totals, "</sheetData>", row(4, A="${header}", B="Result") + row(5, A="b", B="Fail"))`;
  const { runs } = box.data(changed(box, more("Test")));
  assert.deepEqual([runs[0].suite, runs[4].suite, runs[4].status], [["Sheet", "Catalogue"], ["Totals"], "failed"]);
  const { status, stderr } = box.run(["export", changed(box, more("What"))]);
  assert.equal(status, 2);
  assert.match(stderr, /cell B5 of the worksheet “Totals” has “Fail”, which looks like a result/);
});

test("a hostile workbook takes little memory and time", allOf(onLinux, long), (t) => {
  const box = scratch(t);
  const capped = (change) => box.shell('ulimit -d 400000 -t 30; testprint export "$1"', changed(box, change));
  const far = capped(`add(first, "</sheetData>", row(1048576, XFD="x"))
add(first, "</mergeCells>", '<mergeCell ref="L9:XFD1048576"/>')`);
  assert.equal(far.status, 0, far.stderr);
  for (const [change, cause] of [
    ['add(first, "</sheetData>", " " * (220 << 20))', /unpacks to more than/],
    ['add("xl/styles.xml", "</cellXfs>", "<xf/>" * 2000000)', /unpacks to more than/],
    [
      `add(first, "</sheetData>", row(20, B="b", K="x" * 1000000) + "".join(row(n, Z="x") for n in range(21, 999)))
add(first, "</mergeCells>", '<mergeCell ref="K20:K999"/>')`,
      /unpacks to more than/,
    ],
    [`add("xl/workbook.xml", "</sheets>", '<sheet name="Totals" sheetId="3" r:id="rId3"/>' * 5000)`, /share a part/],
  ]) {
    const { status, stderr } = capped(change);
    assert.equal(status, 2, `${change}: ${stderr}`);
    assert.match(stderr, cause);
  }
});

test("a manual test counts apart from an automated one of the same name", (t) => {
  const junit = '<testsuite><testcase name="Signs in"/></testsuite>';
  const box = scratch(t, { "junit.xml": junit, "manual.csv": "Test,Result\nSigns in,\n" });
  assert.deepEqual(
    box.data("junit.xml", "manual.csv").runs.map(({ status }) => status),
    ["passed", "skipped"],
  );
});

test("no sheet that testprint wrote is read as manual results", (t) => {
  const box = scratch(t, { "a.xml": '<testsuite><testcase name="a"/></testsuite>' });
  const sheets = (name) => ["--csv", `${name}.csv`, "--xlsx", `${name}.xlsx`];
  box.export("a.xml", "--release", "1", "--json", "a.json", ...sheets("execution"));
  box.run(["release", "--release", "1", "a.json", ...sheets("release")]);
  box.run(["management", "a.json", ...sheets("management")]);
  for (const file of ["execution", "release", "management"].flatMap((name) => [`${name}.csv`, `${name}.xlsx`])) {
    assert.ok(box.bytes(file).length > 0);
    assert.equal(box.run(["export", file, "--gate"]).status, 2, file);
  }
});

test("a failure with a remark, in a column that is not read, is not passed over", (t) => {
  for (const cell of ["Failed - see the bug", "FAIL (crash)"]) {
    const box = scratch(t, { "a.csv": `Test,Result,Safari\nSigns in,Pass,${cell}\n` });
    assert.match(box.run(["export", "a.csv", "--gate"]).stderr, /^error: .*C2/s, cell);
  }
});

test("a JSON report after a script's banner is not taken for a sheet", (t) => {
  const report =
    '{"numTotalTestSuites":1,"testResults":[{"name":"a","status":"passed","assertionResults":[{"title":"b","status":"passed"}]}]}';
  const { stderr } = scratch(t, { "jest.json": `\n> shop@1.0.0 test\n\n${report}` }).run([
    "export",
    "jest.json",
    "--gate",
  ]);
  assert.match(stderr, /other text stands before the report/);
});
