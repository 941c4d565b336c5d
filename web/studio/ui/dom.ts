// Making elements. Text is only ever added as text, so nothing of a user's can become markup.
import { type IconNode, createElement } from "lucide";

export type Child = Node | string | false | null | undefined;
type Attributes = Record<string, string | number | boolean | undefined>;

const present = (children: Child[]): (Node | string)[] =>
  children.filter((child): child is Node | string => Boolean(child));

/** Makes an element from a tag with its classes, such as "p.note". */
export function h<K extends keyof HTMLElementTagNameMap>(
  tag: K | `${K}.${string}`,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[K] {
  const [name, ...classes] = tag.split(".");
  const element = document.createElement(name as K);
  element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes))
    if (value !== undefined && value !== false)
      element.setAttribute(key, value === true ? "" : String(value));
  element.append(...present(children));
  return element;
}

export function fill(element: Element, ...children: Child[]): void {
  element.replaceChildren(...present(children));
}

/** Leaves the element alone if it has this text, so that a screen reader does not repeat it. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

export function icon(shape: IconNode): SVGElement {
  return createElement(shape, { class: "icon", "aria-hidden": "true" });
}

export interface ButtonLook {
  icon?: IconNode;
  /** "primary", "quiet", or "bare" for the icon alone. Others are for the style sheet. */
  kind?: string;
  /** A shortcut, for the tooltip. */
  keys?: string;
}

export function dress(element: HTMLElement, label: string, look: ButtonLook): void {
  const isBare = look.kind?.includes("bare");
  element.className = `button ${look.kind ?? ""}`;
  fill(element, look.icon && icon(look.icon), !isBare && h("span", {}, label));
  element.ariaLabel = label;
  if (isBare || look.keys) element.title = look.keys ? `${label} (${look.keys})` : label;
}

/** An action that fails is reported by the handler of unhandled rejections, in main.ts. */
export function button(
  label: string,
  action: () => unknown,
  look: ButtonLook = {},
): HTMLButtonElement {
  const element = h("button", { type: "button" });
  dress(element, label, look);
  element.addEventListener("click", () => void Promise.resolve().then(action));
  return element;
}

export function link(label: string, href: string, look: ButtonLook = {}): HTMLAnchorElement {
  const element = h("a", { href });
  dress(element, label, look);
  return element;
}

/** Shows a PNG without smoothing. It adds nothing to the words beside it, so it has no label. */
export function picture(png: Uint8Array): HTMLImageElement {
  const image = h("img.picture", { alt: "", draggable: "false" });
  image.src = URL.createObjectURL(new Blob([png as BlobPart], { type: "image/png" }));
  image.addEventListener("load", () => URL.revokeObjectURL(image.src));
  return image;
}

/** Lets the arrow keys, Home and End move among an element's buttons. */
export function moveByArrows(group: HTMLElement, back: string, forward: string): void {
  group.addEventListener("keydown", (event) => {
    const items = [...group.querySelectorAll<HTMLElement>("button:enabled")];
    const at = items.indexOf(document.activeElement as HTMLElement);
    const to = { [back]: at - 1, [forward]: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    items.at(to % items.length)?.focus();
  });
}

export interface Tab<K> {
  key: K;
  label: string;
  icon?: IconNode;
}

/** A row of tabs, which is one stop for the Tab key. */
export class Tabs<K> {
  readonly element: HTMLElement;
  readonly buttons = new Map<K, HTMLButtonElement>();
  private readonly choose: (key: K) => void;

  constructor(label: string, choose: (key: K) => void, tabs: Tab<K>[] = []) {
    this.choose = choose;
    this.element = h("div.tabs", { role: "tablist", "aria-label": label });
    moveByArrows(this.element, "ArrowLeft", "ArrowRight");
    this.list(tabs);
  }

  list(tabs: Tab<K>[]): void {
    this.buttons.clear();
    for (const tab of tabs) {
      const made = button(tab.label, () => this.choose(tab.key), { ...tab, kind: "tab" });
      made.role = "tab";
      this.buttons.set(tab.key, made);
    }
    fill(this.element, ...this.buttons.values());
  }

  mark(chosen: K | undefined): void {
    const stop = chosen ?? this.buttons.keys().next().value;
    for (const [key, made] of this.buttons) {
      made.ariaSelected = String(key === chosen);
      made.tabIndex = key === stop ? 0 : -1;
    }
  }
}
