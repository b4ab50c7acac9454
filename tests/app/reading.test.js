// Results go into the app, and the user finds their way through them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { manyTests, visit } from "../support/app.js";
import { attaching, failing, passing, shop, shopSecrets } from "../support/artifacts.js";
import { launch } from "../support/browser.js";
import { serve } from "../support/site.js";
import { fixture, root, scratch } from "../support/testprint.js";
import { screens } from "../support/views.js";

const [browser, site] = await Promise.all([launch(), serve()]);
after(() => Promise.all([browser.close(), site.close()]));

const mixed = `<testsuites>
  <testsuite name="cart" timestamp="2026-10-27T09:00:00Z">
    <testcase name="adds"/><testcase name="sums"><failure message="wrong total"/></testcase>
    <testcase name="waits"><skipped/></testcase>
  </testsuite>
  <testsuite name="account"><testcase name="signs in"><error message="no page"/></testcase><testcase name="leaves"/></testsuite>
</testsuites>`;

test("failures show first, and counts, search and suites narrow the list, each with an address", async (t) => {
  const app = await visit(t, browser, site.url);
  await app.drop(scratch(t, { "a.xml": mixed }).path("a.xml"));
  assert.deepEqual(await app.listed("2 of 5 tests"), ["sums", "signs in"]);
  await app.page.getByText("27 Oct 2026, 18:00:00").waitFor();
  await app.button("Show all").click();
  assert.deepEqual(await app.listed("5 tests"), ["sums", "signs in", "adds", "waits", "leaves"]);
  await app.button("1 Skipped").click();
  assert.deepEqual(await app.listed("1 of 5 tests"), ["waits"]);
  await app.page.goBack();
  await app.listed("5 tests");
  await app.page.getByRole("link", { name: /^account/ }).click();
  assert.deepEqual(await app.listed("2 tests"), ["signs in", "leaves"]);
  await app.page.goBack();
  await app.listed("5 tests");
  await app.page.getByRole("searchbox").pressSequentially("TOTAL cart");
  assert.deepEqual(await app.listed("1 test"), ["sums"]);
  await app.openRun("sums");
  assert.match(app.page.url(), /#\/runs\/run_\w+_2\?/);
  await app.page.goBack();
  await app.report.waitFor({ state: "hidden" });
  await app.page.goBack();
  await app.listed("5 tests");
  assert.equal(await app.page.getByRole("searchbox").inputValue(), "");
});

test("each test is in one count, as in the PDF", async (t) => {
  const app = await visit(t, browser, site.url);
  const flaky = '<testcase name="retries"><flakyFailure message="slow"/></testcase><testcase name="adds"/>';
  await app.pickFiles(scratch(t, { "a.xml": mixed.replace('<testcase name="adds"/>', flaky) }).path("a.xml"));
  await app.button("2 Passed").click();
  assert.deepEqual(await app.listed("2 of 6 tests"), ["adds", "leaves"]);
  await app.button("1 Flaky").click();
  assert.deepEqual(await app.listed("1 of 6 tests"), ["retries"]);
});

test("on a phone a screenshot opens at its own size, and Back closes it", async (t) => {
  const app = await visit(t, browser, site.url, screens.phone);
  await app.pickFolder(shop("v1.1.0"));
  await app.openRun("pays with a gift card");
  const [lightbox, enlarge] = [app.page.getByRole("dialog"), app.button(/^Enlarge/).first()];
  const width = async () => (await lightbox.getByRole("img").boundingBox()).width;
  await enlarge.click();
  assert.ok((await width()) >= 1000);
  await app.button("Actual size").click();
  assert.ok((await width()) <= 375);
  await app.page.goBack();
  await lightbox.waitFor({ state: "detached" });
  assert.ok(await app.report.isVisible());

  // Closed by its button, it leaves no step behind.
  await enlarge.click();
  await app.button("Close").click();
  await app.page.waitForFunction(() => history.state === null);
  await app.page.goBack();
  await app.report.waitFor({ state: "hidden" });
});

test("a row shows its tags, and a trace is set in the mono face", async (t) => {
  const app = await visit(t, browser, site.url);
  const one = {
    name: "sums",
    status: "failed",
    duration: 1,
    tags: ["smoke", "<b>"],
    trace: "wrong\n  at sum (cart.js:1)",
  };
  const results = JSON.stringify({ results: { tool: { name: "jest" }, tests: [one] } });
  await app.pickFiles(scratch(t, { "ctrf.json": results }).path("ctrf.json"));
  await app.openRun("sums");
  assert.deepEqual(await app.rows.locator(".tag").allTextContents(), one.tags);
  const trace = app.report.locator("pre").first();
  assert.match(await trace.evaluate((block) => getComputedStyle(block).fontFamily), /monospace$/);
});

test("steps fold and attempts are tabs", async (t) => {
  const app = await visit(t, browser, site.url);
  await app.pickFolder(shop("v1.1.0"));
  await app.openRun("places an order");
  const [folded, repeated] = ["Navigate", "It failed in the same way"].map((text) => app.report.getByText(text));
  await app.report.getByRole("tab", { name: "Attempt 2", selected: true }).waitFor();
  assert.deepEqual([await folded.isVisible(), await repeated.isVisible()], [false, false]);
  await app.report.getByText("Open the checkout").click();
  await folded.waitFor();
  await app.report.getByRole("tab", { name: "Attempt 1" }).click();
  await repeated.waitFor();
  assert.equal(await folded.isVisible(), false);
  await app.button("Steps").click();
  await folded.waitFor();
});

test("an address opens again when the same files are dropped", async (t) => {
  const app = await visit(t, browser, site.url);
  const file = scratch(t, { "a.xml": mixed }).path("a.xml");
  await app.pickFiles(file);
  await app.openRun("signs in");
  await app.page.reload();
  await app.page.getByText("Drop the same files again").waitFor();
  await app.pickFiles(file);
  await app.report.getByText("no page").waitFor();
});

test("a run shows all its evidence, with screenshots in a lightbox", async (t) => {
  const app = await visit(t, browser, site.url);
  const folder = join(root, "examples/evidence");
  await app.pickFolder(folder);
  await app.button("Show all").click();
  const { runs } = scratch(t).data(folder);
  const parts = {
    steps: "Steps",
    rows: "Data rows",
    databaseChecks: "Database checks",
    narrative: "Narrative",
  };
  for (const [field, heading] of Object.entries(parts)) {
    const run = runs.find((one) => Object.keys(one[field] ?? {}).length > 0);
    await app.page.getByRole("searchbox").fill(run.name);
    await app.openRun(run.name);
    await app.report.getByRole("heading", { name: heading, exact: true }).waitFor();
  }
  await app.pickFolder(shop("v1.1.0"));
  await app.openRun("pays with a gift card");
  await app
    .button(/^Enlarge/)
    .first()
    .click();
  const lightbox = app.page.getByRole("dialog");
  assert.ok((await lightbox.getByRole("img").boundingBox()).width >= 1000);
  await app.page.keyboard.press("ArrowRight");
  await lightbox.getByText(/^2 \//).waitFor();
  await app.page.keyboard.press("Escape");
  await lightbox.waitFor({ state: "detached" });
  assert.ok(await app.report.isVisible());
});

test("text stays text, videos play, and other files download masked and never run", async (t) => {
  const app = await visit(t, browser, site.url);
  const markup = '<img src=x onerror="document.title=1">';
  const escaped = markup.replaceAll("<", "&lt;").replaceAll('"', "&quot;");
  const work = scratch(t, {
    "in/junit.xml": attaching(escaped, "page.html", "chart.svg", "clip.webm", "run.log").replace(
      '"suite"',
      `"${escaped}"`,
    ),
    "in/page.html": "<script>document.title = 1</script>",
    "in/chart.svg": '<svg xmlns="http://www.w3.org/2000/svg" onload="document.title = 1"/>',
    "in/clip.webm": readFileSync(fixture("clip.webm")),
    "in/run.log": `Authorization: Bearer ${shopSecrets[1]}`,
  });
  // A result file that is selected with its attachments finds them.
  await app.drop(
    ...["junit.xml", "page.html", "chart.svg", "clip.webm", "run.log"].map((name) => work.path(`in/${name}`)),
  );
  await app.openRun(markup);
  assert.equal(await app.page.locator("img, main svg, iframe, object").count(), 0);
  const file = (name) => app.saved(() => app.report.getByRole("link", { name }).click());
  for (const name of ["page.html", "chart.svg"]) {
    const saved = await file(name);
    assert.deepEqual([saved.name, saved.bytes], [name, work.bytes(`in/${name}`)]);
  }
  assert.equal(`${(await file("run.log")).bytes}`, "Authorization: Bearer [masked]");
  assert.ok(await app.report.locator("video").evaluate((video) => video.play().then(() => video.videoWidth > 0)));
  assert.deepEqual([await app.page.title(), app.context.pages().length], [`${markup} · testprint`, 1]);

  await app.page.getByRole("link", { name: "Log and files" }).click();
  assert.deepEqual((await file("junit.xml")).bytes, work.bytes("in/junit.xml"));
});

test("bad input gets the core's message, and the app lives on", async (t) => {
  const app = await visit(t, browser, site.url);
  const work = scratch(t, {
    "cut.xml": "<testsuite>\n<testcase>",
    "good.xml": passing("a"),
    "testprint.toml": "colour = 1",
  });
  await app.pickFiles(work.path("cut.xml"));
  await app.page.getByRole("alert").getByText("cut.xml:2: the file is cut off").waitFor();
  await app.pickFiles(work.path("testprint.toml"));
  await app.page.getByRole("alert").getByText("testprint.toml:1: unknown field `colour`").waitFor();
  await app.pickFiles(work.path("good.xml"), work.path("cut.xml"));
  assert.deepEqual(await app.listed("1 test"), ["a"]);
  assert.match(await app.page.locator("main").innerText(), /^These results are inconclusive\s+.*cut\.xml/);
  assert.equal(await app.page.getByRole("alert").innerText(), "");
});

test("a worker that cannot start is reported, and tried again", async (t) => {
  const app = await visit(t, browser, site.url);
  await app.context.addInitScript(() => {
    const failing = URL.createObjectURL(new Blob(["("]));
    globalThis.failing = 0;
    function construct(Real, [url]) {
      if (globalThis.mended) return new Real(url);
      const worker = new Real(failing);
      globalThis.failing++;
      worker.addEventListener("error", () => globalThis.failing--);
      return worker;
    }
    globalThis.Worker = new Proxy(Worker, { construct });
  });
  await app.page.reload();
  const file = scratch(t, { "a.xml": passing("a") }).path("a.xml");
  await app.pickFiles(file);
  await app.page.getByRole("alert").getByText("SyntaxError").waitFor();
  await app.page.evaluate("globalThis.mended = true");
  // One that was started before now has still to fail.
  await app.page.waitForFunction(() => globalThis.failing === 0);
  await app.pickFiles(file);
  assert.deepEqual(await app.listed("1 test"), ["a"]);
});

test("a long list is virtual, and the keyboard reaches its end", async (t) => {
  const app = await visit(t, browser, site.url);
  await app.pickFiles(scratch(t, { "a.xml": manyTests(5000) }).path("a.xml"));
  await app.button("Show all").click();
  assert.ok((await app.listed("5,000 tests")).length < 40);
  for (const key of ["/", "ArrowDown", "End"]) await app.page.keyboard.press(key);
  await app.page.locator(":focus", { hasText: "order 4998 " }).waitFor();
  for (const key of ["ArrowUp", "Enter"]) await app.page.keyboard.press(key);
  await app.report.getByRole("heading", { name: "order 4997 " }).waitFor();
  const { name } = await app.saved(async () => {
    for (const key of ["Tab", "Enter", "ArrowDown", "Enter"]) await app.page.keyboard.press(key);
  });
  assert.equal(name, "handles-order-4997-as-agreed.junit.xml");
  await app.page.keyboard.press("Escape");
  await app.report.waitFor({ state: "hidden" });
});

test("reading can be cancelled, and what was open stays", async (t) => {
  const app = await visit(t, browser, site.url);
  const work = scratch(t, { "small.xml": failing("kept"), "large.xml": manyTests(200_000) });
  await app.pickFiles(work.path("small.xml"));
  await app.listed("1 test");
  // The click comes from the page itself, so that it is there before the work ends on any machine.
  await app.page.evaluate(() => {
    new MutationObserver(() => setTimeout(() => document.querySelector(".working button")?.click(), 20)).observe(
      document.querySelector(".messages"),
      { childList: true, subtree: true },
    );
  });
  const closed = new Promise((resolve) => app.page.workers()[0].on("close", resolve));
  await app.pickFiles(work.path("large.xml"));
  await closed;
  await app.openRun("kept");
  assert.equal(await app.page.getByRole("navigation", { name: "Reports" }).getByRole("link").count(), 1);
});

test("no request carries anything of the user's", async (t) => {
  const own = await serve();
  t.after(own.close);
  const app = await visit(t, browser, own.url);
  const seen = [];
  app.context.on("request", (request) => /^(blob|data):/.test(request.url()) || seen.push(request.url()));
  await app.drop(shop("v1.1.0"));
  await app.rows.first().click();
  await app
    .button(/^Enlarge/)
    .first()
    .waitFor();
  for (const format of ["pdf", "html", "bundle"]) await app.export(format);
  const text = await app.page.locator("body").innerText();
  assert.ok(shopSecrets.every((secret) => !text.includes(secret)));

  assert.ok(seen.length > 0 && seen.every((url) => url.startsWith(own.url)));
  for (const { method, url, headers } of own.requests) {
    assert.match(`${method} ${url}`, /^GET \/(assets\/[\w-]+\.[0-9a-f]{10}\.\w+)?$/);
    assert.deepEqual([headers.referer, headers.cookie, headers["content-length"]], [undefined, undefined, undefined]);
  }
  const stored = () => indexedDB.databases().then((all) => all.length + localStorage.length + sessionStorage.length);
  assert.equal(await app.page.evaluate(stored), 0);
});
