// A game's saved files, in localStorage; docs/saved-data.md gives the form.
import { fromBase64, toBase64 } from "../shared/packed";
import type { Saved } from "./worker";

const PREFIX = "kabe 1 ";

export class Saves {
  /** What the browser would not take lasts as long as the page. */
  private readonly refused: Saved = new Map();
  private hasComplained = false;

  constructor(
    private readonly gameId: string,
    private readonly complain: (text: string) => void,
  ) {}

  load(): Saved {
    const saved: Saved = new Map();
    for (const key of storedKeys().filter((key) =>
      key.startsWith(`${PREFIX}games/${this.gameId}/`),
    ))
      saved.set(key.slice(PREFIX.length), decode(localStorage.getItem(key) ?? ""));
    return new Map([...saved, ...this.refused]);
  }

  store(changed: Saved): void {
    for (const [path, bytes] of changed) {
      try {
        localStorage.setItem(PREFIX + path, toBase64(bytes));
        this.refused.delete(path);
      } catch {
        this.refused.set(path, bytes);
        if (!this.hasComplained)
          this.complain("This game cannot save here: the browser’s storage is refused or full.");
        this.hasComplained = true;
      }
    }
  }
}

function storedKeys(): string[] {
  try {
    return Object.keys(localStorage);
  } catch {
    return [];
  }
}

/** What is not base64 goes to the engine as it is, which sets a damaged file aside. */
function decode(value: string) {
  try {
    return fromBase64(value);
  } catch {
    return new TextEncoder().encode(value);
  }
}
