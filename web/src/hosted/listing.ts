// A table of the server's records, and the page that holds such tables.

import { type Address, link, type PlaceAddress } from "../address.js";
import { type Child, element, fill, formatTime, icon } from "../element.js";
import { say } from "../language.js";
import { type Item, menuButton } from "../views/menu.js";
import { explained } from "../views/messages.js";
import type { Listed } from "./records.js";

/** `className` is the class of the column's cells. */
export type Column<Row> = [title: string, className: string, cell: (row: Row) => Child | Child[]];

interface TableSpec<Row> {
  label: string;
  columns: Column<Row>[];
  /** Names a row for a screen reader. */
  name(row: Row): string;
  actions(row: Row): Item[];
  empty(): Child[];
}

export class Listing<Row> {
  readonly root = element("div", { class: "records", tabindex: -1 });
  readonly #spec: TableSpec<Row>;
  #request: { fetch: () => Promise<Listed<Row>>; address?: PlaceAddress } | undefined;

  constructor(spec: TableSpec<Row>) {
    this.#spec = spec;
  }

  /** With `address` the table is one page of several, and the address holds its cursor. */
  async load(fetch: () => Promise<Listed<Row>>, address?: PlaceAddress): Promise<void> {
    const request = { fetch, address };
    const isOtherPage = address?.choices.cursor !== this.#request?.address?.choices.cursor;
    this.#request = request;
    this.root.ariaBusy = "true";
    const listed = await fetch().catch((error: Error) => error);
    if (this.#request !== request) return;
    this.root.ariaBusy = null;
    const focused = this.root.querySelector(":focus");
    if (listed instanceof Error) {
      fill(
        this.root,
        element("div", { class: "empty" }, explained(say("The list could not be loaded"), listed, this.reload)),
      );
    } else {
      const none = () => element("div", { class: "empty" }, element("div", {}, ...this.#spec.empty()));
      fill(
        this.root,
        listed.items.length > 0 ? this.#table(listed.items) : none(),
        address && pager(address, listed.next),
      );
    }
    // Restore the focus to the same button, or else to the table.
    const same =
      focused?.ariaLabel &&
      [...this.root.querySelectorAll("button")].find(({ ariaLabel }) => ariaLabel === focused.ariaLabel);
    if (focused) (same || this.root).focus({ preventScroll: true });
    if (isOtherPage) scrollTo(0, 0);
  }

  readonly reload = () => this.#request && this.load(this.#request.fetch, this.#request.address);

  #table(rows: Row[]): HTMLElement {
    const { label, columns, name, actions } = this.#spec;
    const titles = columns.map(([title, className]) => element("th", { scope: "col", class: className }, title));
    const line = (row: Row) =>
      element(
        "tr",
        {},
        ...columns.map(([, className, cell]) => element("td", { class: className }, ...[cell(row)].flat())),
        element(
          "td",
          { class: "last" },
          actions(row).length > 0 &&
            menuButton(
              [icon("more")],
              { class: "quiet", "aria-label": say("Actions for {name}", { name: name(row) }) },
              () => actions(row),
            ),
        ),
      );
    const last = element("th", { scope: "col" }, element("span", { class: "spoken" }, say("Actions")));
    return element(
      "table",
      { "aria-label": label },
      element("thead", {}, element("tr", {}, ...titles, last)),
      element("tbody", {}, ...rows.map(line)),
    );
  }
}

function pager({ view, choices }: PlaceAddress, next: string | null | undefined): Child {
  const to = (cursor: string, ...label: Child[]) =>
    element("a", { class: "button", href: link({ view, choices: { ...choices, cursor } }) }, ...label);
  return (
    (next || choices.cursor) &&
    element(
      "nav",
      { class: "foot", "aria-label": say("Pages") },
      choices.cursor ? to("", icon("back"), say("Newest")) : element("span"),
      next && to(next, say("Older"), icon("next")),
    )
  );
}

export function pageLayout(title: string, ...content: Child[]): HTMLElement {
  document.title = `${title} · testprint`;
  return element("div", { class: "sheet" }, ...content);
}

export const heading = (level: "h1" | "h2", title: string, lead: Child, control?: Child) =>
  element(
    "div",
    { class: "heading" },
    element("div", {}, element(level, {}, title), lead && element("p", {}, lead)),
    control,
  );

/** The link in a row's name. The style sheet makes the whole row clickable. */
export const rowLink = (address: Address, text: string) => element("a", { class: "opener", href: link(address) }, text);

export const privateMark = () =>
  element(
    "span",
    { class: "private", title: say("Only you see its private tests. Others see how many passed and failed.") },
    say("Private"),
  );

export const timeElement = (time: string) =>
  element("time", { datetime: time, title: formatTime(time, "long") }, formatTime(time, "short"));
