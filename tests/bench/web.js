// Measures the optimised app: what it downloads, and how quickly it answers in Chromium. Each time is a median.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { read } from "../../wasm/dist/node.js";
import { manyTests, visit } from "../support/app.js";
import { launch } from "../support/browser.js";
import { builtSite, oneFile, serve } from "../support/site.js";
import { scratch } from "../support/testprint.js";
import { compressed, serveSlowly } from "./slow-site.ts";

const ROUNDS = 5;
const endings = [];
const scope = { after: (ending) => endings.unshift(ending) };
const work = scratch(scope, {
  "100000.xml": manyTests(100_000),
  "5000.xml": manyTests(5000),
  "1000.xml": manyTests(1000),
});
const [browser, site] = await Promise.all([launch(), serve()]);

const report = (measure, value) => console.log(`| ${measure} | ${value} |`);
const median = (times) => times.toSorted((a, b) => a - b)[times.length >> 1];
const milliseconds = (times) => `${median(times).toFixed(0)} ms`;

async function repeated(measure) {
  const times = [];
  for (let round = 0; round < ROUNDS; round += 1) times.push(await measure(round));
  return times;
}

const assets = readdirSync(join(builtSite, "assets")).map((name) => join(builtSite, "assets", name));

/** The size of the assets that match, with Brotli and with gzip. */
function kilobytes(pattern) {
  const files = assets.filter((file) => pattern.test(file) && !file.endsWith(".br"));
  const sizes = [(file) => readFileSync(`${file}.br`), compressed].map((encode) =>
    files.reduce((sum, file) => sum + encode(file).length, 0),
  );
  return sizes.map((size) => `${(size / 1000).toFixed(0)} KB`).join(", ");
}

/** In the page: from the event `start` to the frame after the element `selector` has `text`. */
async function timed(page, start, selector, text, action) {
  await page.evaluate(
    ([start, selector, text]) => {
      globalThis.elapsed = new Promise((resolve) => {
        let began;
        addEventListener(start, () => (began = performance.now()), { capture: true, once: true });
        const observer = new MutationObserver(() => {
          const found = document.querySelector(selector);
          if (began === undefined || (text === null ? found : found?.textContent !== text)) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
        });
        observer.observe(document.body, { childList: true, subtree: true });
      });
    },
    [start, selector, text],
  );
  await action();
  return page.evaluate(() => elapsed);
}

/** A new visit, which has had the moment that it takes a person to find their files. */
async function fresh() {
  const app = await visit(scope, browser, site.url);
  await app.page.waitForLoadState("networkidle");
  return app;
}

async function dropLarge() {
  const app = await fresh();
  const time = await timed(app.page, "drop", ".foot span", "2,000 of 100,000 tests", () =>
    app.drop(work.path("100000.xml")),
  );
  return { app, time };
}

async function firstRows() {
  const { app, time } = await dropLarge();
  await app.context.close();
  return time;
}

/**
 * Opens the app in a new tab, drops a JUnit file as soon as the page is shown, and asks for the PDF as soon as the rows
 * are. Gives the three times, each from the start of the navigation.
 */
async function hurriedVisit(context, url) {
  const page = await context.newPage();
  const session = await context.newCDPSession(page);
  await page.addInitScript(() => {
    const shown = (selector) =>
      new Promise((resolve) => {
        const observer = new MutationObserver(() => {
          if (!document.querySelector(selector)) return;
          observer.disconnect();
          requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
        });
        observer.observe(document, { childList: true, subtree: true });
      });
    globalThis.rowsShown = shown("a[data-run]");
    shown(".landing").then((time) => console.log(time));
    rowsShown.then(() => document.querySelector("[aria-label='Download PDF']").click());
  });
  const drag = (type) =>
    session.send("Input.dispatchDragEvent", {
      type,
      x: 300,
      y: 300,
      data: { items: [], files: [work.path("1000.xml")], dragOperationsMask: 1 },
    });
  const [pageShown, download] = [page.waitForEvent("console"), page.waitForEvent("download")];
  await page.goto(url, { waitUntil: "commit" });
  const pageTime = Number((await pageShown).text());
  for (const type of ["dragEnter", "dragOver", "drop"]) await drag(type);
  await (await download).path();
  const savedAt = Date.now();
  const [rowsTime, start] = await page.evaluate(async () => [await rowsShown, performance.timeOrigin]);

  await page.goto(`${url}#/`);
  await page.getByText("Ready to work offline", { exact: true }).waitFor({ timeout: 120_000 });
  await page.close();
  return [pageTime, rowsTime, savedAt - start];
}

async function twoVisits(url) {
  const context = await browser.newContext({ viewport: { width: 1440, height: 900 } });
  const times = [await hurriedVisit(context, url), await hurriedVisit(context, url)];
  await context.close();
  return times;
}

console.log("| Measure | Result |\n|---|---|");
for (const brotli of [true, false]) {
  const slowSite = await serveSlowly(builtSite, brotli);
  const visits = await repeated(() => twoVisits(slowSite.url));
  slowSite.close();
  const times = (visit) => [0, 1, 2].map((step) => milliseconds(visits.map((one) => one[visit][step]))).join(", ");
  report(`First visit at 10 Mbit/s, ${brotli ? "Brotli" : "gzip"}: page, rows of 1,000 tests, their PDF`, times(0));
  report("The same three on a second visit", times(1));
}

report("Script and styles: Brotli, gzip", kilobytes(/\/app\.\w+\.(js|css)/));
report("reader.wasm", kilobytes(/\/reader\./));
report("full.wasm", kilobytes(/\/full\./));
report("seal.wasm", kilobytes(/\/seal\./));
report("The three Latin fonts", kilobytes(/\/(NotoSans-(Regular|SemiBold)|NotoSansMono)/));
report("testprint.html", `${(readFileSync(oneFile).length / 1e6).toFixed(1)} MB`);

async function narrowing() {
  const { app } = await dropLarge();
  const narrowed = (start, text, action) => timed(app.page, start, ".foot span", text, action);
  const filters = await repeated((round) =>
    round % 2
      ? narrowed("click", "100,000 tests", () => app.button(/All$/).click())
      : narrowed("click", "98,000 of 100,000 tests", () => app.button(/Passed$/).click()),
  );
  await narrowed("click", "100,000 tests", () => app.button(/All$/).click());
  const searchbox = app.page.getByRole("searchbox");
  await searchbox.click();
  await app.page.waitForTimeout(300);
  const searches = await repeated((round) =>
    narrowed("input", round % 2 ? "2,000 tests" : "1 test", () =>
      searchbox.fill(round % 2 ? "expected but" : `order 7771${round}`),
    ),
  );
  await app.context.close();
  return [filters, searches];
}

async function twoPdfs() {
  const small = await fresh();
  await small.drop(work.path("5000.xml"));
  await small.listed("100 of 5,000 tests");
  const click = () =>
    timed(small.page, "click", ".working", null, () => small.saved(() => small.button("Download PDF").click()));
  const times = [await click(), await click()];
  await small.context.close();
  return times;
}

async function reportLargeInput(when) {
  report(`100,000 tests, from drop to first rows${when}`, milliseconds(await repeated(firstRows)));
  report(`Filter and search at that size${when}`, (await narrowing()).map(milliseconds).join(" and "));
}

await reportLargeInput("");
const pdfs = await repeated(twoPdfs);
report("5,000 tests, from click to the first PDF", milliseconds(pdfs.map(([first]) => first)));
report("The same, to a further PDF", milliseconds(pdfs.map(([, second]) => second)));
site.changes.set(
  assets.find((path) => path.includes("/full.")),
  null,
);
await reportLargeInput(", before full.wasm has arrived");

const clocked = (action) => async () => {
  const began = performance.now();
  await action();
  return performance.now() - began;
};
for (const [tests, format] of [
  [5000, "pdf"],
  [100_000, "pdf"],
  [100_000, "junit"],
  [100_000, "json"],
]) {
  const native = await repeated(clocked(() => work.export(`${tests}.xml`, `--${format}`, "/dev/null")));
  const wasm = await repeated(clocked(async () => (await read(work.path(`${tests}.xml`))).export(format)));
  const ratio = (median(wasm) / median(native)).toFixed(1);
  report(
    `${tests.toLocaleString("en")} tests read and written as ${format}, WASM in Node against the CLI`,
    `${milliseconds(wasm)} / ${milliseconds(native)} = ${ratio}x`,
  );
}
for (const ending of endings) await ending();
await Promise.all([browser.close(), site.close()]);
