// Calls the core in a Web Worker. WebAssembly cannot be interrupted, so cancelling a call replaces the worker.

import { TestprintError } from "../../../wasm/js/error.js";
import { loadAsset } from "../assets.js";
import type { ExecutionInput, Progress, Target, ToPage, ToWorker } from "./messages.js";
import type { Methods } from "./worker.js";

/** The worker's script. Made from a blob, it also starts from `file://`, and has the page's security policy. */
declare const WORKER: string;

interface Call {
  method: string;
  args: unknown[];
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export class Engine {
  onProgress: (amount: Progress) => void = () => {};
  readonly #script = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
  readonly #inputs = new Map<number, ExecutionInput>();
  readonly #calls = new Map<number, Call>();
  #worker = this.#start();
  #lastId = 0;
  #hasCrashed = false;

  /** Tells the worker about an execution. It is read when a call first needs it. */
  define(input: Omit<ExecutionInput, "key">): ExecutionInput {
    const defined = { ...input, key: ++this.#lastId };
    this.#inputs.set(defined.key, defined);
    this.#post({ input: defined });
    return defined;
  }

  forget({ key }: ExecutionInput): void {
    this.#inputs.delete(key);
    // A worker that fails has nothing left to forget.
    this.call("forget", [key]).catch(() => {});
  }

  call<Name extends keyof Methods>(method: Name, args: Parameters<Methods[Name]>, signal?: AbortSignal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      if (this.#hasCrashed) this.#restart();
      const call = ++this.#lastId;
      this.#calls.set(call, { method, args, resolve, reject });
      this.#post({ call, method, args });
      signal?.addEventListener("abort", () => {
        if (!this.#calls.delete(call)) return;
        reject(signal.reason);
        this.#restart();
      });
    }) as ReturnType<Methods[Name]>;
  }

  #post(message: ToWorker, transfer: Transferable[] = []): void {
    this.#worker.postMessage(message, transfer);
  }

  #start(): Worker {
    const worker = new Worker(this.#script);
    worker.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
      if (worker !== this.#worker) return;
      if ("progress" in data) return this.onProgress(data.progress);
      if ("asset" in data) {
        return loadAsset(data.asset).then(
          (bytes) => worker.postMessage({ asset: data.asset, bytes } satisfies ToWorker, [bytes.buffer]),
          (error) => worker.postMessage({ asset: data.asset, failure: error.message } satisfies ToWorker),
        );
      }
      const call = this.#calls.get(data.call);
      this.#calls.delete(data.call);
      if ("result" in data) return call?.resolve(data.result);
      call?.reject(new TestprintError(data.error));
      // The module has trapped, perhaps for lack of memory. A new worker gives all memory back.
      if (data.error.code === "internal") this.#restart();
    });
    worker.addEventListener("error", (event) => {
      event.preventDefault();
      if (worker !== this.#worker) return;
      const message = event.message || "the worker could not start";
      const hint = "a server's own Content Security Policy must allow `worker-src blob:`";
      const error = new TestprintError({ code: "internal", message, hint });
      for (const { reject } of this.#calls.values()) reject(error);
      this.#calls.clear();
      this.#hasCrashed = true;
    });
    return worker;
  }

  #restart(): void {
    this.#hasCrashed = false;
    this.#worker.terminate();
    this.#worker = this.#start();
    for (const input of this.#inputs.values()) this.#post({ input });
    for (const [call, { method, args }] of this.#calls) this.#post({ call, method, args });
  }
}

export const targetOf = ({ key }: ExecutionInput): Target => ({ keys: [key] });
