// What the package and the app both hold: the modules, their glue, the fonts and the catalogues.

import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

import { cataloguePath, languages } from "../messages.ts";

export const alias = { "#glue": resolve("wasm/pkg") };

export const target = ["chrome120", "firefox125", "safari17.4"];

export const fontFolders = ["fonts/text", "fonts/cjk", "fonts/han"];

/** Each file's bytes, by the name that the runtime asks for. */
export function runtimeFiles() {
  const modules = ["reader", "full", "seal"].map((name) => [`${name}.wasm`, `wasm/pkg/${name}_bg.wasm`]);
  const fonts = fontFolders.flatMap((folder) =>
    readdirSync(`${folder}/files`).map((name) => [name, `${folder}/files/${name}`]),
  );
  const catalogues = languages.map((tag) => [`${tag}.po`, cataloguePath(tag)]);
  return new Map([...modules, ...fonts, ...catalogues].map(([name, path]) => [name, readFileSync(path)]));
}
