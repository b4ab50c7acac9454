// The form that takes a key.

import { element, fill, icon } from "../element.js";
import { say, sayAround } from "../language.js";
import { languageButton } from "../language-choice.js";
import { LOCAL } from "../serving.js";
import { submitOnce } from "../views/dialog.js";
import { explained } from "../views/messages.js";
import { Api } from "./api.js";
import type { Session } from "./records.js";

export function signIn(hasEnded: boolean, enter: (session: Session) => void): HTMLElement {
  const key = element("input", {
    type: "password",
    name: "password",
    autocomplete: "current-password",
    required: true,
  });
  const failure = element("div", { role: "alert" });
  const onsubmit = submitOnce(async () => {
    fill(failure);
    try {
      enter(await new Api().send<Session>("POST", ["session"], { key: key.value.trim() }));
    } catch (thrown) {
      fill(failure, explained(say("You are not signed in"), thrown));
      key.select();
    }
  });
  const lead = hasEnded
    ? say("Your session has ended. Sign in again to go on where you were.")
    : say("Use the key that an administrator gave you, or an API token.");
  document.title = `${say("Sign in")} · testprint`;
  return element(
    "div",
    { class: "entrance" },
    element(
      "form",
      { class: "form", method: "post", onsubmit },
      icon("logo"),
      element("h1", {}, say("Sign in to testprint")),
      element("p", {}, lead),
      // Password managers need a user name to store a secret under, and a key has none.
      element("input", { name: "username", autocomplete: "username", value: "testprint", hidden: true }),
      element("label", {}, say("Key"), key),
      failure,
      element("button", { class: "primary" }, say("Sign in")),
    ),
    element(
      "p",
      {},
      ...sayAround("No account? {read} without uploading them.", {
        read: element("a", { href: LOCAL }, say("Read local files")),
      }),
    ),
    languageButton(),
  );
}
