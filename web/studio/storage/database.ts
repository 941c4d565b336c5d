// The projects in the browser's IndexedDB. docs/studio.md describes the format and its version.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import type { Changes, Description, Files } from "../project";

export const STORAGE_VERSION = 1;

/** Which opening of a project wrote to it last, and how many edits that one had made. */
export interface Stamp {
  writer: string;
  count: number;
}

/** What can change without counting as an edit. */
export interface Notes {
  /** A PNG. */
  picture?: Uint8Array;
  deletedAt?: number | undefined;
  /** A real folder, and a checksum of each file as it was when the two last agreed. */
  folder?: { handle: FileSystemDirectoryHandle; agreed: Map<string, string> } | undefined;
}

export interface Entry extends Description, Notes {
  id: string;
  stamp: Stamp;
  editedAt: number;
}

export interface Edit extends Description {
  id: string;
  /** What was stored when the writer read the project. A new project has none. */
  base: Stamp | undefined;
  stamp: Stamp;
  changes: Changes;
}

type FileStore = { key: [owner: string, path: string]; value: { path: string; bytes: Uint8Array } };

interface Schema extends DBSchema {
  projects: { key: string; value: Entry };
  files: FileStore;
  saves: FileStore;
}

let opened: Promise<IDBPDatabase<Schema>> | undefined;

async function database(): Promise<IDBPDatabase<Schema>> {
  opened ??= openDB<Schema>("kabe-studio", STORAGE_VERSION, {
    upgrade(db) {
      db.createObjectStore("projects", { keyPath: "id" });
      db.createObjectStore("files");
      db.createObjectStore("saves");
    },
    blocking() {
      void opened?.then((db) => db.close());
      opened = undefined;
    },
    terminated() {
      opened = undefined;
    },
  });
  return opened.catch((error: unknown) => {
    opened = undefined;
    throw error;
  });
}

const ownedBy = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);
const toFiles = (rows: FileStore["value"][]): Files =>
  new Map(rows.map(({ path, bytes }) => [path, bytes]));

export const sameStamp = (a?: Stamp, b?: Stamp): boolean =>
  a?.writer === b?.writer && a?.count === b?.count;

export async function readEntries(): Promise<Entry[]> {
  return (await database()).getAll("projects");
}

export async function readEntry(id: string): Promise<Entry | undefined> {
  return (await database()).get("projects", id);
}

export async function readProject(id: string): Promise<[Entry, Files] | undefined> {
  const transaction = (await database()).transaction(["projects", "files"]);
  const entry = await transaction.objectStore("projects").get(id);
  return entry && [entry, toFiles(await transaction.objectStore("files").getAll(ownedBy(id)))];
}

/** Stores all of an edit or none. False if another writer has changed the project meanwhile. */
export async function commit({ changes, base, ...edit }: Edit): Promise<boolean> {
  const transaction = (await database()).transaction(["projects", "files"], "readwrite");
  const [projects, files] = [transaction.objectStore("projects"), transaction.objectStore("files")];
  const write = async (): Promise<boolean> => {
    const stored = await projects.get(edit.id);
    const isOwn = stored?.stamp.writer === edit.stamp.writer;
    if (isOwn && stored.stamp.count >= edit.stamp.count) return true;
    if (!isOwn && !sameStamp(stored?.stamp, base)) return false;
    await Promise.all([
      ...[...changes].map(([path, bytes]) =>
        bytes ? files.put({ path, bytes }, [edit.id, path]) : files.delete([edit.id, path]),
      ),
      projects.put({ ...stored, ...edit, editedAt: Date.now(), deletedAt: undefined }),
    ]);
    return true;
  };
  return (await Promise.all([write(), transaction.done]))[0];
}

export async function annotate(id: string, notes: Notes): Promise<void> {
  const transaction = (await database()).transaction("projects", "readwrite");
  const write = async (): Promise<void> => {
    const stored = await transaction.store.get(id);
    if (stored) await transaction.store.put({ ...stored, ...notes });
  };
  await Promise.all([write(), transaction.done]);
}

export async function destroy(id: string): Promise<void> {
  const transaction = (await database()).transaction(["projects", "files", "saves"], "readwrite");
  await Promise.all([
    transaction.objectStore("projects").delete(id),
    transaction.objectStore("files").delete(ownedBy(id)),
    transaction.objectStore("saves").delete(ownedBy(id)),
    transaction.done,
  ]);
}

export async function readSaves(owner: string): Promise<Files> {
  return toFiles(await (await database()).getAll("saves", ownedBy(owner)));
}

export async function writeSaves(owner: string, saves: Files): Promise<void> {
  const transaction = (await database()).transaction("saves", "readwrite");
  const writes = [...saves].map(([path, bytes]) =>
    transaction.store.put({ path, bytes }, [owner, path]),
  );
  await Promise.all([...writes, transaction.done]);
}
