// Baselines in the npm package.

import assert from "node:assert/strict";
import { test } from "node:test";
import { read } from "../../wasm/dist/node.js";
import { days, namesOf, writeHistory } from "../support/history.js";
import { now, scratch } from "../support/testprint.js";

test("an execution is compared as by the command", async (t) => {
  const work = scratch(t);
  writeHistory(work);
  const formats = ["pdf", "html", "comment", "json", "xlsx"];
  work.export("pr.xml", "--baseline", "main", ...formats.flatMap((format) => [`--${format}`, format]));
  const baseline = await Promise.all(days.map((day) => read(work.path(`main/${day}.json`))));
  const execution = await read(work.path("pr.xml"), { now });
  for (const format of formats) {
    assert.ok(work.bytes(format).equals((await execution.export(format, { baseline, now, tz: "UTC" })).bytes), format);
  }
  assert.deepEqual(namesOf((await execution.data({ baseline: baseline[11] })).changes.new), ["adds to the cart"]);
  const gates = [
    execution.changes(baseline),
    execution.changes(execution),
    execution.changes(),
    baseline[11].changes(baseline[10]),
  ];
  assert.deepEqual(
    (await Promise.all(gates)).map(({ gate }) => gate),
    [1, 0, 1, 0],
  );
  await assert.rejects(execution.changes("main/1.json"), { code: "invalid-option" });
});
