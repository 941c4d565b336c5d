import { askHelper } from "../engine/engines";
import type { Files } from "../project";

/** A cart's picture after a moment's play, as a PNG. A cart that fails may have none. */
export async function pictureOf(files: Files, main: string): Promise<Uint8Array | undefined> {
  const out = ".picture.png";
  const words =
    `kabe run --headless --frames 45 --scale 4 --timeout 1 --screenshot ${out} --`.split(" ");
  const made = askHelper(files, ["command", [...words, main, ""].join("\0")]);
  return (await made.catch(() => undefined))?.written.get(out);
}
