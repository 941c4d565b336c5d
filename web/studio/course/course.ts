// A learner's copy of a course: a project with a folder for each lesson, as on the desktop.
import { fromBase64 } from "../../shared/packed";
import type { Lesson, Message, Report } from "../engine/calls";
import { askHelper, local, withHelper } from "../engine/engines";
import { type Files, type Project, isHidden, nameOf, sameBytes, toText } from "../project";
import { addProject, liveProjects, openProject } from "../storage/library";
import type { OpenProject } from "../storage/open_project";
import { give, withPlayer } from "../transfer/outgoing";
import { Refusal, t } from "../words";

/** COURSE_LESSONS_FILE, which a copy of a teacher's course has. */
export const LESSONS_FILE = "kabe-lessons.zip";

/** The course of this page: a teacher's, from `kabe studio --course`, or else Kabe's own. A
 * course's `main` says which it is a copy of. */
export function pageCourse(): Project {
  const [name, zip] = document.getElementById("course")?.textContent.trim().split(" ") ?? [];
  if (!name || !zip) return { name: t("My course"), kind: "course", main: "", files: new Map() };
  const title = toText(fromBase64(name));
  return {
    name: title,
    kind: "course",
    main: title,
    files: new Map([[LESSONS_FILE, fromBase64(zip)]]),
  };
}

export function check(error: Message | undefined): void {
  if (error) throw new Refusal([error.file, error.text].filter(Boolean).join(": "));
}

/** Gives the lessons, and the files that the copy lacked or that a pass has changed. */
export function readCourse(files: Files, passed = -1): { lessons: Lesson[]; added: Files } {
  local.mirror(files);
  const { lessons, error } = local.ask("course_open", passed);
  const added = new Map([...local.written().files].filter(([path]) => !isHidden(path)));
  check(error);
  return { lessons, added };
}

/** The same for a project, which gets those files. */
export function lessonsOf(project: OpenProject, passed = -1): Lesson[] {
  const given = pageCourse();
  const zip = given.main === project.description.main && given.files.get(LESSONS_FILE);
  if (zip && !sameBytes(zip, project.files.get(LESSONS_FILE))) project.change(given.files);
  const { lessons, added } = readCourse(project.files, passed);
  if (added.size > 0) project.change(added);
  return lessons;
}

/** The copy of this page's course that was last worked on. */
export async function ownCourse(): Promise<OpenProject | undefined> {
  const wanted = pageCourse().main;
  const entry = (await liveProjects()).find(
    ({ kind, main }) => kind === "course" && main === wanted,
  );
  return entry && openProject(entry.id);
}

export async function beginCourse(): Promise<OpenProject> {
  return (await ownCourse()) ?? addProject(pageCourse());
}

/** Its code goes back to the starter, as one step that the editor can undo. */
export function restartLesson(project: OpenProject, { name }: Lesson): void {
  const others = [...project.files].filter(([path]) => path !== `${name}/main.lua`);
  project.change(readCourse(new Map(others)).added, true);
}

/** It gives up, with the verdict pending, once `isStale` says so. */
export function judge(
  files: Files,
  lesson: Lesson,
  index: number,
  isStale: () => boolean,
): Promise<Report> {
  const needed = [...files].filter(
    ([path]) => path.startsWith(`${lesson.name}/`) || path === LESSONS_FILE,
  );
  return withHelper(async (worker) => {
    const { answer } = await worker.call("job", new Map(needed), [["judge_begin", index]]);
    check((answer as { error?: Message }).error);
    for (;;) {
      const report = (await worker.call("ask", ["judge_go_on"])) as Report;
      if (report.verdict !== "pending" || isStale()) return report;
    }
  });
}

export async function exportLesson(project: OpenProject, index: number): Promise<void> {
  const { answer, written } = await askHelper(await withPlayer(project.files), [
    "course_export",
    index,
  ]);
  check(answer.error);
  const pages = new Map([...written].filter(([path]) => path.endsWith(".html")));
  project.change(pages);
  for (const [path, bytes] of pages) give(nameOf(path), bytes);
}

export async function handIn(files: Files, pupil: string): Promise<string> {
  const { answer, written } = await askHelper(files, ["course_hand_in", pupil]);
  check(answer.error);
  give(answer.path, written.get(answer.path));
  return answer.path;
}
