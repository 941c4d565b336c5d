// Adding, renaming and deleting a project's files of code.
import { openSearchPanel } from "@codemirror/search";
import type { EditorView } from "@codemirror/view";
import { Flag, Pencil, Search, Trash2 } from "lucide";
import { type Changes, fileNameFor, folderOf, isCode, toBytes } from "../project";
import { isSafePath } from "../transfer/unzip";
import { type MenuItem, askText, toast } from "../ui/popups";
import { t } from "../words";
import type { Sources } from "./sources";

type Show = (path: string) => void;

const withEnding = (name: string): string => (/\.(lua|p8)$/i.test(name) ? name : `${name}.lua`);

async function askPath(sources: Sources, title: string, confirm: string, value = "") {
  const folder = folderOf(sources.main);
  const check = (answer: string): string => {
    const name = withEnding(answer);
    const path = `${folder}${name}/`.toLowerCase();
    const others = [...sources.project.files.keys()].map((other) => `${other}/`.toLowerCase());
    if (
      !isSafePath(name) ||
      !isCode(name) ||
      name.split("/").some((part) => fileNameFor(part) !== part)
    )
      return t("A file cannot have this name. Try letters, digits and _.");
    const isTaken = others.some((other) => other.startsWith(path) || path.startsWith(other));
    return isTaken ? t("There is already a file with this name.") : "";
  };
  const answer = await askText({ title, label: t("File name"), confirm, value, check });
  return answer && folder + withEnding(answer);
}

export async function addFile(sources: Sources, show: Show): Promise<void> {
  const path = await askPath(sources, t("New file"), t("Add"));
  if (!path) return;
  const name = path.slice(folderOf(sources.main).length);
  const line = sources.isPico8
    ? `#include ${name}`
    : `require("${name.replace(/\.lua$/i, "").replaceAll("/", ".")}")`;
  const comment = t("To use this file, write %s in %s.", line, sources.nameOf(sources.main));
  sources.project.change(new Map([[path, toBytes(`-- ${comment}\n\n`)]]));
  show(path);
}

async function renameFile(sources: Sources, path: string, show: Show): Promise<void> {
  const { project } = sources;
  const renamed = await askPath(sources, t("Rename this file"), t("Rename"), sources.nameOf(path));
  const bytes = project.files.get(path);
  if (!renamed || renamed === path || !bytes) return;
  const changes: Changes = new Map([[renamed, bytes]]);
  project.change(changes.set(path, null));
  show(renamed);
}

function deleteFile(sources: Sources, path: string): void {
  const { project } = sources;
  const bytes = project.files.get(path) ?? null;
  project.change(new Map([[path, null]]));
  const action = () => project.files.has(path) || project.change(new Map([[path, bytes]]));
  toast(t("Deleted %s.", sources.nameOf(path)), { label: t("Undo"), action });
}

export function fileActions(
  sources: Sources,
  path: string,
  view: EditorView,
  show: Show,
): (MenuItem | false)[] {
  const isOther = path !== sources.main;
  return [
    {
      label: t("Find and replace"),
      note: "Ctrl+F",
      icon: Search,
      action: () => openSearchPanel(view),
    },
    isOther && { label: t("Rename"), icon: Pencil, action: () => renameFile(sources, path, show) },
    isOther &&
      !sources.folder && {
        label: t("Start the game from this file"),
        icon: Flag,
        action: () => sources.project.describe({ main: path }),
      },
    isOther && { label: t("Delete"), icon: Trash2, action: () => deleteFile(sources, path) },
  ];
}
