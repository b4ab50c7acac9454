import { tally } from "../summary.js";

export const name = "Playwright";
export const needs = {
  npm: ["@playwright/test@1.66.1", "allure-playwright@3.12.2", "playwright-ctrf-json-reporter@0.0.29"],
};
export const version = "playwright --version";
export const command = "playwright test";
export const reporters = {
  html: "playwright-report",
  blob: "blob-report",
  json: "results.json",
  junit: "junit.xml",
  "junit-with-retries": { path: "junit-with-retries.xml", alternative: true },
  allure: "allure-results",
  ctrf: "ctrf",
};
export const counts = (output) =>
  tally(output.match(/^ {2}\d+ (passed|flaky|failed|skipped|interrupted|did not run).*/gm)?.join("\n"), {
    passed: /(\d+) (?:passed|flaky)/g,
    failing: /(\d+) failed/g,
    skipped: /(\d+) (?:skipped|interrupted|did not run)/g,
  });
