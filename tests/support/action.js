// Runs the GitHub Action's steps from action.yml, as GitHub's runner does.

import { execFile } from "node:child_process";
import YAML from "yaml";

import { read } from "./manual.js";
import { root, shellEnvironment } from "./testprint.js";

export const action = YAML.parse(read("action.yml"));

/** Gives the last step's result, with the `summary` and the `outputs` that it wrote. `context` has values of expressions. */
export async function use(box, inputs, variables = {}, context = {}) {
  const values = { "github.action_repository": "acme/testprint", "github.action_ref": "v1.2.3", ...context };
  const evaluate = (text) => text.replace(/^\$\{\{ (.*) \}\}$/, (_, expression) => values[expression] ?? "");
  for (const [name, input] of Object.entries(action.inputs))
    values[`inputs.${name}`] = inputs[name] ?? evaluate(input.default ?? "");
  const files = { GITHUB_OUTPUT: "runner/output", GITHUB_STEP_SUMMARY: "runner/summary", GITHUB_PATH: "runner/path" };
  const env = { ...shellEnvironment, GITHUB_ACTION_PATH: root, RUNNER_TEMP: box.path("runner"), ...variables };
  for (const [name, path] of Object.entries(files)) {
    box.write(path, "");
    env[name] = box.path(path);
  }
  let result;
  for (const step of action.runs.steps) {
    const own = Object.entries(step.env).map(([name, text]) => [name, evaluate(text)]);
    const PATH = box.text(files.GITHUB_PATH).replaceAll("\n", ":") + env.PATH;
    result = await bash(step.run, { cwd: box.folder, env: { ...env, ...Object.fromEntries(own), PATH } });
    if (result.status !== 0) break;
  }
  return { ...result, summary: box.text(files.GITHUB_STEP_SUMMARY), outputs: box.text(files.GITHUB_OUTPUT) };
}

/** It does not block, as a test may serve what the script asks for. */
export const bash = (script, options) =>
  new Promise((resolve) =>
    execFile("bash", ["--noprofile", "--norc", "-eo", "pipefail", "-c", script], options, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    ),
  );
