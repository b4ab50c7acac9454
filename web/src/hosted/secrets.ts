// Shows a key, token or link that the server gives only once.

import { button, element, fill } from "../element.js";
import { say } from "../language.js";
import { openDialog } from "../views/dialog.js";

export function showSecrets(title: string, advice: string, secrets: Record<string, string>): void {
  const dialog = openDialog(
    title,
    element("p", {}, advice),
    ...Object.entries(secrets).map(([label, value]) => field(label, value)),
    element(
      "div",
      { class: "choices" },
      button(say("Done"), () => dialog.close(), { class: "primary" }),
    ),
  );
}

function field(label: string, value: string): HTMLElement {
  const input: HTMLInputElement = element("input", {
    value,
    readonly: true,
    spellcheck: "false",
    onfocus: () => input.select(),
  });
  const copy = () =>
    navigator.clipboard.writeText(value).then(
      () => fill(copier, ...words(say("Copied"))),
      () => input.focus(),
    );
  const words = (verb: string) => [verb, element("span", { class: "spoken" }, ` ${label}`)];
  // Browsers give the clipboard only to HTTPS and localhost. Elsewhere the text is selected, ready to be copied.
  const copier: HTMLElement = button(words(say("Copy")), copy, { hidden: !isSecureContext, "aria-live": "polite" });
  return element("div", { class: "secret" }, element("label", {}, label, input), copier);
}
