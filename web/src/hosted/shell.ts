// The app while someone is signed in: the header, and the view that the address names.

import { type Address, type Choices, current, link } from "../address.js";
import { element, icon } from "../element.js";
import { isTranslated, say } from "../language.js";
import { askForLanguage, languageName } from "../language-choice.js";
import { LOCAL } from "../serving.js";
import { Header, tab } from "../views/header.js";
import { menuButton } from "../views/menu.js";
import { Messages } from "../views/messages.js";
import { OverviewView } from "../views/overview.js";
import type { Stage, View } from "../views/stage.js";
import { TestsView } from "../views/tests.js";
import { accessTitle, accessView } from "./access.js";
import { type AppContext, mayAdminister, mayPublish } from "./context.js";
import { ExecutionsView } from "./executions.js";
import { failed, waiting } from "./placeholders.js";
import { poll } from "./poll.js";
import { releasesView } from "./releases.js";
import { roleName } from "./roles.js";
import { sendChange } from "./send-change.js";
import { settingsView } from "./settings.js";
import { sharesView } from "./shares.js";
import { executionSource, overviewSource } from "./sources.js";

interface PlaceView extends View {
  show(choices: Choices): unknown;
}

export class Shell {
  readonly #context: AppContext;
  readonly #stage: Stage;
  readonly #header: Header;
  readonly #listening = new AbortController();
  /** The view that is shown or loading. Navigating to an address with the same `name` reuses the view. */
  #current: { name: string; view?: TestsView | PlaceView } | undefined;
  #stopPolling: (() => void) | undefined;

  constructor(stage: Stage, given: Omit<AppContext, "messages">) {
    this.#context = { ...given, messages: new Messages() };
    this.#stage = stage;
    this.#header = new Header({ after: account(this.#context) });
    stage.setPalette(given.session.brand.palette);
    document.body.prepend(this.#header.root);
    document.body.append(this.#context.messages.root);
    addEventListener("hashchange", () => this.#show(), { signal: this.#listening.signal });
    // Someone may have signed out or in while this tab was hidden. `Api` detects that from the response.
    const check = () => document.hidden || this.#context.api.get(["session"]).catch(() => {});
    document.addEventListener("visibilitychange", check, { signal: this.#listening.signal });
    this.#show();
  }

  announceTakeover(before: string): void {
    const { messages, session } = this.#context;
    messages.tell(
      say("{name} has signed in in another tab, in place of {before}. Nothing was changed from this one.", {
        name: session.name,
        before,
      }),
    );
  }

  dispose(): void {
    this.#listening.abort();
    this.#stopPolling?.();
    this.#current = undefined;
    this.#header.root.remove();
    this.#context.messages.root.remove();
    // Keep a dialog that shows a secret open, because the secret is shown only once.
    for (const dialog of document.querySelectorAll<HTMLDialogElement>("dialog:not(:has(.secret))")) dialog.close();
  }

  #show(): void {
    const address = current();
    const name = address.view === "tests" ? `tests ${address.execution}` : address.view;
    const view = this.#current?.view;
    if (this.#current?.name !== name) void this.#open(name, address);
    else if (address.view === "tests") (view as TestsView | undefined)?.show(address);
    else (view as PlaceView | undefined)?.show(address.choices);
    const exportable = this.#stage.view?.exportable;
    this.#header.show(tabs(this.#context, address), exportable?.formats.length ? exportable : undefined);
  }

  async #open(name: string, address: Address): Promise<void> {
    const entry = { name };
    this.#current = entry;
    this.#stopPolling?.();
    this.#context.messages.clear();
    this.#stage.present(waiting());
    const made = await this.#make(address).catch((error: Error) => error);
    if (this.#current !== entry) return made instanceof Error ? undefined : made.dispose?.();
    if (made instanceof Error) {
      this.#current = undefined;
      this.#stage.present(failed(say("This could not be opened"), made, () => this.#show()));
      return;
    }
    this.#present(name, made);
  }

  #present(name: string, view: TestsView | PlaceView): void {
    const entry = { name, view: this.#stage.present(view) };
    this.#current = entry;
    this.#show();
    this.#stopPolling?.();
    const { isOutdated, summary } = view instanceof TestsView ? view.source : {};
    if (!isOutdated || !summary) return;
    view.root.classList.add("unfinished");
    this.#stopPolling = poll(async () => {
      const source = (await isOutdated()) && (await executionSource(this.#context, summary.id));
      if (source && this.#current === entry) this.#present(name, new TestsView(source));
    });
  }

  async #make(address: Address): Promise<TestsView | PlaceView> {
    const context = this.#context;
    switch (address.view) {
      case "tests":
        return new TestsView(await executionSource(context, address.execution));
      case "release":
      case "management":
        return new OverviewView(await overviewSource(context, address.view), address.view);
      // PDFs are checked in the app for local files.
      case "check":
      case "home":
        return new ExecutionsView(context);
      case "releases":
        return releasesView(context);
      case "shares":
        return sharesView(context);
      case "settings":
        return settingsView(context);
      case "access":
        return accessView(context);
    }
  }
}

function tabs(context: AppContext, { view: here }: Address): HTMLElement[] {
  const section = here === "tests" ? "home" : here === "release" ? "releases" : here;
  const to = (view: typeof section, label: string, choices: Choices = {}) =>
    tab(link({ view, choices }), view === section, label);
  return [
    to("home", say("Executions")),
    to("releases", say("Releases")),
    // Default to 30 days, because a server keeps results for ever and a report on all of them is seldom wanted.
    to("management", say("Management report"), { from: daysAgo(30) }),
    ...(mayPublish(context) ? [to("shares", say("Share links"))] : []),
    to("access", accessTitle(context)),
    ...(mayAdminister(context) ? [to("settings", say("Settings"))] : []),
  ];
}

/** The date in the format of a date field, YYYY-MM-DD. */
function daysAgo(days: number): string {
  const today = new Date();
  return new Date(Date.UTC(today.getFullYear(), today.getMonth(), today.getDate() - days)).toJSON().slice(0, 10);
}

function account({ session, api, messages, restart }: AppContext): HTMLElement {
  const signOut = () =>
    sendChange(messages, say("You are still signed in"), async () => {
      await api.send("DELETE", ["session"]);
      await restart();
    });
  const attributes = { class: "quiet account", "aria-label": say("Account: {name}", { name: session.name }) };
  return menuButton([icon("person"), element("span", {}, session.name)], attributes, () => [
    [say("Read local files"), say("In this tab, with no upload"), () => location.assign(LOCAL)],
    [say("Language"), languageName(), askForLanguage],
    [say("Sign out"), `${session.name}, ${isTranslated() ? roleName(session.role) : session.role}`, signOut],
  ]);
}
