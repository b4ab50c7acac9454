// Starts the app on local files, and shows the view that the address names.

import { type Address, current } from "../address.js";
import { isOneFile, prefetchAsset } from "../assets.js";
import { isTranslated } from "../language.js";
import { install } from "../offline/install.js";
import { OverviewView } from "../views/overview.js";
import { Stage } from "../views/stage.js";
import { TestsView } from "../views/tests.js";
import { App } from "./app.js";
import { bar } from "./bar.js";
import { CheckView } from "./check-view.js";
import { acceptDrops } from "./dropping.js";
import { landing } from "./landing.js";
import { executionSource, overviewSource } from "./sources.js";

// The reader module is of use only while the full one is being downloaded, and only in English.
const needsReader = !isOneFile && !isTranslated() && !navigator.serviceWorker?.controller;
// This comes first, so that it runs while the page is built and the worker starts.
const firstDownload = prefetchAsset(needsReader ? "reader.wasm" : "full.wasm");

const app = new App();
const header = bar(app);
const stage = new Stage();
let shownKeys = "";

function show(address: Address) {
  const { executions, list } = app.workspace;
  const opened = address.view === "tests" ? app.workspace.find(address.execution) : undefined;
  const pdf = address.view === "check" && app.checks.state.pdfs.find(({ id }) => id === address.choices.file);
  // A view is made for one list, and for the executions that were open.
  const keys = `${list?.input.key} ${executions.map(({ input }) => input.key)}`;
  const view = keys === shownKeys ? stage.view : undefined;
  shownKeys = keys;
  if (address.view === "tests" && opened) {
    const stays = view instanceof TestsView && view.source.summary === opened.summary;
    stage.present(stays ? view : new TestsView(executionSource(app, opened))).show(address);
  } else if ((address.view === "release" || address.view === "management") && executions.length > 0) {
    const stays = view instanceof OverviewView && view.kind === address.view;
    stage.present(stays ? view : new OverviewView(overviewSource(app), address.view)).show(address.choices);
  } else if (pdf) {
    stage.present(view instanceof CheckView ? view : new CheckView(app)).show(pdf);
  } else {
    document.title = "testprint";
    stage.present({ root: landing(app, address.view !== "home" && address.view !== "check") });
  }
  if (stage.view !== view) stage.setPalette((opened ?? executions[0])?.summary.palette ?? "");
  header.show(address, stage.view?.exportable);
}

/**
 * Downloads in the order in which a visitor needs things, one step at a time so that each has the whole connection.
 * A load that fails here is tried again by the work that needs it, which then shows the error.
 */
async function loadAhead() {
  if (needsReader) {
    app.engine.call("loadReader", []).catch(() => {});
    await firstDownload;
    void prefetchAsset("full.wasm");
  }
  await app.engine.call("preload", []).catch(() => {});
  await install(app.messages, (state) => app.offline.show(state));
}

document.body.prepend(header.root);
document.body.append(app.messages.root);
addEventListener("hashchange", () => show(current()));
acceptDrops(app);
show(current());
void loadAhead();
