import { last, tally } from "../summary.js";

export const name = "node --test";
export const needs = {};
export const version = "node --version";
export const command = `node --test --test-concurrency=1 \
  --test-reporter=spec --test-reporter-destination=stdout \
  --test-reporter=junit --test-reporter-destination=junit.xml \
  --test-reporter=tap --test-reporter-destination=results.tap`;
export const reporters = { junit: "junit.xml", tap: "results.tap" };

// A test that timed out, or that its parent did not wait for, is "cancelled", and fails the run.
export const counts = (output) =>
  tally(last(output, /^ℹ tests \d+(\nℹ .*)+/gm), {
    passed: /pass (\d+)/g,
    failing: /(?:fail|cancelled) (\d+)/g,
    skipped: /(?:skipped|todo) (\d+)/g,
  });
