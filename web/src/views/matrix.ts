// A document's matrix of requirements: its filter, and the way back to it after a link was followed.

import { addEntryFilter, type Choice } from "../../../core/src/write/html/entries.js";

/** Where a reader left a document. It is kept in the history entry that Back returns to. */
interface Place {
  choice: Choice;
  /** An index into the document's links. */
  link: number;
}

/** `body` must be on the page. Returns whether it has gone back to a place. */
export function addMatrix(body: HTMLElement, signal: AbortSignal): boolean {
  const bar = body.querySelector<HTMLElement>("search.entries");
  if (!bar) return false;
  const address = location.href;

  function leave({ target }: MouseEvent): void {
    const link = (target as Element).closest("a");
    if (!link || link.target || !/^#(t\d+$|\/)/.test(link.hash)) return;
    const place: Place = { choice: filter.chosen(), link: [...body.querySelectorAll("a")].indexOf(link) };
    history.replaceState({ place }, "");
    // A jump within the document changes no address, so it needs an entry of its own.
    if (!link.hash.startsWith("#/")) history.pushState(null, "");
  }

  function goBack(): boolean {
    const place: Place | undefined = history.state?.place;
    if (!place || location.href !== address) return false;
    history.replaceState(null, "");
    if (place.choice.search || place.choice.statuses.length > 0) filter.choose(place.choice);
    const link = body.querySelectorAll("a")[place.link];
    link?.focus({ preventScroll: true });
    link?.scrollIntoView({ block: "center" });
    return true;
  }

  // This listener comes before that of the filter, which clears itself for a link to a hidden requirement.
  body.addEventListener("click", leave, { capture: true });
  const filter = addEntryFilter(bar);
  addEventListener("popstate", goBack, { signal });
  return goBack();
}
