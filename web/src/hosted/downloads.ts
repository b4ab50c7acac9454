// The server's exports. Each is fetched whole before it is saved, so a failure is shown and never saved.

import type { Given } from "../../../wasm/js/generated/types.js";
import type { Format } from "../../../wasm/js/output.js";
import { say } from "../language.js";
import { save } from "../saving.js";
import { type Exportable, formatsOf } from "../source.js";
import { comparedFormats, type Item } from "../views/menu.js";
import { language, route, tz } from "./api.js";
import { type AppContext, mayPublish } from "./context.js";
import { titleOf } from "./execution-actions.js";
import type { Card, Shared } from "./records.js";
import { askToShare } from "./shares.js";

const endings: Partial<Record<Format, string>> = {
  pdf: "report.pdf",
  junit: "report.junit.xml",
  json: "export.json",
  html: "report.html",
  xlsx: "report.xlsx",
  csv: "report.csv",
};

/** The server neither exports nor shares an execution that is still running. */
const notYet: Exportable = { formats: [], download() {} };

export const executionExportable = (context: AppContext, card: Card): Exportable =>
  card.finished
    ? { ...downloads(context, ["executions", card.id]), share: sharing(context, { execution: card.id }, titleOf(card)) }
    : notYet;

/** The execution with its changes against the main branch. */
export function comparedExportable(context: AppContext, { id }: Card): Exportable {
  const made = downloads(context, ["executions", id], { baseline: "main" });
  return { ...made, formats: comparedFormats };
}

export const runExportable = (context: AppContext, card: Card, run: string, title: string): Exportable =>
  card.finished ? { ...downloads(context, ["runs", run]), share: sharing(context, { run }, title) } : notYet;

export function subjectExportable(context: AppContext, subject: Given.Subject): Exportable {
  const made = { ...downloads(context, ...reportRoute(subject)), formats: formatsOf(subject) };
  if ("management" in subject) return made;
  const { release, environment, previous, appendix } = subject.release;
  const name = environment ? say("{release} in {environment}", { release, environment }) : release;
  const title = previous
    ? say("The report on {name}, against {previous}", { name, previous })
    : say("The report on {name}", { name });
  return { ...made, share: sharing(context, { release, environment, previous, appendix }, title) };
}

/** The path segments that a report's routes start with, and the query parameters that they all take. */
export function reportRoute(subject: Given.Subject): [base: string[], choices: object] {
  if ("management" in subject) return [["management"], subject.management];
  const { release, ...choices } = subject.release;
  return [["releases", release], choices];
}

const sharing = (context: AppContext, what: Shared, title: string) =>
  mayPublish(context) ? () => askToShare(context, what, title) : undefined;

function downloads({ api, messages, session }: AppContext, base: string[], choices = {}): Exportable {
  const download = (format: Format, options = {}) =>
    messages.during(say("Exporting"), say("The export failed"), async (signal) => {
      const path = format === "comment" ? ["changes", "comment.md"] : [endings[format] as string];
      const response = await api.fetch(route([...base, ...path], { ...choices, tz, language, ...options }), { signal });
      save(fileName(response) ?? path.join("_"), [await response.blob()]);
    });
  const printed: Item = [
    say("Chromium PDF"),
    say("As a browser prints the page"),
    () => download("pdf", { engine: "chromium" }),
  ];
  return {
    formats: Object.keys(endings) as Format[],
    download,
    others: session.engines.includes("chromium") ? [printed] : [],
  };
}

function fileName({ headers }: Response): string | undefined {
  const disposition = headers.get("content-disposition") ?? "";
  const encoded = /filename\*=UTF-8''([^;]+)/i.exec(disposition)?.[1];
  return encoded ? decodeURIComponent(encoded) : /filename="([^"]+)"/.exec(disposition)?.[1];
}
