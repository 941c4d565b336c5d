// Every call, with its example, to search and read beside the code.
import { local } from "../engine/engines";
import { fill, h } from "../ui/dom";
import { withCode } from "../ui/message";
import { t } from "../words";
import { colouredCode } from "./language";

export function referenceTool(isPico8: boolean): HTMLElement {
  const { calls } = local.ask("code_reference", isPico8);
  const input = h("input", {
    type: "search",
    "aria-label": t("Search the calls"),
    placeholder: t("Search the calls"),
  });
  const list = h("div.calls");
  const entry = ({ signature, summary, example }: (typeof calls)[0]) => {
    if (!signature) return h("h3", {}, summary);
    const made = h("details", {}, h("summary", {}, signature), h("p", {}, ...withCode(summary)));
    made.addEventListener("toggle", () => example && made.append(colouredCode(example, isPico8)), {
      once: true,
    });
    return made;
  };
  const show = () => {
    const wanted = input.value.trim().toLowerCase();
    const named = calls.filter(({ signature }) => signature.startsWith(wanted));
    const others = calls.filter(
      (call) => call.signature && call.summary.toLowerCase().includes(wanted),
    );
    const found = [...new Set([...named, ...others])];
    fill(
      list,
      ...found.map(entry),
      found.length === 0 && h("p.empty", {}, t("No call matches that.")),
    );
  };
  input.addEventListener("input", show);
  show();
  return h("div.reference", {}, input, list);
}
