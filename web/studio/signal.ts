/** Tells its listeners that something has happened. */
export class Signal<T = void> {
  private readonly listeners = new Set<(value: T) => void>();

  /** Listens for good, or until `until` is aborted. */
  listen(listener: (value: T) => void, until?: AbortSignal): void {
    this.listeners.add(listener);
    until?.addEventListener("abort", () => this.listeners.delete(listener));
  }

  tell(value: T): void {
    for (const listener of [...this.listeners]) listener(value);
  }
}

/** Gives a function that calls `action` once it has not been called for a while. */
export function whenQuiet(
  milliseconds: number,
  action: () => void,
  until: AbortSignal,
): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  until.addEventListener("abort", () => clearTimeout(timer));
  return () => {
    clearTimeout(timer);
    if (!until.aborted) timer = setTimeout(action, milliseconds);
  };
}
