// The dialog that names an execution, splits it or closes it.

import { button, element } from "../element.js";
import { say, sayCount } from "../language.js";
import { ask } from "../views/dialog.js";
import type { App } from "./app.js";
import { pieces } from "./pieces.js";
import type { Opened } from "./workspace.js";

const fields = {
  name: say("Name"),
  release: say("Release"),
  environment: say("Environment"),
  tester: say("Tester"),
} as const;

export function editLabels(app: App, opened: Opened): void {
  const inputs = Object.entries(fields).map(([name, label]) => {
    const key = name as keyof typeof fields;
    const input = element("input", { name, value: opened.input.labels[key], placeholder: opened.summary.labels[key] });
    return element("label", {}, label, input);
  });
  const instead = (label: string, look: string, action: () => unknown) => {
    const choose = () => {
      dialog.close();
      action();
    };
    return button(label, choose, { class: look });
  };
  const count = pieces(opened.input.files).length;
  const split = instead(say("Read each on its own"), "inline", () => app.split(opened));
  const dialog = ask({
    title: say("Edit this execution"),
    content: [
      element("p", {}, say("These replace the labels in the files.")),
      ...inputs,
      count > 1 &&
        element(
          "p",
          {},
          sayCount(
            count,
            "Its {count} file counts as one execution.",
            "Its {count} files and folders count as one execution.",
          ),
          " ",
          split,
        ),
    ],
    action: say("Save"),
    aside: instead(say("Close execution"), "quiet", () => app.close(opened)),
    submit: (values) => () =>
      app.relabel(opened, Object.fromEntries(Object.entries(values).filter(([, text]) => text))),
  });
}
