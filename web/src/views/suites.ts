// The tree of test groups, which the app calls suites. Each is a link that filters the list of tests.

import type { Returned } from "../../../wasm/js/generated/types.js";
import { link, type TestsAddress } from "../address.js";
import { button, element, formatNumber, icon } from "../element.js";
import { say } from "../language.js";
import type { ExecutionSource } from "../source.js";
import { VirtualList } from "./virtual.js";

export class Suites {
  readonly list = new VirtualList(say("Suites"), 32);
  readonly root = element("nav", { class: "suites", id: "suites", "aria-label": say("Suites") }, this.list.root);
  readonly #toggled = new Set<number>();
  readonly #source: ExecutionSource;
  #branches: Returned.Branch[] = [];
  #address: TestsAddress | undefined;

  constructor(source: ExecutionSource) {
    this.#source = source;
  }

  show(address: TestsAddress): void {
    if (!this.#address) void this.#load();
    this.#address = address;
    this.#draw();
  }

  async #load(): Promise<void> {
    const { total, failed, broken } = this.#source.summary.counts;
    const all = { id: 0, name: say("All suites"), depth: 0, open: null, total, failing: failed + broken };
    const toggled = [...this.#toggled];
    // Keep the old tree on an error, which the list of tests already reports.
    const branches = await this.#source.suites(toggled).catch(() => this.#branches.slice(1));
    if (`${toggled}` !== `${[...this.#toggled]}`) return;
    this.#branches = [all, ...branches];
    this.#draw();
  }

  #draw(): void {
    this.list.set(this.#branches.length, (index) => this.#line(this.#branches[index]), { keepPlace: true });
  }

  #line({ id, name, depth, open, total, failing }: Returned.Branch): HTMLElement {
    const { execution, query } = this.#address as TestsAddress;
    const toggle = () => {
      if (!this.#toggled.delete(id)) this.#toggled.add(id);
      void this.#load();
    };
    const line = element(
      "li",
      {
        onkeydown: ({ key }: KeyboardEvent) => open !== null && key === (open ? "ArrowLeft" : "ArrowRight") && toggle(),
      },
      open !== null &&
        button(icon("down"), toggle, { "aria-label": say("Suites in {name}", { name }), "aria-expanded": `${open}` }),
      element(
        "a",
        {
          href: link({ view: "tests", execution, query: { ...query, suite: id } }),
          title: name,
          "aria-current": id === query.suite && "true",
        },
        element("span", {}, name),
        failing > 0 &&
          element(
            "b",
            { class: "b" },
            formatNumber(failing),
            element("span", { class: "spoken" }, ` ${say("failing of")}`),
          ),
        " ",
        element("small", {}, formatNumber(total)),
      ),
    );
    line.style.setProperty("--depth", `${Math.min(depth, 6)}`);
    return line;
  }
}
