// The example of a verification report, and a large list with its results.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./testprint.js";

export const audit = (path = "") => join(root, "examples/audit", path);

/** The example's settings as a server takes them, without the path of the list. */
export const auditSettings = readFileSync(audit("testprint.toml"), "utf8").replace(/^files = .*\n/m, "");

/** A list of `count` requirements, and JUnit with `each` tests for every one. Of each hundred, the last one fails. */
export function manyRequirements(count, each = 1) {
  const numbers = Array.from({ length: count }, (_, at) => at + 1);
  const row = (number) => `SRS-${number},Handles order ${number},The software shall handle order ${number} as agreed.`;
  const tests = (number) =>
    Array.from({ length: each }, (_, at) => {
      const failure = number % 100 === 0 && at === 0 ? '<failure message="wrong"/>' : "";
      return `<testcase classname="shop.module${number % 97}" name="SRS-${number} holds in case ${at}">${failure}</testcase>`;
    });
  return {
    list: ["ID,Title,Description", ...numbers.map(row)].join("\n"),
    junit: `<testsuite name="all">${numbers.flatMap(tests).join("\n")}</testsuite>`,
  };
}
