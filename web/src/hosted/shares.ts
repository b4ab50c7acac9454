// Links that open one report to someone with no account: making one, and the list of them.

import { type Address, executionOf, testsOf } from "../address.js";
import { element, formatTime } from "../element.js";
import { say, sayAround, sayCount } from "../language.js";
import { language, tz } from "./api.js";
import type { AppContext } from "./context.js";
import { type Column, heading, Listing, pageLayout, rowLink, timeElement } from "./listing.js";
import type { Listed, Share, Shared } from "./records.js";
import { showSecrets } from "./secrets.js";
import { ask } from "./send-change.js";

export function askToShare({ api }: AppContext, what: Shared, title: string): void {
  const options = [1, 7, 30, 90, 365].map(
    (days) => new Option(sayCount(days, "{count} day", "{count} days"), `${days}`, false, days === 7),
  );
  ask({
    title: say("Share this report"),
    content: [
      element("p", {}, element("strong", {}, title)),
      element("p", {}, say("Anyone with the link can read the report and its screenshots, but no other attachment.")),
      element("label", {}, say("Expires after"), element("select", { name: "days" }, ...options)),
    ],
    action: say("Make link"),
    async submit({ days }) {
      const share = await api.send<Share & { url: string; pdfUrl: string }>("POST", ["shares"], {
        ...what,
        days: Number(days),
        tz,
      });
      const advice = say(
        "Copy it now: it is not shown again. It works until {time}, unless it is revoked under “Share links”.",
        { time: formatTime(share.expiresAt, "short") },
      );
      const query = language ? `?language=${language}` : "";
      return () =>
        showSecrets(say("The link is ready"), advice, { [say("Page")]: share.url + query, PDF: share.pdfUrl + query });
    },
  });
}

function target({ execution, run, release, previous, environment, appendix }: Share): [kind: string, Address] {
  if (run) return [say("Test"), { ...testsOf(executionOf(run)), run }];
  if (execution) return [say("Execution"), testsOf(execution)];
  return [
    say("Release report"),
    {
      view: "release",
      choices: {
        release: release ?? "",
        previous: previous ?? "",
        environment: environment ?? "",
        appendix: appendix ? "on" : "",
      },
    },
  ];
}

/** The details that tell a link from others with the same title. */
function details({ run, labels, startedAt, environment, previous, appendix }: Share): string {
  const facts = labels
    ? [run && labels.name, labels.release, labels.environment, startedAt && formatTime(startedAt, "short")]
    : [environment, previous && say("against {previous}", { previous }), appendix && say("with the appendix")];
  return facts.flatMap((fact) => (fact ? ` · ${fact}` : [])).join("");
}

const columns: Column<Share>[] = [
  [
    say("Opens"),
    "name",
    (share) => {
      const [kind, address] = target(share);
      return [rowLink(address, share.title), element("small", {}, `${kind}${details(share)}`)];
    },
  ],
  [
    say("Made"),
    "moment",
    ({ createdAt, createdBy }) => [timeElement(createdAt), element("small", {}, say("by {name}", { name: createdBy }))],
  ],
  [say("Expires"), "moment", ({ expiresAt }) => sayAround("Until {time}", { time: timeElement(expiresAt) })],
];

export function sharesView({ api }: AppContext) {
  const revoke = (share: Share) =>
    ask({
      title: say("Revoke this link?"),
      content: [
        element(
          "p",
          {},
          ...sayAround("The link to {name} stops working at once.", {
            name: element("strong", {}, share.title, details(share)),
          }),
        ),
      ],
      action: say("Revoke"),
      isDestructive: true,
      submit: () => api.send("DELETE", ["shares", share.id]).then(() => listing.reload),
    });
  const listing: Listing<Share> = new Listing({
    label: say("Share links"),
    columns,
    name: (share) => share.title + details(share),
    actions: (share) => [[say("Revoke"), say("The link stops working"), () => revoke(share)]],
    empty: () => [
      element("p", {}, say("No link is in use. To make one, choose “Share” on an execution, a test or a release.")),
    ],
  });
  const lead = say("Each opens one report to someone with no account.");
  return {
    root: pageLayout(say("Share links"), heading("h1", say("Share links"), lead), listing.root),
    show: () => listing.load(() => api.get<Listed<Share>>(["shares"])),
  };
}
