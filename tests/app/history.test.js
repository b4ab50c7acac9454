// The changes and the history of the executions that were dropped.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { assertSameAsCli, visit } from "../support/app.js";
import { launch } from "../support/browser.js";
import { labelsOf, writeHistory } from "../support/history.js";
import { serve } from "../support/site.js";
import { scratch } from "../support/testprint.js";
import { inspector } from "../support/views.js";

const [browser, site] = await Promise.all([launch(), serve()]);
after(() => Promise.all([browser.close(), site.close()]));

test("an execution is compared with the main branch's that were dropped, and its tests have their history", async (t) => {
  const [app, work] = [await visit(t, browser, site.url), scratch(t)];
  const { page, report } = app;
  const { check, faults } = await inspector(page, "light");
  writeHistory(work);
  work.export("pr.xml", ...labelsOf(13, "fix-cart"), "--json", "pr.json");
  const baselines = [7, 8, 12].map((day) => `main/${day}.json`);
  const tabs = page.getByRole("navigation", { name: "Reports" }).getByRole("link", { name: "Checkout" });
  for (const [index, file] of [...baselines, "pr.json"].entries()) {
    await app.pickFiles(work.path(file));
    await tabs.nth(index).waitFor();
    await app.idle();
  }
  await app.rows.filter({ hasText: "applies a voucher" }).getByText("STILL FAILING").waitFor();
  await page.getByRole("link", { name: /^1 new failure, 1 still failing, 1 fixed/ }).click();
  await report.getByText(/Failing since 8 Oct 2026/).waitFor();
  await check("changes");
  const args = ["export", "pr.json", ...baselines.flatMap((path) => ["--baseline", path])];
  await assertSameAsCli(app, work, args, ["pdf", "comment", "json"], "Export with changes");

  await page.getByRole("link", { name: "History" }).click();
  await report.getByRole("heading", { name: "Failing tests (2)" }).waitFor();
  await check("suite-history");
  await report.getByRole("link", { name: "applies a voucher" }).click();
  await report.getByRole("link", { name: /^7 Oct 2026 \(commit/ }).click();
  await tabs.first().and(page.locator("[aria-current]")).waitFor();
  await report.getByRole("heading", { name: "applies a voucher" }).waitFor();
  assert.deepEqual([await report.getByRole("heading", { name: "History" }).count(), faults], [0, []]);
});
