// A scratch folder with a report, a certificate authority and two signers, and the commands to sign and check.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { after } from "node:test";

import { AUTHORITY, EC, keyring } from "./keys.js";
import { python } from "./sheets.js";
import { binary, environment, scratch } from "./testprint.js";

const SETTINGS = `
[document.sign-off]
prepared = "Test engineer"
reviewed = ["Test lead", "Safety officer"]
approved = "Quality manager"
`;

/** For all tests of a file. `report.pdf` has a sign-off block, and `plain.pdf` has none. */
export function signingDesk({ reviewerKey = EC("P-256") } = {}) {
  const box = scratch(
    { after },
    { "junit.xml": '<testsuite name="pump"><testcase name="stops"/></testsuite>', "block.toml": SETTINGS },
  );
  box.export("junit.xml", "--pdf", "plain.pdf");
  box.export("junit.xml", "--config", "block.toml", "--pdf", "report.pdf");
  const keys = keyring(box);
  keys.issue("root", "Company root", { extensions: AUTHORITY });
  keys.issue("reviewer", "Test lead", { issuer: "root", key: reviewerKey });
  keys.issue("approver", "品質管理者", { issuer: "root" });

  /** Does not block, so that a server in this process can answer. */
  const start = ([program, ...args]) =>
    new Promise((resolve) =>
      execFile(program, args, { cwd: box.folder, env: environment }, (error, stdout, stderr) =>
        resolve({ status: error ? error.code : 0, stdout, stderr }),
      ),
    );
  const signArgs = (pdf, id, meaning, out) => [
    "sign",
    pdf,
    "--key",
    `${id}.key`,
    "--cert",
    `${id}.pem`,
    "--meaning",
    meaning,
    "--out",
    out,
  ];
  const succeeded = (result) => {
    assert.equal(result.status, 0, result.stderr);
    return result.stdout;
  };
  return {
    ...box,
    ...keys,
    trySign: (pdf, id, meaning, out) => box.run(signArgs(pdf, id, meaning, out)),
    /** Gives what the command printed. */
    sign: (pdf, id, meaning, out) => succeeded(box.run(signArgs(pdf, id, meaning, out))),
    signWithTimestamp: (pdf, id, meaning, out, url) =>
      start([binary, ...signArgs(pdf, id, meaning, out), "--timestamp", url]),
    /** Gives the findings, with `exit` and the printed `text`. It trusts the root unless `args` name others. */
    verify(pdf, ...args) {
      const trust = args.includes("--trust") ? [] : ["--trust", "root.pem"];
      const { status, stdout, stderr } = box.run(["verify", pdf, ...trust, ...args, "--json", "-"]);
      assert.notEqual(stdout, "", stderr);
      return { ...JSON.parse(stdout).data, exit: status, text: stderr };
    },
    /** Runs the jobs that tests/python/pyhanko_jobs.py describes, in one process, and gives what they print. */
    pyhanko: async (...jobs) => succeeded(await start(python("pyhanko_jobs.py", JSON.stringify(jobs)))),
  };
}
