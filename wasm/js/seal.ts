// Checks and signs PDFs. The core only reads the export that a PDF carries, and draws a signature on its line.

import { callbacks, type NamedBytes, type SignRequest } from "./binding.js";
import type { Returned, Seal } from "./generated/types.js";
import { withDefaults } from "./output.js";
import type { Runtime } from "./runtime.js";

export interface Findings extends Seal.Verification {
  /** Whether the export that the PDF carries fits its digest. It is null if there is none. */
  embeddedExport: Returned.Integrity | null;
}

/**
 * What was found in a PDF, as data and in words.
 * @internal
 */
export interface Checked {
  findings: Findings;
  description: Seal.Description;
}

export interface SignedPdf {
  /** The PDF that was given, followed by the signature. */
  bytes: Uint8Array<ArrayBuffer>;
  signer: Seal.Signer;
  /** The line that the signature is on, or why it is invisible. */
  placement: Seal.Placement;
}

/** @internal */
export interface Signing extends Pick<SignRequest, "key" | "certificates" | "password" | "meaning" | "line"> {
  tz?: string;
  settings?: string;
}

/** @internal */
export async function verifyPdf(
  runtime: Runtime,
  pdf: NamedBytes,
  trusted: NamedBytes[],
  required: Seal.Meaning[],
): Promise<Checked> {
  const [seal, core] = await Promise.all([runtime.sealModule(), runtime.moduleForReading()]);
  const embeddedExport = core.call((glue) => glue.embeddedExport(pdf.bytes));
  const { findings, description } = seal.call((glue) =>
    glue.verify(pdf, trusted, required, embeddedExport === "changed"),
  );
  return { findings: { ...findings, embeddedExport }, description };
}

/** @internal */
export async function signPdf(
  runtime: Runtime,
  pdf: NamedBytes,
  { key, certificates, password, meaning, line, tz, settings = "" }: Signing,
): Promise<SignedPdf & { place: Seal.Phrase }> {
  const [seal, full] = await Promise.all([runtime.sealModule(), runtime.fullModule(), runtime.preload()]);
  const now = new Date();
  const options = withDefaults({ now, tz });
  const { update, ...signed } = await runtime.withFonts((font) => {
    let failure: unknown;
    const draw: SignRequest["draw"] = (width, height, language, name) => {
      const look = { width, height, language, name, meaning };
      try {
        return full.call((glue) => glue.signatureAppearance(look, options, settings, callbacks({ font })));
      } catch (thrown) {
        failure = thrown;
        return undefined;
      }
    };
    const randomSeed = crypto.getRandomValues(new Uint8Array(32));
    const request = { key, certificates, password: password || undefined, meaning, line, now: +now, randomSeed, draw };
    try {
      return seal.call((glue) => glue.sign(pdf, request));
    } catch (thrown) {
      throw failure ?? thrown;
    } finally {
      // Its memory has copies of the key and the password.
      seal.discardInstance();
    }
  });
  const bytes = new Uint8Array(pdf.bytes.length + update.length);
  bytes.set(pdf.bytes);
  bytes.set(update, pdf.bytes.length);
  return { bytes, ...signed };
}
