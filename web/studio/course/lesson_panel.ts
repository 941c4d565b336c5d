// A lesson beside its code: the idea, the task, the hints, and the judge's verdict.
import { ArrowRight, Check, Globe, Lightbulb } from "lucide";
import { colouredCode } from "../code/language";
import type { Lesson, Report } from "../engine/calls";
import { button, dress, fill, h, icon, link } from "../ui/dom";
import { withCode } from "../ui/message";
import { t } from "../words";

/** Each line is a paragraph, except that lines which start with two spaces are code. */
function prose(text: string): HTMLElement[] {
  const blocks = text.match(/(?:^ {2}.*\n?(?:\n(?= {2}))?)+|^.+/gm) ?? [];
  return blocks.map((block) =>
    block.startsWith("  ")
      ? colouredCode(block.replace(/^ {2}/gm, ""))
      : h("p", {}, ...withCode(block)),
  );
}

export interface LessonWays {
  /** The address of the next lesson, if there is one. */
  next: string | undefined;
  exportGame: () => Promise<void>;
}

export class LessonPanel {
  readonly element: HTMLElement;
  private readonly goals = h("ul.goals", { "aria-label": t("Goals") });
  private readonly said = h("div.said", { role: "status" }, h("p", {}, t("Checking…")));
  private readonly verdict = h("div.verdict", {}, this.goals, this.said);
  private shown = "";

  constructor(
    private readonly lesson: Lesson,
    private readonly ways: LessonWays,
  ) {
    const reading = h(
      "div.reading",
      { tabindex: 0 },
      h("p.small", {}, [lesson.chapter, t("Lesson %s", lesson.number)].filter(Boolean).join(" · ")),
      h("h2", {}, lesson.title),
      ...prose(lesson.idea),
      this.hints(),
    );
    const exporter =
      lesson.exports && button(t("Export"), ways.exportGame, { icon: Globe, kind: "primary" });
    const task = h("div.task", {}, h("h3", {}, t("Your task")), ...prose(lesson.task), exporter);
    reading.lastElementChild?.before(task);
    this.element = h("section.pane.lesson", { "aria-label": t("Lesson") }, reading, this.verdict);
  }

  showChecking(): void {
    this.verdict.ariaBusy = "true";
  }

  show(report: Report): void {
    this.verdict.ariaBusy = "false";
    if (JSON.stringify(report) === this.shown) return;
    this.shown = JSON.stringify(report);
    const { goals, goalsMet, verdict, problem } = report;
    const goal = (text: string, i: number) => {
      const box = h(
        "span.box",
        { role: "img", "aria-label": i < goalsMet ? t("Done") : t("Not yet") },
        icon(Check),
      );
      return h("li", { class: i < goalsMet ? "met" : "" }, box, h("span", {}, ...withCode(text)));
    };
    fill(this.goals, ...goals.map(goal));
    this.verdict.dataset.verdict = verdict;
    if (verdict !== "passed")
      return fill(this.said, h("p", {}, h("b", {}, t("Not yet")), " ", ...withCode(problem)));
    const { next } = this.ways;
    fill(
      this.said,
      h("h3", {}, t("Well done!")),
      ...prose(this.lesson.after),
      next && link(t("Next lesson"), next, { icon: ArrowRight, kind: "primary" }),
    );
  }

  private hints(): HTMLElement {
    const waiting = [...this.lesson.hints];
    const given = h("div.hints", { "aria-live": "polite" });
    const label = () => (waiting.length > 1 ? t("Show a hint") : t("Show the answer"));
    const reveal = () => {
      const title = waiting.length > 1 ? t("Hint %d", given.childElementCount + 1) : t("Answer");
      const hint = h(
        "div.hint-text",
        { tabindex: -1 },
        h("h3", {}, title),
        ...prose(waiting.shift() ?? ""),
      );
      given.append(hint);
      dress(more, label(), { icon: Lightbulb });
      more.hidden = waiting.length === 0;
      if (more.hidden) hint.focus();
      whole.scrollIntoView({ block: "end" });
    };
    const more = button(label(), reveal, { icon: Lightbulb });
    more.hidden = waiting.length === 0;
    const whole = h("div.help-offer", {}, given, more);
    return whole;
  }
}
