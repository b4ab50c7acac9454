// Builds the npm package into wasm/dist, from the modules in wasm/pkg.

import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { build } from "esbuild";
import { alias, fontFolders, runtimeFiles, target } from "./runtime-files.js";

const out = "wasm/dist";
const files = runtimeFiles();
rmSync(out, { recursive: true, force: true });
mkdirSync(`${out}/files`, { recursive: true });
mkdirSync(`${out}/licences`);
for (const [name, bytes] of files) writeFileSync(`${out}/files/${name}`, bytes);
for (const folder of fontFolders) cpSync(`${folder}/OFL.txt`, `${out}/licences/OFL-${basename(folder)}.txt`);
cpSync("fonts/text/LICENSE-UNICODE", `${out}/licences/Unicode.txt`);
for (const licence of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(licence, `${out}/licences/${licence}`);

const addresses = [...files.keys()].map((name) => `"${name}": () => new URL("./files/${name}", import.meta.url),`);
writeFileSync("wasm/pkg/files.js", `export const files = {\n${addresses.join("\n")}\n};\n`);

await build({
  entryPoints: ["wasm/js/browser.ts", "wasm/js/node.ts", "wasm/js/command.ts"],
  outdir: out,
  bundle: true,
  format: "esm",
  target,
  alias: { ...alias, "#files": "./wasm/pkg/files.js" },
  external: ["node:*"],
});
execFileSync("npx", ["tsc", "--project", "wasm/tsconfig.json"], { stdio: "inherit" });

const version = /^version = "(.*)"/m.exec(readFileSync("Cargo.toml", "utf8"))[1];
const manifest = JSON.parse(readFileSync("wasm/package.json"));
if ([manifest.version, ...Object.values(manifest.optionalDependencies)].some((own) => own !== version)) {
  throw new Error(`wasm/package.json must give the crates' version, ${version}, for itself and for each binary`);
}
