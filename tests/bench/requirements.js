// The rows of the verification report. The peer, reqcov, finds its links in the tests' source, so it gets that too.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { install } from "../runners/install.js";
import * as pdf from "../support/pdf.js";
import { binary } from "../support/testprint.js";
import { program } from "./measure.js";

const TESTS_PER_FILE = 100;
const repeat = (count, write) => Array.from({ length: count }, (_, index) => write(index)).join("\n");

/** Ten tests for each requirement but the last, of which one in a hundred fails. */
export function writeProject(count) {
  const requirement = (index) =>
    `## SRS-${index + 1} — Order ${index} is charged once\nThe shop shall charge the total of order ${index} exactly once, and send a receipt.\n`;
  writeFileSync("requirements.md", repeat(count, requirement));
  mkdirSync("tests");
  const [id, cases] = [(test) => `SRS-${1 + (test % (count - 1))}`, []];
  for (let file = 0; file < (count * 10) / TESTS_PER_FILE; file++) {
    const each = (write) => repeat(TESTS_PER_FILE, (index) => write(file * TESTS_PER_FILE + index));
    const source = each((test) => `@pytest.mark.req("${id(test)}")\ndef test_order_${test}():\n    pass\n`);
    writeFileSync(`tests/test_shop_${file}.py`, source);
    const failure = (test) =>
      test % 100 === 7 ? `<failure message="assert ${test} == 0">AssertionError</failure>` : "";
    const property = (test) => `<properties><property name="requirement" value="${id(test)}"/></properties>`;
    cases.push(
      each(
        (test) =>
          `<testcase classname="tests.test_shop_${file}" name="test_order_${test}" time="0.012">${property(test)}${failure(test)}</testcase>`,
      ),
    );
  }
  writeFileSync(
    "junit.xml",
    `<testsuite name="pytest" timestamp="2026-10-01T09:00:00Z">${cases.join("\n")}</testsuite>`,
  );
}

const hasLast = (count) => (file) => assert.ok(pdf.text(file).includes(`SRS-${count}`));

function own(count) {
  writeProject(count);
  const command = [binary, "export", "junit.xml", "--requirements", "requirements.md", "--pdf", "out.pdf"];
  return program("testprint", command, "out.pdf", hasLast(count));
}

function reqcov(count) {
  const { home } = install("reqcov-0.3.1", { pip: ["reqcov==0.3.1"] });
  const rules = { min_test_coverage: 0, fail_on_failing_tests: false };
  const settings = {
    version: 1,
    requirements: ["requirements.md"],
    tests: ["tests/*.py"],
    junit: ["junit.xml"],
    rules,
  };
  writeFileSync("reqcov.yml", JSON.stringify(settings));
  const command = [join(home, "venv/bin/reqcov"), "check", "--quiet", "--format", "pdf", "--out", "peer"];
  return program("reqcov", command, "peer", (folder) => hasLast(count)(join(folder, "matrix.pdf")));
}

export const rows = {
  "1,000 requirements, 10,000 tests to PDF": () => [own(1000), reqcov(1000)],
  "10,000 requirements, 100,000 tests to PDF": () => [own(10_000)],
};
