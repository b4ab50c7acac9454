// Checks and signs PDFs. The seal module does both, and the full one draws a signature on its line.

import { callbacks, type NamedBytes, type SealGlue, type SignRequest } from "./binding.js";
import type { Seal } from "./generated/types.js";
import { withDefaults } from "./output.js";
import type { Runtime } from "./runtime.js";

export interface SignedPdf {
  /** The PDF that was given, followed by the signature. */
  bytes: Uint8Array<ArrayBuffer>;
  signer: Seal.Signer;
  /** The line that the signature is on, or why it is invisible. */
  placement: Seal.Placement;
}

/** @internal */
export interface Signing extends Pick<SignRequest, "key" | "certificates" | "password" | "meaning"> {
  tz?: string;
  settings?: string;
}

/** @internal */
export const verifyPdf = async (runtime: Runtime, ...args: Parameters<SealGlue["verify"]>) =>
  (await runtime.sealModule()).call((glue) => glue.verify(...args));

/** @internal */
export async function signPdf(
  runtime: Runtime,
  pdf: NamedBytes,
  { key, certificates, password, meaning, tz, settings = "" }: Signing,
): Promise<SignedPdf & { place: Seal.Phrase }> {
  const [seal, full] = await Promise.all([runtime.sealModule(), runtime.fullModule(), runtime.preload()]);
  const now = new Date();
  const options = withDefaults({ now, tz });
  const { update, ...signed } = await runtime.withFonts((font) => {
    let failure: unknown;
    const draw: SignRequest["draw"] = (width, height, language, name) => {
      const line = { width, height, language, name, meaning };
      try {
        return full.call((glue) => glue.signatureAppearance(line, options, settings, callbacks({ font })));
      } catch (thrown) {
        failure = thrown;
        return undefined;
      }
    };
    const randomSeed = crypto.getRandomValues(new Uint8Array(32));
    const request = { key, certificates, password: password || undefined, meaning, now: +now, randomSeed, draw };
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
