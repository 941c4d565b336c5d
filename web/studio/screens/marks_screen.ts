// The teacher's table: every handed-in lesson is judged afresh, and nothing is stored.
import { Download, Files as FilesIcon, Folder } from "lucide";
import { pageCourse, readCourse } from "../course/course";
import type { Answer, CallName, Given, Lesson, Pupil, Verdict } from "../engine/calls";
import { local, startWorker } from "../engine/engines";
import { type Picked, pickFiles, readPicked } from "../transfer/incoming";
import { give } from "../transfer/outgoing";
import { WIDE_LIMITS } from "../transfer/unzip";
import { button, fill, h } from "../ui/dom";
import { withCode } from "../ui/message";
import { t } from "../words";
import { type Screen, homeLink } from "./screen";

const SIGNS = { passed: "✓", "not-yet": "–", broken: "!", pending: "" };

const meanings = (): Record<Verdict, string> => ({
  passed: t("Passes"),
  "not-yet": t("Not yet"),
  broken: t("Does not run"),
  pending: t("Missing"),
});

function mark(verdict: Verdict, label: string): HTMLElement {
  return h(
    `span.mark.${verdict}`,
    { role: "img", title: label, "aria-label": label },
    SIGNS[verdict],
  );
}

function table(lessons: Lesson[], pupils: Pupil[]): HTMLElement {
  const words = meanings();
  const numbers = lessons.map(({ number, title }) => h("th", { scope: "col", title }, number));
  const row = ({ name, passed, verdicts }: Pupil) =>
    h(
      "tr",
      {},
      h("th", { scope: "row", title: name }, name),
      h("td", {}, `${passed}/${lessons.length}`),
      ...verdicts.map((verdict) => h("td", {}, mark(verdict, words[verdict]))),
    );
  const head = h(
    "tr",
    {},
    h("th", { scope: "col" }, t("Pupil")),
    h("th", { scope: "col" }, t("Passed")),
    ...numbers,
  );
  const legend = Object.entries(words).map(([verdict, label]) =>
    h("span.row", {}, mark(verdict as Verdict, label), label),
  );
  const made = h("table", {}, h("thead", {}, head), h("tbody", {}, ...pupils.map(row)));
  return h("div.marks-table", {}, h("div", { tabindex: 0 }, made), h("p.legend", {}, ...legend));
}

function troubles(lessons: Lesson[], pupils: Pupil[]): HTMLElement | false {
  const rows = pupils.flatMap(({ name, stuckAt, problem }) => {
    const lesson = lessons[stuckAt];
    if (!lesson) return [];
    return [
      h("dt", {}, name),
      h("dd", {}, h("b", {}, `${lesson.number} ${lesson.title}`), " ", ...withCode(problem)),
    ];
  });
  return (
    rows.length > 0 &&
    h("section", {}, h("h2", {}, t("Where each pupil is")), h("dl.troubles", {}, ...rows))
  );
}

export function marksScreen(until: AbortSignal): Screen {
  document.title = `${t("Mark a class")} – Kabe`;
  const { files } = pageCourse();
  local.reset(files);
  const { lessons } = readCourse(files);
  const worker = startWorker({});
  until.addEventListener("abort", () => worker.stop(""));
  const ask = async <Name extends CallName>(name: Name, ...given: Given<Name>) =>
    (await worker.call("ask", [name, ...given])) as Answer<Name>;
  const progress = h("progress", { hidden: true, "aria-label": t("Marking") });
  const results = h("div.results");
  const saveCsv = async () => give("marks.csv", (await ask("marking_csv")).bytes);
  const csv = button(t("Download for a spreadsheet"), saveCsv, { icon: Download, kind: "primary" });
  csv.hidden = true;

  const markAll = async (picked: Picked) => {
    const arrived = await readPicked(picked, WIDE_LIMITS);
    csv.hidden = true;
    progress.hidden = false;
    await worker.call("apply", arrived);
    for (const top of new Set([...arrived.keys()].map((path) => path.split("/")[0] ?? "")))
      await ask("marking_add", top);
    await worker.call("apply", new Map([...arrived.keys()].map((path) => [path, null])));
    let marks;
    do progress.value = (marks = await ask("marking_go_on")).share;
    while (!marks.isDone);
    const { pupils, refusals } = marks;
    progress.hidden = true;
    csv.hidden = pupils.length === 0;
    const refused =
      refusals &&
      h("section.refused", { role: "alert" }, h("h2", {}, t("Not marked")), h("pre", {}, refusals));
    fill(results, refused, pupils.length > 0 && table(lessons, pupils), troubles(lessons, pupils));
  };
  let queue: Promise<unknown> = worker.call("job", files, [["marking_begin"]]);
  const drop = async (picked: Picked) => {
    const done = queue.then(() => markAll(picked));
    queue = done.catch(() => undefined);
    await done.catch((error: unknown) => {
      progress.hidden = true;
      if (!until.aborted) throw error;
    });
  };

  const page = h(
    "main.marks",
    {},
    h("h1", {}, t("Mark a class")),
    h(
      "div.tray",
      {},
      h(
        "p",
        {},
        t("Drop your pupils' handed-in files here. Folders, zips and single lessons work too."),
      ),
      h(
        "div.row",
        {},
        button(t("Choose files"), async () => drop(await pickFiles()), { icon: FilesIcon }),
        button(t("Choose a folder"), async () => drop(await pickFiles(true)), { icon: Folder }),
        csv,
      ),
      h(
        "p.small",
        {},
        t("Every lesson is played and judged afresh, on this computer. Nothing is stored."),
      ),
      progress,
    ),
    results,
  );
  const bar = h("header.bar", {}, h("div.row.left", {}, homeLink()));
  return { element: h("div.scroller", {}, bar, page), drop };
}
