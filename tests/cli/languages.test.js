// The catalogues, and reports in other languages.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { cataloguePath, languages, readCatalogue, templatePath, updated } from "../../scripts/messages.ts";
import { failing, passing, shop } from "../support/artifacts.js";
import * as pdf from "../support/pdf.js";
import { readCsv, readWorkbook } from "../support/sheets.js";
import { root, scratch } from "../support/testprint.js";

process.chdir(root);

const placeholders = (text) => (text.match(/\{\w+\}/g) ?? []).sort();
const own = (language) =>
  `[report]\nlanguage = "${language}"\n[[translations]]\nlanguage = "${language}"\nfile = "own.po"`;
const outputs = (...formats) => formats.flatMap((format) => [`--${format}`, `out.${format}`]);

/** A catalogue in which `change` makes each form from its English. */
function catalogueOf(change) {
  const catalogue = readCatalogue(templatePath);
  for (const item of catalogue.items) item.msgstr = [item.msgid, item.msgid_plural].filter(Boolean).map(change);
  return catalogue.toString();
}

/** Writes each kind of report, and calls `check` after each. */
function everyReport(box, formats, check) {
  for (const release of ["v1.0.0", "v1.1.0"])
    box.export(shop(release), "--release", release, "--json", `all/${release}.json`);
  for (const command of [
    ["export", shop("v1.1.0"), "--exit-code", "1"],
    ["export", shop("v1.1.0"), "--test", "places an order"],
    ["export", join(root, "examples/evidence")],
    ["release", "all", "--release", "v1.1.0"],
    ["management", "all", "--appendix"],
  ]) {
    const { status, stderr } = box.run([...command, ...outputs(...formats)]);
    assert.equal(status, 0, stderr);
    check(command.join(" "));
  }
}

test("no catalogue lacks a message, a plural form or a placeholder", () => {
  assert.equal(readFileSync(templatePath, "utf8"), updated(templatePath), "run ./task messages");
  for (const path of languages.map(cataloguePath)) {
    assert.ok(readFileSync(path, "utf8") === updated(path), `${path}: run ./task messages`);
    const { items, headers } = readCatalogue(path);
    const forms = Number(/nplurals=(\d)/.exec(headers["Plural-Forms"])[1]);
    for (const { msgid, msgid_plural, msgstr } of items) {
      assert.equal(msgstr.filter(Boolean).length, msgid_plural ? forms : 1, `${path}: ${msgid}`);
      for (const form of msgstr) assert.deepEqual(placeholders(form), placeholders(msgid), `${path}: ${msgid}`);
    }
  }
});

test("in a language with no Latin letters, every Latin word of a report comes from its input", (t) => {
  const blank = (english) => english.replace(/\{\w+\}|[A-Za-z]/g, (part) => (part.length > 1 ? part : "ж"));
  const box = scratch(t, { "testprint.toml": own("xx"), "own.po": catalogueOf(blank) });
  const words = (text) => text.match(/[A-Za-z]{3,}/g) ?? [];
  const values = (value) => (value && typeof value === "object" ? Object.values(value).flatMap(values) : [`${value}`]);
  const data = [shop("v1.0.0"), shop("v1.1.0"), join(root, "examples/evidence")].flatMap((input) =>
    values(box.data(input)),
  );
  const attachment = readFileSync(join(root, "examples/evidence/network.log"), "utf8");
  const allowed = new Set(words(`${data.join(" ")} ${attachment} testprint UTC KiB SHA NULL`));
  everyReport(box, ["html", "markdown", "pdf", "xlsx"], (report) => {
    const withoutTags = (text) =>
      text.replace(/<(style|script)>.*?<\/\1>/gs, "").replace(/<[^>]*>|&#?\w+;|\[!\w+\]|```text/g, " ");
    const sheets = Object.entries(readWorkbook(box.path("out.xlsx")));
    const cells = sheets.flatMap(([name, { cells }]) => [
      name,
      ...cells.flat().map(({ value }) => (typeof value === "string" ? value : "")),
    ]);
    const labels = box.text("out.html").match(/(?<=(?:alt|aria-label|placeholder)=")[^"]*/g) ?? [];
    const texts = [box.text("out.html"), box.text("out.markdown"), ...labels].map(withoutTags);
    // The PDF breaks long words, and a title may be cut short.
    const isSupplied = (word) =>
      allowed.has(word) || [...allowed].some((whole) => whole.length > 12 && whole.includes(word));
    const shown = words([...texts, ...cells, pdf.text(box.path("out.pdf"))].join(" "));
    assert.deepEqual(
      [...new Set(shown)].filter((word) => !/^[a-f]+$/.test(word) && !isSupplied(word)),
      [],
      report,
    );
  });
});

test("each language has its plurals, dates and numbers", (t) => {
  const many = Array.from({ length: 1234 }, (_, at) => `<testcase name="t${at}" time="1.5"/>`).join("");
  const box = scratch(t, {
    "junit.xml": `<testsuite name="s">${many}<testcase name="x"><skipped/></testcase></testsuite>`,
  });
  for (const [tag, ...phrases] of [
    ["de-AT", "1.234 bestanden, 1 übersprungen", "27. Okt. 2026", "1,50 s"],
    ["es", "1\u00A0234 superadas, 1 omitida<", "27 oct 2026", "1,50 s"],
    ["fr", "1\u00A0234 réussis, 1 ignoré<", "27 oct. 2026", "100\u00A0%"],
    ["pt_BR", "1.234 aprovados, 1 ignorado<", "27 de out. de 2026"],
    ["ja", "合格1,234件、スキップ1件", "2026年10月27日", "1.50秒"],
    ["zh-CN", "通过1,234项、跳过1项", "2026年10月27日"],
  ]) {
    const { stdout } = box.export("junit.xml", "--language", tag, "--html", "-");
    for (const phrase of [`lang="${tag.replace("_", "-")}"`, ...phrases])
      assert.ok(stdout.includes(phrase), `${tag}: ${phrase}`);
  }
});

test("the formats that programs read keep their bytes, and the CSV its mark", (t) => {
  const box = scratch(t);
  for (const format of ["--json", "--junit", "--ctrf"]) {
    const [english, german] = ["en", "de"].map(
      (tag) => box.export(shop("v1.1.0"), "--language", tag, format, "-").stdout,
    );
    assert.equal(german, english);
  }
  box.export(shop("v1.1.0"), "--language", "de", "--csv", "out.csv");
  const table = JSON.stringify(readCsv(box.path("out.csv")));
  for (const word of ["testprint id", "Dauer (s)", "FEHLGESCHLAGEN"]) assert.ok(table.includes(word), word);
});

test("a language with no catalogue is marked as English, and still chooses the Han font", (t) => {
  const box = scratch(t, { "junit.xml": passing("商品"), "testprint.toml": 'report.language = "zh-Hant"' });
  assert.match(box.export("junit.xml", ...outputs("html", "pdf")).stderr, /no catalogue for the language `zh-Hant`/);
  assert.match(box.text("out.html"), /<html lang="en">/);
  assert.match(JSON.stringify(pdf.structure(box.path("out.pdf"))), /"\/Lang":"u:en"/);
  assert.match(pdf.fonts(box.path("out.pdf")).join(), /NotoSansTC/);
});

test("a user's catalogue changes a word, and a faulty one is named with its line", (t) => {
  const box = scratch(t, {
    "junit.xml": failing("a"),
    "testprint.toml": own("de"),
    "own.po": 'msgid "Failures"\nmsgstr "Abweichungen"',
  });
  assert.match(box.export("junit.xml", "--markdown", "-").stdout, /Abweichungen \(1\).*Alle Tests/s);
  assert.match(box.export("junit.xml", "--language", "en", "--markdown", "-").stdout, /Failures \(1\)/);
  box.write("own.po", '# Ours\n\nmsgid "Row {number}"\nmsgstr "Reihe {nummer}"');
  const { status, stderr } = box.run(["export", "junit.xml", "--markdown", "-"]);
  assert.equal(status, 2);
  assert.match(stderr, /own\.po.*3.*\{nummer\}/s);
});

test("a catalogue's text is never markup", (t) => {
  const box = scratch(t, { "testprint.toml": own("xx"), "own.po": catalogueOf((english) => `"><blink>${english}`) });
  everyReport(box, ["html", "markdown"], (report) => {
    const outsideCode = box.text("out.markdown").replace(/(`{3,})text.*?\1/gs, "");
    for (const text of [box.text("out.html"), outsideCode]) {
      assert.ok(text.includes("&lt;blink"), report);
      assert.equal(/.{0,60}<blink/.exec(text)?.[0], undefined, report);
    }
  });
});
