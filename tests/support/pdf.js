// Other people's PDF readers.

import { execFileSync, spawnSync } from "node:child_process";
import { PNG } from "pngjs";

const run = (program, ...args) =>
  execFileSync(program, args, { maxBuffer: 1 << 30, stdio: ["ignore", "pipe", "pipe"] });

/** Throws if qpdf finds a fault, or only warns. */
export const check = (file) => run("qpdf", "--check", file);

/** Each page's text, with single spaces and without the direction marks that poppler adds. */
export const pages = (file) =>
  run("pdftotext", "-layout", file, "-")
    .toString()
    .replace(/[\u202a-\u202e]/g, "")
    .replace(/ +/g, " ")
    .split("\f")
    .slice(0, -1);

export const text = (file) => pages(file).join("\n");

export const info = (file) => run("pdfinfo", "-isodates", file).toString().replace(/ +/g, " ");

export const fonts = (file) => run("pdffonts", file).toString().trim().split("\n").slice(2);

/** qpdf's view of the file: `{ outlines, pages, objects }`, with each object's dictionary in `objects`. */
export function structure(file) {
  const { outlines, pages, qpdf } = JSON.parse(run("qpdf", "--json=2", file));
  const objects = Object.values(qpdf[1]).map((object) => object.stream?.dict ?? object.value);
  return { outlines, pages, objects, follow: (value) => qpdf[1][`obj:${value}`]?.value ?? value };
}

export const images = (file) => structure(file).objects.filter((object) => object?.["/Subtype"] === "/Image");

/** Each link's action. */
export function links(file) {
  const { objects, follow } = structure(file);
  const actions = objects.flatMap((object) => object?.["/Annots"]?.flatMap((link) => follow(link)["/A"] ?? []) ?? []);
  return actions.map((action) => (action?.["/D"] ? { ...action, "/D": follow(action["/D"]) } : action));
}

/** The structure tree on one line, as in `H1 "Title" P "Text"`. */
export const structureText = (file) =>
  run("pdfinfo", "-struct-text", file)
    .toString()
    .split("\n")
    .map((line) =>
      line
        .trim()
        .replace(/ "$/, '"')
        .replace(/^(\w+)( \(\w+\))?:?$/, "$1"),
    )
    .filter((line) => line && !/^(\/|Object )/.test(line))
    .join(" ");

/** The rules of PDF/A-3a and PDF/UA-1 that the files break, according to veraPDF. */
export function violations(files) {
  return ["3a", "ua1"].flatMap((profile) => {
    const { stdout } = spawnSync("verapdf", ["--flavour", profile, "--format", "json", ...files], {
      maxBuffer: 1 << 30,
    });
    const { jobs } = JSON.parse(stdout).report;
    if (jobs.length !== files.length) throw new Error(`veraPDF checked ${jobs.length} files`);
    return jobs.flatMap(({ itemDetails, validationResult }) =>
      validationResult[0].details.ruleSummaries.map(
        ({ clause, description, checks }) =>
          `${itemDetails.name} ${profile} ${clause}: ${description} ${checks[0].context}`,
      ),
    );
  });
}

export const renderers = {
  poppler: (file, page, dpi) => PNG.sync.read(run("pdftoppm", "-png", "-r", dpi, "-f", page, "-l", page, file)),
  mupdf: (file, page, dpi) => PNG.sync.read(run("mutool", "draw", "-F", "png", "-r", dpi, "-o", "-", file, page)),
};
