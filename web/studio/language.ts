// The language of the studio: the one that the user has chosen, or else the browser's.
import { Check, Languages } from "lucide";
import { local, renewHelper } from "./engine/engines";
import { reopen } from "./screens/screen";
import { readLocal, writeLocal } from "./storage/local";
import { menuButton } from "./ui/popups";
import { setTranslator, t } from "./words";

/** Takes up the first of these that Kabe speaks. */
function speak(tags: readonly string[]): void {
  const code = [...tags, "en"].map((tag) => local.ask("language", tag).code).find(Boolean) ?? "en";
  const known = new Map<string, string>();
  local.ask("language", code);
  document.documentElement.lang = code;
  setTranslator((english) => {
    if (!known.has(english)) known.set(english, local.ask("translate", english).format);
    return known.get(english) ?? english;
  });
}

export function startLanguage(): void {
  speak([readLocal("language") ?? "", ...navigator.languages]);
}

function choose(code: string): void {
  writeLocal("language", code);
  speak([code]);
  renewHelper();
  reopen();
}

export function languageMenu(): HTMLElement {
  const { code: present, all } = local.ask("language", document.documentElement.lang);
  const own = all.find(({ code }) => code === present)?.name ?? "";
  const menu = menuButton(own, { icon: Languages, kind: "quiet" }, () =>
    all.map(({ code, name }) => ({
      label: name,
      icon: code === present ? Check : [],
      action: () => choose(code),
    })),
  );
  menu.ariaLabel = t("Language: %s", own);
  return menu;
}
