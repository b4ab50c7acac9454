// A list of requirements in the app: dropping it, filtering its matrix, and going to a test and back.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertSameAsCli, visit } from "../support/app.js";
import { passing } from "../support/artifacts.js";
import { audit, manyRequirements } from "../support/audit.js";
import { launch } from "../support/browser.js";
import * as pdf from "../support/pdf.js";
import { serve } from "../support/site.js";
import { long } from "../support/skips.js";
import { scratch } from "../support/testprint.js";
import { inspector, screens } from "../support/views.js";

const [browser, site] = await Promise.all([launch(), serve()]);
after(() => Promise.all([browser.close(), site.close()]));

const LIST = "ID,Title\nSRS-1,Stops\nSRS-2,Logs";
const shownIds = (page) => page.locator(".entry:not([hidden]) th strong:first-child").allTextContents();
const link = (page, name) => page.getByRole("link", { name });

for (const [screen, options] of Object.entries(screens)) {
  test(
    `from a requirement to its test and back, and to the release: ${screen}`,
    screen === "light" ? {} : long,
    async (t) => {
      const app = await visit(t, browser, site.url, options);
      const { page, report } = app;
      const { check, faults } = await inspector(page, screen);
      await app.drop(
        ...["junit.xml", "manual.csv", "screenshots", "requirements.csv", "testprint.toml"].map((path) => audit(path)),
      );
      await link(page, "Verified: 8 of 10 requirements").click();
      await app.button("Dismiss").click();
      await app.button("Justified 1").click();
      await app.button("With a deviation 1").click();
      assert.deepEqual(await shownIds(page), ["SRS-5", "SRS-7"]);

      await report.getByRole("link", { name: "test_time_remaining_is_rounded_down" }).first().click();
      await app.button("Export test").waitFor();
      await check("linked");
      await page.goBack();
      await report.getByText("2 shown").waitFor();
      await page.goForward();
      await report.getByRole("link", { name: "SRS-5 Time remaining" }).click();
      await page.locator(".entry:focus", { hasText: "SRS-5" }).waitFor();
      await check("requirements");

      if (screen === "phone") await link(page, "Tests").first().click();
      await app.button("Edit").click();
      await page.getByLabel("Release", { exact: true }).fill("2.4.0");
      await app.button("Save").click();
      await link(page, /2\.4\.0/).waitFor();
      await link(page, "Release report").click();
      await report.getByText("GO WITH RISKS").waitFor();
      await check("verification");
      await report.getByRole("searchbox").fill("battery");
      assert.deepEqual(await shownIds(page), ["SRS-3", "SRS-4"]);
      await report.getByRole("link", { name: "SRS-7" }).first().click();
      await page.locator(".entry:focus", { hasText: "SRS-7" }).waitFor();
      await page.goBack();
      await report.getByText("2 shown").waitFor();
      await page.getByLabel("Add every result as an appendix").check();
      assert.equal(pdf.images((await app.export("PDF")).path).length, 3);
      assert.deepEqual(faults, []);
    },
  );
}

test("a list comes before or after the results, gates their exports, and can be removed", async (t) => {
  const files = { "srs.csv": LIST, "twice.csv": `${LIST}\nSRS-2,Again`, "junit.xml": passing("SRS-1 stops") };
  const [app, work] = [await visit(t, browser, site.url), scratch(t, files)];
  const { page } = app;
  await app.pickFiles(work.path("srs.csv"));
  await app.button("List of requirements: 2 requirements").waitFor();
  await app.pickFiles(work.path("junit.xml"));
  await page.getByText("NOT VERIFIED").waitFor();
  await assertSameAsCli(app, work, ["export", "junit.xml", "--requirements", "srs.csv"], ["pdf", "json"]);

  await page.setInputFiles("#pick-requirements", work.path("twice.csv"));
  await page
    .getByRole("alert")
    .getByText(/twice\.csv.*SRS-2/)
    .waitFor();
  await app.button(/^List of requirements/).click();
  await page.getByRole("dialog").getByText("srs.csv").waitFor();
  await app.button("Remove").click();
  await page.locator(".named").getByText("PASSED").waitFor();
  await assertSameAsCli(app, work, ["export", "junit.xml"], ["json"]);
  await app.pickFiles(work.path("srs.csv"));
  await link(page, "Verified: 1 of 2 requirements").waitFor();
});

test("in a folder, only the settings make a file a list", async (t) => {
  const work = scratch(t, {
    "plain/junit.xml": passing("a"),
    "plain/requirements.csv": LIST,
    "plain/README.md": "## SRS-1 Stops",
    "named/junit.xml": passing("SRS-1 stops"),
    "named/docs/srs.csv": LIST,
    "named/testprint.toml": "requirements.files = 'docs/srs.csv'",
  });
  const app = await visit(t, browser, site.url);
  await app.pickFolder(work.path("plain"));
  await app.idle();
  assert.equal(await app.button(/^List of requirements/).count(), 0);
  await app.pickFolder(work.path("named"));
  await app.page.getByText("The list of requirements in srs.csv is in use.").waitFor();
  await link(app.page, "Verified: 1 of 2 requirements").waitFor();
  await assertSameAsCli(app, work, ["export", "named", "--config", "named/testprint.toml"], ["pdf"]);
});

test("10,000 requirements are filtered at once", long, async (t) => {
  const { list, junit } = manyRequirements(10_000, 2);
  const [app, work] = [await visit(t, browser, site.url), scratch(t, { "requirements.csv": list, "junit.xml": junit })];
  await app.pickFiles(work.path("junit.xml"), work.path("requirements.csv"));
  await link(app.page, "Verified: 9,900 of 10,000 requirements").click();
  const failed = app.report.locator("search button.b");
  const timed = () =>
    failed.evaluate(async (button) => {
      const start = performance.now();
      button.click();
      await new Promise((resume) => requestAnimationFrame(() => setTimeout(resume)));
      return Math.round(performance.now() - start);
    });
  const narrowing = await timed();
  assert.equal((await shownIds(app.page)).length, 100);
  t.diagnostic(`filtering took ${narrowing} ms, and showing all again ${await timed()} ms`);
  assert.equal((await shownIds(app.page)).length, 10_000);
});
