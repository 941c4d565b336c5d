// Completion, help and definitions in the code pane, from the engine's language services.
import {
  CompletionContext,
  type CompletionResult,
  acceptCompletion,
  autocompletion,
  completionStatus,
  insertCompletionText,
} from "@codemirror/autocomplete";
import { type Extension, Prec, StateEffect, StateField } from "@codemirror/state";
import { EditorView, type Tooltip, hoverTooltip, keymap, showTooltip } from "@codemirror/view";
import type { Help } from "../engine/calls";
import { local } from "../engine/engines";
import { h } from "../ui/dom";
import { withCode } from "../ui/message";
import { colouredCode } from "./language";
import type { Place, Sources } from "./sources";

/** In the order of CodeChoiceKind. */
const CHOICE_TYPES = ["variable", "variable", "property", "function", "builtin", "keyword"];

const setTip = StateEffect.define<Tooltip | null>();
const tip = StateField.define<Tooltip | null>({
  create: () => null,
  update(shown, transaction) {
    for (const effect of transaction.effects) if (effect.is(setTip)) return effect.value;
    return transaction.docChanged || transaction.selection ? null : shown;
  },
  provide: (field) => showTooltip.from(field),
});

function complete(
  sources: Sources,
  path: string,
  context: CompletionContext,
): CompletionResult | null {
  if (!context.explicit && !context.matchBefore(/\w\w|\w[.:]\w*/)) return null;
  const cart = sources.snapshot();
  const { choices, replaced } = local.ask("code_complete", ...cart.cursor(path, context.pos));
  const place = cart.place(replaced);
  // After a whole word such as `end`, Enter must start a new line.
  const typed = place && context.state.sliceDoc(place.from, context.pos);
  if (!place || (!context.explicit && choices.some(({ name }) => name === typed))) return null;
  const options = choices.map(({ name, kind, detail, summary }) => ({
    label: name,
    type: CHOICE_TYPES[kind],
    detail: detail.startsWith(name) ? detail.slice(name.length) : detail,
    info: summary ? () => h("div.help", {}, h("p", {}, ...withCode(summary))) : undefined,
  }));
  return { from: place.from, to: place.to, options, filter: false };
}

/** The list lags behind a quick typist, so the first choice is worked out when it is not ready. */
function takeChoice(sources: Sources, path: string, view: EditorView): boolean {
  if (acceptCompletion(view)) return true;
  const { state } = view;
  if (!completionStatus(state)) return false;
  const { head } = state.selection.main;
  const found = complete(sources, path, new CompletionContext(state, head, false));
  const first = found?.options[0];
  if (!found || !first) return false;
  view.dispatch(insertCompletionText(state, first.label, found.from, found.to ?? head));
  return true;
}

function helpTip(help: Help, position: number, isBrief: boolean, isPico8: boolean): Tooltip {
  const dom = h(
    "div.help",
    {},
    h("div.signature", {}, help.before, h("b", {}, help.parameter), help.after),
    !isBrief && help.summary && h("p", {}, ...withCode(help.summary)),
    !isBrief && help.example && colouredCode(help.example, isPico8),
  );
  return { pos: position, above: true, create: () => ({ dom }) };
}

export function assistance(
  sources: Sources,
  path: string,
  goTo: (place: Place) => void,
): Extension {
  const helpAt = (position: number, ofCall: boolean, isBrief = false): Tooltip | null => {
    const { help } = local.ask("code_help", ...sources.snapshot().cursor(path, position), ofCall);
    return help ? helpTip(help, position, isBrief, sources.isPico8) : null;
  };
  const show = (view: EditorView, shown: Tooltip | null): boolean => {
    const changes = shown !== view.state.field(tip);
    if (changes) view.dispatch({ effects: setTip.of(shown) });
    return changes;
  };
  const explain = (view: EditorView): boolean => {
    const { head } = view.state.selection.main;
    show(view, helpAt(head, false) ?? helpAt(head, true));
    return true;
  };
  const define = (position: number): boolean => {
    const cart = sources.snapshot();
    const { found } = local.ask("code_definition", ...cart.cursor(path, position));
    const place = found && cart.place(found);
    if (place) goTo(place);
    return true;
  };
  const signature = EditorView.updateListener.of(({ view, docChanged, focusChanged }) => {
    if (docChanged || (focusChanged && !view.hasFocus))
      queueMicrotask(() => {
        if (!view.state.field(tip, false) && !view.hasFocus) return;
        show(view, view.hasFocus ? helpAt(view.state.selection.main.head, true, true) : null);
      });
  });
  return [
    tip,
    signature,
    autocompletion({ override: [(context) => complete(sources, path, context)], icons: false }),
    hoverTooltip((_, position) => helpAt(position, false), { hideOnChange: true, hoverTime: 500 }),
    Prec.high(
      keymap.of([
        { key: "Tab", run: (view) => takeChoice(sources, path, view) },
        { key: "F1", run: explain },
        { key: "Mod-i", run: explain },
        { key: "Escape", run: (view) => show(view, null) },
        { key: "F12", run: (view) => define(view.state.selection.main.head) },
        { key: "Mod-j", run: (view) => define(view.state.selection.main.head) },
      ]),
    ),
    EditorView.domEventHandlers({
      mousedown: (event, view) =>
        (event.ctrlKey || event.metaKey) && define(view.posAtCoords(event, false)),
    }),
  ];
}
