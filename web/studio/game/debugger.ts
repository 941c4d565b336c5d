// The debugger's tool: its buttons, its breakpoints, and the rows that the engine lists.
import { EditorView } from "@codemirror/view";
import {
  ArrowDownToDot,
  ArrowUpFromDot,
  CircleDot,
  type IconNode,
  Play,
  RedoDot,
  Rewind,
  X,
} from "lucide";
import type { CodePane } from "../code/code_pane";
import type { DebugRow, DebugView, PlayStatus } from "../engine/calls";
import { button, fill, h, moveByArrows, setText } from "../ui/dom";
import { placeName } from "../ui/message";
import { t } from "../words";
import { type Breakpoint, type Breakpoints, setStoppedLine } from "./breakpoints";
import type { GamePane } from "./game_pane";

/** KabeMove. */
export enum Move {
  GoOn,
  Into,
  Over,
  Out,
}

/** A game that is running has its variables read this seldom, so that they can be read. */
const RUNNING_MILLISECONDS = 200;
const TYPING_MILLISECONDS = 3000;

export class DebuggerTool {
  readonly element: HTMLElement;
  isOpen = false;
  private readonly status = h("p.status", { role: "status" });
  private readonly rows = h("div.rows", { role: "group", "aria-label": t("Variables") });
  private readonly places = h("div.places");
  private shownRows = "";
  private shownPlace = "";
  private readAt = 0;

  constructor(
    private readonly play: GamePane,
    private readonly code: CodePane,
    private readonly breakpoints: Breakpoints,
  ) {
    const move = (label: string, to: Move, icon: IconNode, keys: string) =>
      button(label, () => this.move(to), { icon, keys, kind: to === Move.GoOn ? "" : "quiet" });
    const moves = h(
      "div.row.moves",
      {},
      move(t("Go on"), Move.GoOn, Play, "F8"),
      move(t("Next line"), Move.Over, RedoDot, "F10"),
      move(t("Into call"), Move.Into, ArrowDownToDot, "Ctrl+F10"),
      move(t("Out of call"), Move.Out, ArrowUpFromDot, "Shift+F10"),
    );
    const add = () => breakpoints.toggle(code.view, code.path);
    const adder = button(t("Breakpoint at the cursor"), add, {
      icon: CircleDot,
      kind: "quiet",
      keys: "Ctrl+B",
    });
    const left = h("div.steering", {}, moves, this.status, this.places, adder);
    this.element = h("div.debugger", {}, left, h("div.values", {}, this.rows, this.watchField()));
    moveByArrows(this.rows, "ArrowUp", "ArrowDown");
    breakpoints.changed.listen(() => this.sendBreakpoints());
    play.game.loaded.listen(() => this.sendBreakpoints());
    play.game.changed.listen((status) => void this.follow(status));
  }

  async move(move: Move): Promise<void> {
    if (move === Move.GoOn) this.play.focus();
    await this.play.game.ask("debug_move", move);
  }

  private watchField(): HTMLElement {
    const label = t("Watch a value, such as x + 1, or run a line");
    const input = h("input", {
      placeholder: label,
      "aria-label": label,
      spellcheck: "false",
      autocapitalize: "off",
    });
    input.addEventListener("keydown", ({ key, isComposing }) => {
      if (key !== "Enter" || isComposing || !input.value.trim()) return;
      void this.play.game.ask("debug_enter", input.value);
      input.value = "";
    });
    return input;
  }

  private sendBreakpoints(redraws = true): void {
    const { all } = this.breakpoints;
    const packed = all.map(({ path, line, condition }) => `${path}\0${line}\0${condition}\0`);
    void this.play.game.ask("debug_breakpoints", packed.join(""), all.length);
    if (redraws) fill(this.places, ...all.map((breakpoint) => this.breakpointRow(breakpoint)));
  }

  private breakpointRow(breakpoint: Breakpoint): HTMLElement {
    const name = placeName(this.code.sources.nameOf(breakpoint.path), breakpoint.line);
    const condition = h("input", {
      placeholder: t("Only if…"),
      "aria-label": t("Condition for %s", name),
      spellcheck: "false",
    });
    condition.value = breakpoint.condition;
    condition.addEventListener("change", () => {
      breakpoint.condition = condition.value;
      this.sendBreakpoints(false);
    });
    const remove = () => {
      const place = this.code.placeOfLine(breakpoint.path, breakpoint.line);
      this.code.show(breakpoint.path);
      if (place) this.breakpoints.toggle(this.code.view, place.path, place.from);
    };
    return h(
      "div.row",
      {},
      h("span.breakpoint"),
      h("span", {}, name),
      condition,
      button(t("Remove"), remove, { icon: X, kind: "bare" }),
    );
  }

  private async follow({ isPaused, error }: PlayStatus): Promise<void> {
    if (!this.isOpen) {
      this.markLine(undefined);
      return;
    }
    const standsStill = isPaused || Boolean(error);
    if (!standsStill && performance.now() - this.readAt < RUNNING_MILLISECONDS) return;
    this.readAt = performance.now();
    const view = await this.play.game.ask("debug_read");
    if (!view) return;
    const advice = standsStill
      ? ""
      : t("To stop the game at a line, click just left of its number.");
    setText(this.status, view.status || advice);
    this.status.classList.toggle("failed", view.isProblem && Boolean(view.status));
    this.markLine(standsStill ? view : undefined);
    this.showRows(view.rows);
  }

  private markLine(view: DebugView | undefined): void {
    const key = view?.line ? `${view.file}:${view.line}` : "";
    if (key === this.shownPlace) return;
    this.shownPlace = key;
    const { code } = this;
    const place = view && code.placeOfLine(view.file, view.line);
    code.view.dispatch({ effects: setStoppedLine.of(null) });
    // Someone who is typing must not be taken elsewhere.
    const follows = performance.now() - code.typedAt > TYPING_MILLISECONDS;
    if (place && follows) code.show(place.path);
    if (place?.path !== code.path) return;
    const scroll = follows ? [EditorView.scrollIntoView(place.from, { yMargin: 60 })] : [];
    code.view.dispatch({ effects: [setStoppedLine.of(place.from), ...scroll] });
  }

  /** Rows that have not changed are kept, so that a click or the focus on one is not lost. */
  private showRows(rows: DebugRow[]): void {
    const key = JSON.stringify(rows);
    if (key === this.shownRows) return;
    this.shownRows = key;
    for (const [index, row] of rows.entries()) {
      const shape = JSON.stringify({ ...row, value: "", hasChanged: false });
      let element = this.rows.children[index] as HTMLElement | undefined;
      if (element?.dataset.shape !== shape) {
        const made = this.makeRow(row, index);
        const hadFocus = element?.contains(document.activeElement);
        made.dataset.shape = shape;
        if (element) element.replaceWith(made);
        else this.rows.append(made);
        if (hadFocus) made.querySelector("button")?.focus();
        element = made;
      }
      element.classList.toggle("changed", row.hasChanged);
      setText(element.querySelector(".value") ?? element, row.value);
    }
    while (this.rows.childElementCount > rows.length) this.rows.lastElementChild?.remove();
  }

  private makeRow(row: DebugRow, index: number): HTMLElement {
    const { game } = this.play;
    const press = h(
      "button.words",
      { tabindex: index === 0 ? 0 : -1 },
      h("span.name", {}, row.name),
      h("span.value"),
    );
    press.style.setProperty("--depth", String(row.depth));
    if (row.canUnfold) press.ariaExpanded = String(row.isUnfolded);
    press.addEventListener("click", () => void game.ask("debug_press", index));
    const back = t("Run back to the last change of %s", row.name);
    const actions = [
      row.watch >= 0 &&
        button(t("Stop watching %s", row.name), () => game.ask("debug_unwatch", row.watch), {
          icon: X,
          kind: "bare",
        }),
      row.canRunBack &&
        button(back, () => game.ask("debug_run_back", index), { icon: Rewind, kind: "bare" }),
    ];
    for (const action of actions) if (action) action.tabIndex = -1;
    return h(
      `div.debug-row.${row.kind}`,
      { "aria-current": row.isChosen && "true" },
      press,
      ...actions,
    );
  }
}
