// The first view: where to drop the results.

import { isOneFile } from "../assets.js";
import { button, type Child, element, icon, ignoreDoubleClick } from "../element.js";
import type { App } from "./app.js";

/** `wanting` says that the address names results that are not open. */
export function landing(app: App, wanting: boolean): HTMLElement {
  const point = (symbol: string, title: Child, ...text: Child[]) =>
    element("li", {}, icon(symbol), element("h2", {}, title), element("p", {}, ...text));
  const lead = wanting
    ? "This address belongs to results that are not open. Drop the same files again, and it opens."
    : "See what failed and why, and take it away as PDF, JUnit or JSON.";
  return element(
    "div",
    { class: "landing" },
    element(
      "div",
      { class: "target" },
      element("div", { class: "sheets", "aria-hidden": "true" }, element("i"), element("i"), element("i")),
      element("h1", {}, "Drop your test results here"),
      element("p", { class: "lead" }, lead),
      element(
        "div",
        { class: "choices" },
        button("Choose files", () => app.pickers.files.click(), { class: "primary" }),
        button("Choose a folder", () => app.pickers.folder.click()),
        button("Open the example", () => app.openExample(), { class: "quiet link" }),
      ),
      element(
        "p",
        { class: "formats" },
        "JUnit, Playwright’s reports and traces, Robot Framework, Cucumber, Allure, Jest, Mocha, Go, .NET, spreadsheets of manual tests and more, as files, folders, zip or tar",
      ),
    ),
    element(
      "ul",
      { class: "points" },
      point("lock", "Nothing is uploaded", "The files are read in this tab and stored nowhere. Secrets are masked."),
      point("layers", "Drop more to compare", "Several executions give a release report and a management report."),
      point(
        "download",
        app.offline.title,
        app.offline.text,
        !isOneFile &&
          button(
            "save it as one file",
            ignoreDoubleClick(() => app.saveOneFile()),
            { class: "inline" },
          ),
        !isOneFile && ".",
      ),
    ),
  );
}
