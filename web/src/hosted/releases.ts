// The releases that executions name, each with its report.

import { type Choices, link } from "../address.js";
import { element } from "../element.js";
import { say, sayCount } from "../language.js";
import { exportItems, shareItems } from "../views/menu.js";
import type { AppContext } from "./context.js";
import { subjectExportable } from "./downloads.js";
import { type Column, heading, Listing, pageLayout, rowLink, timeElement } from "./listing.js";
import type { Listed, Release } from "./records.js";

const columns: Column<Release>[] = [
  [say("Release"), "name", ({ release }) => rowLink({ view: "release", choices: { release } }, release)],
  [
    say("Environments"),
    "label",
    ({ release, environments }) =>
      environments.map((environment) =>
        element("a", { href: link({ view: "release", choices: { release, environment } }) }, environment),
      ),
  ],
  [
    say("Executions"),
    "label",
    ({ release, executions }) =>
      element(
        "a",
        { href: link({ view: "home", choices: { release } }) },
        sayCount(executions, "{count} execution", "{count} executions"),
      ),
  ],
  [say("Started"), "moment", ({ startedAt }) => timeElement(startedAt)],
];

export function releasesView(context: AppContext) {
  const listing = new Listing({
    label: say("Releases"),
    columns,
    name: ({ release }) => release,
    actions({ release }) {
      const what = subjectExportable(context, { release: { release } });
      return [...exportItems(what), ...shareItems(what)];
    },
    empty: () => [element("p", {}, say("No execution names its release. Publish one with --release."))],
  });
  const lead = say("A release's report compares it with the release before, and says whether it can go.");
  return {
    root: pageLayout(say("Releases"), heading("h1", say("Releases"), lead), listing.root),
    show: (choices: Choices) =>
      listing.load(() => context.api.get<Listed<Release>>(["releases"], { cursor: choices.cursor, limit: 50 }), {
        view: "releases",
        choices,
      }),
  };
}
