// The one error type.

import type { Returned, Seal } from "./generated/types.js";

/** `internal` is a bug in testprint, or a lack of memory. */
export type ErrorCode = Returned.Code | Seal.ErrorKind | "internal";

/** An error as plain data, which can cross to another thread. */
export interface ErrorData {
  code: ErrorCode;
  message: string;
  file?: string | null;
  line?: number | null;
  hint?: string | null;
}

export class TestprintError extends Error implements ErrorData {
  override readonly name = "TestprintError";
  /** The kind of error. It stays the same between versions, which the message may not. */
  readonly code: ErrorCode;
  readonly file: string | null;
  readonly line: number | null;
  /** The next step for the user. */
  readonly hint: string | null;

  constructor({ code, message, file = null, line = null, hint = null }: ErrorData, cause?: unknown) {
    super(message, cause === undefined ? undefined : { cause });
    this.code = code;
    this.file = file;
    this.line = line;
    this.hint = hint;
  }

  /** Whatever was thrown, with a code. */
  static from(thrown: unknown): TestprintError {
    if (thrown instanceof TestprintError) return thrown;
    if (thrown instanceof Error && "code" in thrown && "hint" in thrown) {
      return new TestprintError(thrown as unknown as ErrorData);
    }
    const hint = "the input may be too large for the memory that WebAssembly has: the testprint command has more";
    return new TestprintError({ code: "internal", message: `testprint stopped (${thrown})`, hint }, thrown);
  }
}
