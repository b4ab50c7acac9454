// The rows of run.js that sign a PDF and check it.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { AUTHORITY, keyring, RSA } from "../support/keys.js";
import { python } from "../support/sheets.js";
import { binary } from "../support/testprint.js";
import * as inputs from "./inputs.js";
import { program } from "./measure.js";

const sign = (input, meaning, output) => [
  binary,
  "sign",
  input,
  "--key",
  "signer.key",
  "--cert",
  "signer.pem",
  "--meaning",
  meaning,
  "--out",
  output,
];

/** `report.pdf` with 200 screenshots and a sign-off block, and a signer whom `root.pem` issued. */
function prepare() {
  const markers = inputs.screenshots("shots", 200).map((name) => `[[ATTACHMENT|shots/${name}]]\n`);
  const withShots = (test, index) => ({ ...test, output: markers.slice(index * 10, index * 10 + 10).join("") });
  inputs.junit("junit.xml", inputs.tests(20).map(withShots));
  writeFileSync("testprint.toml", "[report]\nsign-off = true\n");
  execFileSync(binary, ["export", "junit.xml", "--pdf", "report.pdf"]);
  const { issue } = keyring({ folder: ".", write: writeFileSync, text: (path) => readFileSync(path, "utf8") });
  issue("root", "Company root", { extensions: AUTHORITY });
  issue("signer", "Test lead", { issuer: "root", key: RSA(2048) });
}

const isSigned = (file) => assert.match(spawnSync("pdfsig", ["-nocert", file]).stdout.toString(), /Signature is Valid/);

export const rows = {
  "Signing a PDF of 45 MB"() {
    prepare();
    const job = { do: "sign", from: "report.pdf", to: "peer.pdf", key: "signer", field: "reviewed-1", pades: true };
    return [
      program("testprint", sign("report.pdf", "reviewed", "out.pdf"), "out.pdf", isSigned),
      program("pyHanko", python("pyhanko_jobs.py", JSON.stringify([job])), "peer.pdf", isSigned),
    ];
  },
  "Checking two signatures in a PDF of 45 MB"() {
    prepare();
    for (const meaning of ["reviewed", "approved"])
      execFileSync(binary, sign("report.pdf", meaning, "report.pdf").slice(1));
    const command = [binary, "verify", "report.pdf", "--trust", "root.pem", "--json", "out.json"];
    const isValid = (file) => assert.equal(JSON.parse(readFileSync(file, "utf8")).data.status, "valid");
    return [program("testprint", command, "out.json", isValid)];
  },
};
