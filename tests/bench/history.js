// What the history is held to, with 1,000 executions of 5,000 tests in a suite.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { DatabaseSync } from "node:sqlite";

import { runId } from "../support/hosts.js";
import * as inputs from "./inputs.js";
import { figures, median } from "./measure.js";

const startOf = (number) => new Date(Date.UTC(2026, 0, 1, number)).toJSON();

/** Durations and failures differ each time, the first test always fails, and every tenth execution adds a test. */
function write(number) {
  const tests = inputs.tests(5000 + Math.floor(number / 10), number + 1);
  tests[0] = { ...tests[0], status: "failed" };
  inputs.junit("nightly.xml", tests);
  return resolve("nightly.xml");
}

/** Puts nine copies of each execution's rows before the first, which is quicker than publishing them. */
function makeTenTimesAsMany(server) {
  const database = new DatabaseSync(join(server.data, "testprint.sqlite"));
  database.exec(`
    CREATE TEMP TABLE originals AS SELECT * FROM executions WHERE name = 'Nightly';
    CREATE TEMP TABLE their_history AS SELECT history.* FROM history JOIN originals ON id = execution`);
  for (let copy = 1; copy < 10; copy++) {
    database.exec(`
      UPDATE originals SET id = 'exec_00000${copy}' || substr(id, 12), started_at = started_at - 1000 * 3600000;
      UPDATE their_history SET execution = 'exec_00000${copy}' || substr(execution, 12);
      INSERT INTO executions SELECT * FROM originals;
      INSERT INTO history SELECT * FROM their_history`);
  }
  database.close();
}

/** `timed(server, path)` times a request. The Worker gets fewer executions, as only its calls are counted. */
export async function history(server, name, row, timed) {
  const count = server.host === "serve" ? 1000 : 100;
  let last;
  for (let number = 0; number < count; number++) {
    const labels = new URLSearchParams({ name: "Nightly", branch: "main", commit: number, startedAt: startOf(number) });
    last = await server.post(readFileSync(write(number)), `${labels}`);
  }
  const paths = {
    "a test's history": `/api/runs/${runId(last, 2500)}/history/page`,
    "that of a test that has always failed": `/api/runs/${runId(last, 1)}/history/page`,
    "the suite's history": `/api/executions/${last}/history/page`,
  };
  const times = async () => {
    const all = [];
    for (const path of Object.values(paths)) all.push(figures(await timed(server, path)));
    return all.join("; ");
  };
  const title = `${name}: ${Object.keys(paths).join("; ")}, with ${count.toLocaleString("en")} executions of 5,000 tests`;
  row(title, await times(), server.host === "serve" ? "20 ms" : "");

  let number = count;
  async function run() {
    const [file, start] = [write(++number), performance.now()];
    const { stdout } = await server.publish([
      file,
      "--name",
      "Nightly",
      "--branch",
      "fix",
      "--started-at",
      startOf(number),
    ]);
    assert.match(stdout, /Compared with main/);
    return { seconds: (performance.now() - start) / 1000 };
  }
  row(`${name}: publishing 5,000 more tests, with their comparison`, figures(await median({ run, check() {} })));

  if (server.host === "serve") {
    makeTenTimesAsMany(server);
    return row(`${name}: the three histories with 10,000 executions`, await times(), "no more");
  }
  const calls = [];
  for (const path of Object.values(paths)) calls.push((await server.logged(() => server.bytes(path))).calls);
  row(`${name}: calls to D1 and R2 for the three histories`, calls.join("; "), "10");
}
