// What a project is: a name, some files, and the one among them that starts the game.

/** Paths have `/` between their parts, and start from the project's folder. */
export type Files = Map<string, Uint8Array>;
/** A null removes the file. */
export type Changes = Map<string, Uint8Array | null>;

export interface Description {
  name: string;
  /** A course holds a folder for each lesson, and has no main file. */
  kind: "game" | "course";
  main: string;
}

export interface Project extends Description {
  files: Files;
  /** What the game has saved with cartdata() and cstore(), named from Kabe's data folder. */
  saves?: Files;
}

export const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
/** With its last slash, or empty. */
export const folderOf = (path: string): string => path.slice(0, path.lastIndexOf("/") + 1);
export const stemOf = (path: string): string =>
  nameOf(path).replace(/(\.p8)?\.(lua|p8|png|rom|zip|txt)$/i, "");
export const isHidden = (path: string): boolean => /(^|\/)\./.test(path);
export const isCode = (path: string): boolean =>
  /\.(lua|p8)$/i.test(path) && nameOf(path).toLowerCase() !== "assets.p8" && !isHidden(path);

export const toBytes = (text: string): Uint8Array => new TextEncoder().encode(text);
export const toText = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

export function sameBytes(a?: Uint8Array | null, b?: Uint8Array | null): boolean {
  if (!a || !b || a === b) return (a ?? null) === (b ?? null);
  return a.length === b.length && a.every((byte, i) => byte === b[i]);
}

export function applyChanges(files: Files, changes: Changes): void {
  for (const [path, bytes] of changes) {
    if (bytes) files.set(path, bytes);
    else files.delete(path);
  }
}

/** The changes that turn `before` into `after`. */
export function difference(before: Files, after: Files): Changes {
  const paths = [...new Set([...before.keys(), ...after.keys()])];
  const changed = paths.filter((path) => !sameBytes(before.get(path), after.get(path)));
  return new Map(changed.map((path) => [path, after.get(path) ?? null]));
}

/** The files in a folder, named from it. The folder ends in a slash, or is empty. */
export function within(files: Files, folder: string): Files {
  const inside = [...files].filter(([path]) => path.startsWith(folder));
  return new Map(inside.map(([path, bytes]) => [path.slice(folder.length), bytes]));
}

/** The reverse of within(). */
export function under<T>(folder: string, files: Map<string, T>): Map<string, T> {
  return new Map([...files].map(([path, bytes]) => [folder + path, bytes]));
}

/** A name that every system accepts for a file or a folder. */
export function fileNameFor(name: string): string {
  const plain = name.replace(/[\p{Cc}\p{Cf}<>:"/\\|?*]+/gu, " ").replace(/^[\s.]+|[\s.]+$/g, "");
  return Array.from(plain).slice(0, 60).join("") || "game";
}

/** The name itself if it is free in either case, or else with the lowest number that is. */
export function freeName(name: string, taken: Iterable<string>): string {
  const lowered = new Set([...taken].map((other) => other.toLowerCase()));
  let free = name;
  for (let number = 2; lowered.has(free.toLowerCase()); number++) free = `${name} ${number}`;
  return free;
}
