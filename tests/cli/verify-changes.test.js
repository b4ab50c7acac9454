// `testprint verify` on signed files that were changed afterwards.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";

import { TIMESTAMPER } from "../support/keys.js";
import { editable, lastSignature, overwritten, source, stream, withSignatureValue } from "../support/revisions.js";
import { signingDesk } from "../support/signing.js";

const desk = signingDesk();
desk.sign("report.pdf", "reviewer", "reviewed", "signed.pdf");
const signed = desk.bytes("signed.pdf");
const file = editable(desk.path("signed.pdf"), signed);
const { catalog, page, content, size: next, changed, append } = file;

function assertChanged(bytes, ...kinds) {
  desk.write("changed.pdf", bytes);
  const { exit, changes, text } = desk.verify("changed.pdf");
  assert.equal(exit, 1, text);
  assert.match(text, /^CHANGED/);
  if (kinds.length > 0)
    assert.deepEqual(
      changes.map(({ kind }) => kind),
      kinds,
      text,
    );
}

/** The objects of an update that is allowed, so that what a test adds to them is the only change. */
const withValidationData = (written = {}, inCatalog = {}) => ({
  [catalog]: changed(catalog, { "/DSS": `<< /Certs [${next + 5} 0 R] >>`, ...inCatalog }),
  [next + 5]: stream("a certificate"),
  ...written,
});

test("validation data alone is no change", () => {
  desk.write("stored.pdf", append(withValidationData()));
  assert.equal(desk.verify("stored.pdf").exit, 0);
});

test("a changed byte, wherever it is", () => {
  const { gapStart, gapEnd } = lastSignature(signed);
  const spread = Array.from({ length: 16 }, (_, index) => 5 + Math.floor((index * gapStart) / 16));
  for (const offset of [
    ...spread,
    gapStart - 20,
    gapStart,
    gapEnd - 2,
    gapEnd + 20,
    signed.length - 10,
    signed.length - 1,
  ]) {
    assertChanged(overwritten(signed, offset, String.fromCharCode(signed[offset] ^ 1)));
  }
  assertChanged(overwritten(signed, signed.lastIndexOf("(reviewed)"), "(approved)"), "signed-bytes");
  assertChanged(overwritten(signed, signed.lastIndexOf("CAdES"), "X"), "signed-bytes");
});

test("a file that another program saved again", () => {
  assertChanged(execFileSync("qpdf", ["--object-streams=disable", desk.path("signed.pdf"), "-"]), "byte-range");
});

test("bytes after the end, and a signature that is cut off halfway", () => {
  for (const tail of ["\n", "% a remark\n", "%%EOF\n"])
    assertChanged(Buffer.concat([signed, Buffer.from(tail)]), "trailing-bytes");
  desk.sign("signed.pdf", "approver", "approved", "twice.pdf");
  assertChanged(desk.bytes("twice.pdf").subarray(0, -300), "trailing-bytes");
  assertChanged(signed.subarray(0, -300), "trailing-bytes");
});

test("a signature from another file, a damaged one, and one with another certificate", () => {
  desk.sign("plain.pdf", "reviewer", "reviewed", "other.pdf");
  assertChanged(withSignatureValue(signed, lastSignature(desk.bytes("other.pdf")).value), "signed-bytes");
  const { value } = lastSignature(signed);
  const end = 4 + value.readUInt16BE(2);
  assertChanged(withSignatureValue(signed, overwritten(value, end - 8, "12345678")), "signature-value");
  assertChanged(withSignatureValue(signed, value.subarray(0, end / 2)), "signature-value");
  assertChanged(withSignatureValue(signed, overwritten(value, end + 8, "hidden")), "signature-value");
  assertChanged(
    withSignatureValue(signed, overwritten(value, value.indexOf("Test lead"), "Test boss")),
    "signature-value",
  );
});

test("a valid signature that leaves more than its own value unsigned", () => {
  const { rangeAt, gapStart, gapEnd, length } = lastSignature(signed);
  const signRange = (start, end, rest) => {
    const bytes = overwritten(signed, rangeAt, `[0 ${start} ${end} ${rest}]`.padEnd(40));
    desk.write("range", Buffer.concat([bytes.subarray(0, start), bytes.subarray(end, end + rest)]));
    const key = ["-signer", "reviewer.pem", "-inkey", "reviewer.key"];
    const value = desk.openssl("cms", "-sign", "-binary", "-nosmimecap", "-in", "range", "-outform", "DER", key);
    return overwritten(bytes, gapStart + 1, value.toString("hex").padEnd(gapEnd - gapStart - 2, "0"));
  };
  desk.write("whole.pdf", signRange(gapStart, gapEnd, length));
  assert.equal(desk.verify("whole.pdf").exit, 0);
  assertChanged(signRange(gapStart, gapEnd, length - 20), "byte-range");
  assertChanged(signRange(gapStart, gapEnd + 20, length - 20), "byte-range");
  assertChanged(signRange(gapStart - 9, gapEnd, length), "byte-range");
  assertChanged(signRange(gapStart, gapEnd, length - 1), "trailing-bytes");
});

const [line, freeLine] = [file.field("reviewed-1"), file.field("approved-1")];
const font = file.find((object) => object["/Subtype"] === "/Type0");
const pages = file.number(file.value(catalog)["/Pages"]);
const metadata = file.number(file.value(catalog)["/Metadata"]);
const resolved = (value) => (typeof value === "string" ? file.value(value) : value);
const annotations = resolved(file.value(page)["/Annots"]) ?? [];
const form = resolved(file.value(catalog)["/AcroForm"]);
const withForm = (changes) => ({ "/AcroForm": source({ ...form, ...changes }) });
const white = stream("1 g 0 0 999 999 re f");
const note = "<< /Type /Annot /Subtype /FreeText /Rect [50 700 500 800] /Contents (PASSED) /DA (/Helv 40 Tf) >>";
const withAnnotation = changed(page, { "/Annots": [...annotations, `${next} 0 R`] });
const emptyField = "<< /Type /Annot /Subtype /Widget /FT /Sig /T (new) /Rect [50 700 500 800] >>";

for (const [name, kinds, written, inCatalog] of [
  ["a page's content is replaced", ["object-replaced"], { [content]: white }],
  ["a page's content is removed", ["object-removed"], { [content]: null }],
  ["a page gets other content", ["page"], { [page]: changed(page, { "/Contents": `${next} 0 R` }), [next]: white }],
  [
    "a page is replaced",
    ["page"],
    { [pages]: changed(pages, { "/Kids": `[${next} 0 R]` }), [next]: changed(page, {}) },
  ],
  ["a font is replaced", ["object-replaced"], { [font]: "<< /Type /Font /Subtype /Type1 /BaseFont /Symbol >>" }],
  ["an annotation is added", ["annotation"], { [page]: withAnnotation, [next]: note }],
  ["a signature's look is replaced", ["object-replaced"], { [file.number(file.value(line)["/AP"]["/N"])]: white }],
  ["a signature is moved", ["object-replaced"], { [line]: changed(line, { "/Rect": "[50 700 500 800]" }) }],
  ["a signature is renamed", ["object-replaced"], { [line]: changed(line, { "/T": "(approved-2)" }) }],
  ["a signature is taken from its field", ["object-replaced"], { [line]: changed(line, { "/V": null }) }],
  ["a signature's field is unlisted", ["form"], {}, withForm({ "/Fields": [] })],
  [
    "a free line is drawn on",
    ["object-replaced"],
    { [freeLine]: changed(freeLine, { "/AP": `<< /N ${next} 0 R >>` }), [next]: white },
  ],
  [
    "a signature is put on a second line",
    ["byte-range"],
    { [freeLine]: changed(freeLine, { "/V": file.value(line)["/V"] }) },
  ],
  [
    "a line is moved as it is signed",
    ["byte-range", "field"],
    { [freeLine]: changed(freeLine, { "/V": file.value(line)["/V"], "/Rect": "[50 700 500 800]" }) },
  ],
  [
    "an empty field is laid over a page",
    ["field", "visible-field"],
    { [page]: withAnnotation, [next]: emptyField },
    withForm({ "/Fields": [...resolved(form["/Fields"]), `${next} 0 R`] }),
  ],
  ["readers are told to draw the fields anew", ["form"], {}, withForm({ "/NeedAppearances": true })],
  ["a script is added", ["catalog"], {}, { "/OpenAction": "<< /S /JavaScript /JS (1) >>" }],
  ["the title is changed", ["metadata"], { [file.info]: "<< /Title (All passed) >>" }],
  ["the XMP is changed", ["metadata"], { [metadata]: stream("<title>All passed</title>", "/Type /Metadata") }],
  ["an unused object is added", ["object-added"], { [next]: white }],
  [
    "a key is given twice",
    ["unreadable-update"],
    { [page]: changed(page, {}).replace("<<", `<< /Contents ${next} 0 R`), [next]: white },
  ],
]) {
  test(`an update in which ${name}`, () => assertChanged(append(withValidationData(written, inCatalog)), ...kinds));
}

test("an update that adds nothing, hides an object, or hides earlier objects", () => {
  assertChanged(append({ [page]: changed(page, {}) }), "unsigned-update");
  assertChanged(append(withValidationData(), { unlisted: `${content} 0 obj\n${white}\nendobj\n` }), "hidden-bytes");
  assertChanged(append(withValidationData(), { size: 3 }), "trailer");
});

test("an update with something that a reader would find if it repaired the file", () => {
  const stored = (object) => append(withValidationData({ [next + 5]: object }));
  assertChanged(stored(stream(`${content} 0 obj\n${white}\nendobj`)), "hidden-bytes");
  assertChanged(stored(stream(`trailer\n<< /Root ${next} 0 R >>`)), "hidden-bytes");
  assertChanged(stored(stream(`${font} 0 << >>`, "/Type /ObjStm /N 1 /First 5")), "object-added");
  const twoEndings = stored(stream("a"))
    .toString("latin1")
    .replace(/startxref(?=\n\d+\n%%EOF\n$)/, "$& %startxref 9");
  assertChanged(Buffer.from(twoEndings, "latin1"), "trailing-bytes");
});

test("an object that an update may write again, as something that a repair would find", () => {
  const catalogue = `<< /Type /Catalog /Pages ${pages} 0 R /OpenAction << /S /JavaScript /JS (1) >> >>`;
  const withOtherInfo = (formerInfo) => {
    const text = append(withValidationData({ [file.info]: formerInfo, [next]: changed(file.info, {}) }));
    return overwritten(text, text.lastIndexOf("/Info "), `/Info ${next} 0 R`);
  };
  desk.write("moved.pdf", withOtherInfo("<< >>"));
  assert.equal(desk.verify("moved.pdf").exit, 0);
  assertChanged(withOtherInfo(catalogue), "object-replaced");
});

test("a timestamp, which anybody can make, whose field is a note on the page", () => {
  desk.issue("stranger", "Stranger", { extensions: TIMESTAMPER });
  const stamped = (subtype) => {
    const blank = `/ByteRange [0 0 0 0]${" ".repeat(30)} /Contents <${"0".repeat(8000)}>`;
    const bytes = append({
      [catalog]: changed(catalog, withForm({ "/Fields": [...resolved(form["/Fields"]), `${next} 0 R`] })),
      [page]: withAnnotation,
      [next]: `<< /Type /Annot /Subtype ${subtype} /FT /Sig /T (QA) /Contents (Withdrawn) /F 4 /Rect [99 700 99 700] /V ${next + 1} 0 R >>`,
      [next + 1]: `<< /Type /DocTimeStamp /Filter /Adobe.PPKLite /SubFilter /ETSI.RFC3161 ${blank} >>`,
    });
    const start = bytes.lastIndexOf("<0000");
    const range = `[0 ${start} ${start + 8002} ${bytes.length - start - 8002}]`;
    const ranged = overwritten(bytes, bytes.lastIndexOf("[0 0 0 0]"), range);
    desk.write("range", Buffer.concat([ranged.subarray(0, start), ranged.subarray(start + 8002)]));
    desk.openssl("ts", "-query", "-data", "range", "-sha256", "-cert", "-out", "query.tsq");
    const key = ["-signer", "stranger.pem", "-inkey", "stranger.key"];
    return withSignatureValue(ranged, desk.openssl("ts", "-reply", "-queryfile", "query.tsq", key, "-token_out"));
  };
  desk.write("stamped.pdf", stamped("/Widget"));
  assert.equal(desk.verify("stamped.pdf").exit, 0);
  // Readers draw a note's icon at its own size, however small its rectangle is.
  assertChanged(stamped("/Text"), "field");
});

test("an update that is cut loose from the signed revision", () => {
  const text = append({ [content]: white }).toString("latin1");
  const first = /startxref\s+(\d+)/.exec(text)[1];
  assertChanged(
    Buffer.from(text.replace(/\/Prev \d+ (?= >>\nstartxref)/, `/Prev ${first} `), "latin1"),
    "signature-hidden",
  );
});

test("validation data cannot be used to reach an object that the pages use", () => {
  desk.write("first.pdf", append({ [catalog]: changed(catalog, { "/DSS": `<< /Certs [${font} 0 R] >>` }) }));
  assert.equal(desk.verify("first.pdf").exit, 0);
  const first = editable(desk.path("first.pdf"), desk.bytes("first.pdf"));
  assertChanged(first.append({ [font]: "<< /Type /Font /Subtype /Type1 /BaseFont /Symbol >>" }), "object-replaced");
});

test("an object that the signed file referred to and lacked", () => {
  const unsigned = editable(desk.path("report.pdf"), desk.bytes("report.pdf"));
  const missing = unsigned.size + 5;
  const prepared = unsigned.changed(page, { "/Contents": `[${content} 0 R ${missing} 0 R]` });
  desk.write("prepared.pdf", unsigned.append({ [page]: prepared }));
  desk.sign("prepared.pdf", "reviewer", "reviewed", "prepared.pdf");
  const later = editable(desk.path("prepared.pdf"), desk.bytes("prepared.pdf"));
  const store = later.changed(catalog, { "/DSS": `<< /Certs [${missing} 0 R] >>` });
  assertChanged(later.append({ [catalog]: store, [missing]: white }), "reference-filled");
});
