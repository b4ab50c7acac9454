// The npm package's `testprint` command, which starts the binary of the platform's package.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { failing } from "../support/artifacts.js";
import { binary, environment, root, scratch } from "../support/testprint.js";

const command = "node_modules/testprint/dist/command.js";
const platformPackage = `@testprint/cli-${process.platform}-${process.arch}`;

/** `prelude` runs before the command. */
function install(t, prelude, { withBinary = true } = {}) {
  const box = scratch(t, { "prelude.cjs": prelude, "a b.xml": failing("pays") });
  for (const file of ["package.json", "dist/command.js"]) {
    cpSync(join(root, "wasm", file), box.path(`node_modules/testprint/${file}`));
  }
  if (withBinary) {
    box.write(`node_modules/${platformPackage}/package.json`, "{}");
    symlinkSync(binary, box.path(`node_modules/${platformPackage}/testprint`));
  }
  const start = (how, args, options) =>
    how(process.execPath, ["--require", "./prelude.cjs", command, ...args], {
      cwd: box.folder,
      env: environment,
      ...options,
    });
  return { box, start, run: (args, input) => start(spawnSync, args, { encoding: "utf8", input }) };
}

for (const [node, prelude] of Object.entries({ "this Node": "", "without execve": "delete process.execve;" })) {
  describe(node, () => {
    test("arguments, input, output and exit status pass through", (t) => {
      const { box, run } = install(t, prelude);
      for (const args of [
        ["export", "a b.xml", "--json", "-", "--gate"],
        ["export", "-", "--json", "-"],
        ["export", "missing.xml"],
      ]) {
        const [own, direct] = [run(args, failing("orders")), box.run(args, { input: failing("orders") })];
        assert.deepEqual([own.status, own.stdout, own.stderr], [direct.status, direct.stdout, direct.stderr]);
      }
    });

    for (const signal of ["SIGINT", "SIGTERM"]) {
      test(`a job that ${signal} cancels still gets its report`, async (t) => {
        const { box, start } = install(t, prelude);
        const tests = ["sh", "-c", "cp 'a b.xml' out.xml; echo started; exec sleep 60"];
        const child = start(spawn, ["run", "--results", "out.xml", "--json", "out.json", "--", ...tests]);
        await once(child.stdout, "data");
        child.kill(signal);
        assert.deepEqual(await once(child, "exit"), [3, null]);
        assert.equal(JSON.parse(box.text("out.json")).data.status, "cancelled");
      });
    }
  });
}

test("a binary that was left out is named, and so is a platform that has none", (t) => {
  const leftOut = install(t, "", { withBinary: false }).run(["--version"]);
  assert.equal(leftOut.status, 2);
  assert.match(leftOut.stderr, new RegExp(`^error: the package ${platformPackage}, .*\n next: .*--omit=optional`));

  const unknown = install(t, 'Object.defineProperty(process, "arch", { value: "s390x" });').run(["--version"]);
  assert.equal(unknown.status, 2);
  assert.match(unknown.stderr, /^error: there is no testprint command for \w+-s390x\n next: .*library/);
});
