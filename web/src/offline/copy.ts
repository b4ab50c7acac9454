// Saves the app as one file, which is too large for some hosts to serve.

import { assetNames, loadAsset } from "../assets.js";
import { say } from "../language.js";
import { save } from "../saving.js";
import { assemble } from "./assemble.js";

export async function saveOneFile(signal: AbortSignal, onProgress: (amount: string) => void): Promise<void> {
  const chunks: string[] = [];
  for await (const chunk of assemble(assetNames, loadAsset)) {
    signal.throwIfAborted();
    onProgress(
      say("{number} of {total}", { number: Math.min(chunks.push(chunk), assetNames.length), total: assetNames.length }),
    );
  }
  save("testprint.html", chunks);
}
