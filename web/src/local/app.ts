// What the user can do with local files. The address says which view shows.

import type { Given } from "../../../wasm/js/generated/types.js";
import { current, go, home, testsOf } from "../address.js";
import { formatTenths } from "../element.js";
import { Engine } from "../engine/client.js";
import type { PickedFile, Progress } from "../engine/messages.js";
import { say, sayCount } from "../language.js";
import { saveOneFile } from "../offline/copy.js";
import { OfflineNote } from "../offline/note.js";
import { Messages } from "../views/messages.js";
import { example, pickers } from "./picking.js";
import { folderSettings, givenSettings, inFolders } from "./settings.js";
import { type Opened, Workspace } from "./workspace.js";

export class App {
  readonly engine = new Engine();
  readonly workspace = new Workspace(this.engine);
  readonly messages = new Messages();
  readonly offline: OfflineNote = new OfflineNote(() => this.saveOneFile());
  readonly pickers = pickers((files) => this.take(files));

  constructor() {
    this.engine.onProgress = (amount) => this.messages.progress(describe(amount));
  }

  /** `remark` is shown once the files are read. */
  take(picked: PickedFile[] | Promise<PickedFile[]>, remark?: string) {
    return this.messages.during(say("Reading results"), say("These files could not be read"), async (signal) => {
      const all = await picked;
      if (all.length === 0) throw new Error(say("There is no file in what was given."));
      const given = await givenSettings(this.engine, all, signal);
      if (given) {
        await this.workspace.useSettings(given.settings, signal);
        this.messages.tell(say("The settings are in use."));
        this.#show(this.workspace.executions, true);
      }
      const files = all.filter((file) => file !== given?.file && file !== given?.logo);
      if (files.length === 0) return;
      const own = this.workspace.settings ? undefined : await folderSettings(this.engine, files, signal);
      this.#show(await this.workspace.add([own ? { files, settings: own.settings } : { files }], signal));

      const [inFolder] = inFolders(files);
      const path = inFolder?.path;
      const use = own
        ? say("The settings in {path} are in use for these results.", { path })
        : say("The settings in {path} are not used: those that you gave by themselves outrank them.", { path });
      const remarks = [inFolder && use, remark].filter(Boolean);
      if (remarks.length > 0) this.messages.tell(remarks.join("\n"));
    });
  }

  openExample() {
    return this.messages.during(say("Opening the example"), say("The example could not be opened"), async (signal) => {
      this.#show(await this.workspace.add(await example(), signal));
    });
  }

  relabel(opened: Opened, labels: Given.Labels) {
    return this.messages.during(say("Reading results"), say("The labels could not be set"), async (signal) => {
      this.#show(await this.workspace.relabel(opened, labels, signal), true);
    });
  }

  split(opened: Opened) {
    return this.messages.during(
      say("Reading results"),
      say("These are not executions of their own"),
      async (signal) => {
        this.#show(await this.workspace.split(opened, signal), true);
      },
    );
  }

  close(opened: Opened) {
    this.workspace.remove(opened);
    const next = this.workspace.executions[0];
    go(next ? testsOf(next.summary.id) : home, { replace: true });
  }

  saveOneFile() {
    return this.messages.during(say("Packing the app"), say("The app could not be saved"), (signal) =>
      saveOneFile(signal, (amount) => this.messages.progress(amount)),
    );
  }

  /** Stays at an address that is one of theirs, as after a reload or with a link from a colleague. */
  #show(opened: Opened[], replace = false) {
    const here = current();
    const stays = here.view === "tests" ? opened.some(({ summary }) => summary.id === here.execution) : replace;
    if (stays && (here.view !== "home" || opened.length === 0)) go(here);
    else if (opened.length > 0) go(testsOf(opened[0].summary.id), { replace });
  }
}

function describe(amount: Progress): string {
  if ("bytes" in amount) return `${formatTenths(amount.bytes / 2 ** 20)} MiB`;
  return amount.files > 1 ? sayCount(amount.files, "{count} file", "{count} files") : "";
}
