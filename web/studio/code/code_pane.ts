// The pane in which code is written: a tab for each file, and CodeMirror.
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentWithTab,
  redo,
  undo,
} from "@codemirror/commands";
import { bracketMatching, indentOnInput, indentUnit } from "@codemirror/language";
import { highlightSelectionMatches, search, searchKeymap } from "@codemirror/search";
import {
  Annotation,
  Compartment,
  EditorState,
  type Extension,
  type Transaction,
} from "@codemirror/state";
import * as cm from "@codemirror/view";
import { Ellipsis, Plus, Redo2, Undo2 } from "lucide";
import { Tabs, button, h } from "../ui/dom";
import { menuButton, toast } from "../ui/popups";
import { t } from "../words";
import { assistance } from "./assistance";
import { addFile, fileActions } from "./file_actions";
import { language } from "./language";
import { phrases } from "./phrases";
import { remarks, setRemarks } from "./remarks";
import type { Note, Place, Sources } from "./sources";

const fromOutside = Annotation.define<boolean>();
const dialect = new Compartment();

/** The author's own step of indentation: the first one in the text. */
const indentOf = (text: string): string => /^(\t| {1,4})(?=\S)/m.exec(text)?.[1] ?? "  ";

export class CodePane {
  readonly element: HTMLElement;
  readonly view: cm.EditorView;
  path: string;
  /** When the text was last edited here, by performance.now(). */
  typedAt = -Infinity;
  private readonly tabs = new Tabs<string>(t("Files"), (path) => this.show(path));
  private readonly states = new Map<string, EditorState>();
  private notes: Note[] = [];
  private isPico8: boolean;

  /** `more` gives further extensions for each file. */
  constructor(
    readonly sources: Sources,
    private readonly more: (path: string) => Extension,
    until: AbortSignal,
  ) {
    this.path = sources.main;
    this.isPico8 = sources.isPico8;
    this.view = new cm.EditorView({
      state: this.stateFor(this.path),
      dispatchTransactions: (transactions) => this.take(transactions),
    });
    this.element = h(
      "section.pane.code-pane",
      { "aria-label": t("Code") },
      this.head(),
      this.view.dom,
    );
    this.listFiles();
    sources.project.changed.listen(({ changes, outside }) => {
      if (outside || changes.size !== 1 || !changes.get(this.path)) this.catchUp();
    }, until);
    until.addEventListener("abort", () => this.view.destroy());
  }

  show(path: string): void {
    if (path === this.path || !this.sources.paths.includes(path)) return;
    this.states.set(this.path, this.view.state);
    this.path = path;
    this.view.setState(this.states.get(path) ?? this.stateFor(path));
    this.catchUp();
    this.setNotes(this.notes);
    this.view.dispatch({ scrollIntoView: true });
  }

  goTo({ path, from }: Place): void {
    this.show(path);
    if (path !== this.path) return;
    const anchor = Math.min(from, this.view.state.doc.length);
    this.view.dispatch({
      selection: { anchor },
      effects: cm.EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.view.focus();
  }

  /** The words of a line, numbered as in its file. */
  placeOfLine(file: string, line: number): Place | undefined {
    const path = this.sources.paths.find((own) => own === file.replace(/^(\.\/)+/, ""));
    if (!path || line < 1) return undefined;
    const { text, firstLine } = this.sources.read(path);
    const lines = text.split("\n", Math.max(line - firstLine + 1, 1));
    const to = lines.join("\n").length;
    return { path, from: to - (lines.at(-1)?.trimStart().length ?? 0), to };
  }

  setNotes(notes: Note[]): void {
    this.notes = notes;
    const own = notes.flatMap(({ message, place }) =>
      place?.path === this.path ? { message, ...place } : [],
    );
    this.view.dispatch({ effects: setRemarks.of(own) });
    for (const [path, tab] of this.tabs.buttons)
      tab.classList.toggle(
        "faulty",
        notes.some((n) => n.place?.path === path && n.message.severity === "error"),
      );
  }

  /** Follows a change of the cart's language. */
  matchDialect(): void {
    if (this.isPico8 === this.sources.isPico8) return;
    this.isPico8 = this.sources.isPico8;
    this.states.clear();
    this.view.dispatch({ effects: dialect.reconfigure(language(this.isPico8)) });
  }

  private head(): HTMLElement {
    const { sources } = this;
    const show = (path: string) => this.goTo({ path, from: 0, to: 0 });
    return h(
      "header",
      {},
      this.tabs.element,
      button(t("New file"), () => addFile(sources, show), { icon: Plus, kind: "bare" }),
      h("span.gap"),
      h("span.has-keys", { "aria-hidden": "true" }, t("Typing goes here")),
      button(t("Undo"), () => undo(this.view), { icon: Undo2, kind: "bare", keys: "Ctrl+Z" }),
      button(t("Redo"), () => redo(this.view), { icon: Redo2, kind: "bare", keys: "Ctrl+Y" }),
      menuButton(t("More for this file"), { icon: Ellipsis, kind: "bare" }, () =>
        fileActions(sources, this.path, this.view, show),
      ),
    );
  }

  /** An edit that its file cannot take is not made, so that the pane never shows unsaved text. */
  private take(transactions: readonly Transaction[]): void {
    const edited = transactions.some((one) => one.docChanged && !one.annotation(fromOutside));
    const text = edited ? transactions.at(-1)?.newDoc.toString() : undefined;
    const refusal = text === undefined ? undefined : this.sources.write(this.path, text);
    if (edited) this.typedAt = performance.now();
    if (refusal) toast(t("That change was not made: %s", refusal.text));
    this.view.update(refusal ? [] : transactions);
  }

  private listFiles(): void {
    const { paths } = this.sources;
    if (paths.join("\0") !== [...this.tabs.buttons.keys()].join("\0"))
      this.tabs.list(paths.map((path) => ({ key: path, label: this.sources.nameOf(path) })));
    this.tabs.mark(this.path);
  }

  /** Shows what the project holds now. A change from elsewhere can be undone like any other. */
  private catchUp(): void {
    this.listFiles();
    if (!this.sources.paths.includes(this.path)) return this.show(this.sources.main);
    const { text } = this.sources.read(this.path);
    const { doc, selection } = this.view.state;
    if (text === doc.toString()) return;
    this.view.dispatch({
      changes: { from: 0, to: doc.length, insert: text },
      selection: { anchor: Math.min(selection.main.head, this.view.state.toText(text).length) },
      annotations: fromOutside.of(true),
    });
  }

  private stateFor(path: string): EditorState {
    const { sources } = this;
    const { text, error } = sources.read(path);
    const label = t("Code of %s. To leave, press Escape and then Tab.", sources.nameOf(path));
    const extensions = [
      this.more(path),
      cm.lineNumbers({ formatNumber: (line) => String(line + sources.read(path).firstLine - 1) }),
      [cm.highlightActiveLine(), cm.highlightActiveLineGutter(), cm.highlightSpecialChars()],
      [cm.drawSelection(), cm.EditorView.lineWrapping, cm.EditorView.darkTheme.of(true)],
      [history(), indentOnInput(), bracketMatching(), highlightSelectionMatches()],
      [indentUnit.of(indentOf(text)), EditorState.tabSize.of(2), search({ top: true })],
      [dialect.of(language(this.isPico8)), remarks, EditorState.phrases.of(phrases())],
      assistance(sources, path, (place) => this.goTo(place)),
      cm.keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap, indentWithTab]),
      cm.EditorView.contentAttributes.of({ "aria-label": label }),
      error ? [EditorState.readOnly.of(true), cm.placeholder(error.text)] : [],
    ];
    return EditorState.create({ doc: text, extensions });
  }
}
