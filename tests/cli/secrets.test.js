import assert from "node:assert/strict";
import { test } from "node:test";

import { attaching, passing, python, unzip } from "../support/artifacts.js";
import { long } from "../support/skips.js";
import { binary, scratch } from "../support/testprint.js";

const failure = (text) => `<failure>${text}</failure>`;

test("the values of the environment's secret variables are masked", (t) => {
  const box = scratch(t, { "a.xml": passing("a", failure("sent v4lue-0f-env from shop")) });
  const { stdout } = box.run(["export", "a.xml", "--json", "-"], {
    env: { DEPLOY_TOKEN: "v4lue-0f-env", APP: "shop" },
  });
  assert.equal(JSON.parse(stdout).data.runs[0].failure.trace, "sent [masked] from shop");
});

test("a column of passwords is masked in a CSV file and in the test that attached it", (t) => {
  const own = attaching("a", "users.csv").replace("</testcase>", `${failure("tulip refused")}</testcase>`);
  const box = scratch(t, {
    "out/a.xml": own,
    "out/b.xml": passing("b", failure("tulip wilted")),
    "out/users.csv": "user,password\nada,tulip\n",
  });
  const { runs } = box.data("out", "--bundle", "run.zip");
  assert.deepEqual(
    runs.map((run) => run.failure.trace),
    ["[masked] refused", "tulip wilted"],
  );
  assert.equal(`${unzip(box, "run.zip").get("users.csv").bytes}`, "user,password\nada,[masked]\n");
});

test("a column of passwords is masked in a Cucumber table and in its scenario", (t) => {
  for (const name of ["these users", "I enter"]) {
    const rows = [{ cells: ["user", "password"] }, { cells: ["ada", "tulip"] }];
    const steps = [{ keyword: "Given ", name, rows, result: { status: "failed", error_message: "tulip refused" } }];
    const feature = { uri: "a.feature", keyword: "Feature", name: "a", elements: [{ name: "b", steps }] };
    const box = scratch(t, { "a.json": JSON.stringify([feature]) });
    box.export("a.json", "--bundle", "run.zip");
    const text = [...unzip(box, "run.zip").values()].map((entry) => entry.bytes).join();
    assert.ok(text.includes("[masked] refused") && !text.includes("tulip"), text);
  }
});

/** The peak of memory in bytes, and the processor time in seconds. */
function measured(box, input) {
  const code = `
import resource, subprocess
subprocess.run(sys.argv[1:], check=True, capture_output=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(json.dumps([used.ru_maxrss * (1 if sys.platform == "darwin" else 1024), used.ru_utime]))`;
  return JSON.parse(python(box, code, binary, "export", input, "--json", "out.json"));
}

test("many long secrets take less than four times their size", long, (t) => {
  const token = (number) => `${number}x7`.repeat(240).slice(0, 720);
  const cases = Array.from({ length: 20_000 }, (_, number) => {
    return `<testcase name="${number}"><system-out>token=${token(number)}</system-out></testcase>`;
  });
  const box = scratch(t, { "many.xml": `<testsuite name="a">${cases.join("")}</testsuite>` });
  const [peak] = measured(box, "many.xml");
  assert.ok(!box.text("out.json").includes("x7"));
  // A debug build's own code takes tens of megabytes.
  box.write("one.xml", `<testsuite name="a">${cases[0]}</testsuite>`);
  const [least] = measured(box, "one.xml");
  assert.ok(peak - least < 4 * box.bytes("many.xml").length, `${peak} against ${least}`);
});

test("a line of repeated names takes time in proportion to its length", long, (t) => {
  const box = scratch(t);
  for (const unit of ["token:(", "cookie:a=;", "|Authorization", "password,", "-----BEGIN PRIVATE KEY-----"]) {
    const [shorter, longer] = [25_000, 200_000].map((length) => {
      box.write("a.xml", passing("a", failure(unit.repeat(length / unit.length))));
      return measured(box, "a.xml")[1];
    });
    assert.ok(longer < 16 * shorter + 0.2, `${unit}: ${shorter} s, then ${longer} s`);
  }
});
