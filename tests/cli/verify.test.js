// `testprint verify`: whom it trusts, what it prints, and signatures that another program added.

import assert from "node:assert/strict";
import { test } from "node:test";

import { AUTHORITY, RSA, TIMESTAMPER } from "../support/keys.js";
import { editable, lastSignature, overwritten, withSignatureValue } from "../support/revisions.js";
import { signingDesk } from "../support/signing.js";
import { fixture } from "../support/testprint.js";

const desk = signingDesk({ reviewerKey: RSA(2048) });
desk.sign("report.pdf", "reviewer", "reviewed", "once.pdf");
desk.sign("once.pdf", "approver", "approved", "twice.pdf");

test("it says who signed, when, meaning what, and what it did not check", () => {
  const { status, stdout } = desk.run(["verify", "once.pdf", "--trust", "root.pem"]);
  const fingerprint = desk.openssl("x509", "-in", "reviewer.pem", "-noout", "-fingerprint", "-sha256").toString();
  assert.equal(status, 0);
  assert.equal(
    stdout
      .replace(/Time: .* UTC/, "Time: …")
      .replace(/(Unsigned line: ).*(Test engineer|Safety officer|Quality manager).*/g, "$1$2"),
    `VALID  The file is unchanged, and every signer is trusted
1. Reviewed by Test lead
   Trusted
   Signed line: Reviewed by (Test lead)
   Certificate: CN=Test lead, issued by CN=Company root
   SHA-256: ${fingerprint.split("=")[1].trim().replaceAll(":", "").toLowerCase()}
   Time: …, as the signer claims
Unsigned line: Test engineer
Unsigned line: Safety officer
Unsigned line: Quality manager
Not checked: whether a certificate was revoked
Not checked: a time without a trusted timestamp, which is the signer's own claim
Not checked: whether the name and time drawn on the page are those of the signature
`,
  );
});

test("an unsigned file, a missing meaning and an unknown signer give 3", () => {
  const outcome = (...args) => {
    const { exit, status, missing } = desk.verify(...args);
    return [exit, status, ...missing];
  };
  assert.deepEqual(outcome("twice.pdf", "--require", "reviewed", "--require", "approved"), [0, "valid"]);
  assert.deepEqual(outcome("report.pdf"), [3, "unsigned"]);
  // This is also what is left when the last signature is cut off.
  assert.deepEqual(outcome("once.pdf", "--require", "approved"), [3, "incomplete", "approved"]);
  desk.write("own.pem", desk.openssl("x509", "-in", "reviewer.pem", "-outform", "DER"));
  assert.deepEqual(outcome("once.pdf", "--trust", "own.pem"), [0, "valid"]);
  assert.deepEqual(outcome("twice.pdf", "--trust", "own.pem", "--require", "approved"), [3, "untrusted", "approved"]);
  const { status, stdout } = desk.run(["verify", "twice.pdf"]);
  assert.equal(status, 3);
  assert.match(stdout, /^NOT TRUSTED .*with `--trust`\n$/s);
});

test("files that an earlier release signed are still valid", () => {
  const trust = ["--trust", fixture("signed-1/root.pem"), "--require", "approved"];
  for (const name of ["report", "minimal", "minimal-streams"]) {
    const { exit, text } = desk.verify(fixture(`signed-1/${name}.pdf`), ...trust);
    assert.equal(exit, 0, text);
  }
});

test("bad input gives 2", () => {
  desk.write("empty.pdf", "%PDF-1.7\n");
  for (const [args, pattern] of [
    [["junit.xml"], /junit\.xml: this is not a PDF/],
    [["empty.pdf"], /empty\.pdf: the PDF is damaged/],
    [["none.pdf"], /no such file/],
    [["once.pdf", "--trust", "root.key"], /root\.key: this file holds no certificate/],
    [["once.pdf", "--require", "witnessed"], /prepared, reviewed and approved/],
    [["once.pdf", "--json", "once.pdf"], /would overwrite an input/],
  ]) {
    const { status, stderr } = desk.run(["verify", ...args]);
    assert.equal(status, 2, stderr);
    assert.match(stderr, pattern);
  }
});

test("a file beyond a limit gives 2", () => {
  const file = editable(desk.path("once.pdf"), desk.bytes("once.pdf"));
  let text = desk.bytes("once.pdf").toString("latin1");
  for (let count = 0; count < 256; count++) {
    const previous = /(\d+)\n%%EOF\n$/.exec(text.slice(-30))[1];
    text += `xref\ntrailer\n<</Size ${file.size}/Root ${file.catalog} 0 R/Prev ${previous}>>\nstartxref\n${text.length}\n%%EOF\n`;
  }
  for (const [bytes, pattern] of [
    [Buffer.from(text, "latin1"), /more than 256 revisions/],
    ["%PDF-1.7\nxref\n0 999999999\nstartxref\n9\n%%EOF\n", /more than 8388607 objects/],
  ]) {
    desk.write("large.pdf", bytes);
    const { status, stderr } = desk.run(["verify", "large.pdf"]);
    assert.equal(status, 2);
    assert.match(stderr, pattern);
  }
});

test("a signer is trusted only through issuers that may issue, and were valid", () => {
  const distrust = (issuer, trust = "root.pem") => {
    desk.issue("signer", "Signer", { issuer, key: "approver" });
    desk.sign("plain.pdf", "signer", "prepared", "chain.pdf");
    const { exit, signatures } = desk.verify("chain.pdf", "--trust", trust);
    assert.equal(exit, signatures[0].trusted ? 0 : 3);
    return signatures[0].distrust;
  };
  const through = (options, trust) => {
    desk.issue("middle", "Middle", { issuer: "root", extensions: AUTHORITY, key: "reviewer", ...options });
    return distrust("middle", trust);
  };
  assert.equal(through({}), null);
  assert.equal(through({ until: 2001 }), "expired");
  assert.equal(through({ until: 2001, issuer: undefined }, "middle.pem"), "expired");
  assert.equal(through({ extensions: "basicConstraints=CA:TRUE\nkeyUsage=digitalSignature" }), "issuer-not-allowed");
  assert.equal(through({ extensions: `${AUTHORITY}\nextendedKeyUsage=serverAuth` }), "key-usage");
  assert.equal(through({ extensions: `${AUTHORITY}\n1.2.3.4=critical,ASN1:NULL` }), "unsupported-certificate");
  desk.issue("last", "Last authority", { issuer: "root", extensions: "basicConstraints=CA:TRUE,pathlen:0" });
  assert.equal(through({ issuer: "last" }), "issuer-not-allowed");

  // A signer cannot vouch for others, whether the root is trusted or the signer.
  assert.equal(distrust("reviewer"), "issuer-not-allowed");
  desk.write("own.pem", desk.openssl("x509", "-in", "reviewer.pem"));
  assert.equal(distrust("reviewer", "own.pem"), "issuer-not-allowed");

  // The right name with the wrong key, and a certificate that issued itself.
  assert.equal(through({ issuer: undefined }), "unknown-issuer");
  desk.issue("false-root", "Company root", { extensions: AUTHORITY });
  assert.equal(distrust("false-root"), "unknown-issuer");
  assert.equal(distrust(undefined), "unknown-issuer");
  assert.equal(distrust(undefined, "signer.pem"), null);
});

test("a certificate's name cannot steer the terminal or a CI system", () => {
  desk.issue("sly", "\u001b[2J\n::error::x\r##[error]y");
  const printed = desk.sign("plain.pdf", "sly", "approved", "sly.pdf") + desk.verify("sly.pdf").text;
  assert.match(printed, /error\]y/);
  assert.ok(!printed.includes("\u001b"));
  assert.doesNotMatch(printed, /^\s*::|##\[|\r/m);
});

test("signatures, timestamps and validation data that pyHanko added", async (t) => {
  desk.issue("stamps", "Time service", { issuer: "root", extensions: TIMESTAMPER });
  desk.issue("stranger", "Unknown time service", { extensions: TIMESTAMPER });
  desk.issue("former", "Former employee", { issuer: "root", until: 2011 });
  const [timestamp, unknown] = [await desk.timestampServer(t, "stamps"), await desk.timestampServer(t, "stranger")];
  const sign = (from, to, options) => ({ do: "sign", from, to, key: "approver", field: "approved-1", ...options });
  await desk.pyhanko(
    sign("once.pdf", "line.pdf", { timestamp, pades: true }),
    sign("line.pdf", "new.pdf", { key: "reviewer", field: "Extra", pss: true, digest: "sha512", reason: "I agree" }),
    { do: "store", from: "new.pdf", to: "stored.pdf", key: "reviewer" },
    { do: "stamp", from: "stored.pdf", to: "stamped.pdf", timestamp },
    { do: "store", from: "stamped.pdf", to: "archived.pdf", key: "stamps" },
    { do: "stamp", from: "report.pdf", to: "only-stamped.pdf", timestamp },
    { do: "stamp", from: "once.pdf", to: "stamp-on-line.pdf", timestamp, field: "approved-1" },
    sign("once.pdf", "overlay.pdf", { field: "Overlay", box: [50, 600, 500, 800] }),
    sign("once.pdf", "weak.pdf", { key: "reviewer", digest: "sha1" }),
    sign("once.pdf", "expired.pdf", { key: "former" }),
    sign("once.pdf", "claimed.pdf", { key: "former", year: 2010, timestamp: unknown }),
    sign("once.pdf", "disproved.pdf", { key: "former", year: 2010, timestamp }),
    sign("report.pdf", "locked.pdf", { certify: 1 }),
  );
  const kinds = (file) => desk.verify(file).changes.map(({ kind }) => kind);

  await t.test("are no change, and can be followed by testprint's", () => {
    desk.sign("archived.pdf", "approver", "prepared", "all.pdf");
    const { exit, changes, signatures } = desk.verify("all.pdf", "--require", "prepared,reviewed,approved");
    assert.deepEqual([exit, changes], [0, []]);
    assert.deepEqual(
      signatures.map(({ kind, meaning, reason, timestamp }) => [kind, meaning ?? reason, timestamp?.trusted]),
      [
        ["signature", "reviewed", undefined],
        ["signature", "approved", true],
        ["signature", "I agree", undefined],
        ["document-timestamp", null, true],
        ["signature", "prepared", undefined],
      ],
    );
  });

  await t.test("are a change if they cover a page", () => {
    assert.deepEqual(kinds("overlay.pdf"), ["visible-field"]);
    assert.deepEqual(kinds("stamp-on-line.pdf"), ["visible-field"]);
  });

  await t.test("vouch for nothing as a timestamp alone, or with SHA-1", () => {
    assert.equal(desk.verify("only-stamped.pdf").status, "unsigned");
    const { exit, signatures } = desk.verify("weak.pdf");
    assert.deepEqual([exit, signatures[1].integrity, signatures[1].signer], [3, "unsupported", null]);
  });

  await t.test("need a certificate that was valid at a trusted timestamp's time, or else at the claimed one", () => {
    const [expired, claimed, disproved] = ["expired", "claimed", "disproved"].map((name) => desk.verify(`${name}.pdf`));
    assert.deepEqual([expired.exit, expired.signatures[1].distrust], [3, "expired"]);
    assert.deepEqual([disproved.exit, disproved.signatures[1].distrust], [3, "expired"]);
    assert.equal(claimed.exit, 0);
    assert.match(claimed.text, /2010, .* as the signer claims\n.*\n +The timestamp is not trusted/);
  });

  await t.test("show a timestamp whose time was edited", () => {
    const bytes = desk.bytes("line.pdf");
    const { value } = lastSignature(bytes);
    const year = value.toString("latin1").search(/(?!2999)\d{14}(\.\d+)?Z/);
    assert.ok(year > 0);
    desk.write("edited.pdf", withSignatureValue(bytes, overwritten(value, year, "2005")));
    assert.deepEqual(kinds("edited.pdf"), ["timestamp-value"]);
  });

  await t.test("can forbid further signatures", () => {
    assert.equal(desk.verify("locked.pdf").exit, 0);
    assert.match(desk.trySign("locked.pdf", "reviewer", "reviewed", "no.pdf").stderr, /forbids any further/);
  });
});
