// All that is wrong with a cart: what a review of its code finds, and what its run has said.
import type { Message, PlayStatus } from "../engine/calls";
import { button, fill, h } from "../ui/dom";
import { messageWords, placeName } from "../ui/message";
import { t } from "../words";
import type { CodePane } from "./code_pane";
import type { Note } from "./sources";

const MOST_FROM_RUN = 30;
const keyOf = ({ file, line, text }: Message): string => `${file}:${line}:${text}`;

export class Problems {
  readonly element = h("div.problems");
  readonly count = h("span.count");
  private reviewed: Note[] = [];
  private noticed: Message[] = [];
  private error: Message | undefined;
  /** The code has changed since the game was loaded, so the run's lines may be wrong. */
  private isRunStale = false;

  constructor(private readonly code: CodePane) {
    this.show();
  }

  setReview(notes: Note[]): void {
    this.reviewed = notes;
    this.isRunStale = true;
    this.show();
  }

  beginRun(): void {
    this.noticed = [];
    this.error = undefined;
    this.isRunStale = false;
    this.show();
  }

  follow({ error, notices }: PlayStatus): void {
    const isNews = (error && keyOf(error)) !== (this.error && keyOf(this.error));
    const room = Math.max(MOST_FROM_RUN - this.noticed.length, 0);
    this.error = error;
    this.noticed.push(...notices.slice(0, room));
    if (isNews || (notices.length > 0 && room > 0)) this.show();
  }

  goTo(message: Message, place = this.code.placeOfLine(message.file, message.line)): void {
    if (place) this.code.goTo(place);
  }

  /** A hint that foretold the error has nothing to add once that has happened. */
  private repeatsError({ severity, file, line, fix }: Message): boolean {
    const error = this.isRunStale ? undefined : this.error;
    return severity !== "error" && error?.file === file && error.line === line && error.fix === fix;
  }

  private show(): void {
    const ofRun = this.isRunStale ? [] : [...(this.error ? [this.error] : []), ...this.noticed];
    const placed = ofRun.map((message) => ({
      message,
      place: this.code.placeOfLine(message.file, message.line),
    }));
    const all = new Map([...placed, ...this.reviewed].map((note) => [keyOf(note.message), note]));
    const notes = [...all.values()].filter(({ message }) => !this.repeatsError(message));
    this.code.setNotes(notes);
    this.count.textContent = notes.length > 0 ? String(notes.length) : "";
    this.count.classList.toggle(
      "error",
      notes.some(({ message }) => message.severity === "error"),
    );
    const rows = notes.map(({ message, place }) => {
      const name = placeName(this.code.sources.nameOf(message.file), message.line);
      const go = place
        ? button(name, () => this.goTo(message, place), { kind: "quiet" })
        : h("span", {}, name);
      return h("div.problem", {}, messageWords(message), go);
    });
    fill(
      this.element,
      ...rows,
      rows.length === 0 && h("p.empty", {}, t("Kabe sees nothing wrong with this code.")),
    );
  }
}
