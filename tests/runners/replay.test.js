// Gives testprint only the files that real runners left, and compares its gate and counts with the runners' own.
// `./task record` makes the recordings. exceptions.js lists what a file cannot show.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { describe, test } from "node:test";
import { binary, environment, root, scratch } from "../support/testprint.js";
import { exceptions } from "./exceptions.js";
import { recorded, runners } from "./runners.js";

const passingJunit = { "other.xml": '<testsuite name="other"><testcase classname="other" name="other"/></testsuite>' };

const replays = runners.flatMap((runner) => {
  const manifest = JSON.parse(readFileSync(join(recorded, runner.id, "manifest.json"), "utf8"));
  return runner.cases.flatMap(({ id }) => replaysOf(runner, id, manifest.cases[id]));
});

describe("the gate and the counts agree with the runner's", { concurrency: availableParallelism() }, () => {
  for (const { name, folders, beside, green, counts, countsSteps, warns, differs } of replays) {
    test(name, async (t) => {
      const input = scratch(t, beside);
      for (const folder of folders) cpSync(folder, input.folder, { recursive: true });
      const actual = await gate(input.folder, countsSteps);
      const said = `gate ${actual.status}\n${actual.stderr}`;
      assert([0, 1, 2, 3].includes(actual.status), said);
      if (differs === "gate") return assert.notEqual(actual.status === 0, green, `the exception is stale: ${said}`);
      assert.equal(actual.status === 0, green, `expected ${green ? "green" : "not green"}, got ${said}`);
      if (warns) assert.match(actual.stderr, /^warning/im);
      if (differs === "counts") assert.notDeepEqual(actual.counts, counts, "the exception is stale");
      else if (counts) assert.deepEqual(actual.counts, counts);
    });
  }
});

test("at least 200 recordings are held to both the gate and the counts", () => {
  assert(replays.filter(({ whole, counts, differs }) => !whole && counts && !differs).length >= 200);
});

test("each exception names one recording", () => {
  const names = exceptions.flatMap(({ runner, reporter, cases }) => cases.map((id) => `${runner}/${id}/${reporter}`));
  const known = new Set(replays.map(({ name }) => name));
  // Deleting a name also finds one that is listed twice.
  assert.deepEqual(
    names.filter((name) => !known.delete(name)),
    [],
  );
});

test("the manual lists each reporter that has an exception", () => {
  const section = readFileSync(join(root, "docs/verdicts.md"), "utf8").split("## What a file does not show\n")[1];
  const rows = section.split("\n## ")[0].matchAll(/^\|(.*?)\|(.*?)\|/gm);
  const listed = [...rows].flatMap(([, runner, reporters]) =>
    [...reporters.matchAll(/`(.*?)`/g)].map(([, reporter]) => `${runner.trim()}: ${reporter}`),
  );
  const needed = exceptions.map(
    ({ runner, reporter }) => `${runners.find(({ id }) => id === runner).name}: ${reporter}`,
  );
  assert.deepEqual(
    needed.filter((row) => !listed.includes(row)),
    [],
  );
});

/** One replay for each reporter of a recorded run, and one for its whole artifact. */
function replaysOf(runner, id, { status, counts }) {
  const existing = (folder) => [join(recorded, runner.id, id, folder)].filter(existsSync);
  // A run in which no test was executed is never green, whatever the runner says.
  const green = status === 0 && counts?.passed > 0;
  const each = runner.reporters.map(({ id: reporter, read = true, alternative, countsSteps }) => {
    const folders = existing(reporter);
    const exception = exceptions.find((e) => e.runner === runner.id && e.reporter === reporter && e.cases.includes(id));
    const replay = { name: `${runner.id}/${id}/${reporter}`, folders, alternative, differs: exception?.differs, green };
    if (folders.length === 0) return replay;
    return read
      ? { ...replay, counts, countsSteps }
      : { ...replay, beside: passingJunit, green: status === 0, warns: status === 0 };
  });
  if (runner.reporters.length === 1) return each;

  const parts = each.filter(({ folders, alternative }) => folders.length > 0 && !alternative);
  const read = parts.filter(({ beside }) => !beside);
  // Bad news in one file is enough, so one file can spoil a green run, and only all of them can hide a red one.
  const misleads = ({ differs }) => differs === "gate";
  if (green ? parts.some(misleads) : read.length > 0 && parts.every(misleads)) return each;
  const whole = {
    name: `${runner.id}/${id}, the whole artifact`,
    whole: true,
    countsSteps: read.some(({ countsSteps }) => countsSteps),
    folders: [...parts.flatMap(({ folders }) => folders), ...existing("rest")],
    green,
    // Where the files contradict each other, either count is right.
    counts: read.length > 0 && !read.some(({ differs }) => differs) ? counts : null,
  };
  return [...each, whole];
}

function stepCounts(runs) {
  const steps = runs.flatMap((run) => run.steps).filter((step) => !step.target);
  const [passed, failing, skipped] = ["PASS", "FAIL", "SKIP"].map(
    (word) => steps.filter(({ status }) => status === word).length,
  );
  // A test without steps comes from another format, and should have been merged.
  return { passed, failing, skipped: skipped + runs.filter((run) => run.steps.length === 0).length };
}

function gate(folder, countsSteps) {
  return new Promise((resolve) => {
    execFile(binary, ["export", folder, "--gate", "--json", "-"], { env: environment }, (error, stdout, stderr) => {
      const { counts = {}, runs = [] } = stdout ? JSON.parse(stdout).data : {};
      const { passed = 0, failed = 0, broken = 0, notCounted = 0 } = counts;
      resolve({
        status: error ? error.code : 0,
        stderr,
        counts: countsSteps ? stepCounts(runs) : { passed, failing: failed + broken, skipped: notCounted },
      });
    });
  });
}
