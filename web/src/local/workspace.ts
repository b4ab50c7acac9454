// The executions that are open, the settings that they were read with, and the list of requirements. Nothing of them is stored.

import { TestprintError } from "../../../wasm/js/error.js";
import type { Given, Returned } from "../../../wasm/js/generated/types.js";
import { type Engine, targetOf } from "../engine/client.js";
import type { ExecutionInput, PickedFile, Settings } from "../engine/messages.js";
import { isTranslated, languageTag, say } from "../language.js";
import { pieces } from "./pieces.js";
import type { OpenedList } from "./requirements.js";

export interface Opened {
  input: ExecutionInput;
  summary: Returned.Summary;
  /** How many of its attachments were among the files. */
  attachments: number;
}

type Draft = Pick<ExecutionInput, "files"> & Partial<ExecutionInput>;

/** A change either succeeds whole or leaves all as it was. */
export class Workspace {
  executions: Opened[] = [];
  /** Those that were picked by themselves. They outrank a folder's own. */
  settings: Settings | undefined;
  /** It applies to every execution, and to the release report. */
  list: OpenedList | undefined;
  readonly #engine: Engine;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Those that a list is read with: the ones for all, or else those of the last execution that has any. */
  get latestSettings(): Settings | undefined {
    return this.settings ?? this.executions.findLast(({ input }) => input.settings)?.input.settings;
  }

  find(id: string): Opened | undefined {
    return this.executions.find(({ summary }) => summary.id === id);
  }

  /** Each draft makes one execution, or one for each release that its files state. */
  add(drafts: Draft[], signal: AbortSignal): Promise<Opened[]> {
    return this.#replace([], drafts, signal);
  }

  relabel(opened: Opened, labels: Given.Labels, signal: AbortSignal): Promise<Opened[]> {
    return this.#replace([opened], [{ ...opened.input, labels }], signal);
  }

  async split(opened: Opened, signal: AbortSignal): Promise<Opened[]> {
    const drafts = await this.#divide(opened.input, ({ id }) => id, signal);
    if (drafts.length < 2) throw new Error(say("Fewer than two of them hold results of their own."));
    return this.#replace([opened], drafts, signal);
  }

  remove(opened: Opened): void {
    this.executions = this.executions.filter((other) => other !== opened);
    this.#engine.forget(opened.input);
  }

  /** Reads what is open again. */
  async useSettings(settings: Settings, signal: AbortSignal): Promise<void> {
    const drafts = this.executions.map(({ input }) => ({ ...input, settings }));
    await this.#replace(this.executions, drafts, signal);
    this.settings = settings;
  }

  async #replace(old: Opened[], drafts: Draft[], signal: AbortSignal): Promise<Opened[]> {
    const read: Opened[] = [];
    try {
      for (const draft of drafts) await this.#readReleases(draft, read, signal);
    } catch (error) {
      for (const { input } of read) this.#engine.forget(input);
      throw error;
    }
    let place = old.length > 0 ? this.executions.indexOf(old[0]) : this.executions.length;
    for (const opened of old) this.remove(opened);
    for (const opened of read) {
      // The same results dropped again are the same execution, and the drop with more attachments is the one to keep.
      const known = this.find(opened.summary.id);
      if (!known) {
        this.executions.splice(place++, 0, opened);
      } else if (isRicher(opened, known)) {
        this.executions[this.executions.indexOf(known)] = opened;
        this.#engine.forget(known.input);
      } else {
        this.#engine.forget(opened.input);
      }
    }
    return read.map(({ summary }) => this.find(summary.id) as Opened);
  }

  async #readReleases(draft: Draft, into: Opened[], signal: AbortSignal): Promise<void> {
    try {
      into.push(await this.#read(draft, signal));
    } catch (error) {
      if (!statesSeveralReleases(error)) throw error;
      const drafts = await this.#divide(draft, ({ labels }) => labels.release, signal);
      if (drafts.length < 2) throw new TestprintError({ ...error, message: error.message, hint: "unpack the archive" });
      for (const one of drafts) await this.#readReleases(one, into, signal);
    }
  }

  /**
   * Gives a draft for each key that the pieces have. A piece without results goes into every draft: it may be their
   * attachments, or the unreadable file that makes them inconclusive.
   */
  async #divide(draft: Draft, keyOf: (summary: Returned.Summary) => unknown, signal: AbortSignal): Promise<Draft[]> {
    const [groups, shared] = [new Map<unknown, PickedFile[][]>(), [] as PickedFile[][]];
    const join = (key: unknown, files: PickedFile[]) => groups.get(key)?.push(files) ?? groups.set(key, [files]);
    for (const files of pieces(draft.files)) {
      try {
        const { input, summary } = await this.#read({ ...draft, files }, signal);
        this.#engine.forget(input);
        join(keyOf(summary), files);
      } catch (error) {
        signal.throwIfAborted();
        if (statesSeveralReleases(error)) join(files, files);
        else shared.push(files);
      }
    }
    return [...groups.values()].map((own) => ({ ...draft, files: [...own, ...shared].flat() }));
  }

  async #read(draft: Draft, signal: AbortSignal): Promise<Opened> {
    // English needs no mention unless settings could name another language, and without one the small module will do.
    const language = isTranslated() || this.settings || draft.settings ? languageTag() : undefined;
    const input = this.#engine.define({ labels: {}, language, now: new Date(), settings: this.settings, ...draft });
    try {
      return { input, ...(await this.#engine.call("open", [targetOf(input)], signal)) };
    } catch (error) {
      this.#engine.forget(input);
      throw error;
    }
  }
}

/** Settings are never given up, as they may mask what the attachments hold. */
function isRicher(next: Opened, known: Opened): boolean {
  if (Boolean(next.input.settings) !== Boolean(known.input.settings)) return Boolean(next.input.settings);
  return next.attachments > known.attachments;
}

const statesSeveralReleases = (error: unknown): error is TestprintError =>
  error instanceof TestprintError && error.code === "different-releases";
