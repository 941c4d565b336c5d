// A lesson's screen: the workbench with the lesson beside it, and the ways to other lessons.
import {
  Check,
  ChevronLeft,
  ChevronRight,
  Download,
  Ellipsis,
  List,
  RotateCcw,
  Send,
  Shuffle,
} from "lucide";
import { Sources } from "../code/sources";
import { exportLesson, handIn, judge, lessonsOf, restartLesson } from "../course/course";
import { LessonPanel } from "../course/lesson_panel";
import type { Lesson } from "../engine/calls";
import { local } from "../engine/engines";
import { type Project, within } from "../project";
import { readLocal, writeLocal } from "../storage/local";
import type { OpenProject } from "../storage/open_project";
import { downloadEverything } from "../transfer/outgoing";
import { button, h, icon, link } from "../ui/dom";
import { askText, dialog, menuButton, toast } from "../ui/popups";
import { t } from "../words";
import { remix } from "./play_screen";
import { downloads } from "./project_screen";
import { type Screen, addressOf, homeLink, saveState } from "./screen";
import { Workbench } from "./workbench";

const addressOfLesson = (project: OpenProject, lesson: Lesson): string =>
  addressOf("project", project.id, lesson.name);

function listLessons(project: OpenProject, present: Lesson): Promise<boolean> {
  const lessons = lessonsOf(project);
  const entry = (lesson: Lesson) => {
    const mark = h(
      "span.box",
      { role: "img", "aria-label": lesson.hasPassed ? t("Done") : t("Not yet") },
      icon(Check),
    );
    const isPresent = lesson.name === present.name;
    const attributes = {
      href: addressOfLesson(project, lesson),
      "aria-current": isPresent && "page",
      autofocus: isPresent,
    };
    return h(
      "li",
      { class: lesson.hasPassed ? "met" : "" },
      h("a", attributes, mark, h("small", {}, lesson.number), lesson.title),
    );
  };
  const chapters = [...new Set(lessons.map(({ chapter }) => chapter))].map((title) =>
    h(
      "section",
      {},
      h("h3", {}, title),
      h("ol", {}, ...lessons.filter(({ chapter }) => chapter === title).map(entry)),
    ),
  );
  return dialog(t("All lessons"), [h("div.chapters", {}, ...chapters)]);
}

async function askToHandIn(project: OpenProject): Promise<void> {
  const pupil = await askText({
    title: t("Hand in your work"),
    label: t("Your name"),
    note: t("This makes one file with all your lessons, for your teacher."),
    confirm: t("Make the file"),
    value: readLocal("pupil") ?? "",
  });
  if (!pupil) return;
  writeLocal("pupil", pupil);
  toast(t("Give the file %s to your teacher.", await handIn(project.files, pupil)));
}

function steps(project: OpenProject, lessons: Lesson[], lesson: Lesson): HTMLElement {
  const index = lessons.indexOf(lesson);
  const [before, after] = [lessons[index - 1], lessons[index + 1]];
  const list = button(t("Lesson %s", lesson.number), () => listLessons(project, lesson), {
    icon: List,
    kind: "quiet",
  });
  list.title = t("All lessons");
  return h(
    "nav.row.steps",
    { "aria-label": t("Lessons") },
    before &&
      link(t("Previous lesson"), addressOfLesson(project, before), {
        icon: ChevronLeft,
        kind: "bare",
      }),
    h("h1", {}, list),
    after &&
      link(t("Skip to the next lesson"), addressOfLesson(project, after), {
        icon: ChevronRight,
        kind: "bare",
      }),
  );
}

/** Judges now and after each change. Only the tab that is in use notes a pass. */
function keepJudging(
  bench: Workbench,
  panel: LessonPanel,
  lesson: Lesson,
  index: number,
  until: AbortSignal,
): void {
  const { project } = bench.sources;
  let round = 0;
  const run = async () => {
    const own = ++round;
    const isStale = () => own !== round || until.aborted;
    panel.showChecking();
    const report = await judge(project.files, lesson, index, isStale).catch((error: unknown) => ({
      verdict: "broken" as const,
      goals: [],
      goalsMet: 0,
      problem: (error as Error).message,
    }));
    if (isStale()) return;
    if (report.verdict === "passed" && document.hasFocus()) lessonsOf(project, index);
    panel.show(report);
  };
  bench.settled.listen(() => void run());
  addEventListener("focus", () => void run(), { signal: until });
  void run();
}

export function courseScreen(
  project: OpenProject,
  name: string | undefined,
  until: AbortSignal,
): Screen {
  local.reset(project.files);
  const lessons = lessonsOf(project);
  const lesson =
    lessons.find((one) => one.name === name) ??
    lessons.find((one) => !one.hasPassed) ??
    lessons.at(-1);
  if (!lesson) throw new Error("a course has no lessons");
  const index = lessons.indexOf(lesson);
  const next = lessons[index + 1];
  history.replaceState(null, "", addressOfLesson(project, lesson));
  document.title = `${lesson.title} – Kabe`;

  const sources = new Sources(project, `${lesson.name}/`);
  const bench = new Workbench(sources, until);
  const panel = new LessonPanel(lesson, {
    next: next && addressOfLesson(project, next),
    exportGame: () => exportLesson(project, index),
  });
  bench.element.prepend(panel.element);
  bench.element.classList.add("with-lesson");
  keepJudging(bench, panel, lesson, index, until);

  const cart = (): Project => ({
    name: lesson.title,
    kind: "game",
    main: "main.lua",
    files: within(project.files, sources.folder),
  });
  const restart = () => {
    bench.code.show(sources.main);
    restartLesson(project, lesson);
    toast(t("The lesson's first code is back. Undo brings yours back."));
  };
  const more = menuButton(t("More"), { icon: Ellipsis, kind: "shrinks" }, () => [
    {
      label: t("Save all my work"),
      note: t("In case this browser is wiped"),
      icon: Download,
      action: downloadEverything,
    },
    ...downloads(cart, `${project.id}-${index}`, false, bench.play.game),
    { label: t("Copy to a project of its own"), icon: Shuffle, action: () => remix(cart()) },
    { label: t("Start this lesson's code again"), icon: RotateCcw, action: restart },
  ]);
  const bar = h(
    "header.bar",
    {},
    h("div.row.left", {}, homeLink(), steps(project, lessons, lesson), saveState(project, until)),
    bench.tabs.element,
    h(
      "div.row.end",
      {},
      bench.art.tools,
      button(t("Hand in"), () => askToHandIn(project), { icon: Send, kind: "shrinks" }),
      more,
    ),
  );
  return { element: h("div.screen-frame", {}, bar, bench.element), focus: () => bench.focusCode() };
}
