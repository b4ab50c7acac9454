// Every call into WebAssembly goes through here, so that an instance that has trapped is never used again.

import type { BaseGlue, Glue, RustObject } from "./binding.js";
import { TestprintError } from "./error.js";

/** A WebAssembly module that is loaded, and its current instance. */
export class Module<G extends BaseGlue = Glue> {
  /** Goes up with each trap. An object that was made at a lower count is gone. */
  traps = 0;
  readonly #glue: G;
  #needsNewInstance = false;

  constructor(glue: G) {
    this.#glue = glue;
  }

  /** Whatever `work` throws becomes a `TestprintError`. */
  call<T>(work: (glue: G) => T): T {
    try {
      if (this.#needsNewInstance) this.#replaceInstance();
      return work(this.#glue);
    } catch (thrown) {
      const error = TestprintError.from(thrown);
      // The core returns its own errors. Anything else has cut Rust code short, and left its memory in any state.
      if (error.code === "internal") this.discardInstance();
      throw error;
    }
  }

  /** At once, and not at the next call: the garbage collector must not free objects in the old instance either. */
  discardInstance(): void {
    this.traps += 1;
    this.#needsNewInstance = true;
    try {
      this.#replaceInstance();
    } catch {
      // There may be no memory for it yet. The next call tries again, and reports the failure.
    }
  }

  #replaceInstance(): void {
    this.#glue.__wbg_reset_state();
    this.#needsNewInstance = false;
  }
}

/** An object in a module's memory, which lasts until it is freed or the module traps. */
export class Handle<T extends RustObject> {
  readonly module: Module;
  readonly #object: T;
  readonly #traps: number;
  #isFreed = false;

  constructor(module: Module, object: T) {
    this.module = module;
    this.#object = object;
    this.#traps = module.traps;
  }

  get isAlive(): boolean {
    return !this.#isFreed && this.#traps === this.module.traps;
  }

  use<R>(work: (object: T) => R): R {
    return this.module.call(() => work(this.#object));
  }

  free(): void {
    if (this.isAlive) this.use((object) => object.free());
    this.#isFreed = true;
  }
}
