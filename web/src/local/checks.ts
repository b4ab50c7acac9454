// The PDFs that are open, and what they are checked against. Nothing of them is stored.

import type { ListedCertificate } from "../../../wasm/js/binding.js";
import type { Seal } from "../../../wasm/js/generated/types.js";
import type { Checked } from "../../../wasm/js/seal.js";
import type { Engine } from "../engine/client.js";
import type { PickedFile } from "../engine/messages.js";

export interface OpenedPdf {
  id: string;
  file: PickedFile;
  /** A file that cannot be checked is shown too, or the verdict on another would seem to be its own. */
  outcome: Checked | { error: unknown };
}

export interface TrustedFile {
  file: PickedFile;
  certificates: ListedCertificate[];
}

interface State {
  pdfs: OpenedPdf[];
  trusted: TrustedFile[];
  required: Seal.Meaning[];
}

export interface Change {
  /** Each replaces an open one of the same name. */
  pdfs?: PickedFile[];
  certificates?: PickedFile[];
  close?: OpenedPdf;
  distrust?: TrustedFile;
  required?: Seal.Meaning[];
}

/** Only a file that was picked by itself counts. One in a folder is a test's attachment. */
export const isPdf = ({ path }: PickedFile) => /^[^/]*\.pdf$/i.test(path);

export const isCertificate = ({ path }: PickedFile) => /^[^/]*\.(pem|crt|cer|cert|der)$/i.test(path);

export const hasResults = ({ outcome }: OpenedPdf) => "findings" in outcome && outcome.findings.embeddedExport !== null;

/** Whether it carries results, and the check has nothing to say but that nobody signed it. */
export const isOnlyResults = (pdf: OpenedPdf) =>
  hasResults(pdf) && "findings" in pdf.outcome && pdf.outcome.findings.status === "unsigned";

/** A change either succeeds whole or leaves all as it was, so a verdict always fits the certificates beside it. */
export class Checks {
  state: State = { pdfs: [], trusted: [], required: [] };
  readonly #engine: Engine;
  #lastChange: Promise<unknown> = Promise.resolve();
  #lastId = 0;

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  /** Gives the PDFs that it opened. Each change waits for the one before. */
  change(change: Change, signal: AbortSignal): Promise<OpenedPdf[]> {
    const applied = this.#lastChange.then(() => this.#apply(change, signal));
    this.#lastChange = applied.catch(() => {});
    return applied;
  }

  async #apply(change: Change, signal: AbortSignal): Promise<OpenedPdf[]> {
    const { pdfs = [], certificates = [], close, distrust, required = this.state.required } = change;
    const trusted = this.state.trusted.filter((one) => one !== distrust);
    for (const file of await Promise.all(certificates.map(copied))) {
      const listed = await this.#engine.call("listCertificates", [file], signal);
      const known = trusted.flatMap((one) => one.certificates.map(({ sha256 }) => sha256));
      if (listed.some(({ sha256 }) => !known.includes(sha256))) trusted.push({ file, certificates: listed });
    }
    const files = trusted.map(({ file }) => file);
    const check = async (id: string, file: PickedFile): Promise<OpenedPdf> => {
      try {
        return { id, file, outcome: await this.#engine.call("verify", [file, files, required], signal) };
      } catch (error) {
        signal.throwIfAborted();
        return { id, file, outcome: { error } };
      }
    };
    const stays = ({ id, file }: OpenedPdf) => id !== close?.id && pdfs.every(({ path }) => path !== file.path);
    const isStale = Boolean(certificates.length > 0 || distrust || change.required);
    const [kept, opened]: OpenedPdf[][] = [[], []];
    for (const pdf of this.state.pdfs.filter(stays)) kept.push(isStale ? await check(pdf.id, pdf.file) : pdf);
    // A file that cannot be copied fails its check for the same reason.
    for (const file of pdfs) opened.push(await check(`${++this.#lastId}`, await copied(file).catch(() => file)));
    this.state = { pdfs: [...kept, ...opened], trusted, required };
    return opened;
  }
}

/** A copy, so that what is signed is what was checked, whatever happens to the file on the disk. */
const copied = async ({ path, blob }: PickedFile): Promise<PickedFile> => ({
  path,
  blob: new Blob([await blob.arrayBuffer()]),
});
