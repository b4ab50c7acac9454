// The roles, and the fields that users and tokens have in common.

import { type Child, element } from "../element.js";
import { say } from "../language.js";
import type { Role } from "./records.js";

/** Ordered from the fewest rights to the most. */
const roles: Record<Role, [name: string, rights: string]> = {
  viewer: [say("Viewer"), say("Reads and exports")],
  publisher: [say("Publisher"), say("Also publishes, pins, shares and deletes its own")],
  administrator: [say("Administrator"), say("Also manages users and tokens, and deletes anything")],
};

export const roleName = (role: Role) => roles[role][0];

export const nameField = (placeholder?: string) =>
  element(
    "label",
    {},
    say("Name"),
    element("input", { name: "name", required: true, autocomplete: "off", placeholder }),
  );

export function roleField(chosen: Role, highest: Role = "administrator"): HTMLElement {
  const all = Object.keys(roles) as Role[];
  const offered = all.slice(0, all.indexOf(highest) + 1);
  return group(say("Role"), ...offered.map((role) => option("role", role, role === chosen, ...roles[role])));
}

export const group = (title: string, ...options: Child[]) =>
  element("fieldset", {}, element("legend", {}, title), ...options);

export const option = (name: string, value: string, checked: boolean, label: string, remark: string) =>
  element(
    "label",
    {},
    element("input", { type: "radio", name, value, checked }),
    label,
    " ",
    element("small", {}, remark),
  );
