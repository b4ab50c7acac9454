// The Web Worker that runs the core. It makes no request of its own: the page gives it the modules and the fonts.

import type { NamedBytes, Source } from "../../../wasm/js/binding.js";
import { TestprintError } from "../../../wasm/js/error.js";
import { Execution, type Requirements } from "../../../wasm/js/execution.js";
import type { Given, Seal } from "../../../wasm/js/generated/types.js";
import type { ExportOptions, Format } from "../../../wasm/js/output.js";
import { Overview } from "../../../wasm/js/overview.js";
import { Runtime } from "../../../wasm/js/runtime.js";
import { type Signing, signPdf, verifyPdf } from "../../../wasm/js/seal.js";
import type { ExecutionInput, ListInput, PickedFile, Progress, Target, ToPage, ToWorker } from "./messages.js";

declare class FileReaderSync {
  readAsArrayBuffer(blob: Blob): ArrayBuffer;
}

interface KeyFiles {
  key: PickedFile;
  certificates: PickedFile[];
}

const post = (message: ToPage, transfer: Transferable[] = []) => postMessage(message, { transfer });
const pendingAssets = new Map<string, { resolve(bytes: Uint8Array): void; reject(error: Error): void }>();
const inputs = new Map<number, ExecutionInput>();
const executions = new Map<number, Promise<Execution>>();
let latestList: (Requirements & { key: number }) | undefined;

const runtime = new Runtime(
  (asset) =>
    new Promise((resolve, reject) => {
      pendingAssets.set(asset, { resolve, reject });
      post({ asset });
    }),
);

const methods = {
  loadReader: async () => void (await runtime.moduleForReading()),
  /** The fonts come last, as opening a test needs only the module. */
  async preload() {
    await runtime.fullModule();
    await runtime.preload();
  },
  checkSettings: async (text: string, path: string) =>
    (await runtime.fullModule()).call((glue) => glue.checkSettings(text, path)),
  isRequirementList: async (file: PickedFile, settings: string) =>
    (await runtime.fullModule()).call((glue) => glue.isRequirementList(toSource(file), settings)),
  checkRequirementList: async (files: PickedFile[], settings: string) =>
    (await runtime.fullModule()).call((glue) => glue.checkRequirementList(files.map(toSource), settings)),
  verification: async (target: Target) => (await executionOf(target)).verification(),
  linkedRequirements: async (target: Target, run: string) => (await executionOf(target)).linkedRequirements(run),
  requirementsPage: async (target: Target) => (await executionOf(target)).requirementsPage(),
  async open(target: Target) {
    const execution = await executionOf(target);
    return { summary: execution.summary, attachments: execution.attachmentCount() };
  },
  tests: async (target: Target, query: Given.Query, start: number, count: number) =>
    (await executionOf(target)).tests(query, start, count),
  suites: async (target: Target, toggled: number[]) => (await executionOf(target)).suites(toggled),
  prepareSearch: async (target: Target) => (await executionOf(target)).prepareSearch(),
  file: async (target: Target, number: number) => (await executionOf(target)).file(number),
  page: async (target: Target, options: ExportOptions) => (await exportableOf(target)).page(options),
  async export(target: Target, format: Format, options: ExportOptions) {
    const onProgress = throttledProgress((bytes) => ({ bytes }));
    if (!target.others) return (await exportableOf(target)).export(format, { ...options, onProgress });
    const { own, baselines } = await related(target);
    return own.export(format, { ...options, baseline: baselines, onProgress });
  },
  async changes(target: Target) {
    const { own, baselines } = await related(target);
    return baselines.length > 0 ? own.changes(baselines) : null;
  },
  async changesPage(target: Target) {
    const { own, baselines } = await related(target);
    return own.changesPage(baselines);
  },
  async testHistory(target: Target, run: string) {
    const { own, lineage } = await related(target);
    return lineage.length > 0 ? own.testHistory(lineage, run) : null;
  },
  async suiteHistory(target: Target) {
    const { own, lineage } = await related(target);
    return own.suiteHistory(lineage);
  },
  verify: async (pdf: PickedFile, trusted: PickedFile[], required: Seal.Meaning[]) =>
    verifyPdf(runtime, await whole(pdf), await Promise.all(trusted.map(whole)), required),
  async listCertificates(picked: PickedFile) {
    const [module, file] = await Promise.all([runtime.sealModule(), whole(picked)]);
    return module.call((glue) => glue.listCertificates(file));
  },
  async sign(pdf: PickedFile, signing: Omit<Signing, keyof KeyFiles> & KeyFiles) {
    const [file, key, ...certificates] = await Promise.all([pdf, signing.key, ...signing.certificates].map(whole));
    return signPdf(runtime, file, { ...signing, key, certificates });
  },
  async forget(key: number) {
    const execution = executions.get(key);
    inputs.delete(key);
    executions.delete(key);
    (await execution?.catch(() => undefined))?.free();
  },
};

export type Methods = typeof methods;

addEventListener("message", async ({ data }: MessageEvent<ToWorker>) => {
  if ("input" in data) {
    inputs.set(data.input.key, data.input);
  } else if ("asset" in data) {
    const waiting = pendingAssets.get(data.asset);
    if (data.bytes) waiting?.resolve(data.bytes);
    else waiting?.reject(new Error(data.failure));
  } else {
    try {
      const method = methods[data.method as keyof Methods] as (...args: unknown[]) => Promise<{ bytes?: Uint8Array }>;
      const result = await method(...data.args);
      post({ call: data.call, result }, result?.bytes ? [result.bytes.buffer as ArrayBuffer] : []);
    } catch (thrown) {
      const { code, message, hint } = TestprintError.from(thrown);
      post({ call: data.call, error: { code, message, hint } });
    }
  }
});

async function exportableOf(target: Target): Promise<Execution | Overview> {
  const { keys, subject, list } = target;
  if (!subject) return executionOf(target);
  const all = await Promise.all(keys.map(readOnce));
  // The report reads the list itself, so no execution has to.
  for (const execution of all) execution.trace(undefined);
  return new Overview(runtime, all, subject, async () => list?.files.map(toSource) ?? []);
}

async function executionOf({ keys, list }: Target): Promise<Execution> {
  const execution = await readOnce(keys[0]);
  execution.trace(list && requirementsOf(list));
  return execution;
}

async function related(target: Target) {
  const [own, others] = await Promise.all([executionOf(target), Promise.all((target.others ?? []).map(readOnce))]);
  return { own, ...(await own.related(others)) };
}

/** The same object for the same list, so that an execution does not read it again. */
function requirementsOf({ key, files, gates }: ListInput): Requirements {
  if (latestList?.key !== key) latestList = { key, files: files.map(toSource), gates };
  return latestList;
}

function readOnce(key: number): Promise<Execution> {
  const execution = executions.get(key) ?? read(inputs.get(key) as ExecutionInput);
  executions.set(key, execution);
  execution.catch(() => executions.delete(key));
  return execution;
}

async function read({ files, labels, settings, language, now }: ExecutionInput): Promise<Execution> {
  const logo = settings?.logo && new Uint8Array(await settings.logo.arrayBuffer());
  const onProgress = throttledProgress((files) => ({ files }));
  return Execution.read(runtime, files.map(toSource), {
    labels,
    settings: settings?.text,
    language,
    logo,
    now,
    onProgress,
  });
}

async function whole({ path, blob }: PickedFile): Promise<NamedBytes> {
  const bytes = await blob.arrayBuffer().catch(({ message }) => {
    throw new TestprintError({ code: "io", message: `${path}: ${message}`, hint: "choose the file again" });
  });
  return { path, bytes: new Uint8Array(bytes) };
}

/** Each read is a round trip to the browser's process, so at least 1 MiB is read, and kept for the next read. */
const lastRead = { blob: new Blob(), start: 0, bytes: new Uint8Array() };

function toSource({ path, blob }: PickedFile): Source {
  function read(start: number, end: number) {
    if (lastRead.blob !== blob || start < lastRead.start || end > lastRead.start + lastRead.bytes.length) {
      const slice = blob.slice(start, Math.max(end, start + 2 ** 20));
      Object.assign(lastRead, { blob, start, bytes: new Uint8Array(new FileReaderSync().readAsArrayBuffer(slice)) });
    }
    return lastRead.bytes.subarray(start - lastRead.start, end - lastRead.start);
  }
  return { path, size: blob.size, read };
}

function throttledProgress(describe: (amount: number) => Progress): (amount: number) => void {
  let last = performance.now();
  return (amount) => {
    if (performance.now() - last < 100) return;
    last = performance.now();
    post({ progress: describe(amount) });
  };
}
