// Xray's evidence in JUnit. The fixture is from @xray-app/playwright-junit-reporter 0.14.0.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { passing, paths, png, python, warnings } from "../support/artifacts.js";
import { fixture, scratch } from "../support/testprint.js";

const evidence = (name, text) =>
  `<properties><property name="testrun_evidence"><item name="${name}">${text}</item></property></properties>`;

test("evidence is attached to its test, masked, and kept once", (t) => {
  const box = scratch(t, { "out/xray.xml": readFileSync(fixture("xray/playwright.xml")) });
  for (const input of ["out", "out/xray.xml"]) {
    const { runs, attachments } = box.data(input, "--bundle", "run.zip");
    assert.deepEqual(
      runs[0].attachments.map(({ name, mediaType }) => `${name} ${mediaType}`),
      ["cart image/png", "server.log text/plain"],
    );
    assert.deepEqual([runs[0].properties, paths(attachments)], [[{ name: "test_key", value: "SHOP-1" }], []]);
    python(box, 'import zipfile; zipfile.ZipFile("run.zip").extractall("run")');
    assert.equal(box.text(`run/${runs[0].attachments[1].path}`), "connecting with password=[masked]\n");
  }
});

test("evidence does not count against the limit on results, and other text still does", (t) => {
  const picture = Buffer.concat([png, Buffer.alloc(2 << 20)]);
  const lines = picture.toString("base64").replace(/.{76}/g, "$&\n");
  const box = scratch(t, {
    "testprint.toml": "limits.result-file-mib = 1",
    "a.xml": passing("a", `<system-out>${"x".repeat(10_000)}</system-out>${evidence("a.png", lines)}`),
    "b.xml": passing("b", `${evidence("a.png", lines)}<system-out>${"x".repeat(2 << 20)}</system-out>`),
  });
  assert.equal(box.data("a.xml").runs[0].attachments[0].size, picture.length);
  assert.match(box.run(["export", "b.xml"]).stderr, /larger than the limit of 1 MiB/);
});

test("an item that is not base64 is a missing attachment", (t) => {
  const data = scratch(t, { "a.xml": passing("a", evidence("cart.png", "???")) }).data("a.xml");
  assert.match(warnings(data), /cart\.png/);
});
