// Lists the runners. Each folder here has a `runner.js`, which says how to run one, and a `suites.js` with its cases.
//
// runner.js exports:
//   name       As the manual calls it.
//   needs      `{ npm, pip, debian }`, each a list of packages. Debian's versions are those of its release.
//   version    A shell command that prints the version.
//   build      Optional. A shell command to run before the tests.
//   start      Optional. Starts what the tests need, and gives their environment variables.
//   command    The shell command that runs the tests with every reporter.
//   reporters  By name: the path that it writes, or an object with that `path` and any of these:
//                read: false        testprint does not read the format.
//                alternative: true  Nobody uses it beside the others, so it is no part of the whole artifact.
//                countsSteps: true  What the runner counts as tests are the steps that have no target.
//                command            It needs a run of its own, with this command.
//   counts     Takes the console's output. Gives `{ passed, failing, skipped }`, or nothing if it has no summary.
//
// suites.js exports:
//   base       Files by path, for every case. They hold a test that passes.
//   file       The path of a case's `source`.
//   cases      By name: the source, or an object with any of these:
//                source, args  `args` follow the command.
//                files         Further files by path. `null` removes one of `base`.
//                rest          Paths that the run also leaves, and that belong to the whole artifact.
//              A test that creates the file `running` gets Ctrl-C.

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";

export const recorded = join(import.meta.dirname, "recorded");

export const runners = await Promise.all(
  readdirSync(import.meta.dirname)
    .filter((id) => existsSync(join(import.meta.dirname, id, "runner.js")))
    .map(load),
);

async function load(id) {
  const runner = { id, ...(await import(`./${id}/runner.js`)), ...(await import(`./${id}/suites.js`)) };
  return { ...runner, reporters: expand(runner.reporters, "path"), cases: expand(runner.cases, "source") };
}

/** Makes a list of an object whose values may be a string that stands for `{ [key]: string }`. */
function expand(entries, key) {
  return Object.entries(entries).map(([id, value]) => ({
    id,
    ...(typeof value === "string" ? { [key]: value } : value),
  }));
}
