// testprint beside its peers, in one run. Arguments choose the rows whose title holds them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, createWriteStream, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { pathToFileURL } from "node:url";
import PDFDocument from "pdfkit";
import { launch } from "../support/browser.js";
import * as pdf from "../support/pdf.js";
import { python, rowCount } from "../support/sheets.js";
import { binary } from "../support/testprint.js";
import { engines } from "./chromium.js";
import * as inputs from "./inputs.js";
import { chosen, figures, inFolder, machine, median, print, program, warm } from "./measure.js";
import { rows as requirementRows } from "./requirements.js";
import { rows as runnerRows } from "./runners.js";
import { rows as signingRows } from "./signing.js";

const peer = (name) => join(import.meta.dirname, "node_modules/.bin", name);
const FONT = join(import.meta.dirname, "../../fonts/text/files/NotoSans-Regular.ttf");
const read = (file) => readFileSync(file, "utf8");
const occurrences = (text, pattern) => text.match(pattern)?.length ?? 0;
const testprint = (input, format, check) =>
  program("testprint", [binary, "export", input, `--${format}`, `out.${format}`], `out.${format}`, check);

function junitOf(count) {
  const tests = inputs.tests(count);
  inputs.junit("junit.xml", tests);
  return tests;
}

function page(body) {
  const style = "body{font:9pt sans-serif}table{table-layout:fixed;width:100%}img{width:49%}";
  writeFileSync("page.html", `<!doctype html><style>${style}</style>${body}`);
  return pathToFileURL("page.html").href;
}

const htmlHolds = (count) => (file) => assert.equal(occurrences(read(file), /<tr data-tone/g), count);

const allure = (folder, count) =>
  program("Allure 3", [peer("allure"), "awesome", folder, "--single-file", "--output", "allure"], "allure", (output) =>
    assert.equal(JSON.parse(read(join(output, "summary.json"))).stats.total, count),
  );

/** Three cells to a row, in testprint's own font, with no wrapping and nothing else on the page. */
const bareRows = (tests) => (file) => {
  const document = new PDFDocument({ size: "A4", font: FONT }).fontSize(9);
  for (const [index, { status, name, millis }] of tests.entries()) {
    if (index > 0 && index % 50 === 0) document.addPage();
    const cell = (text, x) => document.text(text, x, 50 + (index % 50) * 14, { lineBreak: false });
    cell(status, 42);
    cell(name, 110);
    cell(`${millis} ms`, 500);
  }
  document.end();
  return pipeline(document, createWriteStream(file));
};

/** The same three cells in a table with a header. typst tags its PDFs by default. */
function typst(tests, check) {
  writeFileSync("rows.json", JSON.stringify(tests.map(({ status, name, millis }) => [status, name, `${millis} ms`])));
  const cells = 'table.header[Status][Test][Time], ..json("rows.json").flatten()';
  writeFileSync(
    "rows.typ",
    `#set text(font: "Noto Sans", size: 9pt)\n#table(columns: (60pt, 1fr, 60pt), stroke: none, ${cells})`,
  );
  const command = ["typst", "compile", "--ignore-system-fonts", "--font-path", "fonts", "rows.typ", "peer.pdf"];
  cpSync(FONT, "fonts/NotoSans-Regular.ttf");
  return program("typst", command, "peer.pdf", check);
}

function table(count, browser) {
  const tests = junitOf(count);
  const rows = tests.map(({ status, name, millis }) => `<tr><td>${status}<td>${name}<td>${millis} ms`);
  const check = (file) => {
    pdf.check(file);
    assert.ok(occurrences(pdf.text(file), /^ ?(passed|failed|broken|skipped) /gim) >= count);
  };
  return [
    testprint("junit.xml", "pdf", check),
    print(browser, page(`<table><col><col style="width:70%"><col>${rows.join("")}</table>`), "peer.pdf", check),
    warm("warm pdfkit", bareRows(tests), "peer.pdf", check),
    typst(tests, check),
  ];
}

function overExports(...command) {
  mkdirSync("exports");
  for (let number = 0; number < 90; number++) {
    inputs.junit("junit.xml", inputs.tests(5000, number + 1));
    const labels = [
      "--release",
      `v${1 + (number % 2)}`,
      "--started-at",
      new Date(Date.UTC(2026, 9, 1, number * 8)).toISOString(),
    ];
    execFileSync(binary, ["export", "junit.xml", "--name", "Nightly", ...labels, "--json", `exports/${number}.json`]);
  }
  return [program("testprint", [binary, ...command, "exports", "--pdf", "out.pdf"], "out.pdf", pdf.check)];
}

/** The baseline has other failures and durations, so a fifth of the tests have changed. */
function againstBaseline(format) {
  inputs.junit("junit.xml", inputs.tests(100_000, 2));
  execFileSync(binary, ["export", "junit.xml", "--json", "main.json"]);
  junitOf(100_000);
  const command = [binary, "export", "junit.xml", `--${format}`, "out"];
  const says = { json: (file) => assert.ok(JSON.parse(read(file)).data.changes.new.length > 4000), pdf: pdf.check };
  return [
    program("testprint", [...command, "--baseline", "main.json"], "out", says[format]),
    program("a plain export", command, "out", statSync),
  ];
}

/** Each makes its inputs, and gives testprint and then its peers. */
const rows = {
  "100,000 tests, JUnit to JUnit"() {
    const tests = junitOf(100_000);
    const check = (file) =>
      assert.deepEqual(
        [/<testcase /g, /<(failure|error) /g].map((element) => occurrences(read(file), element)),
        [tests.length, inputs.failing(tests)],
      );
    return [
      testprint("junit.xml", "junit", check),
      program("quick-junit", [quickJunit, "junit.xml", "peer.xml"], "peer.xml", check),
    ];
  },
  "100,000 tests, JUnit to JSON"() {
    const { length } = junitOf(100_000);
    return [
      testprint("junit.xml", "json", (file) => assert.equal(JSON.parse(read(file)).data.runs.length, length)),
      program("junit-to-ctrf", [peer("junit-to-ctrf"), "junit.xml", "-o", "peer.json"], "peer.json", (file) =>
        assert.equal(JSON.parse(read(file)).results.tests.length, length),
      ),
    ];
  },
  "1,000,000 tests in ten shards, to JUnit and PDF"() {
    mkdirSync("shards");
    for (let shard = 1; shard <= 10; shard++) {
      const tests = inputs.tests(100_000, shard).map((test) => ({ ...test, suite: `part${shard}.${test.suite}` }));
      inputs.junit(`shards/${shard}.xml`, tests);
    }
    const command = [binary, "export", "shards", "--junit", "out/junit.xml", "--pdf", "out/report.pdf"];
    const check = () => {
      assert.equal(`${execFileSync("grep", ["-c", "<testcase ", "out/junit.xml"])}`, "1000000\n");
      assert.match(`${execFileSync("pdftotext", ["-l", "1", "out/report.pdf", "-"])}`, /1,000,000/);
    };
    return [program("testprint", command, "out", check)];
  },
  "100,000 tests against a baseline, to JSON": () => againstBaseline("json"),
  "100,000 tests against a baseline, to PDF": () => againstBaseline("pdf"),
  "100,000 tests, JUnit to HTML"() {
    const tests = junitOf(100_000);
    mkdirSync("results");
    inputs.junit("results/junit.xml", tests);
    // xunit-viewer packs the XML into its page, and reads it only in the browser.
    const packed = (file) => assert.ok(statSync(file).size > statSync("junit.xml").size / 10);
    return [
      testprint("junit.xml", "html", htmlHolds(tests.length)),
      program("xunit-viewer", [peer("xunit-viewer"), "-r", "junit.xml", "-o", "peer.html"], "peer.html", packed),
      allure("results", tests.length),
    ];
  },
  "100,000 tests, JUnit to XLSX"() {
    const { length } = junitOf(100_000);
    execFileSync(binary, ["export", "junit.xml", "--csv", "rows.csv"]);
    const check = (file) => assert.equal(rowCount(file, "Results"), length);
    return [
      testprint("junit.xml", "xlsx", check),
      program("XlsxWriter", python("write_workbook.py", "rows.csv", "peer.xlsx"), "peer.xlsx", check),
    ];
  },
  "20,000 Allure files to HTML"() {
    inputs.allure("results", inputs.tests(20_000));
    return [testprint("results", "html", htmlHolds(20_000)), allure("results", 20_000)];
  },
  "5,000 tests to PDF": (browser) => table(5000, browser),
  "20 tests to PDF": (browser) => table(20, browser),
  "200 screenshots to PDF"(browser) {
    const names = inputs.screenshots("shots", 200);
    const markers = (index) => names.slice(index * 10, index * 10 + 10).map((name) => `[[ATTACHMENT|shots/${name}]]\n`);
    inputs.junit(
      "junit.xml",
      inputs.tests(20).map((test, index) => ({ ...test, output: markers(index).join("") })),
    );
    const check = (file) => assert.equal(pdf.images(file).length, names.length);
    return [
      testprint("junit.xml", "pdf", check),
      print(browser, page(names.map((name) => `<img src="shots/${name}">`).join("")), "peer.pdf", check),
      program("a plain copy", ["cp", "-R", "shots", "copy"], "copy", (folder) =>
        assert.equal(readdirSync(folder).length, names.length),
      ),
    ];
  },
  ...runnerRows,
  ...signingRows,
  ...requirementRows,
  "Chromium engine, 5,000 tests": () => engines("junit.xml", table(5000)[0].examine),
  "Chromium engine, 20 tests": () => engines("junit.xml", table(20)[0].examine),
  "Chromium engine, 200 screenshots": () => engines("junit.xml", rows["200 screenshots to PDF"]()[0].examine),
  "90 × 5,000 tests to a release PDF": () => overExports("release", "--release", "v2"),
  "90 × 5,000 tests to a management PDF": () => overExports("management"),
};

/** The least that a peer's time divided by ours should be, by row and peer. */
const targets = {
  "100,000 tests, JUnit to JUnit": { "quick-junit": 4 },
  "100,000 tests, JUnit to JSON": { "junit-to-ctrf": 10 },
  "100,000 tests against a baseline, to JSON": { "a plain export": 0.4 },
  "100,000 tests against a baseline, to PDF": { "a plain export": 0.4 },
  "100,000 tests, JUnit to HTML": { "xunit-viewer": 19, "Allure 3": 40 },
  "100,000 tests, JUnit to XLSX": { XlsxWriter: 5 },
  "5,000 tests to PDF": { "warm Chromium": 40, "warm pdfkit": 5, typst: 20 },
  "20 tests to PDF": { "warm Chromium": 5, "warm pdfkit": 3 },
  "200 screenshots to PDF": { "warm Chromium": 150, "a plain copy": 0.67 },
  "Signing a PDF of 45 MB": { pyHanko: 10 },
  "5,000 Robot tests to HTML": { rebot: 25 },
  "A blob of 5,000 tests to HTML": { "playwright merge-reports": 10 },
  "1,000 requirements, 10,000 tests to PDF": { reqcov: 20 },
};

function verdict(target, own, theirs, inLessMemory) {
  if (!target) return "";
  const met = theirs.seconds / own.seconds >= target && (!inLessMemory || own.bytes < theirs.bytes);
  return `${target}${inLessMemory ? ", in less memory" : ""}: ${met ? "met" : "missed"}`;
}

const quickJunit = resolve(process.env.QUICK_JUNIT);
const browser = await launch();
console.log(`${machine()}, Chromium ${browser.version()}\n`);
console.log(
  "| Work | testprint | Peer | Its figures | Its time ÷ ours | Target |\n| --- | --- | --- | --- | --: | --- |",
);
try {
  for (const [title, prepare] of Object.entries(rows).filter(([title]) => chosen(title))) {
    await inFolder(async () => {
      const [ours, ...peers] = prepare(browser);
      const own = await median(ours);
      if (peers.length === 0) console.log(`| ${title} | ${figures(own)} | | | | |`);
      for (const other of peers) {
        const theirs = await median(other);
        const ratio = Number((theirs.seconds / own.seconds).toPrecision(3));
        const target = verdict(targets[title]?.[other.name], own, theirs, other.name === "quick-junit");
        console.log(`| ${title} | ${figures(own)} | ${other.name} | ${figures(theirs)} | ${ratio} | ${target} |`);
      }
    });
  }
} finally {
  await browser.close();
}
