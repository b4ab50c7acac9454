// The button that names the list of requirements in use, and the dialog with its files.

import type { Returned } from "../../../wasm/js/generated/types.js";
import { button, element, icon } from "../element.js";
import { say, sayCount } from "../language.js";
import { openDialog } from "./dialog.js";

interface ListActions {
  /** Says where the list comes from, or what it applies to. */
  remark: string;
  /** These are absent for a reader who may not change the list. */
  replace?(): unknown;
  remove?(): unknown;
}

export const countOf = ({ count }: Returned.ListSummary) =>
  sayCount(count, "{count} requirement", "{count} requirements");

export const listButton = (list: Returned.ListSummary, actions: ListActions) =>
  button([icon("checklist"), element("span", {}, countOf(list))], () => describe(list, actions), {
    "aria-label": `${say("List of requirements")}: ${countOf(list)}`,
    "aria-haspopup": "dialog",
  });

function describe(list: Returned.ListSummary, { remark, replace, remove }: ListActions): void {
  const closing = (action?: () => unknown) => () => {
    dialog.close();
    action?.();
  };
  const files = list.files.map(({ path, sha256 }) =>
    element("li", {}, element("strong", {}, path), element("small", {}, "SHA-256 ", element("code", {}, sha256))),
  );
  const dialog = openDialog(
    say("List of requirements"),
    element("p", {}, element("strong", {}, countOf(list)), element("br"), remark),
    element("ul", { class: "list-files" }, ...files),
    element(
      "div",
      { class: "choices" },
      remove && button(say("Remove"), closing(remove), { class: "quiet" }),
      replace && button(say("Replace"), closing(replace)),
      button(say("Close"), closing(), { class: "primary", autofocus: true }),
    ),
  );
}
