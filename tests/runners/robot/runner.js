import { last, tally } from "../summary.js";

export const name = "Robot Framework";
export const needs = { pip: ["robotframework==7.5.1", "allure-robotframework==2.16.2"] };
export const version = "python -c 'import robot; print(robot.get_version())'";
export const command =
  "robot --xunit xunit.xml --listener allure_robotframework:allure-results --log NONE --report NONE";
export const reporters = { xunit: "xunit.xml", allure: "allure-results", output: "output.xml" };
export const counts = (output) =>
  tally(last(output, /^\d+ tests?, \d+ passed.*(?=\n=+\nOutput:)/gm), {
    passed: /(\d+) passed/g,
    failing: /(\d+) failed/g,
    skipped: /(\d+) skipped/g,
  });
