// Shows a report's HTML from the core, and adds folding, a lightbox, videos, downloads and links to its sections.

import { button, element, fill, ignoreDoubleClick } from "../element.js";
import { say } from "../language.js";
import type { Page } from "../source.js";
import { addFolding, reveal } from "./folding.js";
import { addLightbox } from "./lightbox.js";
import { addMatrix } from "./matrix.js";
import { explained } from "./messages.js";

export class DocumentPane {
  readonly root = element("article", { class: "paper", tabindex: 0, "aria-label": say("Report") });
  readonly contents = element("nav", { class: "contents", "aria-label": say("Parts of the report") });
  /** Aborts when another document is loaded. */
  #showing = new AbortController();

  /** `shown` is called once the document shows. It opens at the element whose id is `at`. */
  async load(make: () => Promise<Page>, shown?: (page: Page) => void, at?: string): Promise<void> {
    this.#showing.abort();
    this.#showing = new AbortController();
    const { signal } = this.#showing;
    this.root.ariaBusy = "true";
    const page = await make().catch((error: Error) => error);
    if (signal.aborted) return;
    this.root.ariaBusy = null;
    if (page instanceof Error) {
      fill(this.contents);
      fill(
        this.root,
        explained(say("This report could not be made"), page, () => this.load(make, shown, at)),
      );
      return;
    }
    const body = element("div", { class: "document" });
    // The core has escaped all that came from the input, and the page's policy would let none of it run.
    body.innerHTML = page.html;
    body.querySelector(".band")?.insertAdjacentHTML("afterend", page.history?.brief ?? "");
    body.insertAdjacentHTML("beforeend", page.history?.details ?? "");
    for (const anchor of body.querySelectorAll("a")) this.#rewriteLink(anchor, page, signal);
    if (page.preface) body.querySelector(".band")?.after(page.preface);
    if (page.appendix) body.append(page.appendix);
    for (const wide of body.querySelectorAll<HTMLElement>(".table, .chart div")) wide.tabIndex = 0;
    fixHeadingLevels(body);
    addFolding(body);
    addLightbox(body);
    const parts = [...body.querySelectorAll("h2")];
    // A heading's status comes before its title.
    const title = (part: HTMLElement) => (part.lastElementChild ?? part).textContent.trim();
    fill(this.contents, ...parts.map((part) => button(title(part), () => jump(part), { class: "quiet" })));
    fill(this.root, body).scrollTop = 0;
    if (!addMatrix(body, signal) && at) jump(body.querySelector(`#${CSS.escape(at)}`));
    document.title = `${page.title} · testprint`;
    shown?.(page);
  }

  clear(): void {
    this.#showing.abort();
    fill(this.root);
    fill(this.contents);
  }

  #rewriteLink(anchor: HTMLAnchorElement, page: Page, signal: AbortSignal): void {
    const href = anchor.getAttribute("href") ?? "";
    const number = /^#file-(\d+)$/.exec(href)?.[1];
    if (href.startsWith(`${location.origin}${location.pathname}${location.search}#/`)) {
      // Links to the app's own views open in this tab. A link to the current view is useless, so it is removed.
      if (location.hash.replace(/(\/files)?(\?.*)?$/s, "") !== anchor.hash) return;
      anchor.closest(".band dl > div")?.remove();
      anchor.replaceWith(...anchor.childNodes);
    } else if (/^\/#\/(runs|suites)\/\w+$/.test(href)) {
      // Without a server, this is how the core links to an execution or a run.
      anchor.href = href.slice(1);
    } else if (/^https?:/i.test(href)) {
      Object.assign(anchor, { target: "_blank", rel: "noreferrer" });
    } else if (number) {
      page.attach(anchor, Number(number), signal);
    } else if (/^#t\d+$/.test(href)) {
      intercept(anchor, () => jump(this.root.querySelector(href)));
    } else {
      // Remove any other link: a relative URL would send text from the results to the app's own site.
      anchor.replaceWith(...anchor.childNodes);
    }
  }
}

/** Makes a click on the link call `action` instead of navigating. */
export function intercept(anchor: HTMLElement, action: () => unknown): void {
  anchor.addEventListener("click", (event) => event.preventDefault());
  anchor.addEventListener("click", ignoreDoubleClick(action));
}

export const player = (src: string, label: string | null) =>
  element("video", { src, controls: true, preload: "metadata", "aria-label": label });

function jump(target: HTMLElement | null): void {
  if (!target) return;
  reveal(target);
  target.tabIndex = -1;
  target.focus({ preventScroll: true });
  target.scrollIntoView();
}

/** Reports choose heading tags by size, so they may skip levels. This gives screen readers consecutive levels. */
function fixHeadingLevels(body: HTMLElement): void {
  const above: string[] = [];
  for (const heading of body.querySelectorAll("h1, h2, h3, h4, h5")) {
    while (above.length > 0 && (above.at(-1) as string) >= heading.tagName) above.pop();
    heading.ariaLevel = `${above.push(heading.tagName)}`;
  }
}
