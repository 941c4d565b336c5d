// A tab can close before IndexedDB has finished a write. So each edit first goes to localStorage,
// which takes it at once, and stays there until the database has it.
import { strFromU8, strToU8 } from "fflate";
import { type Edit, STORAGE_VERSION } from "./database";
import { localKeys, readLocal, writeLocal } from "./local";

const PREFIX = `journal.${STORAGE_VERSION}.`;
const MOST_BYTES = 2 << 20;

type Written = Omit<Edit, "changes"> & { changes: [path: string, latin1: string | null][] };

/** Returns whether the edit is now safe. */
export function noteEdit(edit: Edit): boolean {
  const changes = [...edit.changes];
  if (changes.reduce((sum, [, bytes]) => sum + (bytes?.length ?? 0), 0) > MOST_BYTES) return false;
  const written: Written = {
    ...edit,
    changes: changes.map(([path, bytes]) => [path, bytes && strFromU8(bytes, true)]),
  };
  return writeLocal(PREFIX + edit.stamp.writer, JSON.stringify(written));
}

export function forgetEdit(writer: string): void {
  writeLocal(PREFIX + writer, null);
}

export function notedEdits(): Edit[] {
  return localKeys(PREFIX).flatMap((key) => {
    try {
      const written = JSON.parse(readLocal(key) ?? "") as Written;
      const changes = written.changes.map(
        ([path, text]) => [path, text === null ? null : strToU8(text, true)] as const,
      );
      return [{ ...written, changes: new Map(changes) }];
    } catch {
      return [];
    }
  });
}
