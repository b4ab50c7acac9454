// The placeholders shown while a view loads, and if loading fails.

import { element } from "../element.js";
import { say } from "../language.js";
import { explained } from "../views/messages.js";
import type { View } from "../views/stage.js";

const alone = (title: string, content: HTMLElement): View => ({
  root: element("div", { class: "sheet empty" }, element("h1", { class: "spoken" }, title), content),
});

export const waiting = () => alone(say("Loading"), element("p", { class: "late", role: "status" }, say("Loading…")));

export function failed(title: string, thrown: unknown, retry: () => unknown): View {
  document.title = `${title} · testprint`;
  return alone(title, explained(title, thrown, retry));
}
