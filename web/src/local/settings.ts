// Finds a `testprint.toml` and the files that it names among picked files.

import { TestprintError } from "../../../wasm/js/error.js";
import type { Engine } from "../engine/client.js";
import type { PickedFile, Settings } from "../engine/messages.js";

export interface Found {
  settings: Settings;
  file: PickedFile;
  logo?: PickedFile;
  /** The paths in `requirements.files`, each with its file if that was picked too. */
  lists: { path: string; file?: PickedFile }[];
}

/** A TOML file that was picked by itself. The files that it names may lie anywhere on the disk, and are known by their names. */
export async function givenSettings(engine: Engine, files: PickedFile[], signal: AbortSignal) {
  const file = files.find(({ path }) => /^[^/]*\.toml$/i.test(path));
  const isNamed = (named: string, path: string) => `/${named}`.endsWith(`/${path}`);
  return file && load(engine, file, files, isNamed, signal);
}

/** The `testprint.toml` nearest to the top of the picked folders. */
export async function folderSettings(engine: Engine, files: PickedFile[], signal: AbortSignal) {
  const [file, ...others] = inFolders(files);
  if (!file) return undefined;
  for (const other of others) {
    if ((await other.blob.text()) === (await file.blob.text())) continue;
    const hint = "drop one folder at a time, or first drop the settings for all by themselves";
    throw new TestprintError({ code: "invalid-settings", message: `${file.path} and ${other.path} differ`, hint });
  }
  return load(engine, file, files, (named, path) => beside(file.path, named) === path, signal);
}

export function inFolders(files: PickedFile[]): PickedFile[] {
  const all = files.filter(({ path }) => path.endsWith("/testprint.toml") && !/(^|\/)node_modules\//.test(path));
  const depth = ({ path }: PickedFile) => path.split("/").length;
  const least = Math.min(...all.map(depth));
  return all.filter((file) => depth(file) === least);
}

async function load(
  engine: Engine,
  file: PickedFile,
  files: PickedFile[],
  isNamed: (named: string, path: string) => boolean,
  signal: AbortSignal,
): Promise<Found> {
  const text = await file.blob.text();
  const { logo: named, requirements } = await engine.call("checkSettings", [text, file.path], signal);
  const logo = named ? files.find(({ path }) => isNamed(named, path)) : undefined;
  if (named && !logo) {
    const message = `${file.path}: its logo, ${named}, is not among the files`;
    throw new TestprintError({ code: "invalid-settings", message, hint: "drop both together" });
  }
  const lists = requirements.map((path) => ({ path, file: files.find((one) => isNamed(path, one.path)) }));
  return { settings: { text, logo: logo?.blob }, file, logo, lists };
}

function beside(file: string, relative: string): string {
  const names = file.split("/").slice(0, -1);
  for (const name of relative.split(/[/\\]/)) {
    if (name === "..") names.pop();
    else if (name !== ".") names.push(name);
  }
  return names.join("/");
}
