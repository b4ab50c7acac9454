// The release and management reports.

import { callbacks, type FullGlue, type Selection, type Source } from "./binding.js";
import type { Execution } from "./execution.js";
import type { Given, Returned } from "./generated/types.js";
import type { Module } from "./module.js";
import { type ExportOptions, type Format, type Output, withDefaults, writeOutput } from "./output.js";
import type { Runtime } from "./runtime.js";
import { withSelection } from "./selection.js";

/** A report on several executions. It takes the settings and the logo of the first. */
export class Overview<Data = unknown> {
  readonly #runtime: Runtime;
  readonly #executions: Execution[];
  readonly #subject: Given.Subject;
  /** Gives the files of a release's list of requirements. Without it, the first execution's list is used. */
  readonly #listFiles: (() => Promise<Source[]>) | undefined;

  /** @internal */
  constructor(
    runtime: Runtime,
    executions: Iterable<Execution>,
    subject: Given.Subject,
    listFiles?: () => Promise<Source[]>,
  ) {
    this.#runtime = runtime;
    this.#executions = [...executions];
    this.#subject = subject;
    this.#listFiles = listFiles;
  }

  async export(format: Format, options: ExportOptions = {}): Promise<Output> {
    const files = await this.#listFiles?.();
    return writeOutput(this.#runtime, format, options, this.#executions[0]?.logo, (module, given, calls) =>
      this.#withSelection(module, files, (selection) => selection.write(this.#subject, format, given, calls)),
    );
  }

  /** The `data` of the JSON export. That of a release has its `recommendation` and its `requirements`. */
  async data(options: Pick<ExportOptions, "now" | "tz"> = {}): Promise<Data> {
    const { bytes } = await this.export("json", { ...options, noEnvelope: true });
    return JSON.parse(new TextDecoder().decode(bytes));
  }

  /** @internal */
  async page(options: ExportOptions): Promise<Returned.Page> {
    const [given, logo] = [withDefaults(options), () => this.#executions[0]?.logo];
    const [module, files] = await Promise.all([this.#runtime.fullModule(), this.#listFiles?.()]);
    return this.#runtime.withFonts((font) =>
      this.#withSelection(module, files, (selection) =>
        selection.page(this.#subject, given, callbacks({ font, logo })),
      ),
    );
  }

  #withSelection<T>(module: Module<FullGlue>, files: Source[] | undefined, work: (selection: Selection) => T): T {
    return withSelection(module, this.#executions, (selection) => {
      if ("release" in this.#subject) selection.trace(files);
      return work(selection);
    });
  }
}
