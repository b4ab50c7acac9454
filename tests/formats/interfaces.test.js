// Every format gives the command's results through the npm package, the app and both servers.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { assertSameAsCli, visit } from "../support/app.js";
import { launch } from "../support/browser.js";
import { eachHost } from "../support/hosts.js";
import * as pdf from "../support/pdf.js";
import { serve } from "../support/site.js";
import { fixture, now, scratch } from "../support/testprint.js";

const report = fixture("playwright-report");
const samples = readdirSync(fixture("formats")).map((name) => fixture(`formats/${name}`));
const outcomes = ({ runs }) => runs.map(({ name, status, steps }) => [name, status, steps.length]);

test("the npm package reads each format, and writes a trace's frames as the command does", async (t) => {
  const [box, testprint] = [scratch(t), await import("../../wasm/dist/node.js")];
  const exported = async (input, format) =>
    Buffer.from((await (await testprint.read(input, { now })).export(format, { now, tz: "UTC" })).bytes);
  for (const sample of samples) {
    assert.deepEqual(JSON.parse(await exported(sample, "json")).data.runs, box.data(sample).runs, sample);
  }
  box.export(report, "--pdf", "cli.pdf");
  assert.ok((await exported(report, "pdf")).equals(box.bytes("cli.pdf")));
});

test("the app takes Playwright's report folder, although its first module cannot read it", async (t) => {
  const [browser, site] = await Promise.all([launch(), serve()]);
  after(() => Promise.all([browser.close(), site.close()]));
  const app = await visit(t, browser, site.url);
  await app.drop(report);
  await app.idle();
  await app.openRun("adds up the total");
  await app.page.waitForFunction(() => document.querySelector("article img")?.naturalWidth === 800);
  await assertSameAsCli(app, scratch(t), ["export", report], ["pdf", "json"]);
});

eachHost((server) => {
  test("a file of each format can be posted", async (t) => {
    const box = scratch(t);
    for (const sample of [...samples, `${report}/index.html`]) {
      box.write("alone", readFileSync(sample));
      const id = await server.post(box.bytes("alone"));
      const { data } = await server.json(`/api/executions/${id}/export.json`);
      assert.deepEqual(outcomes(data), outcomes(box.data("alone")), sample);
    }
  });

  test("a published Playwright report has its frames, and is still offered as a page", async (t) => {
    const box = scratch(t);
    const { id } = await server.publish([report]);
    box.write("served.pdf", await server.bytes(`/api/executions/${id}/report.pdf`));
    box.export(report, "--pdf", "cli.pdf");
    assert.ok(pdf.images(box.path("cli.pdf")).length >= 6);
    assert.equal(pdf.images(box.path("served.pdf")).length, pdf.images(box.path("cli.pdf")).length);
    const { reports } = await server.json(`/api/executions/${id}/files`);
    assert.match(reports[0].url, /index\.html$/);
  });
});
