// Reads CSV and XLSX with other people's readers: Python's csv, openpyxl and LibreOffice.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./testprint.js";

/** The command that runs a script in tests/python. */
export const python = (script, ...args) => ["python3", join(root, "tests/python", script), ...args];

function read(...args) {
  const [program, ...rest] = python("read_sheets.py", ...args);
  return JSON.parse(execFileSync(program, rest, { encoding: "utf8", maxBuffer: 1 << 30 }));
}

/** Each row's fields, by their headers. */
export const readCsv = (file) => read("csv", file);

/** Each sheet by its name, as `{ cells, frozenAt, filter, columns }`. */
export const readWorkbook = (file) => read("workbook", file);

/** Without the header. */
export const rowCount = (file, sheet) => read("count", file, sheet);

/** A table's rows, each with one `property` of its cells by their headers. */
export const records = ({ cells: [headers, ...rows] }, property = "value") =>
  rows.map((row) => Object.fromEntries(row.map((cell, column) => [headers[column].value, cell[property]])));

/** A summary's values by their labels. */
export const facts = ({ cells }) => Object.fromEntries(cells.map(([label, value]) => [label.value, value.value]));

/** Has LibreOffice convert `files` in the scratch folder `box`, into its folder `converted`. */
export function convert(box, filter, files, ...options) {
  const profile = `-env:UserInstallation=${pathToFileURL(box.path("profile"))}`;
  const args = [profile, "--headless", ...options, "--convert-to", filter, "--outdir", "converted", ...files];
  execFileSync("soffice", args, { cwd: box.folder, stdio: "pipe", timeout: 120_000 });
}
