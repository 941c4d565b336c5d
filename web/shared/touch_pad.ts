// A pad on the screen, for fingers. It presses the first player's keys, which leaves that player's
// place free for a controller. touch_pad.css draws it.
import { Ui, type Send } from "./events";
import { keyNumber, positionOf } from "./keys";

const [LEFT, RIGHT, UP, DOWN] = ["ArrowLeft", "ArrowRight", "ArrowUp", "ArrowDown"];
const [O, X] = ["KeyZ", "KeyX"];

/** Offsets from a control's centre, where 1 is its edge. */
type Chooser = (x: number, y: number) => string[];

/** The four straight directions get 50 degrees each, and the diagonals 40. */
const chooseArrows: Chooser = (x, y) => {
  const [deadZone, slope] = [0.16, Math.tan((25 * Math.PI) / 180)];
  if (Math.hypot(x, y) < deadZone) return [];
  const across = Math.abs(x) > Math.abs(y) * slope ? [x < 0 ? LEFT : RIGHT] : [];
  return Math.abs(y) > Math.abs(x) * slope ? [...across, y < 0 ? UP : DOWN] : across;
};

/** A thumb between the two buttons presses both. */
const chooseButtons: Chooser = (x, y) => {
  const along = x - y * 0.6;
  return [...(along < 0.12 ? [O] : []), ...(along > -0.12 ? [X] : [])];
};

export class TouchPad {
  /** The page lays these two out, as squares. */
  readonly arrows = this.makeControl("arrows", chooseArrows, [UP, LEFT, RIGHT, DOWN]);
  readonly buttons = this.makeControl("buttons", chooseButtons, [O, X]);
  private readonly fingers = new Map<number, string[]>();
  private held = new Set<string>();

  constructor(private readonly send: Send) {
    addEventListener("blur", () => {
      this.fingers.clear();
      this.update();
    });
  }

  private makeControl(name: string, choose: Chooser, codes: string[]): HTMLElement {
    const control = document.createElement("div");
    control.className = `touch-pad ${name}`;
    control.setAttribute("aria-hidden", "true");
    for (const code of codes) control.appendChild(document.createElement("i")).dataset.key = code;
    const follow = (event: PointerEvent) => {
      if (event.type !== "pointerdown" && !this.fingers.has(event.pointerId)) return;
      const box = control.getBoundingClientRect();
      const x = (2 * (event.clientX - box.left)) / box.width - 1;
      const y = (2 * (event.clientY - box.top)) / box.height - 1;
      this.fingers.set(event.pointerId, choose(x, y));
      this.update();
    };
    const lift = (event: PointerEvent) => {
      this.fingers.delete(event.pointerId);
      this.update();
    };
    control.addEventListener("pointerdown", (event) => {
      control.setPointerCapture(event.pointerId);
      follow(event);
    });
    control.addEventListener("pointermove", follow);
    control.addEventListener("pointerup", lift);
    control.addEventListener("pointercancel", lift);
    // Safari zooms, selects or magnifies at a fast second tap, whatever the style sheet says.
    for (const type of ["touchstart", "contextmenu"])
      control.addEventListener(type, (event) => event.preventDefault(), { passive: false });
    return control;
  }

  private update(): void {
    const held = new Set([...this.fingers.values()].flat());
    for (const part of [...this.arrows.children, ...this.buttons.children] as HTMLElement[]) {
      const code = part.dataset.key ?? "";
      if (held.has(code) === this.held.has(code)) continue;
      part.classList.toggle("held", held.has(code));
      const type = held.has(code) ? Ui.KeyDown : Ui.KeyUp;
      this.send({ type, key: keyNumber(code), position: positionOf(code) });
    }
    this.held = held;
  }
}
