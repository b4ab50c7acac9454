import assert from "node:assert/strict";
import { test } from "node:test";
import { execution } from "../support/exports.js";
import * as pdf from "../support/pdf.js";
import { scratch } from "../support/testprint.js";

const files = {
  "exports/1.json": execution(
    { environment: "Staging", startedAt: "2026-10-01T09:00:00Z" },
    { pays: "failed", refunds: "passed", ships: "skipped" },
  ),
  "exports/2.json": execution(
    { environment: "Staging", startedAt: "2026-10-02T23:30:00Z" },
    { pays: "passed", refunds: "passed" },
  ),
  "exports/3.json": execution(
    { name: "API <b>", environment: "<script>", startedAt: "2026-10-05T09:00:00Z", ending: "timeout" },
    { lists: "passed" },
  ),
};

function management(work, args, options) {
  const result = work.run(["management", ...args], options);
  assert.equal(result.status, 0, result.stderr);
  return result.stdout;
}

const data = (work, ...args) => JSON.parse(management(work, ["exports", ...args, "--json", "-"])).data;

test("the JSON is the same in any order, with repeats, from bundles and at any time", (t) => {
  const work = scratch(t, files);
  work.export("exports/2.json", "--bundle", "2.zip");
  const first = management(work, ["exports", "--json", "-"]);
  const inputs = ["exports/3.json", "2.zip", "exports/1.json", "exports/3.json"];
  assert.equal(management(work, [...inputs, "--json", "-"], { env: { SOURCE_DATE_EPOCH: "1900000000" } }), first);

  const { schema, generatedAt, generatedBy, data } = JSON.parse(first);
  assert.deepEqual([schema, generatedAt, generatedBy], ["testprint.management-report/1", null, null]);
  assert.deepEqual([data.totals.total, data.totals.passed, data.totals.passRate], [6, 4, 80]);
  assert.deepEqual(
    data.tests.map(({ name, counts }) => `${name} ${counts.passed}/${counts.executed}`),
    ["lists 1/1", "pays 1/2", "refunds 2/2", "ships 0/0"],
  );
  assert.deepEqual(
    data.executions.map(({ status }) => status),
    ["failed", "passed", "timeout"],
  );
});

test("days follow --tz, and --from and --to are inclusive", (t) => {
  const work = scratch(t, files);
  const days = (...args) => data(work, ...args).days.map(({ date }) => date);
  assert.deepEqual(days("--from", "2026-10-02", "--to", "2026-10-05"), ["2026-10-02", "2026-10-05"]);
  assert.deepEqual(days("--tz", "Asia/Tokyo", "--to", "2026-10-03"), ["2026-10-01", "2026-10-03"]);
  for (const args of [
    ["--from", "1.10.2026"],
    ["--from", "2026-10-02", "--to", "2026-10-01"],
    ["--bundle", "a.zip"],
  ]) {
    assert.equal(work.run(["management", "exports", ...args]).status, 2, args.join(" "));
  }
});

test("the PDF has a dark cover and end page, numbered sections and vector charts", (t) => {
  const work = scratch(t, files);
  management(work, ["exports", "--pdf", "m.pdf", "--html", "m.html", "--markdown", "m.md"]);
  const file = work.path("m.pdf");
  pdf.check(file);
  const pages = pdf.pages(file);
  assert.match(pages[0], /Management report.*1 Oct – 5 Oct 2026/s);
  assert.match(pages.at(-1), /What the report shows.*Pass rate/s);
  for (const [index, text] of pages.entries()) {
    const dark = index === 0 || index === pages.length - 1;
    assert.equal(text.includes(`Page ${index + 1} / ${pages.length}`), index > 0);
    const { data, width } = pdf.renderers.poppler(file, index + 1, 20);
    assert.equal(data[width * 4 * 20] < 60, dark);
  }
  assert.match(pages.join(""), /1 Totals.*Some results are missing.*2 Pass rate by day.*50%.*7 Slowest tests/s);
  assert.doesNotMatch(pages.join(""), /Appendix|8 Cost/);
  assert.equal(pdf.images(file).length, 0);
  assert.equal(work.text("m.html").match(/<svg role=img/g).length, 4);
  assert.doesNotMatch(work.text("m.html"), /API <b>|><script>/);
  assert.match(work.text("m.md"), /\| 1 Oct \| 50 \|/);

  management(work, ["exports", "--appendix", "--pdf", "m.pdf"]);
  const appendix = pdf.text(file).split("Appendix: every execution").at(-1);
  for (const word of [...data(work).executions.map(({ id }) => id), "ships"]) assert.ok(appendix.includes(word), word);
});

test("a single day has no chart, and a ranking without tests no section", (t) => {
  const markdown = management(scratch(t, files), [
    "exports",
    "--from",
    "2026-10-02",
    "--to",
    "2026-10-02",
    "--markdown",
    "-",
  ]);
  assert.match(markdown, /### 1 +Totals.*### 2 +Slowest tests/s);
  assert.doesNotMatch(markdown, /by day|### \d +Tests that fail most/);
});

test("a period without executions gives reports that say so", (t) => {
  const work = scratch(t, files);
  const empty = data(work, "--from", "2027-01-01", "--appendix", "--pdf", "m.pdf", "--junit", "m.xml");
  assert.deepEqual([empty.totals.passRate, empty.totals.allGreen, empty.tests, empty.days], [null, false, [], []]);
  assert.match(pdf.pages(work.path("m.pdf"))[1], /No execution started in this period/);
  assert.match(work.text("m.xml"), /<testsuites [^>]*tests="0"[^>]*>\n<\/testsuites>/);
});

test("JUnit has one suite for each execution, also for one from standard input", (t) => {
  const work = scratch(t, files);
  const input = files["exports/3.json"];
  const xml = management(work, ["exports/2.json", "-", "exports/1.json", "--junit", "-"], { input });
  assert.deepEqual(
    [...xml.matchAll(/<testsuite name="([^"]*)" timestamp="([^T]*)/g)].map((match) => match.slice(1).join(" ")),
    ["Smoke 2026-10-01", "Smoke 2026-10-02", "API &lt;b&gt; 2026-10-05"],
  );
  assert.match(xml, /<testsuites [^>]*tests="7" failures="1" errors="1" skipped="1" time="6.000"/);
  assert.equal(xml.match(/<testcase /g).length, 7);
});
