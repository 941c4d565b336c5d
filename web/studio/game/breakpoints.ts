// Breakpoints in the code's margin, and the mark on the line where the game has stopped.
import {
  type EditorState,
  type Extension,
  RangeSet,
  StateEffect,
  StateField,
} from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  gutter,
  keymap,
} from "@codemirror/view";
import type { Sources } from "../code/sources";
import { Signal } from "../signal";
import { h } from "../ui/dom";

export class Breakpoint extends GutterMarker {
  condition = "";
  /** As numbered in the file. */
  line = 0;

  constructor(readonly path: string) {
    super();
  }

  override toDOM(): Node {
    return h("span.breakpoint");
  }
}

const setMarks = StateEffect.define<RangeSet<Breakpoint>>();

/** Takes the position of the line, or null for none. */
export const setStoppedLine = StateEffect.define<number | null>();

const stoppedLine = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, { effects, changes, state }) {
    const effect = effects.find((one) => one.is(setStoppedLine));
    if (!effect) return shown.map(changes);
    const at = effect.value;
    if (at === null || at > state.doc.length) return Decoration.none;
    return Decoration.set(
      Decoration.line({ class: "stopped-line" }).range(state.doc.lineAt(at).from),
    );
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** One for each line that has any, with the position of that line's start. */
function byLine(state: EditorState, marks: RangeSet<Breakpoint>): Map<number, Breakpoint> {
  const found = new Map<number, Breakpoint>();
  marks.between(0, state.doc.length, (from, _, breakpoint) => {
    found.set(state.doc.lineAt(from).from, breakpoint);
  });
  return found;
}

const toSet = (found: Map<number, Breakpoint>): RangeSet<Breakpoint> =>
  RangeSet.of(
    [...found].map(([from, breakpoint]) => breakpoint.range(from)),
    true,
  );

const marks = StateField.define<RangeSet<Breakpoint>>({
  create: () => RangeSet.empty as RangeSet<Breakpoint>,
  update(before, transaction) {
    for (const effect of transaction.effects) if (effect.is(setMarks)) return effect.value;
    if (!transaction.docChanged) return before;
    // Each follows the code that it was on, even when a line is added just before that.
    const { state, startState, changes } = transaction;
    const moved = [...byLine(startState, before)].map(
      ([from, breakpoint]) => [state.doc.lineAt(changes.mapPos(from, 1)).from, breakpoint] as const,
    );
    return toSet(new Map(moved));
  },
});

export class Breakpoints {
  /** Told when one is added or removed. */
  readonly changed = new Signal();
  private readonly byFile = new Map<string, Breakpoint[]>();

  constructor(private readonly sources: Sources) {}

  get all(): Breakpoint[] {
    return this.sources.paths.flatMap((path) => this.byFile.get(path) ?? []);
  }

  toggle(view: EditorView, path: string, position = view.state.selection.main.head): boolean {
    const found = byLine(view.state, view.state.field(marks));
    const { from } = view.state.doc.lineAt(position);
    if (!found.delete(from)) found.set(from, new Breakpoint(path));
    view.dispatch({ effects: setMarks.of(toSet(found)) });
    this.changed.tell();
    return true;
  }

  extension(path: string): Extension {
    this.byFile.delete(path);
    const follow = EditorView.updateListener.of(({ state, startState }) => {
      if (state.field(marks) === startState.field(marks, false)) return;
      const found = byLine(state, state.field(marks));
      const { firstLine } = this.sources.read(path);
      for (const [from, breakpoint] of found)
        breakpoint.line = state.doc.lineAt(from).number + firstLine - 1;
      this.byFile.set(path, [...found.values()]);
    });
    const margin = gutter({
      class: "breakpoints",
      renderEmptyElements: true,
      markers: (view) => view.state.field(marks),
      domEventHandlers: { click: (view, line) => this.toggle(view, path, line.from) },
    });
    return [
      marks,
      stoppedLine,
      follow,
      margin,
      keymap.of([{ key: "Mod-b", run: (view) => this.toggle(view, path) }]),
    ];
  }
}
