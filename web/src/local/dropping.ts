// From a drop on the window to files with paths.

import type { PickedFile } from "../engine/messages.js";
import { say } from "../language.js";
import type { App } from "./app.js";

type Item = DataTransferItem & { getAsFileSystemHandle(): Promise<FileSystemHandle | null> };

/**
 * Chromium refuses a folder's entries to a page from `file://`. Its handles work there, but hide each name that Windows
 * forbids. A folder input is given every file, but takes one folder only. So it catches a single item, and handles do
 * the rest.
 */
const lacksEntries = location.protocol === "file:" && "getAsFileSystemHandle" in DataTransferItem.prototype;

const hiddenNames = say(
  'When several folders are dropped on a page from the disk, the browser hides files with one of " * : < > ? | in their names. To read those too, drop the folder that holds them all.',
);

export function acceptDrops(app: App): void {
  const catcher = app.pickers.folder;
  let depth = 0;
  const mark = (step: number) => (event: DragEvent) => {
    const transfer = event.dataTransfer;
    if (!transfer?.types.includes("Files")) return;
    // While a dialog asks for files, such as a key, only its own fields take them.
    if (document.querySelector("dialog[open] [type=file]")) {
      if (!(event.target instanceof HTMLInputElement && event.target.type === "file")) event.preventDefault();
      return;
    }
    const isDrop = event.type === "drop";
    const items = [...transfer.items].filter((item) => item.kind === "file") as Item[];
    const hasFolder = isDrop && items.some((item) => item.webkitGetAsEntry()?.isDirectory);
    depth = isDrop ? 0 : Math.max(0, depth + step);
    document.body.classList.toggle("dragging", depth > 0);
    const catches = lacksEntries && items.length === 1 && depth > 0;
    // The input takes a drop after this event, and has to be there until then.
    if (isDrop) setTimeout(() => Object.assign(catcher, { hidden: true }));
    else catcher.hidden = !catches;
    if (event.target === catcher && (hasFolder || !isDrop)) return;
    event.preventDefault();
    if (!isDrop) return;
    // A drop's items can be had only during its event, so this comes before any wait.
    const files = Promise.all(items.map(filesOf)).then((tops) => tops.flat());
    void app.take(files, lacksEntries && hasFolder ? hiddenNames : undefined);
  };
  addEventListener("dragenter", mark(1));
  addEventListener("dragleave", mark(-1));
  addEventListener("dragover", mark(0));
  addEventListener("drop", mark(0));
}

async function filesOf(item: Item): Promise<PickedFile[]> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!entry?.isDirectory) return file ? [{ path: file.name, blob: file }] : [];
  const handle = lacksEntries && (await item.getAsFileSystemHandle());
  const files = await (handle ? belowHandle(handle, entry.name) : belowEntry(entry));
  // An empty folder is a shard that left no results, which the core can say only of a folder that it sees.
  return files.length > 0 ? files : [{ path: `${entry.name}/.DS_Store`, blob: new Blob() }];
}

async function belowEntry(entry: FileSystemEntry): Promise<PickedFile[]> {
  if (entry.isFile) {
    const blob = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [{ path: entry.fullPath.slice(1), blob }];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const entries: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return (await Promise.all(entries.map(belowEntry))).flat();
    entries.push(...batch);
  }
}

async function belowHandle(handle: FileSystemHandle, path: string): Promise<PickedFile[]> {
  if (handle.kind === "file") return [{ path, blob: await (handle as FileSystemFileHandle).getFile() }];
  const children: FileSystemHandle[] = [];
  for await (const child of (handle as FileSystemDirectoryHandle).values()) children.push(child);
  return (await Promise.all(children.map((child) => belowHandle(child, `${path}/${child.name}`)))).flat();
}
