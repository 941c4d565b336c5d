// The studio's page: it starts the engine, and shows the screen that the address names.
import { startEngines } from "./engine/engines";
import { startLanguage } from "./language";
import { demos, homeScreen } from "./screens/home_screen";
import { courseScreen } from "./screens/course_screen";
import { marksScreen } from "./screens/marks_screen";
import { playScreen } from "./screens/play_screen";
import { projectScreen } from "./screens/project_screen";
import type { Screen } from "./screens/screen";
import { openProject, recoverEdits } from "./storage/library";
import { branched } from "./storage/open_project";
import { storageWarning } from "./storage/warning";
import { importFiles } from "./transfer/import";
import { dropped, readPicked } from "./transfer/incoming";
import { readLink } from "./transfer/link";
import { fill, h, setText } from "./ui/dom";
import { dialog, toasts } from "./ui/popups";
import { Refusal, t } from "./words";

const holder = h("div.holder");
let visit = new AbortController();
let shown: Screen | undefined;

function complain(error: unknown): void {
  const isRefusal = error instanceof Refusal;
  if (!isRefusal) console.error(error);
  const title = isRefusal ? t("That did not work") : t("Something went wrong in Kabe");
  void dialog(title, [h("p.cause", {}, error instanceof Error ? error.message : String(error))]);
}

function partsOfAddress(): string[] {
  const parts = location.hash.slice(1).split("/");
  return parts.map((part) => new URLSearchParams(`_=${part}`).get("_") ?? "");
}

async function screenAt([kind, ...parts]: string[], until: AbortSignal): Promise<Screen> {
  const [name = ""] = parts;
  if (kind === "game") {
    const about = t(
      "Somebody shared this game in a link. Playing it changes none of your projects.",
    );
    const project = await readLink(parts);
    until.throwIfAborted();
    return playScreen(project, about, undefined, until);
  }
  const demo = kind === "play" && demos().find((one) => one.name === name);
  if (demo) return playScreen(demo, demo.about, `demo:${name}`, until);
  if (kind === "marks") return marksScreen(until);
  if (kind !== "project") return homeScreen(until);
  const project = await openProject(name);
  until.throwIfAborted();
  if (!project)
    throw new Refusal(
      t("That project is not in this browser. To send someone a game, use Share or Download."),
    );
  const isCourse = project.description.kind === "course";
  return isCourse ? courseScreen(project, parts[1], until) : projectScreen(project, until);
}

async function showAddress(): Promise<void> {
  visit.abort();
  const { signal } = (visit = new AbortController());
  for (const popup of document.querySelectorAll("dialog")) popup.close();
  const screen = await screenAt(partsOfAddress(), signal).catch((error: unknown) => {
    if (signal.aborted) return undefined;
    complain(error);
    history.replaceState(null, "", "#");
    return homeScreen(signal);
  });
  if (!screen || signal.aborted) return;
  shown = screen;
  fill(holder, screen.element);
  screen.focus?.();
}

function acceptDrops(): void {
  const veil = h("div.drop-veil", { hidden: true });
  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  const take = async (transfer: DataTransfer) => {
    const picked = await dropped(transfer);
    const isClass = [...picked.keys()].filter((path) => path.endsWith(".kabe.zip")).length > 1;
    if (isClass && !shown?.drop) {
      history.pushState(null, "", "#marks");
      await showAddress();
    }
    await (shown?.drop ? shown.drop(picked) : importFiles(await readPicked(picked)));
  };
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    setText(veil, t("Drop it here to open it"));
    veil.hidden = false;
  });
  addEventListener("dragleave", ({ relatedTarget }) => (veil.hidden ||= !relatedTarget));
  // The code editor would paste a dropped file's text, so this listener comes first.
  const drop = (event: DragEvent) => {
    if (!event.dataTransfer || !hasFiles(event)) return;
    event.preventDefault();
    event.stopPropagation();
    veil.hidden = true;
    take(event.dataTransfer).catch(complain);
  };
  addEventListener("drop", drop, true);
  document.body.append(veil);
}

async function start(): Promise<void> {
  await startEngines();
  startLanguage();
  const warning = storageWarning();
  await recoverEdits();
  addEventListener("unhandledrejection", (event) => {
    event.preventDefault();
    complain(event.reason);
  });
  document.getElementById("unstarted")?.remove();
  document.body.append(warning, holder, toasts);
  branched.listen(({ id, description }) => {
    history.replaceState(null, "", location.hash.replace(/^#project\/[^/]*/, `#project/${id}`));
    const words = t(
      "Another tab changed this project at the same time. Both versions are kept: this one is now called %s.",
      description.name,
    );
    void dialog(t("Changed in two tabs"), [h("p", {}, words)]);
  });
  acceptDrops();
  addEventListener("hashchange", () => void showAddress());
  await showAddress();
}

void start();
