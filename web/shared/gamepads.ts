// Turns game controllers, which a browser can only poll, into the studio's events.
import { PadButton, Ui, type Send } from "./events";

/** The place of each button in the browser's standard mapping. */
const BUTTONS = new Map([
  [0, PadButton.A],
  [1, PadButton.B],
  [2, PadButton.X],
  [3, PadButton.Y],
  [8, PadButton.Back],
  [9, PadButton.Start],
  [12, PadButton.Up],
  [13, PadButton.Down],
  [14, PadButton.Left],
  [15, PadButton.Right],
]);

interface PadState {
  held: Set<PadButton>;
  tilts: number[];
}

function connectedPads(): Gamepad[] {
  try {
    return navigator.getGamepads().filter((pad) => pad !== null);
  } catch {
    return []; // A frame's policy may forbid them.
  }
}

export class Gamepads {
  private readonly known = new Map<number, PadState>();

  /** Sends what has changed since the last time. */
  poll(send: Send): void {
    const pads = connectedPads().filter((pad) => pad.buttons.length > 0);
    for (const pad of this.known.keys())
      if (!pads.some(({ index }) => index === pad) && this.known.delete(pad))
        send({ type: Ui.PadRemoved, pad });
    for (const pad of pads) this.pollOne(pad, send);
  }

  /** A new studio must be told of the controllers again. */
  forget(): void {
    this.known.clear();
  }

  private pollOne({ index: pad, buttons, axes }: Gamepad, send: Send): void {
    const before = this.known.get(pad);
    if (!before) send({ type: Ui.PadAdded, pad });
    const held = new Set<PadButton>();
    for (const [place, button] of BUTTONS) {
      if (buttons[place]?.pressed) held.add(button);
      if (held.has(button) !== (before?.held.has(button) ?? false))
        send({ type: held.has(button) ? Ui.PadDown : Ui.PadUp, pad, button });
    }
    const tilts = axes.slice(0, 2).map((axis) => Math.round(axis * 32767));
    tilts.forEach((tilt, button) => {
      if (tilt !== (before?.tilts[button] ?? 0)) send({ type: Ui.PadStick, pad, button, tilt });
    });
    this.known.set(pad, { held, tilts });
  }
}
