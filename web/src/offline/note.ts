// Says whether the app would work without a network.

import { isOneFile } from "../assets.js";
import { button, element, fill, ignoreDoubleClick } from "../element.js";
import { say, sayAround } from "../language.js";
import { hasServer } from "../serving.js";

export type OfflineState = "storing" | "ready" | "unable";

/** The first view shows these two elements. They are kept up to date while another view is open. */
export class OfflineNote {
  readonly title = element("span", { role: "status" });
  readonly text = element("span");

  readonly #save: HTMLElement;

  constructor(saveOneFile: () => unknown) {
    this.#save = button(say("save it as one file"), ignoreDoubleClick(saveOneFile), { class: "inline" });
    this.show(hasServer ? "unable" : "storing");
  }

  show(state: OfflineState): void {
    const save = this.#save;
    const texts = {
      storing: [
        say("Getting ready to work offline"),
        ...sayAround("The app and its fonts are being stored. Or {save}.", { save }),
      ],
      ready: [
        say("Ready to work offline"),
        ...sayAround("The app and all its fonts are stored in this browser. Or {save}.", { save }),
      ],
      unable: [say("Take it offline"), ...sayAround("To use it with no network, {save}.", { save })],
    };
    const [title, ...text] = isOneFile
      ? [say("Works offline"), say("This file is the whole app, with every font.")]
      : texts[state];
    const hadFocus = document.activeElement === save;
    fill(this.title, title);
    fill(this.text, ...text);
    if (hadFocus) save.focus();
  }
}
