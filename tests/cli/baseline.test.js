// `--baseline`, `--gate=new` and `--comment`.

import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { test } from "node:test";
import { runners } from "../runners/runners.js";
import { failing, passing, shop } from "../support/artifacts.js";
import { commitOf, junit, labelsOf, mainOn, namesOf, writeHistory } from "../support/history.js";
import { realProject } from "../support/real-runner.js";
import { fixture, scratch } from "../support/testprint.js";

const cleanUps = [];
const history = scratch({ after: (cleanUp) => cleanUps.push(cleanUp) });
test.before(() => writeHistory(history));
test.after(() => cleanUps.pop()());

const pullRequest = ["pr.xml", ...labelsOf(13, "fix-cart")];
const lines = (text) => text.trimEnd().split("\n");
const gate = (box, ...args) => box.run(["export", "--gate=new", ...args]).status;

test("the JSON export has what changed against the latest baseline, in whatever order they are given", () => {
  for (const baselines of [["main"], ["main/12.json", "main/9.json"], ["main/9.json", "main/12.json"]]) {
    const { changes } = history.data(...pullRequest, ...baselines.flatMap((path) => ["--baseline", path]));
    const lists = ["new", "stillFailing", "fixed", "slower", "flaky", "added", "removed"];
    assert.deepEqual(
      lists.map((list) => `${namesOf(changes[list])}`),
      [
        "adds to the cart",
        "applies a voucher",
        "sends the invoice",
        "pays by card",
        "shows the stock",
        "pays by voucher",
        "pays by fax",
      ],
      `${baselines}`,
    );
  }
  assert.equal(history.data(...pullRequest).changes, undefined);
});

test("with several, a failing or flaky test has its recent results, and since when it fails", () => {
  const { stillFailing, flaky, fixed } = history.data(...pullRequest, "--baseline", "main").changes;
  const letters = ([{ history }]) => history.recent.map((result) => result.slice(0, 2)).join(" ");
  assert.equal(letters(stillFailing), "pa pa pa pa pa pa pa fa fa fa fa fa fa");
  assert.equal(letters(flaky), "pa pa fl pa pa fl pa pa fl pa pa fl fl");
  const { failingSince, lastPass } = stillFailing[0].history;
  assert.deepEqual([lastPass.commit, failingSince.commit, fixed[0].history], [commitOf(7), commitOf(8), null]);
});

test("every document opens with the changes and marks each test", () => {
  const formats = ["pdf", "html", "markdown", "csv", "xlsx"];
  const { stdout } = history.export(
    ...pullRequest,
    "--baseline",
    "main",
    ...formats.flatMap((it) => [`--${it}`, `out/${it}`]),
  );
  const counts = "1 new failure, 1 still failing, 1 fixed, 1 much slower, 1 flaky, 1 added, 1 removed";
  assert.match(
    stdout,
    new RegExp(`^${counts}\\n.*main, 12 Oct 2026.*c0ffee12.*\\n  new  adds to the cart: expected 1 item`, "m"),
  );
  const pdf = history.shell("qpdf --check out/pdf >&2 && pdftotext -layout out/pdf -").stdout;
  for (const text of [pdf, history.text("out/html"), history.text("out/markdown")]) {
    assert.ok(text.includes(counts) && text.indexOf(counts) < text.indexOf("Pass rate"), text.slice(0, 2000));
    assert.match(text, /Failing since 8 Oct 2026 \(commit\sc0ffee08\)/);
    assert.match(text.split("All tests").at(-1), /sends the invoice.*FIXED[\s\S]*pays by card.*SLOWER/);
  }
  assert.equal(history.text("out/html").match(/<i class="strip b"/g).length, 2 * (1 + 6));
  assert.match(history.text("out/csv"), /^PASSED,sends the invoice,.*,FIXED,/m);
  const sheets = history.shell(
    `python3 -c "import zipfile; z = zipfile.ZipFile('out/xlsx'); print([z.read(n) for n in z.namelist()])"`,
  );
  assert.match(sheets.stdout, /name="Changes"[\s\S]*pays by fax/);
});

test("an export with changes reads back as it does without them", (t) => {
  const box = scratch(t);
  box.export(shop("v1.0.0"), "--bundle", "old.zip");
  box.export(shop("v1.1.0"), "--baseline", "old.zip", "--json", "new.json", "--pdf", "new.pdf", "--embed");
  const { id, changes } = JSON.parse(box.text("new.json")).data;
  assert.ok(changes.new.length > 0 && changes.stillFailing.length > 0);
  for (const file of ["new.json", "new.pdf"]) {
    const again = box.data(file);
    assert.deepEqual([again.id, again.inconclusive, again.changes], [id, false, undefined]);
    assert.equal(gate(box, shop("v1.1.0"), "--baseline", file), 0);
  }
  const first = box.data(fixture("server-1/export.json"), "--baseline", fixture("server-1/export.json")).changes;
  assert.deepEqual([first.new, first.added, first.removed, first.baseline === null], [[], [], [], false]);
});

test("--gate=new fails only on what the run broke, and --gate as ever", () => {
  const status = (...args) => history.run(["export", "--baseline", "main", "--name", "Checkout", ...args]).status;
  assert.equal(status("--gate=new", "raw/12.xml"), 0);
  assert.equal(status("--gate=new", "raw/12.xml", "--exit-code", "1"), 0);
  assert.equal(status("--gate", "raw/12.xml"), 1);
  assert.equal(status("--gate=new", "pr.xml"), 1);
  assert.equal(status("pr.xml"), 0);
  assert.equal(status("--gate=newest", "pr.xml"), 2);
  for (const more of [
    ["--exit-code", "137"],
    ["--min-tests", "9"],
    ["--expect-shards", "2"],
  ]) {
    assert.equal(status("--gate=new", "raw/12.xml", ...more), 3, `${more}`);
  }
  history.write("srs.csv", "ID,Title\nSRS-1,Stops");
  assert.equal(status("--gate=new", "raw/12.xml", "--requirements", "srs.csv"), 1);
});

test("a known issue is a quarantine until its date, with or without a baseline", (t) => {
  const box = scratch(t, { "now.xml": failing("sows"), "before.xml": passing("sows") });
  box.export("before.xml", "--json", "before.json");
  for (const [until, status] of [
    ["2026-10-27", 0],
    ["2026-10-26", 1],
  ]) {
    box.write(
      "testprint.toml",
      `[[known-issues]]\ntest = "sows"\nlink = "https://tracker.example.com/7"\nuntil = ${until}`,
    );
    assert.deepEqual([gate(box, "now.xml"), gate(box, "now.xml", "--baseline", "before.json")], [status, status]);
    assert.equal(box.run(["export", "now.xml", "--gate"]).status, 1);
    const [{ covered, knownIssue }] = box.data("now.xml", "--baseline", "before.json").changes.new;
    assert.deepEqual([covered, knownIssue.until], [status === 0, until]);
  }
});

test("a baseline that cannot be read is bad input, before the tests run, and one that was edited excuses nothing", (t) => {
  const box = scratch(t, { "now.xml": failing("sows"), "empty/notes.txt": "", "page.json": "<html>Not found</html>" });
  box.export("now.xml", "--release", "v1", "--json", "main.json");
  box.run(["release", "main.json", "--release", "v1", "--json", "release.json"]);
  box.write("cut.json", box.text("main.json").slice(0, -40));
  for (const path of ["none.json", "empty", "page.json", "cut.json", "release.json", "now.xml"]) {
    const { status, stderr } = box.run([
      "run",
      "--results",
      "now.xml",
      "--baseline",
      path,
      "--pdf",
      "a.pdf",
      "--",
      "touch",
      "ran",
    ]);
    assert.deepEqual([status, stderr.includes(path), existsSync(box.path("ran"))], [2, true, false], stderr);
  }
  assert.match(
    box.run(["export", "now.xml", "--baseline", "main.json", "--json", "main.json"]).stderr,
    /overwrite an input/,
  );
  box.write("edited.json", box.text("main.json").replace('"v1"', '"v2"'));
  const { status, stdout } = box.run(["export", "now.xml", "--baseline", "edited.json", "--gate=new"]);
  assert.deepEqual([status, /baseline was edited/.test(stdout)], [1, true]);
});

test("results and baselines that lie in each other's folders are kept apart", (t) => {
  const box = scratch(t, { "results/junit.xml": mainOn(12) });
  box.write("results/baseline/junit.xml", mainOn(2));
  cpSync(history.path("main/1.json"), box.path("results/baseline/1.json"));
  const { counts, changes } = box.data("results", "--baseline", "results/baseline");
  assert.deepEqual([counts.total, changes.new.length], [8, 2]);
  cpSync(history.path("main/12.json"), box.path("results/baseline/12.json"));
  assert.equal(gate(box, "results/baseline/12.json", "--baseline", "results/baseline"), 1);
});

test("a comment has at most 24 lines, whatever the run", (t) => {
  const hostile = "a\n\n# b @team &lt;img src=x&gt; `c` | ".repeat(50);
  const many = Array.from({ length: 3000 }, (_, at) => [
    `${at} ${hostile}`.replaceAll("\n", "&#10;"),
    `<failure>${hostile}</failure>`,
  ]);
  const box = scratch(t, { "in/many.xml": junit(13, Object.fromEntries(many)) });
  const comment = (...args) => box.export("in", "--baseline", history.path("main"), "--comment", "-", ...args).stdout;
  const usual = comment();
  assert.match(usual, /^## ❌\sFAILED[\s\S]*3,000 new failures, 3,000 added, 8 removed[\s\S]*^- and 2,990 more$/m);
  for (const index of [1, 2, 3, 4, 5]) box.write(`in/${index}.xml`, "<testsuite><testcase");
  const worst = comment("--name", hostile, "--base-url", "https://tests.example.com", "--exit-code", "137");
  assert.match(worst, /inconclusive[\s\S]*\(https:\/\/tests.example.com\/#\/runs\/run_/);
  for (const text of [usual, worst]) {
    assert.ok(lines(text).length <= 24 && text.length < 20_000, text);
    assert.doesNotMatch(text, /<img|@team|^# /m);
  }
});

test("a comment is amber for old failures, green only for a pass, and names no private test", (t) => {
  const comment = (box, ...args) => box.export(...args, "--comment", "-").stdout;
  assert.match(comment(history, "raw/12.xml", "--baseline", "main"), /^## ⚠️\sNO NEW FAILURES[\s\S]*2 still failing/);
  assert.match(comment(history, "raw/12.xml", "--baseline", "main", "--exit-code", "139"), /^## ❌[\s\S]*status 139/);
  assert.match(comment(history, "raw/1.xml", "--baseline", "main"), /^## ✅\sPASSED[\s\S]*2 fixed/);
  assert.match(comment(history, "pr.xml", "--language", "de"), /2 neue Fehler/);
  const runs = [{ name: "zebra", status: "failed", private: true, failure: { message: "zebra" } }];
  const box = scratch(t, { "a.json": JSON.stringify({ schema: "testprint.execution/1", data: { runs } }) });
  assert.match(comment(box, "a.json"), /^(?![\s\S]*zebra)[\s\S]*1 new failure[\s\S]*1 private test/);
});

test("a real runner passes the gate with an old failure, unless it stopped at it or was interrupted", async (t) => {
  const tests = [
    "def test_old(): assert 'a' == 'b'",
    "def test_next(): pass",
    "def test_last():\n  import os\n  if os.getenv('STOP'): raise KeyboardInterrupt",
  ];
  const box = realProject(t, {
    name: "pytest",
    needs: runners.find(({ id }) => id === "pytest").needs,
    files: { "test_a.py": tests.join("\n") },
  });
  const run = (options, flags = "", before = "") =>
    box.bash(`${before} testprint run --results junit.xml ${options} -- pytest --junitxml junit.xml ${flags}`);
  assert.equal((await run("--json main.json")).status, 1);
  const compared = "--baseline main.json --gate=new";
  for (const [flags, before, status, said] of [
    ["", "", 0, /No new failures, 1 still failing/],
    ["-x", "", 3, /stopped at a failure, before 2 tests/],
    ["", "STOP=1", 3, /status 2/],
  ]) {
    const result = await run(compared, flags, before);
    assert.equal(result.status, status, result.output);
    assert.match(result.output, said);
  }
});

test("a run of Playwright that reached its limit of failures does not pass it in any of its formats", async (t) => {
  const spec = `const { test, expect } = require("@playwright/test");
    test("old", () => expect(1).toBe(2)); test("next", () => {}); test("last", () => {});`;
  const reporter = [
    ["json", { outputFile: "out/a.json" }],
    ["junit", { outputFile: "out/a.xml" }],
    ["blob", { outputDir: "out/blob" }],
    ["html", { outputFolder: "out/html", open: "never" }],
  ];
  const files = { "a.spec.js": spec, "playwright.config.js": `module.exports = ${JSON.stringify({ reporter })}` };
  const box = realProject(t, { name: "playwright-1.66.1", needs: { npm: ["@playwright/test@1.66.1"] }, files });
  await box.bash("playwright test; mv out main; playwright test; mv out same; playwright test --max-failures 1");
  for (const format of ["a.json", "a.xml", "blob", "html"]) {
    box.export(`main/${format}`, "--json", "main.json");
    assert.deepEqual(
      ["same", "out"].map((run) => gate(box, `${run}/${format}`, "--baseline", "main.json")),
      [0, 3],
      format,
    );
  }
});

test("an old failure of pytest hides no other assertion, no failed teardown and no missed coverage", async (t) => {
  const source = `import os, pytest
@pytest.fixture
def database():
  yield
  if os.getenv("TEARDOWN"): raise RuntimeError("still open")
def test_old(database):
  status = int(os.getenv("STATUS", 200))
  assert status == 200
  count = int(os.getenv("COUNT", 3))
  assert count == 4
def test_last(): pass`;
  const { needs } = runners.find(({ id }) => id === "pytest");
  const box = realProject(t, { name: "pytest", needs, files: { "test_a.py": source, "unused.py": "a = 1" } });
  const run = (options, before = "", flags = "") =>
    box.bash(`${before} testprint run --results junit.xml ${options} -- pytest --junitxml junit.xml ${flags}`);
  await run("--json main.json");
  for (const [before, flags, status] of [
    ["COUNT=5", "--cov . --cov-fail-under 10", 0],
    ["STATUS=500", "", 1],
    ["TEARDOWN=1", "", 1],
    ["", "--cov . --cov-fail-under 100", 3],
  ]) {
    const result = await run("--baseline main.json --gate=new", before, flags);
    assert.equal(result.status, status, result.output);
  }
});

test("an old failure in a file of Node's hides no uncaught exception", (t) => {
  const old =
    'const { test } = require("node:test"); test("old", () => { throw new Error("old"); }); test("next", () => {});';
  const box = scratch(t, { "a.test.js": old });
  const run = (options) =>
    box.shell(
      `testprint run --results a.tap ${options} -- node --test --test-reporter=tap --test-reporter-destination=a.tap`,
    );
  run("--json main.json");
  assert.equal(run("--baseline main.json --gate=new").status, 0);
  box.write("a.test.js", `${old} test("late", () => { setTimeout(() => { throw new Error("lost"); }, 20); });`);
  assert.equal(run("--baseline main.json --gate=new").status, 3);
});

test("a crash is not said to have no new failures, and a comment says why a failure may not be the change's", (t) => {
  const box = scratch(t, {
    "none.xml": "<testsuite/>",
    "testprint.toml": '[[known-issues]]\ntest = "adds to the cart"\nlink = "SHOP-1"\nuntil = 2026-10-01',
  });
  const comment = (...args) => box.export(...args, "--baseline", history.path("main"), "--comment", "-").stdout;
  assert.match(comment("none.xml", "--exit-code", "137"), /<b>New failures are not ruled out, 8 missing</);
  assert.match(comment(history.path("pr.xml")), /adds to the cart.* Its known issue has expired\.$/m);
});
