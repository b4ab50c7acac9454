// Input past each limit of docs/limits.md, with so little memory and processor time that only a quick refusal fits.

import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import { test } from "node:test";
import { crc32 } from "node:zlib";

import { attaching, passing, python, warnings } from "../support/artifacts.js";
import * as pdf from "../support/pdf.js";
import { long } from "../support/skips.js";
import { fixture, scratch } from "../support/testprint.js";

const CAPS = "ulimit -d 400000 -t 30";
const MANY = 100_000;

const sample = (name) => readFileSync(fixture(`formats/${name}`), "utf8");
const capped = (box, ...args) => box.shell(`${CAPS}; testprint export "$@"`, ...args);

function assertRefused(box, input, cause) {
  const { status, stderr } = capped(box, input, "--json", "out.json");
  assert.equal(status, 2, `${input}: ${stderr}`);
  assert.match(stderr, cause, input);
  assert.match(stderr, /\n next: /, input);
}

/** For each XML format: the start of a test, an element that may hold itself, and an attribute that tests inherit. */
const XML = {
  "junit.xml": ["<testcase", "testsuite", '<testsuite name="'],
  "nunit.xml": ["<test-case", "test-suite", 'fullname="'],
  "xunit.xml": ["<test ", "collection", '<assembly name="'],
  "testng.xml": ["<test-method", "test", '<suite name="'],
  "robot.xml": ["<test ", "suite", '<suite id="s1" name="'],
  "results.trx": ['<UnitTestResult testId="1"', "InnerResults", 'codeBase="'],
};

test("deep nesting is refused in every format", (t) => {
  const box = scratch(t);
  for (const [name, [start, element]] of Object.entries(XML)) {
    box.write(name, sample(name).replace(start, `<${element}>`.repeat(MANY) + start));
    assertRefused(box, name, /:\d+: elements are nested more than 100 deep/);
  }
  for (const [name, list] of [
    ["playwright.json", '"specs": ['],
    ["allure-result.json", '"steps": ['],
    ["ctrf.json", '"steps": ['],
    ["cucumber.json", '"elements": ['],
    ["testprint.json", '"steps": ['],
  ]) {
    box.write(name, sample(name).replace(list, list + `{"title": "a", "status": "PASS", ${list}`.repeat(MANY)));
    assertRefused(box, name, /:\d+: values are nested more than 127 deep/);
  }
  box.write("testprint.toml", `known-issues = ${"[".repeat(MANY)}`);
  assertRefused(box, fixture("formats/junit.xml"), /testprint\.toml:1: /);
});

test("nesting that is allowed, or that no reader looks into, can be written", (t) => {
  const steps = (depth) => [{ title: "a", status: "PASS", steps: depth > 1 ? steps(depth - 1) : [] }];
  const markdown = `${"> ".repeat(MANY)}a\n\n${"- ".repeat(MANY)}b\n\n${"*[".repeat(MANY)}c`;
  const run = { name: "deep", status: "passed", steps: steps(60), narrative: { markdown }, unknown: "?" };
  const box = scratch(t, {
    "a.json": JSON.stringify({ name: "a", runs: [run] }).replace('"?"', "[".repeat(MANY) + "]".repeat(MANY)),
    "b.xml": `${'<testsuite name="a">'.repeat(99)}<testcase name="b"/>${"</testsuite>".repeat(99)}`,
  });
  const { status, stderr } = capped(
    box,
    "a.json",
    "b.xml",
    "--gate",
    "--pdf",
    "a.pdf",
    "--html",
    "a.html",
    "--junit",
    "a.xml",
  );
  assert.equal(status, 0, stderr);
});

test("a million attributes are refused", (t) => {
  const box = scratch(t);
  const attributes = Array.from({ length: 1e6 }, (_, index) => ` a${index}=""`).join("");
  for (const [name, [start]] of Object.entries(XML)) {
    box.write(name, sample(name).replace(start, `${start}${attributes} `));
    assertRefused(box, name, /has more than 1000 attributes/);
  }
});

test("a huge name that many tests share is refused", long, (t) => {
  const [box, huge] = [scratch(t), "n".repeat(1 << 18)];
  const blown = (name, inherited, start, one) =>
    sample(name)
      .replace(inherited, inherited + huge)
      .replace(start, one.repeat(1000) + start);
  const files = {
    ...Object.fromEntries(
      Object.entries(XML).map(([name, [start, , inherited]]) => [name, blown(name, inherited, start, `${start}/>`)]),
    ),
    "playwright.json": blown("playwright.json", '"suites": [{"title": "', '{"projectName"', "{},"),
    "cucumber.json": blown("cucumber.json", '"name": "@', '{"type": "background"', "{},"),
    "rows.json": JSON.stringify({
      name: "a",
      runs: [{ name: huge, status: "passed", rows: Array(1000).fill({ status: "passed" }) }],
    }),
  };
  for (const [name, text] of Object.entries(files)) {
    box.write(name, text);
    assertRefused(box, name, /names that its tests share add up to more than 16 times the file/);
  }
});

test("a file past its size is refused unread, and so is an endless stream", (t) => {
  const box = scratch(t);
  for (const name of [...Object.keys(XML), "playwright.json", "allure-result.json", "ctrf.json", "testprint.json"]) {
    box.write(name, sample(name));
    truncateSync(box.path(name), 2 ** 31);
    assertRefused(box, name, /larger than the limit of \d+ MiB/);
  }
  const { status, stderr } = box.shell(`${CAPS}; yes '<testsuite>' | testprint export -`);
  assert.deepEqual([status, /limit of 50 MiB/.test(stderr)], [2, true], stderr);
});

test("an archive that unpacks a thousandfold is refused", (t) => {
  const box = scratch(t);
  const code = `
import gzip
blanks = sys.argv[1].encode() + b" " * (40 << 20)
with zipfile.ZipFile("files.zip", "w", zipfile.ZIP_DEFLATED) as z:
    for number in range(6): z.writestr(f"{number}.xml", blanks)
with zipfile.ZipFile("nested.zip", "w", zipfile.ZIP_DEFLATED) as z: z.write("files.zip")

def tar(name, size, kind=tarfile.REGTYPE):
    entry = tarfile.TarInfo(name); entry.size = size; entry.type = kind
    return gzip.compress(entry.tobuf())
block = gzip.compress(blanks[: 40 << 20])
open("files.tgz", "wb").write(b"".join(tar(f"{number}.xml", 40 << 20) + block for number in range(8)))
open("one.tgz", "wb").write(tar("a.log", 60 * 40 << 20) + block * 60)
for name, kind in [("name.tgz", tarfile.GNUTYPE_LONGNAME), ("pax.tgz", tarfile.XHDTYPE)]:
    open(name, "wb").write(tar("a", 25 * 40 << 20, kind) + block * 25)`;
  python(box, code, passing("a"));
  for (const name of ["files.zip", "nested.zip", "files.tgz"]) assertRefused(box, name, /more than 400 times its size/);
  assertRefused(box, "one.tgz", /more than the limit of 2048 MiB/);
  for (const name of ["name.tgz", "pax.tgz"]) assertRefused(box, name, /more than 1 MiB of headers/);
});

test("an image that claims a billion pixels is a placeholder", (t) => {
  const image = (name, change) => {
    const bytes = readFileSync(fixture(`images/${name}`));
    change(bytes);
    return bytes;
  };
  const png = (bytes) => {
    bytes.writeUInt32BE(32_000, 16);
    bytes.writeUInt32BE(32_000, 20);
    bytes.writeUInt32BE(crc32(bytes.subarray(12, 29)), 29);
  };
  const images = {
    "plain.png": image("rgb.png", png),
    "alpha.png": image("alpha.png", png),
    "a.jpg": image("rgb.jpg", (bytes) => bytes.writeUInt32BE(0x7d007d00, bytes.indexOf("ffc0", "hex") + 5)),
    "a.gif": image("palette.gif", (bytes) => bytes.writeUInt32LE(0x7d007d00, 6)),
    "a.webp": image("alpha.webp", (bytes) => bytes.writeUInt32LE(0x0fffffff, 21)),
  };
  const box = scratch(t, { ...images, "junit.xml": attaching("a", ...Object.keys(images)) });
  const { status, stderr } = capped(box, "junit.xml", "--pdf", "a.pdf", "--html", "a.html");
  assert.equal(status, 0, stderr);
  assert.equal(stderr.match(/more than 64 million pixels/g).length, 5);
  assert.equal(pdf.text(box.path("a.pdf")).match(/Image too large/g).length, 5);
});

test("a path past its limit is skipped", (t) => {
  const box = scratch(t);
  const code = `
with zipfile.ZipFile("a.zip", "w") as z:
    z.writestr("junit.xml", sys.argv[1]); z.writestr("a/" * 2048 + "b.log", "")`;
  python(box, code, passing("a"));
  assert.match(warnings(box.data("a.zip")), /Skipped as a path that .* is too long/);
});
