import { last, tally } from "../summary.js";

export const name = "Vitest";
export const needs = { npm: ["vitest@5.1.2", "@vitest/coverage-v8@5.1.2", "allure-vitest@3.12.2"] };
export const version = "vitest --version";
export const command = "vitest run";
export const reporters = { junit: "junit.xml", allure: "allure-results", json: "vitest.json" };

export function counts(output) {
  const summary = last(output, /^ +Tests {2}.*/gm);
  const counts = tally(summary, { passed: /(\d+) (?:passed|expected fail)/g, failing: /(\d+) failed/g });
  // A test that never ended is in the total, and in no category.
  const total = Number(summary?.match(/\((\d+)\)/)?.[1] ?? 0);
  return counts && { ...counts, skipped: total - counts.passed - counts.failing };
}
