// What the Chromium engine prints.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";

import { attaching, shop } from "../support/artifacts.js";
import { chromiumPath } from "../support/browser.js";
import * as pdf from "../support/pdf.js";
import { long } from "../support/skips.js";
import { fixture, root, scratch } from "../support/testprint.js";

const example = join(root, "examples/evidence/results.json");

function print(box, engine, ...args) {
  const result = box.run([...args, "--engine", engine, "--chromium", chromiumPath(), "--pdf", `${engine}.pdf`]);
  assert.equal(result.status, 0, result.stderr);
  const file = box.path(`${engine}.pdf`);
  pdf.check(file);
  return { file, stderr: result.stderr, pages: pdf.pages(file), text: pdf.text(file) };
}

/** Only the native engine knows the page of a chapter, so it has a table of contents and says these in place of a link. */
const NAVIGATION =
  /Page \d+ \/ \d+|\b(Contents|Page)\b|\(continued\)|See the evidence|The evidence starts on page \d+/g;

/** How often each status stands in the text, and every other word. Lines and pages break in other places. */
function content(text) {
  const words = text
    .replace(NAVIGATION, "")
    .split(/[^A-Za-z0-9%]+/)
    // A single digit may be a page number.
    .filter((word) => /\D|../.test(word));
  const statuses = words.filter((word) => /^(PASS|FAIL|WARN|SKIP|HEAL|BROKEN|CANCELLED|NO|GO|REGRESSION)/.test(word));
  return { statuses: statuses.sort(), words: [...new Set(words)].sort() };
}

const counts = (text) => text.match(/^ ?(\d+%(?: \d+){3,})$/m)?.[1];
const pixelRows = (file) => pdf.images(file).reduce((sum, image) => sum + image["/Height"], 0);
const titles = (outlines) => outlines.flatMap(({ title, kids }) => [title, ...titles(kids)]);

test("both engines say the same in every kind of report", long, (t) => {
  const box = scratch(t);
  for (const release of ["v1.0.0", "v1.1.0"])
    box.export(shop(release), "--name", "Shop", "--bundle", `exports/${release}.zip`);
  for (const args of [
    ["export", example],
    ["export", example, "--test", "Places an order"],
    ["release", "--release", "v1.1.0", "exports"],
    ["management", "exports", "--appendix"],
  ]) {
    const [native, chromium] = ["native", "chromium"].map((engine) => print(box, engine, ...args));
    assert.deepEqual(content(chromium.text), content(native.text), args.join(" "));
    assert.equal(counts(chromium.text), counts(native.text));
    assert.ok(counts(native.text) || args.includes("--test"));
    // Chromium stores each column of a full-page capture as an image, and they overlap a little.
    const [ours, theirs] = [native, chromium].map(({ file }) => pixelRows(file));
    assert.ok(theirs >= ours && theirs <= ours * 1.02, `${theirs} rows of pixels, and ${ours} in the native engine`);
    assert.equal(chromium.stderr, native.stderr);

    const covers = args[0] === "management" ? [0, chromium.pages.length - 1] : [];
    for (const [index, page] of chromium.pages.entries()) {
      const margins = new RegExp(`^\\s*\\w+ report · [^]* Page ${index + 1} / ${chromium.pages.length}\\s*$`);
      assert.equal(margins.test(page), !covers.includes(index), page);
    }
  }
});

test("the PDF is tagged, and has bookmarks, links, backgrounds and the bundled fonts", (t) => {
  const { file, text } = print(scratch(t), "chromium", "export", example);
  assert.match(pdf.info(file), /Tagged: yes/);
  const { outlines, objects } = pdf.structure(file);
  for (const title of ["Failures (2)", "All tests (20)", "FAILED Places an order [chromium]"])
    assert.ok(titles(outlines).includes(title), title);

  const links = objects.filter((object) => object?.["/Subtype"] === "/Link");
  assert.ok(links.some((link) => link["/Dest"]));
  const urls = links.flatMap((link) => link["/A"]?.["/URI"] ?? []);
  assert.ok(urls.length > 0 && urls.every((url) => url.startsWith("u:https://")), `${urls}`);

  const page = pdf.renderers.poppler(file, "1", "72");
  assert.ok(page.data[(100 * page.width + 48) * 4] < 40, "the band is dark");
  // Skia embeds the CJK fonts without a name.
  for (const font of pdf.fonts(file)) assert.match(font, /^\w+\+Noto|^\[none\] +Type 3/);
  for (const word of ["Поиск", "商品", "장바구니에"]) assert.ok(text.includes(word), word);
});

test("200 screenshots are all there, equal ones once, and a bad one is a placeholder", long, (t) => {
  const files = { "damaged.png": "not an image" };
  const names = Array.from({ length: 200 }, (_, index) => `${index}.png`);
  for (const [index, name] of names.entries()) {
    const image = new PNG({ width: 300 + index, height: 180 });
    image.data.fill(Buffer.from([index, 90, 200, 255]));
    files[name] = PNG.sync.write(image);
  }
  const box = scratch(t, {
    ...files,
    "again.png": files["7.png"],
    "junit.xml": attaching("a", ...names, "again.png", "damaged.png"),
  });
  const { file, text, stderr } = print(box, "chromium", "export", "junit.xml");
  assert.deepEqual(
    pdf
      .images(file)
      .map((image) => image["/Width"])
      .sort(),
    names.map((_, index) => 300 + index),
  );
  assert.match(text, /Image damaged/);
  assert.match(stderr, /damaged.png is damaged/);
});

test("a whole page's screenshot is printed in columns, from its top to its end", (t) => {
  const image = new PNG({ width: 1000, height: 5000 });
  image.data.fill(Buffer.from([0, 255, 0, 255])).fill(Buffer.from([0, 0, 255, 255]), image.data.length * 0.9);
  const box = scratch(t, { "tall.png": PNG.sync.write(image), "junit.xml": attaching("a", "tall.png") });
  const { file, pages } = print(box, "chromium", "export", "junit.xml");
  const areas = pages.map((_, number) => {
    const { data } = pdf.renderers.poppler(file, `${number + 1}`, "72");
    const area = (channel) => data.filter((red, at) => at % 4 === 0 && red < 9 && data[at + channel] > 245).length;
    return { green: area(1), blue: area(2) };
  });
  const [{ green, blue }, ...others] = areas.filter((area) => area.green + area.blue > 0);
  assert.equal(others.length, 0, "it is on one page");
  assert.ok(green > 200_000 && Math.abs(green / blue - 9) < 0.5, `${green} and ${blue} square points are to be seen`);
});

test("the settings give paper, logo and style sheets, and text stays text", (t) => {
  const box = scratch(t, {
    "settings/testprint.toml": `brand.logo = "logo.png"\nreport.paper = "letter"
      chromium = { stylesheet = "print.css", css = 'h1::after { content: " inline" }' }`,
    "settings/logo.png": readFileSync(fixture("images/rgb.png")),
    "settings/print.css": 'h1::before { content: "</style>Geprüft: " } h1::after { content: " file" }',
    "junit.xml": attaching("&lt;img src=x&gt;"),
  });
  const args = ["export", "junit.xml", "--config", "settings/testprint.toml"];
  const { file, text, stderr } = print(box, "chromium", ...args, "--name", 'A"}<b>');
  for (const phrase of ['</style>Geprüft: A"}<b> inline', 'Execution report · A"}<b>', "<img src=x>"])
    assert.ok(text.includes(phrase), phrase);
  assert.match(pdf.info(file), /\(letter\)/);
  assert.deepEqual([pdf.images(file).length, stderr], [1, ""]);

  assert.match(box.run([...args, "--html", "settings/print.css"]).stderr, /would overwrite an input/);
  box.write("settings/testprint.toml", 'chromium.stylesheet = "gone.css"');
  assert.match(box.run(args).stderr, /gone.css: there is no such file/);
});
