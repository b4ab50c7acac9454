// A form in a modal dialog.

import { button, type Child, element, fill } from "../element.js";
import { say } from "../language.js";
import { explained } from "./messages.js";

type Next = () => unknown;

interface DialogOptions {
  title: string;
  content: Child[];
  /** The label of the button that submits. */
  action: string;
  isDestructive?: boolean;
  /** An extra control, set apart from the buttons. */
  aside?: HTMLElement;
  /**
   * If it throws, the dialog shows the error and keeps the input. Otherwise the dialog closes and calls the returned
   * function.
   */
  submit(values: Record<string, string>): Next | Promise<Next>;
}

export function ask({ title, content, action, isDestructive, aside, submit }: DialogOptions): HTMLDialogElement {
  const failure = element("div", { role: "alert" });
  const onsubmit = submitOnce(async () => {
    fill(failure);
    try {
      const next = await submit(valuesOf(form));
      dialog.close();
      next();
    } catch (thrown) {
      fill(failure, explained(say("That did not work"), thrown));
    }
  });
  const choices = element(
    "div",
    { class: "choices" },
    aside,
    button(say("Cancel"), () => dialog.close()),
    element("button", { class: isDestructive ? "primary destructive" : "primary" }, action),
  );
  const form = element("form", { onsubmit }, ...content, failure, choices);
  const dialog = openDialog(title, form);
  return dialog;
}

export function openDialog(title: string, ...content: Child[]): HTMLDialogElement {
  const dialog: HTMLDialogElement = element(
    "dialog",
    { class: "form", "aria-label": title, onclose: () => dialog.remove() },
    element("h2", {}, title),
    ...content,
  );
  document.body.appendChild(dialog).showModal();
  return dialog;
}

export const valuesOf = (form: HTMLFormElement) => Object.fromEntries(new FormData(form)) as Record<string, string>;

/** A submit listener that ignores further submits while `work` runs. */
export function submitOnce(work: () => Promise<void>): (event: SubmitEvent) => Promise<void> {
  return async (event) => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    if (form.ariaBusy) return;
    form.ariaBusy = "true";
    await work().finally(() => {
      form.ariaBusy = null;
    });
  };
}
