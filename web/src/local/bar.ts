// The header's part in reading local files: the open executions and PDFs, the reports, and the way to add more.

import { type Address, checkOf, link, testsOf } from "../address.js";
import { element, fill, icon } from "../element.js";
import { say } from "../language.js";
import { languageButton } from "../language-choice.js";
import { hasServer } from "../serving.js";
import type { Exportable } from "../source.js";
import { Header, tab } from "../views/header.js";
import { menuButton } from "../views/menu.js";
import { listButton } from "../views/requirement-list.js";
import type { App } from "./app.js";
import type { OpenedList } from "./requirements.js";
import { spoken, toneClass } from "./seal-wording.js";

export function bar(app: App) {
  const add = menuButton([icon("plus"), element("span", {}, say("Add"))], { "aria-label": say("Add results") }, () => [
    [say("Files"), say("Results, archives or a testprint.toml"), () => app.pickers.files.click()],
    [say("A folder"), say("Results with their attachments"), () => app.pickers.folder.click()],
    [say("List of requirements"), "CSV, XLSX, ReqIF, Markdown", () => app.pickers.list.click()],
    ["PDF", say("To check its signatures, or to sign it"), () => app.pickers.pdfs.click()],
  ]);
  // A change of language reloads the page, which would close the results.
  const language = languageButton();
  const before = element("div", { class: "actions" }, add);
  const header = new Header({ before, after: language });
  let shownList: OpenedList | undefined;
  const listActions = {
    remark: say("It applies to every execution, and to the release report."),
    replace: () => app.pickers.list.click(),
    remove: () => app.removeList(),
  };

  function show(address: Address, exportable: Exportable | undefined): void {
    const { executions, list } = app.workspace;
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
      // With a list, even one execution has a release report worth making.
      const least = list && view === "release" ? 1 : 2;
      if (executions.length >= least) tabs.push(tab(link({ view, choices: {} }), address.view === view, label));
    }
    const { pdfs } = app.checks.state;
    for (const { id, file, outcome } of pdfs) {
      const verdict = "description" in outcome ? outcome.description.verdict : undefined;
      const label = verdict ? spoken(verdict.label) : say("Not checked");
      const dot = element("i", {
        class: `dot ${toneClass[verdict?.tone ?? "neutral"]}`,
        role: "img",
        "aria-label": label,
      });
      const isCurrent = address.view === "check" && address.choices.file === id;
      tabs.push(tab(link(checkOf(id)), isCurrent, dot, element("span", {}, file.path)));
    }
    if (hasServer) tabs.unshift(tab("./", false, icon("back"), say("Published results")));
    add.hidden = executions.length + pdfs.length === 0;
    if (list !== shownList) fill(before, list && listButton(list.summary, listActions), add);
    shownList = list;
    language.hidden = !add.hidden || list !== undefined;
    header.show(tabs, exportable);
  }
  return { root: header.root, show };
}
