// The page of users and tokens. Only an administrator sees the users.

import { say } from "../language.js";
import { type AppContext, mayAdminister } from "./context.js";
import { pageLayout } from "./listing.js";
import { tokensPart } from "./tokens.js";
import { usersPart } from "./users.js";

export const accessTitle = (context: AppContext) => (mayAdminister(context) ? say("Users and tokens") : say("Tokens"));

export function accessView(context: AppContext) {
  const tokens = tokensPart(context, mayAdminister(context) ? "h2" : "h1");
  const parts = mayAdminister(context) ? [usersPart(context, tokens.load), tokens] : [tokens];
  return {
    root: pageLayout(accessTitle(context), ...parts.flatMap(({ content }) => content)),
    show: () => Promise.all(parts.map(({ load }) => load())),
  };
}
