// "Save all my work": one zip with a folder for each project, and a list that describes them.
import { zipSync } from "fflate";
import {
  type Description,
  type Files,
  type Project,
  fileNameFor,
  freeName,
  toBytes,
  toText,
  under,
  within,
} from "../project";
import { Refusal, t } from "../words";
import { BACKUP_LIST } from "./unzip";

const BACKUP_VERSION = 1;
const SAVES_FOLDER = "saved data";

export function zip(files: Files): Uint8Array {
  return zipSync(Object.fromEntries(files), { level: 9 });
}

export function makeBackup(projects: Project[]): Uint8Array {
  const all: Files = new Map();
  const listed: (Description & { folder: string })[] = [];
  for (const { files, saves, name, kind, main } of projects) {
    const taken = [SAVES_FOLDER, BACKUP_LIST, ...listed.map((other) => other.folder)];
    const folder = freeName(fileNameFor(name), taken);
    listed.push({ folder, name, kind, main });
    for (const [path, bytes] of under(`${folder}/`, files)) all.set(path, bytes);
    for (const [path, bytes] of saves ?? []) all.set(`${SAVES_FOLDER}/${folder}/${path}`, bytes);
  }
  all.set(
    BACKUP_LIST,
    toBytes(JSON.stringify({ version: BACKUP_VERSION, projects: listed }, null, 2)),
  );
  return zip(all);
}

interface Listing {
  version: unknown;
  projects: Partial<Record<keyof Description | "folder", unknown>>[];
}

function describe(files: Files, { folder, name, kind, main }: Listing["projects"][0]): Project {
  return {
    name: String(name).slice(0, 100),
    kind: kind === "course" ? "course" : "game",
    main: String(main),
    files: within(files, `${String(folder)}/`),
    saves: within(files, `${SAVES_FOLDER}/${String(folder)}/`),
  };
}

export function readBackup(files: Files): Project[] {
  try {
    const listing = JSON.parse(toText(files.get(BACKUP_LIST) ?? new Uint8Array())) as Listing;
    if (listing.version !== BACKUP_VERSION)
      throw new Refusal(t("This was saved by a newer Kabe. Open it with that one."));
    const once = new Map(listing.projects.slice(0, files.size).map((one) => [one.folder, one]));
    return [...once.values()]
      .map((one) => describe(files, one))
      .filter((one) => one.files.size > 0);
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(
      t("%s is damaged. Remove it, and the games beside it will open.", BACKUP_LIST),
    );
  }
}
