// Errors and hints at their place in the code: an underline, and the words below the line.
import { type EditorState, type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import type { Message } from "../engine/calls";
import { messageWords } from "../ui/message";

export interface Remark {
  message: Message;
  from: number;
  to: number;
}

class Words extends WidgetType {
  constructor(private readonly message: Message) {
    super();
  }

  override eq({ message }: Words): boolean {
    return message.text === this.message.text && message.fix === this.message.fix;
  }

  toDOM(): HTMLElement {
    const words = messageWords(this.message);
    words.classList.add("remark");
    return words;
  }
}

function decorate(state: EditorState, remarks: Remark[]): DecorationSet {
  const made: Range<Decoration>[] = [];
  for (const { message, ...place } of remarks) {
    const [from, to] = [
      Math.min(place.from, state.doc.length),
      Math.min(place.to, state.doc.length),
    ];
    if (from < to)
      made.push(Decoration.mark({ class: `marked ${message.severity}` }).range(from, to));
    const words = Decoration.widget({ widget: new Words(message), block: true, side: 1 });
    made.push(words.range(state.doc.lineAt(from).to));
  }
  return Decoration.set(made, true);
}

export const setRemarks = StateEffect.define<Remark[]>();

export const remarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, transaction) {
    for (const effect of transaction.effects)
      if (effect.is(setRemarks)) return decorate(transaction.state, effect.value);
    return shown.map(transaction.changes);
  },
  provide: (field) => EditorView.decorations.from(field),
});
