// The API tokens: a user's own, or all of them for an administrator.

import { button, element, icon } from "../element.js";
import { say, sayCount } from "../language.js";
import type { Item } from "../views/menu.js";
import { Api } from "./api.js";
import { type AppContext, mayAdminister, mayPublish } from "./context.js";
import { heading, Listing, timeElement } from "./listing.js";
import type { Token, Tokens } from "./records.js";
import { group, nameField, option, roleField, roleName } from "./roles.js";
import { showSecrets } from "./secrets.js";
import { ask } from "./send-change.js";

type Row = Token | Tokens["revoked"][number];

const isLive = (token: Row): token is Token => "role" in token;

export function tokensPart(context: AppContext, level: "h1" | "h2") {
  const { api, session } = context;
  const isUser = session.kind === "user";
  const load = () =>
    listing.load(async () => {
      const { items, revoked } = await api.get<Tokens>(["tokens"]);
      return { items: [...items, ...revoked] };
    });
  const revealToken = (token: string) =>
    showSecrets(
      say("The token is ready"),
      say("Copy it now: it is not shown again. The command reads it from TESTPRINT_TOKEN."),
      {
        [say("Token")]: token,
      },
    );

  const make = () =>
    ask({
      title: say("Make a token"),
      content: [
        nameField(say("What it is for")),
        isUser &&
          mayAdminister(context) &&
          group(
            say("It acts as"),
            option("owner", "pipeline", true, say("A pipeline"), say("Belongs to no user")),
            option("owner", "user", false, say("You"), say("Sees your private tests, and goes when you do")),
          ),
        roleField(mayPublish(context) ? "publisher" : "viewer", session.role),
      ],
      action: say("Make token"),
      async submit({ name, role, owner }) {
        const personal = isUser && owner !== "pipeline";
        const { token } = await api.send<{ token: string }>("POST", ["tokens"], { name, role, personal });
        void load();
        return () => revealToken(token);
      },
    });
  const renew = (token: Row) =>
    ask({
      title: isLive(token)
        ? say("Replace the secret of {name}?", { name: token.name })
        : say("Restore {name}?", { name: token.name }),
      content: [
        element(
          "p",
          {},
          isLive(token)
            ? say("The old secret is refused from now on. The token keeps its private tests and its share links.")
            : say("It gets a new secret, with which its private tests can be read again. It will be a publisher."),
        ),
      ],
      action: isLive(token) ? say("Replace") : say("Restore"),
      async submit() {
        const { token: secret } = await api.send<{ token: string }>("POST", ["tokens", token.id, "secret"]);
        // Replacing the secret has ended this session, so sign in again. Show the secret even if that fails.
        if (session.id === token.id) await new Api().send("POST", ["session"], { key: secret }).catch(() => {});
        void load();
        return () => revealToken(secret);
      },
    });
  const mayRenew = (token: Row) =>
    isLive(token) && token.user ? token.user.id === session.id : mayAdminister(context);
  const revoke = (token: Token) =>
    ask({
      title: say("Revoke {name}?", { name: token.name }),
      content: consequences(token, mayRenew(token)).map((sentence) => element("p", {}, sentence)),
      action: say("Revoke"),
      isDestructive: true,
      submit: () => api.send("DELETE", ["tokens", token.id]).then(() => load),
    });

  const listing: Listing<Row> = new Listing({
    label: say("Tokens"),
    columns: [
      [say("Name"), "name", (token) => [element("strong", {}, token.name), element("small", {}, purpose(token))]],
      [say("Role"), "label", (token) => (isLive(token) ? roleName(token.role) : say("Revoked"))],
      [
        say("Made"),
        "moment",
        (token) =>
          isLive(token) && [
            timeElement(token.createdAt),
            token.createdBy && element("small", {}, say("by {name}", { name: token.createdBy.name })),
          ],
      ],
    ],
    name: ({ name }) => name,
    actions(token) {
      if (!isLive(token)) return [[say("Restore"), say("With a new secret"), () => renew(token)]];
      const replace: Item[] = [
        [say("Replace secret"), say("It keeps its private tests and links"), () => renew(token)],
      ];
      return [
        ...(mayRenew(token) ? replace : []),
        [say("Revoke"), say("The token stops working"), () => revoke(token)],
      ];
    },
    empty: () => [element("p", {}, say("There is no token yet."))],
  });
  const maker =
    (isUser || mayAdminister(context)) && button([icon("plus"), say("Make token")], make, { class: "primary" });
  return {
    content: [
      heading(level, say("Tokens"), say("For pipelines and scripts that publish or export."), maker),
      listing.root,
    ],
    load,
  };
}

function purpose(token: Row): string {
  if (isLive(token) && token.user) return say("Acts as {name}", { name: token.user.name });
  const owned =
    token.privateExecutions > 0 &&
    sayCount(token.privateExecutions, "private tests in {count} execution", "private tests in {count} executions");
  return [say("For a pipeline"), owned].filter(Boolean).join(" · ");
}

function consequences({ privateExecutions, shareLinks }: Token, mayRenew: boolean): string[] {
  const losses = [
    shareLinks > 0 &&
      sayCount(
        shareLinks,
        "{count} share link that it made will stop working, for good.",
        "{count} share links that it made will stop working, for good.",
      ),
    privateExecutions > 0 &&
      sayCount(
        privateExecutions,
        "Nobody can read its private tests in {count} execution until an administrator restores it.",
        "Nobody can read its private tests in {count} executions until an administrator restores it.",
      ),
  ].filter((loss) => loss !== false);
  const instead = losses.length > 0 && mayRenew ? [say("To lose nothing, choose “Replace secret” instead.")] : [];
  return [say("Whatever uses this token is refused from now on. What it published stays."), ...losses, ...instead];
}
