// The control that uploads, shows and removes a release's list of requirements.

import { button, element, fill, formatTime, icon } from "../element.js";
import { say } from "../language.js";
import { listButton } from "../views/requirement-list.js";
import { isStatus } from "./api.js";
import { type AppContext, mayPublish } from "./context.js";
import type { StoredList } from "./records.js";
import { ask, sendChange } from "./send-change.js";

/** `changed` is called once the server has another list, or none. */
export function listControl(context: AppContext, release: string, changed: () => unknown): HTMLElement {
  const { api, messages } = context;
  const segments = ["releases", release, "requirements"];
  const root = element("div");
  const picker = element("input", { id: "pick-requirements", type: "file", multiple: true, hidden: true });

  picker.addEventListener("change", (event) => {
    // The form around this control would take it for a change of its own.
    event.stopPropagation();
    const form = new FormData();
    for (const file of picker.files ?? []) form.append("file", file);
    picker.value = "";
    if (!form.has("file")) return;
    void sendChange(messages, say("The list was not changed"), async () => {
      update(await api.send<StoredList>("PUT", segments, form));
    });
  });

  const askToRemove = () =>
    ask({
      title: say("Remove the list of requirements?"),
      content: [element("p", {}, say("The release's reports and share links will no longer check its requirements."))],
      action: say("Remove"),
      isDestructive: true,
      submit: () => api.send("DELETE", segments).then(() => () => update()),
    });

  function draw(list?: StoredList): void {
    const actions = mayPublish(context) ? { replace: () => picker.click(), remove: askToRemove } : undefined;
    const remark = (stored: StoredList) =>
      say("Saved by {name} on {time}.", { name: stored.uploadedBy, time: formatTime(stored.uploadedAt, "short") });
    const control = list
      ? listButton(list, { remark: remark(list), ...actions })
      : actions && button([icon("plus"), say("Add requirements")], actions.replace);
    fill(root, control, actions && picker);
  }

  function update(list?: StoredList): void {
    draw(list);
    root.querySelector("button")?.focus();
    changed();
  }

  api.get<StoredList>(segments).then(draw, (thrown) => {
    if (isStatus(thrown, 404)) draw();
    else messages.fail(say("This could not be opened"), thrown);
  });
  return root;
}
