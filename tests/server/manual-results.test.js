// A sheet of manual results through `publish`, and as a request's body.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { eachHost } from "../support/hosts.js";
import { root, scratch } from "../support/testprint.js";

const workbook = join(root, "examples/manual/results.xlsx");

eachHost((server) => {
  test("a workbook is published with the id that the command gives it", async (t) => {
    const box = scratch(t, { "results.xlsx": readFileSync(workbook) });
    assert.equal((await server.publish([workbook])).id, box.data(workbook).id);
    assert.equal(await server.post(box.bytes("results.xlsx"), "filename=results.xlsx"), box.data("results.xlsx").id);
  });
});
