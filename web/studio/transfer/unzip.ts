// Reads a zip within limits. It runs in a worker, so it gives causes and the page words them.
import { unzipSync } from "fflate";
import { type Files, toBytes } from "../project";

export const PROJECT_LIMITS = { bytes: 32 << 20, files: 2000 };
/** For a whole class, and for all of one person's work. */
export const WIDE_LIMITS = { bytes: 256 << 20, files: 10000 };
/** The zip of all of someone's work has this file at its top. */
export const BACKUP_LIST = "kabe-studio.json";
const LONGEST_PATH = 400; // bytes

export type Unzipped =
  { files: Files } | { isDamaged: true } | { exceeds: typeof PROJECT_LIMITS } | { badPath: string };

/** What systems and tools leave in folders. */
export const isLitter = (path: string): boolean =>
  /(^|\/)(\.|__MACOSX\/|node_modules\/|(thumbs\.db|desktop\.ini)$)|\.crswap$/i.test(path);

/** Whether a path stays inside its folder, and can be a file's. */
export function isSafePath(path: string): boolean {
  const parts = path.split("/");
  const climbs = /^[a-z]:/i.test(path) || parts.some((part) => part === "" || part === "..");
  return !climbs && !/[\p{Cc}\\]/u.test(path) && toBytes(path).length <= LONGEST_PATH;
}

const tidy = (name: string): string =>
  name
    .replaceAll("\\", "/")
    .replace(/^(\.\/)+/, "")
    .normalize();

export function unzip(zip: Uint8Array): Unzipped {
  const wanted = (name: string) => !tidy(name).endsWith("/") && tidy(name) && !isLitter(tidy(name));
  const listed: { name: string; size: number; originalSize: number }[] = [];
  try {
    // The first pass unpacks nothing.
    unzipSync(zip, { filter: (entry) => listed.push(entry) < 0 });
    const unsafe = listed.find(({ name }) => !isSafePath(tidy(name).replace(/\/$/, "") || "_"));
    if (unsafe) return { badPath: unsafe.name };
    const sizes = listed
      .filter(({ name }) => wanted(name))
      .map((e) => Math.max(e.size, e.originalSize));
    const limits = listed.some(({ name }) => name === BACKUP_LIST) ? WIDE_LIMITS : PROJECT_LIMITS;
    if (sizes.length > limits.files || sizes.reduce((a, b) => a + b, 0) > limits.bytes)
      return { exceeds: limits };
    const entries = Object.entries(unzipSync(zip, { filter: ({ name }) => Boolean(wanted(name)) }));
    return { files: new Map(entries.map(([name, bytes]) => [tidy(name), bytes])) };
  } catch {
    return { isDamaged: true };
  }
}
