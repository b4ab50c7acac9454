// A button that opens a menu, and the menu of formats.

import type { Format } from "../../../wasm/js/output.js";
import { button, type Child, element, icon } from "../element.js";
import { say } from "../language.js";
import type { Exportable } from "../source.js";

export type Item = [label: string, remark: string, choose: () => unknown];

export function menuButton(content: Child[], attributes: Record<string, string>, items: () => Item[]) {
  const opener = button(content, () => open(opener, items()), {
    ...attributes,
    "aria-haspopup": "menu",
    "aria-expanded": "false",
  });
  return opener;
}

const formats: Partial<Record<Format, [string, string]>> = {
  comment: [say("Comment"), say("What is new, for a pull request")],
  pdf: ["PDF", say("To print, sign and file")],
  junit: ["JUnit", say("XML for CI systems")],
  json: ["JSON", say("All the data, with a schema")],
  html: ["HTML", say("One page that works offline")],
  xlsx: ["XLSX", say("A workbook for Excel")],
  csv: ["CSV", say("One table, for other tools")],
  bundle: [say("Bundle"), say("JSON and attachments in a zip")],
};

export const everyFormat = Object.keys(formats).filter((format) => format !== "comment") as Format[];
/** Those that show the changes against a baseline. */
export const comparedFormats: Format[] = ["pdf", "html", "comment", "json", "xlsx", "csv"];

export const exportItems = (what: Exportable): Item[] => [
  ...what.formats.map((format): Item => [...(formats[format] as [string, string]), () => what.download(format)]),
  ...(what.formats.includes("pdf") ? [embeddingItem(what)] : []),
  ...(what.others ?? []),
];

const embeddingItem = (what: Exportable): Item => [
  say("PDF with data"),
  say("The JSON is attached to it"),
  () => what.download("pdf", { embed: true }),
];

export const shareButton = (label: string, share: () => unknown) =>
  button([icon("link"), element("span", {}, label)], share, { class: "share", "aria-label": label });

export const shareItems = ({ share }: Exportable): Item[] =>
  share ? [[say("Share"), say("A link that needs no account"), share]] : [];

function open(opener: HTMLElement, items: Item[]): void {
  const entries = items.map(([label, remark, choose]) => {
    const chosen = () => {
      menu.hidePopover();
      choose();
    };
    return button([element("b", {}, label), " ", element("small", {}, remark)], chosen, { role: "menuitem" });
  });
  const name = opener.ariaLabel ?? opener.textContent;
  const menu = element("div", { class: "menu", role: "menu", popover: true, "aria-label": name }, ...entries);
  menu.addEventListener("keydown", (event) => {
    const at = entries.indexOf(event.target as HTMLButtonElement);
    const next = { ArrowDown: (at + 1) % entries.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (event.key === "Tab") menu.hidePopover();
    if (next === undefined) return;
    event.preventDefault();
    entries.at(next)?.focus();
  });
  menu.addEventListener("toggle", () => {
    opener.ariaExpanded = `${menu.matches(":popover-open")}`;
    if (opener.ariaExpanded === "false") menu.remove();
  });
  (opener.closest("main, header") as HTMLElement).append(menu);
  opener.focus();
  menu.showPopover();
  const { top, right, bottom } = opener.getBoundingClientRect();
  const fits = bottom + menu.offsetHeight + 12 < innerHeight;
  menu.style.top = `${Math.max(8, fits ? bottom + 6 : top - menu.offsetHeight - 6)}px`;
  menu.style.left = `${Math.max(8, right - menu.offsetWidth)}px`;
  entries[0].focus();
}
