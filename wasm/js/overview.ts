// The release and management reports.

import { callbacks, type FullGlue, type Selection } from "./binding.js";
import type { Execution } from "./execution.js";
import type { Given, Returned } from "./generated/types.js";
import { Handle, type Module } from "./module.js";
import { type ExportOptions, type Format, type Output, withDefaults, writeOutput } from "./output.js";
import type { Runtime } from "./runtime.js";

/** A report on several executions. It takes the settings and the logo of the first. */
export class Overview {
  readonly #runtime: Runtime;
  readonly #executions: Execution[];
  readonly #subject: Given.Subject;

  /** @internal */
  constructor(runtime: Runtime, executions: Iterable<Execution>, subject: Given.Subject) {
    this.#runtime = runtime;
    this.#executions = [...executions];
    this.#subject = subject;
  }

  async export(format: Format, options: ExportOptions = {}): Promise<Output> {
    return writeOutput(this.#runtime, format, options, this.#executions[0]?.logo, (module, given, calls) =>
      this.#withSelection(module, (selection) => selection.write(this.#subject, format, given, calls)),
    );
  }

  /** @internal */
  async page(options: ExportOptions): Promise<Returned.Page> {
    const [given, logo] = [withDefaults(options), () => this.#executions[0]?.logo];
    const module = await this.#runtime.fullModule();
    return this.#runtime.withFonts((font) =>
      this.#withSelection(module, (selection) => selection.page(this.#subject, given, callbacks({ font, logo }))),
    );
  }

  #withSelection<T>(module: Module<FullGlue>, work: (selection: Selection) => T): T {
    const selection = module.call((glue) => new Handle(module, new glue.Selection()));
    try {
      selection.use((all) => {
        for (const execution of this.#executions) execution.resultsIn(module).use((results) => all.add(results));
      });
      return selection.use(work);
    } finally {
      selection.free();
    }
  }
}
