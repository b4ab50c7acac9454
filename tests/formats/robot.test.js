// Runs each major version of Robot Framework, and reads what it wrote.

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { test } from "node:test";
import { allSteps, realProject } from "../support/real-runner.js";
import { long } from "../support/skips.js";
import { fixture } from "../support/testprint.js";

function project(t, version) {
  const box = realProject(t, {
    name: `robot-${version}`,
    needs: { pip: [`robotframework==${version}`] },
    folder: "robot",
  });
  copyFileSync(fixture("images/rgb.png"), box.path("rgb.png"));
  return box;
}

const outline = (run) => allSteps(run).map(({ status, title }) => `${status} ${title}`);

for (const [version, options] of [
  ["3.2.2", {}],
  ["4.1.3", long],
  ["5.0.1", long],
  ["6.1.1", long],
  ["7.5.1", {}],
]) {
  test(`Robot ${version}: keywords, screenshots, secrets and a merged re-run`, options, async (t) => {
    const box = project(t, version);
    await box.bash("robot shop.robot");
    const json = box.export("output.xml", "--json", "-").stdout;
    const { runs, release, warnings, startedAt } = JSON.parse(json).data;
    const [signsIn, addsUp, , typo] = runs;
    assert.deepEqual([release, warnings], ["2.4", []]);
    assert.ok(Math.abs(Date.parse(startedAt) - Date.now()) < 600_000, startedAt);
    assert.deepEqual([signsIn.status, signsIn.className, signsIn.file], ["passed", "Shop", "shop.robot"]);
    assert.deepEqual([signsIn.tags, signsIn.narrative.markdown], [["smoke", "SRS-12"], "A known buyer can sign in."]);
    const titles = `Sign In As, Input Text, Input Password, Set Variable, Capture Page Screenshot, FOR, ITERATION, Log, ITERATION, \
Log, Run Keyword And Expect Error`;
    assert.deepEqual(
      outline(signsIn),
      titles.split(", ").map((title) => `PASS ${title}`),
    );
    assert.deepEqual(
      allSteps(signsIn)
        .filter(({ title }) => title === "Log")
        .map(({ actual }) => actual),
      ["radish", "leek"],
    );
    const size = box.bytes("rgb.png").length;
    assert.deepEqual(
      [signsIn.steps[2], addsUp.steps[0]].map((step) => step.attachments[0].size),
      [size, size],
    );
    assert.deepEqual([addsUp.failure.class, typo.failure.class], ["assertion", "other"]);
    assert.doesNotMatch(json, /marigold|sweetpea|foxglove|larkspur/);

    await box.bash(
      "robot --rerunfailed output.xml -o rerun.xml shop.robot; rebot --merge -o merged.xml output.xml rerun.xml",
    );
    const merged = box.data(".");
    assert.deepEqual(
      merged.runs.map(({ status, attempts }) => [status, attempts.length]),
      [
        ["passed", 0],
        ["failed", 1],
        ["warning", 1],
        ["failed", 1],
      ],
    );
    assert.equal(merged.runs[2].attempts[0].failure.message, "the first try fails");
    assert.deepEqual(
      merged.sources.map(({ path, state }) => `${path} ${state}`),
      ["merged.xml read", "output.xml duplicate", "rerun.xml duplicate"],
    );
  });
}

test("Robot's control structures are steps, without the branches that were not taken", async (t) => {
  const box = project(t, "7.5.1");
  await box.bash("robot structures.robot");
  const titles = ["ELSE", "Log", "WHILE", "ITERATION", "BREAK", "TRY", "Log"];
  assert.deepEqual(
    outline(box.data("output.xml").runs[0]),
    titles.map((title) => `PASS ${title}`),
  );
});

test("two runs of the same Robot tests both count, and a dry run proves nothing", async (t) => {
  const box = project(t, "7.5.1");
  await box.bash(
    "robot -d runs/a structures.robot; robot -d runs/b structures.robot; robot --dryrun -d dry -t 'Adds Up' shop.robot",
  );
  assert.equal(box.data("runs").counts.passed, 2);
  assert.equal(box.run(["export", "dry", "--gate"]).status, 3);
});

test("a merged re-run passes although a suite's teardown failed the first time", async (t) => {
  const box = project(t, "7.5.1");
  const teardown = "Suite Teardown    Should Be True    os.path.exists('again')";
  box.write(
    "a.robot",
    `*** Settings ***\n${teardown}\n*** Test Cases ***\nA\n    No Operation\nB\n    Should Be True    os.path.exists('again')\n`,
  );
  await box.bash(
    "robot -d out a.robot; touch again; robot -d out -o rerun.xml a.robot; cd out; rebot --merge -o merged.xml output.xml rerun.xml",
  );
  const { status, counts } = box.data("out");
  assert.deepEqual([status, counts.total, counts.warnings], ["passed", 2, 2]);
});
