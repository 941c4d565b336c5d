// One copy of the C engine, with a project's files in its current folder.
import { type Core, DATA_FOLDER, WORK_FOLDER } from "../../shared/core";
import { type Changes, type Files, applyChanges, difference, within } from "../project";
import type { Answer, CallName, Given } from "./calls";

/** The other files that a cart writes are logs and captures, which it cannot read back. */
const SAVED_FILE = /^(cartdata|cstore)\//;

export class Engine {
  private readonly held: Files = new Map();
  private stamp = 0;

  constructor(readonly core: Core) {}

  ask<Name extends CallName>(name: Name, ...given: Given<Name>): Answer<Name> {
    const reply = this.core.call(`studio_${name}`, ...given);
    if (!reply) throw new Error("there is not enough memory");
    return JSON.parse(this.core.text(reply), (_, value: unknown) => {
      if (typeof value !== "object" || !value || !("address" in value)) return value;
      const { address, size } = value as { address: number; size: number };
      return this.core.bytes(address, size).slice();
    }) as Answer<Name>;
  }

  /** Leaves it with these files, and nothing of another project's. */
  reset(files: Files): void {
    this.ask("forget_files");
    this.held.clear();
    this.apply(files);
  }

  /** Brings its files up to date. */
  mirror(files: Files): void {
    this.apply(difference(this.held, files));
  }

  apply(changes: Changes): void {
    for (const [path, bytes] of changes) {
      if (bytes) this.core.writeFile(path, bytes);
      else this.core.removeFile(path);
      if (!path.startsWith("/")) applyChanges(this.held, new Map([[path, bytes]]));
    }
    this.stamp = this.core.filesSince(this.stamp, () => undefined);
  }

  /** What the engine itself has written since the last call of this or apply(). */
  written(): { files: Files; saves: Files } {
    const all: Files = new Map();
    this.stamp = this.core.filesSince(this.stamp, (path, bytes) => all.set(path, bytes.slice()));
    const files = within(all, `${WORK_FOLDER}/`);
    applyChanges(this.held, files);
    const saves = [...within(all, `${DATA_FOLDER}/`)].filter(([path]) => SAVED_FILE.test(path));
    return { files, saves: new Map(saves) };
  }
}
