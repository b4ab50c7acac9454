// What a reader with paper needs of a report: page numbers, each fact once, steps in order, and numbers that add up.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import * as pdf from "../support/pdf.js";
import { root, scratch } from "../support/testprint.js";

const shop = join(root, "examples/shop/v1.1.0");
const example = join(root, "examples/evidence/results.json");

function printed(t, args, files) {
  const work = scratch(t, files);
  const { stdout } = work.export(...args, "--pdf", "r.pdf");
  const file = work.path("r.pdf");
  pdf.check(file);
  const pages = pdf.pages(file);
  return { file, stdout, pages, text: pages.join("\n") };
}

const printedRuns = (t, runs, files, args = []) =>
  printed(t, ["a.json", ...args], { ...files, "a.json": JSON.stringify({ name: "Garden", runs }) });

/** Each time that an image is drawn: its page, its size in pixels, and its width in points. */
function drawn(file) {
  const lines = execFileSync("pdfimages", ["-list", file]).toString().trim().split("\n").slice(2);
  return lines.map((line) => {
    const [page, , , width, height, , , , , , , , ppi] = line.trim().split(/ +/).map(Number);
    return { page, width, height, points: (72 * width) / ppi };
  });
}

/** A white screenshot, which its width tells from others. */
function screen(width, height = 640) {
  const image = new PNG({ width, height });
  image.data.fill(255);
  return PNG.sync.write(image, { colorType: 2, filterType: 0 });
}

const step = (title, more) => ({ title, status: "PASS", ...more });
const shot = (path, more) => ({ attachments: [{ name: "screenshot", path, ...more }] });
const times = (text, phrase) => text.split(phrase).length - 1;

test("the shop takes at most 16 pages, with every image and none of the steps' shrunk", (t) => {
  const { file, pages, text } = printed(t, [shop]);
  assert.ok(pages.length <= 16, `${pages.length} pages`);
  const inChapters = drawn(file).filter(({ page, height }) => page > 1 && height < 2000);
  assert.ok(inChapters.length > 20 && inChapters.every(({ points }) => points >= 284));
  assert.equal(inChapters.filter(({ points }) => points > 360).length, 3, "each failure's is large");
  assert.equal(drawn(file).filter(({ page }) => page === 1).length, 3, "page one has each failure's");
  assert.equal(pdf.images(file).length, 23);

  const columns = drawn(file).filter(({ height }) => height === 5197);
  assert.ok(columns.length > 1 && columns.every(({ page }) => page === columns[0].page));
  assert.equal(times(text, '"€42.00"'), 2);
  assert.equal(times(text, "checkout.spec.ts:10:63"), 1);
  assert.equal(times(text, "It failed in the same way as attempt 2."), 3);
  assert.doesNotMatch(text, /\d Screenshot|run_|-attachment|kept, 71 B/);
});

for (const input of [shop, example]) {
  test(`no page of ${input.slice(root.length + 1)} but the last is half empty`, (t) => {
    const { file, pages } = printed(t, [input]);
    for (let page = 1; page < pages.length; page++) {
      const { data, width, height } = pdf.renderers.poppler(file, page, 20);
      const lowerHalf = data.subarray(Math.ceil(height * 0.52) * width * 4, Math.floor(height * 0.9) * width * 4);
      assert.ok(
        lowerHalf.some((value) => value < 240),
        `page ${page}`,
      );
    }
  });
}

test("the contents, each row and each failure give true pages, and a continued page names its test", (t) => {
  const runs = Array.from({ length: 60 }, (_, n) => ({
    name: `Bed ${n}.`,
    status: n % 7 ? "passed" : "failed",
    failure: n % 7 ? null : { message: "Dry", expected: `wet ${n}`, actual: `dry ${n}` },
    steps: Array.from({ length: 1 + ((n * 13) % 50) }, () => step(`Dig ${n}.`)),
  }));
  const { file, pages, text } = printedRuns(t, runs);
  const structure = pdf.structure(file);
  const pageOf = ({ dest }) => structure.pages.findIndex(({ object }) => object === dest[0]) + 1;
  for (const part of structure.outlines) assert.ok(pages[0].includes(`${part.title} ${pageOf(part)}`), part.title);

  const chapters = structure.outlines.find(({ title }) => title === "Evidence").kids;
  assert.equal(chapters.length, runs.length);
  for (const chapter of chapters) assert.ok(text.includes(`${chapter.title} ${pageOf(chapter)}\n`), chapter.title);
  assert.deepEqual(
    [...text.matchAll(/The evidence starts on page (\d+)\./g)].map(([, page]) => Number(page)),
    chapters.filter((_, n) => n % 7 === 0).map(pageOf),
  );

  let continued = 0;
  for (const [index, page] of pages.entries()) {
    const [, first] = /Dig (\d+)\./.exec(page) ?? [];
    const goesOn = first !== undefined && pageOf(chapters[first]) <= index;
    assert.equal(/Bed (\d+)\. \(continued\)/.exec(page)?.[1], goesOn ? first : undefined, `page ${index + 1}`);
    assert.equal(times(page, "Expected wet"), times(page, "Actual dry"));
    continued += goesOn;
  }
  assert.ok(continued > 10);
});

test("a report says that its pictures are not masked, if it has any", (t) => {
  assert.match(printed(t, [shop]).text, /Evidence\s+What a test typed .*? Pictures are shown as they were taken/);
  const runs = [{ name: "digs", status: "passed", steps: [{ title: "Lift the spade", status: "PASS" }] }];
  assert.match(printedRuns(t, runs).text, /Evidence\s+PASSED digs/);
});

test("a short report has no contents", (t) => {
  assert.doesNotMatch(printedRuns(t, [{ name: "digs", status: "passed" }]).text, /Contents/);
});

test("a trace stands once, with the frames of libraries folded", (t) => {
  const trace = "Error: Dry\n at dig (bed.js:1)\n at a (/node_modules/x.js:1)\n at b (/node_modules/x.js:2)";
  const run = { name: "digs", status: "failed", failure: { message: "Error: Dry", trace } };
  for (const steps of [[], [step("Dig", { status: "FAIL" })]]) {
    const { text } = printedRuns(t, [{ ...run, steps }]);
    assert.deepEqual(
      ["bed.js:1", "[… 2 library frames …]", "node_modules"].map((phrase) => times(text, phrase)),
      [1, 1, 0],
    );
    assert.equal(/Evidence.*bed\.js/s.test(text), steps.length > 0);
  }
});

test("an attempt that failed in the same way keeps only what is new, and another keeps all", (t) => {
  const attempt = (actual, path) => ({
    status: "failed",
    failure: { message: "Wrong depth", expected: "30", actual },
    steps: [step(`Measure`, { status: "FAIL", ...shot(path) })],
  });
  const attempts = [attempt("10", "copy.png"), attempt("10", "other.png"), attempt("20", "copy.png")];
  const files = { "a.png": screen(1000), "copy.png": screen(1000), "other.png": screen(1001) };
  const { text, file } = printedRuns(t, [{ name: "digs", ...attempt("10", "a.png"), attempts }], files);
  assert.equal(times(text, "It failed in the same way as attempt 4."), 2);
  assert.match(text, /Attempt 3.*Actual 20.*The screenshot is the same as in step 1 of attempt 4\./s);
  assert.deepEqual(
    drawn(file).map(({ width }) => width),
    [1000, 1000, 1001],
  );
});

test("a step's screenshot follows those of its inner steps, and takes the place of a screenshot step", (t) => {
  const steps = [
    step("Plant", { ...shot("end.png"), steps: [step("Dig"), step("Screenshot", shot("hole.png")), step("Water")] }),
  ];
  const files = { "hole.png": screen(1001), "end.png": screen(1002) };
  const { text, file } = printedRuns(t, [{ name: "plants", status: "passed", steps }], files);
  assert.match(text, /1 Plant\s+PASS 1\.1 Dig\s.*PASS 1\.3 Water\s.*At the end of step 1/s);
  assert.deepEqual(
    drawn(file).map(({ width }) => width),
    [1001, 1002],
  );
});

test("frames are small and announced once, and a repeated one is shown at the failure", (t) => {
  const frame = (path) => shot(path, { fromTrace: true, name: "page@1.jpeg" });
  const steps = [
    step("Click", { target: "getByText('Dig')", ...frame("a.png") }),
    step("Click", frame("b.png")),
    step("Expect", { status: "FAIL", ...frame("b.png") }),
  ];
  const run = { name: "digs", status: "failed", failure: { message: "Dry" }, steps };
  const { text, file } = printedRuns(t, [run], { "a.png": screen(1001), "b.png": screen(1002) });
  assert.equal(times(text, "frames from Playwright’s trace"), 1);
  assert.ok(text.includes("Click getByText('Dig')") && !text.includes("page@1"));
  assert.deepEqual(
    drawn(file).map(({ width, points }) => [width, points > 360]),
    [
      [1002, false],
      [1001, false],
      [1002, true],
    ],
  );
});

test("a white screenshot has an edge, and a setting makes it large", (t) => {
  const runs = [{ name: "digs", status: "passed", steps: [step("Dig", shot("a.png"))] }];
  const [usual, large] = ["beside", "large"].map(
    (size) => printedRuns(t, runs, { "a.png": screen(1000), "testprint.toml": `report.screenshots = "${size}"` }).file,
  );
  assert.deepEqual(
    [usual, large].map((file) => drawn(file)[0].points > 360),
    [false, true],
  );
  const { data, width, height } = pdf.renderers.poppler(usual, 1, 72);
  let [longest, run] = [0, 0];
  for (let y = height >> 2; y < height; y++) {
    run = [552, 553].some((x) => data[(y * width + x) * 4] < 210) ? run + 1 : 0;
    longest = Math.max(longest, run);
  }
  assert.ok(longest > 175, "its right edge is a line");
});

test("short text is shown masked, CSV as a table, and long text by its name", (t) => {
  const files = {
    "answer.txt": "42 cm",
    "body.dat": '{\n "password": "hunter2hunter2",\n "depth": 30\n}',
    "beds.csv": 'crop,depth\n"Leek, early",15\n',
    "long.txt": "row\n".repeat(61),
  };
  const attachments = Object.keys(files).map((path) => ({
    path,
    mediaType: path === "body.dat" ? "application/json" : null,
  }));
  const { text } = printedRuns(t, [{ name: "digs", status: "passed", steps: [step("Dig", { attachments })] }], files);
  assert.match(text, /long\.txt kept.*answer\.txt 42 cm.*"password": "\[masked\]".*crop depth\s+Leek, early 15/s);
  assert.doesNotMatch(text, /hunter2/);
});

test("a test with only properties shows them in its row", (t) => {
  const properties = '<property name="volts" value="3.31"/><property name="requirement" value="SRS-12"/>';
  const xml = `<testsuite><testcase name="test_supply"><properties>${properties}</properties></testcase></testsuite>`;
  assert.match(printed(t, ["a.xml"], { "a.xml": xml }).text, /test_supply\s+Requirement SRS-12 · volts 3\.31/);
});

test("the counts add up, and the terminal has the same", (t) => {
  const passing = [[], [], ["flaky"], ["expected-failure"], ["retried"]];
  const runs = [
    ...passing.map((cautions) => ({ status: cautions.length ? "warning" : "passed", cautions })),
    ...["failed", "skipped", "skipped", "cancelled"].map((status) => ({ status })),
  ].map((run, n) => ({ name: `bed ${n}`, ...run }));
  const { pages, stdout } = printedRuns(t, runs);
  assert.match(pages[0], /83% 9 2 1 1 1 1 2 1\s+Pass rate Tests Passed Flaky Failed as With Failed Skipped Cancelled/);
  assert.match(pages[0], /FLAKY bed 2.*EXPECTED bed 3.*WARNING bed 4/s);
  assert.match(
    stdout,
    /9 tests: 2 passed, 1 flaky, 1 failed as expected, 1 with warnings, 1 failed, 2 skipped, 1 cancelled/,
  );
});
