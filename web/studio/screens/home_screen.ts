// Home: ways to start, the user's projects, and the bundled games.
import {
  FilePlus2,
  Files as FilesIcon,
  Folder,
  FolderOpen,
  FolderSync,
  GraduationCap,
  ClipboardCheck,
  type IconNode,
  Play,
  Shuffle,
} from "lucide";
import { beginCourse, ownCourse, pageCourse } from "../course/course";
import type { Lesson } from "../engine/calls";
import type { OpenProject } from "../storage/open_project";
import { local, runCommand } from "../engine/engines";
import { type Files, type Project, isHidden, within } from "../project";
import { languageMenu } from "../language";
import { canOpenFolders } from "../storage/folder";
import { pickFiles, readPicked } from "../transfer/incoming";
import { importFiles, workInFolder } from "../transfer/import";
import { button, fill, h, icon, link, picture } from "../ui/dom";
import { logo } from "../ui/logo";
import { askText, dialog, menuButton } from "../ui/popups";
import { t } from "../words";
import { pictureOf } from "./pictures";
import { remix } from "./play_screen";
import { ProjectsShelf } from "./projects_shelf";
import { type Screen, addressOf, go } from "./screen";

export function demos(): (Project & { about: string })[] {
  return local.ask("demos").demos.map(({ files, ...demo }) => ({
    ...demo,
    kind: "game",
    files: new Map(files.map(({ path, bytes }) => [path, bytes])),
  }));
}

const demoPictures = new Map<string, Promise<Uint8Array | undefined>>();

function demoCard(demo: Project & { about: string }): HTMLElement {
  const { name, files, main } = demo;
  const frame = h("span.frame", {}, h("span.invitation", {}, icon(Play)));
  if (!demoPictures.has(name)) demoPictures.set(name, pictureOf(files, main));
  void demoPictures.get(name)?.then((png) => png && frame.prepend(picture(png)));
  const address = addressOf("play", name);
  const play = link(t("Play"), address, { icon: Play });
  const copy = button(t("Remix"), () => remix(demo), { icon: Shuffle, kind: "quiet" });
  play.ariaLabel = t("Play %s", name);
  copy.ariaLabel = t("Remix %s", name);
  return h(
    "li.card.demo",
    {},
    h("a", { href: address, tabindex: -1, "aria-hidden": "true" }, frame),
    h("div.words", {}, h("h3", {}, name), h("p", {}, demo.about), h("div.row", {}, play, copy)),
  );
}

async function startGame(): Promise<void> {
  const name = await askText({
    title: t("Start a game"),
    label: t("Name"),
    confirm: t("Start"),
    value: t("My game"),
  });
  if (!name) return;
  const made = within(await runCommand(new Map(), "new", "game"), "game/");
  const files = new Map([...made].filter(([path]) => !isHidden(path)));
  await remix({ name, kind: "game", main: "main.lua", files });
}

/** Makes a button one of the large ones at the top. */
function door<T extends HTMLElement>(
  element: T,
  shape: IconNode,
  title: string,
  ...more: (string | Node)[]
): T {
  element.classList.remove("button");
  element.classList.add("door");
  element.ariaLabel = null;
  fill(element, h("span.badge", {}, icon(shape)), h("span.words", {}, h("b", {}, title), ...more));
  return element;
}

function courseDoor(course: OpenProject | undefined): HTMLElement {
  const begin = button("", async () => go("project", (await beginCourse()).id));
  const given = pageCourse().main;
  const invitation = given
    ? t("Your teacher's lessons: %s.", given)
    : t("From one circle to a whole game. It is made for beginners.");
  const lessons = course ? lessonsIn(course.files) : [];
  const next = lessons.find(({ hasPassed }) => !hasPassed);
  if (lessons.length === 0) return door(begin, GraduationCap, t("Start the course"), invitation);
  const wall = h(
    "span.wall",
    {},
    ...lessons.map(({ hasPassed }) => h("i", { class: hasPassed ? "met" : "" })),
  );
  const where = next
    ? t("Next is lesson %s: %s", next.number, next.title)
    : t("You have passed every lesson.");
  return door(begin, GraduationCap, t("Go on with the course"), where, wall);
}

/** A course that cannot be read says why when it is opened, and must not spoil this screen. */
function lessonsIn(files: Files): Lesson[] {
  local.reset(files);
  return local.ask("course_open", -1).lessons;
}

function doors(): HTMLElement[] {
  const open = async (wholeFolder: boolean) =>
    importFiles(await readPicked(await pickFiles(wholeFolder)));
  const opener = menuButton("", {}, () => [
    {
      label: t("Open files"),
      note: t("A cart, a zip, or all your saved work"),
      icon: FilesIcon,
      action: () => open(false),
    },
    { label: t("Copy a folder in"), icon: Folder, action: () => open(true) },
    canOpenFolders() && {
      label: t("Work in a real folder"),
      note: t("Every change is also saved there"),
      icon: FolderSync,
      action: workInFolder,
    },
  ]);
  return [
    door(
      button("", startGame),
      FilePlus2,
      t("Start a game"),
      t("A small one that already runs, for you to change."),
    ),
    door(
      opener,
      FolderOpen,
      t("Open a game"),
      t("Or drop a cart, a folder or a zip on this page."),
    ),
  ];
}

function footer(): HTMLElement {
  const licences = () =>
    dialog(t("Licences"), [
      h(
        "pre.licences",
        { tabindex: 0 },
        ...["licences", "credits"].map((id) => document.getElementById(id)?.textContent),
      ),
    ]);
  return h(
    "footer",
    {},
    h("p.gap", {}, t("Kabe is free. It needs no account, and sends nothing anywhere.")),
    button(t("Licences"), licences, { kind: "quiet" }),
  );
}

export async function homeScreen(until: AbortSignal): Promise<Screen> {
  document.title = "Kabe";
  const shelf = new ProjectsShelf(until);
  const [course] = await Promise.all([ownCourse(), shelf.show()]);
  until.throwIfAborted();
  const paste = ({ clipboardData }: ClipboardEvent) => {
    const address = /#game\/\S+/.exec(clipboardData?.getData("text/plain") ?? "");
    if (address) location.hash = address[0];
  };
  document.addEventListener("paste", paste, { signal: until });
  const page = h(
    "main.home",
    {},
    h(
      "header.masthead",
      {},
      h("h1", {}, logo()),
      h("p", {}, t("Make small games, and learn to program.")),
      link(t("Mark a class"), addressOf("marks"), { icon: ClipboardCheck, kind: "quiet" }),
      languageMenu(),
    ),
    h("nav.doors", { "aria-label": t("Ways to start") }, courseDoor(course), ...doors()),
    shelf.element,
    h(
      "section.shelf",
      {},
      h(
        "header",
        {},
        h("h2", {}, t("Games to play")),
        h("p", {}, t("Remix one to see how it is made, and make it yours.")),
      ),
      h("ul.cards.demos", {}, ...demos().map(demoCard)),
    ),
    footer(),
  );
  return { element: h("div.scroller", {}, page) };
}
