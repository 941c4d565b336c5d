// Giving a project back to the user: as a zip, a cart, a page or a link.
import { download } from "../../shared/download";
import { unpack } from "../../shared/packed";
import { runCommand } from "../engine/engines";
import { type Files, type Project, fileNameFor, under } from "../project";
import { liveProjects, openProject, wholeProject } from "../storage/library";
import { button, h } from "../ui/dom";
import { dialog, toast } from "../ui/popups";
import { t } from "../words";
import { makeBackup, zip } from "./backup";
import { LONGEST_LINK, linkTo } from "./link";

/** Where `kabe export` looks for its page, on the engine's files in memory. */
const PLAYER_PATH = "/home/pupil/bin/players/web.html";

export function give(name: string, bytes: Uint8Array | undefined): void {
  if (bytes) download(name, bytes as BlobPart);
}

export function downloadZip({ name, files }: Project): void {
  give(`${fileNameFor(name)}.zip`, zip(under(`${fileNameFor(name)}/`, files)));
}

export async function downloadCart({ name, main, files }: Project, ending: string): Promise<void> {
  const out = `.game${ending}`; // No project has a hidden file.
  give(fileNameFor(name) + ending, (await runCommand(files, "convert", "--", main, out)).get(out));
}

export async function withPlayer(files: Files): Promise<Files> {
  return new Map([...files, [PLAYER_PATH, await unpack("player")]]);
}

/** The id names the saved data of those who play the page. */
export async function downloadPage({ name, main, files }: Project, id: string): Promise<void> {
  const all = await withPlayer(files);
  const out = ".game.html";
  const written = await runCommand(all, "export", `--title=${name}`, `--id=${id}`, "--", main, out);
  give(`${fileNameFor(name)}.html`, written.get(out));
}

export async function downloadEverything(): Promise<void> {
  const projects: Project[] = [];
  for (const { id } of await liveProjects()) {
    const project = await openProject(id);
    if (project) projects.push(await wholeProject(project));
  }
  const today = new Date().toLocaleDateString("sv"); // Sweden writes dates as 2026-03-14.
  give(`kabe-${today}.zip`, makeBackup(projects));
  toast(t("All your work is in that one file. To bring it back, drop it on this page."));
}

export async function shareLink(project: Project, asPage: () => Promise<void>): Promise<void> {
  const address = linkTo(project);
  if (address.length > LONGEST_LINK) {
    const why = t(
      "It needs %d characters, and a link can hold %d. Send it as a page instead.",
      address.length,
      LONGEST_LINK,
    );
    if (
      await dialog(
        t("This game is too large for a link"),
        [h("p", {}, why)],
        t("Download the page"),
      )
    )
      await asPage();
    return;
  }
  const field = h("input", { readonly: true, value: address, "aria-label": t("Link") });
  const said = h("p.good", { role: "status" });
  const copy = async () => {
    field.select();
    said.textContent = await Promise.resolve()
      .then(() => navigator.clipboard.writeText(address))
      .then(
        () => t("Copied."),
        () => t("Press Ctrl+C to copy it."),
      );
  };
  await dialog(t("Share as a link"), [
    h(
      "p",
      {},
      t("The whole game is inside this link. Whoever opens it can play it and make a copy."),
    ),
    h("div.row", {}, field, button(t("Copy"), copy, { kind: "primary" })),
    location.protocol === "file:" &&
      h(
        "p",
        {},
        t(
          "This studio is a file on your computer. On another computer, paste the link on the studio's home page.",
        ),
      ),
    said,
  ]);
}
