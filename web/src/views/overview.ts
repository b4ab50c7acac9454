// The release report or the management report, below a form with its options.

import type { Given } from "../../../wasm/js/generated/types.js";
import { type Choices, go } from "../address.js";
import { element, fill } from "../element.js";
import { say } from "../language.js";
import type { Exportable, OverviewSource } from "../source.js";
import { valuesOf } from "./dialog.js";
import { DocumentPane } from "./document.js";

type Kind = "release" | "management";

export class OverviewView {
  readonly root: HTMLElement;
  readonly kind: Kind;
  exportable: Exportable | undefined;
  readonly #source: OverviewSource;
  readonly #form = element("form", { class: "pane-bar choosing", onsubmit: (event: Event) => event.preventDefault() });
  readonly #document = new DocumentPane();
  /** Holds the control for the list of `#release`. */
  readonly #list = element("div", { hidden: true });
  #release: string | undefined;
  #reload = () => {};

  constructor(source: OverviewSource, kind: Kind) {
    this.#source = source;
    this.kind = kind;
    const title = element(
      "h1",
      { class: "spoken" },
      kind === "release" ? say("Release report") : say("Management report"),
    );
    this.root = element("div", { class: "overview" }, title, this.#form, this.#document.root);
    fill(this.#form, ...(kind === "release" ? this.#releaseFields() : periodFields()));
    this.#form.addEventListener("change", () => {
      go({ view: kind, choices: valuesOf(this.#form) });
    });
  }

  show(choices: Choices): void {
    const { release = this.#source.releases[0], previous, environment, from, to, appendix } = choices;
    for (const field of this.#form.elements as Iterable<HTMLInputElement>) {
      const value = { ...choices, release }[field.name] ?? "";
      // An address may name a release that is too old to be offered.
      if (field instanceof HTMLSelectElement && value && ![...field.options].some((option) => option.value === value)) {
        field.add(new Option(value, value));
      }
      if (field.type === "checkbox") field.checked = Boolean(value);
      else if (field.value !== value) field.value = value;
    }
    if (this.kind === "release" && !release) {
      const text = this.#source.releaseHint;
      fill(this.#document.root, element("div", { class: "empty" }, element("p", {}, text)));
      return;
    }
    const subject: Given.Subject =
      this.kind === "release"
        ? { release: { release, previous, environment, appendix: appendix ? true : undefined } }
        : { management: { from, to, appendix: Boolean(appendix) } };
    this.exportable = this.#source.exportable(subject);
    this.#reload = () => void this.#document.load(() => this.#source.page(subject));
    this.#reload();
    if (this.kind !== "release" || release === this.#release) return;
    this.#release = release;
    const control = this.#source.listControl?.(release, () => this.#reload());
    fill(this.#list, control).hidden = !control;
  }

  dispose(): void {
    this.#reload = () => {};
    this.#document.clear();
  }

  #releaseFields(): HTMLElement[] {
    const select = (label: string, name: string, values: string[], none?: string) => {
      const options = values.map((value) => new Option(value, value));
      return element("label", {}, label, element("select", { name }, none && new Option(none, ""), ...options));
    };
    return [
      select(say("Release"), "release", this.#source.releases),
      select(say("Against"), "previous", this.#source.releases, say("The release before")),
      select(say("Environment"), "environment", this.#source.environments, say("All")),
      appendixField(say("Add every result as an appendix")),
      this.#list,
    ];
  }
}

function periodFields(): HTMLElement[] {
  return [
    element("label", {}, say("From"), element("input", { type: "date", name: "from" })),
    element("label", {}, say("To"), element("input", { type: "date", name: "to" })),
    appendixField(say("List every test and execution")),
  ];
}

const appendixField = (label: string) =>
  element("label", {}, element("input", { type: "checkbox", name: "appendix" }), label);
