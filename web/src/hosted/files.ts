// Attachments: as the links of a document, and as the folders that they were published in.

import { type Child, element, fill, formatTenths, formatTime, icon } from "../element.js";
import { say, sayCount } from "../language.js";
import type { Page } from "../source.js";
import { intercept, player } from "../views/document.js";
import { openLightbox } from "../views/lightbox.js";
import { menuButton } from "../views/menu.js";
import { route } from "./api.js";
import type { AppContext } from "./context.js";

import type { Card, Files, StoredFile } from "./records.js";

const newTab = { target: "_blank", rel: "noreferrer" };

export function attach(anchor: HTMLAnchorElement, file: StoredFile): void {
  linkToFile(anchor, file);
  if (file.opens === "video") anchor.before(player(file.url, file.name));
  if (file.opens === "image") {
    const image = element("img", { src: file.url, alt: "", loading: "lazy" });
    anchor.before(element("figure", {}, image, element("figcaption", { hidden: true }, file.name)));
  }
}

/** What the app adds to the execution's page: a notice of expiry, the file tree, and links to the log and reports. */
export async function pageExtras(
  { api }: AppContext,
  card: Card,
): Promise<Pick<Page, "preface" | "appendix" | "tools">> {
  const base = ["executions", card.id];
  const files = card.attachmentsExpiredAt ? undefined : await api.get<Files>([...base, "files"]);
  const [attachments, wholeLog] = [card.attachmentsExpiredAt, card.logExpiredAt].map(
    (time) => time && formatTime(time, "short"),
  );
  const expired = [
    attachments && say("The attachments expired on {date}.", { date: attachments }),
    wholeLog && say("The log expired on {date}.", { date: wholeLog }),
  ].filter(Boolean);
  const notice = element("div", { class: "notice n" }, element("p", {}, element("strong", {}, expired.join(" "))));
  const hasFiles = files && files.items.length > 0;
  const log = element("a", { class: "button", href: route([...base, "log"]), ...newTab }, say("Whole log"));
  return {
    preface: expired.length > 0 ? notice : undefined,
    appendix: hasFiles
      ? element("div", { class: "folders" }, element("h2", {}, say("All files")), tree(files, files.items, ""))
      : undefined,
    tools: [card.hasLog && !card.logExpiredAt && log, files && reportOpener(files)],
  };
}

function reportOpener({ reports }: Files): Child {
  const label = [say("Open report"), icon(reports.length > 1 ? "down" : "out")];
  if (reports.length <= 1)
    return reports[0] && element("a", { class: "button", href: reports[0].url, ...newTab }, ...label);
  return menuButton(label, { class: "reports" }, () =>
    reports.map(({ folder, url }) => [
      folder || "index.html",
      say("In a new tab"),
      () => open(url, "_blank", "noreferrer"),
    ]),
  );
}

/** `files` are those below `folder`, which ends in a slash. A folder's lines are made when it is first opened. */
function tree(all: Files, files: StoredFile[], folder: string): HTMLElement {
  const below = Map.groupBy(files, ({ path }) => path.slice(folder.length, path.indexOf("/", folder.length) + 1));
  const own = (below.get("") ?? []).sort((a, b) => inOrder(a.path, b.path));
  below.delete("");
  const folders = [...below].sort(([a], [b]) => inOrder(a, b));
  const lines = folders.map(([name, inside]) => {
    const details = element(
      "details",
      {},
      element(
        "summary",
        {},
        icon("folder"),
        element("span", {}, name.slice(0, -1)),
        element("small", {}, sayCount(inside.length, "{count} file", "{count} files")),
      ),
    );
    details.addEventListener("toggle", () => details.append(tree(all, inside, folder + name)), { once: true });
    details.open = below.size === 1 && own.length === 0;
    const report = all.reports.find((one) => `${one.folder}/` === folder + name);
    return element(
      "li",
      {},
      details,
      report && element("a", { class: "report", href: report.url, ...newTab }, say("Open report")),
    );
  });
  const media = own.filter(({ opens }) => opens === "image" || opens === "video");
  const list = element("ul", {}, ...lines);
  for (const file of own) list.append(line(file, media));
  return list;
}

function line(file: StoredFile, media: StoredFile[]): HTMLElement {
  const anchor = linkToFile(element("a"), file);
  const slide = ({ path, url, opens }: StoredFile) => ({
    caption: path,
    draw: () => (opens === "video" ? player(url, path) : element("img", { src: url, alt: path })),
  });
  if (file.opens === "image" || file.opens === "video")
    intercept(anchor, () => openLightbox(media.map(slide), media.indexOf(file)));
  const symbol = { image: "image", video: "play", page: "out", download: "file" }[file.opens];
  const name = element("span", {}, file.path.slice(file.path.lastIndexOf("/") + 1));
  return element("li", {}, fill(anchor, icon(symbol), name, element("small", {}, size(file.size))));
}

/**
 * Points `anchor` at the file. With `download`, a file that has just expired fails as a download instead of replacing
 * the app with an error page.
 */
function linkToFile(anchor: HTMLAnchorElement, { url, opens }: StoredFile): HTMLAnchorElement {
  return Object.assign(anchor, { href: url }, opens === "page" ? newTab : { download: "" });
}

const inOrder = new Intl.Collator("en", { numeric: true }).compare;

function size(bytes: number): string {
  if (bytes < 1024) return `${bytes} B`;
  return bytes < 2 ** 20 ? `${formatTenths(bytes / 2 ** 10)} KiB` : `${formatTenths(bytes / 2 ** 20)} MiB`;
}
