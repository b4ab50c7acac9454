// The package in Node, where an input may be a path.

import { readFile } from "node:fs/promises";
import { files } from "#files";
import { api } from "./api.js";
import { sourcesAtPath } from "./disk.js";
import { Runtime } from "./runtime.js";

export * from "./public.js";

const runtime = new Runtime((name) => readFile(files[name]()), { isLocal: true });

export const { read, releaseReport, managementReport, verify, sign, preload } = api(runtime, sourcesAtPath);
