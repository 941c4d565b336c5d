// The pane that shows a game: its picture, what has stopped it, and its keys or pad.
import { Maximize, RotateCcw, Volume2, VolumeX } from "lucide";
import { isForGame, listenToKeys } from "../../shared/keys";
import { listenToMouse } from "../../shared/mouse";
import { TouchPad } from "../../shared/touch_pad";
import type { Message, PlayStatus } from "../engine/calls";
import { readLocal, writeLocal } from "../storage/local";
import { button, dress, fill, h, setText } from "../ui/dom";
import { messageWords, placeName } from "../ui/message";
import { t } from "../words";
import { type Cart, Game, speaker } from "./game";

/** As in game.css. */
const HAS_PAD = "(any-pointer: coarse) and (hover: none)";

export const isMuted = (): boolean => readLocal("muted") === "1";

export class GamePane {
  readonly element = h("section.pane.game-pane", { "aria-label": t("Game") });
  readonly stage = h("div.stage", { tabindex: 0, role: "application" });
  readonly game: Game;
  /** If it is set, an error offers its place in the code. */
  showPlace: ((message: Message) => void) | undefined;
  nameOf = (path: string): string => path;
  private readonly report = h("div.report", { role: "alert" });
  private readonly caption = h("span.caption");
  private reported = "";

  /** The captions are for when the game has the keyboard, and when it has not. */
  constructor(cart: () => Cart, captions: [string, string], until: AbortSignal) {
    const { stage, element } = this;
    this.game = new Game(stage, cart, until);
    stage.ariaLabel = `${t("Game")}. ${captions[0]}`;
    const { send } = this.game.loop;
    listenToKeys(stage, send, (event) => isForGame(event) && event.key !== "Tab");
    listenToMouse(this.game.view, send);
    const pad = new TouchPad(send);
    const pads = h("div.pads", {}, pad.arrows, pad.buttons);
    pads.addEventListener("pointerdown", () => this.focus());
    const follow = () => {
      const caption = captions[document.activeElement === stage ? 0 : 1];
      setText(this.caption, matchMedia(HAS_PAD).matches ? t("Game") : caption);
      // A game that restarts with each edit would be a nuisance to hear.
      speaker.isMuted = isMuted() || (!this.game.isHidden && !element.matches(":focus-within"));
    };
    for (const type of ["focusin", "focusout", "click"]) element.addEventListener(type, follow);
    this.game.changed.listen(follow);
    follow();
    element.append(this.head(), h("div.screen", {}, stage, this.report), pads);
    this.game.changed.listen((status) => this.showStatus(status));
    this.game.stuck.listen(() =>
      this.showEnd(t("This frame has not ended yet. Is there a loop that never stops?")),
    );
  }

  focus(): void {
    this.stage.focus({ preventScroll: true });
  }

  async restart(): Promise<void> {
    this.focus();
    await this.game.load();
  }

  private head(): HTMLElement {
    const look = () => ({ icon: isMuted() ? VolumeX : Volume2, kind: "bare" });
    const label = () => (isMuted() ? t("Turn sound on") : t("Turn sound off"));
    const toggle = () => {
      writeLocal("muted", isMuted() ? null : "1");
      dress(mute, label(), look());
    };
    const mute = button(label(), toggle, look());
    const enlarge = async () => {
      await (document.fullscreenElement
        ? document.exitFullscreen()
        : this.element.requestFullscreen());
      this.focus();
    };
    const full =
      document.fullscreenEnabled &&
      button(t("Full screen"), enlarge, { icon: Maximize, kind: "bare" });
    return h("header", {}, this.caption, h("span.gap"), mute, full);
  }

  private restartButton(): HTMLElement {
    return button(t("Restart"), () => this.restart(), { icon: RotateCcw });
  }

  private showEnd(words: string): void {
    if (this.reported !== words)
      fill(this.report, h("p", {}, words), h("div.row", {}, this.restartButton()));
    this.reported = words;
  }

  private showStatus({ error, hasQuit }: PlayStatus): void {
    if (hasQuit) return this.showEnd(t("The game has ended."));
    const key = error ? JSON.stringify(error) : "";
    if (key === this.reported) return;
    this.reported = key;
    if (!error) return fill(this.report);
    const place = error.file && placeName(this.nameOf(error.file), error.line);
    const go = this.showPlace && error.line > 0 && (() => this.showPlace?.(error));
    fill(
      this.report,
      h("h2", {}, t("The game has stopped")),
      messageWords(error),
      h(
        "div.row",
        {},
        go ? button(place, go, { kind: "primary" }) : h("span", {}, place),
        this.restartButton(),
      ),
    );
  }
}
