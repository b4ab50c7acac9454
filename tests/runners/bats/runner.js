import { last, occurrences, tally } from "../summary.js";

export const name = "Bats";
export const needs = { debian: ["bats"] };
export const version = "bats --version";
export const command = "env TERM=dumb bats --pretty test";
export const reporters = {
  junit: { path: "junit.xml", command: "bats --formatter junit test >junit.xml" },
  // Bats has one formatter at a time.
  tap: { path: "results.tap", command: "bats --formatter tap test >results.tap", alternative: true },
};

export function counts(output) {
  const counts = tally(last(output, /^\d+ tests?, .*/gm), {
    failing: /(\d+) (?:failure|timed out)/g,
    skipped: /(\d+) (?:skipped|not run)/g,
  });
  // Passes cannot be had by subtraction: the failures include those of hooks, and the total does not.
  return counts && { ...counts, passed: occurrences(output, /✓/g) };
}
