// Exports and bundles state digests, and one that no longer fits says so.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { attaching, png, shop } from "../support/artifacts.js";
import * as pdf from "../support/pdf.js";
import { fixture, root, scratch } from "../support/testprint.js";
import { unzip, zipOf } from "../support/zip.js";

const MANIFEST = "testprint-bundle.json";
const EDITED = /was changed after it was exported/;
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const junit = (count) =>
  `<testsuite name="Cart">${Array.from({ length: count }, (_, number) => `<testcase name="größe ${number}" time="0.0015"/>`).join("")}
  <testcase name="pays"><failure message="no"/></testcase></testsuite>`;

/** Turns each failure into a pass, with the counts to match. */
function whitewashed(json) {
  const copy = JSON.parse(json);
  for (const run of copy.data.runs) Object.assign(run, { status: "passed", failure: null, steps: [], attempts: [] });
  Object.assign(copy.data, { status: "passed", counts: null, exitCode: null });
  return JSON.stringify(copy);
}

function attachmentsIn(value) {
  if (!value || typeof value !== "object") return [];
  return "mediaType" in value ? [value] : Object.values(value).flatMap(attachmentsIn);
}

test("every kind of export states the digest that the manual defines", (t) => {
  const box = scratch(t, { "large.xml": junit(3000) });
  box.export(`${root}/examples/evidence/results.json`, "--release", "1", "--json", "in/1.json");
  const texts = [
    box.text("in/1.json"),
    box.export("large.xml", "--json", "-").stdout,
    box.export("in/1.json", "--test", "Places an order", "--json", "-").stdout,
    `{"data":${box.export("in/1.json", "--no-envelope", "--json", "-").stdout}}`,
    box.run(["release", "--release", "1", "in", "--json", "-"]).stdout,
    box.run(["management", "in", "--appendix", "--json", "-"]).stdout,
  ];
  for (const [number, text] of texts.entries()) {
    const { digest, ...data } = JSON.parse(text).data;
    assert.equal(digest, `sha256:${sha256(JSON.stringify(data))}`, `${number}`);
    if (number === 3) continue;
    box.write("same.json", text);
    box.write("other.json", text.replace(/"data":\{/, '$&"note":1,'));
    assert.deepEqual(
      ["same.json", "other.json"].map((file) => box.run(["verify", file]).status),
      [3, 1],
    );
  }
});

for (const count of [3, 3000]) {
  test(`an export of ${count} tests may be saved in any layout, and not with other values`, (t) => {
    const box = scratch(t, { "in/junit.xml": junit(count) });
    box.export("in", "--json", "1.json");
    const [text, python] = [
      box.text("1.json"),
      "import json,sys; json.dump(json.load(sys.stdin), sys.stdout, indent=2)",
    ];
    const layouts = {
      "crlf.json": text.replaceAll("\n", "\r\n"),
      "python.json": execFileSync("python3", ["-c", python], { input: text, maxBuffer: 2 ** 28 }),
      "utf16.json": Buffer.from(`\ufeff${text}`, "utf16le"),
      "data.json": JSON.stringify(JSON.parse(text).data, null, "\t"),
    };
    for (const [name, content] of Object.entries(layouts)) {
      box.write(name, content);
      assert.equal(box.export(name, "--json", "-").stdout, text, name);
    }
    box.write("edited.json", text.replace("größe 1", "größe 9"));
    assert.equal(box.data("edited.json").warnings[0].kind, "edited");
  });
}

test("a bundle whose failures were edited into passes says so first everywhere, under its own hash", (t) => {
  const box = scratch(t);
  box.export(shop("v1.1.0"), "--release", "2", "--bundle", "1.zip");
  const entries = unzip(box.bytes("1.zip"));
  const [original, manifest] = [JSON.parse(entries[MANIFEST]).data, whitewashed(entries[MANIFEST])];
  box.write("edited/2.zip", zipOf({ ...entries, [MANIFEST]: manifest }));

  const outputs = ["pdf", "html", "markdown", "junit", "json", "ctrf"];
  const result = box.run([
    "export",
    "edited/2.zip",
    "--gate",
    ...outputs.flatMap((kind) => [`--${kind}`, `r.${kind}`]),
  ]);
  assert.equal(result.status, 3);
  assert.match(result.stdout + result.stderr, EDITED);
  assert.match(pdf.pages(box.path("r.pdf"))[0].replace(/\s+/g, " "), EDITED);
  const texts = [
    pdf.text(box.path("r.pdf")).replace(/\s/g, ""),
    ...outputs.slice(1).map((kind) => box.text(`r.${kind}`)),
  ];
  for (const [number, text] of texts.entries()) {
    if (number > 0) assert.match(text, EDITED, outputs[number]);
    assert.ok(!text.includes(original.id), outputs[number]);
    const claimed = outputs[number] === "json" ? JSON.stringify(JSON.parse(text).data.sources) : text;
    for (const source of original.sources) assert.ok(!claimed.includes(source.sha256.slice(0, 12)), outputs[number]);
  }
  const { sources, warnings, inconclusive } = JSON.parse(box.text("r.json")).data;
  assert.deepEqual(
    [sources.map((source) => source.sha256), warnings[0].kind, inconclusive],
    [[sha256(manifest)], "edited", true],
  );
  assert.equal(box.run(["export", "r.json", "--gate", "--json", "again.json"]).status, 3);

  const release = box.run(["release", "--release", "2", "edited", "--gate", "--json", "-"]);
  assert.equal(release.status, 1);
  assert.match(JSON.parse(release.stdout).data.blockers[0].message, EDITED);
  assert.match(
    box.run(["management", "edited", "--markdown", "-"]).stdout,
    /1 export was changed after it was written/,
  );
  const checked = box.run(["verify", "edited/2.zip"]);
  assert.equal(checked.status, 1);
  assert.match(checked.stdout, /^CHANGED .*\n! The content does not fit its digest/);
});

test("an edit that moves an execution out of a release is a risk of that release", (t) => {
  const box = scratch(t, { "bad.xml": junit(1), "good.xml": "<testsuite><testcase name='a'/></testsuite>" });
  box.export("good.xml", "--name", "Good", "--release", "2", "--json", "all/good.json");
  const text = box.export("bad.xml", "--name", "Bad", "--release", "2", "--json", "-").stdout;
  box.write("all/bad.json", text.replace('"release":"2"', '"release":"3"'));
  const { risks } = JSON.parse(box.run(["release", "--release", "2", "all", "--json", "-"]).stdout).data;
  assert.deepEqual(risks, [{ code: "edited-exports", message: "1 export was changed after it was written: “Bad”." }]);
});

test("a bundle states the hash of each of its files, and a changed or missing one is an edit", (t) => {
  const box = scratch(t);
  box.export(shop("v1.0.0"), "--bundle", "1.zip");
  const { [MANIFEST]: manifest, ...files } = unzip(box.bytes("1.zip"));
  const stated = new Map(attachmentsIn(JSON.parse(manifest)).map(({ path, sha256 }) => [path, sha256]));
  assert.deepEqual(stated, new Map(Object.entries(files).map(([name, bytes]) => [name, sha256(bytes)])));
  const whole = box.run(["verify", "1.zip", "--json", "-"]);
  assert.equal(whole.status, 3);
  assert.deepEqual(JSON.parse(whole.stdout).data, {
    status: "unsigned",
    exports: [
      {
        file: MANIFEST,
        content: "intact",
        fromChangedExport: false,
        attachments: { intact: stated.size, changed: [], missing: [], added: [], notChecked: 0 },
      },
    ],
    uncheckedPdfs: [],
  });

  const name = Object.keys(files).find((name) => name.endsWith(".png"));
  const { [name]: _, ...fewer } = files;
  for (const [word, others] of Object.entries({ Changed: { ...files, [name]: png }, Missing: fewer })) {
    box.write("2.zip", zipOf({ [MANIFEST]: manifest, ...others }));
    const checked = box.run(["verify", "2.zip"]);
    assert.deepEqual([checked.status, checked.stdout.split("\n")[2]], [1, `! ${word}: ${name}`]);
    const { inconclusive, warnings } = box.data("2.zip");
    assert.deepEqual([inconclusive, warnings[0].values], [true, { file: MANIFEST, attachment: name, more: 0 }]);
  }
  box.write("2.zip", zipOf({ [MANIFEST]: manifest, ...files, "more.png": png, "more.xml": junit(1) }));
  assert.match(box.run(["verify", "2.zip"]).stdout, /^CHANGED.*! Added: more.png\n! Added: more.xml\n/s);
  box.write("3.zip", zipOf({ [MANIFEST]: manifest, ...files, "more.png": png }));
  const again = box.data("3.zip");
  assert.deepEqual(
    [again.warnings[0].values.file, again.attachments],
    ["more.png", JSON.parse(manifest).data.attachments],
  );

  box.write("artifact.zip", zipOf({ "run.zip": box.bytes("1.zip"), "README.txt": "Nightly" }));
  assert.equal(box.run(["verify", "artifact.zip"]).status, 3);
  box.write("9.zip", zipOf({ [MANIFEST]: manifest, ...files, [name]: png }));
  assert.equal(box.data("1.zip", "9.zip").warnings[0].kind, "edited");
});

test("a file that a later run wrote beside an export is left out, and the results stand", (t) => {
  const box = scratch(t, { "junit.xml": attaching("first", "a.png"), "a.png": png });
  box.export("junit.xml", "--json", "1.json");
  box.export("1.json", "--bundle", "1.zip");
  assert.deepEqual(Object.keys(unzip(box.bytes("1.zip"))), [MANIFEST, "a.png", "junit.xml"]);
  box.write("a.png", Buffer.concat([png, Buffer.from("later")]));
  box.export("1.json", "--bundle", "2.zip", "--json", "2.json");
  assert.deepEqual(Object.keys(unzip(box.bytes("2.zip"))), [MANIFEST, "junit.xml"]);
  const [before, after] = ["1.json", "2.json"].map((file) => JSON.parse(box.text(file)).data);
  assert.deepEqual(
    [after.id, after.status, after.warnings[0].kind],
    [before.id, before.status, "replaced-attachments"],
  );
  assert.equal(box.run(["verify", "1.json"]).status, 1);
});

test("the hash of an attachment with a secret is that of its masked form, and its original is no edit", (t) => {
  const log = "password=hunter2-x9\n";
  const box = scratch(t, { "junit.xml": attaching("first", "a.log"), "a.log": log });
  box.export("junit.xml", "--json", "1.json");
  const [{ sha256: stated, masked }] = JSON.parse(box.text("1.json")).data.runs[0].attachments;
  assert.deepEqual([stated, masked], [sha256("password=[masked]\n"), true]);
  assert.equal(box.export("1.json", "--json", "-").stdout, box.text("1.json"));

  box.export("junit.xml", "--bundle", "1.zip");
  box.write("strict.toml", "mask.patterns = ['password']");
  assert.notEqual(box.data("1.zip", "--config", "strict.toml").runs[0].attachments[0].sha256, stated);
  box.write("a.log", "Another run's log");
  assert.deepEqual(box.data("1.json").warnings[0].values, { file: "a.log", more: 0 });
});

test("an export without a digest is unsigned, and a file of another kind is bad input", (t) => {
  const box = scratch(t, { "junit.xml": junit(1) });
  const { digest: _, ...data } = box.data("junit.xml");
  box.write("own.json", JSON.stringify({ ...data, name: "Renamed" }));
  assert.deepEqual(box.data("own.json").warnings, []);
  for (const file of ["own.json", fixture("exports-1/missing-tests.json")]) {
    const { status, stdout } = box.run(["verify", file]);
    assert.equal(status, 3);
    assert.match(stdout, /^UNSIGNED {2}The export states no digest/);
  }
  const refused = box.run(["verify", "junit.xml"]);
  assert.equal(refused.status, 2);
  assert.match(refused.stderr, /not a PDF, a bundle or a JSON export/);
});

test("an edited export does not pass the check by being exported again", (t) => {
  const box = scratch(t, { "junit.xml": junit(1) });
  box.write("edited.json", whitewashed(box.export("junit.xml", "--json", "-").stdout));
  box.export("edited.json", "--json", "again.json", "--bundle", "again.zip");
  for (const file of ["again.json", "again.zip"]) {
    const { status, stdout } = box.run(["verify", file]);
    assert.equal(status, 1);
    assert.match(stdout, /^CHANGED.*made from an export that had been changed/s);
  }
});
