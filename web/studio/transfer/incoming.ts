// Reading what the user drops or picks, within limits.
import { withHelper } from "../engine/engines";
import { type Files, folderOf } from "../project";
import { Refusal, t } from "../words";
import { PROJECT_LIMITS, WIDE_LIMITS, isLitter, isSafePath } from "./unzip";

export type Picked = Map<string, File>;

function tooLarge(name: string, { bytes, files } = PROJECT_LIMITS): Refusal {
  return new Refusal(
    t("%s is too large. The limit is %d MiB in %d files.", name, bytes >> 20, files),
  );
}

function unsafe(name: string, path: string): Refusal {
  return new Refusal(
    t(
      "%s was not opened: the name “%s” leads out of its folder, or cannot be a file's.",
      name,
      path,
    ),
  );
}

export function checkSize(picked: Picked, name: string, limits = PROJECT_LIMITS): void {
  const size = [...picked.values()].reduce((sum, file) => sum + file.size, 0);
  if (picked.size > limits.files || size > limits.bytes) throw tooLarge(name, limits);
}

async function* entriesOf(folder: FileSystemDirectoryEntry): AsyncGenerator<FileSystemEntry> {
  const reader = folder.createReader();
  for (;;) {
    const some = await new Promise<FileSystemEntry[]>((done, fail) =>
      reader.readEntries(done, fail),
    );
    if (some.length === 0) return;
    yield* some;
  }
}

async function gather(entry: FileSystemEntry, picked: Picked): Promise<void> {
  const path = entry.fullPath.slice(1);
  if (isLitter(entry.isFile ? path : `${path}/`)) return;
  if (entry.isFile)
    picked.set(
      path,
      await new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail)),
    );
  else
    for await (const inner of entriesOf(entry as FileSystemDirectoryEntry))
      await gather(inner, picked);
  if (picked.size > WIDE_LIMITS.files) throw tooLarge(path.split("/")[0] ?? path, WIDE_LIMITS);
}

/** The parts of the File System Access API that TypeScript does not declare. */
export type Folder = FileSystemDirectoryHandle & {
  values(): AsyncIterable<FileSystemFileHandle | Folder>;
  queryPermission(options: { mode: string }): Promise<string>;
  requestPermission(options: { mode: string }): Promise<string>;
};
type DroppedItem = DataTransferItem & { getAsFileSystemHandle?(): Promise<Folder> };

/** Adds a folder's files, with `start` before each path. */
export async function listFolder(
  folder: Folder,
  start = "",
  picked: Picked = new Map(),
): Promise<Picked> {
  for await (const entry of folder.values()) {
    const path = start + entry.name;
    if (isLitter(entry.kind === "file" ? path : `${path}/`)) continue;
    if (entry.kind === "file") picked.set(path, await entry.getFile());
    else await listFolder(entry, `${path}/`, picked);
    if (picked.size > WIDE_LIMITS.files) throw tooLarge(folder.name, WIDE_LIMITS);
  }
  return picked;
}

/** Call it during the drop event, after which the browser takes the files away. */
export async function dropped(transfer: DataTransfer): Promise<Picked> {
  const picked: Picked = new Map();
  const items = [...transfer.items].map((item: DroppedItem) => {
    const entry = item.webkitGetAsEntry();
    // In a page that was opened from a file, Chrome cannot read an entry, but can read a handle.
    const handle = entry?.isDirectory && isSecureContext && item.getAsFileSystemHandle?.();
    return { entry, handle, file: item.getAsFile() };
  });
  for (const { entry, handle, file } of items) {
    if (entry && handle) await listFolder(await handle, `${entry.name}/`, picked);
    else if (entry?.isDirectory) await gather(entry, picked);
    else if (file) picked.set(file.name, file);
  }
  return picked;
}

/** It stays pending if the user cancels. */
export function pickFiles(wholeFolder = false): Promise<Picked> {
  const input = document.createElement("input");
  Object.assign(input, { type: "file", multiple: true, webkitdirectory: wholeFolder });
  input.click();
  return new Promise((resolve) => {
    input.addEventListener("change", () => {
      const files = [...(input.files ?? [])].map(
        (f) => [f.webkitRelativePath || f.name, f] as const,
      );
      resolve(new Map(files.filter(([path]) => !isLitter(path))));
    });
  });
}

export async function readPicked(picked: Picked, limits = PROJECT_LIMITS): Promise<Files> {
  const name = picked.keys().next().value?.split("/")[0] ?? "";
  // A lone zip is judged by what it holds.
  checkSize(picked, name, picked.size === 1 && /\.zip$/i.test(name) ? WIDE_LIMITS : limits);
  const files: Files = new Map();
  for (const [path, file] of picked) {
    if (!isSafePath(path)) throw unsafe(name, path);
    files.set(path.normalize(), new Uint8Array(await file.arrayBuffer()));
  }
  return files;
}

export const isZip = (bytes: Uint8Array): boolean =>
  bytes[0] === 0x50 && bytes[1] === 0x4b && (bytes[2] ?? 9) < 9;

/** A name that is both a file's and a folder's. */
function clash(files: Files): string | undefined {
  for (const path of files.keys())
    for (let folder = folderOf(path); folder; folder = folderOf(folder.slice(0, -1)))
      if (files.has(folder.slice(0, -1))) return folder;
  return undefined;
}

export async function readZip(name: string, zip: Uint8Array): Promise<Files> {
  const result = await withHelper((worker) => worker.call("unzip", zip));
  if ("badPath" in result) throw unsafe(name, result.badPath);
  if ("exceeds" in result) throw tooLarge(name, result.exceeds);
  if ("isDamaged" in result)
    throw new Refusal(
      t("%s cannot be unpacked. It is damaged, cut short or has a password.", name),
    );
  const both = clash(result.files);
  if (both) throw unsafe(name, both);
  return result.files;
}
