// What both entry points export beside their functions.

export type { Input, InputFile, ReadOptions, ReleaseOptions, SealInput, SignOptions, VerifyOptions } from "./api.js";
export { type ErrorCode, TestprintError } from "./error.js";
export type { Baseline, Execution, ExecutionExportOptions } from "./execution.js";
export type * from "./generated/types.js";
export type { ExportOptions, Format, Output } from "./output.js";
export type { Overview } from "./overview.js";
export type { Findings, SignedPdf } from "./seal.js";
