// Filters, search, folded steps, tabs and the lightbox. The page is complete without them.

const search = /** @type {HTMLElement | null} */ (document.querySelector("search:not(.entries)"));
if (search) addFilters(search);
for (const step of document.querySelectorAll("details[data-fold]")) step.removeAttribute("open");
for (const bar of document.querySelectorAll(".tabs > [role=tablist]")) addTabs(bar);
addLightbox();

/** @param {HTMLElement} toolbar */
function addFilters(toolbar) {
  const field = /** @type {HTMLInputElement} */ (toolbar.querySelector("input"));
  const count = /** @type {HTMLOutputElement} */ (toolbar.querySelector("output"));
  const buttons = [...toolbar.querySelectorAll("button")];
  /** @type {{ element: HTMLElement, status: string, text: string, around: HTMLElement[] }[] | undefined} */
  let items;

  function index() {
    /** @type {HTMLElement[]} */
    let heading = [];
    /** @type {HTMLElement[]} */
    let group = [];
    let groupText = "";
    const found = [];
    for (const element of /** @type {NodeListOf<HTMLElement>} */ (
      document.querySelectorAll("h2, .group, [data-tone]")
    )) {
      if (element.dataset.tone) {
        const status = element.querySelector(".m")?.textContent ?? "";
        const table = /** @type {HTMLElement | null} */ (element.closest(".continued"));
        const text = `${groupText} ${element.textContent}`.toLowerCase();
        found.push({ element, status, text, around: [...heading, ...group, ...(table ? [table] : [])] });
      } else if (element.tagName === "H2") {
        [heading, group, groupText] = [[element], [], ""];
      } else {
        [group, groupText] = [[element], element.querySelector("span")?.textContent ?? ""];
      }
    }
    return found;
  }

  function apply() {
    items ??= index();
    const chosen = buttons.filter((button) => button.ariaPressed === "true").map((button) => button.value);
    const words = field.value.toLowerCase().split(/\s+/).filter(Boolean);
    /** @type {Map<HTMLElement, boolean>} */
    const inUse = new Map();
    let tests = 0;
    for (const { element, status, text, around } of items) {
      const shown = (chosen.length === 0 || chosen.includes(status)) && words.every((word) => text.includes(word));
      if (element.hidden === shown) element.hidden = !shown;
      if (shown && element.tagName === "TR") tests += 1;
      for (const outer of around) if (shown || !inUse.has(outer)) inUse.set(outer, shown);
    }
    for (const [outer, shown] of inUse) outer.hidden = !shown;
    count.value = chosen.length + words.length > 0 ? `${tests.toLocaleString("en")} shown` : "";
  }

  for (const button of buttons) {
    button.addEventListener("click", () => {
      button.ariaPressed = String(button.ariaPressed !== "true");
      apply();
    });
  }
  field.addEventListener("input", apply);
  toolbar.hidden = false;
}

/** @param {Element} bar */
function addTabs(bar) {
  const tabs = [...bar.querySelectorAll("button")];
  const panels = [...(bar.parentElement?.children ?? [])].slice(1);
  /** @param {string} value */
  function select(value) {
    for (const tab of tabs) {
      const isSelected = tab.value === value;
      Object.assign(tab, { ariaSelected: String(isSelected), tabIndex: isSelected ? 0 : -1 });
      panels[Number(tab.value)].toggleAttribute("data-closed", !isSelected);
    }
  }
  for (const [index, tab] of tabs.entries()) {
    tab.addEventListener("click", () => select(tab.value));
    tab.addEventListener("keydown", ({ key }) => {
      if (key !== "ArrowLeft" && key !== "ArrowRight") return;
      const next = tabs[(index + (key === "ArrowLeft" ? tabs.length - 1 : 1)) % tabs.length];
      select(next.value);
      next.focus();
    });
  }
  addEventListener("hashchange", () => {
    const position = panels.findIndex((panel) => panel.querySelector(":target"));
    if (position < 0) return;
    select(String(position));
    document.querySelector(":target")?.scrollIntoView();
  });
  select("0");
  bar.removeAttribute("hidden");
}

function addLightbox() {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.addEventListener("click", () => dialog.close());
  for (const image of document.querySelectorAll("figure > img, figure > svg")) {
    const open = () => {
      const figure = /** @type {HTMLElement} */ (image.parentElement?.cloneNode(true));
      figure.firstElementChild?.removeAttribute("tabindex");
      figure.removeAttribute("class");
      figure.lastElementChild?.removeAttribute("hidden");
      dialog.replaceChildren(figure);
      dialog.ariaLabel = figure.textContent;
      dialog.showModal();
    };
    image.setAttribute("tabindex", "0");
    image.addEventListener("click", open);
    image.addEventListener("keydown", (event) => {
      if (event instanceof KeyboardEvent && event.key === "Enter") open();
    });
  }
}
