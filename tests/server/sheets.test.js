// A server's sheets are the command's.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { zone } from "../support/app.js";
import { shop } from "../support/artifacts.js";
import { launch } from "../support/browser.js";
import { visitServer } from "../support/hosted.js";
import { eachHost, longOnWorker, runId } from "../support/hosts.js";
import { scratch } from "../support/testprint.js";

const browser = await launch();
after(() => browser.close());

eachHost((server) => {
  test("every report has the sheets that the command writes", async (t) => {
    const box = scratch(t);
    let id;
    for (const release of ["v1.0.0", "v1.1.0"]) {
      ({ id } = await server.publish([shop(release), "--release", release]));
      box.export(shop(release), "--release", release, "--bundle", `in/${release}.zip`);
    }
    const execution = ["export", shop("v1.1.0"), "--release", "v1.1.0"];
    for (const [path, command] of [
      [`executions/${id}`, execution],
      [`runs/${runId(id, 9)}`, [...execution, "--test", runId(id, 9)]],
      ["releases/v1.1.0", ["release", "--release", "v1.1.0", "in"]],
      ["management", ["management", "in"]],
    ]) {
      const outputs = ["--xlsx", "report.xlsx", "--csv", "report.csv"];
      const { status, stderr } = box.run([...command, ...outputs, "--tz", "Asia/Tokyo", "--base-url", server.url]);
      assert.equal(status, 0, stderr);
      for (const file of ["report.csv", "report.xlsx"]) {
        const served = await server.bytes(`/api/${path}/${file}?tz=Asia/Tokyo`);
        assert.ok(served.equals(box.bytes(file)), `${path}/${file} differs`);
      }
    }
  });
});

eachHost((server) => {
  test("the app's menu downloads an execution's sheets", async (t) => {
    const { id } = await server.publish([shop("v1.1.0")]);
    const app = await visitServer(t, browser, server, { key: server.admin, address: `#/suites/${id}` });
    for (const format of ["xlsx", "csv"]) {
      const { name, bytes } = await app.export(format);
      assert.equal(name, `${id}.${format}`);
      assert.ok(bytes.equals(await server.bytes(`/api/executions/${id}/report.${format}?tz=${zone}`)), name);
    }
  });
}, longOnWorker);
