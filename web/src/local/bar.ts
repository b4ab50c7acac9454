// The header's part in reading local files: the open executions, the reports on them, and the way to add more.

import { type Address, link, testsOf } from "../address.js";
import { element, icon } from "../element.js";
import { say } from "../language.js";
import { languageButton } from "../language-choice.js";
import { hasServer } from "../serving.js";
import type { Exportable } from "../source.js";
import { Header, tab } from "../views/header.js";
import { menuButton } from "../views/menu.js";
import type { App } from "./app.js";

export function bar(app: App) {
  const add = menuButton([icon("plus"), element("span", {}, say("Add"))], { "aria-label": say("Add results") }, () => [
    [say("Files"), say("Results, archives or a testprint.toml"), () => app.pickers.files.click()],
    [say("A folder"), say("Results with their attachments"), () => app.pickers.folder.click()],
  ]);
  // A change of language reloads the page, which would close the results.
  const language = languageButton();
  const header = new Header({ before: add, after: language });

  function show(address: Address, exportable: Exportable | undefined): void {
    const { executions } = app.workspace;
    const tabs = executions.map(({ summary: { id, name, labels, badge } }) =>
      tab(
        link(testsOf(id)),
        address.view === "tests" && address.execution === id,
        element("i", { class: `dot ${badge.class}`, role: "img", "aria-label": badge.label }),
        element("span", {}, name),
        labels.release && element("small", {}, labels.release),
      ),
    );
    for (const [view, label] of [
      ["release", say("Release report")],
      ["management", say("Management report")],
    ] as const) {
      if (executions.length > 1) tabs.push(tab(link({ view, choices: {} }), address.view === view, label));
    }
    if (hasServer) tabs.unshift(tab("./", false, icon("back"), say("Published results")));
    add.hidden = executions.length === 0;
    language.hidden = executions.length > 0;
    header.show(tabs, exportable);
  }
  return { root: header.root, show };
}
