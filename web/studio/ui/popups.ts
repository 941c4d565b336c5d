// What appears over a screen: dialogs, menus and passing notes.
import { type IconNode, X } from "lucide";
import { t } from "../words";
import { type ButtonLook, type Child, button, h, icon, moveByArrows } from "./dom";

/** Shows a dialog. With `confirm` it has that button too, and gives whether it was pressed. */
export function dialog(title: string, body: Child[], confirm?: string): Promise<boolean> {
  const element = h("dialog", { "aria-label": title });
  const close = button(confirm ? t("Cancel") : t("Close"), () => element.close());
  const yes = confirm && h("button.button.primary", { value: "yes" }, confirm);
  const buttons = h("div.row.end", {}, close, yes);
  element.append(h("form", { method: "dialog" }, h("h2", {}, title), ...body, buttons));
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) => {
    element.addEventListener("close", () => {
      element.remove();
      resolve(element.returnValue === "yes");
    });
  });
}

export interface Question {
  title: string;
  label: string;
  confirm: string;
  value?: string;
  note?: string;
  /** Says what is wrong with an answer, or gives "". */
  check?: (answer: string) => string;
}

export async function askText(question: Question): Promise<string | undefined> {
  const input = h("input", { required: true, maxlength: 60, pattern: ".*\\S.*" });
  input.value = question.value ?? "";
  input.spellcheck = false;
  input.addEventListener("input", () =>
    input.setCustomValidity(question.check?.(input.value.trim()) ?? ""),
  );
  const body = [h("label", {}, question.label, input), question.note && h("p", {}, question.note)];
  const answered = dialog(question.title, body, question.confirm);
  input.select();
  return (await answered) ? input.value.trim() : undefined;
}

export interface MenuItem {
  label: string;
  icon: IconNode;
  note?: string;
  action: () => unknown;
}

function openMenu(opener: HTMLElement, items: MenuItem[]): void {
  const menu = h("div.menu", { role: "menu", tabindex: -1 });
  const close = (): void => {
    opener.ariaExpanded = "false";
    menu.removeEventListener("focusout", onLeave);
    menu.remove();
  };
  const onLeave = (event: FocusEvent): void => {
    if (!menu.contains(event.relatedTarget as Node | null)) close();
  };
  for (const item of items) {
    const words = h("span", {}, item.label, item.note && h("small", {}, item.note));
    const choice = h("button", { role: "menuitem", tabindex: -1 }, icon(item.icon), words);
    choice.addEventListener("click", () => {
      opener.focus();
      void Promise.resolve().then(item.action);
    });
    menu.append(choice);
  }
  moveByArrows(menu, "ArrowUp", "ArrowDown");
  menu.addEventListener("focusout", onLeave);
  menu.addEventListener(
    "keydown",
    ({ key }) => (key === "Escape" || key === "Tab") && opener.focus(),
  );
  document.body.append(menu);
  const from = opener.getBoundingClientRect();
  const fitsBelow = from.bottom + menu.offsetHeight + 8 < innerHeight;
  menu.style.left = `${Math.max(from.right - menu.offsetWidth, 8)}px`;
  menu.style.top = `${fitsBelow ? from.bottom + 4 : Math.max(from.top - menu.offsetHeight - 4, 8)}px`;
  opener.ariaExpanded = "true";
  menu.querySelector("button")?.focus();
}

export function menuButton(
  label: string,
  look: ButtonLook,
  items: () => (MenuItem | false)[],
): HTMLButtonElement {
  let wasOpen = false;
  const toggle = (): void => {
    if (!wasOpen)
      openMenu(
        opener,
        items().filter((item) => item !== false),
      );
    wasOpen = false;
  };
  const opener = button(label, toggle, look);
  opener.addEventListener("pointerdown", () => (wasOpen = opener.ariaExpanded === "true"));
  opener.ariaHasPopup = "menu";
  return opener;
}

export const toasts = h("div.toasts", { role: "status" });

/** Says something for a few seconds, and for longer if it offers an action. */
export function toast(text: string, offer?: { label: string; action: () => unknown }): void {
  const take = (): unknown => {
    note.remove();
    return offer?.action();
  };
  const close = button(t("Close"), () => note.remove(), { icon: X, kind: "bare" });
  const note = h("div.toast", {}, h("span", {}, text), offer && button(offer.label, take), close);
  toasts.replaceChildren(note);
  setTimeout(() => note.remove(), offer ? 20000 : 7000);
}
