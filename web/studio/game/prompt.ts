// The prompt: what the cart has printed, and a line of Lua to ask it.
import { h } from "../ui/dom";
import { messageWords } from "../ui/message";
import { t } from "../words";
import type { Game } from "./game";

const MOST_LINES = 300;
const LONGEST_LINE = 4000;

export function promptTool(game: Game): HTMLElement {
  const log = h("div.log", {
    role: "log",
    tabindex: 0,
    "aria-label": t("What the game has printed"),
    "aria-live": "off",
  });
  const input = h("input", {
    "aria-label": t("Prompt"),
    placeholder: t("Type a variable to see its value, or code to change the game"),
    autocapitalize: "off",
    spellcheck: "false",
  });
  const entered: string[] = [];
  const waiting: HTMLElement[] = [];
  let recalled = 0;

  // A cart may print thousands of lines in a frame, so they are added once for each refresh.
  const show = () => {
    log.append(...waiting.splice(0).slice(-MOST_LINES));
    while (log.childElementCount > MOST_LINES) log.firstElementChild?.remove();
    log.scrollTop = log.scrollHeight;
  };
  const add = (line: HTMLElement) => waiting.push(line) === 1 && requestAnimationFrame(show);
  const evaluate = async (code: string) => {
    recalled = entered.push(code);
    add(h("pre.asked", {}, code));
    const answer = await game.ask("prompt_evaluate", code);
    if (answer?.error) add(messageWords(answer.error));
    else if (answer?.value) add(h("pre.value", {}, answer.value));
  };

  const complete = async (line: string) => {
    const found = await game.ask("prompt_complete", line);
    if (!found || input.value !== line) return;
    input.value += found.rest;
    if (!found.rest && found.names.length > 1) add(h("pre.asked", {}, found.names.join("  ")));
  };

  input.addEventListener("focus", () => (log.ariaLive = "polite"));
  input.addEventListener("blur", () => (log.ariaLive = "off"));
  input.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.isComposing) return;
    if (step) {
      event.preventDefault();
      recalled = Math.min(Math.max(recalled + step, 0), entered.length);
      input.value = entered[recalled] ?? "";
    } else if (event.key === "Tab" && !event.shiftKey && /[\w.]$/.test(input.value)) {
      event.preventDefault();
      void complete(input.value);
    } else if (event.key === "Enter" && input.value.trim()) {
      void evaluate(input.value);
      input.value = "";
    }
  });
  game.printed.listen((text) => add(h("pre", {}, text.slice(0, LONGEST_LINE))));
  return h("div.prompt", {}, log, input);
}
