// Loads the WebAssembly modules, the fonts and the catalogues, each when it is first needed.

import * as fullGlue from "#glue/full";
import * as readerGlue from "#glue/reader";
import * as sealGlue from "#glue/seal";
import type { BaseGlue, Callbacks, FullGlue, SealGlue } from "./binding.js";
import { TestprintError } from "./error.js";
import { Module } from "./module.js";

/** Gives the bytes of a module, a font or a catalogue by its file name. */
export type Loader = (name: string) => Promise<Uint8Array>;

/** Nearly every PDF needs these. */
const latinFonts = ["NotoSans-Regular.ttf", "NotoSans-SemiBold.ttf", "NotoSansMono-Regular.ttf"];

export class Runtime {
  readonly fonts = new Map<string, Uint8Array>();
  readonly #loader: Loader;
  readonly #loads = new Map<string, Promise<unknown>>();
  #isFullAtHand: boolean;

  /** The reader module only shortens the wait for a download. `isLocal` says that there is none to wait for. */
  constructor(loader: Loader, { isLocal = false } = {}) {
    this.#loader = loader;
    this.#isFullAtHand = isLocal;
  }

  /** The reader module, unless the full one is at hand or was asked for first. */
  moduleForReading(): Promise<Module> {
    const isFullFirst = this.#loads.has("full.wasm") && !this.#loads.has("reader.wasm");
    return this.#isFullAtHand || isFullFirst ? this.fullModule() : this.#loadModule("reader.wasm", readerGlue);
  }

  async fullModule(): Promise<Module<FullGlue>> {
    const module = await this.#loadModule<FullGlue>("full.wasm", fullGlue);
    this.#isFullAtHand = true;
    return module;
  }

  sealModule(): Promise<Module<SealGlue>> {
    return this.#loadModule("seal.wasm", sealGlue);
  }

  async loadFonts(names: Iterable<string>): Promise<void> {
    await Promise.all([...names].map((name) => this.#loadOnce(name, (bytes) => this.fonts.set(name, bytes))));
  }

  /** The core cannot wait for a download. If it lacks fonts or a catalogue, it fails, and `work` is repeated with them. */
  async withFonts<T>(work: (font: Callbacks["font"]) => T): Promise<T> {
    for (;;) {
      const missing = new Set<string>();
      try {
        return work((name) => this.fonts.get(name) ?? void missing.add(name));
      } catch (thrown) {
        const error = TestprintError.from(thrown);
        if (error.code !== "missing-font" || missing.size === 0) throw error;
        await this.loadFonts(missing);
      }
    }
  }

  /** Loads all that a PDF in a Latin script needs. */
  async preload(): Promise<void> {
    await Promise.all([this.fullModule(), this.loadFonts(latinFonts)]);
  }

  #loadModule<G extends BaseGlue>(name: string, glue: G): Promise<Module<G>> {
    return this.#loadOnce(name, async (bytes) => {
      await glue.default({ module_or_path: bytes });
      return new Module(glue);
    });
  }

  /** A load that fails is tried again by the next caller. */
  #loadOnce<T>(name: string, use: (bytes: Uint8Array) => T | Promise<T>): Promise<T> {
    const start = async () => use(await this.#loader(name));
    const load =
      (this.#loads.get(name) as Promise<T> | undefined) ??
      start().catch((cause) => {
        this.#loads.delete(name);
        const message = `${name} could not be loaded (${cause?.message ?? cause})`;
        throw new TestprintError({ code: "io", message, hint: "check the connection, and try again" }, cause);
      });
    this.#loads.set(name, load);
    return load;
  }
}
