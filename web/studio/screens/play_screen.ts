// Playing a bundled game, or one that came in a link. Nothing is stored unless it is remixed.
import { RotateCcw, Shuffle } from "lucide";
import { GamePane } from "../game/game_pane";
import type { Project } from "../project";
import { addProject } from "../storage/library";
import { button, h } from "../ui/dom";
import { t } from "../words";
import { type Screen, go, homeLink } from "./screen";

export async function remix(project: Project): Promise<void> {
  go("project", (await addProject(project)).id);
}

function keyList(): HTMLElement {
  const row = (keys: string[], meaning: string) => [
    h("dt", {}, ...keys.map((key) => h("kbd", {}, key))),
    h("dd", {}, meaning),
  ];
  return h(
    "dl.keys",
    {},
    ...row(["←", "→", "↑", "↓"], t("Move")),
    ...row(["Z", "X"], t("The two buttons")),
    ...row(["Enter"], t("Pause menu")),
  );
}

export function playScreen(
  project: Project,
  about: string,
  owner: string | undefined,
  until: AbortSignal,
): Screen {
  document.title = `${project.name} – Kabe`;
  const captions: [string, string] = [t("Arrows, Z and X play."), t("Click the game to play.")];
  const pane = new GamePane(() => ({ ...project, owner }), captions, until);
  void pane.game.load();
  const side = h(
    "div.about",
    {},
    h("h1", {}, project.name),
    h("p", {}, about),
    keyList(),
    h(
      "div.row",
      {},
      button(t("Remix"), () => remix(project), { icon: Shuffle, kind: "primary" }),
      button(t("Restart"), () => pane.restart(), { icon: RotateCcw }),
    ),
    h("p.small", {}, t("Remix makes your own copy, with all its code, art and sound to change.")),
  );
  const bar = h("header.bar", {}, h("div.row.left", {}, homeLink()));
  return {
    element: h("div.screen-frame", {}, bar, h("main.play", {}, pane.element, side)),
    focus: () => pane.focus(),
  };
}
