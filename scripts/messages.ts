// Collects the messages of the core and the app from their sources. Run as a program, it writes the catalogues' template,
// and gives each catalogue an empty entry for a new message and drops those that are gone.

import { globSync, readFileSync, writeFileSync } from "node:fs";
import PO from "pofile";

export const languages = ["de", "es", "fr", "ja", "pt-BR", "zh-Hans"];
export const cataloguePath = (tag: string) => `core/languages/${tag}.po`;
export const templatePath = "core/languages/template.pot";

type Item = InstanceType<typeof PO.Item>;

const quoted = String.raw`"(?:[^"\\]|\\.)*"|'(?:[^'\\\n]|\\.)*'`;
const text = (name: string) => String.raw`\s*(?<${name}>${quoted})`;
const pattern = (source: string) => new RegExp(source, "gs");

/** Where messages are, and what marks one. */
const sources: [files: string, marks: RegExp[]][] = [
  [
    "core/src/{present,write}/**/*.rs",
    [
      pattern(String.raw`(?:(?:language|self)\s*\.get|\bmessage)\(${text("id")}`),
      pattern(String.raw`\.get_in\(${text("context")},${text("id")}`),
      pattern(String.raw`\bsay!\(\s*\w+,${text("id")}`),
      pattern(String.raw`\bsay_count!\(\s*\w+,[^"]*,${text("id")},${text("plural")}`),
    ],
  ],
  ["core/src/present/document/reports/markers.rs", [pattern(String.raw`literal!\(${text("id")}`)]],
  ["core/src/present/sheet/words.rs", [pattern(`&str =${text("id")}`)]],
  // The arms of `fn label`, whose English the JSON and JUnit share.
  ["core/src/{model,analysis}/**/*.rs", [pattern(String.raw`=>(?<=fn label\(self\)[^}]*)${text("id")}`)]],
  // The app translates these. The command shows them in English.
  ["seal/src/findings.rs", [pattern(`=>${text("id")}`)]],
  ["seal/src/wording.rs", [pattern(String.raw`\bsay!\(${text("id")}`)]],
  [
    "web/src/**/*.ts",
    [
      pattern(String.raw`\bsay(?:Around)?\(${text("id")}`),
      pattern(String.raw`\bsayCount\([^"]*,${text("id")},${text("plural")}`),
    ],
  ],
];

export const keyOf = ({ msgctxt, msgid }: Item) => `${msgctxt ?? ""}\n${msgid}`;

/** Every message, in the order of the sources. A comment says whether reports or the app use it. */
export function messages(): Item[] {
  const found = new Map<string, Item>();
  for (const [files, marks] of sources) {
    const user = files.startsWith("core") ? "Reports" : "App";
    for (const path of globSync(files).sort()) {
      const [code] = readFileSync(path, "utf8").split("#[cfg(test)]\nmod tests {");
      const withoutComments = path.endsWith("tests.rs") ? "" : code.replace(/^\s*(\/\/|\/?\*[* ]).*/gm, "");
      const matches = marks.flatMap((mark) => [...withoutComments.matchAll(mark)]).sort((a, b) => a.index - b.index);
      for (const { groups = {} } of matches) {
        const [msgctxt, msgid, msgid_plural] = [groups.context, groups.id, groups.plural].map(unquote);
        const made = Object.assign(new PO.Item(), { msgctxt, msgid, msgid_plural });
        const item = found.get(keyOf(made)) ?? made;
        if (item.msgid_plural !== made.msgid_plural) throw new Error(`${path}: “${msgid}” has two plurals`);
        if (!item.extractedComments.includes(user)) item.extractedComments.push(user);
        found.set(keyOf(item), item);
      }
    }
  }
  return [...found.values()];
}

function unquote(literal: string | undefined): string | null {
  const unescaped = (_: string, code: string | undefined, character: string) =>
    code ? String.fromCodePoint(Number.parseInt(code, 16)) : character;
  const joined = literal?.slice(1, -1).replace(/\\\n\s*/g, "");
  return joined?.replace(/\\(?:u\{(\w+)\}|(.))/g, unescaped) ?? null;
}

export const readCatalogue = (path: string) => PO.parse(readFileSync(path, "utf8"));

/** The forms of each message that the app shows, by its English. */
export function appMessages(tag: string): Record<string, string[]> {
  const { items } = readCatalogue(cataloguePath(tag));
  const shown = items.filter(({ extractedComments }) => extractedComments.includes("App"));
  return Object.fromEntries(shown.map(({ msgid, msgstr }) => [msgid, msgstr]));
}

/** The file's text with exactly the present messages. */
export function updated(path: string): string {
  const catalogue = readCatalogue(path);
  const known = new Map(catalogue.items.map((item) => [keyOf(item), item.msgstr]));
  const nplurals = /nplurals=(\d)/.exec(catalogue.headers["Plural-Forms"] ?? "")?.[1];
  catalogue.items = messages().map((item) => Object.assign(item, { nplurals, msgstr: known.get(keyOf(item)) ?? [] }));
  return catalogue.toString().replace(/^"[\w-]+: \\n"\n/gm, "");
}

if (import.meta.main) {
  for (const path of [templatePath, ...languages.map(cataloguePath)]) writeFileSync(path, updated(path));
}
