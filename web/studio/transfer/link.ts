// A game inside a link: the fragment holds a zip of its files, so no server ever sees it.
import { fromBase64, toBase64 } from "../../shared/packed";
import type { Project } from "../project";
import { Refusal, t } from "../words";
import { zip } from "./backup";
import { readZip } from "./incoming";

/** Browsers take far more, but mail and chat programs cut longer links. */
export const LONGEST_LINK = 16000;

/** The 1 is the version of the form: #game/1/NAME/MAIN/ZIP. */
export function linkTo({ name, main, files }: Project): string {
  const packed = toBase64(zip(files)).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const parts = [name, main, packed].map(encodeURIComponent);
  return `${location.href.replace(/#.*/s, "")}#game/1/${parts.join("/")}`;
}

export async function readLink([
  version,
  name = "",
  main = "",
  packed = "",
]: string[]): Promise<Project> {
  if (version !== "1")
    throw new Refusal(t("This link was made by a newer Kabe. Open it with that one."));
  const damaged = new Refusal(
    t("This link is damaged or cut short. Ask for the whole of it again."),
  );
  try {
    const files = await readZip(name, fromBase64(packed.replaceAll("-", "+").replaceAll("_", "/")));
    if (files.has(main))
      return { name: name.slice(0, 60) || t("My game"), kind: "game", main, files };
  } catch {
    throw damaged;
  }
  throw damaged;
}
