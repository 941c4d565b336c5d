// The tools under the code. One is open at a time, or none.
import { ChevronDown } from "lucide";
import { t } from "../words";
import { type Tab, Tabs, button, fill, h } from "./dom";

export interface Tool extends Tab<string> {
  /** Called each time the tool is opened. */
  content: () => HTMLElement;
  switched?: (isOpen: boolean) => void;
}

export class Drawer {
  readonly element: HTMLElement;
  readonly tabs: Tabs<string>;
  private readonly body = h("div.drawer-body", { role: "tabpanel", hidden: true });
  private readonly closer = button(t("Close this tool"), () => this.close(), {
    icon: ChevronDown,
    kind: "bare",
  });
  private shown: Tool | undefined;

  constructor(private readonly tools: Tool[]) {
    const choose = (key: string) => this.open(key === this.shown?.key ? undefined : key);
    this.tabs = new Tabs(t("Tools"), choose, tools);
    const head = h("header", {}, this.tabs.element, h("span.gap"), this.closer);
    this.element = h("section.pane.drawer", { "aria-label": t("Tools") }, head, this.body);
    this.open(undefined);
  }

  open(key: string | undefined): void {
    const tool = this.tools.find((one) => one.key === key);
    if (tool && tool === this.shown) return;
    this.shown?.switched?.(false);
    tool?.switched?.(true);
    this.shown = tool;
    this.tabs.mark(key);
    this.body.hidden = this.closer.hidden = !tool;
    this.body.ariaLabel = tool?.label ?? "";
    fill(this.body, tool?.content());
  }

  private close(): void {
    this.tabs.buttons.get(this.shown?.key ?? "")?.focus();
    this.open(undefined);
  }
}
