import { last, tally } from "../summary.js";

export const name = "Jest";
export const needs = {
  npm: ["jest@30.5.2", "jest-junit@17.0.0", "jest-ctrf-json-reporter@0.0.11", "allure-jest@3.13.0"],
};
export const version = "jest --version";
export const command = "jest --json --outputFile=jest.json";
export const reporters = {
  "jest-junit": "junit.xml",
  "jest-junit-with-suite-errors": {
    path: "junit.xml",
    command: "env JEST_JUNIT_REPORT_TEST_SUITE_ERRORS=true jest",
    alternative: true,
  },
  ctrf: "ctrf",
  allure: "allure-results",
  json: "jest.json",
};
export const counts = (output) =>
  tally(last(output, /^Tests: .*/gm), {
    passed: /(\d+) passed/g,
    failing: /(\d+) failed/g,
    skipped: /(\d+) (?:skipped|todo)/g,
  });
