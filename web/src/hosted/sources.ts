// What the views show, from the server.

import type { Given, Returned } from "../../../wasm/js/generated/types.js";
import { go, home } from "../address.js";
import { button, fill, icon } from "../element.js";
import { say } from "../language.js";
import type { ExecutionSource, HistorySource, OverviewSource, Page } from "../source.js";
import { language, tz } from "./api.js";
import { type AppContext, mayPublish } from "./context.js";
import { comparedExportable, executionExportable, reportRoute, runExportable, subjectExportable } from "./downloads.js";
import { askToDelete, canBePinned, togglePin } from "./execution-actions.js";
import { attach, pageExtras } from "./files.js";
import { privateMark } from "./listing.js";
import type { Card, Listed, Release, StoredFile } from "./records.js";
import { listControl } from "./requirements.js";

type Rows = Omit<Returned.Rows, "rows"> & { rows: (Returned.Row & { private: boolean })[] };

export async function executionSource(context: AppContext, id: string): Promise<ExecutionSource> {
  const { api } = context;
  const base = ["executions", id];
  const summarised = () => api.get<Returned.Summary & { card: Card }>([...base, "summary"], { tz, language });
  const { card, ...summary } = await summarised();
  return {
    summary,
    isOutdated: card.finished ? undefined : async () => stateOf(await summarised()) !== stateOf(summary),
    exportable: executionExportable(context, card),
    // Few, large requests, because each may make a Worker read the whole execution.
    pace: { rows: 500, pause: 250 },
    async tests({ show, search, suite }, start, count) {
      const found = await api.get<Rows>([...base, "runs"], {
        show: show?.join(","),
        search,
        suite,
        start,
        count,
        language,
      });
      for (const row of found.rows) if (row.private) row.tags.unshift(say("Private"));
      return found;
    },
    suites: (toggled) => api.get([...base, "suites"], { toggled: toggled.join(",") || undefined }),
    async page(run) {
      if (run) return page(context, ["runs", run]);
      // The attachments may have expired since the execution was opened.
      const fresh = async () => pageExtras(context, (await summarised()).card);
      const [document, more] = await Promise.all([page(context, base), fresh()]);
      return { ...document, ...more };
    },
    history: card.finished ? historySource(context, card) : undefined,
    runExportable: (run, title) => runExportable(context, card, run, title),
    tools: () => [
      card.hasOwnPrivateTests && privateMark(),
      mayPublish(context) && canBePinned(card) && pinButton(context, card),
      card.mayDelete &&
        button([icon("bin"), say("Delete")], () => askToDelete(context, card, () => go(home, { replace: true })), {
          class: "quiet",
        }),
    ],
  };
}

function historySource(context: AppContext, card: Card): HistorySource {
  const [{ api }, base] = [context, ["executions", card.id]];
  return {
    changes: () => api.get([...base, "changes", "summary"], { tz, language }),
    changesPage: () => page(context, [...base, "changes"]),
    compared: comparedExportable(context, card),
    suitePage: () => page(context, [...base, "history"]),
    ofRun: (run) => api.get(["runs", run, "history", "page"], { tz, language }),
  };
}

export async function overviewSource(context: AppContext, kind: "release" | "management"): Promise<OverviewSource> {
  return {
    ...(kind === "release" ? await recentLabels(context) : { releases: [], environments: [] }),
    releaseHint: say("No execution names its release. Publish one with --release."),
    page: (subject) => page(context, ...reportRoute(subject)),
    exportable: (subject: Given.Subject) => subjectExportable(context, subject),
    listControl: (release, changed) => listControl(context, release, changed),
  };
}

export async function recentLabels({ api }: AppContext) {
  const { items } = await api.get<Listed<Release>>(["releases"], { limit: 100 });
  return {
    releases: items.map(({ release }) => release),
    environments: [...new Set(items.flatMap(({ environments }) => environments))],
  };
}

const stateOf = ({ status, counts, reasons }: Returned.Summary) => JSON.stringify([status, counts, reasons]);

async function page({ api }: AppContext, base: string[], choices = {}): Promise<Page> {
  const { files, ...document } = await api.get<Returned.Page & { files: StoredFile[] }>([...base, "page"], {
    ...choices,
    tz,
    language,
  });
  return { ...document, attach: (anchor, number) => attach(anchor, files[number]) };
}

function pinButton(context: AppContext, card: Card): HTMLElement {
  const made = button(null, () => togglePin(context, card).then(draw), {
    class: "quiet",
    title: say("The attachments and the log of a pinned execution do not expire"),
  });
  const draw = () => fill(made, icon(card.pinned ? "pin pinned" : "pin"), card.pinned ? say("Unpin") : say("Pin"));
  return draw();
}
