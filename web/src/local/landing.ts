// The first view: where to drop the results.

import { button, type Child, element, icon } from "../element.js";
import { say, sayAround } from "../language.js";
import type { App } from "./app.js";

/** `wanting` says that the address names results that are not open. */
export function landing(app: App, wanting: boolean): HTMLElement {
  const point = (symbol: string, title: Child, ...text: Child[]) =>
    element("li", {}, icon(symbol), element("h2", {}, title), element("p", {}, ...text));
  const lead = wanting
    ? say("This address belongs to results that are not open. Drop the same files again, and it opens.")
    : say("See what failed and why, and take it away as PDF, JUnit or JSON.");
  return element(
    "div",
    { class: "landing" },
    element(
      "div",
      { class: "target" },
      element("div", { class: "sheets", "aria-hidden": "true" }, element("i"), element("i"), element("i")),
      element("h1", {}, say("Drop your test results here")),
      element("p", { class: "lead" }, lead),
      element(
        "div",
        { class: "choices" },
        button(say("Choose files"), () => app.pickers.files.click(), { class: "primary" }),
        button(say("Choose a folder"), () => app.pickers.folder.click()),
        button(say("Open the example"), () => app.openExample(), { class: "quiet link" }),
      ),
      element(
        "p",
        { class: "formats" },
        say(
          "JUnit, Playwright’s reports and traces, Robot Framework, Cucumber, Allure, Jest, Mocha, Go, .NET, spreadsheets of manual tests and more, as files, folders, zip or tar",
        ),
      ),
    ),
    element(
      "ul",
      { class: "points" },
      point(
        "lock",
        say("Nothing is uploaded"),
        say("The files are read in this tab and stored nowhere. Secrets are masked."),
      ),
      point(
        "layers",
        say("Drop more to compare"),
        say("Several executions give a release report and a management report."),
      ),
      point(
        "seal",
        say("Check a signed report"),
        ...sayAround("Drop or {choose} to see who signed it and whether it was changed, or to sign it.", {
          choose: button(say("choose a PDF"), () => app.pickers.pdfs.click(), { class: "inline" }),
        }),
      ),
      point("download", app.offline.title, app.offline.text),
    ),
  );
}
