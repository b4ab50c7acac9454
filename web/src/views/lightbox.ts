// A document's screenshots at full size, one after the other.

import { button, element, fill, icon } from "../element.js";
import { say } from "../language.js";

export interface Slide {
  caption: string;
  draw(): Node;
}

/** The state of the history entry that an open lightbox adds, so that Back closes it. */
const OPEN = "lightbox";

export function addLightbox(body: HTMLElement): void {
  const images = [...body.querySelectorAll("figure > img, figure > svg")];
  const slides = images.map((image) => ({
    caption: image.closest("figure")?.querySelector("figcaption")?.textContent ?? "",
    draw: () => image.cloneNode(true),
  }));
  for (const [index, image] of images.entries()) {
    const thumbnail = button(null, () => openLightbox(slides, index), {
      class: "thumbnail",
      "aria-label": say("Enlarge {name}", { name: slides[index].caption }),
    });
    image.replaceWith(thumbnail);
    thumbnail.append(image);
  }
}

export function openLightbox(slides: Slide[], first: number): void {
  let index = first;
  const title = element("p", { role: "status" });
  const stage = element("div", { class: "stage", tabindex: 0, role: "group", "aria-label": say("Image") });
  const move = (step: number) => {
    index = (index + step + slides.length) % slides.length;
    fill(title, element("small", {}, `${index + 1} / ${slides.length} `), slides[index].caption);
    fill(stage, slides[index].draw()).scrollTop = 0;
  };
  const control = (symbol: string, label: string, action: () => void) =>
    button(icon(symbol), action, { class: "quiet", "aria-label": label, autofocus: symbol === "close" });
  const zoom = control("search", say("Actual size"), () => setZoom(!stage.classList.contains("zoomed")));
  const setZoom = (isZoomed: boolean) => {
    zoom.ariaPressed = `${stage.classList.toggle("zoomed", isZoomed)}`;
  };
  const listening = new AbortController();
  const onclose = () => {
    listening.abort();
    dialog.remove();
    if (history.state === OPEN) history.back();
  };
  const dialog: HTMLDialogElement = element(
    "dialog",
    {
      class: "lightbox",
      "aria-label": say("Screenshot"),
      onclose,
      onclick: ({ target }: MouseEvent) => {
        if (target === stage) dialog.close();
        else if ((target as Element).closest(".stage > :is(img, svg)")) zoom.click();
      },
      onkeydown: ({ key }: KeyboardEvent) => /^Arrow(Left|Right)$/.test(key) && move(key === "ArrowLeft" ? -1 : 1),
    },
    element(
      "div",
      { class: "pane-bar" },
      title,
      zoom,
      control("back", say("Previous"), () => move(-1)),
      control("next", say("Next"), () => move(1)),
      control("close", say("Close"), () => dialog.close()),
    ),
    stage,
  );
  move(0);
  // Start zoomed on a narrow screen, where a fitted image would be no larger than its thumbnail.
  setZoom(matchMedia("(max-width: 50rem)").matches);
  document.body.appendChild(dialog).showModal();
  history.pushState(OPEN, "");
  addEventListener("popstate", () => dialog.close(), { signal: listening.signal });
}
