// Writes the package's types, from the JSON Schemas that the Rust types give.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";

const parsed = (path) => JSON.parse(readFileSync(path, "utf8"));
const capitalised = (name) => name.replace(/(?:^|-)(.)/g, (_, letter) => letter.toUpperCase());

const { given, returned } = parsed("wasm/schema.json");
const spaces = [space("Given", given.$defs, false), space("Returned", returned.$defs, true)];
spaces.push(space("Seal", parsed("wasm/seal/schema.json").$defs, true));
for (const file of readdirSync("docs/schema").sort()) {
  const { $defs, ...Envelope } = parsed(`docs/schema/${file}`);
  // These schemas also describe what may be read. What is written has every field.
  spaces.push(space(`${capitalised(file.replace(/-\d+\.json$/, ""))}Export`, { Envelope, ...$defs }, true));
}
mkdirSync("wasm/js/generated", { recursive: true });
writeFileSync("wasm/js/generated/types.ts", `// Made by scripts/build/types.js.\n\n${spaces.join("\n")}`);

function space(name, definitions, isWhole) {
  function type(schema, indent) {
    const alternatives = schema.anyOf ?? schema.oneOf;
    if (schema.$ref) return schema.$ref.split("/").at(-1);
    if ("const" in schema) return JSON.stringify(schema.const);
    if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(" | ");
    if (alternatives) return alternatives.map((one) => type(one, indent)).join(" | ");
    if (Array.isArray(schema.type)) return schema.type.map((one) => type({ ...schema, type: one }, indent)).join(" | ");
    if (schema.type === "array") return `Array<${type(schema.items ?? {}, indent)}>`;
    if (schema.type !== "object") return schema.type === "integer" ? "number" : (schema.type ?? "unknown");
    const values = schema.additionalProperties?.$ref;
    if (!schema.properties) return values ? `{ [key: string]: ${type({ $ref: values })} }` : "Record<string, unknown>";
    const inner = `${indent}  `;
    const fields = Object.entries(schema.properties).map(([key, field]) => {
      const optional = isWhole || schema.required?.includes(key) ? "" : "?";
      return `${comment(field, inner)}${inner}${key}${optional}: ${type(field, inner)};\n`;
    });
    return `{\n${fields.join("")}${indent}}`;
  }
  const types = Object.entries(definitions).map(
    ([key, schema]) => `${comment(schema, "  ")}  export type ${key} = ${type(schema, "  ")};\n`,
  );
  return `export declare namespace ${name} {\n${types.join("")}}\n`;
}

function comment({ description }, indent) {
  return description ? `${indent}/** ${description.replace(/\s+/g, " ")} */\n` : "";
}
