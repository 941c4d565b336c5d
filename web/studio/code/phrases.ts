// CodeMirror's own words, so that they are translated with the studio's.
import { t } from "../words";

export const phrases = (): Record<string, string> => ({
  Find: t("Find"),
  Replace: t("Replace with"),
  next: t("Next"),
  previous: t("Previous"),
  all: t("All"),
  "match case": t("Match case"),
  regexp: t("Pattern"),
  "by word": t("Whole words"),
  replace: t("Replace"),
  "replace all": t("Replace all"),
  close: t("Close"),
  "Go to line": t("Go to line"),
  go: t("Go"),
  Completions: t("Completions"),
});
