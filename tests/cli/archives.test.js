import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { attaching, failing, pack, passing, paths, png, python, shop, warnings } from "../support/artifacts.js";
import { scratch } from "../support/testprint.js";

const FORMATS = ["zip", "tar", "gztar"];

for (const [release, want] of [
  ["v1.0.0", [16, 13, 2, 1]],
  ["v1.1.0", [16, 12, 3, 1]],
]) {
  test(`the shop's ${release} gives the same bytes however it is packed`, (t) => {
    const box = scratch(t);
    const bundle = (input, options) =>
      box.run(["export", input, "--bundle", "-"], { encoding: "buffer", ...options }).stdout;
    const { counts } = box.data(shop(release));
    assert.deepEqual([counts.total, counts.passed, counts.failed + counts.broken, counts.notCounted], want);
    const plain = bundle(shop(release));
    assert.ok(plain.length > 500_000);
    for (const format of FORMATS) {
      assert.ok(bundle(pack(box, shop(release), format, true)).equals(plain), `wrapped ${format}`);
      assert.ok(
        bundle("-", { input: readFileSync(pack(box, shop(release), format)) }).equals(plain),
        `piped ${format}`,
      );
    }
  });
}

test("the shop's four formats count once, and each alone gives the same counts", (t) => {
  const box = scratch(t);
  const summary = box.export(shop("v1.0.0")).stdout;
  assert.match(summary, /1 flaky, 1 failed as expected.*Read playwright\.json\n.*Duplicate junit\.xml\n/s);
  for (const input of ["junit.xml", "playwright.json", "ctrf.json", "allure-results"]) {
    const { counts } = box.data(`${shop("v1.0.0")}/${input}`);
    assert.deepEqual([counts.total, counts.passed], [16, 13], input);
  }
});

test("a zip from Windows or macOS reads like a clean one", (t) => {
  const box = scratch(t);
  const code = `
with zipfile.ZipFile("artifact", "w") as z:
    z.writestr("out\\\\JUNIT.XML", sys.argv[1])
    z.writestr("out\\\\shots\\\\Cafe\\u0301.PNG", "one")
    z.writestr("out\\\\shots\\\\Gr#n.png", "three")
    z.writestr("__MACOSX/out/._JUNIT.XML", "\\0\\5")
    z.writestr(".DS_Store", "\\0")
packed = open("artifact", "rb").read()
open("artifact", "wb").write(packed.replace(b"Gr#n", "Grün".encode("cp437")))`;
  python(box, code, attaching("a", "C:\\ci\\shots\\Café.PNG", "shots/Grün.png"));
  const data = box.data("artifact");
  assert.deepEqual([paths(data.sources), data.warnings], [["JUNIT.XML"], []]);
  assert.deepEqual(
    data.runs[0].attachments.map((file) => file.size),
    [3, 5],
  );
});

test("the results in an inner archive count, alone or beside others", (t) => {
  const box = scratch(t, { "1/junit.xml": passing("a"), "2/junit.xml": failing("b") });
  box.write("outer/1.zip", readFileSync(pack(box, "1", "zip")));
  box.write("outer/2.tgz", readFileSync(pack(box, "2", "gztar")));
  for (const input of ["outer", ...FORMATS.map((format) => pack(box, "outer", format))]) {
    assert.deepEqual(paths(box.data(input).sources), ["1.zip/junit.xml", "2.tgz/junit.xml"]);
  }
  assert.deepEqual(paths(box.data("outer/1.zip", "outer/2.tgz").sources), ["1.zip/junit.xml", "2.tgz/junit.xml"]);
  box.write("outer/junit.xml", passing("c"));
  assert.deepEqual(paths(box.data(pack(box, "outer", "zip")).sources), [
    "1.zip/junit.xml",
    "2.tgz/junit.xml",
    "junit.xml",
  ]);
});

test("links, devices and paths that lead out are skipped with a warning", (t) => {
  const box = scratch(t, { "beside.png": png });
  const code = `
good, bad = (text.encode() for text in sys.argv[1:])
files = [("junit.xml", good), ("../up.xml", bad), ("/root.xml", bad)]
with tarfile.open("a.tar", "w") as tar:
    for name, content in files:
        entry = tarfile.TarInfo(name); entry.size = len(content); tar.addfile(entry, io.BytesIO(content))
    for name, kind in [("soft", tarfile.SYMTYPE), ("hard", tarfile.LNKTYPE), ("device", tarfile.CHRTYPE)]:
        entry = tarfile.TarInfo(name); entry.type = kind; entry.linkname = "junit.xml"; tar.addfile(entry)
with zipfile.ZipFile("a.zip", "w") as z:
    for name, content in files: z.writestr(name, content)
    entry = zipfile.ZipInfo("soft"); entry.external_attr = 0o120777 << 16; z.writestr(entry, "beside.png")`;
  python(box, code, attaching("a", "soft", "beside.png"), failing("b"));
  for (const [archive, special] of [
    ["a.tar", "device, hard, soft"],
    ["a.zip", "soft"],
  ]) {
    const data = box.data(archive);
    assert.equal(data.counts.total, 1);
    assert.deepEqual(
      data.runs[0].attachments.map((file) => file.size),
      [null, null],
    );
    assert.ok(warnings(data).includes(`link or device: ${special}.`), warnings(data));
    assert.ok(warnings(data).includes(": ../up.xml, /root.xml."), warnings(data));
  }
});

test("a cut-off archive is never green", (t) => {
  const box = scratch(t, { "out/1.xml": passing("a"), "out/2.xml": passing("b") });
  for (const format of FORMATS) {
    const whole = readFileSync(pack(box, "out", format));
    // This length ends a tar between two entries.
    const ends = format === "tar" ? [whole.indexOf("</testsuite>") + 512] : [whole.length - 4, whole.length >> 1];
    for (const end of ends) {
      box.write("cut", whole.subarray(0, format === "tar" ? end - (end % 512) : end));
      const { status, stderr } = box.run(["export", "cut", "--gate"]);
      assert.ok([2, 3].includes(status), `${format} at ${end}: ${status}`);
      assert.match(stderr, /cut off/);
    }
  }
});

test("a zip that hides one entry behind another, or lies about a size, is not green", (t) => {
  const box = scratch(t);
  const code = `
import struct, warnings; warnings.simplefilter("ignore")
with zipfile.ZipFile("twice.zip", "w") as z:
    z.writestr("junit.xml", sys.argv[2]); z.writestr("junit.xml", sys.argv[1])
with zipfile.ZipFile("lying.zip", "w", zipfile.ZIP_DEFLATED) as z:
    z.writestr("1.xml", sys.argv[1]); z.writestr("2.xml", sys.argv[1] + " " * 5_000_000 + sys.argv[2])
    z.getinfo("2.xml").file_size = len(sys.argv[1])`;
  python(box, code, passing("a"), failing("b"));
  for (const archive of ["twice.zip", "lying.zip"]) assert.equal(box.run(["export", archive, "--gate"]).status, 3);
});

test("past the limit on attachments, the results are kept", (t) => {
  const box = scratch(t, {
    "testprint.toml": "limits.attachments-mib = 1",
    "out/a.webm": Buffer.alloc(2 << 20),
    "out/b.png": png,
    "out/junit.xml": attaching("a", "b.png"),
  });
  const data = box.data("out");
  assert.deepEqual([data.status, paths(data.attachments)], ["passed", ["junit.xml"]]);
  assert.equal(data.runs[0].attachments[0].size, null);
  assert.match(warnings(data), /limit of 1 MiB/);
  for (const format of FORMATS) assert.deepEqual(box.data(pack(box, "out", format)), data);
});

test("each limit refuses, and names its setting", (t) => {
  const large = (name) => passing(name, " ".repeat(700_000));
  const box = scratch(t, { "out/1.xml": large("a"), "out/2.xml": large("b") });
  const archives = FORMATS.map((format) => pack(box, "out", format));
  box.write("outer/inner.zip", readFileSync(archives[0]));
  for (const [key, inputs] of [
    ["unpacked-mib", archives],
    ["entries", ["out", ...archives]],
    ["archive-depth", [pack(box, "outer", "zip")]],
  ]) {
    box.write("tight.toml", `limits.${key} = 1`);
    for (const input of inputs) {
      const { status, stderr } = box.run(["export", input, "--config", "tight.toml"]);
      assert.deepEqual([status, stderr.includes(`raise \`${key}\``)], [2, true], `${key}, ${input}: ${stderr}`);
      assert.equal(box.data(input).counts.passed, 2);
    }
  }
});
