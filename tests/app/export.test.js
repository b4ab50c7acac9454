// What the app downloads is what the CLI writes.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { assertSameAsCli, visit, zone } from "../support/app.js";
import { failing, pack, passing, shop } from "../support/artifacts.js";
import { launch } from "../support/browser.js";
import { builtSite, serve } from "../support/site.js";
import { fixture, scratch } from "../support/testprint.js";

const [browser, site] = await Promise.all([launch(), serve()]);
after(() => Promise.all([browser.close(), site.close()]));

const formats = ["junit", "json", "pdf", "html", "bundle"];

test("a dropped folder exports as its zip does in the CLI, whole and test by test", async (t) => {
  const [app, work] = [await visit(t, browser, site.url), scratch(t)];
  const args = ["export", pack(work, shop("v1.1.0"), "zip")];
  await app.drop(shop("v1.1.0"));
  await assertSameAsCli(app, work, args, formats);

  const row = app.rows.first();
  const [run, title] = [await row.getAttribute("data-run"), await row.locator("strong").textContent()];
  await assertSameAsCli(app, work, [...args, "--test", run], formats, `Export ${title}`);
  await row.click();
  await assertSameAsCli(app, work, [...args, "--test", run], ["json"], "Export test");
});

test("shards, labels, settings and a logo", async (t) => {
  const app = await visit(t, browser, site.url);
  const work = scratch(t, {
    "1/junit.xml": passing("a"),
    "2/junit.xml": failing("order 4711"),
    "testprint.toml": "[brand]\nname = 'Acme'\nlogo = 'logo.png'\n[mask]\npatterns = ['order (\\d+)']",
    "logo.png": readFileSync(fixture("images/rgb.png")),
  });
  await app.drop(work.path("1"), work.path("2"));
  assert.deepEqual(await app.listed("1 of 2 tests"), ["order 4711"]);
  await app.drop(work.path("testprint.toml"), work.path("logo.png"));
  await app.rows.getByText("order [masked]").waitFor();
  await app.button("Edit").click();
  const labels = { name: "Nightly", release: "v3", environment: "QA" };
  for (const [label, value] of Object.entries(labels)) await app.page.getByRole("textbox", { name: label }).fill(value);
  await app.button("Save").click();
  await app.page.getByRole("heading", { name: "Nightly" }).waitFor();
  const flags = Object.entries(labels).flatMap(([label, value]) => [`--${label}`, value]);
  await assertSameAsCli(app, work, ["export", "1", "2", ...flags], ["json", "pdf"]);
  assert.equal((await app.saved(() => app.button("Download PDF").click())).name, "nightly-v3.pdf");
});

test("several executions give the release and management reports", async (t) => {
  const [app, work] = [await visit(t, browser, site.url), scratch(t)];
  const bundles = ["v1.0.0", "v1.1.0"].map((release) => {
    work.export(shop(release), "--bundle", `${release}.zip`);
    return work.path(`${release}.zip`);
  });
  await app.drop(...bundles);
  await app.page.getByRole("link", { name: "Release report" }).click();
  await app.report.getByText("NO-GO").first().waitFor();
  await assertSameAsCli(app, work, ["release", "--release", "v1.1.0", ...bundles], ["json", "pdf", "html"]);
  await app.page.getByLabel("Against").selectOption("v1.1.0");
  await app.report.getByText("a release cannot be compared with itself").waitFor();

  await app.page.getByRole("link", { name: "Management report" }).click();
  await app.page.getByLabel("List every test").check();
  await assertSameAsCli(app, work, ["management", "--appendix", ...bundles], ["json", "junit", "pdf", "html"]);
});

test("the executions of one release can be read each on its own", async (t) => {
  const app = await visit(t, browser, site.url);
  const work = scratch(t, { "in/a.xml": failing("a"), "in/b.xml": passing("b"), "in/notes.txt": "Two nights." });
  await app.drop(work.path("in"));
  await app.button("Edit").click();
  await app.button("Read each on its own").click();
  await app.page.getByRole("link", { name: "Management report" }).waitFor();
  assert.equal(await app.page.getByRole("link", { name: "Test run" }).count(), 2);
});

test("a double click downloads once", async (t) => {
  const app = await visit(t, browser, site.url);
  const names = [];
  app.page.on("download", (download) => names.push(download.suggestedFilename()));
  await app.pickFiles(scratch(t, { "a.xml": passing("a") }).path("a.xml"));
  await app.saved(() => app.button("Download PDF").dblclick());
  await app.idle();
  await app.export("json");
  assert.deepEqual(names, ["test-run.pdf", "test-run.json"]);
});

test("a failed export says why and downloads nothing, and works once the cause is gone", async (t) => {
  const own = await serve();
  t.after(own.close);
  const asset = (start) => `/assets/${readdirSync(join(builtSite, "assets")).find((name) => name.startsWith(start))}`;
  own.changes.set(asset("full"), null).set(asset("NotoSansThai"), null);
  const [app, work] = [await visit(t, browser, own.url), scratch(t, { "a.xml": passing("สวัสดี") })];
  let downloads = 0;
  app.page.on("download", () => {
    downloads += 1;
  });
  await app.pickFiles(work.path("a.xml"));
  assert.deepEqual(await app.listed("1 test"), ["สวัสดี"]);
  for (const missing of ["full", "NotoSansThai"]) {
    await app.button("Download PDF").click();
    await app.page
      .getByRole("alert")
      .getByText(new RegExp(`^${missing}.* could not be loaded`))
      .waitFor();
    own.changes.delete(asset(missing));
  }
  await assertSameAsCli(app, work, ["export", "a.xml"], ["pdf"]);
  assert.equal(downloads, 1);
});

test("a PDF with data is the command's, and opens as results", async (t) => {
  const [app, work] = [await visit(t, browser, site.url), scratch(t, { "junit.xml": failing("pays") })];
  work.export("junit.xml", "--embed", "--tz", zone, "--pdf", "r.pdf");
  await app.drop(work.path("junit.xml"));
  assert.ok((await app.export("PDF with data")).bytes.equals(work.bytes("r.pdf")));

  const other = await visit(t, browser, site.url);
  await other.drop(work.path("r.pdf"));
  work.export("r.pdf", "--tz", zone, "--junit", "again.xml");
  assert.ok((await other.export("junit")).bytes.equals(work.bytes("again.xml")));
});
