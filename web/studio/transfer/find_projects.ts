// Sorting a heap of files into projects.
import { LESSONS_FILE, pageCourse } from "../course/course";
import { askHelper, runCommand } from "../engine/engines";
import {
  type Files,
  type Project,
  folderOf,
  isCode,
  nameOf,
  sameBytes,
  stemOf,
  within,
} from "../project";
import { Refusal, t } from "../words";
import { readBackup } from "./backup";
import { isZip, readZip } from "./incoming";
import { BACKUP_LIST } from "./unzip";

/** A browser that saves a cart twice names it "game.p8 (1).png". */
const isPacked = (path: string): boolean => /\.p8.*\.png$|\.rom$/i.test(path);
const isCart = (path: string): boolean => isCode(path) || isPacked(path);
const depthOf = (path: string): number => path.split("/").length;

/** The file that most probably starts the game. */
export function chooseMain(files: Files, name: string): string | undefined {
  const ranks = (path: string) => [
    nameOf(path) !== "main.lua",
    /\.lua$/i.test(path),
    depthOf(path),
    !["main", name.toLowerCase()].includes(stemOf(path).toLowerCase()),
    isPacked(path),
  ];
  const key = (path: string) => `${ranks(path).map(Number).join()} ${path}`;
  return [...files.keys()].filter(isCart).sort((a, b) => key(a).localeCompare(key(b)))[0];
}

/** A packed cart cannot be edited, so the project starts from a .p8 of it. */
async function unpacked(project: Project): Promise<Project> {
  if (isCode(project.main)) return project;
  const main = `${folderOf(project.main)}${stemOf(project.main)}.p8`;
  if (project.files.has(main)) return { ...project, main };
  const written = await runCommand(project.files, "convert", "--", project.main, main);
  const others = [...project.files].filter(([path]) => path !== project.main);
  return { ...project, main, files: new Map([...others, ...written]) };
}

/** The engine decides what a lone file is by its content, or says why it is no cart. */
async function loneFile(path: string, bytes: Uint8Array): Promise<Project> {
  const isPng = bytes[0] === 0x89 && bytes[1] === 0x50;
  const named = nameOf(path).replace(/(\.lua|\.p8)\.txt$/i, "$1");
  const main = isPng && isCode(named) ? `${stemOf(named)}.p8.png` : named;
  const name = stemOf(main) === "main" ? t("My game") : stemOf(main) || t("My game");
  return unpacked({ name, kind: "game", main, files: new Map([[main, bytes]]) });
}

/** The outermost folders that hold a cart themselves. */
function homesIn(files: Files): string[] {
  const homes = [...new Set([...files.keys()].filter(isCart).map(folderOf))];
  return homes.filter((home) => !homes.some((other) => other !== home && home.startsWith(other)));
}

/** The folders that hold several of these, and are a learner's copy of a course. */
async function coursesAbove(homes: string[], files: Files): Promise<string[]> {
  const courses: string[] = [];
  for (const folder of new Set(homes.filter(Boolean).map((home) => folderOf(home.slice(0, -1))))) {
    const own = within(files, folder);
    const isLone =
      !own.has(LESSONS_FILE) && homes.filter((home) => home.startsWith(folder)).length < 2;
    if (!isLone && (await askHelper(own, ["course_is_here"])).answer.isCourse) courses.push(folder);
  }
  return courses;
}

async function projectsInFolders(files: Files, label: string): Promise<Project[]> {
  if (files.has(BACKUP_LIST)) return readBackup(files);
  const homes = homesIn(files);
  const courses = await coursesAbove(homes, files);
  const projects = courses.map((folder): Project => {
    const name = nameOf(folder.slice(0, -1)) || label.replace(/\.kabe$/, "") || t("My course");
    const own = within(files, folder);
    // A copy of a teacher's course is taken for one of this page's, if it has the same lessons.
    const { main, files: given } = pageCourse();
    const isOfPage = sameBytes(own.get(LESSONS_FILE), given.get(LESSONS_FILE));
    return {
      name,
      kind: "course",
      main: isOfPage ? main : own.has(LESSONS_FILE) ? name : "",
      files: own,
    };
  });
  for (const home of homes.filter((one) => !courses.some((course) => one.startsWith(course)))) {
    const own = within(files, home);
    const named = nameOf(home.slice(0, -1)) || label;
    const main = chooseMain(own, named) ?? "";
    const name = named || (stemOf(main) === "main" ? t("My game") : stemOf(main));
    projects.push(await unpacked({ name, kind: "game", main, files: own }));
  }
  return projects;
}

export async function findProjects(files: Files): Promise<Project[]> {
  const loose = [...files].filter(([path]) => !path.includes("/"));
  const standsAlone = ([path, bytes]: [string, Uint8Array]) =>
    isZip(bytes) || (isCart(path) && !/\.lua$/i.test(path));
  const projects: Project[] = [];
  if (loose.length === files.size && (files.size === 1 || loose.every(standsAlone))) {
    for (const [path, bytes] of loose) {
      if (!isZip(bytes)) projects.push(await loneFile(path, bytes));
      else projects.push(...(await projectsInFolders(await readZip(path, bytes), stemOf(path))));
    }
  } else {
    const backup = [...files.keys()].find((path) => nameOf(path) === BACKUP_LIST);
    projects.push(...(await projectsInFolders(within(files, folderOf(backup ?? "")), "")));
  }
  if (projects.length > 0) return projects;
  throw new Refusal(t("There is no game in that. A game has a main.lua, a .p8 or a .p8.png file."));
}
