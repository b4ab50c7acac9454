// Edits a signed PDF in the ways that `testprint verify` has to notice.

import { execFileSync } from "node:child_process";

const last = (text, pattern) => [...text.matchAll(pattern)].at(-1);

/** Reads `file` with qpdf. Objects are given as PDF source, such as `<< /Type /Page >>`. */
export function editable(file, bytes) {
  const { qpdf, pages } = JSON.parse(execFileSync("qpdf", ["--json=2", "--no-warn", "--warning-exit-0", file]));
  const objects = qpdf[1];
  const text = bytes.toString("latin1");
  const trailer = objects.trailer.value;
  const number = (reference) => Number.parseInt(reference, 10);
  const value = (reference) => objects[`obj:${number(reference)} 0 R`]?.value;
  const find = (test) =>
    number(
      Object.keys(objects)
        .find((key) => test(objects[key].value ?? objects[key].stream.dict))
        .slice(4),
    );
  return {
    size: trailer["/Size"],
    catalog: number(trailer["/Root"]),
    info: number(trailer["/Info"]),
    page: number(pages[0].object),
    content: number(pages[0].contents[0]),
    number,
    value,
    find,
    field: (name) => find((object) => object["/T"] === `u:${name}`),
    /** The source of a dictionary, with the entries in `changes` replaced by source, or removed if they are null. */
    changed: (reference, changes) => source({ ...value(reference), ...changes }),
    /**
     * Appends an update with `written`, which maps numbers to source, or to null to free the object.
     * `unlisted` is put before the objects, and `extra` into the trailer.
     */
    append(written, { unlisted = "", extra = "", size = trailer["/Size"] + 10 } = {}) {
      let [body, table] = [text + unlisted, "xref\n0 1\n0000000000 65535 f \n"];
      for (const [key, object] of Object.entries(written)) {
        const offset = `${object === null ? 0 : body.length}`.padStart(10, "0");
        table += `${key} 1\n${offset} ${object === null ? "00001 f" : "00000 n"} \n`;
        if (object !== null) body += `${key} 0 obj\n${object}\nendobj\n`;
      }
      const previous = last(text, /startxref\s+(\d+)/g)[1];
      const kept = `/Root ${trailer["/Root"]} /Info ${trailer["/Info"]}`;
      const ending = `trailer\n<< /Size ${size} ${kept} /Prev ${previous} ${extra} >>\nstartxref\n${body.length}\n%%EOF\n`;
      return Buffer.from(body + table + ending, "latin1");
    },
  };
}

/** Turns qpdf's JSON back into PDF source. Any other string is taken to be source already. */
export function source(value) {
  if (Array.isArray(value)) return `[${value.map(source).join(" ")}]`;
  if (typeof value === "object") {
    const entries = Object.entries(value).filter(([, entry]) => entry !== null);
    return `<< ${entries.map(([key, entry]) => `${key} ${source(entry)}`).join(" ")} >>`;
  }
  if (/^u:/.test(value)) return `<${Buffer.from(value.slice(2), "latin1").toString("hex")}>`;
  return /^b:/.test(value) ? `<${value.slice(2)}>` : `${value}`;
}

export const stream = (content, entries = "") =>
  `<< ${entries} /Length ${content.length} >>\nstream\n${content}\nendstream`;

/** The last signature: where its `/ByteRange` array and the digits of its `/Contents` are, and its value. */
export function lastSignature(bytes) {
  const found = last(bytes.toString("latin1"), /(?<=\/ByteRange ?)\[0 (\d+) (\d+) (\d+)\]/g);
  const [gapStart, gapEnd, length] = found.slice(1).map(Number);
  const value = Buffer.from(bytes.toString("latin1", gapStart + 1, gapEnd - 1), "hex");
  return { rangeAt: found.index, gapStart, gapEnd, length, value };
}

/** A copy of `bytes` in which `text` is written at `offset`. */
export function overwritten(bytes, offset, text) {
  const copy = Buffer.from(bytes);
  copy.write(text, offset, "latin1");
  return copy;
}

/** A copy of `bytes` whose last signature has the value `value`. */
export function withSignatureValue(bytes, value) {
  const { gapStart, gapEnd } = lastSignature(bytes);
  const room = gapEnd - gapStart - 2;
  return overwritten(bytes, gapStart + 1, value.toString("hex").padEnd(room, "0").slice(0, room));
}
