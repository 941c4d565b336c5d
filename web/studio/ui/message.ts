// The engine's errors and hints, as elements.
import type { Message } from "../engine/calls";
import { t } from "../words";
import { type Child, h } from "./dom";

/** The engine's texts have code between backticks. */
export function withCode(text: string): Child[] {
  return text.split(/`([^`\n]+)`/).map((part, i) => (i % 2 ? h("code", {}, part) : part));
}

export function messageWords({ severity, text, fix }: Message): HTMLElement {
  const kind = { error: t("Error"), warning: t("Warning"), hint: t("Hint") }[severity];
  return h(
    `div.message.${severity}`,
    {},
    h("p", {}, h("b", {}, kind), " ", ...withCode(text)),
    fix && h("p.fix", {}, ...withCode(fix)),
  );
}

export function placeName(file: string, line: number): string {
  return line > 0 ? t("%s, line %d", file, line) : file;
}
