// Lists that DOORS, Polarion and Enterprise Architect wrote, and a list as LibreOffice saves it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { convert } from "../support/sheets.js";
import { long, needsShared, shared } from "../support/skips.js";
import { scratch } from "../support/testprint.js";

const results = { "junit.xml": '<testsuite><testcase name="a"/></testsuite>' };
const read = (box, list) =>
  box.data("junit.xml", "--requirements", list).requirements.map((it) => `${it.id} ${it.title}`);

for (const [file, expected] of [
  ["doors.reqif", ["SRS-39 More info about the spec object"]],
  ["polarion.reqifz", ["LOREM-818 SW: Lorem Ipsum"]],
  ["enterprise-architect.reqif", ["R001 Observe earths surface.", "R002 Spotting fire", "R003 Fast system"]],
]) {
  test(`reads ${file}`, needsShared("requirements"), (t) => {
    const box = scratch(t, { ...results, "testprint.toml": 'requirements.prefix = "SRS-"' });
    assert.deepEqual(read(box, shared(`requirements/${file}`)), expected);
  });
}

test("leaves out Polarion's headings, and refuses a repeated id", needsShared("requirements"), (t) => {
  // Every value in this file was replaced by the same word.
  const file = shared("requirements/polarion.reqif");
  let number = 0;
  const distinct = readFileSync(file, "utf8").replaceAll('THE-VALUE="aaa"', () => `THE-VALUE="PUMP-${++number}"`);
  const box = scratch(t, { ...results, "list.reqif": distinct });
  assert.equal(read(box, "list.reqif").length, 58);
  const { status, stderr } = box.run(["export", "junit.xml", "--requirements", file]);
  assert.equal(status, 2);
  assert.match(stderr, /polarion\.reqif:907: this line repeats the id “aaa” of line 872/);
});

test("reads a list that LibreOffice has turned into numbers and saved again", long, (t) => {
  const box = scratch(t, { ...results, "list.csv": "Pump,\n\nID,Title\nDelivery,\n48,Stops\n49,Logs" });
  convert(box, "xlsx", ["list.csv"]);
  assert.deepEqual(read(box, "converted/list.xlsx"), ["48 Stops", "49 Logs"]);
});
