// The GitHub Action: its steps are taken from action.yml, and run as GitHub's runner does.

import assert from "node:assert/strict";
import { existsSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { test } from "node:test";
import YAML from "yaml";

import { action, use } from "../support/action.js";
import { failing, passing } from "../support/artifacts.js";
import { blocks } from "../support/manual.js";
import { binary, root, scratch } from "../support/testprint.js";

test("every input reaches the script as a variable, and none as its text", () => {
  for (const step of action.runs.steps) assert.doesNotMatch(step.run, /\$\{\{/);
  const passed = Object.entries(action.runs.steps.at(-1).env).filter(([name]) => name.startsWith("INPUT_"));
  const wanted = Object.keys(action.inputs).map((name) => [
    `INPUT_${name.toUpperCase().replace("-", "_")}`,
    `\${{ inputs.${name} }}`,
  ]);
  assert.deepEqual(passed, wanted);
});

test("it writes the summary and the result, and gates unless told not to", async (t) => {
  const box = scratch(t, { "good.xml": passing("digs"), "bad.xml": failing("sows") });
  for (const [inputs, status, result, said] of [
    [{ results: "good.xml" }, 0, "passed", /passed/i],
    [{ results: "good.xml\r\n\r\n  bad.xml\r\n" }, 1, "failed", /sows/],
    [{ results: "bad.xml", gate: "false", markdown: "own.md" }, 0, "failed", /sows/],
    [{ results: "bad.xml", summary: "false" }, 1, "failed", /^$/],
    [{ results: "goo*.xml", "expect-shards": "2" }, 3, "inconclusive", /1 of 2 expected shards/],
    [{ results: "none-*.xml", "exit-code": "137" }, 1, "failed", /status 137/],
  ]) {
    const step = await use(box, inputs);
    assert.deepEqual([step.status, step.outputs], [status, `result=${result}\n`], step.stderr);
    assert.match(step.summary, said);
  }
});

test("bad input fails the step, even with no gate", async (t) => {
  const box = scratch(t, { "good.xml": passing("digs") });
  for (const inputs of [{ results: "none-*.xml" }, { results: " \n" }, { "min-tests": "many" }, { gate: "no" }]) {
    const { status, stdout, outputs } = await use(box, { results: "good.xml", gate: "false", ...inputs });
    assert.deepEqual([status, outputs], [2, ""], JSON.stringify(inputs));
    assert.match(stdout, /^::error title=testprint::/m);
  }
});

test("awkward inputs stay data", async (t) => {
  const awkward = `"; touch a; $(touch b) \`touch c\` '$HOME' \\ * é`;
  const files = [`${awkward}.xml`, "--pdf=d", "[x].xml", "two words 1.xml", "two words 2.xml"];
  const box = scratch(t, {
    "x.xml": failing("x"),
    ...Object.fromEntries(files.map((name, index) => [name, passing(index)])),
  });
  const { status, stdout, stderr } = await use(box, {
    results: [...files.slice(0, 3), "two words *.xml"].join("\n"),
    json: `-${awkward}.json`,
    name: `${awkward}\n::error::e`,
    release: "--help",
    arguments: `--plan=${awkward}\n--device\nPixel 8`,
  });
  assert.equal(status, 0, stderr);
  const { data } = JSON.parse(box.text(`-${awkward}.json`));
  assert.deepEqual(
    [data.counts.passed, data.name, data.release, data.plan, data.device],
    [5, `${awkward}\n::error::e`, "--help", awkward, "Pixel 8"],
  );
  assert.deepEqual(readdirSync(box.folder).sort(), [...files, `-${awkward}.json`, "runner", "x.xml"].sort());
  assert.doesNotMatch(stdout + stderr, /^\s*::/m);
});

test("it installs what the release workflow packs, unless that is damaged", async (t) => {
  const box = scratch(t, { "good.xml": passing("digs"), "THIRD-PARTY.txt": "" });
  const downloads = "acme/testprint/releases/download/v1.2.3";
  // A script that calls the binary packs much more quickly than the binary itself.
  box.write("built/testprint", `#!/bin/sh\nexec '${binary}' "$@"`);
  const packed = box.shell(
    `set -e; chmod +x built/testprint; ln -s "$1"/{examples,LICENSE-*} .
    "$1/scripts/pack-binary.sh" built x86_64-unknown-linux-musl
    mkdir -p "$2"; mv out/packages/* "$2"; cd "$2"; shasum -a 256 testprint-* > SHA256SUMS`,
    root,
    downloads,
  );
  assert.equal(packed.status, 0, packed.stderr);
  const others = process.env.PATH.split(":").filter(
    (folder) => folder !== dirname(binary) && !existsSync(`${folder}/testprint`),
  );
  const runner = {
    PATH: others.join(":"),
    RUNNER_OS: "Linux",
    RUNNER_ARCH: "X64",
    GITHUB_SERVER_URL: `file://${box.folder}`,
  };
  assert.equal((await use(box, { results: "good.xml" }, runner)).outputs, "result=passed\n");
  box.write(`${downloads}/testprint-x86_64-unknown-linux-musl.tar.gz`, "an error page");
  const { status, stdout } = await use(box, { results: "good.xml" }, runner);
  assert.deepEqual([status, /is damaged/.test(stdout)], [2, true]);
});

test("the manual's workflow uses it rightly", async (t) => {
  const { steps } = YAML.parse(blocks("docs/ci.md", "yaml")[0].code);
  const inputs = steps.find((step) => step.uses?.includes("/testprint@")).with;
  for (const name of Object.keys(inputs)) assert.ok(name in action.inputs, name);
  const box = scratch(t, { "test-results/junit.xml": failing("sows") });
  assert.equal((await use(box, { ...inputs, "exit-code": "1" })).status, 1);
  assert.match(box.text(inputs.pdf), /^%PDF/);
});
