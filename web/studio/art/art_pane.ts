// The engine's own sprite, map, sound and music editors, in the page's copy of the engine.
import { Keyboard, Redo2, Undo2 } from "lucide";
import { type Input, Ui } from "../../shared/events";
import type { Frame } from "../../shared/frame";
import { keyNumber, listenToKeys } from "../../shared/keys";
import { Loop } from "../../shared/loop";
import { listenToMouse } from "../../shared/mouse";
import { View } from "../../shared/view";
import type { Sources } from "../code/sources";
import { local, localFrames } from "../engine/engines";
import { speaker } from "../game/game";
import { isMuted } from "../game/game_pane";
import { Signal } from "../signal";
import { button, fill, h } from "../ui/dom";
import { messageWords } from "../ui/message";
import { t } from "../words";

/** The least that the editors need, in their own pixels. */
const [WIDTH, HEIGHT] = [640, 340];
const TAB_KEYS = ["F5", "F6", "F7", "F8"];

/** A small screen has no room for a whole magnification. So the picture is enlarged past the size
 * that is wanted, without smoothing, and the browser shrinks it: pixels stay even and sharp. */
class FittedView extends View {
  private readonly small = h("canvas");
  private readonly large = this.element.appendChild(h("canvas"));

  override measure(): boolean {
    const { width, height } = this.element.getBoundingClientRect();
    const scale = Math.max(Math.min(width / WIDTH, height / HEIGHT), 0.1);
    const before = `${this.width} ${this.height}`;
    this.width = Math.max(Math.round(width / scale), WIDTH);
    this.height = Math.max(Math.round(height / scale), HEIGHT);
    return before !== `${this.width} ${this.height}`;
  }

  override locate({ clientX, clientY }: MouseEvent): { x: number; y: number } {
    const box = this.element.getBoundingClientRect();
    return {
      x: Math.floor(((clientX - box.left) * this.width) / box.width),
      y: Math.floor(((clientY - box.top) * this.height) / box.height),
    };
  }

  override show({ tools }: Pick<Frame, "tools">): void {
    if (!tools) return;
    const { pixels, width, height } = tools;
    const zoom = Math.min(Math.ceil((this.element.clientWidth * devicePixelRatio) / width), 4);
    if (this.large.width !== width * zoom || this.large.height !== height * zoom) {
      Object.assign(this.small, { width, height });
      Object.assign(this.large, { width: width * zoom, height: height * zoom });
    }
    this.small.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);
    const context = this.large.getContext("2d");
    if (context) context.imageSmoothingEnabled = false;
    context?.drawImage(this.small, 0, 0, width * zoom, height * zoom);
  }
}

/** Tab moves the focus, and the browser keeps its own shortcuts. */
function isForEditors({ key, ctrlKey, metaKey }: KeyboardEvent): boolean {
  return ctrlKey || metaKey ? /^[acvxyz]$/i.test(key) : !["Tab", "F11", "F12"].includes(key);
}

export class ArtPane {
  readonly surface = h("div.surface", { tabindex: 0, role: "application" });
  readonly element = h("section.pane.art-pane", { hidden: true }, this.surface);
  readonly tools: HTMLElement;
  /** Told which editor is shown, as they also switch among themselves. */
  readonly switched = new Signal<number>();
  private readonly view = new FittedView(this.surface);
  private readonly loop = new Loop(this.view, speaker);
  private readonly undo = button(t("Undo"), () => this.press("z", true), {
    icon: Undo2,
    kind: "bare",
    keys: "Ctrl+Z",
  });
  private readonly redo = button(t("Redo"), () => this.press("y", true), {
    icon: Redo2,
    kind: "bare",
    keys: "Ctrl+Y",
  });
  private openedFor: string | undefined;
  private visit = 0;

  constructor(
    private readonly sources: Sources,
    until: AbortSignal,
  ) {
    const keys = button(t("List this editor's keys"), () => this.press("F1"), {
      icon: Keyboard,
      kind: "bare",
      keys: "F1",
    });
    this.tools = h("div.row", { hidden: true }, this.undo, this.redo, keys);
    this.surface.ariaLabel = t("Editor. F1 lists its keys.");
    listenToKeys(this.surface, this.send, isForEditors);
    listenToMouse(this.view, this.send);
    localFrames.listen((frame) => this.loop.present(frame), until);
    until.addEventListener("abort", () => {
      this.hide();
      local.core.call("web_close");
      this.openedFor = undefined;
    });
  }

  show(tab: number): void {
    const wasHidden = this.element.hidden;
    this.element.hidden = this.tools.hidden = false;
    if (!this.open()) return;
    speaker.isMuted = isMuted();
    if (wasHidden) this.run(++this.visit);
    this.press(TAB_KEYS[tab] ?? "");
  }

  /** Gives the editors the game's own idea of what is a wall. */
  setWalls(walls: Uint8Array): void {
    if (!this.element.hidden) local.ask("art_enter", walls);
  }

  hide(): void {
    this.send({ type: Ui.FocusLost });
    this.element.hidden = this.tools.hidden = true;
    this.visit++;
  }

  private open(): boolean {
    const { main, project } = this.sources;
    local.mirror(project.files);
    const error = this.openedFor !== main && local.ask("art_open", local.core.keep(main)).error;
    this.openedFor = error ? undefined : main;
    const shown = error
      ? h("div.empty", {}, h("h2", {}, error.file), messageWords(error))
      : this.surface;
    if (shown !== this.element.firstChild) fill(this.element, shown);
    return !error;
  }

  /** Events go in at once, and what they change is stored at once. */
  private readonly send = (input: Input): void => {
    if (this.element.hidden || !this.openedFor) return;
    local.mirror(this.sources.project.files);
    local.core.send(input);
    const { files } = local.written();
    if (files.size > 0) this.sources.project.change(files);
  };

  private press(name: string, ctrl = false): void {
    this.send({ type: Ui.KeyDown, key: keyNumber(name), ctrl });
    this.send({ type: Ui.KeyUp, key: keyNumber(name) });
    if (name === "F1") this.surface.focus();
  }

  private run(visit: number): void {
    void this.loop.run((turn) => {
      if (visit !== this.visit) return Promise.resolve(false);
      local.mirror(this.sources.project.files);
      local.core.turn(turn);
      const { tab, canUndo, canRedo } = local.ask("art_status");
      this.undo.disabled = !canUndo;
      this.redo.disabled = !canRedo;
      this.switched.tell(tab);
      return Promise.resolve(true);
    });
  }
}
