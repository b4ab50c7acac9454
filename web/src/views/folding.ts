// Folds a document's steps and turns its attempts into tabs. The core writes both open.

export function addFolding(body: HTMLElement): void {
  for (const step of body.querySelectorAll<HTMLDetailsElement>("details[data-fold]")) step.open = false;
  for (const bar of body.querySelectorAll<HTMLElement>(".tabs > [role=tablist]")) addTabs(bar);
}

/** Selects the tab whose panel holds `target`, if that is hidden. */
export function reveal(target: HTMLElement): void {
  const panel = target.closest("[role=tabpanel][data-closed]");
  const [bar, ...panels] = panel?.parentElement?.children ?? [];
  if (panel) bar.querySelector<HTMLElement>(`[value="${panels.indexOf(panel)}"]`)?.click();
}

function addTabs(bar: HTMLElement): void {
  const tabs = [...bar.querySelectorAll("button")];
  const panels = [...(bar.parentElement?.children ?? [])].slice(1);
  const select = (value: string) => {
    for (const tab of tabs) {
      const isSelected = tab.value === value;
      Object.assign(tab, { ariaSelected: `${isSelected}`, tabIndex: isSelected ? 0 : -1 });
      panels[Number(tab.value)].toggleAttribute("data-closed", !isSelected);
    }
  };
  for (const [index, tab] of tabs.entries()) {
    tab.addEventListener("click", () => select(tab.value));
    tab.addEventListener("keydown", (event) => {
      if (event.key !== "ArrowLeft" && event.key !== "ArrowRight") return;
      event.stopPropagation();
      const next = tabs[(index + (event.key === "ArrowLeft" ? tabs.length - 1 : 1)) % tabs.length];
      select(next.value);
      next.focus();
    });
  }
  select("0");
  bar.hidden = false;
}
