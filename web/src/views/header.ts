// The bar at the top of every view: the tabs, and the buttons that export the current view.

import { button, type Child, element, fill, icon, ignoreDoubleClick } from "../element.js";
import { say } from "../language.js";
import type { Exportable } from "../source.js";
import { exportItems, menuButton, shareButton } from "./menu.js";

export const tab = (href: string, isCurrent: boolean, ...content: Child[]) =>
  element("a", { href, "aria-current": isCurrent && "page" }, ...content);

export class Header {
  readonly #tabs = element("nav", { "aria-label": say("Reports"), hidden: true });
  readonly #share = shareButton(say("Share"), () => this.#exportable?.share?.());
  readonly #exports: HTMLElement;
  readonly root: HTMLElement;
  #exportable: Exportable | undefined;

  /** `before` and `after` are placed on either side of the export buttons. */
  constructor({ before, after }: { before?: Child; after?: Child }) {
    const what = () => this.#exportable as Exportable;
    this.#exports = element(
      "div",
      { class: "split" },
      button(
        [icon("download"), "PDF"],
        ignoreDoubleClick(() => what().download("pdf")),
        {
          class: "primary",
          "aria-label": say("Download PDF"),
        },
      ),
      menuButton([say("Export"), icon("down")], { class: "primary" }, () => exportItems(what())),
    );
    const actions = element("div", { class: "actions" }, before, this.#share, this.#exports, after);
    const home = element("a", { class: "wordmark", href: "#/" }, icon("logo"), element("span", {}, "testprint"));
    this.root = element("header", { class: "bar" }, home, this.#tabs, actions);
  }

  show(tabs: HTMLElement[], exportable: Exportable | undefined): void {
    const focused = [...this.#tabs.children].indexOf(document.activeElement as Element);
    fill(this.#tabs, ...tabs).hidden = tabs.length === 0;
    tabs[focused]?.focus();
    this.#tabs.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    this.#exportable = exportable;
    this.#exports.hidden = !exportable;
    this.#share.hidden = !exportable?.share;
  }
}
