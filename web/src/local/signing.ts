// The dialog that signs a PDF. The key and its password go to the Web Worker for one call, and are not kept.

import type { Seal } from "../../../wasm/js/generated/types.js";
import { element, fill } from "../element.js";
import { say } from "../language.js";
import { save } from "../saving.js";
import { ask } from "../views/dialog.js";
import type { App } from "./app.js";
import type { OpenedPdf } from "./checks.js";
import { meanings, spoken } from "./seal-wording.js";

export function askToSign(app: App, pdf: OpenedPdf): void {
  const key = element("input", { type: "file", required: true });
  const certificates = element("input", { type: "file", multiple: true });
  // It has no name, so that it is not among the form's values.
  const password = element("input", { type: "password", autocomplete: "off" });
  const lines = element("div");
  const unsigned = "findings" in pdf.outcome ? pdf.outcome.findings.unsignedLines : [];
  const offerLines = (meaning: string) => {
    const free = unsigned.filter((line) => line.meaning === meaning);
    const options = free.map(({ field, label }) => element("option", { value: field }, label ?? field));
    const choice = element("select", { name: "line" }, ...options);
    fill(lines, free.length > 0 && element("label", {}, element("span", {}, say("Your line")), choice));
  };
  const choices = Object.entries(meanings).map(([value, label]) =>
    element(
      "label",
      {},
      element("input", { type: "radio", name: "meaning", value, required: true, onchange: () => offerLines(value) }),
      label,
    ),
  );
  const field = (label: string, remark: string, input: HTMLElement) =>
    element("label", {}, element("span", {}, label, " ", element("small", {}, remark)), input);
  const filesOf = ({ files }: HTMLInputElement) => [...(files ?? [])].map((blob) => ({ path: blob.name, blob }));
  const closed = new AbortController();

  const dialog = ask({
    title: say("Sign {file}", { file: pdf.file.path }),
    content: [
      element("p", {}, say("Your key and its password stay in this tab, and are not stored.")),
      element("fieldset", { class: "meanings" }, element("legend", {}, say("What your signature means")), ...choices),
      lines,
      field(say("Private key"), say("A .p12 or .pfx file, or PEM"), key),
      field(say("Certificate"), say("Unless it is in the key’s file"), certificates),
      field(say("Password"), say("If the key has one"), password),
      element("p", {}, say("The time is this computer’s. No timestamp confirms it.")),
    ],
    action: say("Sign and save"),
    async submit({ meaning, line }) {
      const signing = {
        key: filesOf(key)[0],
        certificates: filesOf(certificates),
        password: password.value,
        meaning: meaning as Seal.Meaning,
        line,
        settings: app.workspace.latestSettings?.text,
      };
      const { bytes, place } = await app.engine.call("sign", [pdf.file, signing], closed.signal);
      const signed = {
        path: `${pdf.file.path.replace(/(-signed)?(\.pdf)?$/i, "")}-signed.pdf`,
        blob: new Blob([bytes]),
      };
      return async () => {
        save(signed.path, [signed.blob]);
        await app.check({ pdfs: [signed], close: pdf });
        app.messages.tell(`${say("Signed, and saved as {file}", { file: signed.path })}\n${spoken(place)}`);
      };
    },
  });
  dialog.addEventListener("close", () => {
    closed.abort();
    password.form?.reset();
  });
}
