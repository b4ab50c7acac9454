// What wasm/src and wasm/seal/src export, with the types that wasm-bindgen knows only as `any`.

import type { Given, Returned, Seal } from "./generated/types.js";

/** A file that the core reads by byte ranges. */
export interface Source {
  readonly path: string;
  readonly size: number;
  read(start: number, end: number): Uint8Array;
}

/** The functions that the core calls back while it works. */
export interface Callbacks {
  /** A font or a catalogue, by its file name. */
  font(name: string): Uint8Array | undefined;
  logo(): Uint8Array | undefined;
  write(chunk: Uint8Array): void;
  progress(): void;
}

/** An object in a module's memory. */
export interface RustObject {
  free(): void;
}

/** One execution, with the methods that both modules have. */
export interface Results extends RustObject {
  summary(): Returned.Summary;
  attachmentCount(): number;
  rows(query: Given.Query, start: number, count: number): Returned.Rows;
  branches(toggled: Uint32Array): Returned.Branch[];
  prepareSearch(): void;
}

/** One execution in the full module. */
export interface FullResults extends Results {
  write(
    format: Given.Format,
    baselines: Selection,
    options: Given.ExportOptions,
    callbacks: Callbacks,
  ): Returned.Warning[];
  related(others: Selection): { baselines: number[]; lineage: number[] };
  changes(baselines: Selection, options: Given.ExportOptions, callbacks: Callbacks): Returned.ChangeSummary;
  changesPage(baselines: Selection, options: Given.ExportOptions, callbacks: Callbacks): Returned.Page;
  testHistory(earlier: Selection, options: Given.ExportOptions, callbacks: Callbacks): Returned.HistoryPage;
  suiteHistory(earlier: Selection, options: Given.ExportOptions, callbacks: Callbacks): Returned.Page;
  page(options: Given.ExportOptions, callbacks: Callbacks): Returned.Page;
  trace(files: Source[], gates: boolean): void;
  verification(options: Given.ExportOptions): Returned.Verification | null;
  linkedRequirements(options: Given.ExportOptions): Returned.LinkedRequirement[];
  requirementsPage(options: Given.ExportOptions, callbacks: Callbacks): Returned.Page | null;
  file(number: number): Returned.File | null;
  fileBytes(number: number, callbacks: Callbacks): Uint8Array<ArrayBuffer> | undefined;
}

/** The executions of a release report or a management report, or those that another is compared with. */
export interface Selection extends RustObject {
  add(results: FullResults): void;
  trace(files: Source[] | undefined): void;
  write(
    subject: Given.Subject,
    format: Given.Format,
    options: Given.ExportOptions,
    callbacks: Callbacks,
  ): Returned.Warning[];
  page(subject: Given.Subject, options: Given.ExportOptions, callbacks: Callbacks): Returned.Page;
}

/** The JavaScript that wasm-bindgen writes for a module. */
export interface BaseGlue {
  default(options: { module_or_path: Uint8Array }): Promise<unknown>;
  /** Replaces the instance with a new one. Objects of the old one throw from then on, and are never finalised. */
  __wbg_reset_state(): void;
}

/** That of a module which reads results. */
export interface Glue<R extends Results = Results> extends BaseGlue {
  Results: new (
    sources: Source[],
    options: Given.ImportOptions,
    settings: string,
    language: string | undefined,
    now: number,
    calls: Callbacks,
  ) => R;
  embeddedExport(pdf: Uint8Array): Returned.Integrity | null;
}

export interface FullGlue extends Glue<FullResults> {
  Selection: new () => Selection;
  /** Gives the paths that the settings name. */
  checkSettings(text: string, path: string): { logo: string | null; requirements: string[] };
  isRequirementList(file: Source, settings: string): boolean;
  /** `files` must not be empty. */
  checkRequirementList(files: Source[], settings: string): Returned.ListSummary;
  signatureAppearance(
    line: { width: number; height: number; language?: string; name: string; meaning: Seal.Meaning },
    options: Given.ExportOptions,
    settings: string,
    callbacks: Callbacks,
  ): Uint8Array;
}

/** A whole file. An error names it by its path. */
export interface NamedBytes {
  path: string;
  bytes: Uint8Array;
}

export interface SignRequest {
  key: NamedBytes;
  certificates: NamedBytes[];
  password?: string;
  meaning: Seal.Meaning;
  line?: string;
  now: number;
  randomSeed: Uint8Array;
  /** Gives the look of the signature, or nothing if that failed. It must not throw. */
  draw(width: number, height: number, language: string | undefined, name: string): Uint8Array | undefined;
}

export interface ListedCertificate {
  name: Seal.Phrase;
  sha256: string;
}

export interface SealGlue extends BaseGlue {
  verify(
    pdf: NamedBytes,
    trusted: NamedBytes[],
    required: Seal.Meaning[],
    isExportChanged: boolean,
  ): { findings: Seal.Verification; description: Seal.Description };
  listCertificates(file: NamedBytes): ListedCertificate[];
  sign(
    pdf: NamedBytes,
    request: SignRequest,
  ): { update: Uint8Array; signer: Seal.Signer; placement: Seal.Placement; place: Seal.Phrase };
}

/** Fills in the callbacks that a call does not need. */
export function callbacks(given: Partial<Callbacks> = {}): Callbacks {
  const nothing = () => undefined;
  return { font: nothing, logo: nothing, write: nothing, progress: nothing, ...given };
}
