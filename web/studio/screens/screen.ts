// What every screen is, and the parts that several have.
import { type OpenProject, otherTabs, storing, unstored } from "../storage/open_project";
import { h, setText } from "../ui/dom";
import { logo } from "../ui/logo";
import { t } from "../words";
import type { Picked } from "../transfer/incoming";

export interface Screen {
  element: HTMLElement;
  /** Puts the keyboard where the person will want it. */
  focus?: () => void;
  /** Takes dropped files, which otherwise become projects. */
  drop?: (picked: Picked) => Promise<void>;
}

export const addressOf = (...parts: string[]): string =>
  `#${parts.map(encodeURIComponent).join("/")}`;

/** Makes the screen at the present address afresh. */
export function reopen(): void {
  dispatchEvent(new HashChangeEvent("hashchange"));
}

export function go(...parts: string[]): void {
  if ((location.hash || "#") === addressOf(...parts)) reopen();
  else location.hash = addressOf(...parts);
}

export function homeLink(): HTMLElement {
  return h("a.home-link", { href: "#", "aria-label": t("Home"), title: t("Home") }, logo());
}

/** Says whether the project is saved, and keeps it up to date with other tabs. */
export function saveState(project: OpenProject, until: AbortSignal): HTMLElement {
  const element = h("span.save-state");
  const show = () => {
    const hasFailed = unstored.has(project) && Boolean(project.failure);
    setText(element, hasFailed ? t("Not saved") : t("Saved"));
    element.classList.toggle("failed", hasFailed);
  };
  const refresh = () => void project.refresh();
  storing.listen(show, until);
  otherTabs.addEventListener("message", refresh, { signal: until });
  addEventListener("focus", refresh, { signal: until });
  show();
  return element;
}
