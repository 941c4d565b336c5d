// A project that is being worked on. Each change is stored at once, and none overwrites another
// tab's: if both have changed the project, this one goes on in a copy.
import { type Changes, type Description, type Files, applyChanges, difference } from "../project";
import { Signal } from "../signal";
import { t } from "../words";
import {
  type Edit,
  type Entry,
  type Stamp,
  commit,
  readEntry,
  readProject,
  sameStamp,
} from "./database";
import { forgetEdit, noteEdit } from "./journal";

const newId = (): string =>
  crypto.getRandomValues(new BigUint64Array(1)).reduce((id, part) => id + part.toString(36), "");

/** Projects with changes that the database does not have yet. */
export const unstored = new Set<OpenProject>();
/** Told whenever a project has been stored, or could not be. */
export const storing = new Signal();
/** Told of a project that has had to become a copy. */
export const branched = new Signal<OpenProject>();
export const otherTabs = new BroadcastChannel("kabe-studio");

export class OpenProject {
  /** Told of every change to the files. `outside` ones come from another tab or a real folder. */
  readonly changed = new Signal<{ changes: Changes; outside: boolean }>();
  /** Why the last attempt to store it failed. */
  failure: unknown;
  isJournalled = false;
  id: string;
  description: Description;
  readonly files: Files;

  private base: Stamp | undefined;
  private stamp: Stamp = { writer: newId(), count: 0 };
  private readonly pending: Changes = new Map();
  private flushing: Promise<void> | undefined;

  /** Without a stored entry it is new, and is stored by its first change. */
  constructor({ name, kind, main }: Description, files: Files, entry?: Entry) {
    this.description = { name, kind, main };
    this.files = files;
    this.id = entry?.id ?? newId();
    this.base = entry?.stamp;
  }

  /** Takes up an edit that a closed tab left in the journal. */
  static async recover(edit: Edit): Promise<void> {
    const [, files] = (await readProject(edit.id).catch(() => undefined)) ?? [];
    const project = new OpenProject(edit, files ?? new Map<string, Uint8Array>());
    Object.assign(project, { id: edit.id, base: edit.base, stamp: edit.stamp, isJournalled: true });
    applyChanges(project.files, edit.changes);
    for (const [path, bytes] of edit.changes) project.pending.set(path, bytes);
    unstored.add(project);
    await project.flush();
  }

  change(changes: Changes, outside = false): void {
    applyChanges(this.files, changes);
    for (const [path, bytes] of changes) this.pending.set(path, bytes);
    this.stamp = { ...this.stamp, count: this.stamp.count + 1 };
    this.isJournalled = noteEdit(this.edit());
    unstored.add(this);
    void this.flush();
    this.changed.tell({ changes, outside });
  }

  describe(change: Partial<Description>): void {
    this.description = { ...this.description, ...change };
    this.change(new Map());
  }

  /** Ends when all is stored, or storing has failed. */
  flush(): Promise<void> {
    return (this.flushing ??= this.storeAll().finally(() => {
      this.flushing = undefined;
      storing.tell();
    }));
  }

  /** Takes in what another tab has stored, unless this one has changes of its own. */
  async refresh(): Promise<void> {
    const stamp = this.stamp;
    const latest = await readEntry(this.id).catch(() => undefined);
    if (!latest || sameStamp(latest.stamp, this.base)) return;
    const [entry, files] = (await readProject(this.id)) ?? [];
    if (!entry || !files || unstored.has(this) || stamp !== this.stamp) return;
    const changes = difference(this.files, files);
    applyChanges(this.files, changes);
    this.description = { name: entry.name, kind: entry.kind, main: entry.main };
    this.base = entry.stamp;
    this.changed.tell({ changes, outside: true });
  }

  private edit(): Edit {
    const { id, base, stamp } = this;
    return { ...this.description, id, base, stamp, changes: new Map(this.pending) };
  }

  private async storeAll(): Promise<void> {
    try {
      while (unstored.has(this)) await this.storePending();
      this.failure = undefined;
    } catch (error) {
      this.failure = error ?? new Error();
    }
  }

  private async storePending(): Promise<void> {
    const edit = this.edit();
    if (!(await commit(edit))) {
      this.branch();
      return;
    }
    this.base = edit.stamp;
    otherTabs.postMessage(this.id);
    if (edit.stamp !== this.stamp) return;
    this.pending.clear();
    forgetEdit(edit.stamp.writer);
    unstored.delete(this);
  }

  private branch(): void {
    this.id = newId();
    this.base = undefined;
    this.description.name = t("%s (other tab)", this.description.name);
    this.change(new Map(this.files));
    branched.tell(this);
  }
}
