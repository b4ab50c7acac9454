import { last, tally } from "../summary.js";

export const name = "cucumber-js";
export const needs = { npm: ["@cucumber/cucumber@13.3.0", "allure-cucumberjs@3.12.2"] };
export const version = "cucumber-js --version";
export const command = `cucumber-js -f summary -f json:cucumber.json -f junit:junit.xml -f message:messages.ndjson \
  -f allure-cucumberjs/reporter:allure.log`;
export const reporters = {
  json: "cucumber.json",
  junit: "junit.xml",
  allure: "allure-results",
  message: "messages.ndjson",
};
export const counts = (output) =>
  tally(last(output, /^\d+ scenarios?\b.*/gm), {
    passed: /(\d+) passed/g,
    failing: /(\d+) (?:failed|undefined|ambiguous|pending)/g,
    skipped: /(\d+) skipped/g,
  });
