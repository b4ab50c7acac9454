// The package in browsers and bundlers.

import { files } from "#files";
import { api } from "./api.js";
import { download } from "./download.js";
import { Runtime } from "./runtime.js";

export * from "./public.js";

export const { read, releaseReport, managementReport, verify, sign, preload } = api(
  new Runtime((name) => download(files[name]())),
);
