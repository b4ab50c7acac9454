import { last, tally } from "../summary.js";

export const name = "NUnit 2";
export const needs = { debian: ["nunit-console", "libnunit-cil-dev", "mono-mcs"] };
export const version = "dpkg-query --show nunit-console";
export const build = "mcs -target:library -r:/usr/lib/cli/nunit.framework-2.6.3/nunit.framework.dll -out:Demo.dll *.cs";
export const command = "nunit-console -nologo Demo.dll";
export const reporters = { xml: "TestResult.xml" };

// The tests that it counts as run include the inconclusive ones, and not the invalid ones.
export function counts(output) {
  const summary = last(output, /^Tests run: .*\n.*/gm);
  const run = tally(summary, {
    total: /Tests run: (\d+)/g,
    failing: /(?:Errors|Failures): (\d+)/g,
    skipped: /Inconclusive: (\d+)/g,
  });
  const rest = tally(summary, {
    total: /Not run: (\d+)/g,
    failing: /Invalid: (\d+)/g,
    skipped: /(?:Ignored|Skipped): (\d+)/g,
  });
  return run && { passed: run.passed, failing: run.failing + rest.failing, skipped: run.skipped + rest.skipped };
}
