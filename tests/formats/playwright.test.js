// Runs three versions of Playwright, a year apart, against a small shop in Chromium, and reads what each wrote.

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { cpSync, globSync, rmSync } from "node:fs";
import { after, before, describe, test } from "node:test";
import { chromiumPath } from "../support/browser.js";
import { allSteps, realProject } from "../support/real-runner.js";
import { long } from "../support/skips.js";
import { unzip, zipOf } from "../support/zip.js";

const settings = `module.exports = {
  workers: 1,
  retries: 1,
  metadata: { release: "1.2" },
  projects: [{ name: "chromium" }],
  reporter: [["html", { open: "never" }], ["blob"], ["json", { outputFile: "results.json" }], ["junit", { outputFile: "junit.xml" }]],
  use: { trace: "on", launchOptions: { executablePath: ${JSON.stringify(chromiumPath())}, args: ["--disable-gpu", "--disable-quic"] } },
};`;

/** The background of each of the shop's screens. */
const screens = { "sign-in": "ffffff", shelf: "d8f5d8", basket: "d8e4ff", settings: "f5d8f5", thanks: "ffe9b0" };

/** Which screen a JPEG shows, by its bottom right corner. */
function screenOf(box, jpeg) {
  box.write("frame.jpg", jpeg);
  assert.equal(box.shell("mutool draw -q -w 40 -o frame.ppm frame.jpg").status, 0);
  const pixel = box.bytes("frame.ppm").subarray(-3 * 42, -3 * 41);
  const isNear = (colour) => Buffer.from(colour, "hex").every((value, index) => Math.abs(value - pixel[index]) < 6);
  return Object.keys(screens).find((name) => isNear(screens[name]));
}

const named = ({ runs }, title) => runs.find(({ name }) => name.includes(title));
const frames = (run) => allSteps(run).flatMap((step) => step.attachments.filter(({ fromTrace }) => fromTrace));
const outline = (run) => allSteps(run).map(({ title, target }) => [title, target].filter(Boolean).join(" "));
const statuses = ({ runs }) =>
  runs.map(({ name, variant, status, attempts }) => [name, variant, status, attempts.length]);

for (const [version, options] of [
  ["1.66.1", {}],
  ["1.56.0", long],
  ["1.47.0", long],
]) {
  describe(`Playwright ${version}`, options, () => {
    const cleanUps = [];
    let box;
    after(() => Promise.all(cleanUps.map((cleanUp) => cleanUp())));
    before(async () => {
      box = realProject(
        { after: (cleanUp) => cleanUps.push(cleanUp) },
        {
          name: `playwright-${version}`,
          needs: { npm: [`@playwright/test@${version}`] },
          folder: "playwright",
          files: { "run/playwright.config.js": settings.replace("{", '{ testDir: "..", outputDir: "test-results",') },
        },
      );
      cpSync(box.path("shop.html"), box.path("run/shop.html"));
      const { status, output } = await box.bash("cd run && playwright test");
      assert.equal(status, 1, output);
    });

    test("each report has the same tests, and together they count once", () => {
      const expected = [
        ["orders › places an order @smoke", "chromium", "passed", 0],
        ["orders › adds up the total", "chromium", "failed", 1],
        ["keeps the basket", "chromium", "warning", 1],
        ["takes gift cards", "chromium", "skipped", 0],
        ["saves a key", "chromium", "passed", 0],
        ["shows the password, and waits for the shelf", "chromium", "passed", 0],
      ];
      const steps = outline(named(box.data("run/playwright-report"), "places"));
      for (const input of [
        "playwright-report",
        "playwright-report/index.html",
        "blob-report",
        "results.json",
        "junit.xml",
        "",
      ]) {
        const data = box.data(`run/${input}`);
        assert.deepEqual(
          [statuses(data), data.warnings.map(({ kind }) => kind)],
          [expected, ["frames-withheld"]],
          input,
        );
        assert.deepEqual(outline(named(data, "places")), steps, input);
        if (input !== "junit.xml") assert.equal(data.release, "1.2");
      }
    });

    test("each action has its target, and no fixture is shown", () => {
      const run = named(box.data("run/playwright-report"), "places");
      assert.match(outline(run)[0], /^Navigate .*seeds\.example\/$/);
      assert.deepEqual(outline(run).slice(1), [
        "Sign in",
        "Fill … getByLabel('Email')",
        "Fill … getByLabel('Second factor')",
        "Click getByRole('button', { name: 'Continue' })",
        `Expect "toHaveText" getByRole('heading', { level: 1 })`,
        "Click getByRole('button', { name: 'Add radish' })",
        `Expect "toHaveText" locator('#count')`,
        "Click getByRole('button', { name: 'Place order' })",
        `Expect "toBeVisible" getByText('Thank you')`,
      ]);
      assert.equal(run.links[0].name, "SRS-12");
    });

    test("a frame shows its step's result, is not repeated, and never shows a secret", () => {
      box.export("run/blob-report", "--bundle", "bundle.zip");
      const [files, data] = [Object.entries(unzip(box.bytes("bundle.zip"))), box.data("run/blob-report")];
      const bytes = ({ path }) => files.find(([name]) => name.endsWith(path))[1];
      const shown = (run) =>
        allSteps(run)
          .map((step) => step.attachments.find(({ fromTrace }) => fromTrace))
          .map((frame) => frame && screenOf(box, bytes(frame)));
      const results = {
        places: ["sign-in", null, "sign-in", "sign-in", "shelf", "shelf", "basket", "basket", "thanks", "thanks"],
        "adds up": ["shelf", "basket", "basket"],
        "saves a key": ["settings", null, null, null, "thanks", "thanks"],
        "shows the password": ["sign-in", "sign-in", null, null, "basket", "shelf", "shelf"],
      };
      for (const [title, expected] of Object.entries(results)) {
        const actual = shown(named(data, title));
        // On a busy machine the browser skips frames, and a step then has none.
        assert.deepEqual(
          actual,
          expected.map((screen, index) => (actual[index] ? screen : undefined)),
          title,
        );
      }
      assert.equal(shown(named(data, "adds up")).at(-1), "basket");
      const pictures = frames(named(data, "places")).map((frame) => bytes(frame).toString("base64"));
      assert.ok(pictures.length >= 3);
      assert.equal(new Set(pictures).size, pictures.length);
    });

    test("what a test attached stays with its step", () => {
      for (const input of ["playwright-report", "blob-report"]) {
        const run = named(box.data(`run/${input}`), "basket");
        const step = run.steps.find(({ title }) => title === "Look at the basket");
        assert.deepEqual([step.steps, step.attachments.map(({ name }) => name)], [[], ["the basket"]]);
        assert.deepEqual(
          run.attachments.map(({ name }) => name),
          ["basket", "trace"],
        );
      }
    });

    test("no output has what was typed, or the test's source", () => {
      for (const input of ["playwright-report", "blob-report", "test-results"]) {
        box.export(`run/${input}`, "--json", "r.json", "--html", "r.html", "--junit", "r.xml", "--pdf", "r.pdf");
        const text = ["r.json", "r.html", "r.xml"].map(box.text).join() + box.shell("pdftotext r.pdf -").stdout;
        assert.doesNotMatch(text, /marigold|foxglove|buyer@|await page|Press \\?"7/, input);
        assert.match(box.shell("pdftotext r.pdf -").stdout, /trace/);
        assert.match(box.shell("pdfimages -list r.pdf").stdout, /jpeg/);
      }
    });

    test("a bundle's traces have no script's argument", () => {
      box.export("run/playwright-report", "--bundle", "bundle.zip");
      const traces = Object.entries(unzip(box.bytes("bundle.zip"))).filter(([name]) => name.endsWith(".zip"));
      const text = traces.flatMap(([, trace]) => Object.values(unzip(trace))).join();
      assert.match(text, /addInitScript/);
      assert.doesNotMatch(text, /larkspur|snapdragon|marigold/);
    });

    test("without traces, the reports still have the steps", () => {
      cpSync(box.path("run/playwright-report/index.html"), box.path("alone/index.html"));
      box.write(
        "alone.jsonl",
        unzip(box.bytes(globSync(box.path("run/blob-report/*.zip"))[0].slice(box.folder.length)))["report.jsonl"],
      );
      for (const input of ["alone/index.html", "alone.jsonl"]) {
        const data = box.data(input);
        assert.equal(allSteps(named(data, "places")).length, 10, outline(named(data, "places")).join("\n"));
        assert.doesNotMatch(JSON.stringify(named(data, "saves")), /foxglove|Press \\"7/);
      }
    });

    test("a lone trace gives its pages, and passes no gate", () => {
      const [trace] = globSync("run/test-results/*places*/trace.zip", { cwd: box.folder });
      const data = box.data(trace);
      assert.deepEqual(
        [statuses(data), data.inconclusive],
        [[["orders › places an order @smoke", "chromium", "passed", 0]], true],
      );
      assert.ok(frames(data.runs[0]).length >= 3);
      assert.equal(box.run(["export", trace, "--gate"]).status, 3);
      assert.equal(named(box.data("run/test-results"), "basket").status, "warning");
    });

    test("a trace that cannot be used gives a warning, and the results still count", () => {
      const [trace] = globSync("run/test-results/*places*/trace.zip", { cwd: box.folder });
      const entries = unzip(box.bytes(trace));
      const edited = (from, to) =>
        zipOf({ ...entries, "test.trace": entries["test.trace"].toString().replace(from, to) });
      for (const [bytes, words] of [
        [edited(/"version":\d+/, '"version":99'), /unknown version/],
        [edited(/"wallTime":\d{4}/, '"wallTime":1500'), /another run/],
        [box.bytes(trace).subarray(0, 2000), /damaged/],
      ]) {
        rmSync(box.path("copy"), { recursive: true, force: true });
        for (const path of ["results.json", "test-results"])
          cpSync(box.path(`run/${path}`), box.path(`copy/${path}`), { recursive: true });
        box.write(trace.replace("run", "copy"), bytes);
        const data = box.data("copy");
        assert.match(data.warnings.map(({ message }) => message).join(), words);
        assert.deepEqual(
          [data.counts.passed, data.inconclusive, outline(named(data, "places"))],
          [4, false, ["Sign in"]],
        );
      }
    });

    test("past the limit on attachments, the frames stay and the traces go", () => {
      cpSync(box.path("run/playwright-report"), box.path("large"), { recursive: true });
      const path = `large/${named(box.data("large"), "places").attachments[0].path}`;
      box.write(path, zipOf({ ...unzip(box.bytes(path)), "resources/large.png": randomBytes(2 ** 20) }));
      box.write("small.toml", "[limits]\nattachments-mib = 1");
      const data = box.data("large", "--config", "small.toml");
      assert.match(data.warnings.at(-1).message, /only the steps and frames were kept/);
      assert.equal(named(data, "places").attachments[0].size, null);
      assert.ok(frames(named(data, "places")).every(({ size }) => size > 0));
    });
  });
}

test("a missing shard among blob reports is noticed, and one shard alone can pass", async (t) => {
  const spec = 'require("@playwright/test").test("passes", () => {});';
  const files = Object.fromEntries([1, 2, 3].map((number) => [`${number}.spec.js`, spec]));
  const box = realProject(t, { name: "playwright-1.66.1", needs: { npm: ["@playwright/test@1.66.1"] }, files });
  await box.bash("for n in 1 2 3; do PLAYWRIGHT_BLOB_OUTPUT_DIR=$n playwright test --shard $n/3 --reporter blob; done");
  const gate = (...inputs) => box.run(["export", ...inputs, "--gate"]);
  assert.deepEqual([gate("1", "2", "3").status, gate("1", "3").status, gate("2").status], [0, 3, 0]);
  assert.match(gate("2").stderr, /shard 2 of 3/);
  const [blob] = globSync("1/*.zip", { cwd: box.folder });
  box.write(
    "cut-off.jsonl",
    unzip(box.bytes(blob))
      ["report.jsonl"].toString()
      .replace(/.*"onEnd".*/, ""),
  );
  assert.equal(gate("cut-off.jsonl").status, 3);
});
