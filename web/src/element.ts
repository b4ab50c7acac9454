// Makes elements. Strings become text nodes, so users' text is never markup.

import { locale, say } from "./language.js";

export type Child = Node | string | null | undefined | false;
type Attributes = Record<string, string | number | boolean | null | undefined | ((event: never) => unknown)>;

/**
 * An attribute whose value is a function, such as `onclick`, is added as a listener. False or absent ones are left out.
 */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") made.addEventListener(name.slice(2), value as EventListener);
    else if (value != null && value !== false) made.setAttribute(name, value === true ? "" : `${value}`);
  }
  return fill(made, ...children);
}

/** Replaces the children of `parent`, skipping falsy ones. */
export function fill<Parent extends Element>(parent: Parent, ...children: Child[]): Parent {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
  return parent;
}

export function button(label: Child | Child[], onclick: (event: MouseEvent) => unknown, attributes: Attributes = {}) {
  return element("button", { type: "button", onclick, ...attributes }, ...[label].flat());
}

/** A click listener that ignores the second click of a double click. */
export const ignoreDoubleClick = (action: () => unknown) => (event: MouseEvent) => event.detail < 2 && action();

/** An icon, which the style sheet draws. */
export const icon = (name: string) => element("i", { class: `icon ${name}`, "aria-hidden": "true" });

export const badge = (mark: { class: string; label: string }) =>
  element("b", { class: `badge ${mark.class}` }, mark.label);

export const formatTime = (time: string, timeStyle: "short" | "long") =>
  new Date(time).toLocaleString(locale(), { dateStyle: "medium", timeStyle });

export const formatNumber = (count: number) => count.toLocaleString(locale());

export const formatRate = (number: number | null) => (number === null ? "–" : say("{number}%", { number }));

export const formatTenths = (number: number) =>
  number.toLocaleString(locale(), { minimumFractionDigits: 1, maximumFractionDigits: 1, useGrouping: false });
