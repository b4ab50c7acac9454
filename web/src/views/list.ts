// The list of tests, with its search field and the status counts that filter it.

import type { Given, Returned } from "../../../wasm/js/generated/types.js";
import { go, link, type TestsAddress, testsOf } from "../address.js";
import { badge, button, element, fill, formatNumber, icon } from "../element.js";
import { say, sayCount } from "../language.js";
import type { ExecutionSource } from "../source.js";
import { exportItems, menuButton, shareItems } from "./menu.js";
import { explained } from "./messages.js";
import { ratioBar } from "./ratio.js";
import { VirtualList } from "./virtual.js";

export class TestList {
  readonly rows = new VirtualList(say("Tests"), 62);
  readonly search = element("input", {
    type: "search",
    placeholder: say("Search tests"),
    "aria-label": say("Search tests"),
  });
  readonly #shares = element("div", { class: "counts", role: "group", "aria-label": say("Filter by status") });
  readonly #bar = ratioBar(element("div"), []);
  readonly #shown = element("span", { role: "status" });
  readonly #showAll = button("", () => this.#filter({ show: [] }), { hidden: true });
  readonly #empty = element("div", { class: "empty" });
  readonly filters = element("div", { class: "filters" }, this.#shares, this.#bar);
  readonly toolbar = element("div", { class: "toolbar", role: "search" }, icon("search"), this.search);
  readonly root = element(
    "div",
    { class: "list" },
    this.toolbar,
    this.#empty,
    this.rows.root,
    element("div", { class: "foot" }, this.#shown, this.#showAll),
  );
  readonly #source: ExecutionSource;
  #address: TestsAddress;
  /** The address without the open run. If it is unchanged, the list needs no reload. */
  #queryKey: string | undefined;
  #pause: ReturnType<typeof setTimeout> | undefined;

  /** The marks of the changed runs, by whether they fail and by the number in their id. */
  readonly #changes = new Map<string, Returned.Badge>();

  constructor(source: ExecutionSource, changes?: Promise<Returned.ChangeSummary | null>) {
    this.#source = source;
    void changes?.then((found) => found?.baseline && this.#showChanges(found.marks));
    this.#address = testsOf(source.summary.id);
    this.search.addEventListener("focus", () => source.prepareSearch?.());
    this.search.addEventListener("input", () => {
      // A search adds one history entry, however many letters are typed.
      this.#filter({ search: this.search.value }, Boolean(this.#address.query.search));
    });
    this.search.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowDown" && event.key !== "Enter") return;
      event.preventDefault();
      this.rows.focus(0);
    });
  }

  show(address: TestsAddress): void {
    const isTyped = this.search.value === address.query.search && this.search.value !== this.#address.query.search;
    this.#address = address;
    const queryKey = link({ ...testsOf(address.execution), query: address.query });
    if (this.search.value !== address.query.search) this.search.value = address.query.search ?? "";
    for (const row of this.rows.root.querySelectorAll("a")) this.#markCurrent(row);
    if (queryKey === this.#queryKey) return;
    this.#queryKey = queryKey;
    const { pause } = this.#source.pace;
    clearTimeout(this.#pause);
    if (pause > 0 && isTyped && address.query.search)
      this.#pause = setTimeout(() => this.#load(address.query, queryKey), pause);
    else void this.#load(address.query, queryKey);
  }

  dispose(): void {
    clearTimeout(this.#pause);
    this.rows.dispose();
  }

  async #load(query: Given.Query, queryKey: string): Promise<void> {
    const size = this.#source.pace.rows;
    const ask = (page: number) =>
      this.#source.tests(query, page * size, size).catch((error) => {
        if (queryKey !== this.#queryKey) return undefined;
        this.rows.set(0, () => undefined);
        fill(this.#shown);
        fill(
          this.#empty,
          explained(say("The tests could not be listed"), error, () => this.#load(query, queryKey)),
        );
      });
    const first = await ask(0);
    if (!first || queryKey !== this.#queryKey) return;
    const { total, shares, rows } = first;
    const pages = new Map([[0, rows]]);
    const hadFocus = document.activeElement === this.#showAll;
    this.#drawCounts(total, shares);
    this.rows.set(total, (index) => {
      const page = Math.floor(index / size);
      if (!pages.has(page)) {
        pages.set(page, []);
        void ask(page).then((more) => {
          pages.set(page, more?.rows ?? []);
          this.rows.draw();
        });
      }
      const row = pages.get(page)?.[index % size];
      return row && this.#row(row);
    });
    if (hadFocus) this.rows.focus();
  }

  #drawCounts(total: number, shares: Returned.Share[]): void {
    const all = shares.reduce((sum, { count }) => sum + count, 0);
    const chosen = shares.filter((share) => share.chosen).map((share) => share.class);
    const tile = (
      label: string,
      count: number,
      colour: string,
      pressed: boolean,
      choose: (event: MouseEvent) => void,
    ) =>
      button([element("b", {}, formatNumber(count)), " ", element("span", {}, label)], choose, {
        class: count > 0 ? colour : "none",
        "aria-pressed": `${pressed}`,
      });
    const tiles = shares.map((share) => {
      const others = chosen.filter((other) => other !== share.class);
      return tile(share.label, share.count, share.colour, share.chosen, ({ shiftKey, ctrlKey, metaKey }) => {
        if (shiftKey || ctrlKey || metaKey) this.#filter({ show: share.chosen ? others : [...others, share.class] });
        else this.#filter({ show: share.chosen && others.length === 0 ? [] : [share.class] });
      });
    });
    tiles.unshift(tile(say("All"), all, "all", chosen.length === 0, () => this.#filter({ show: [] })));
    const focused = [...this.#shares.children].indexOf(document.activeElement as Element);
    fill(this.#shares, ...tiles);
    tiles[focused]?.focus();

    ratioBar(this.#bar, shares);
    fill(
      this.#empty,
      total === 0 &&
        element(
          "p",
          {},
          this.#source.summary.counts.total > 0 ? say("No test matches.") : say("These results hold no test."),
        ),
    );
    fill(
      this.#shown,
      total < all
        ? sayCount(all, "{shown} of {count} test", "{shown} of {count} tests", { shown: formatNumber(total) })
        : sayCount(all, "{count} test", "{count} tests"),
    );
    fill(this.#showAll, say("Show all")).hidden = total === all;
  }

  #filter(change: Given.Query, replace = false): void {
    go({ ...this.#address, query: { ...this.#address.query, ...change } }, { replace });
  }

  #showChanges(marks: Returned.ChangeMark[]): void {
    for (const { badge, failing, runs } of marks.toReversed()) {
      for (const run of runs) this.#changes.set(`${failing} ${run}`, badge);
    }
    for (const row of this.rows.root.querySelectorAll("a")) this.#markChange(row);
  }

  #markChange(row: HTMLAnchorElement): void {
    const mark = this.#changes.get(`${row.dataset.failing} ${row.dataset.run?.split("_")[2]}`);
    // A narrow list shows the reason in place of the location.
    const line = row.querySelector(".reason") ?? row.querySelector(".place");
    if (mark) line?.prepend(element("b", { class: `change ${mark.class}` }, mark.label));
  }

  #row({ run, title, status, badge: mark, location, tags, reason, duration }: Returned.Row): HTMLElement {
    const open = element(
      "a",
      {
        href: link({ ...this.#address, run }),
        "data-run": run,
        "data-failing": `${status === "failed" || status === "broken"}`,
      },
      badge(mark),
      element("strong", { title }, title),
      element("small", { class: "time" }, duration),
      element("small", { class: "place" }, location, ...tags.map((tag) => element("span", { class: "tag" }, tag))),
      reason && element("span", { class: `reason ${mark.class}` }, reason),
    );
    this.#markCurrent(open);
    this.#markChange(open);
    const menu = menuButton(
      [icon("more")],
      { class: "quiet", "aria-label": say("Export {name}", { name: title }) },
      () => {
        const what = this.#source.runExportable(run, title);
        return [...exportItems(what), ...shareItems(what)];
      },
    );
    return element("li", {}, open, menu);
  }

  #markCurrent(row: HTMLAnchorElement): void {
    row.ariaCurrent = row.dataset.run === this.#address.run ? "true" : null;
  }
}
