#!/usr/bin/env node
// The package's `testprint` command. It starts the native binary, which npm installs as an optional dependency.

import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";
import { isatty } from "node:tty";

const isWindows = process.platform === "win32";
const binary = findBinary();
const args = process.argv.slice(2);

// With Node out of the way, signals and the exit status need no forwarding. Node 20 and Windows cannot do this.
if (!isWindows) process.execve?.(binary, [binary, ...args], process.env);

const child = spawn(binary, args, { stdio: "inherit" });
// A terminal sends Ctrl-C to the binary too, and test runners take a second one as the order to stop without a report.
process.on("SIGINT", () => isWindows || isatty(0) || child.kill("SIGINT"));
for (const signal of ["SIGTERM", "SIGHUP"] as const) process.on(signal, () => child.kill(signal));
child.on("error", (error) => fail(`cannot start ${binary}: ${error.message}`));
child.on("exit", (status, signal) => process.exit(signal ? 128 + constants.signals[signal] : status));

function findBinary(): string {
  const require = createRequire(import.meta.url);
  const platform = `${process.platform}-${process.arch}`;
  const name = `@testprint/cli-${platform}`;
  try {
    return require.resolve(`${name}/testprint${isWindows ? ".exe" : ""}`);
  } catch {
    fail(
      name in require("../package.json").optionalDependencies
        ? `the package ${name}, which holds the command, is not installed\n next: install again without --omit=optional, and do not copy node_modules from another system`
        : `there is no testprint command for ${platform}\n next: build one with \`cargo install\`, or import the library, which works everywhere`,
    );
  }
}

function fail(message: string): never {
  console.error(`error: ${message}`);
  process.exit(2);
}
