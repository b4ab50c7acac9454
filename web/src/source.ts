// The data that the views need. `local/` gets it from the engine in this tab, and `hosted/` from a server.

import type { Given, Returned } from "../../wasm/js/generated/types.js";
import type { Format } from "../../wasm/js/output.js";
import type { Child } from "./element.js";
import type { Item } from "./views/menu.js";

/** Something that can be downloaded. Its actions report their own progress and failure. */
export interface Exportable {
  formats: Format[];
  /** With `embed`, a PDF carries its JSON export. */
  download(format: Format, options?: { embed: boolean }): unknown;
  /** Further ways to download it. */
  others?: Item[];
  share?(): unknown;
}

export interface Page extends Returned.Page {
  /** Makes the link `#file-N` open its attachment. `signal` aborts when the page is left. */
  attach(anchor: HTMLAnchorElement, number: number, signal: AbortSignal): void;
  /** `preface` is inserted after the document's title, and `appendix` at its end. */
  preface?: HTMLElement;
  appendix?: HTMLElement;
  history?: Returned.HistoryPage | null;
  /** Controls for the bar above the document. */
  tools?: Child[];
}

export interface ExecutionSource {
  summary: Returned.Summary;
  /** Whether the results have changed since they were loaded. Defined only while more results may arrive. */
  isOutdated?(): Promise<boolean>;
  exportable: Exportable;
  /** How many tests to ask for at once, and how many milliseconds a search waits for the next letter. */
  pace: { rows: number; pause: number };
  tests(query: Given.Query, start: number, count: number): Promise<Returned.Rows>;
  suites(toggled: number[]): Promise<Returned.Branch[]>;
  prepareSearch?(): unknown;
  /** The page of one run. Without `run`, the page of the execution's log and files. */
  page(run?: string): Promise<Page>;
  /** Defined only if the execution has a list of requirements. */
  requirements?: TracedSource;
  /** Defined only if there may be other executions of its suite. */
  history?: HistorySource;
  runExportable(run: string, title: string): Exportable;
  /** The controls that act on the execution. */
  tools(): Child[];
}

/** An execution beside the earlier ones of its suite. */
export interface HistorySource {
  /** Null if nothing bears on the execution. */
  changes(): Promise<Returned.ChangeSummary | null>;
  changesPage(): Promise<Page>;
  /** The execution with its changes. */
  compared: Exportable;
  suitePage(): Promise<Page>;
  /** Null if there is no earlier execution. */
  ofRun(run: string): Promise<Returned.HistoryPage | null>;
}

/** An execution's results, traced to a list of requirements. */
export interface TracedSource {
  verification(): Promise<Returned.Verification | null>;
  page(): Promise<Page>;
  ofRun(run: string): Promise<Returned.LinkedRequirement[]>;
}

/** The reports on several executions. */
export interface OverviewSource {
  /** From the latest to the earliest. */
  releases: string[];
  environments: string[];
  /** Says that no execution names its release, and how one gets it. */
  releaseHint: string;
  page(subject: Given.Subject): Promise<Page>;
  exportable(subject: Given.Subject): Exportable;
  /** Shows and changes the release's own list of requirements, and calls `changed` after a change. */
  listControl?(release: string, changed: () => unknown): HTMLElement;
}

export const formatsOf = (subject: Given.Subject): Format[] =>
  "release" in subject ? ["pdf", "json", "html", "xlsx", "csv"] : ["pdf", "junit", "json", "html", "xlsx", "csv"];
