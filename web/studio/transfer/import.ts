// Turning files that arrive into projects. Nothing that is here already is ever replaced.
import { type Files, type Project, difference, isCode } from "../project";
import { go } from "../screens/screen";
import { linkFolder, pickFolder } from "../storage/folder";
import { addProject, liveProjects, openProject } from "../storage/library";
import { toast } from "../ui/popups";
import { Refusal, t } from "../words";
import { chooseMain, findProjects } from "./find_projects";
import { listFolder, readPicked } from "./incoming";

/** So that bringing back saved work twice does not double it. */
async function twinOf({ name, files }: Project): Promise<string | undefined> {
  for (const entry of await liveProjects()) {
    const other = entry.name === name && (await openProject(entry.id));
    if (other && difference(other.files, files).size === 0) return entry.id;
  }
  return undefined;
}

export async function importFiles(files: Files): Promise<void> {
  const ids: string[] = [];
  for (const project of await findProjects(files))
    ids.push((await twinOf(project)) ?? (await addProject(project)).id);
  if (ids.length === 1) {
    go("project", ...ids);
    return;
  }
  go();
  toast(t("Opened %d projects.", ids.length));
}

export async function workInFolder(): Promise<void> {
  const handle = await pickFolder();
  if (!handle) return;
  for (const { id, folder } of await liveProjects())
    if (await folder?.handle.isSameEntry(handle)) {
      go("project", id);
      return;
    }
  const files = await readPicked(await listFolder(handle));
  const main = chooseMain(files, handle.name);
  if (!main || !isCode(main))
    throw new Refusal(t("%s has no main.lua or .p8 file to work on.", handle.name));
  const { id } = await addProject({ name: handle.name, kind: "game", main, files });
  await linkFolder(id, handle, files);
  go("project", id);
}
