// The top of an execution: what is wrong with the input, the verdict and the labels.

import type { Returned } from "../../../wasm/js/generated/types.js";
import { link, type TestsAddress, testsOf } from "../address.js";
import { badge, element, fill, formatNumber, formatRate, formatTime, icon } from "../element.js";
import { say } from "../language.js";
import type { ExecutionSource, TracedSource } from "../source.js";

export function summary(source: ExecutionSource, changes?: Promise<Returned.ChangeSummary | null>): HTMLElement {
  const { id, name, labels, counts, startedAt, zoneAssumed, duration, notices } = source.summary;
  const time = startedAt && formatTime(startedAt, "long");
  const started = time && zoneAssumed ? say("{time} (zone assumed)", { time }) : time;
  const facts = [labels.release, labels.environment, labels.branch, labels.commit?.slice(0, 12), started, duration];
  const rate = element(
    "p",
    { class: "rate" },
    element("b", {}, formatRate(counts.passRate)),
    element(
      "small",
      {},
      " ",
      say("{passed} of {executed} passing", {
        passed: formatNumber(counts.passed),
        executed: formatNumber(counts.executed),
      }),
    ),
  );
  const verdict = badge(source.summary.badge);
  return element(
    "div",
    { class: "summary" },
    ...notices.map(notice),
    element(
      "div",
      { class: "verdict" },
      element(
        "div",
        {},
        element("div", { class: "named" }, element("h1", {}, name), verdict),
        element("ul", { class: "facts" }, ...facts.map((fact) => fact && element("li", {}, fact))),
      ),
      element(
        "div",
        { class: "tools" },
        ...(changes ? historyLinks(id, changes) : []),
        source.requirements && requirementsLink(id, source.requirements, verdict),
        element(
          "a",
          { class: "button quiet", href: link({ ...testsOf(id), files: true }) },
          icon("file"),
          say("Log and files"),
        ),
        ...source.tools(),
      ),
      rate,
    ),
  );
}

/** They show once it is known that there are other executions. The first then says what changed. */
function historyLinks(id: string, changes: Promise<Returned.ChangeSummary | null>): HTMLElement[] {
  const to = (page: TestsAddress["page"], shape: string, label: string) =>
    element("a", { class: "button quiet", href: link({ ...testsOf(id), page }), hidden: true }, icon(shape), label);
  const [compared, history] = [to("changes", "compare", say("Changes")), to("history", "clock", say("History"))];
  void changes.then((found) => {
    if (!found) return;
    history.hidden = false;
    if (!found.baseline) return;
    fill(compared, icon("compare"), element("span", { title: found.badge.label }, found.badge.label)).hidden = false;
    compared.classList.add("changes", found.badge.class);
  });
  return [compared, history];
}

/** Once they are known, it says how many are verified, and `verdict` becomes the verdict with the requirements. */
function requirementsLink(id: string, source: TracedSource, verdict: HTMLElement): HTMLElement {
  const href = link({ ...testsOf(id), requirements: {} });
  const made = element("a", { class: "button quiet link", href }, icon("checklist"), say("Requirements"));
  source.verification().then(
    (found) => {
      if (!found) return;
      fill(made, icon("checklist"), found.text);
      verdict.replaceWith(badge(found.badge));
    },
    // The page that it leads to shows the error.
    () => {},
  );
  return made;
}

/** A few lines show at once. More would push the failures out of view, so they open on demand. */
function notice({ class: tone, title, lines }: Returned.Notice): HTMLElement {
  if (lines.length === 0) return element("p", { class: `caution ${tone}` }, title);
  const list = element(
    "ul",
    { tabindex: lines.length > 3 && 0 },
    ...lines.slice(0, 1000).map((line) => element("li", {}, line)),
  );
  const heading = element("summary", {}, title, lines.length > 1 && ` (${formatNumber(lines.length)})`);
  return element("details", { class: `caution ${tone}`, open: lines.length <= 3 }, heading, list);
}
