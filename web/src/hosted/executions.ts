// The recent executions, newest first, with their filters.

import { type Choices, go, home, link, testsOf } from "../address.js";
import { badge, type Child, element, fill, formatRate, icon } from "../element.js";
import { say, sayAround } from "../language.js";
import { valuesOf } from "../views/dialog.js";
import { exportItems, type Item, shareItems } from "../views/menu.js";
import { ratioBar } from "../views/ratio.js";
import { language, tz } from "./api.js";
import { type AppContext, mayPublish } from "./context.js";
import { executionExportable } from "./downloads.js";
import { askToDelete, canBePinned, titleOf, togglePin } from "./execution-actions.js";
import { type Column, heading, Listing, pageLayout, privateMark, rowLink, timeElement } from "./listing.js";
import { poll } from "./poll.js";
import type { Card, Listed } from "./records.js";
import { recentLabels } from "./sources.js";

const statuses: Record<Card["status"], string> = {
  failed: say("Failed"),
  passed: say("Passed"),
  error: say("Error"),
  timeout: say("Timeout"),
  cancelled: say("Cancelled"),
  running: say("Running"),
};

const columns: Column<Card>[] = [
  [say("Status"), "mark", (card) => badge(card.badge)],
  [say("Execution"), "name", nameCell],
  [
    say("Release"),
    "label",
    ({ labels: { release } }) =>
      release && element("a", { href: link({ view: "release", choices: { release } }) }, release),
  ],
  [say("Environment"), "label", ({ labels }) => labels.environment],
  [say("Results"), "results", resultsCell],
  [say("Pass rate"), "number", ({ counts: { passRate } }) => element("b", {}, formatRate(passRate))],
  [
    say("Started"),
    "moment",
    (card) => [timeElement(card.startedAt ?? card.publishedAt), card.duration && element("small", {}, card.duration)],
  ],
];

export class ExecutionsView {
  readonly root: HTMLElement;
  readonly #context: AppContext;
  readonly #form: HTMLFormElement;
  readonly #listing: Listing<Card>;
  #isFiltered = false;
  #hasUnfinished = false;
  readonly dispose = poll(async () => this.#hasUnfinished && this.#listing.reload());

  constructor(context: AppContext) {
    this.#context = context;
    this.#form = filters(context);
    this.#listing = new Listing({
      label: say("Executions"),
      columns,
      name: titleOf,
      actions: (card) => this.#actions(card),
      empty: () => (this.#isFiltered ? nothingMatches() : nothingPublished(context)),
    });
    this.root = pageLayout(say("Executions"), heading("h1", say("Executions"), null), this.#form, this.#listing.root);
  }

  show(choices: Choices): void {
    const { name, search = name, release, environment, status, from, to, pinned, cursor } = choices;
    const filterValues: Partial<Choices> = { search, release, environment, status, from, to, pinned };
    for (const field of this.#form.querySelectorAll<HTMLInputElement>("[name]")) {
      const value = filterValues[field.name] ?? "";
      // Set only values that differ, because setting a date field resets the cursor while it is being typed in.
      if (field.type === "checkbox") field.checked = value === field.value;
      else if (field.value !== value) field.value = value;
    }
    this.#isFiltered = Boolean(cursor) || Object.values(filterValues).some(Boolean);
    const parameters = { ...filterValues, tz, language, cursor, limit: 50 };
    const fetch = async () => {
      const listed = await this.#context.api.get<Listed<Card>>(["executions"], parameters);
      this.#hasUnfinished = listed.items.some(({ finished }) => !finished);
      return listed;
    };
    void this.#listing.load(fetch, { view: "home", choices });
  }

  #actions(card: Card): Item[] {
    const [context, { reload }] = [this.#context, this.#listing];
    const what = executionExportable(context, card);
    const items = [...exportItems(what), ...shareItems(what)];
    if (mayPublish(context) && canBePinned(card)) {
      const [label, remark] = card.pinned
        ? [say("Unpin"), say("Let its files expire")]
        : [say("Pin"), say("Keep its files from expiring")];
      items.push([label, remark, () => togglePin(context, card).then(reload)]);
    }
    if (card.mayDelete)
      items.push([say("Delete"), say("With its files and links"), () => askToDelete(context, card, reload)]);
    return items;
  }
}

function filters(context: AppContext): HTMLFormElement {
  const text = (name: string, label: string, list?: HTMLElement) =>
    element("input", {
      type: "search",
      name,
      placeholder: label,
      "aria-label": label,
      list: list?.id,
      autocomplete: "off",
    });
  const [releases, environments] = ["releases", "environments"].map((id) => element("datalist", { id }));
  const options = Object.entries(statuses).map(([value, label]) => new Option(label, value));
  const apply = (event: Event) => {
    event.preventDefault();
    const entries = Object.entries(valuesOf(form)).map(([name, value]) => [name, value.trim()]);
    const address = { view: "home", choices: Object.fromEntries(entries) } as const;
    if (link(address) !== location.hash) go(address);
  };
  // Typed text applies on Enter or on leaving the field. Picking a suggestion or clearing the field applies at once.
  const oninput = (event: InputEvent) => {
    const isTyped = event.inputType && event.inputType !== "insertReplacementText";
    if (!isTyped || (event.target as HTMLInputElement).value === "") apply(event);
  };
  const form: HTMLFormElement = element(
    "form",
    { class: "narrowing", role: "search", onchange: apply, onsubmit: apply, oninput },
    text("search", say("Search any label")),
    text("release", say("Release"), releases),
    text("environment", say("Environment"), environments),
    element("select", { name: "status", "aria-label": say("Status") }, new Option(say("Any status"), ""), ...options),
    element("label", {}, say("From"), element("input", { type: "date", name: "from" })),
    element("label", {}, say("To"), element("input", { type: "date", name: "to" })),
    element("label", {}, element("input", { type: "checkbox", name: "pinned", value: "true" }), say("Pinned")),
    element("button", { hidden: true }),
    releases,
    environments,
  );
  // Ignore errors: the fields work without suggestions, and the list already reports a server error.
  recentLabels(context).then(
    (known) => {
      fill(releases, ...known.releases.map((value) => new Option(value)));
      fill(environments, ...known.environments.map((value) => new Option(value)));
    },
    () => {},
  );
  return form;
}

function nameCell(card: Card): Child[] {
  const { branch, commit, device } = card.labels;
  const facts = [
    device,
    branch,
    commit?.slice(0, 8),
    say("by {name}", { name: card.publishedBy }),
    card.attachmentsExpiredAt && say("attachments expired"),
  ];
  return [
    rowLink(testsOf(card.id), card.name),
    card.hasOwnPrivateTests && privateMark(),
    card.pinned &&
      element("span", { role: "img", "aria-label": say("Pinned"), title: say("Pinned") }, icon("pin pinned")),
    element("small", {}, facts.filter(Boolean).join(" · ")),
  ];
}

function resultsCell({ tally, finished, jobs }: Card): Child[] {
  const text = [jobs, tally.text].filter(Boolean).join(" · ");
  return [
    ratioBar(element("div"), tally.shares),
    element("small", {}, text || (finished ? say("No tests") : say("Being published"))),
  ];
}

const nothingMatches = () => [
  element("p", {}, say("No execution matches."), " ", element("a", { href: link(home) }, say("Show all"))),
];

const nothingPublished = (context: AppContext) => [
  element("h2", {}, say("Nothing is published yet")),
  mayPublish(context) &&
    element(
      "p",
      {},
      ...sayAround("Make a {token}, and send your results:", {
        token: element("a", { href: link({ view: "access", choices: {} }) }, say("token")),
      }),
    ),
  mayPublish(context) &&
    element("code", {}, `TESTPRINT_TOKEN=… testprint publish results/ --server ${location.origin}`),
];
