import { last, occurrences, tally } from "../summary.js";

export const name = "Go";
export const needs = { debian: ["golang-go", "gotestsum"] };
export const version = "go version";
export const command = "gotestsum --format testname --junitfile junit.xml --jsonfile go-test.json --packages ./...";
export const reporters = { gotestsum: "junit.xml", json: "go-test.json" };

export function counts(output) {
  const counts = tally(last(output, /^DONE .*/gm), { failing: /(\d+) failure/g, skipped: /(\d+) skipped/g });
  // The summary counts each attempt, and each rerun follows a failed one.
  const reruns = occurrences(output, /^(PASS|FAIL) .* \(re-run \d+\)/gm);
  return counts && { ...counts, passed: occurrences(output, /^PASS \S+\.Test/gm), failing: counts.failing - reruns };
}
