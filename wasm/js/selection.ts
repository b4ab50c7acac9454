// Several executions in one module's memory, for the length of one call.

import type { FullGlue, Selection } from "./binding.js";
import type { Execution } from "./execution.js";
import { Handle, type Module } from "./module.js";

export function withSelection<T>(
  module: Module<FullGlue>,
  executions: Execution[],
  work: (selection: Selection) => T,
): T {
  const selection = module.call((glue) => new Handle(module, new glue.Selection()));
  try {
    selection.use((all) => {
      for (const execution of executions) execution.resultsIn(module).use((results) => all.add(results));
    });
    return selection.use(work);
  } finally {
    selection.free();
  }
}
