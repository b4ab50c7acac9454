// `--embed` attaches the JSON export to the PDF, which is then an input.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { deflateSync } from "node:zlib";

import { failing, passing, shop, shopSecrets } from "../support/artifacts.js";
import * as pdf from "../support/pdf.js";
import { signingDesk } from "../support/signing.js";
import { scratch } from "../support/testprint.js";
import { zipOf } from "../support/zip.js";

const NAME = "testprint.json";
const qpdf = (box, ...args) => execFileSync("qpdf", args, { cwd: box.folder, encoding: "utf8", maxBuffer: 2 ** 28 });

function embedded(t) {
  const box = scratch(t);
  box.export(shop("v1.1.0"), "--release", "2", "--embed", "--pdf", "in/r.pdf", "--json", "r.json");
  return box;
}

function assertRefused(box, file, pattern) {
  const { status, stderr } = box.run(["export", file, "--json", "-"]);
  assert.equal(status, 2);
  assert.match(stderr, pattern);
}

test("the attached file is the masked JSON export, and the pages are as without it", (t) => {
  const box = embedded(t);
  qpdf(box, "--check", "in/r.pdf");
  const attached = qpdf(box, `--show-attachment=${NAME}`, "in/r.pdf");
  assert.equal(attached, box.text("r.json"));
  for (const secret of shopSecrets) assert.ok(!attached.includes(secret));
  box.export(shop("v1.1.0"), "--release", "2", "--pdf", "plain.pdf");
  assert.equal(pdf.text(box.path("in/r.pdf")), pdf.text(box.path("plain.pdf")));
  assert.match(qpdf(box, "--list-attachments", "plain.pdf"), /has no embedded files/);
  assertRefused(box, "plain.pdf", /holds no results.*--embed/s);
});

test("export, release and management read such a PDF, however it was saved again", (t) => {
  const box = embedded(t);
  const saved = { "packed.pdf": ["--linearize", "--object-streams=generate"], "open.pdf": ["--qdf"] };
  for (const [file, options] of Object.entries(saved)) qpdf(box, ...options, "in/r.pdf", file);
  for (const file of ["in/r.pdf", ...Object.keys(saved)]) {
    assert.equal(box.export(file, "--json", "-").stdout, box.text("r.json"), file);
  }
  assert.equal(box.run(["export", "-", "--json", "-"], { input: box.bytes("in/r.pdf") }).stdout, box.text("r.json"));
  assert.equal(box.run(["export", "in/r.pdf", "--gate", "--markdown", "-"]).status, 1);

  box.export("r.json", "--pdf", "in/plain.pdf");
  for (const command of [["release", "--release", "2"], ["management"]]) {
    const expected = box.run([...command, "r.json", "--json", "-"]).stdout;
    assert.equal(box.run([...command, "in/r.pdf", "--json", "-"]).stdout, expected);
    // The report lands among its input, which a second run passes over.
    for (const _ of [1, 2]) {
      const file = `in/${command[0]}.pdf`;
      assert.equal(box.run([...command, "in", "--embed", "--pdf", file]).status, 0);
      assert.equal(qpdf(box, `--show-attachment=${NAME}`, file), expected);
    }
  }
  assertRefused(box, "in/release.pdf", /a release-report holds no test results/);
  assert.equal(box.export("in", "--json", "-").stdout, box.text("r.json"));
});

/** `failed.pdf` carries a failure, and `passed.json` another suite of the same release. */
function failedAndPassed(t) {
  const box = scratch(t, { "failed.xml": failing("a"), "passed.xml": passing("b") });
  box.export("failed.xml", "--release", "2", "--name", "Unit", "--embed", "--pdf", "failed.pdf");
  box.export("passed.xml", "--release", "2", "--name", "API", "--json", "passed.json", "--pdf", "plain.pdf");
  /** The gates of `export` and `release`, each on a folder and on a zip that hold `bytes` beside `passed.json`. */
  function gates(bytes) {
    const files = { "passed.json": box.bytes("passed.json"), "unit.pdf": bytes };
    for (const [name, content] of Object.entries(files)) box.write(`in/${name}`, content);
    box.write("in.zip", zipOf(files));
    const commands = [["export"], ["release", "--release", "2"]];
    return commands.flatMap((command) =>
      ["in", "in.zip"].map((input) => box.run([...command, input, "--gate"]).status),
    );
  }
  return { box, gates };
}

test("a failure in a PDF counts in a folder and in an archive", (t) => {
  const { box, gates } = failedAndPassed(t);
  qpdf(box, "--qdf", "failed.pdf", "saved.pdf");
  for (const file of ["failed.pdf", "saved.pdf"]) assert.deepEqual(gates(box.bytes(file)), [1, 1, 1, 1], file);
  box.write("other.json", "{}");
  qpdf(box, "plain.pdf", "--add-attachment", "other.json", "--mimetype=application/json", "--", "other.pdf");
  for (const file of ["plain.pdf", "other.pdf"]) assert.deepEqual(gates(box.bytes(file)), [0, 0, 0, 0], file);
});

test("a PDF whose results cannot be read passes no gate", (t) => {
  const { box, gates } = failedAndPassed(t);
  for (const file of ["failed", "plain"])
    qpdf(box, "--encrypt", "", "owner", "256", "--", `${file}.pdf`, `locked-${file}.pdf`);
  assert.deepEqual(gates(box.bytes("locked-failed.pdf")), [3, 3, 2, 2]);
  assertRefused(box, "locked-failed.pdf", /the PDF is encrypted/);
  assert.deepEqual(gates(box.bytes("locked-plain.pdf")), [0, 0, 0, 0]);
  assert.deepEqual(gates(box.bytes("failed.pdf").subarray(0, 700)), [3, 3, 2, 2]);
  for (const download of ["", "<html>Not found</html>"]) {
    assert.equal(gates(Buffer.from(download))[2], 2);
    assert.equal(box.run(["release", "--release", "2", "in", "--pdf", "in/unit.pdf"]).status, 0);
  }
});

test("a PDF that is written into its input is replaced by the next, unless it is a shard", (t) => {
  const { box } = failedAndPassed(t);
  for (const results of ["failed.xml", "passed.xml"]) {
    box.write("out/junit.xml", box.bytes(results));
    box.export("out", "--embed", "--pdf", "out/report.pdf");
  }
  assert.equal(box.run(["export", "out", "--gate"]).status, 0);
  for (const file of ["failed.pdf", "passed.json"]) box.write(`shards/${file}`, box.bytes(file));
  assert.match(box.run(["export", "shards", "--pdf", "shards/failed.pdf"]).stderr, /would overwrite an input/);
});

test("the check of a folder says that it has not checked the PDFs in it", (t) => {
  const { box } = failedAndPassed(t);
  for (const file of ["failed.pdf", "plain.pdf", "passed.json"]) box.write(`all/${file}`, box.bytes(file));
  const { status, stdout } = box.run(["verify", "all", "--json", "found.json"]);
  assert.equal(status, 3);
  assert.match(stdout, /passed\.json\n.*Not checked: the pages and signatures of plain\.pdf/s);
  assert.deepEqual(JSON.parse(box.text("found.json")).data.uncheckedPdfs, ["plain.pdf", "failed.pdf"]);
});

test("a signed PDF is still an input", () => {
  const desk = signingDesk();
  desk.write("a.xml", "<testsuite><testcase name='a'/></testsuite>");
  desk.export("a.xml", "--embed", "--pdf", "a.pdf", "--json", "a.json");
  desk.sign("a.pdf", "reviewer", "reviewed", "b.pdf");
  assert.equal(desk.export("b.pdf", "--json", "-").stdout, desk.text("a.json"));
  assert.equal(desk.run(["verify", "b.pdf", "--trust", "root.pem"]).status, 0);
});

test("edited, doubled, cut-off and oversized results are never read as they are", (t) => {
  const box = embedded(t);
  const whitewashed = (text) => text.replaceAll('"status":"failed"', '"status":"passed"');
  qpdf(box, "--qdf", "in/r.pdf", "open.pdf");
  box.write("edited.pdf", Buffer.from(whitewashed(box.bytes("open.pdf").toString("latin1")), "latin1"));
  assert.equal(box.data("edited.pdf").warnings[0].kind, "edited");
  const checked = box.run(["verify", "edited.pdf"]);
  assert.equal(checked.status, 1);
  assert.match(checked.stdout, /^CHANGED/);

  box.write("edited.json", whitewashed(box.text("r.json")));
  qpdf(box, "in/r.pdf", "--add-attachment", "edited.json", "--", "two.pdf");
  assert.equal(box.run(["verify", "two.pdf"]).status, 1);
  assertRefused(box, "two.pdf", /holds several exports/);
  box.write("cut/r.pdf", box.bytes("in/r.pdf").subarray(0, 3000));
  assertRefused(box, "cut/r.pdf", /cut off or damaged/);
  assert.match(box.run(["management", "cut", "r.json", "--json", "-"]).stderr, /cut off or damaged/);

  const padded = deflateSync(`{"schema":"testprint.execution/1",${" ".repeat(3 << 20)}}`);
  box.write("bomb.pdf", Buffer.concat([Buffer.from("%PDF-1.7\n1 0 obj<</Type/EmbeddedFile>>stream\n"), padded]));
  box.write("testprint.toml", "limits.unpacked-mib = 1");
  assertRefused(box, "bomb.pdf", /unpacks to more than 1 MiB/);
});

test("--embed needs a PDF of the native engine", (t) => {
  const box = scratch(t, { "a.xml": "<testsuite><testcase name='a'/></testsuite>" });
  assert.equal(box.run(["export", "a.xml", "--embed", "--json", "-"]).status, 2);
  const { status, stderr } = box.run(["export", "a.xml", "--embed", "--pdf", "r.pdf", "--engine", "chromium"]);
  assert.equal(status, 2);
  assert.match(stderr, /cannot embed/);
});
