// Runs each recipe of docs/runners.md with the real runner, on one test that passes and one that fails.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { test } from "node:test";
import { runners } from "../runners/runners.js";
import { blocks } from "../support/manual.js";
import { realProject } from "../support/real-runner.js";
import { skipUnless } from "../support/skips.js";

const onDebian = skipUnless(existsSync("/etc/debian_version"), "their runners are installed from Debian's packages");

/** The recordings' settings name every reporter. A user has those of a new project. */
const plainSettings = {
  playwright: { "playwright.config.js": 'module.exports = { reporter: "html" };' },
  jest: { "jest.config.js": "module.exports = {};" },
  vitest: { "vitest.config.js": "export default { test: { globals: true } };" },
};

for (const [index, { code, note }] of blocks("docs/runners.md", "sh").entries()) {
  if (note.startsWith("not run")) continue;
  const runner = runners.find(({ id }) => note === `with ${id}`);
  test(`recipe ${index + 1}, ${note}`, runner.needs.debian ? onDebian : {}, async (t) => {
    const failure = runner.cases.find(({ id }) => id === "failure");
    const sources = { ...runner.base, [runner.file]: failure.source, ...failure.files, ...plainSettings[runner.id] };
    const files = Object.fromEntries(Object.entries(sources).map(([path, text]) => [path, `${text.trim()}\n`]));
    const box = realProject(t, { name: runner.id, needs: runner.needs, files, variables: await runner.start?.() });
    const { status, output } = await box.bash(`${runner.build ?? ""}\n${code}`);
    assert.equal(status, 1, output);
    assert.match(output, /^2 tests: 1 passed, 1 failed\b/m);
    assert.doesNotMatch(output, /^warning:/m);
    assert.match(box.shell("pdftotext report.pdf -").stdout, /FAILED/);
  });
}
