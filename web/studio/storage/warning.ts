// Says plainly when the browser will not keep the user's work, and offers it as a file.
import { Download } from "lucide";
import { downloadEverything } from "../transfer/outgoing";
import { button, h, setText } from "../ui/dom";
import { t } from "../words";
import { storageFailed } from "./library";
import { storing, unstored } from "./open_project";

const RETRY_MILLISECONDS = 5000;

function explain(failure: unknown): string {
  const name = failure instanceof Error ? failure.name : "";
  if (name === "QuotaExceededError")
    return t(
      "This browser's storage is full, so your changes are not being saved. Download your work before you leave.",
    );
  if (name === "VersionError")
    return t(
      "A newer Kabe has stored its projects in this browser. Use that one: this one cannot save.",
    );
  return t(
    "This browser does not let Kabe save. Your work lasts only until this tab closes, so download it before you leave.",
  );
}

export function storageWarning(): HTMLElement {
  const words = h("p.gap");
  const save = button(t("Download my work"), downloadEverything, { icon: Download });
  const element = h("div.storage-warning", { role: "alert", hidden: true }, words, save);
  const show = (failure: unknown) => {
    element.hidden = !failure;
    if (!failure) return;
    setText(words, explain(failure));
    setText(save.lastElementChild ?? save, (save.ariaLabel = t("Download my work")));
  };
  storageFailed.listen(show);
  storing.listen(() => show([...unstored].find((project) => project.failure)?.failure));
  setInterval(() => {
    for (const project of unstored) void project.flush();
  }, RETRY_MILLISECONDS);
  addEventListener("beforeunload", (event) => {
    if ([...unstored].some((project) => project.failure || !project.isJournalled))
      event.preventDefault();
  });
  return element;
}
