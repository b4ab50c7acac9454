// From a file dialog or the example to files with paths.

import { loadAsset } from "../assets.js";
import { element } from "../element.js";
import type { ExecutionInput, PickedFile } from "../engine/messages.js";

type Take = (files: PickedFile[]) => void;

/** Hidden inputs. A click on one opens its dialog. */
export function pickers(takeAny: Take, takeList: Take, takePdfs: Take, takeCertificates: Take) {
  const input = (id: string, webkitdirectory: boolean, take = takeAny) => {
    const made = element("input", { id, type: "file", multiple: true, hidden: true, webkitdirectory });
    made.addEventListener("change", () => {
      const files = [...(made.files ?? [])].map((blob) => ({ path: blob.webkitRelativePath || blob.name, blob }));
      made.value = "";
      take(files);
    });
    return document.body.appendChild(made);
  };
  return {
    files: input("pick-files", false),
    folder: input("pick-folder", true),
    list: input("pick-requirements", false, takeList),
    pdfs: Object.assign(input("pick-pdfs", false, takePdfs), { accept: ".pdf" }),
    certificates: input("pick-certificates", false, takeCertificates),
  };
}

/** The example's executions, each as the files of one folder. */
export async function example(): Promise<Pick<ExecutionInput, "labels" | "files">[]> {
  const [index, bytes] = await Promise.all([loadAsset("example.json"), loadAsset("example.bin")]);
  const executions: { labels: ExecutionInput["labels"]; files: [string, number, number][] }[] = JSON.parse(
    new TextDecoder().decode(index),
  );
  const whole = new Blob([bytes]);
  return executions.map(({ labels, files }) => ({
    labels,
    files: files.map(([path, start, end]) => ({ path, blob: whole.slice(start, end) })),
  }));
}
