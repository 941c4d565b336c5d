// Keeps a project and a real folder the same, in browsers that can open one. What another program
// has written there is never overwritten: if both sides changed a file, both versions are kept.
import { type Changes, type Files, folderOf, freeName, nameOf } from "../project";
import { whenQuiet } from "../signal";
import { type Folder, checkSize, listFolder } from "../transfer/incoming";
import { toast } from "../ui/popups";
import { t } from "../words";
import { annotate, readEntry } from "./library";
import type { OpenProject } from "./open_project";

const picker = window as { showDirectoryPicker?: (options: { mode: string }) => Promise<Folder> };
const WRITING = { mode: "readwrite" };

export const canOpenFolders = (): boolean => Boolean(picker.showDirectoryPicker);

export async function pickFolder(): Promise<Folder | undefined> {
  try {
    return await picker.showDirectoryPicker?.(WRITING);
  } catch (error) {
    if (error instanceof DOMException && error.name === "AbortError") return undefined;
    throw error;
  }
}

async function writeFile(root: FileSystemDirectoryHandle, path: string, bytes?: Uint8Array) {
  let folder = root;
  for (const name of path.split("/").slice(0, -1))
    folder = await folder.getDirectoryHandle(name, { create: true });
  if (!bytes) return folder.removeEntry(nameOf(path));
  const stream = await (
    await folder.getFileHandle(nameOf(path), { create: true })
  ).createWritable();
  await stream.write(bytes as BufferSource);
  await stream.close();
}

const sums = new WeakMap<Uint8Array, string>();

async function checksum(bytes: Uint8Array | undefined): Promise<string | undefined> {
  if (!bytes) return undefined;
  if (!sums.has(bytes))
    sums.set(
      bytes,
      new Uint32Array(await crypto.subtle.digest("SHA-1", bytes as BufferSource)).join(),
    );
  return sums.get(bytes);
}

/** From now on the project is kept in the folder, which holds these files. */
export async function linkFolder(id: string, handle: Folder, files: Files): Promise<void> {
  const agreed = new Map<string, string>();
  for (const [path, bytes] of files) agreed.set(path, (await checksum(bytes)) ?? "");
  await annotate(id, { folder: { handle, agreed } });
}

function spareName(path: string, files: Files): string {
  const [, stem = "", ending = ""] = /^(.[^.]*)(.*)$/s.exec(nameOf(path)) ?? [];
  const stems = [...files.keys()].map((other) => other.slice(0, other.length - ending.length));
  return freeName(`${folderOf(path)}${stem}-studio`, stems) + ending;
}

export class FolderLink {
  /** False until the user has allowed it in this visit, and after a failure. */
  isWorking = false;
  private readonly seen = new Map<string, { version: string; bytes: Uint8Array }>();

  constructor(
    private readonly project: OpenProject,
    readonly handle: Folder,
    private readonly onChange: () => void,
    until: AbortSignal,
  ) {
    const id = project.id;
    // A project that has had to become a copy leaves the folder to the original.
    const sync = () => void (project.id === id && this.sync());
    const timer = setInterval(() => document.hidden || sync(), 1000);
    project.changed.listen(whenQuiet(200, sync, until), until);
    until.addEventListener("abort", () => {
      clearInterval(timer);
      sync();
    });
  }

  static async of(project: OpenProject, onChange: () => void, until: AbortSignal) {
    const handle = (await readEntry(project.id))?.folder?.handle as Folder | undefined;
    const link = handle && new FolderLink(project, handle, onChange, until);
    if (link) link.isWorking = (await handle.queryPermission(WRITING)) === "granted";
    return link;
  }

  async allow(): Promise<void> {
    this.isWorking = (await this.handle.requestPermission(WRITING)) === "granted";
    this.onChange();
    await this.sync();
  }

  /** The lock keeps two tabs, or two calls, from doing this at once. */
  private async sync(): Promise<void> {
    if (!this.isWorking) return;
    try {
      await navigator.locks.request(`kabe-folder-${this.project.id}`, () => this.reconcile());
    } catch (error) {
      this.isWorking = false;
      this.onChange();
      toast(t("The folder %s cannot be used: %s", this.handle.name, (error as Error).message));
    }
  }

  private async readDisk(): Promise<Files> {
    const files: Files = new Map();
    const listed = await listFolder(this.handle);
    checkSize(listed, this.handle.name);
    for (const [path, file] of listed) {
      const version = `${file.lastModified} ${file.size}`;
      let known = this.seen.get(path);
      if (known?.version !== version)
        known = { version, bytes: new Uint8Array(await file.arrayBuffer()) };
      this.seen.set(path, known);
      files.set(path, known.bytes);
    }
    return files;
  }

  private async reconcile(): Promise<void> {
    await this.project.refresh();
    const before = (await readEntry(this.project.id))?.folder?.agreed;
    if (!before) return;
    const [disk, agreed] = [await this.readDisk(), new Map(before)];
    for (const path of new Set([...disk.keys(), ...this.project.files.keys(), ...before.keys()])) {
      const sum = await this.reconcileFile(path, disk.get(path), before.get(path));
      if (sum) agreed.set(path, sum);
      else agreed.delete(path);
    }
    if ([...agreed].join() !== [...before].join())
      await annotate(this.project.id, { folder: { handle: this.handle, agreed } });
  }

  /** Gives the checksum that the two sides now agree on. */
  private async reconcileFile(path: string, theirs?: Uint8Array, agreed?: string) {
    const { files } = this.project;
    const ours = files.get(path);
    const [ourSum, theirSum] = [await checksum(ours), await checksum(theirs)];
    if (ourSum === theirSum) return ourSum;
    if (files.get(path) !== ours) return agreed; // The user has typed meanwhile.
    const isMain = path === this.project.description.main;
    if (theirSum === agreed || (!theirs && (isMain || ourSum !== agreed))) {
      await writeFile(this.handle, path, ours);
      this.seen.delete(path);
      return ourSum;
    }
    const changes: Changes = new Map([[path, theirs ?? null]]);
    if (ours && ourSum !== agreed) {
      const spare = spareName(path, files);
      changes.set(spare, ours);
      toast(
        t("%s changed both here and in the folder. The version from here is now %s.", path, spare),
      );
    }
    this.project.change(changes, true);
    return theirSum;
  }
}
