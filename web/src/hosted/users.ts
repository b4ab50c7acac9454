// The people who can sign in.

import { button, type Child, element, icon } from "../element.js";
import { say } from "../language.js";
import type { Item } from "../views/menu.js";
import type { AppContext } from "./context.js";
import { heading, Listing, timeElement } from "./listing.js";
import type { Listed, Token, Tokens, User } from "./records.js";
import { nameField, roleField, roleName } from "./roles.js";
import { showSecrets } from "./secrets.js";
import { ask, sendChange } from "./send-change.js";

/** `reloadTokens` is called after a change that affects a user's tokens. */
export function usersPart({ api, messages, session }: AppContext, reloadTokens: () => unknown) {
  const isSelf = ({ id }: User) => session.kind === "user" && session.id === id;
  const load = () => listing.load(() => api.get<Listed<User>>(["users"]));
  const changed = () => Promise.all([load(), reloadTokens()]);
  const revealKey = (name: string, key: string) =>
    showSecrets(say("The key of {name}", { name }), say("It signs them in. Copy it now: it is not shown again."), {
      [say("Key")]: key,
    });

  /**
   * Opens a dialog with a list of the pipeline tokens whose secrets the user has seen. Changing or removing the user
   * does not affect those.
   */
  const withTokens = (user: User, open: (user: User, tokens: Child) => unknown) =>
    sendChange(messages, say("Their tokens could not be listed"), async () => {
      const { items } = await api.get<Tokens>(["tokens"]);
      open(user, survivingTokens(items.filter((token) => !token.user && token.createdBy?.id === user.id)));
    });

  const add = () =>
    ask({
      title: say("Add a user"),
      content: [
        element("p", {}, say("They sign in with a key, which you get next.")),
        nameField(),
        roleField("viewer"),
      ],
      action: say("Add"),
      async submit(values) {
        const { name, key } = await api.send<User & { key: string }>("POST", ["users"], values);
        void load();
        return () => revealKey(name, key);
      },
    });
  const changeRole = (user: User, tokens: Child) =>
    ask({
      title: say("The role of {name}", { name: user.name }),
      content: [roleField(user.role), tokens],
      action: say("Save"),
      submit: (values) => api.send("PATCH", ["users", user.id], values).then(() => changed),
    });
  const renewKey = (user: User, tokens: Child) =>
    ask({
      title: say("Replace the key of {name}?", { name: user.name }),
      content: [
        element("p", {}, say("The old key stops working, and so do their sessions, personal tokens and share links.")),
        tokens,
      ],
      action: say("Replace"),
      isDestructive: true,
      async submit() {
        const { key } = await api.send<{ key: string }>("POST", ["users", user.id, "key"]);
        // Replacing one's own key ends this session, so sign in again. Show the key even if that fails.
        if (isSelf(user)) await api.send("POST", ["session"], { key }).catch(() => {});
        void changed();
        return () => revealKey(user.name, key);
      },
    });
  const remove = (user: User, tokens: Child) =>
    ask({
      title: say("Remove {name}?", { name: user.name }),
      content: [
        element(
          "p",
          {},
          say(
            "Their key, personal tokens and share links stop working. What they published stays, but nobody can read their private tests again.",
          ),
        ),
        tokens,
      ],
      action: say("Remove"),
      isDestructive: true,
      submit: () => api.send("DELETE", ["users", user.id]).then(() => changed),
    });

  const listing: Listing<User> = new Listing({
    label: say("Users"),
    columns: [
      [
        say("Name"),
        "name",
        (user) => [element("strong", {}, user.name), isSelf(user) && element("small", {}, say("You"))],
      ],
      [say("Role"), "label", ({ role }) => roleName(role)],
      [say("Added"), "moment", ({ createdAt }) => timeElement(createdAt)],
    ],
    name: ({ name }) => name,
    actions(user) {
      const renew: Item = [say("Replace key"), say("For one that is lost or leaked"), () => withTokens(user, renewKey)];
      // The server lets nobody change or remove themselves, so that an administrator is always left.
      if (isSelf(user)) return [renew];
      return [
        [say("Change role"), say("What they may do"), () => withTokens(user, changeRole)],
        renew,
        [say("Remove"), say("They can no longer sign in"), () => withTokens(user, remove)],
      ];
    },
    empty: () => [element("p", {}, say("There is no user yet. Add yourself first."))],
  });
  const adder = button([icon("plus"), say("Add user")], add, { class: "primary" });
  return {
    content: [heading("h1", say("Users"), say("The people who can sign in, each with a key."), adder), listing.root],
    load,
  };
}

const survivingTokens = (tokens: Token[]) =>
  tokens.length > 0 &&
  element(
    "div",
    { class: "outlasting" },
    element(
      "p",
      {},
      say("They made these tokens for pipelines, which go on working. If they may have kept one, replace its secret."),
    ),
    element(
      "ul",
      {},
      ...tokens.map(({ name, role }) => element("li", {}, element("strong", {}, name), ` · ${roleName(role)}`)),
    ),
  );
