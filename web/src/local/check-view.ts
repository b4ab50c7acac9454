// What was found in a PDF, beside the certificates and the meanings that it was checked against.

import type { Seal } from "../../../wasm/js/generated/types.js";
import { button, type Child, element, fill, icon } from "../element.js";
import { say } from "../language.js";
import { explained } from "../views/messages.js";
import type { View } from "../views/stage.js";
import type { App } from "./app.js";
import { hasResults, type OpenedPdf, type TrustedFile } from "./checks.js";
import { fingerprint, meanings, spoken, toneClass, worded } from "./seal-wording.js";
import { askToSign } from "./signing.js";

const symbols: Record<Seal.Tone, string> = { good: "tick", caution: "alert", bad: "close", neutral: "file" };

export class CheckView implements View {
  readonly root: HTMLElement;
  readonly #app: App;
  readonly #title = element("div", { class: "title" });
  readonly #verdict = element("div", { role: "status" });
  readonly #findings = element("div", { class: "findings" });
  readonly #trusted = element("ul", { class: "trusted" });
  readonly #addCertificates: HTMLElement;
  readonly #required: HTMLInputElement[];

  constructor(app: App) {
    this.#app = app;
    this.#addCertificates = button([icon("plus"), say("Add certificates")], () => app.pickers.certificates.click());
    const onchange = () => {
      const required = this.#required.filter((box) => box.checked).map((box) => box.value as Seal.Meaning);
      return app.check({ required });
    };
    this.#required = Object.keys(meanings).map((value) => element("input", { type: "checkbox", value, onchange }));
    const choices = this.#required.map((box) => element("label", {}, box, meanings[box.value as Seal.Meaning]));
    const criteria = element(
      "div",
      { class: "criteria" },
      section(
        say("Certificates that you trust"),
        this.#trusted,
        remark(
          say(
            "Drop the certificate of a signer, or of the authority that issued it. Get it by another way than the PDF: anybody can make one in any name.",
          ),
        ),
        this.#addCertificates,
      ),
      section(
        say("Required signatures"),
        remark(say("A file whose last signature was cut off is still valid. Tick those that it must have.")),
        element("div", { class: "meanings", role: "group", "aria-label": say("Required signatures") }, ...choices),
      ),
    );
    this.root = element("div", { class: "check" }, this.#title, this.#verdict, this.#findings, criteria);
  }

  show(pdf: OpenedPdf): void {
    const { file, outcome } = pdf;
    const { trusted, required } = this.#app.checks.state;
    document.title = `${file.path} · testprint`;
    fill(this.#title, element("h1", {}, file.path), element("div", { class: "choices" }, ...this.#actions(pdf)));
    if ("error" in outcome) {
      const retry = () => this.#app.check({ pdfs: [file] });
      const why = explained(say("This file could not be checked"), outcome.error, retry);
      fill(this.#verdict, element("div", { class: "outcome n" }, symbol("neutral"), why));
      fill(this.#findings);
    } else {
      fill(this.#verdict, verdict(outcome.description));
      fill(this.#findings, ...findings(outcome.description));
    }
    const hadFocus = this.#trusted.contains(document.activeElement);
    fill(this.#trusted, ...trusted.map((one) => this.#trustedItem(one))).hidden = trusted.length === 0;
    if (hadFocus) this.#addCertificates.focus();
    for (const box of this.#required) box.checked = required.includes(box.value as Seal.Meaning);
  }

  #actions(pdf: OpenedPdf): Child[] {
    const isSignable = "findings" in pdf.outcome && pdf.outcome.findings.status !== "changed";
    return [
      hasResults(pdf) && button(say("Open the results"), () => this.#app.openResults(pdf)),
      isSignable && button([icon("pen"), say("Sign")], () => askToSign(this.#app, pdf), { "aria-haspopup": "dialog" }),
      button(say("Close"), () => this.#app.check({ close: pdf }), { class: "quiet" }),
    ];
  }

  #trustedItem(trusted: TrustedFile): HTMLElement {
    const { file, certificates } = trusted;
    const remove = button(icon("close"), () => this.#app.check({ distrust: trusted }), {
      class: "quiet",
      "aria-label": say("{label}: {value}", { label: say("Remove"), value: file.path }),
    });
    const owners = certificates.flatMap(({ name, sha256 }) => [
      element("strong", {}, ...worded(name)),
      fingerprint(sha256),
    ]);
    return element("li", {}, element("div", {}, element("small", {}, file.path), ...owners), remove);
  }
}

function verdict({ verdict: { tone, label, text }, changes, missing }: Seal.Description): HTMLElement {
  const reasons = [...changes, ...missing];
  return element(
    "div",
    { class: `outcome ${toneClass[tone]}` },
    symbol(tone),
    element(
      "div",
      {},
      element("h2", {}, spoken(label)),
      text && element("p", {}, ...worded(text)),
      reasons.length > 0 && list(reasons),
    ),
  );
}

function findings({ signatures, unsignedLines, notChecked }: Seal.Description): Child[] {
  return [
    signatures.length > 0 &&
      section(say("Signatures"), element("ol", { class: "signatures" }, ...signatures.map(signature))),
    unsignedLines.length > 0 && section(say("Unsigned lines"), list(unsignedLines, "lines")),
    notChecked.length > 0 && section(say("Not checked"), list(notChecked, "limits")),
  ];
}

/** The verdict has a line to itself, above the name, so that no name can pass for it. */
function signature({ heading, verdict, details }: Seal.SignatureDescription): HTMLElement {
  const rows = details.flatMap(({ tone, label, text }) => [
    element("dt", { class: tone !== "neutral" && toneClass[tone] }, ...worded(label)),
    element("dd", {}, ...(text ? worded(text) : [])),
  ]);
  return element(
    "li",
    { class: toneClass[verdict?.tone ?? "neutral"] },
    verdict && element("b", { class: "badge" }, ...worded(verdict.label)),
    element("h3", {}, ...worded(heading)),
    verdict?.text && element("p", {}, ...worded(verdict.text)),
    rows.length > 0 && element("dl", {}, ...rows),
  );
}

const symbol = (tone: Seal.Tone) => element("span", { class: "symbol" }, icon(symbols[tone]));

const section = (title: string, ...content: Child[]) => element("section", {}, element("h2", {}, title), ...content);

const remark = (text: string) => element("p", {}, text);

const list = (items: Seal.Phrase[], look?: string) =>
  element("ul", { class: look }, ...items.map((item) => element("li", {}, ...worded(item))));
