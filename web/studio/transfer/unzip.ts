// Reads a zip within limits. It runs in a worker, so it gives causes and the page words them.
import { unzipSync } from "fflate";
import type { Files } from "../project";

export const MOST_BYTES = 32 << 20;
export const MOST_FILES = 2000;
const LONGEST_PATH = 200;

export type Unzipped = { files: Files } | { fault: "large" | "damaged" } | { badPath: string };

/** What systems and tools leave in folders. */
export const isLitter = (path: string): boolean =>
  /(^|\/)(\.|__MACOSX\/|node_modules\/|(thumbs\.db|desktop\.ini)$)|\.crswap$/i.test(path);

/** Whether a path stays inside its folder, and can be a file's. */
export function isSafePath(path: string): boolean {
  const parts = path.split("/");
  const climbs = /^[a-z]:/i.test(path) || parts.some((part) => part === "" || part === "..");
  return !climbs && !/[\p{Cc}\\]/u.test(path) && path.length <= LONGEST_PATH;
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
    if (sizes.length > MOST_FILES || sizes.reduce((a, b) => a + b, 0) > MOST_BYTES)
      return { fault: "large" };
    const entries = Object.entries(unzipSync(zip, { filter: ({ name }) => Boolean(wanted(name)) }));
    return { files: new Map(entries.map(([name, bytes]) => [tidy(name), bytes])) };
  } catch {
    return { fault: "damaged" };
  }
}
