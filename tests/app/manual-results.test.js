// A sheet of manual results counts where it is dropped by itself, and not inside a folder.

import { join } from "node:path";
import { after, test } from "node:test";
import { assertSameAsCli, visit } from "../support/app.js";
import { launch } from "../support/browser.js";
import { serve } from "../support/site.js";
import { root, scratch } from "../support/testprint.js";

const [browser, site] = await Promise.all([launch(), serve()]);
after(() => Promise.all([browser.close(), site.close()]));

const template = (name) => join(root, "examples/manual", name);

test("a workbook with its folder of screenshots gives the command's bytes", async (t) => {
  const app = await visit(t, browser, site.url);
  await app.drop(template("results.xlsx"), template("screenshots"));
  await app.idle();
  await assertSameAsCli(app, scratch(t), ["export", template("results.xlsx")], ["json"]);
});

test("a sheet with a loose screenshot shows it, and a sheet in a folder has to be named", async (t) => {
  const app = await visit(t, browser, site.url);
  await app.drop(template("results.csv"), template("screenshots/search.png"));
  await app.openRun("Search ignores case");
  await app.report.locator("img").first().waitFor();
  await app.drop(join(root, "examples/manual"));
  await app.page.getByRole("alert").getByText("results.csv and results.xlsx").waitFor();
});
