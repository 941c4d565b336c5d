// localStorage, for what the studio can do without. A browser may refuse every use of it.

export function readLocal(key: string): string | null {
  try {
    return localStorage.getItem(`kabe-studio.${key}`);
  } catch {
    return null;
  }
}

/** A null removes the key. Returns whether it worked. */
export function writeLocal(key: string, value: string | null): boolean {
  try {
    if (value === null) localStorage.removeItem(`kabe-studio.${key}`);
    else localStorage.setItem(`kabe-studio.${key}`, value);
    return true;
  } catch {
    return false;
  }
}

export function localKeys(start: string): string[] {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`kabe-studio.${start}`));
    return keys.map((key) => key.slice("kabe-studio.".length));
  } catch {
    return [];
  }
}
