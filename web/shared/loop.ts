// Gives the engine a turn at each refresh of the display. The engine's pacer decides how many
// ticks that is, so the display's rate does not matter. A hidden tab gets no refreshes, and pauses.
import type { Turn } from "./core";
import { Ui, type Input } from "./events";
import type { Frame } from "./frame";
import { Gamepads } from "./gamepads";
import type { Speaker } from "./speaker";
import type { View } from "./view";

/** Input that no turn takes, as while the game is stopped, must not pile up. */
const MOST_INPUTS = 4096;

const nextRefresh = () => new Promise<number>((resolve) => requestAnimationFrame(resolve));

export class Loop {
  private readonly gamepads = new Gamepads();
  private inputs: Input[] = [];
  private due = 0;
  private refreshTime = 1 / 60;

  constructor(
    private readonly view: View,
    private readonly speaker: Speaker,
  ) {}

  readonly send = (input: Input): void => {
    // Some browsers allow sound after a controller's button, for which a page gets no event.
    if ("type" in input && input.type === Ui.PadDown) this.speaker.wake();
    if (this.inputs.push(input) > MOST_INPUTS) this.inputs.shift();
  };

  /** For the frames that the engine sends. */
  present(frame: Frame): void {
    this.due = frame.due;
    this.view.show(frame);
    this.speaker.play(frame.samples);
  }

  /** Takes turns, one at a time, until one returns false or fails. */
  async run(take: (turn: Turn) => Promise<boolean>): Promise<void> {
    this.gamepads.forget();
    this.inputs = [];
    this.due = 0;
    for (let before = 0, goesOn = true; goesOn;) {
      const now = (await nextRefresh()) / 1000;
      if (now - before < 1 / 25) this.refreshTime += (now - before - this.refreshTime) / 32;
      before = now;
      if (document.hidden) continue;
      this.gamepads.poll(this.send);
      if (!this.view.measure() && now < this.due && this.inputs.length === 0) continue;
      const { width, height } = this.view;
      const refreshRate = Math.round(1 / this.refreshTime);
      goesOn = await take({ inputs: this.inputs.splice(0), now, width, height, refreshRate });
    }
  }
}
