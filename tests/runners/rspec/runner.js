import { last, tally } from "../summary.js";

export const name = "RSpec";
export const needs = { debian: ["ruby-rspec", "ruby-rspec-junit-formatter"] };
export const version = "rspec --version";
export const command = "rspec -f progress -f RspecJunitFormatter -o rspec.xml -f json -o rspec.json";
export const reporters = { rspec_junit_formatter: "rspec.xml", json: "rspec.json" };
export const counts = (output) =>
  tally(last(output, /^\d+ examples?, .*/gm), {
    total: /(\d+) example/g,
    failing: /(\d+) failure/g,
    skipped: /(\d+) pending/g,
  });
