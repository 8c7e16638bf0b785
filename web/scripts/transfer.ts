// What a drop or a paste brings. The browser hands it out only while its event is being handled.

/** A folder has `list`, and a file has `open`. */
interface Entry {
  name: string;
  list?(): Promise<Entry[]>;
  open?(): Promise<File>;
}

interface Brought {
  text: string;
  entries: Entry[];
}

function fromEntry(entry: FileSystemEntry): Entry {
  const { name } = entry;
  if (entry.isFile) return { name, open: () => new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)) };
  async function list(): Promise<Entry[]> {
    const entries: Entry[] = [];
    // The browser lists a hundred entries at a time.
    for (const reader = (entry as FileSystemDirectoryEntry).createReader(); ; ) {
      const some = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
      if (some.length === 0) return entries;
      for (const member of some) entries.push(fromEntry(member));
    }
  }
  return { name, list };
}

async function listHandle(folder: FileSystemDirectoryHandle | null): Promise<Entry[]> {
  if (!folder) throw new Error("the browser does not open it");
  const entries: Entry[] = [];
  for await (const [name, handle] of folder as AsyncIterable<[string, FileSystemFileHandle | FileSystemDirectoryHandle]>) {
    entries.push(handle.kind === "file" ? { name, open: () => handle.getFile() } : { name, list: () => listHandle(handle) });
  }
  return entries;
}

type Item = DataTransferItem & { getAsFileSystemHandle?(): Promise<FileSystemDirectoryHandle | null> };

function fromItem(item: Item): Entry[] {
  const entry = item.webkitGetAsEntry();
  if (!entry?.isDirectory) {
    const file = item.getAsFile();
    return file ? [{ name: file.name, open: () => Promise.resolve(file) }] : [];
  }
  // Chromium cannot list an entry in a page from the disk. Elsewhere entries are better, as it gives no handles for system folders.
  const handle = location.protocol === "file:" && item.getAsFileSystemHandle?.();
  return [handle ? { name: entry.name, list: () => handle.then(listHandle) } : fromEntry(entry)];
}

export const takeTransfer = (transfer: DataTransfer): Brought => ({
  text: transfer.getData("text/plain"),
  entries: Array.from(transfer.items).flatMap(fromItem),
});

/** Keeps what is pasted or dropped until the page is `shown`. Otherwise a paste is lost, and the browser opens a dropped file. */
export async function broughtBefore(shown: Promise<void>): Promise<Brought[]> {
  const brought: Brought[] = [];
  const waiting = new AbortController();
  for (const type of ["dragover", "drop", "paste"] as const) {
    const keep = (event: DragEvent | ClipboardEvent) => {
      const transfer = "clipboardData" in event ? event.clipboardData : event.dataTransfer;
      if (!transfer || (type !== "paste" && !transfer.types.includes("Files"))) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      if (type !== "dragover") brought.push(takeTransfer(transfer));
    };
    addEventListener(type, keep, { capture: true, signal: waiting.signal });
  }
  await shown;
  waiting.abort();
  return brought;
}
