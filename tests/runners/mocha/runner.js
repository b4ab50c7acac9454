import { last, tally } from "../summary.js";

export const name = "Mocha";
export const needs = {
  // mocha-junit-reporter does not load in Mocha 12.
  npm: [
    "mocha@11.8.0",
    "mocha-junit-reporter@2.2.1",
    "mocha-ctrf-json-reporter@0.0.11",
    "allure-mocha@3.12.2",
    "mochawesome@7.1.4",
  ],
};
export const version = "mocha --version";
export const command = "mocha";

// Mocha takes one reporter at a time.
const alone = (path, reporter, rest) => ({ path, command: `mocha --reporter ${reporter}`, ...rest });
export const reporters = {
  xunit: alone("xunit.xml", "xunit -O output=xunit.xml", { alternative: true }),
  "mocha-junit-reporter": alone("test-results.xml", "mocha-junit-reporter"),
  "mocha-junit-reporter-with-pending": alone("test-results.xml", "mocha-junit-reporter -O includePending=true", {
    alternative: true,
  }),
  allure: alone("allure-results", "allure-mocha"),
  ctrf: alone("ctrf", "mocha-ctrf-json-reporter"),
  json: alone("mocha.json", "json -O output=mocha.json"),
  mochawesome: alone("mochawesome-report", "mochawesome -O html=false"),
  tap: alone("mocha.tap", "tap >mocha.tap"),
};
export const counts = (output) =>
  tally(last(output, /^ {2}\d+ passing.*(\n {2}\d+ \w+)*/gm), {
    passed: /(\d+) passing/g,
    failing: /(\d+) failing/g,
    skipped: /(\d+) pending/g,
  });
