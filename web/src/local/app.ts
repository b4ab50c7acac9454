// What the user can do with local files. The address says which view shows.

import type { Given } from "../../../wasm/js/generated/types.js";
import { checkOf, current, go, home, testsOf } from "../address.js";
import { formatTenths } from "../element.js";
import { Engine } from "../engine/client.js";
import type { PickedFile, Progress } from "../engine/messages.js";
import { say, sayCount } from "../language.js";
import { saveOneFile } from "../offline/copy.js";
import { OfflineNote } from "../offline/note.js";
import { Messages } from "../views/messages.js";
import { type Change, Checks, isCertificate, isOnlyResults, isPdf, type OpenedPdf } from "./checks.js";
import { example, pickers } from "./picking.js";
import { findList, type OpenedList, openList } from "./requirements.js";
import { folderSettings, givenSettings, inFolders } from "./settings.js";
import { type Opened, Workspace } from "./workspace.js";

export class App {
  readonly engine = new Engine();
  readonly workspace = new Workspace(this.engine);
  readonly checks = new Checks(this.engine);
  readonly messages = new Messages();
  readonly offline: OfflineNote = new OfflineNote(() => this.saveOneFile());
  readonly pickers = pickers(
    (files) => this.take(files),
    (files) => this.takeList(files),
    (pdfs) => this.check({ pdfs }),
    (certificates) => this.check({ certificates }),
  );

  constructor() {
    this.engine.onProgress = (amount) => this.messages.progress(describe(amount));
  }

  /** `remark` is shown once the files are read. */
  take(picked: PickedFile[] | Promise<PickedFile[]>, remark?: string) {
    return this.messages.during(say("Reading results"), say("These files could not be read"), async (signal) => {
      const all = await picked;
      if (all.length === 0) throw new Error(say("There is no file in what was given."));
      const pdfs = all.filter(isPdf);
      if (all.every((file) => isPdf(file) || isCertificate(file))) {
        // It has a message of its own, in place of this one.
        return void this.check({ pdfs, certificates: all.filter(isCertificate) }, { opensResults: true });
      }
      // Beside results, a PDF may also be an attachment, and a certificate is nothing else.
      if (pdfs.length > 0) await this.#changeChecks({ pdfs }, signal);
      const given = await givenSettings(this.engine, all, signal);
      if (given) {
        await this.workspace.useSettings(given.settings, signal);
        this.#show(this.workspace.executions, true);
      }
      const others = all.filter((file) => file !== given?.file && file !== given?.logo);
      const own = this.workspace.settings ? undefined : await folderSettings(this.engine, others, signal);
      const [dropped, settings] = [given ?? own, own?.settings ?? this.workspace.latestSettings];
      const found = await findList(this.engine, others, dropped, settings, signal);
      // A list that the settings name does not replace one that was given.
      const isUsed = found.files.length > 0 && (found.gates || !this.workspace.list?.input.gates);
      const list = isUsed ? await openList(this.engine, found, settings, signal) : undefined;
      // A list in a folder stays one of its files, as for the command.
      const files = others.filter((file) => file.path.includes("/") || !found.files.includes(file));
      const draft = own ? { files, settings: own.settings } : { files };
      const hasResults = files.some((file) => !found.files.includes(file));
      const opened = hasResults ? await this.workspace.add([draft], signal) : [];
      this.workspace.list = list ?? this.workspace.list;
      if (hasResults) this.#show(opened);
      else if (list) go(current());

      const [inFolder] = inFolders(files);
      const path = inFolder?.path;
      const use = own
        ? say("The settings in {path} are in use for these results.", { path })
        : say("The settings in {path} are not used: those that you gave by themselves outrank them.", { path });
      const absent = this.workspace.list ? undefined : dropped?.lists[0];
      const remarks = [
        given && say("The settings are in use."),
        inFolder && use,
        list && inUse(list),
        absent && say("The settings name the list of requirements {path}. Drop it too.", { path: absent.path }),
        remark,
      ].filter(Boolean);
      if (remarks.length > 0) this.messages.tell(remarks.join("\n"));
    });
  }

  /** Takes the files as a list of requirements, whatever they look like. */
  takeList(files: PickedFile[]) {
    return this.messages.during(say("Reading the file"), say("The list was not changed"), async (signal) => {
      if (files.length === 0) return;
      const list = await openList(this.engine, { files, gates: true }, this.workspace.latestSettings, signal);
      this.workspace.list = list;
      go(current());
      this.messages.tell(inUse(list));
    });
  }

  /** Opens or closes PDFs, or changes what they are checked against. */
  check(change: Change, { opensResults = false } = {}) {
    const failure = change.certificates?.length ? say("The certificates could not be read") : say("That did not work");
    return this.messages.during(say("Checking the signatures"), failure, async (signal) => {
      const opened = await this.#changeChecks(change, signal);
      // Where there is a signature or a fault, the finding comes first, and it offers the results.
      if (opensResults && opened.length > 0 && opened.every(isOnlyResults)) await this.#openResults(opened, signal);
    });
  }

  /** Opens the export that was embedded in a PDF. */
  openResults(pdf: OpenedPdf) {
    return this.messages.during(say("Reading results"), say("These files could not be read"), (signal) =>
      this.#openResults([pdf], signal),
    );
  }

  async #openResults(pdfs: OpenedPdf[], signal: AbortSignal): Promise<void> {
    const drafts = pdfs.map(({ file }) => ({ files: [file] }));
    this.#show(await this.workspace.add(drafts, signal));
  }

  /** Gives the PDFs that it opened. */
  async #changeChecks({ certificates = [], ...others }: Change, signal: AbortSignal): Promise<OpenedPdf[]> {
    const show = ([opened]: OpenedPdf[]) => {
      const [here, { pdfs }] = [current(), this.checks.state];
      const isGone = here.view === "check" && !pdfs.some(({ id }) => id === here.choices.file);
      const next = opened ?? (isGone ? pdfs[0] : undefined);
      go(next ? checkOf(next.id) : isGone ? home : here, { replace: isGone });
    };
    let opened: OpenedPdf[];
    try {
      opened = await this.checks.change({ certificates, ...others }, signal);
    } catch (thrown) {
      // A bad certificate must not leave another PDF's verdict in view. And a box that was ticked is cleared again.
      show(signal.aborted ? [] : await this.checks.change(others, signal));
      throw thrown;
    }
    show(opened);
    if (certificates.length > 0 && current().view !== "check") {
      this.messages.tell(say("These certificates are now trusted when a PDF is checked."));
    }
    return opened;
  }

  removeList() {
    this.workspace.list = undefined;
    this.messages.clear();
    const here = current();
    go(here.view === "tests" ? { ...here, requirements: undefined } : here, { replace: true });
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

const inUse = ({ summary }: OpenedList) =>
  say("The list of requirements in {path} is in use.", { path: summary.files.map(({ path }) => path).join(", ") });

function describe(amount: Progress): string {
  if ("bytes" in amount) return `${formatTenths(amount.bytes / 2 ** 20)} MiB`;
  return amount.files > 1 ? sayCount(amount.files, "{count} file", "{count} files") : "";
}
