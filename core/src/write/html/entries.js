// Filters and searches a table of entries, each of which is a row with a status over the rows that belong to it. The
// HTML report and the app share this.

/**
 * @typedef {{ statuses: string[], search: string }} Choice
 * @typedef {{ rows: HTMLElement[], status: string, text: string, isShown: boolean }} Entry
 */

/**
 * Shows the bar above the table. Words in `otherField` narrow the entries too.
 * @param {HTMLElement} bar
 * @param {HTMLInputElement | null} [otherField]
 */
export function addEntryFilter(bar, otherField) {
  const field = /** @type {HTMLInputElement} */ (bar.querySelector("input"));
  const count = /** @type {HTMLOutputElement} */ (bar.querySelector("output"));
  const buttons = [...bar.querySelectorAll("button")];
  // A long table comes in pieces. In one box with them, the bar sticks only while they are in view.
  const box = document.createElement("div");
  bar.before(box);
  box.append(bar);
  do box.append(/** @type {Element} */ (box.nextElementSibling));
  while (box.nextElementSibling?.matches(".continued"));
  const pieces = /** @type {HTMLElement[]} */ ([...box.children].slice(1));
  /** @type {Entry[] | undefined} */
  let entries;

  function index() {
    /** @type {Entry[]} */
    const found = [];
    for (const row of /** @type {NodeListOf<HTMLElement>} */ (box.querySelectorAll("tbody tr"))) {
      const status = row.classList.contains("entry") && row.querySelector(".m")?.textContent;
      if (status) found.push({ rows: [], status, text: "", isShown: true });
      const entry = found[found.length - 1];
      entry.rows.push(row);
      entry.text += ` ${row.textContent.toLowerCase()}`;
    }
    return found;
  }

  /** @returns {Choice} */
  function chosen() {
    const pressed = buttons.filter((button) => button.ariaPressed === "true");
    return { statuses: pressed.map((button) => button.value), search: field.value };
  }

  function apply() {
    entries ??= index();
    const { statuses, search } = chosen();
    const words = `${search} ${otherField?.value ?? ""}`.toLowerCase().split(/\s+/).filter(Boolean);
    const rowsShown = new Map(pieces.map((piece) => [piece.querySelector("tbody"), 0]));
    let shown = 0;
    for (const entry of entries) {
      const hasStatus = statuses.length === 0 || statuses.includes(entry.status);
      const isShown = hasStatus && words.every((word) => entry.text.includes(word));
      if (isShown !== entry.isShown) for (const row of entry.rows) row.hidden = !isShown;
      entry.isShown = isShown;
      if (!isShown) continue;
      shown += 1;
      for (const row of entry.rows) {
        const body = /** @type {HTMLTableSectionElement} */ (row.parentElement);
        rowsShown.set(body, (rowsShown.get(body) ?? 0) + 1);
      }
    }
    // A piece that is out of view is not laid out, and takes its height from this number. The first has the header.
    for (const [at, rows] of [...rowsShown.values()].entries()) {
      pieces[at].hidden = at > 0 && rows === 0;
      pieces[at].style.setProperty("--rows", `${rows}`);
    }
    const { shown: sentence = "", separator = "" } = count.dataset;
    const number = shown.toLocaleString("en").split(",").join(separator);
    count.value = statuses.length + words.length > 0 ? sentence.replace("{number}", () => number) : "";
  }

  /** @param {Choice} choice */
  function choose({ statuses, search }) {
    for (const button of buttons) button.ariaPressed = `${statuses.includes(button.value)}`;
    field.value = search;
    apply();
  }

  /** The bar may be stuck far below the table's start, where fewer rows would leave nothing to see. */
  function applyFromStart() {
    const isStuck = box.getBoundingClientRect().top < bar.getBoundingClientRect().top - 1;
    apply();
    if (isStuck) box.scrollIntoView();
  }

  for (const button of buttons) {
    button.addEventListener("click", () => {
      button.ariaPressed = `${button.ariaPressed !== "true"}`;
      applyFromStart();
    });
  }
  field.addEventListener("input", applyFromStart);
  otherField?.addEventListener("input", apply);
  // A link to an entry has to lead there, whatever is chosen.
  box.parentElement?.addEventListener(
    "click",
    ({ target }) => {
      const address = /** @type {Element} */ (target).closest("a")?.getAttribute("href") ?? "";
      if (!/^#t\d+$/.test(address) || !box.querySelector(`${address}[hidden]`)) return;
      if (otherField) Object.assign(otherField, { value: "" }).dispatchEvent(new Event("input"));
      choose({ statuses: [], search: "" });
    },
    { capture: true },
  );
  bar.hidden = false;
  return { chosen, choose };
}
