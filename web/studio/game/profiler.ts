// The profiler's tool: a graph of recent frames, and the dearest functions and lines.
import type { Cost, ProfileView } from "../engine/calls";
import { fill, h, setText } from "../ui/dom";
import { t } from "../words";
import type { Game } from "./game";

const READ_MILLISECONDS = 250;
const [GRAPH_HEIGHT, BAR_WIDTH] = [100, 3];

const milliseconds = (seconds: number): string => (seconds * 1000).toFixed(2);

function table(title: string, costs: Cost[]): HTMLElement {
  const rows = costs.map(({ name, place, seconds, share }) => {
    const cells = [
      h("td", { title: place }, name),
      h("td", {}, place.replace(/.*\//, "")),
      h("td", {}, milliseconds(seconds)),
    ];
    const row = h("tr", {}, ...cells);
    row.style.setProperty("--share", `${share * 100}%`);
    return row;
  });
  const head = h("tr", {}, h("th", {}, title), h("th", {}, t("Place")), h("th", {}, t("ms")));
  return h("table", {}, h("thead", {}, head), h("tbody", {}, ...rows));
}

export class ProfilerTool {
  private readonly graph = h("canvas", { height: GRAPH_HEIGHT, "aria-hidden": "true" });
  private readonly update = h("span.key.update");
  private readonly draw = h("span.key.draw");
  private readonly allowed = h("span");
  private readonly tables = h("div.rankings");
  readonly element = h(
    "div.profiler",
    {},
    h("div.graph", {}, this.graph, h("p.legend", {}, this.update, this.draw, this.allowed)),
    this.tables,
  );
  private isOn = false;
  private readAt = 0;

  constructor(private readonly game: Game) {
    game.loaded.listen(() => this.isOn && this.switch(true));
    game.changed.listen(({ rate }) => void this.read(rate));
  }

  switch(isOn: boolean): void {
    this.isOn = isOn;
    void this.game.ask("profile_switch", isOn);
  }

  private async read(rate: number): Promise<void> {
    if (!this.isOn || performance.now() - this.readAt < READ_MILLISECONDS) return;
    this.readAt = performance.now();
    const view = await this.game.ask("profile_read");
    if (!view) return;
    const timed = view.frames.filter(({ update, draw }) => update + draw > 0);
    const mean = (part: "update" | "draw") =>
      milliseconds(timed.reduce((sum, frame) => sum + frame[part], 0) / (timed.length || 1));
    setText(this.update, t("update %s ms", mean("update")));
    setText(this.draw, t("draw %s ms", mean("draw")));
    setText(this.allowed, t("A frame may take %d ms.", Math.floor(1000 / rate)));
    this.drawGraph(view.frames);
    fill(this.tables, table(t("Function"), view.functions), table(t("Line"), view.lines));
  }

  private drawGraph(frames: ProfileView["frames"]): void {
    const tallest = Math.max(0.002, ...frames.map(({ update, draw }) => update + draw));
    const style = getComputedStyle(this.graph);
    this.graph.width = frames.length * BAR_WIDTH;
    const context = this.graph.getContext("2d");
    for (const [i, frame] of frames.entries()) {
      let top = GRAPH_HEIGHT;
      for (const [seconds, colour] of [
        [frame.update, "--accent"],
        [frame.draw, "--info"],
      ] as const) {
        const height = (seconds / tallest) * GRAPH_HEIGHT;
        if (context) context.fillStyle = style.getPropertyValue(colour);
        context?.fillRect(i * BAR_WIDTH, (top -= height), BAR_WIDTH, height);
      }
    }
  }
}
