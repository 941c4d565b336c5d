// What the page tells the player: why the game has stopped, or a passing notice.
import type { Message } from "../shared/frame";

const NOTICE_SECONDS = 8;

export function byId(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

function showExcerpt({ excerpt = "", column = 0, width = 0 }: Partial<Message>): void {
  const characters = Array.from(excerpt);
  const start = Math.max(column - 1, 0);
  const end = column > 0 ? start + width : 0;
  const mark = document.createElement("mark");
  mark.textContent = characters.slice(start, end).join("");
  const parts = [characters.slice(0, start).join(""), mark, characters.slice(end).join("")];
  byId("excerpt").replaceChildren(...(excerpt ? parts : []));
}

export function showReport(heading: string, message: Partial<Message>, canRestart = true): void {
  const { file, line, text = "", fix = "", calls = "" } = message;
  const place = [file, line].filter(Boolean).join(":");
  byId("heading").textContent = heading;
  byId("cause").textContent = place ? `${place}: ${text}` : text;
  showExcerpt(message);
  byId("fix").textContent = fix;
  byId("calls").textContent = calls;
  byId("again").hidden = !canRestart;
  byId("report").hidden = false;
}

export function hideReport(): void {
  byId("report").hidden = true;
  byId("report").className = "";
}

export function showNotice(text: string): void {
  const notice = byId("notice");
  console.warn(text);
  notice.hidden = false;
  notice.textContent = text;
  setTimeout(() => (notice.hidden = true), NOTICE_SECONDS * 1000);
}
