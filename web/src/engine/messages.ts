// The messages between the page and its Web Worker.

import type { ErrorData } from "../../../wasm/js/error.js";
import type { Given } from "../../../wasm/js/generated/types.js";

export interface PickedFile {
  path: string;
  blob: Blob;
}

export interface Settings {
  text: string;
  logo?: Blob;
}

/** All that is needed to read an execution. The page keeps it, because a new worker has to read the execution again. */
export interface ExecutionInput {
  key: number;
  files: PickedFile[];
  labels: Given.Labels;
  settings?: Settings;
  language?: string;
  now: Date;
}

/** A list of requirements. A call that needs it brings it along, and the key tells whether it is still the same. */
export interface ListInput {
  key: number;
  files: PickedFile[];
  /** Whether its blockers fail an execution. They always fail a release. */
  gates: boolean;
}

/** What a call is about: one execution, or a report on several. The keys are those of their inputs. */
export type Target = ({ keys: [number]; subject?: undefined } | { keys: number[]; subject: Given.Subject }) & {
  list?: ListInput;
  /** The other executions, among which one execution finds its baseline and its history. */
  others?: number[];
};

export type ToWorker =
  | { input: ExecutionInput }
  | { call: number; method: string; args: unknown[] }
  | { asset: string; bytes?: Uint8Array; failure?: string };

export type Progress = { files: number } | { bytes: number };

export type ToPage =
  { call: number; result: unknown } | { call: number; error: ErrorData } | { progress: Progress } | { asset: string };
