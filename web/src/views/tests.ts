// One execution: its summary, its suites, its tests, and beside them the run that is open.

import { go, link, type TestsAddress } from "../address.js";
import { badge, button, element, fill, icon } from "../element.js";
import { say } from "../language.js";
import type { ExecutionSource, Exportable, HistorySource, Page } from "../source.js";
import { DocumentPane } from "./document.js";
import { TestList } from "./list.js";
import { exportItems, menuButton, shareButton } from "./menu.js";
import { Suites } from "./suites.js";
import { summary } from "./summary.js";

export class TestsView {
  readonly root: HTMLElement;
  readonly source: ExecutionSource;
  readonly exportable: Exportable;
  readonly #list: TestList;
  readonly #suites: Suites;
  readonly #document = new DocumentPane();
  readonly #back = element("a", { class: "button quiet" }, icon("back"), say("Tests"));
  readonly #tools = element("div", { class: "actions" });
  readonly #detail: HTMLElement;
  readonly #listening = new AbortController();
  #address: TestsAddress | undefined;

  constructor(source: ExecutionSource) {
    this.source = source;
    this.exportable = source.exportable;
    // The execution can be read without its changes, and their page shows the error.
    const changes = source.history?.changes().catch(() => null);
    this.#list = new TestList(source, changes);
    this.#suites = new Suites(source);
    const top = element("div", { class: "pane-bar" }, this.#back, this.#document.contents, this.#tools);
    this.#detail = element("div", { class: "detail", hidden: true }, top, this.#document.root);
    const toggle = button(
      [icon("layers"), say("Suites")],
      () => {
        toggle.ariaExpanded = `${this.root.classList.toggle("with-suites")}`;
      },
      { class: "quiet", "aria-controls": "suites", "aria-expanded": "false" },
    );
    this.#list.toolbar.append(toggle);
    const panes = element("div", { class: "panes" }, this.#suites.root, this.#list.root, this.#detail);
    this.root = element("div", { class: "execution" }, summary(source, changes), this.#list.filters, panes);
    addEventListener("keydown", (event) => this.#key(event), { signal: this.#listening.signal });
  }

  show(address: TestsAddress): void {
    const before = this.#address;
    const { run, files } = address;
    const matrix = address.requirements && this.source.requirements;
    const history = address.page && this.source.history;
    const isOpen = Boolean(run || files || matrix || history);
    const hadFocus = this.#detail.contains(document.activeElement);
    this.#address = address;
    this.root.classList.toggle("reading", isOpen);
    this.#detail.hidden = !isOpen;
    this.#back.href = link(this.#listAddress());
    this.#list.show(address);
    this.#suites.show(address);
    if (before && link({ ...before, query: {} }) === link({ ...address, query: {} })) return;

    fill(this.#tools);
    document.title = `${this.source.summary.name} · testprint`;
    if (!isOpen) {
      this.#document.clear();
      if (hadFocus) this.#list.rows.focus();
      return;
    }
    // On a narrow screen the run takes the place of the list.
    if (!this.#list.root.offsetParent) this.#back.focus();
    const make = () => {
      if (history) return address.page === "changes" ? this.#changesPage(history) : history.suitePage();
      return matrix ? matrix.page() : this.#page(run);
    };
    void this.#document.load(make, (page) => this.#showTools(page, run), address.requirements?.at);
  }

  dispose(): void {
    this.#listening.abort();
    this.#document.clear();
    this.#list.dispose();
    this.#suites.list.dispose();
  }

  async #changesPage({ changesPage, compared }: HistorySource): Promise<Page> {
    const menu = menuButton([say("Export with changes"), icon("down")], {}, () => exportItems(compared));
    return { ...(await changesPage()), tools: [menu] };
  }

  /** A run's page starts with its requirements, each of which leads to its row in the matrix, and has its history. */
  async #page(run: string | undefined): Promise<Page> {
    const [own, linked, history] = await Promise.all([
      this.source.page(run),
      run && this.source.requirements?.ofRun(run),
      run ? this.source.history?.ofRun(run).catch(({ message }: Error) => message) : undefined,
    ]);
    const page =
      typeof history === "string"
        ? {
            ...own,
            appendix: element(
              "p",
              { class: "note" },
              say("The history could not be read: {cause}", { cause: history }),
            ),
          }
        : { ...own, history };
    if (!linked || linked.length === 0) return page;
    const items = linked.map(({ id, title, badge: mark, anchor }) => {
      const href = link({ ...this.#listAddress(), requirements: { at: anchor } });
      return element("li", {}, badge(mark), element("a", { href }, element("strong", {}, id), " ", title));
    });
    const attributes = { class: "linked", "aria-label": say("Requirements") };
    return { ...page, preface: element("nav", attributes, element("ul", {}, ...items)) };
  }

  #showTools({ title, tools = [] }: Page, run: string | undefined): void {
    const what = run ? this.source.runExportable(run, title) : undefined;
    fill(
      this.#tools,
      ...tools,
      what?.share && shareButton(say("Share test"), what.share),
      what && menuButton([say("Export test"), icon("down")], {}, () => exportItems(what)),
    );
  }

  #listAddress(): TestsAddress {
    return {
      ...(this.#address as TestsAddress),
      run: undefined,
      files: false,
      requirements: undefined,
      page: undefined,
    };
  }

  #key(event: KeyboardEvent): void {
    const target = event.target as Element;
    if (target.closest("input, dialog, [popover]") || event.ctrlKey || event.metaKey) return;
    if (event.key === "/") {
      event.preventDefault();
      this.#list.search.focus();
    } else if (event.key === "Escape" && !this.#detail.hidden) {
      go(this.#listAddress());
    }
  }
}
