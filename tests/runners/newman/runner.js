import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { occurrences } from "../summary.js";

export const name = "Newman";
export const needs = { npm: ["newman@6.2.2"] };
export const version = "newman --version";
export const command = `newman run collection.json --env-var "server=$SERVER" --env-var "project=$PWD" -r cli,junit,json \
  --reporter-junit-export junit.xml --reporter-json-export newman.json`;
export const reporters = { junit: "junit.xml", json: { path: "newman.json", countsSteps: true } };

export async function start() {
  const server = createServer((request, response) => {
    const { pathname, searchParams } = new URL(request.url, "http://localhost");
    if (pathname === "/ok") response.end("ok");
    if (pathname === "/reset") request.socket.destroy();
    // A collection's scripts cannot write files.
    if (pathname === "/wait") writeFileSync(join(searchParams.get("project"), "running"), "");
  });
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return { SERVER: `http://127.0.0.1:${server.address().port}` };
}

// Newman's tests are its assertions. Its table counts the skipped ones as executed, and its list gives them a dash.
export function counts(output) {
  const [, executed, failing] = output.match(/assertions │ +(\d+) │ +(\d+)/)?.map(Number) ?? [];
  if (executed === undefined) return undefined;
  const skipped = occurrences(output, /^ {2}- /gm);
  return { passed: executed - failing - skipped, failing, skipped };
}
