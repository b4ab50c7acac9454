// The app in the reader's language.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { visit, zone } from "../support/app.js";
import { failing, shop } from "../support/artifacts.js";
import { launch } from "../support/browser.js";
import { oneFile, serve } from "../support/site.js";
import { scratch } from "../support/testprint.js";
import { inspector } from "../support/views.js";

const browser = await launch();
after(() => browser.close());

test("it follows the browser, loads one language, and exports what the command does", async (t) => {
  const [site, box] = [await serve(), scratch(t, { "junit.xml": failing("adds") })];
  t.after(site.close);
  const app = await visit(t, browser, site.url, { locale: "de-DE" });
  const loaded = [];
  app.page.on("request", (request) => loaded.push(...(/[\w-]+(?=\.\w+\.(?:po|json)$)/.exec(request.url()) ?? [])));
  await app.page.reload();
  const { check, faults } = await inspector(app.page, "german");
  await app.button("Dateien auswählen").waitFor();
  await check("landing");
  await app.pickFiles(box.path("junit.xml"));
  await app.listed("1 Test");
  await app.openRun("adds");
  await app.report.getByRole("heading", { name: "Grund des Fehlschlags" }).waitFor();
  await check("run");
  box.export("junit.xml", "--language", "de", "--tz", zone, "--pdf", "cli.pdf");
  assert.ok((await app.export("PDF", "Exportieren")).bytes.equals(box.bytes("cli.pdf")));
  assert.deepEqual([loaded, faults], [["de", "de"], []]);
});

test("the one file takes a choice, and then shows no English word", async (t) => {
  const box = scratch(t, {
    "junit.xml": '<testsuite name="店"><testcase name="商品"><failure message="違う"/></testcase></testsuite>',
  });
  const app = await visit(t, browser, pathToFileURL(oneFile).href);
  await app.button("Language: English").click();
  await app.page.getByRole("combobox").selectOption("ja");
  await app.button("Save").click();
  await app.button("ファイルを選択").waitFor();
  await app.pickFiles(box.path("junit.xml"));
  await app.page.getByRole("link", { name: /商品/ }).click();
  await app.report.getByRole("heading", { name: "失敗の理由" }).waitFor();
  const words = (await app.page.locator("body").innerText()).match(/\b[A-Za-z]{3,}\b/g);
  assert.deepEqual(
    words.filter((word) => !/^(testprint|PDF|junit|xml|SHA|JST)$/.test(word)),
    [],
  );
});

test("the HTML report's filters work in another language", async (t) => {
  const box = scratch(t);
  box.export(shop("v1.1.0"), "--language", "de", "--html", "report.html");
  const { page, button } = await visit(t, browser, pathToFileURL(box.path("report.html")).href);
  await button("Übersprungen 1").click();
  assert.equal(await page.locator("output").first().textContent(), "1 angezeigt");
});
