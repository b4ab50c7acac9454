// Lists of requirements in the npm package.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { read, releaseReport } from "../../wasm/dist/node.js";
import { passing } from "../support/artifacts.js";
import { audit } from "../support/audit.js";
import { now, scratch } from "../support/testprint.js";

const results = { path: "junit.xml", data: passing("SRS-1 stops") };
const requirements = { path: "srs.csv", data: "ID,Title\nSRS-1,Stops\nSRS-2,Logs" };
const labels = { release: "v1" };

test("an execution exports as the command does with --requirements", async (t) => {
  const [work, file] = [scratch(t), audit("requirements.csv")];
  const settings = readFileSync(audit("testprint.toml"), "utf8");
  const outputs = ["--pdf", "pdf", "--json", "json"];
  work.export(audit("junit.xml"), "--requirements", file, "--config", audit("testprint.toml"), ...outputs);
  const execution = await read(audit("junit.xml"), { requirements: file, settings, now });
  for (const format of ["pdf", "json"])
    assert.ok(work.bytes(format).equals((await execution.export(format, { now, tz: "UTC" })).bytes), format);
});

test("a program gets the verdict with the requirements", async () => {
  const execution = await read(results, { requirements });
  const { gate, badge, statuses } = await execution.verification();
  assert.deepEqual([execution.summary.status, gate, badge.label], ["passed", 1, "NOT VERIFIED"]);
  assert.deepEqual(
    statuses.map(({ status, count }) => `${status} ${count}`),
    ["uncovered 1", "verified 1"],
  );
  assert.equal((await (await read(results, { requirements, gateOnRequirements: false })).verification()).gate, 0);
  assert.equal(await (await read(results)).verification(), null);
});

test("a release takes its own list, or else that of its first execution, and never drops one that the settings name", async () => {
  const verdict = async (execution, options) =>
    (await releaseReport([execution], { ...labels, ...options }).data()).recommendation;
  const traced = await read(results, { labels, requirements, gateOnRequirements: false });
  assert.deepEqual([await verdict(traced), await verdict(traced, { requirements: [] })], ["no-go", "go"]);
  const named = await read(results, { labels, settings: "requirements.files = 'srs.csv'" });
  assert.equal(await verdict(named, { requirements }), "no-go");
  await assert.rejects(verdict(named), { code: "invalid-option", hint: /`requirements`/ });
});

test("a bad list fails the call that it is given to", async () => {
  const twice = { ...requirements, data: `${requirements.data}\nSRS-2,Again` };
  await assert.rejects(read(results, { requirements: twice }), {
    code: "malformed",
    file: "srs.csv",
    message: /SRS-2/,
  });
  await assert.rejects(read(results, { requirements: audit("absent.csv") }), { code: "io" });
});
