// A project's screen: the bar with its name and ways out, over the workbench.
import {
  Camera,
  Download,
  FileArchive,
  FileCode,
  Film,
  FolderSync,
  Globe,
  Image,
  Link,
  Pencil,
} from "lucide";
import { Sources } from "../code/sources";
import type { Game } from "../game/game";
import { type Project, fileNameFor } from "../project";
import { FolderLink, canOpenFolders, linkFolder, pickFolder } from "../storage/folder";
import type { OpenProject } from "../storage/open_project";
import { downloadCart, downloadPage, downloadZip, give, shareLink } from "../transfer/outgoing";
import { listFolder } from "../transfer/incoming";
import { button, dress, fill, h } from "../ui/dom";
import { type MenuItem, askText, menuButton } from "../ui/popups";
import { Refusal, t } from "../words";
import { type Screen, homeLink, reopen, saveState } from "./screen";
import { Workbench } from "./workbench";

/** Pictures for sharing are enlarged this much. */
const SHARING_SCALE = 4;

export async function askName(project: OpenProject): Promise<void> {
  const question = { title: t("Rename this project"), label: t("Name"), confirm: t("Rename") };
  const name = await askText({ ...question, value: project.description.name });
  if (name) project.describe({ name });
  await project.flush();
}

/** The ways to take a cart out of the studio. */
export function downloads(
  cart: () => Project,
  id: string,
  isPico8: boolean,
  game: Game,
): (MenuItem | false)[] {
  const capture = async (ending: string) => {
    const made = await game.ask("play_capture", ending === "gif", SHARING_SCALE);
    give(`${fileNameFor(cart().name)}.${ending}`, made?.bytes);
  };
  return [
    {
      label: t("Playable page"),
      note: t("One .html file that anyone can play"),
      icon: Globe,
      action: () => downloadPage(cart(), id),
    },
    {
      label: t("Project as a zip"),
      note: t("Opens here, and in Kabe on a computer"),
      icon: FileArchive,
      action: () => downloadZip(cart()),
    },
    isPico8 && {
      label: t("PICO-8 cart (.p8)"),
      icon: FileCode,
      action: () => downloadCart(cart(), ".p8"),
    },
    isPico8 && {
      label: t("PICO-8 cart (.p8.png)"),
      icon: Image,
      action: () => downloadCart(cart(), ".p8.png"),
    },
    { label: t("Screenshot"), icon: Camera, action: () => capture("png") },
    { label: t("GIF of the last 8 seconds"), icon: Film, action: () => capture("gif") },
  ];
}

async function keepInFolder(project: OpenProject): Promise<void> {
  const handle = await pickFolder();
  if (!handle) return;
  if ((await listFolder(handle)).size > 0)
    throw new Refusal(
      t("%s already has files in it. Choose an empty folder, or make a new one.", handle.name),
    );
  await linkFolder(project.id, handle, new Map());
  reopen();
}

/** Shows the real folder that the project is kept in, if it has one. */
function folderState(project: OpenProject, until: AbortSignal): HTMLElement {
  const element = h("span.folder-state");
  let link: FolderLink | undefined;
  const show = () => {
    const name = link?.handle.name ?? "";
    if (link?.isWorking) fill(element, h("span.save-state", {}, t("In the folder %s", name)));
    else if (link)
      fill(
        element,
        button(t("Reconnect to %s", name), () => link?.allow(), {
          icon: FolderSync,
          kind: "primary",
        }),
      );
  };
  void FolderLink.of(project, show, until).then((found) => {
    link = found;
    show();
  });
  return element;
}

export function projectScreen(project: OpenProject, until: AbortSignal): Screen {
  const sources = new Sources(project);
  const bench = new Workbench(sources, until);
  const cart = (): Project => ({ ...project.description, files: project.files });
  const name = button("", () => askName(project));
  const showName = () => {
    document.title = `${project.description.name} – Kabe`;
    if (name.textContent !== project.description.name)
      dress(name, project.description.name, { icon: Pencil, kind: "quiet name" });
    name.title = t("Rename this project");
  };
  project.changed.listen(showName, until);
  showName();
  const share = () => shareLink(cart(), () => downloadPage(cart(), project.id));
  const ways = () => [
    ...downloads(cart, project.id, sources.isPico8, bench.play.game),
    canOpenFolders() && {
      label: t("Keep in a real folder"),
      note: t("Every change is also saved there"),
      icon: FolderSync,
      action: () => keepInFolder(project),
    },
  ];
  const bar = h(
    "header.bar",
    {},
    h(
      "div.row.left",
      {},
      homeLink(),
      h("h1", {}, name),
      saveState(project, until),
      folderState(project, until),
    ),
    bench.tabs.element,
    h(
      "div.row.end",
      {},
      bench.art.tools,
      button(t("Share"), share, { icon: Link, kind: "shrinks" }),
      menuButton(t("Download"), { icon: Download, kind: "shrinks" }, ways),
    ),
  );
  return { element: h("div.screen-frame", {}, bar, bench.element), focus: () => bench.focusCode() };
}
