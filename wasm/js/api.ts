// The package's functions. Node and browsers differ only in how they load files.

import type { NamedBytes, Source } from "./binding.js";
import { TestprintError } from "./error.js";
import { Execution, type ExecutionOptions } from "./execution.js";
import type { Given, ManagementReportExport, ReleaseReportExport, Seal } from "./generated/types.js";
import { Overview } from "./overview.js";
import type { Runtime } from "./runtime.js";
import { type Findings, type SignedPdf, signPdf, verifyPdf } from "./seal.js";

/** A result file, an archive or an attachment. A path with `/` in it puts the file in a folder. */
export interface InputFile {
  path: string;
  data: string | Uint8Array | ArrayBuffer | Blob;
}

/** A string is the path of a file or folder, in Node only. */
export type Input = InputFile | File | string;

export interface ReadOptions extends ExecutionOptions {
  /** The files of a list of requirements. The execution's reports then trace it to the tests. */
  requirements?: Input | Iterable<Input>;
  /** With `false`, the list is only shown, as for an execution that covers a part of it. */
  gateOnRequirements?: boolean;
}

export interface ReleaseOptions extends Given.ReleaseOptions {
  /** The files of a list of requirements. It defaults to the list of the first execution, and `[]` is none. */
  requirements?: Input | Iterable<Input>;
}

/** One file: a PDF, a key or certificates. */
export type SealInput = Input | Uint8Array | ArrayBuffer | Blob;

export interface VerifyOptions {
  /** Files of certificates, in PEM or DER. Without any, nobody is trusted. */
  trust?: SealInput | SealInput[];
  /** The meanings that trusted signatures must have. */
  require?: Seal.Meaning[];
}

export interface SignOptions {
  /** The private key, in PEM or PKCS#12. */
  key: SealInput;
  /** The key's certificate and those of its issuers. They default to those in the key's file. */
  cert?: SealInput | SealInput[];
  password?: string;
  meaning: Seal.Meaning;
  /** The line to sign, by its field's name or a part of its label. It defaults to the meaning's first free line. */
  line?: string;
  /** The zone of the time that the signature shows. It defaults to this machine's. */
  tz?: string;
  /** The text of a `testprint.toml`, for its translations. */
  settings?: string;
}

export interface Api {
  /** Reads all of `inputs` as one execution. */
  read(inputs: Input | Iterable<Input>, options?: ReadOptions): Promise<Execution>;
  /** The executions of one release, against the release before. */
  releaseReport(executions: Iterable<Execution>, options: ReleaseOptions): Overview<ReleaseReportExport.ReleaseReport>;
  /** The executions of one period. */
  managementReport(
    executions: Iterable<Execution>,
    options?: Given.ManagementOptions,
  ): Overview<ManagementReportExport.ManagementReport>;
  /** Checks a PDF's signatures, offline. Decide by the `status` of the result. */
  verify(pdf: SealInput, options?: VerifyOptions): Promise<Findings>;
  /** Adds a signature to a PDF, at the clock's time and without a timestamp. */
  sign(pdf: SealInput, options: SignOptions): Promise<SignedPdf>;
  /** Loads the full module and the Latin fonts now, so that no export waits for them. */
  preload(): Promise<void>;
}

/** @internal */
export function api(runtime: Runtime, sourcesAtPath?: (path: string) => Promise<Source[]>): Api {
  async function sources(input: Input): Promise<Source[]> {
    if (typeof input === "string" && sourcesAtPath) return sourcesAtPath(input);
    if (input instanceof File) return sources({ path: input.webkitRelativePath || input.name, data: input });
    if (typeof input !== "object" || typeof input?.path !== "string" || input.data == null) {
      const message = `an input must be ${sourcesAtPath ? "a path, " : ""}a File or { path, data }`;
      throw new TestprintError({ code: "invalid-option", message });
    }
    const bytes = await bytesOf(input.data).catch((cause) => {
      throw new TestprintError({ code: "io", message: `${input.path}: ${cause.message}`, file: input.path }, cause);
    });
    return [{ path: input.path, size: bytes.length, read: (start, end) => bytes.subarray(start, end) }];
  }

  const allSources = async (inputs: Input[]) => (await Promise.all(inputs.map(sources))).flat();

  /** `name` stands for a path in errors, where the input has none. */
  async function wholeFile(input: SealInput, name: string): Promise<NamedBytes> {
    // An error would quote it as a path, and it may be a private key.
    if (typeof input === "string" && input.includes("-----BEGIN ")) {
      const message = `${name}: a string is a path, and this one is the text of a file`;
      throw new TestprintError({ code: "invalid-option", message, hint: "give it as { path, data }" });
    }
    const isBare = ArrayBuffer.isView(input) || input instanceof ArrayBuffer || input instanceof Blob;
    const [file, ...others] = await sources(
      isBare && !(input instanceof File) ? { path: name, data: input } : (input as Input),
    );
    if (others.length > 0) throw new TestprintError({ code: "invalid-option", message: `${input}: it is a folder` });
    try {
      return { path: file.path, bytes: file.read(0, file.size) };
    } catch (cause) {
      throw new TestprintError({ code: "io", message: `${file.path}: ${cause}`, file: file.path }, cause);
    }
  }

  const wholeFiles = (inputs: SealInput | SealInput[], name: string) =>
    Promise.all([inputs].flat().map((input) => wholeFile(input, name)));

  return {
    async read(inputs, { requirements = [], gateOnRequirements = true, ...options } = {}) {
      const [all, lists] = [listed(inputs), listed(requirements)];
      // Finalisers free earlier executions only between tasks of the event loop, so let one pass.
      await new Promise((resume) => setTimeout(resume));
      if (lists.length === 0) return Execution.read(runtime, await allSources(all), options);
      const [files, module] = await Promise.all([allSources(lists), runtime.fullModule()]);
      const execution = await Execution.read(runtime, await allSources(all), options);
      execution.trace({ files, gates: gateOnRequirements });
      // Read the list now, so that a bad one fails this call.
      execution.resultsIn(module);
      return execution;
    },
    releaseReport(executions, options) {
      const { requirements, ...release } = { ...options };
      const lists = requirements === undefined ? undefined : listed(requirements);
      return new Overview(runtime, executions, { release }, lists && (() => allSources(lists)));
    },
    managementReport: (executions, management = {}) => new Overview(runtime, executions, { management }),
    async verify(pdf, { trust = [], require = [] } = {}) {
      const [file, trusted] = await Promise.all([wholeFile(pdf, "pdf"), wholeFiles(trust, "trust")]);
      return (await verifyPdf(runtime, file, trusted, [require].flat().map(String) as Seal.Meaning[])).findings;
    },
    async sign(pdf, options) {
      const { key, cert = [], meaning, line, ...others } = { ...options };
      const [file, own, certificates] = await Promise.all([
        wholeFile(pdf, "pdf"),
        wholeFile(key, "key"),
        wholeFiles(cert, "cert"),
      ]);
      const signing = { ...others, key: own, certificates, meaning: `${meaning}` as const, line: line?.toString() };
      const { bytes, signer, placement } = await signPdf(runtime, file, signing);
      return { bytes, signer, placement };
    },
    preload: () => runtime.preload(),
  };
}

const listed = (inputs: Input | Iterable<Input>): Input[] =>
  typeof inputs === "object" && inputs && Symbol.iterator in inputs ? [...inputs] : [inputs];

async function bytesOf(data: InputFile["data"]): Promise<Uint8Array> {
  if (typeof data === "string") return new TextEncoder().encode(data);
  if (ArrayBuffer.isView(data)) return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
  return new Uint8Array(data instanceof Blob ? await data.arrayBuffer() : data);
}
