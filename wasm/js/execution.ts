// One execution. It keeps its inputs, and reads them again to move to the full module or after a trap.

import {
  type Callbacks,
  callbacks,
  type FullGlue,
  type FullResults,
  type Results,
  type Selection,
  type Source,
} from "./binding.js";
import { TestprintError } from "./error.js";
import type { ExecutionExport, Given, Returned } from "./generated/types.js";
import { Handle, type Module } from "./module.js";
import { type ExportOptions, type Format, type Output, withDefaults, writeOutput } from "./output.js";
import type { Runtime } from "./runtime.js";
import { withSelection } from "./selection.js";

export interface ExecutionOptions extends Given.ImportOptions {
  /** The text of a `testprint.toml`. */
  settings?: string;
  /** The language of the summary and the tests, and by default of exports. It replaces that of the settings. */
  language?: string;
  /** The logo, where the settings name it by a path. */
  logo?: Uint8Array;
  /** Stands in for a start that no file states. It defaults to the clock's time. */
  now?: Date | string;
  /** Called with the number of files looked at so far. */
  onProgress?: (files: number) => void;
}

/** One or more earlier executions. The latest of the same suite is compared, and the others give each test its history. */
export type Baseline = Execution | Iterable<Execution>;

export interface ExecutionExportOptions extends ExportOptions {
  baseline?: Baseline;
}

/** An attachment, masked as in a bundle. */
export interface AttachedFile extends Returned.File {
  bytes: Uint8Array<ArrayBuffer>;
}

/**
 * The files of a list of requirements, and whether its blockers fail an execution.
 * @internal
 */
export interface Requirements {
  files: Source[];
  gates: boolean;
}

/** Reads the inputs into a module's memory. */
type ReadInto = (module: Module, font: Callbacks["font"]) => Handle<Results>;

/** The results of one suite run. Its memory is freed when nothing refers to it any more. */
export class Execution {
  readonly summary: Returned.Summary;
  /** @internal */
  readonly logo: Uint8Array | undefined;
  readonly #runtime: Runtime;
  readonly #readInto: ReadInto;
  #results: Handle<Results>;
  #requirements: Requirements | undefined;
  /** The list that `#results` has read. */
  #traced: Requirements | undefined;

  private constructor(runtime: Runtime, readInto: ReadInto, results: Handle<Results>, logo: Uint8Array | undefined) {
    this.#runtime = runtime;
    this.#readInto = readInto;
    this.#results = results;
    this.logo = logo;
    this.summary = results.use((read) => read.summary());
  }

  /** @internal */
  static async read(runtime: Runtime, sources: Source[], options: ExecutionOptions): Promise<Execution> {
    const { settings = "", language, logo, now = new Date(), onProgress, ...given } = options;
    const time = new Date(now).getTime();
    if (Number.isNaN(time)) throw new TestprintError({ code: "invalid-option", message: `\`${now}\` is not a time` });
    const readInto: ReadInto = (module, font) => {
      let files = 0;
      const calls = callbacks({ font, progress: () => onProgress?.(++files) });
      return module.call(
        (glue) => new Handle(module, new glue.Results(sources, given, settings, language, time, calls)),
      );
    };
    // The reader module lacks the TOML parser, the time zones and the reader of catalogues.
    const module = await (settings || language || given.inputTz ? runtime.fullModule() : runtime.moduleForReading());
    const read = (into: Module) =>
      runtime.withFonts((font) => new Execution(runtime, readInto, readInto(into, font), logo));
    try {
      return await read(module);
    } catch (error) {
      // It also lacks the readers of the less common formats.
      const full = (error as TestprintError).code === "unknown-format" ? await runtime.fullModule() : module;
      if (full === module) throw error;
      return read(full);
    }
  }

  /** The tests that match `query`, failures first: `count` of them, from `start`. */
  tests(query: Given.Query = {}, start = 0, count = 100): Returned.Rows {
    return this.#use((results) => results.rows(query, start, Math.min(count, 2 ** 32 - 1)));
  }

  /** The lines of the suite tree, with the branches in `toggled` opened or closed. */
  suites(toggled: Iterable<number> = []): Returned.Branch[] {
    return this.#use((results) => results.branches(Uint32Array.from(toggled)));
  }

  /** Writes the execution, or the one test that `options.test` names. */
  async export(format: Format, { baseline, ...options }: ExecutionExportOptions = {}): Promise<Output> {
    const earlier = listed(baseline);
    return writeOutput(this.#runtime, format, options, this.logo, (module, given, calls) =>
      this.#beside(module, earlier, (results, all) => results.write(format, all, given, calls)),
    );
  }

  /** The `data` of the JSON export. With a baseline, it has the `changes`. */
  async data(
    options: Pick<ExecutionExportOptions, "baseline" | "now" | "tz"> = {},
  ): Promise<ExecutionExport.Execution> {
    const { bytes } = await this.export("json", { ...options, noEnvelope: true });
    return JSON.parse(new TextDecoder().decode(bytes));
  }

  /** The changes in brief, with the `gate` on new failures. Without a baseline, every failure is new. */
  async changes(baseline?: Baseline, options: Pick<ExportOptions, "now" | "tz"> = {}): Promise<Returned.ChangeSummary> {
    return this.#callBeside("changes", listed(baseline), options);
  }

  /**
   * Those of `others` that it should be compared with, and those that make its history.
   * @internal
   */
  async related(others: Execution[]): Promise<{ baselines: Execution[]; lineage: Execution[] }> {
    const found = this.#beside(await this.#runtime.fullModule(), others, (results, all) => results.related(all));
    const [baselines, lineage] = [found.baselines, found.lineage].map((indexes) =>
      indexes.map((index) => others[index]),
    );
    return { baselines, lineage };
  }

  /** @internal */
  changesPage(baselines: Execution[]): Promise<Returned.Page> {
    return this.#callBeside("changesPage", baselines, {});
  }

  /** @internal */
  testHistory(earlier: Execution[], test: string): Promise<Returned.HistoryPage> {
    return this.#callBeside("testHistory", earlier, { test });
  }

  /** @internal */
  suiteHistory(earlier: Execution[]): Promise<Returned.Page> {
    return this.#callBeside("suiteHistory", earlier, {});
  }

  /** The verdict with the requirements, or null if there is no list. Known issues expire by `now` and `tz`. */
  async verification(options: Pick<ExportOptions, "now" | "tz"> = {}): Promise<Returned.Verification | null> {
    const given = withDefaults(options);
    return this.resultsIn(await this.#runtime.fullModule()).use((results) => results.verification(given));
  }

  /**
   * Replaces the list. It is read when it is first needed.
   * @internal
   */
  trace(requirements: Requirements | undefined): void {
    this.#requirements = requirements;
  }

  /** @internal */
  async linkedRequirements(test: string): Promise<Returned.LinkedRequirement[]> {
    const given = withDefaults({ test });
    return this.resultsIn(await this.#runtime.fullModule()).use((results) => results.linkedRequirements(given));
  }

  /** @internal */
  async requirementsPage(): Promise<Returned.Page | null> {
    const [given, module] = [withDefaults({}), await this.#runtime.fullModule()];
    return this.#runtime.withFonts((font) =>
      this.resultsIn(module).use((results) => results.requirementsPage(given, callbacks({ font }))),
    );
  }

  /** @internal */
  attachmentCount(): number {
    return this.#use((results) => results.attachmentCount());
  }

  /** @internal */
  prepareSearch(): void {
    this.#use((results) => results.prepareSearch());
  }

  /** @internal */
  async page(options: ExportOptions): Promise<Returned.Page> {
    const [given, module] = [withDefaults(options), await this.#runtime.fullModule()];
    return this.#runtime.withFonts((font) =>
      this.resultsIn(module).use((results) => results.page(given, callbacks({ font, logo: () => this.logo }))),
    );
  }

  /** @internal */
  async file(number: number): Promise<AttachedFile> {
    const [file, bytes] = this.resultsIn(await this.#runtime.fullModule()).use(
      (results) => [results.file(number), results.fileBytes(number, callbacks())] as const,
    );
    if (file && bytes) return { ...file, bytes };
    const hint = "it may have been moved or changed: add the results again";
    throw new TestprintError({ code: "io", message: "the attachment could not be read", hint });
  }

  /** @internal */
  free(): void {
    this.#results.free();
  }

  /** @internal */
  resultsIn(module: Module<FullGlue>): Handle<FullResults> {
    const [handle, list] = [this.#moveTo(module) as Handle<FullResults>, this.#requirements];
    if (list !== this.#traced) handle.use((results) => results.trace(list?.files ?? [], list?.gates ?? false));
    this.#traced = list;
    return handle;
  }

  async #callBeside<Method extends "changes" | "changesPage" | "testHistory" | "suiteHistory">(
    method: Method,
    others: Execution[],
    options: ExportOptions,
  ) {
    const [given, module] = [withDefaults(options), await this.#runtime.fullModule()];
    const made = this.#runtime.withFonts((font) =>
      this.#beside(module, others, (results, all) =>
        results[method](all, given, callbacks({ font, logo: () => this.logo })),
      ),
    );
    return made as Promise<ReturnType<FullResults[Method]>>;
  }

  #beside<T>(module: Module<FullGlue>, others: Execution[], work: (results: FullResults, others: Selection) => T): T {
    const own = this.resultsIn(module);
    return withSelection(module, others, (all) => own.use((results) => work(results, all)));
  }

  #use<T>(work: (results: Results) => T): T {
    return this.#moveTo(this.#results.module).use(work);
  }

  /** Reads the inputs again, unless the current instance of `module` has the results. */
  #moveTo(module: Module): Handle<Results> {
    if (this.#results.module === module && this.#results.isAlive) return this.#results;
    const results = this.#readInto(module, (name) => this.#runtime.fonts.get(name));
    if (results.use((read) => read.summary().id) !== this.summary.id) {
      results.free();
      throw new TestprintError({ code: "io", message: "the files have changed", hint: "read them again" });
    }
    this.#results.free();
    this.#results = results;
    this.#traced = undefined;
    return results;
  }
}

function listed(baseline: Baseline = []): Execution[] {
  const all = typeof baseline === "object" && baseline && Symbol.iterator in baseline ? [...baseline] : [baseline];
  if (all.every((one) => one instanceof Execution)) return all;
  const hint = "read each earlier export with `read` first";
  throw new TestprintError({ code: "invalid-option", message: "a baseline must be an execution", hint });
}
