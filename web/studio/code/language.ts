// CodeMirror's colours and indentation, from the engine's language services.
import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { Tag } from "@lezer/highlight";
import { local } from "../engine/engines";
import { h } from "../ui/dom";

/** In the order of CodeKind. The style sheet has a class for each. */
const KINDS = "plain keyword constant number string comment builtin call sign directive wrong"
  .split(" ")
  .map((kind) => `code-${kind}`);
const tokenTable = Object.fromEntries(KINDS.map((kind) => [kind, Tag.define()]));

/** Cuts a line into runs of one kind. The engine gives a kind for each byte. */
function runsOf(line: string, kinds: Uint8Array): { end: number; kind: string }[] {
  const runs: { end: number; kind: string }[] = [];
  let [byte, end] = [0, 0];
  for (const character of line) {
    const kind = KINDS[kinds[byte] ?? 0] ?? "";
    const code = character.codePointAt(0) ?? 0;
    byte += 1 + Number(code > 0x7f) + Number(code > 0x7ff) + Number(code > 0xffff);
    end += character.length;
    if (runs.at(-1)?.kind === kind) runs.pop();
    runs.push({ end, kind });
  }
  return runs;
}

interface State {
  code: number;
  runs: ReturnType<typeof runsOf>;
  next: number;
  /** Of the last line that is not blank. */
  indent: number;
  opens: boolean;
}

export function language(isPico8: boolean): Extension {
  const token = (stream: StringStream, state: State): string | null => {
    if (stream.sol()) {
      const line = local.ask("code_line", isPico8, state.code, stream.string);
      Object.assign(state, { code: line.state, runs: runsOf(stream.string, line.kinds), next: 0 });
      if (stream.string.trim())
        Object.assign(state, { indent: stream.indentation(), opens: line.opens });
    }
    const run = state.runs[state.next++];
    stream.pos = run?.end ?? stream.string.length;
    return run?.kind ?? null;
  };
  const parser = StreamLanguage.define<State>({
    startState: () => ({ code: 0, runs: [], next: 0, indent: 0, opens: false }),
    copyState: (state) => ({ ...state }),
    token,
    blankLine: (state) => (state.code = local.ask("code_line", isPico8, state.code, "").state),
    indent(state, after, context) {
      const { closes } = local.ask("code_line", isPico8, state.code, after);
      return Math.max(state.indent + (Number(state.opens) - Number(closes)) * context.unit, 0);
    },
    tokenTable,
    languageData: { commentTokens: { line: "--" }, indentOnInput: /^\s*(\w{3,6}|[})\]])$/ },
  });
  const style = HighlightStyle.define(
    Object.entries(tokenTable).map(([kind, tag]) => ({ tag, class: kind })),
  );
  return [parser, syntaxHighlighting(style)];
}

/** Code that is only to be read, in the same colours. */
export function colouredCode(code: string, isPico8 = false): HTMLElement {
  const block = h("pre.code", { tabindex: -1 });
  let state = 0;
  for (const line of code.trimEnd().split("\n")) {
    const answer = local.ask("code_line", isPico8, state, line);
    let start = 0;
    for (const { end, kind } of runsOf(line, answer.kinds)) {
      block.append(h("span", { class: kind }, line.slice(start, end)));
      start = end;
    }
    block.append("\n");
    state = answer.state;
  }
  return block;
}
