// Finds a list of requirements among picked files, and reads it.

import { TestprintError } from "../../../wasm/js/error.js";
import type { Returned } from "../../../wasm/js/generated/types.js";
import type { Engine } from "../engine/client.js";
import type { ListInput, PickedFile, Settings } from "../engine/messages.js";
import type { Found } from "./settings.js";

export interface OpenedList {
  input: ListInput;
  summary: Returned.ListSummary;
}

/** Only these are shown to the core, so that a drop of results does not wait for the full module. */
const looseCandidate = /^[^/]*\.(csv|tsv|xls[xm]|reqifz?|md|markdown)$/i;

let lastKey = 0;

/**
 * The files that the settings name, or else the lists among those that were picked by themselves. A folder is never
 * searched, as its tables and documents are more often test data.
 */
export async function findList(
  engine: Engine,
  files: PickedFile[],
  dropped: Found | undefined,
  settings: Settings | undefined,
  signal: AbortSignal,
): Promise<Omit<ListInput, "key">> {
  const named = dropped?.lists.flatMap(({ file }) => file ?? []) ?? [];
  const loose: PickedFile[] = [];
  for (const file of files.filter((file) => looseCandidate.test(file.path) && !named.includes(file))) {
    if (await engine.call("isRequirementList", [file, settings?.text ?? ""], signal)) loose.push(file);
  }
  // As on the command line, a list that is given outranks that of the settings, and only it gates an execution.
  if (loose.length > 0) return { files: [...named.filter(({ path }) => !path.includes("/")), ...loose], gates: true };
  const missing = dropped?.lists.find(({ file }) => !file);
  if (missing && named.length > 0) {
    const message = `${dropped?.file.path}: a part of its list, ${missing.path}, is not among the files`;
    throw new TestprintError({ code: "invalid-settings", message, hint: "drop all of them together" });
  }
  return { files: named, gates: false };
}

/** Throws if the files are no valid list. */
export async function openList(
  engine: Engine,
  list: Omit<ListInput, "key">,
  settings: Settings | undefined,
  signal: AbortSignal,
): Promise<OpenedList> {
  const summary = await engine.call("checkRequirementList", [list.files, settings?.text ?? ""], signal);
  return { input: { ...list, key: ++lastKey }, summary };
}
