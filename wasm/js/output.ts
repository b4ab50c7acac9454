// One export: the options, the fonts that it turns out to need, and the bytes.

import { type Callbacks, callbacks, type FullGlue } from "./binding.js";

import type { Given, Returned } from "./generated/types.js";
import type { Module } from "./module.js";
import type { Runtime } from "./runtime.js";

export type Format = Given.Format;

export interface ExportOptions extends Omit<Given.ExportOptions, "now"> {
  /** The time of the export. It defaults to the clock's, as `tz` does to this machine's zone. */
  now?: Date | string;
  /** Called with the number of bytes written so far. */
  onProgress?: (bytes: number) => void;
}

export interface Output {
  bytes: Uint8Array<ArrayBuffer>;
  mediaType: string;
  /** The usual end of such a file's name, such as `.junit.xml`. */
  extension: string;
  /** What could not be shown. */
  warnings: Returned.Warning[];
}

const fileTypes: Record<Format, [mediaType: string, extension: string]> = {
  pdf: ["application/pdf", ".pdf"],
  html: ["text/html", ".html"],
  markdown: ["text/markdown", ".md"],
  comment: ["text/markdown", ".comment.md"],
  junit: ["application/xml", ".junit.xml"],
  json: ["application/json", ".json"],
  ctrf: ["application/json", ".ctrf.json"],
  attestation: ["application/json", ".attestation.json"],
  bundle: ["application/zip", ".zip"],
  csv: ["text/csv", ".csv"],
  xlsx: ["application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", ".xlsx"],
};

/** The options as the core takes them, with the clock's time and the machine's zone where none are given. */
export function withDefaults({ now = new Date(), tz, onProgress: _, ...others }: ExportOptions): Given.ExportOptions {
  const local = () => Intl.DateTimeFormat().resolvedOptions().timeZone;
  // Reports name their zone, so UTC is never misleading where the machine's is unknown.
  tz ??= /^(?!Etc\/Unknown)[A-Z]/.exec(local() ?? "")?.input ?? "UTC";
  return { ...others, tz, now: now instanceof Date ? now.toJSON() : now };
}

export async function writeOutput(
  runtime: Runtime,
  format: Format,
  options: ExportOptions,
  logo: Uint8Array | undefined,
  write: (module: Module<FullGlue>, options: Given.ExportOptions, callbacks: Callbacks) => Returned.Warning[],
): Promise<Output> {
  const given = withDefaults(options);
  if (format === "pdf") await runtime.preload();
  const module = await runtime.fullModule();
  return runtime.withFonts((font) => {
    const chunks: Uint8Array[] = [];

    let length = 0;
    const calls = callbacks({
      logo: () => logo,
      font,
      write(chunk) {
        chunks.push(chunk);
        length += chunk.length;
        options.onProgress?.(length);
      },
    });
    const warnings = write(module, given, calls);
    const [mediaType, extension] = fileTypes[format];
    return { bytes: concatenate(chunks, length), mediaType, extension, warnings };
  });
}

function concatenate(chunks: Uint8Array[], length: number): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(length);
  let offset = 0;
  for (const chunk of chunks) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}
