import assert from "node:assert/strict";
import { existsSync, mkdirSync, rmSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { failing as failed, pack, passing as passed, shop } from "../support/artifacts.js";
import { execution } from "../support/exports.js";
import * as pdf from "../support/pdf.js";
import { scratch } from "../support/testprint.js";

const passing = execution({}, { pays: "passed" });
const failing = execution({ name: "API" }, { refunds: "failed" });

function release(work, ...args) {
  const result = work.run(["release", ...args, "--json", "-"]);
  assert.equal(result.status, 0, result.stderr);
  return JSON.parse(result.stdout).data;
}

for (const file of ["", "junit.xml", "playwright.json", "ctrf.json", "allure-results"]) {
  test(`the shop's two releases differ as its README says, from ${file || "all formats"}`, (t) => {
    const work = scratch(t);
    for (const version of ["v1.0.0", "v1.1.0"]) {
      work.export(`${shop(version)}/${file}`, "--release", version, "--json", `exports/${version}.json`);
    }
    const data = release(work, "--release", "v1.1.0", "exports");
    const title = ({ name }) => name.split(" › ").at(-1);
    assert.deepEqual([data.recommendation, data.previous], ["no-go", "v1.0.0"]);
    assert.deepEqual(
      data.failing.map((entry) => [title(entry), entry.change]),
      [
        ["places an order 🛒", "regression"],
        ["pays with a gift card", "new"],
        ["downloads the invoice", "known"],
      ],
    );
    assert.deepEqual(data.fixed.map(title), ["Поиск находит товар без учёта регистра"]);
    assert.deepEqual(data.removed.map(title), ["offers the legacy PIN sign-in"]);
    assert.deepEqual([data.totals.total, data.totals.passed, data.totals.notCounted], [16, 12, 1]);
  });
}

/** The exit status of the gate on executions that run a day apart. Each is its result files and further options. */
function gateOn(t, ...executions) {
  const box = scratch(t);
  executions.forEach(([files, ...options], day) => {
    for (const [index, file] of files.entries()) box.write(`${day}/${index}.xml`, file);
    const labels = ["--name", "Smoke", "--release", "v1", "--commit", `${day}`, "--started-at", `2026-10-0${day + 1}`];
    box.export(`${day}`, ...labels, ...options, "--json", `exports/${day}.json`);
  });
  return box.run(["release", "--release", "v1", "exports", "--gate"]);
}

test("a pass under a masked name clears no failure", (t) => {
  const { status, stdout } = gateOn(t, [[failed("login password=first-one")]], [[passed("login password=other-one")]]);
  assert.equal(status, 1);
  assert.match(stdout, /No later pass clears a test with a masked name/);
  assert.equal(gateOn(t, [[failed("login")]], [[passed("login")]]).status, 0);
});

test("only a re-run that has what was missing clears an inconclusive execution", (t) => {
  const [a, b] = [passed("a"), passed("b")];
  for (const first of [[[a], "--expect-shards", "2"], [[a], "--min-tests", "2"], [[a, ""]]]) {
    const statuses = [[a], [a, a], [a, b]].map((files) => gateOn(t, first, [files]).status);
    assert.deepEqual(statuses, [1, 1, 0], first.join(" "));
  }
});

test("page one has the verdict, and failing tests carry their screenshots from bundles", (t) => {
  const work = scratch(t);
  for (const version of ["v1.0.0", "v1.1.0"]) {
    work.export(shop(version), "--bundle", `exports/${version}.zip`, "--json", `exports/${version}.json`);
  }
  const outputs = ["--pdf", "r.pdf", "--html", "r.html", "--markdown", "r.md"];
  const { executions } = release(work, "--release", "v1.1.0", "exports", ...outputs);
  assert.equal(executions.length, 1);
  pdf.check(work.path("r.pdf"));
  const pages = pdf.pages(work.path("r.pdf"));
  assert.match(pages[0], /NO-GO.*v1\.0\.0.*BLOCKER.*passed in v1\.0\.0 and fails now.*RISK/s);
  const parts = /Totals.*REGRESSION.*NEW.*STILL FAILING.*Fixed since.*Removed since.*No identity provider/s;
  for (const text of [pages.join("\n"), work.text("r.html"), work.text("r.md")]) {
    assert.match(text, parts);
    assert.match(text, /Counted as passing, with warnings.*Failed, as expected: SHOP-230/s);
    assert.ok(text.includes(executions[0].id.slice(5)));
    assert.doesNotMatch(text, /hunter2|fake-token|known-issues|Likely causes/);
  }
  assert.match(pages.at(-1), /Approved by/);
  assert.ok(pdf.images(work.path("r.pdf")).length >= 3);
  assert.match(work.text("r.html"), /data:image\/png/);

  release(work, "--release", "v1.1.0", "exports", "--evidence", "none", "--pdf", "r.pdf");
  assert.equal(pdf.images(work.path("r.pdf")).length, 0);
});

test("--gate exits with 1 for no-go alone, and a known issue lifts it", (t) => {
  const work = scratch(t, { "a.json": passing, "b.json": failing });
  const gate = (...args) => work.run(["release", "--release", "v2", "--gate", ...args]);
  assert.deepEqual([gate("a.json").status, gate("a.json", "b.json", "--html", "r.html").status], [0, 1]);
  assert.match(work.text("r.html"), /No earlier release/);
  assert.match(gate(".").stdout, /^NO-GO {2}v2.*blocker {2}1 test fails/s);

  work.write("testprint.toml", '[[known-issues]]\ntest = "refunds"\nlink = "https://example.com/1"');
  assert.deepEqual([gate(".").status, release(work, "--release", "v2", ".").recommendation], [0, "go-with-risks"]);
  work.write("testprint.toml", 'required-suites = ["API"]');
  assert.equal(gate("a.json").status, 1);
  work.write("testprint.toml", '[[known-issues]]\ntest = "refunds"\nlink = "x"\nuntill = 2020-01-01');
  assert.equal(gate(".").status, 2);
  assert.match(gate(".").stderr, /testprint\.toml:4: .*`untill`/);
});

test("the terminal prints an entry that accepts a failure, which the report then marks as accepted", (t) => {
  const work = scratch(t, { "b.json": failing });
  const gate = () => work.run(["release", "--release", "v2", "--gate", "b.json", "--markdown", "r.md"]);
  const [entry] = /\[\[known-issues\]\].*YYYY-MM-DD/s.exec(gate().stdout);
  work.write("testprint.toml", entry);
  const { status, stdout } = gate();
  assert.deepEqual([status, stdout.includes("known-issues")], [0, false]);
  assert.match(work.text("r.md"), /ACCEPTED · refunds/);
});

test("an export that cannot be read is an error, and nothing is written", (t) => {
  for (const [name, content] of [
    ["cut.json", failing.slice(0, -20)],
    ["start.json", failing.slice(0, 6)],
    ["empty.json", ""],
    ["page.json", "<html><body>Not found</body></html>"],
    ["later.json", failing.replace("execution/1", "execution/2")],
    ["unnamed", failing.slice(0, -20)],
    ["cut.zip", "PK\x03\x04\x14\x00"],
    ["empty.zip", ""],
  ]) {
    const work = scratch(t, { "exports/a.json": passing, [`exports/deep/${name}`]: content });
    const result = work.run(["release", "--release", "v2", "exports", "--pdf", "r.pdf"]);
    assert.equal(result.status, 2, name);
    assert.ok(result.stderr.includes(`exports/deep/${name}`), result.stderr);
    assert.ok(!existsSync(work.path("r.pdf")));
  }
});

test("what is no export is refused by name and passed over in a folder", (t) => {
  const junit = '<testsuite><testcase name="a"><failure/></testcase></testsuite>';
  const work = scratch(t, {
    "exports/a.json": passing,
    "exports/junit.xml": junit,
    "exports/package.json": '{ "name": "shop" }',
    "exports/notes.txt": "[draft",
  });
  for (const round of [1, 2]) {
    const outputs = ["--json", "exports/release.json", "--pdf", "exports/release.pdf", "--gate"];
    assert.equal(work.run(["release", "--release", "v2", "exports", ...outputs]).status, 0, `round ${round}`);
    assert.equal(work.run(["management", "exports", "--no-envelope", "--json", "exports/month.json"]).status, 0);
  }
  assert.equal(release(work, "--release", "v2", "exports/a.json", "exports/release.json").totals.total, 1);

  mkdirSync(work.path("died"));
  for (const [args, message] of [
    [["exports/junit.xml"], /junit\.xml: the file is not a JSON export/],
    [["died"], /died: the folder holds no JSON export/],
    [["gone.json"], /gone\.json: there is no such file/],
    [["--json", "exports/a.json"], /would overwrite an input/],
    [["--junit", "r.xml"], /written only as PDF, HTML, Markdown or JSON/],
    [["--previous", "v1"], /no execution has the release “v1”.*the executions have: v2/s],
  ]) {
    const result = work.run(["release", "--release", "v2", "exports", ...args]);
    assert.equal(result.status, 2, args.join(" "));
    assert.match(result.stderr, message);
  }
});

test("links in a folder and standard input count", (t) => {
  const work = scratch(t, { "exports/a.json": passing, "elsewhere/b.json": failing });
  assert.equal(work.run(["release", "--release", "v2", "exports", "-", "--gate"], { input: failing }).status, 1);
  symlinkSync("../elsewhere", work.path("exports/latest"));
  symlinkSync("..", work.path("elsewhere/up"));
  assert.equal(release(work, "--release", "v2", "exports").totals.total, 2);
});

test("each export in an archive is an execution, and none is left out", (t) => {
  const work = scratch(t, { "job/a.json": passing, "job/b.json": failing });
  assert.equal(release(work, "--release", "v2", pack(work, "job", "gztar")).executions.length, 2);
  work.export("job/b.json", "--bundle", "job/b.zip");
  rmSync(work.path("job/b.json"));
  const beside = release(work, "--release", "v2", pack(work, "job", "zip"));
  assert.deepEqual([beside.executions.length, beside.recommendation], [2, "no-go"]);
});

test("an execution without a release is named as left out", (t) => {
  const work = scratch(t, { "a.json": passing, "b.json": execution({ release: null }, { pays: "failed" }) });
  assert.match(work.run(["release", "--release", "v2", "."]).stderr, /Not counted: 1 execution with no release label/);
});

test("users' text stays text", (t) => {
  const name = "<img src=x onerror=alert(1)> | **bold**";
  const work = scratch(t, { "a.json": execution({ name, release: name }, { [name]: "failed" }) });
  release(work, "--release", name, "a.json", "--html", "r.html", "--markdown", "r.md");
  assert.doesNotMatch(work.text("r.html"), /<img/);
  assert.doesNotMatch(work.text("r.md").replace(/```text.*?```/s, ""), /<img|\*\*bold/);
});
