// `testprint sign`: its keys, its lines and timestamps, what it refuses, and what other people's readers say.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { test } from "node:test";

import { EC, RSA, SIGNER, TIMESTAMPER } from "../support/keys.js";
import * as pdf from "../support/pdf.js";
import { editable, overwritten } from "../support/revisions.js";
import { signingDesk } from "../support/signing.js";
import { long, onLinux } from "../support/skips.js";
import { binary, environment } from "../support/testprint.js";

const desk = signingDesk({ reviewerKey: RSA(2048) });
desk.issue("stamps", "Time service", { issuer: "root", extensions: TIMESTAMPER });
const printed = desk.sign("report.pdf", "reviewer", "reviewed", "once.pdf");
desk.sign("once.pdf", "approver", "approved", "twice.pdf");

const signWith = (key, args = [], env = {}) =>
  desk.run(["sign", "plain.pdf", "--key", key, "--meaning", "prepared", "--out", "out.pdf", ...args], { env });

function assertRefused({ status, stderr }, pattern) {
  assert.equal(status, 2, stderr);
  assert.match(stderr, pattern);
  assert.match(stderr, /next: /);
  assert.ok(!existsSync(desk.path("refused.pdf")));
}

function assertPopplerAccepts(file, count) {
  pdf.check(desk.path(file));
  const { stdout } = spawnSync("pdfsig", ["-nocert", desk.path(file)], { encoding: "utf8" });
  assert.equal(stdout.match(/Signature Validation: Signature is Valid/g)?.length, count, stdout);
  assert.match(stdout, /Total document signed/);
}

test("two people sign in turn, each on their line, and the earlier bytes stay", () => {
  assert.match(
    printed,
    /^SIGNED {2}reviewed by Test lead\n.* UTC, without a timestamp\nOn the line “.*Test lead.*”\nWrote once.pdf\n$/,
  );
  const once = desk.bytes("once.pdf");
  assert.ok(desk.bytes("twice.pdf").subarray(0, once.length).equals(once));
  const { exit, signatures, unsignedLines } = desk.verify("twice.pdf");
  assert.equal(exit, 0);
  assert.deepEqual(
    signatures.map(({ field, meaning, signer }) => [field, meaning, signer.name]),
    [
      ["reviewed-1", "reviewed", "Test lead"],
      ["approved-1", "approved", "品質管理者"],
    ],
  );
  assert.deepEqual(
    unsignedLines.map(({ field }) => field),
    ["prepared-1", "reviewed-2"],
  );
  // SOURCE_DATE_EPOCH is set, and must not backdate a signature.
  assert.ok(Math.abs(Date.parse(signatures[0].claimedTime) - Date.now()) < 3_600_000);
  assert.match(pdf.text(desk.path("twice.pdf")), /品質管理者 .*UTC/);
  assertPopplerAccepts("twice.pdf", 2);
});

test("the line is in the report's language, and the stored meaning is not", () => {
  desk.export("junit.xml", "--config", "block.toml", "--language", "de", "--pdf", "german.pdf");
  desk.sign("german.pdf", "reviewer", "approved", "german.pdf");
  const line = pdf
    .text(desk.path("german.pdf"))
    .split("\n")
    .find((line) => line.includes("UTC") && line.includes("Test lead"));
  assert.match(line, /freigegeben|genehmigt/i);
  assert.match(desk.text("german.pdf"), /\/Reason ?\(approved\)/);
});

test("without a block or a free line, the signature is invisible", () => {
  assert.match(
    desk.sign("plain.pdf", "reviewer", "prepared", "sealed.pdf"),
    /Invisible, because the PDF has no sign-off block/,
  );
  desk.sign("sealed.pdf", "approver", "approved", "sealed.pdf");
  assert.equal(desk.verify("sealed.pdf", "--require", "prepared,approved").exit, 0);
  assertPopplerAccepts("sealed.pdf", 2);
  const [before, after] = ["plain.pdf", "sealed.pdf"].map((file) => pdf.renderers.poppler(desk.path(file), 1, 30).data);
  assert.ok(before.equals(after));

  assert.match(desk.sign("twice.pdf", "reviewer", "approved", "extra.pdf"), /no free line for “approved”/);
  desk.sign("extra.pdf", "approver", "reviewed", "extra.pdf");
  const { exit, signatures } = desk.verify("extra.pdf");
  assert.deepEqual(
    [exit, ...signatures.map(({ field }) => field)],
    [0, "reviewed-1", "approved-1", "signature-1", "reviewed-2"],
  );
});

const signAs = (id, file, ...args) =>
  desk.run(["sign", file, "--key", `${id}.key`, "--cert", `${id}.pem`, "--meaning", "reviewed", ...args]);

test("a signer chooses their line, and signing twice takes nobody else's", () => {
  const [, first, second] = desk.verify("report.pdf").unsignedLines;
  for (const line of [second.label.toUpperCase().slice(-8), second.field]) {
    assert.equal(signAs("reviewer", "report.pdf", "--line", line, "--out", "chosen.pdf").status, 0);
    assert.deepEqual(
      desk.verify("chosen.pdf").signatures.map(({ field, line }) => [field, line]),
      [["reviewed-2", second.label]],
    );
  }
  assert.ok(desk.run(["verify", "chosen.pdf"]).stdout.includes(`Signed line: ${second.label}`));
  assertRefused(signAs("reviewer", "report.pdf", "--line", "by", "--out", "refused.pdf"), /several lines match/);
  assertRefused(signAs("approver", "chosen.pdf", "--line", second.field), /no free line.*reviewed-1/s);
  assertRefused(signAs("approver", "plain.pdf", "--line", "lead", "--out", "refused.pdf"), /no free line/);
  assertRefused(signAs("reviewer", "chosen.pdf"), /has already signed as “reviewed”/);
  assert.equal(signAs("reviewer", "chosen.pdf", "--line", first.field).status, 0);
  assert.equal(desk.verify("chosen.pdf").signatures.length, 2);
});

test("no output destroys somebody's signature", () => {
  desk.write("kept.pdf", desk.bytes("twice.pdf"));
  assertRefused(desk.run(["export", "junit.xml", "--pdf", "kept.pdf"]), /overwrite a PDF that Test lead has signed/);
  assertRefused(signAs("reviewer", "report.pdf", "--out", "kept.pdf"), /overwrite a PDF that 品質管理者 has signed/);
  assert.ok(desk.bytes("kept.pdf").equals(desk.bytes("twice.pdf")));
  // The first signature is in the input too, and the second is the signer's own.
  desk.sign("once.pdf", "approver", "approved", "kept.pdf");
  // A pipeline makes its report, and its seal, again.
  desk.sign("plain.pdf", "reviewer", "prepared", "pipeline.pdf");
  desk.export("junit.xml", "--pdf", "pipeline.pdf");
});

test("a file with a cross-reference table, or a linearized one, can be signed twice", () => {
  for (const option of ["--object-streams=disable", "--linearize"]) {
    execFileSync("qpdf", [option, desk.path("report.pdf"), desk.path("other.pdf")]);
    desk.sign("other.pdf", "approver", "approved", "other.pdf");
    desk.sign("other.pdf", "reviewer", "approved", "other.pdf");
    assert.equal(desk.verify("other.pdf").exit, 0, option);
    const { stdout } = spawnSync("pdfsig", ["-nocert", desk.path("other.pdf")], { encoding: "utf8" });
    assert.equal(stdout.match(/Signature is Valid/g)?.length, 2, stdout);
  }
});

test("a new object never takes a number that the signed file refers to", () => {
  const file = editable(desk.path("plain.pdf"), desk.bytes("plain.pdf"));
  const dangling = Array.from({ length: 30 }, (_, index) => `${file.size + 13 + index} 0 R`);
  desk.write("dangling.pdf", file.append({ [file.page]: file.changed(file.page, { "/Spare": dangling }) }));
  desk.sign("dangling.pdf", "approver", "prepared", "dangling.pdf");
  desk.sign("dangling.pdf", "approver", "approved", "dangling.pdf");
  assert.equal(desk.verify("dangling.pdf").exit, 0);
});

test("without --out the PDF is replaced, and with - it goes to standard output", () => {
  desk.write("own/report.pdf", desk.bytes("report.pdf"));
  const args = ["sign", "own/report.pdf", "--key", "approver.key", "--cert", "approver.pem", "--meaning", "approved"];
  desk.write("piped.pdf", desk.run([...args, "--out", "-"], { encoding: "buffer" }).stdout);
  assert.equal(desk.run(args).status, 0);
  assert.deepEqual(readdirSync(desk.path("own")), ["report.pdf"]);
  for (const file of ["piped.pdf", "own/report.pdf"]) assert.equal(desk.verify(file).signatures.length, 1);
  assertRefused(desk.run([...args, "--out", "approver.key"]), /would overwrite an input/);
});

test("keys are read from PEM and PKCS#12, with and without a password", () => {
  desk.issue("large", "Large curve", { issuer: "root", key: EC("P-384") });
  const [password, secret] = ["pässword", "pass:pässword"];
  const pkcs12 = (id, ...args) => desk.openssl("pkcs12", "-export", "-in", `${id}.pem`, "-inkey", `${id}.key`, args);
  const traditional = (id) => desk.openssl("pkey", "-in", `${id}.key`, "-traditional") + desk.text(`${id}.pem`);
  const old = ["-keypbe", "PBE-SHA1-3DES", "-certpbe", "PBE-SHA1-3DES", "-macalg", "sha1"];
  for (const [name, bytes] of [
    ["Test lead", traditional("reviewer")],
    ["Large curve", traditional("large")],
    [
      "品質管理者",
      desk.text("approver.pem") + desk.openssl("pkey", "-in", "approver.key", "-aes256", "-passout", secret),
    ],
    ["Test lead", pkcs12("reviewer", "-passout", secret)],
    ["品質管理者", pkcs12("approver", "-passout", secret, ...old)],
    ["品質管理者", pkcs12("approver", "-passout", "pass:")],
  ]) {
    desk.write("key", bytes);
    const { status, stderr } = signWith("key", [], { TESTPRINT_KEY_PASSWORD: password });
    assert.equal(status, 0, stderr);
    const { exit, signatures } = desk.verify("out.pdf");
    assert.deepEqual([exit, signatures[0].signer.name], [0, name]);
  }
});

test("a missing or wrong password is refused", () => {
  desk.openssl("pkey", "-in", "approver.key", "-aes256", "-passout", "pass:right", "-out", "locked.key");
  desk.openssl(
    "pkcs12",
    "-export",
    "-in",
    "approver.pem",
    "-inkey",
    "approver.key",
    "-passout",
    "pass:right",
    "-out",
    "locked.p12",
  );
  for (const key of ["locked.key", "locked.p12"]) {
    assertRefused(signWith(key), /locked\..*: the key needs a password\n.*TESTPRINT_KEY_PASSWORD/);
    assertRefused(signWith(key, [], { TESTPRINT_KEY_PASSWORD: "wrong" }), /the password is wrong/);
  }
});

test("in a terminal the password is asked for, again if it is wrong, and not shown", onLinux, () => {
  desk.openssl(
    "pkcs12",
    "-export",
    "-in",
    "approver.pem",
    "-inkey",
    "approver.key",
    "-passout",
    "pass:tr0ub4dor",
    "-out",
    "typed.p12",
  );
  const typist = `
import os, pty, sys, termios, time
process, terminal = pty.fork()
if process == 0:
    os.execv(sys.argv[1], sys.argv[1:])
shown = b""
for count, answer in enumerate([b"first try", b"tr0ub4dor"]):
    while shown.count(b"Password of") <= count:
        shown += os.read(terminal, 999)
    while termios.tcgetattr(terminal)[3] & termios.ECHO:
        time.sleep(0.01)
    os.write(terminal, answer + b"\\n")
while b"Wrote" not in shown:
    shown += os.read(terminal, 999)
os.wait()
print(shown.decode())`;
  const args = [
    "-c",
    typist,
    binary,
    "sign",
    "plain.pdf",
    "--key",
    "typed.p12",
    "--meaning",
    "approved",
    "--out",
    "typed.pdf",
  ];
  const shown = execFileSync("python3", args, {
    cwd: desk.folder,
    env: environment,
    encoding: "utf8",
    timeout: 60_000,
  });
  assert.match(shown, /That was wrong\. Password of typed\.p12:.*SIGNED/s);
  assert.doesNotMatch(shown, /tr0ub4dor|first try/);
});

test("a key or certificate that cannot be used is refused", () => {
  for (const [options, pattern] of [
    [{ until: 2001 }, /bad\.pem: the certificate expired at 2001-01-01/],
    [{ from: 2998 }, /valid only from 2998-01-01/],
    [{ extensions: `${SIGNER}\nextendedKeyUsage=serverAuth` }, /not meant for signing/],
    [{ extensions: "keyUsage=keyAgreement" }, /not meant for signing/],
    [{ key: RSA(1024) }, /bad\.key: .*not supported\n.*2,048/],
    [{ key: ["-algorithm", "ED25519"] }, /not supported/],
  ]) {
    desk.issue("bad", "Bad", { issuer: "root", ...options });
    assertRefused(desk.trySign("report.pdf", "bad", "approved", "refused.pdf"), pattern);
  }
  assertRefused(
    signWith("approver.key", ["--cert", "stamps.pem"]),
    /approver\.key: the key does not match the certificate/,
  );
  assertRefused(signWith("approver.key"), /comes with no certificate\n.*--cert/);
  assertRefused(signWith("approver.pem"), /holds no private key/);
  assertRefused(signWith("approver.key", ["--cert", "junit.xml"]), /junit\.xml: this file holds no certificate/);
  desk.openssl("pkey", "-in", "approver.key", "-traditional", "-aes256", "-passout", "pass:right", "-out", "old.key");
  assertRefused(signWith("old.key"), /old way.*\n.*openssl pkey/);
});

test("a PDF that was changed, is cut off or is encrypted is refused", () => {
  const once = desk.bytes("once.pdf");
  const file = editable(desk.path("once.pdf"), once);
  const encrypt = ["--encrypt", "", "owner", "256", "--", desk.path("report.pdf"), "-"];
  for (const [bytes, pattern] of [
    [overwritten(once, 7, "4"), /changed after it was signed: the bytes that a signature covers/],
    [file.append({ [file.page]: file.changed(file.page, { "/Rotate": 90 }) }), /changed after it was signed: a page/],
    [desk.bytes("report.pdf").subarray(0, -100), /damaged/],
    [execFileSync("qpdf", encrypt), /the PDF is encrypted/],
    ["<testsuite/>", /bad\.pdf: this is not a PDF/],
  ]) {
    desk.write("bad.pdf", bytes);
    assertRefused(desk.trySign("bad.pdf", "approver", "approved", "refused.pdf"), pattern);
  }
});

test("a timestamp confirms the time, and pyHanko calls both signatures valid", async (t) => {
  const url = await desk.timestampServer(t, "stamps");
  const { status, stdout, stderr } = await desk.signWithTimestamp(
    "once.pdf",
    "approver",
    "approved",
    "stamped.pdf",
    url,
  );
  assert.equal(status, 0, stderr);
  assert.match(stdout, /with a timestamp/);
  const { exit, signatures, text } = desk.verify("stamped.pdf");
  const { trusted, authority } = signatures[1].timestamp;
  assert.deepEqual([exit, trusted, authority.name], [0, true, "Time service"]);
  assert.match(text, /as the signer claims\n2\..*by a trusted timestamp from Time service/s);
  assertPopplerAccepts("stamped.pdf", 2);
  const report = await desk.pyhanko({ do: "validate", from: "stamped.pdf" });
  assert.match(report, /^reviewed-1:\w+:INTACT:TRUSTED,EXTENDED_WITH_FORM_FILLING,ACCEPTABLE_MODIFICATIONS$/m);
  assert.match(report, /^approved-1:\w+:INTACT:TRUSTED,TIMESTAMP_TOKEN<INTACT:TRUSTED>,UNTOUCHED$/m);
});

test("nothing is signed if the timestamp server fails", async (t) => {
  let [edit, earlier] = [undefined, undefined];
  const url = await desk.timestampServer(t, "stamps", (answer, response) => {
    earlier ??= answer;
    return edit(answer, response);
  });
  for (const [next, pattern] of [
    [(_, response) => void response.writeHead(503), /127\.0\.0\.1 answered 503/],
    [() => earlier, /answered another request/],
    [(answer) => overwritten(answer, answer.length - 8, "12345678"), /signature is not valid/],
    [() => Buffer.from("30053003020102", "hex"), /refused the request, with the status 2/],
    [() => "<html>", /did not answer with a timestamp/],
    [() => Buffer.alloc(1 << 20), /cannot be read/],
  ]) {
    edit = next;
    assertRefused(await desk.signWithTimestamp("plain.pdf", "approver", "approved", "refused.pdf", url), pattern);
  }
  assert.match(signWith("approver.key", ["--timestamp", "tsa.pem"]).stderr, /starts with https:/);
});

test("a signature that arrives during another is not overwritten", async (t) => {
  desk.write("shared.pdf", desk.bytes("report.pdf"));
  const url = await desk.timestampServer(t, "stamps", (answer) => {
    desk.write("shared.pdf", desk.bytes("once.pdf"));
    return answer;
  });
  assertRefused(await desk.signWithTimestamp("shared.pdf", "approver", "approved", "shared.pdf", url), /changed while/);
  assert.ok(desk.bytes("shared.pdf").equals(desk.bytes("once.pdf")));
});

test("a signed file is still PDF/A-3a and PDF/UA-1", long, () => {
  desk.issue("arabic", "مدير الجودة", { issuer: "root" });
  desk.sign("twice.pdf", "arabic", "prepared", "full.pdf");
  desk.sign("full.pdf", "reviewer", "approved", "full.pdf");
  desk.sign("plain.pdf", "reviewer", "prepared", "unseen.pdf");
  desk.sign("unseen.pdf", "approver", "approved", "unseen.pdf");
  assert.deepEqual(pdf.violations(["twice.pdf", "full.pdf", "unseen.pdf"].map(desk.path)), []);
});

test("a report of 100,000 tests can be signed twice and checked", long, () => {
  const cases = Array.from({ length: 100_000 }, (_, index) => `<testcase name="case ${index}"/>`);
  desk.write("large.xml", `<testsuite name="large">${cases.join("")}</testsuite>`);
  desk.export("large.xml", "--config", "block.toml", "--pdf", "large.pdf");
  desk.sign("large.pdf", "reviewer", "reviewed", "large.pdf");
  desk.sign("large.pdf", "approver", "approved", "large.pdf");
  assert.equal(desk.verify("large.pdf", "--require", "reviewed,approved").exit, 0);
});
