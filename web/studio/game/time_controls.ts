// Under the game: restart, pause, step, the rewind slider, and the collision overlay.
import { BrickWall, History, Pause, Play, RotateCcw, StepForward } from "lucide";
import type { PlayStatus } from "../engine/calls";
import { readLocal, writeLocal } from "../storage/local";
import { type ButtonLook, button, dress, fill, h, setText } from "../ui/dom";
import { t } from "../words";
import type { GamePane } from "./game_pane";

function toggle(
  label: string,
  look: ButtonLook,
  isOn: boolean,
  changed: (isOn: boolean) => unknown,
) {
  const flip = () => {
    made.ariaPressed = String(made.ariaPressed !== "true");
    return changed(made.ariaPressed === "true");
  };
  const made = button(label, flip, look);
  made.ariaPressed = String(isOn);
  return made;
}

/** The colours are those of engine/studio/overlay.c. */
function legend(): HTMLElement[] {
  const meanings = {
    "#ff4060": t("wall"),
    "#ffa030": t("one-way"),
    "#50ff80": t("box"),
    "#d090ff": t("other box"),
    "#50d0ff": t("move"),
    "#ffff40": t("hit"),
  };
  return Object.entries(meanings).map(([colour, meaning]) => {
    const key = h("span.key", {}, meaning);
    key.style.setProperty("--key", colour);
    return key;
  });
}

export class TimeControls {
  readonly element: HTMLElement;
  readonly overlay: HTMLButtonElement;
  private replays = readLocal("replays") === "1";
  private showsOverlay = false;
  private readonly slider = h("input", {
    type: "range",
    max: 1,
    value: 0,
    "aria-label": t("Rewind"),
    title: t("Rewind"),
  });
  private readonly clock = h("span.clock");
  private readonly explained = h("p.legend");
  private readonly legend = legend();
  private readonly pause = button("", () => this.togglePause());
  /** The frames up to this one were played. Later ones ran while the author typed. */
  private played = 0;
  private wasPaused: boolean | undefined;
  private wanted: number | undefined;
  private isSeeking = false;

  constructor(private readonly pane: GamePane) {
    const { game } = pane;
    const step = button(t("Step one frame"), () => game.ask("play_step"), {
      icon: StepForward,
      kind: "bare",
      keys: "F9",
    });
    const restart = button(t("Restart"), () => pane.restart(), {
      icon: RotateCcw,
      keys: "Ctrl+Enter",
    });
    const replay = toggle(
      t("Replay my moves"),
      { icon: History, kind: "quiet" },
      this.replays,
      (isOn) => {
        this.replays = isOn;
        writeLocal("replays", isOn ? "1" : null);
      },
    );
    replay.title = t(
      "After each change, play your moves again, so that you are back where you were.",
    );
    this.overlay = toggle(
      t("Collisions"),
      { icon: BrickWall, kind: "quiet", keys: "F3" },
      false,
      (isOn) => game.ask("play_overlay", (this.showsOverlay = isOn)),
    );
    this.element = h(
      "div.time-controls",
      {},
      h("div.row", {}, this.pause, step, this.slider, this.clock),
      h("div.row.switches", {}, restart, h("span.gap"), replay, this.overlay),
      this.explained,
    );
    this.slider.addEventListener("pointerdown", () => void game.ask("play_pause", true));
    this.slider.addEventListener("input", () => void this.seek(this.slider.valueAsNumber));
    game.changed.listen((status) => this.follow(status));
    game.loaded.listen(() => void game.ask("play_overlay", this.showsOverlay));
    this.showPause(false);
  }

  /** How many frames to play again after a change. */
  get replayed(): number {
    return this.replays ? this.played : 0;
  }

  async togglePause(): Promise<void> {
    if (this.wasPaused) this.pane.focus();
    await this.pane.game.ask("play_pause", !this.wasPaused);
  }

  /** While one move is under way, only the last place that was asked for is kept. */
  async seek(frame: number): Promise<void> {
    this.wanted = frame;
    if (this.isSeeking) return;
    this.isSeeking = true;
    for (let reached; reached !== this.wanted;)
      await this.pane.game.ask("play_seek", (reached = this.wanted));
    this.isSeeking = false;
  }

  private showPause(isPaused: boolean): void {
    if (isPaused === this.wasPaused) return;
    this.wasPaused = isPaused;
    const look = {
      icon: isPaused ? Play : Pause,
      kind: isPaused ? "bare primary" : "bare",
      keys: "F8",
    };
    dress(this.pause, isPaused ? t("Go on") : t("Pause"), look);
  }

  private follow({ frame, start, end, isPaused, isReplaying, pointed }: PlayStatus): void {
    this.showPause(isPaused);
    if (!isReplaying && (isPaused || document.activeElement === this.pane.stage))
      this.played = frame;
    if (!this.isSeeking && !(isPaused && isReplaying))
      Object.assign(this.slider, { min: start, max: Math.max(end, start + 1), value: frame });
    setText(this.clock, isReplaying && !isPaused ? t("Replaying") : t("Frame %d", frame));
    if (pointed && this.pane.stage.matches(":hover")) {
      const { x, y, column, row, tile } = pointed;
      const flags = [0, 1, 2, 3, 4, 5, 6, 7].filter((flag) => pointed.flags & (1 << flag)).join();
      setText(
        this.explained,
        t("x %d, y %d · cell %d, %d · tile %d · flags %s", x, y, column, row, tile, flags || "–"),
      );
    } else if (this.showsOverlay !== this.explained.childElementCount > 0 || !this.showsOverlay) {
      fill(this.explained, ...(this.showsOverlay ? this.legend : []));
    }
  }
}
