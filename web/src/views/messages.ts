// The messages at the foot of the window: progress with a Cancel button, errors and notices.

import { button, type Child, element, fill, icon } from "../element.js";
import { say } from "../language.js";

export class Messages {
  readonly #remarks = element("div", { role: "status" });
  readonly #errors = element("div", { role: "alert" });
  readonly #work = element("div", { role: "status" });
  readonly root = element(
    "aside",
    { class: "messages", "aria-label": say("Messages") },
    this.#remarks,
    this.#errors,
    this.#work,
  );

  /**
   * Runs `work` with a progress message. If it fails, shows the error with `failure` as its title until the next work
   * starts.
   */
  async during(label: string, failure: string, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const controller = new AbortController();
    const text = element("p", {}, `${label}… `, element("small", { "aria-hidden": "true" }));
    const cancel = button(say("Cancel"), () => {
      controller.abort();
      card.remove();
    });
    const card = element(
      "div",
      { class: "message working" },
      element("progress", { "aria-label": label }),
      text,
      cancel,
    );
    this.#work.append(card);
    this.clear();
    try {
      await work(controller.signal);
    } catch (thrown) {
      if (!controller.signal.aborted) this.fail(failure, thrown);
    } finally {
      card.remove();
    }
  }

  clear(): void {
    fill(this.#errors);
    fill(this.#remarks);
  }

  progress(amount: string): void {
    this.#work.querySelector("small")?.replaceChildren(amount);
  }

  fail(title: string, thrown: unknown): void {
    this.#place(this.#errors, "failure", explained(title, thrown));
  }

  tell(text: string, action?: HTMLElement): void {
    this.#place(this.#remarks, "remark", element("p", {}, text), action);
  }

  #place(region: HTMLElement, kind: string, ...content: Child[]): void {
    const close = button(icon("close"), () => fill(region), { class: "quiet", "aria-label": say("Dismiss") });
    fill(region, element("div", { class: `message ${kind}` }, ...content, close));
  }
}

/** Shows an error from the core or the server with its hint, and optionally a button to retry. */
export function explained(title: string, thrown: unknown, retry?: () => unknown): HTMLElement {
  const hint = thrown instanceof Error && "hint" in thrown && (thrown.hint as string | null);
  return element(
    "div",
    { class: "explained" },
    element("strong", {}, title),
    element("p", {}, thrown instanceof Error ? thrown.message : `${thrown}`),
    hint && element("p", { class: "hint" }, say("Hint: {hint}", { hint })),
    retry && button(say("Try again"), retry),
  );
}
