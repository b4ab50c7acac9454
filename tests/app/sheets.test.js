// The sheets that the app downloads are what the CLI writes.

import { after, test } from "node:test";
import { assertSameAsCli, visit } from "../support/app.js";
import { pack, shop } from "../support/artifacts.js";
import { launch } from "../support/browser.js";
import { serve } from "../support/site.js";
import { scratch } from "../support/testprint.js";

const [browser, site] = await Promise.all([launch(), serve()]);
after(() => Promise.all([browser.close(), site.close()]));

const formats = ["xlsx", "csv"];

test("the sheets of an execution and of one test", async (t) => {
  const [app, work] = [await visit(t, browser, site.url), scratch(t)];
  const args = ["export", pack(work, shop("v1.1.0"), "zip")];
  await app.drop(shop("v1.1.0"));
  await assertSameAsCli(app, work, args, formats);
  const row = app.rows.first();
  const [run, title] = [await row.getAttribute("data-run"), await row.locator("strong").textContent()];
  await assertSameAsCli(app, work, [...args, "--test", run], formats, `Export ${title}`);
});

test("the sheets of the release and management reports", async (t) => {
  const [app, work] = [await visit(t, browser, site.url), scratch(t)];
  const bundles = ["v1.0.0", "v1.1.0"].map((release) => {
    work.export(shop(release), "--bundle", `${release}.zip`);
    return work.path(`${release}.zip`);
  });
  await app.drop(...bundles);
  await app.page.getByRole("link", { name: "Release report" }).click();
  await app.report.getByText("NO-GO").first().waitFor();
  await assertSameAsCli(app, work, ["release", "--release", "v1.1.0", ...bundles], formats);
  await app.page.getByRole("link", { name: "Management report" }).click();
  await app.page.getByLabel("List every test").waitFor();
  await assertSameAsCli(app, work, ["management", ...bundles], formats);
});
