// Runs what the pages in docs/ say. docs/development.md tells how to mark a block that cannot be run.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import YAML from "yaml";

import { failing, pack, passing } from "../support/artifacts.js";
import { blocks, outputPattern, pages, read } from "../support/manual.js";
import { binary, environment, root, scratch } from "../support/testprint.js";

/** The only programs that a block can call beside testprint, so that none installs, deploys or sends anything. */
const PROGRAMS = ["bash", "cat", "cp", "gzip", "mkdir", "openssl", "tar"];

/** A user's project, with the files that the manual speaks of. Its `npx` stands in for a test runner. */
function project(t, outcome = passing) {
  const results = passing("places an order");
  const box = scratch(t, {
    ...Object.fromEntries(["junit.xml", "results/junit.xml", "test-results/junit.xml"].map((path) => [path, results])),
    "extra.xml": passing("pays"),
    "next.xml": outcome("places an order"),
    "bin/npx":
      "#!/usr/bin/env bash\ncp next.xml test-results/junit.xml\nmkdir -p playwright-report\ncp next.xml playwright-report",
  });
  const packed = (folder, format, name) =>
    renameSync(box.path(pack(box, folder, format).split("/").at(-1)), box.path(name));
  for (const shard of [1, 2, 3, 4]) {
    const cases = Array.from({ length: 75 }, (_, index) => `<testcase name="${shard}.${index}"/>`);
    box.write(`shard-${shard}/junit.xml`, `<testsuite name="shard">${cases.join("")}</testsuite>`);
    packed(`shard-${shard}`, "zip", `shard-${shard}.zip`);
  }
  packed("shard-2", "gztar", "shard-2.tar.gz");
  packed("results", "zip", "artifact.zip");
  packed("results", "tar", "results.tar");
  symlinkSync(join(root, "examples"), box.path("examples"));
  symlinkSync(binary, box.path("bin/testprint"));
  chmodSync(box.path("bin/npx"), 0o755);
  for (const path of box
    .shell('type -P "$@"', ...PROGRAMS)
    .stdout.trim()
    .split("\n")) {
    symlinkSync(path, box.path(`bin/${path.split("/").at(-1)}`));
  }
  mkdirSync(box.path("home"));
  const env = { ...environment, PATH: box.path("bin"), HOME: box.path("home") };
  const options = { cwd: box.folder, env, encoding: "utf8", timeout: 120_000 };
  return { ...box, script: (code) => spawnSync("bash", ["--norc", "-e", "-o", "pipefail", "-c", code], options) };
}

for (const page of pages) {
  const runnable = blocks(page, "sh").filter(({ note }) => !/^(not run: |with )/.test(note));
  if (runnable.length === 0) continue;
  test(`the commands in ${page}`, (t) => {
    const box = project(t);
    for (const { code, note, output } of runnable) {
      assert.doesNotMatch(code, /--server\b|testprint serve\b/, `${page}: mark this block as not run`);
      const { status, stdout } = box.script(`exec 2>&1\n${code}`);
      assert.equal(status, Number(/^exits with (\d+)$/.exec(note)?.[1] ?? 0), `${code}\n${stdout}`);
      if (output) assert.match(stdout, outputPattern(output));
    }
  });
}

test("each CI recipe gates, and writes the files that it publishes", (t) => {
  const [gitlab, azure] = blocks("docs/ci.md", "yaml")
    .slice(1)
    .map(({ code }) => YAML.parse(code));
  const [{ code: jenkins }] = blocks("docs/ci.md", "groovy");
  for (const [script, junit] of [
    [gitlab.tests.script.join("\n"), gitlab.tests.artifacts.reports.junit],
    [/sh '(.*)'/.exec(jenkins)[1], /testResults: '(.*?)'/.exec(jenkins)[1]],
    [azure.steps[0].bash, azure.steps[1].inputs.testResultsFiles],
  ]) {
    const box = project(t, failing);
    assert.equal(box.script(script).status, 1, script);
    assert.match(box.text(junit), /<failure/);
    assert.match(box.text("reports/report.pdf"), /^%PDF/);
  }
});

test("the manual's JSON and settings are accepted", (t) => {
  const box = scratch(t, { "a.json": blocks("docs/json.md", "json").at(-1).code, "logo.png": "" });
  for (const page of ["settings", "masking", "release", "limits"]) {
    box.write("testprint.toml", blocks(`docs/${page}.md`, "toml").at(-1).code);
    assert.equal(box.data("a.json").runs[0].failure.class, "assertion");
  }
});

test("the manual's links lead to a file, and to a heading in it", () => {
  const anchor = (heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-");
  for (const page of ["README.md", ...pages]) {
    for (const [link, path, heading] of read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]+))?\)/g)) {
      const target = path ? join(page, "..", path) : page;
      assert.ok(existsSync(join(root, target)), `${page}: ${link}`);
      if (heading)
        assert.ok(
          read(target)
            .match(/(?<=^#+ ).*/gm)
            .map(anchor)
            .includes(heading),
          `${page}: ${link}`,
        );
    }
  }
});

test("docs/cli.md names every command and option", (t) => {
  const [box, page] = [scratch(t), read("docs/cli.md")];
  const commands = box.run(["--help"]).stdout.match(/(?<=^ {2})(?!help)[a-z]+/gm);
  assert.ok(commands.includes("export"));
  for (const command of commands) {
    const options = box.run([command, "--help"]).stdout.match(/(?<=^ +(-\w, )?)--[a-z-]+/gm);
    for (const name of [`testprint ${command}`, ...options]) assert.match(page, new RegExp(`\`${name}[ \`]`), command);
  }
});

test("Bash completes commands, options and their values", (t) => {
  const script = `source <(testprint completions bash)
    COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
    _testprint testprint "\${COMP_WORDS[COMP_CWORD]}" "\${COMP_WORDS[COMP_CWORD - 1]}"; echo "\${COMPREPLY[@]}"`;
  const box = scratch(t);
  const complete = (line) => box.shell(script, ...line.split(" ")).stdout.trim();
  const lines = ["testprint rel", "testprint export --pd", "testprint export --evidence f"];
  assert.deepEqual(lines.map(complete), ["release", "--pdf", "failed"]);
});
