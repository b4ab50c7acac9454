// What the views show, from the engine in this tab.

import type { Given } from "../../../wasm/js/generated/types.js";
import type { Format } from "../../../wasm/js/output.js";
import { button, icon } from "../element.js";
import { targetOf } from "../engine/client.js";
import type { Target } from "../engine/messages.js";
import { say } from "../language.js";
import { fileNameStem, save } from "../saving.js";
import {
  type ExecutionSource,
  type Exportable,
  formatsOf,
  type HistorySource,
  type OverviewSource,
  type Page,
  type TracedSource,
} from "../source.js";
import { intercept, player } from "../views/document.js";
import { comparedFormats, everyFormat } from "../views/menu.js";
import type { App } from "./app.js";
import { editLabels } from "./labels.js";
import type { Opened } from "./workspace.js";

export function executionSource(app: App, opened: Opened): ExecutionSource {
  const { summary, input } = opened;
  const target = { ...targetOf(input), list: app.workspace.list?.input };
  const name = fileNameStem(summary.name, summary.labels.release);
  const others = app.workspace.executions.filter((other) => other !== opened).map((other) => other.input.key);
  return {
    summary,
    exportable: exportable(app, target, name, everyFormat),
    history: others.length > 0 ? historySource(app, { ...target, others }, name) : undefined,
    pace: { rows: 100, pause: 0 },
    tests: (query, start, count) => app.engine.call("tests", [target, query, start, count]),
    suites: (toggled) => app.engine.call("suites", [target, toggled]),
    prepareSearch: () => app.engine.call("prepareSearch", [target]).catch(() => {}),
    page: (run) => page(app, target, run),
    requirements: target.list && tracedSource(app, target),
    runExportable: (run, title) => exportable(app, target, fileNameStem(title), everyFormat, run),
    tools: () => [button([icon("pen"), say("Edit")], () => editLabels(app, opened), { class: "quiet" })],
  };
}

function historySource(app: App, target: Target, name: string): HistorySource {
  // These pages link to no attachment.
  const page = async (method: "changesPage" | "suiteHistory") => ({
    ...(await app.engine.call(method, [target])),
    attach() {},
  });
  return {
    changes: () => app.engine.call("changes", [target]),
    changesPage: () => page("changesPage"),
    compared: exportable(app, target, name, comparedFormats),
    suitePage: () => page("suiteHistory"),
    ofRun: (run) => app.engine.call("testHistory", [target, run]),
  };
}

function tracedSource({ engine }: App, target: Target): TracedSource {
  return {
    verification: () => engine.call("verification", [target]),
    // The matrix links to no attachment.
    page: async () => ({ title: "", html: "", ...(await engine.call("requirementsPage", [target])), attach() {} }),
    ofRun: (run) => engine.call("linkedRequirements", [target, run]),
  };
}

export function overviewSource(app: App): OverviewSource {
  const start = ({ summary }: Opened) => Date.parse(summary.startedAt ?? "");
  const latestFirst = app.workspace.executions.toSorted((a, b) => start(b) - start(a) || 0);
  const summaries = latestFirst.map(({ summary }) => summary);
  // A report takes the settings of its first execution.
  const inputs = latestFirst.map(({ input }) => input).sort((a, b) => Number(!a.settings) - Number(!b.settings));
  const list = app.workspace.list?.input;
  const values = (key: "release" | "environment") => [...new Set(summaries.flatMap(({ labels }) => labels[key] ?? []))];
  const target = (subject: Given.Subject) => ({ keys: inputs.map(({ key }) => key), subject, list });
  const name = (subject: Given.Subject) =>
    "release" in subject
      ? fileNameStem("release", subject.release.release, subject.release.environment)
      : fileNameStem("management", subject.management.from, subject.management.to);
  return {
    releases: values("release"),
    environments: values("environment"),
    releaseHint: say("No execution names its release. Open each one, and give it under “Edit”."),
    page: (subject) => page(app, target(subject)),
    exportable: (subject) => exportable(app, target(subject), name(subject), formatsOf(subject)),
  };
}

/** `name` is the start of the file's name. */
function exportable(
  { engine, messages }: App,
  target: Target,
  name: string,
  formats: Format[],
  test?: string,
): Exportable {
  const download = (format: Format, options = {}) =>
    messages.during(say("Exporting"), say("The export failed"), async (signal) => {
      const output = await engine.call("export", [target, format, { ...options, test, now: new Date() }], signal);
      save(name + output.extension, [output.bytes]);
      if (output.warnings.length > 0) messages.tell(output.warnings.map(({ message }) => message).join("\n"));
    });
  return { formats, download };
}

async function page({ engine, messages }: App, target: Target, test?: string): Promise<Page> {
  function attach(anchor: HTMLAnchorElement, number: number, signal: AbortSignal) {
    const load = (cancel?: AbortSignal) => engine.call("file", [target, number], cancel);
    intercept(anchor, () =>
      messages.during(say("Reading the file"), say("The file could not be saved"), async (cancel) => {
        const { name, bytes } = await load(cancel);
        save(name, [bytes]);
      }),
    );
    // A video that cannot be read keeps its link, which says why.
    if (anchor.closest("dd")?.previousElementSibling?.textContent === say("Video")) {
      load().then(
        ({ bytes, mediaType }) => play(anchor, bytes, mediaType, signal),
        () => {},
      );
    }
  }
  return { ...(await engine.call("page", [target, { test }])), attach };
}

function play(anchor: HTMLElement, bytes: BlobPart, mediaType: string | null, signal: AbortSignal): void {
  if (signal.aborted) return;
  // A type that ends in +xml would make a document of it.
  const src = URL.createObjectURL(
    new Blob([bytes], { type: /^video\/[\w.-]+$/.exec(mediaType ?? "")?.[0] ?? "video/mp4" }),
  );
  signal.addEventListener("abort", () => URL.revokeObjectURL(src));
  anchor.before(player(src, anchor.textContent));
}
