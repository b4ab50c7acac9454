// Every reader, writer and report, at several sizes and through every door. Arguments choose the rows whose title or
// door holds them. With --cpu the times are processor time, which a busy machine disturbs less.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { readCsv, rowCount } from "../support/sheets.js";
import { doors } from "./doors.js";
import { chosen, figures, inFolder, machine, median } from "./measure.js";
import { works } from "./works.js";

const read = (file) => readFileSync(file, "utf8");
const output = (program, ...args) => execFileSync(program, args, { encoding: "utf8", maxBuffer: 1 << 30 });
const shows = (text, tests) => assert.match(text, new RegExp(`\\b${tests.toLocaleString("en")}\\b`));
const counts = ({ data }, tests) => assert.equal((data.counts ?? data.totals.counts ?? data.totals).total, tests);

/** Each output has to state the number of tests. */
const checks = {
  pdf: (file, tests) => shows(output("pdftotext", "-l", "2", file, "-"), tests),
  html: (file, tests) => shows(read(file), tests),
  markdown: (file, tests) => shows(read(file), tests),
  junit: (file, tests) => assert.equal(read(file).match(/<testcase /g).length, tests),
  json: (file, tests) => counts(JSON.parse(read(file)), tests),
  ctrf: (file, tests) => assert.equal(JSON.parse(read(file)).results.tests.length, tests),
  xlsx: (file, tests) => assert.equal(rowCount(file, "Results"), tests),
  csv: (file, tests) => assert.equal(readCsv(file).length, tests),
  bundle: (file, tests) => {
    const unzip =
      "import sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); sys.stdout.buffer.write(z.read(z.namelist()[0]))";
    counts(JSON.parse(output("python3", "-c", unzip, file)), tests);
  },
};

/** By how much time and memory grow, for each tenfold of the size. Ten is in proportion. */
function growth(sizes, results) {
  const [[small, large], [before, after]] = [sizes.slice(-2), results.slice(-2)];
  const factor = (key) => ((after[key] / before[key]) ** (1 / Math.log10(large / small))).toFixed(1);
  if (after.refused) return "";
  return after.bytes ? `${factor("seconds")}, ${factor("bytes")}` : factor("seconds");
}

console.log(`${machine()}\n`);
console.log(
  "| Work | Door | Sizes | Smallest | Smaller | Largest | Tenfold size |\n| --- | --- | --- | --- | --- | --- | --- |",
);
try {
  for (const { title, sizes, make } of works) {
    const rows = doors.filter((door) => chosen(`${title} ${door.name}`)).map((door) => ({ door, results: [] }));
    for (const size of rows.length > 0 ? sizes : []) {
      await inFolder(async () => {
        const job = make(size);
        for (const { door, results } of rows) {
          const contestant = await door.enter(job, "output", (file) => checks[job.format](file, job.tests));
          if (contestant) results.push(await median(contestant, { runs: 3, slow: 0.3 }));
        }
      });
    }
    for (const { door, results } of rows.filter((row) => row.results.length === sizes.length)) {
      const cells = ["", ...results.map((result) => (result.refused ? "refused" : figures(result)))].slice(-3);
      const all = sizes.map((size) => size.toLocaleString("en")).join("; ");
      console.log(`| ${title} | ${door.name} | ${all} | ${cells.join(" | ")} | ${growth(sizes, results)} |`);
    }
  }
} finally {
  for (const door of doors) await door.close?.();
}
