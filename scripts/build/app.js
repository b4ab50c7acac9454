// Builds the app into web/dist, from the modules in wasm/pkg: the site in site/, and testprint.html.

import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { build } from "esbuild";
import { appMessages, languages } from "../messages.ts";
import { exampleAssets } from "./example.js";
import { alias, fontFolders, runtimeFiles, target } from "./runtime-files.js";

const site = "web/dist/site";
const digest = (content, encoding) => createHash("sha256").update(content).digest(encoding);
const icon = readFileSync("web/icon.svg");

rmSync("web/dist", { recursive: true, force: true });
mkdirSync(`${site}/assets`, { recursive: true });

const licences = [...fontFolders.map((folder) => `${folder}/OFL.txt`), "fonts/text/LICENSE-UNICODE"]
  .map((path) => readFileSync(path, "utf8"))
  .join("\n");
const appWords = languages.map((tag) => [`${tag}.json`, Buffer.from(JSON.stringify(appMessages(tag)))]);
const assets = new Map([
  ...runtimeFiles(),
  ...appWords,
  ...exampleAssets(),
  ["font-licences.txt", Buffer.from(licences)],
]);
const addresses = Object.fromEntries([...assets].map(([name, bytes]) => [name, publish(name, bytes)]));
const worker = await bundle("web/src/engine/worker.ts");
const script = (entry, constants) => bundle(`web/src/${entry}`, { WORKER: worker, ...constants });
const style = await bundle("web/src/styles/index.css");

assets.set("shell.txt", Buffer.from(oneFileShell(await script("local/boot.ts", { ASSETS: {} }))));
addresses["shell.txt"] = publish("shell.txt", assets.get("shell.txt"));
const hosted = await bundle("web/src/hosted/main.ts", { STYLE: await bundle("web/src/styles/hosted.css") });
await writeSite(await script("boot.ts", { ASSETS: addresses, HOSTED: publish("hosted.js", hosted) }));
await writeOneFile();
writePartsJson();

async function writeOneFile() {
  const source = await bundle("web/src/offline/assemble.ts", {}, "esm");
  const { assemble } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  const chunks = (pack) => assemble([...assets.keys()], async (name) => assets.get(name), pack);
  await writeFile("web/dist/testprint.html", chunks());
  // The command holds this in its place, with each asset's address between two NULs, and fills it in.
  await writeFile(
    "web/dist/one-file.template",
    chunks((name) => `\0${addresses[name]}\0`),
  );
}

/** What a server needs to know of the site. Cloudflare takes no asset as large as testprint.html. */
function writePartsJson() {
  const [whole, size] = [readFileSync("web/dist/testprint.html"), 16 << 20];
  const pieces = Array.from({ length: Math.ceil(whole.length / size) }, (_, at) =>
    whole.subarray(at * size, (at + 1) * size),
  );
  const fonts = [...assets].filter(([name]) => /\.([ot]tf|postcard)$/.test(name));
  const list = {
    fonts: Object.fromEntries(fonts.map(([name, bytes]) => [name, [addresses[name], bytes.length]])),
    oneFile: pieces.map((piece) => publish("one-file.txt", piece)),
  };
  writeFileSync(`${site}/parts.json`, JSON.stringify(list));
}

/** A file's name holds its digest, so it can be cached for ever. */
function publish(name, content) {
  const address = `assets/${name.replace(/\.[^.]+$/, `.${digest(content, "hex").slice(0, 10)}$&`)}`;
  writeFileSync(`${site}/${address}`, content);
  return address;
}

async function bundle(entry, constants = {}, format = "iife") {
  // The style sheets of the exported page style only the documents here.
  const contents = (path) => `.document {\n${readFileSync(path, "utf8")}}`;
  const setup = (hooks) =>
    hooks.onLoad({ filter: /core.src.write.html.\w+\.css$/ }, ({ path }) => ({
      contents: contents(path),
      loader: "css",
    }));
  const { outputFiles } = await build({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    format,
    target,
    alias,
    loader: { ".svg": "dataurl" },
    define: Object.fromEntries(Object.entries(constants).map(([name, value]) => [name, JSON.stringify(value)])),
    plugins: [{ name: "nest", setup }],
  });
  return outputFiles[0].text;
}

/** Documents set widths and depths in style attributes. No source here lets a style load anything from elsewhere. */
function page(sources, slots) {
  const policy = [
    "default-src 'none'",
    ...sources,
    "style-src-attr 'unsafe-inline'",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const all = { ...slots, policy: `<meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">` };
  return readFileSync("web/index.html", "utf8").replace(/<!-- (\w+) -->/g, (_, slot) => all[slot]);
}

function oneFileShell(code) {
  const sources = [
    `script-src 'sha256-${digest(code, "base64")}' 'wasm-unsafe-eval'`,
    `style-src 'sha256-${digest(style, "base64")}'`,
    "worker-src blob:",
    "img-src data:",
    "media-src blob:",
  ];
  return page(sources, {
    head: `<link rel="icon" href="data:image/svg+xml;base64,${icon.toString("base64")}"><style>${style}</style>`,
    server: "",
    script: `\n<!-- assets -->\n<script>${code}</script>`,
  });
}

async function writeSite(code) {
  const own = { script: publish("app.js", code), style: publish("app.css", style), icon: publish("icon.svg", icon) };
  const manifest = {
    name: "testprint",
    start_url: "../",
    scope: "../",
    display: "standalone",
    icons: [{ src: `../${own.icon}`, sizes: "any", type: "image/svg+xml" }],
  };
  own.manifest = publish("app.webmanifest", JSON.stringify(manifest));
  const sources = [
    "script-src 'self' 'wasm-unsafe-eval'",
    "worker-src 'self' blob:",
    "img-src 'self' data:",
    "media-src 'self' blob:",
  ];
  const html = page([...sources, ...["style", "connect", "manifest"].map((kind) => `${kind}-src 'self'`)], {
    head: `<link rel="icon" href="${own.icon}"><link rel="manifest" href="${own.manifest}"><link rel="stylesheet" href="${own.style}">`,
    // A testprint server replaces this, and only then is the app hosted.
    server: "<!-- server -->",
    script: `<script src="${own.script}"></script>`,
  });
  writeFileSync(`${site}/index.html`, html);

  const isExtraFont = (address) => /\.([ot]tf|postcard)$/.test(address) && !/\/NotoSans(Mono)?-/.test(address);
  const catalogues = languages.flatMap((tag) => [addresses[`${tag}.po`], addresses[`${tag}.json`]]);
  const isExtra = (address) => isExtraFont(address) || [...catalogues, addresses["seal.wasm"]].includes(address);
  const all = [...Object.values(own), ...Object.values(addresses)];
  // The page is cached under its digest too, so that a version never gets another's page.
  const FILES = {
    page: publish("page.txt", html),
    essential: all.filter((one) => !isExtra(one)),
    extras: all.filter(isExtra),
  };
  writeFileSync(`${site}/service-worker.js`, await bundle("web/src/offline/service-worker.ts", { FILES }));
}
