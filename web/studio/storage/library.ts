// All of the user's projects: those in the database, and those that it has refused to take.
import { type Files, type Project, freeName } from "../project";
import { Signal } from "../signal";
import * as database from "./database";
import { notedEdits } from "./journal";
import { OpenProject, otherTabs, unstored } from "./open_project";

/** Told why storage could not be used, apart from storing a project. */
export const storageFailed = new Signal<unknown>();

/** Where the browser refuses storage, the studio goes on without it. */
async function orElse<T>(attempt: Promise<T>, otherwise: T): Promise<T> {
  try {
    return await attempt;
  } catch (error) {
    storageFailed.tell(error);
    return otherwise;
  }
}

export async function recoverEdits(): Promise<void> {
  for (const edit of notedEdits()) await OpenProject.recover(edit);
}

/** The last edited comes first. Deleted ones are among them. */
export async function listProjects(): Promise<database.Entry[]> {
  const entries = new Map((await orElse(database.readEntries(), [])).map((e) => [e.id, e]));
  for (const { id, description } of unstored) {
    const stamp = { writer: "", count: 0 };
    entries.set(id, { stamp, ...entries.get(id), ...description, id, editedAt: Date.now() });
  }
  return [...entries.values()].sort((a, b) => b.editedAt - a.editedAt);
}

export async function liveProjects(): Promise<database.Entry[]> {
  return (await listProjects()).filter((entry) => !entry.deletedAt);
}

export async function openProject(id: string): Promise<OpenProject | undefined> {
  const held = [...unstored].find((project) => project.id === id);
  if (held) return held;
  const [entry, files] = (await orElse(database.readProject(id), undefined)) ?? [];
  return entry && files && new OpenProject(entry, files, entry);
}

/** It never replaces a project, and takes another name if its own is in use. */
export async function addProject(project: Project): Promise<OpenProject> {
  const taken = (await liveProjects()).map((entry) => entry.name);
  const added = new OpenProject({ ...project, name: freeName(project.name, taken) }, new Map());
  added.change(project.files);
  await added.flush();
  if (project.saves?.size) await writeSaves(added.id, project.saves);
  // This asks the browser not to clear the projects when its disk runs low.
  if (isSecureContext) navigator.storage.persist().catch(() => false);
  return added;
}

export async function wholeProject(project: OpenProject): Promise<Project> {
  return { ...project.description, files: project.files, saves: await readSaves(project.id) };
}

export async function annotate(id: string, notes: database.Notes): Promise<void> {
  await orElse(database.annotate(id, notes), undefined);
  otherTabs.postMessage(id);
}

export const readEntry = (id: string): Promise<database.Entry | undefined> =>
  orElse(database.readEntry(id), undefined);
export const destroyProject = (id: string): Promise<void> =>
  orElse(database.destroy(id), undefined);
export const readSaves = (owner: string): Promise<Files> =>
  orElse(database.readSaves(owner), new Map<string, Uint8Array>());
export const writeSaves = (owner: string, saves: Files): Promise<void> =>
  orElse(database.writeSaves(owner, saves), undefined);
