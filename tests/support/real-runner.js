// A scratch project in which a real test runner runs.

import { execFile } from "node:child_process";
import { cpSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { install } from "../runners/install.js";
import { binary, root, scratch } from "./testprint.js";

/** Installs `needs` under `name`. `folder` is a folder in `tests/formats` whose files the project starts with. */
export function realProject(t, { name, needs, files = {}, folder, variables = {} }) {
  const { home, env } = install(name, needs);
  const box = scratch(t, files);
  if (folder) cpSync(join(root, "tests/formats", folder), box.folder, { recursive: true });
  if (needs.npm) symlinkSync(join(home, "node_modules"), box.path("node_modules"));
  const options = { cwd: box.folder, env: { ...env, ...variables, PATH: `${dirname(binary)}:${env.PATH}` } };
  /** Runs Bash, and gives `{ status, output }`. It does not block, as a test may serve what the runner asks for. */
  const bash = (script) =>
    new Promise((resolve) =>
      execFile("bash", ["--norc", "-c", `exec 2>&1 </dev/null\n${script}`], options, (error, output) =>
        resolve({ status: error ? error.code : 0, output }),
      ),
    );
  return { ...box, bash };
}

/** Every step of a run, parents first. */
export const allSteps = ({ steps }) => steps.flatMap((step) => [step, ...allSteps(step)]);
