// The user's projects on the home screen, and those that are deleted but can still come back.
import { Copy, Download, Ellipsis, FileArchive, Pencil, Trash2, Undo2 } from "lucide";
import type { Entry } from "../storage/database";
import {
  addProject,
  annotate,
  destroyProject,
  listProjects,
  openProject,
  wholeProject,
} from "../storage/library";
import { type OpenProject, otherTabs, unstored } from "../storage/open_project";
import { downloadEverything, downloadZip } from "../transfer/outgoing";
import { button, fill, h, picture } from "../ui/dom";
import { dialog, menuButton, toast } from "../ui/popups";
import { t } from "../words";
import { pictureOf } from "./pictures";
import { askName } from "./project_screen";
import { addressOf } from "./screen";

function ago(time: number): string {
  const minutes = Math.round((Date.now() - time) / 60000);
  const words = new Intl.RelativeTimeFormat(document.documentElement.lang, { numeric: "auto" });
  if (minutes < 1) return t("just now");
  if (minutes < 60) return words.format(-minutes, "minute");
  if (minutes < 24 * 60) return words.format(-Math.round(minutes / 60), "hour");
  return words.format(-Math.round(minutes / (24 * 60)), "day");
}

export class ProjectsShelf {
  readonly element = h("section.shelf", { hidden: true });
  private showsDeleted = false;

  constructor(until: AbortSignal) {
    otherTabs.addEventListener("message", () => void this.show(), { signal: until });
  }

  async show(): Promise<void> {
    const entries = await listProjects();
    const live = entries.filter((entry) => !entry.deletedAt);
    const deleted = entries.filter((entry) => entry.deletedAt);
    const hadFocus = this.element.contains(document.activeElement);
    const title = h("h2", { tabindex: -1 }, t("Your projects"));
    const warning = t("They are kept in this browser only, and school computers may wipe it.");
    const saveAll = button(t("Save all my work"), downloadEverything, {
      icon: Download,
      kind: "primary",
    });
    this.element.hidden = entries.length === 0;
    fill(
      this.element,
      h("header", {}, title, h("p", {}, warning), live.length > 0 && saveAll),
      h("ul.cards", {}, ...live.map((entry) => this.card(entry))),
      deleted.length > 0 && this.bin(deleted),
    );
    if (hadFocus) title.focus({ preventScroll: true });
  }

  private async change(id: string, action: (project: OpenProject) => unknown): Promise<void> {
    const project = await openProject(id);
    if (project) await action(project);
    await this.show();
  }

  private async setDeleted({ id }: Entry, deletedAt: number | undefined): Promise<void> {
    await annotate(id, { deletedAt });
    await this.show();
  }

  private async delete(entry: Entry): Promise<void> {
    await this.setDeleted(entry, Date.now());
    toast(t("Deleted %s.", entry.name), {
      label: t("Undo"),
      action: () => this.setDeleted(entry, undefined),
    });
  }

  private card(entry: Entry): HTMLElement {
    const { id, name } = entry;
    const frame = h("span.frame", {}, entry.picture && picture(entry.picture));
    if (!entry.picture) void this.addPicture(id, frame);
    const copy = async (project: OpenProject) => addProject(await wholeProject(project));
    const save = async (project: OpenProject) => downloadZip(await wholeProject(project));
    const menu = menuButton(t("More for %s", name), { icon: Ellipsis, kind: "bare" }, () => [
      { label: t("Rename"), icon: Pencil, action: () => this.change(id, askName) },
      { label: t("Make a copy"), icon: Copy, action: () => this.change(id, copy) },
      { label: t("Download as a zip"), icon: FileArchive, action: () => this.change(id, save) },
      ![...unstored].some((project) => project.id === id) && {
        label: t("Delete"),
        icon: Trash2,
        action: () => this.delete(entry),
      },
    ]);
    const open = h("a", { href: addressOf("project", id), title: name }, frame, h("h3", {}, name));
    return h(
      "li.card",
      {},
      open,
      h("div.row", {}, h("small", {}, ago(entry.editedAt)), h("span.gap"), menu),
    );
  }

  private async addPicture(id: string, frame: HTMLElement): Promise<void> {
    const project = await openProject(id);
    const png =
      project?.description.kind === "game" &&
      (await pictureOf(project.files, project.description.main));
    if (!png) return;
    fill(frame, picture(png));
    await annotate(id, { picture: png });
  }

  private bin(deleted: Entry[]): HTMLElement {
    const destroy = async ({ id, name }: Entry) => {
      const warning = h("p", {}, t("%s cannot be brought back after this.", name));
      if (await dialog(t("Delete for good?"), [warning], t("Delete for good")))
        await destroyProject(id);
      await this.show();
    };
    const rows = deleted.map((entry) =>
      h(
        "li.row",
        {},
        h("span.gap", {}, entry.name),
        button(t("Bring back"), () => this.setDeleted(entry, undefined), { icon: Undo2 }),
        button(t("Delete for good"), () => destroy(entry), { kind: "quiet" }),
      ),
    );
    const summary = h("summary", {}, t("Deleted projects (%d)", deleted.length));
    const bin = h("details.bin", { open: this.showsDeleted }, summary, h("ul", {}, ...rows));
    bin.addEventListener("toggle", () => (this.showsDeleted = bin.open));
    return bin;
  }
}
