// Exported games for the tests.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { bundle } from "../../build.js";
import { kabe, root, scratch, until, urlOf, write } from "./browser.js";

let exported = 0;

/** Exports a cart, or a bundled game, and returns the page's path. */
export function exportCart(cart, ...options) {
  const page = join(scratch, `game${++exported}.html`);
  kabe("export", cart, page, ...options);
  return page;
}

/** The address of a page that plays this code. */
export function game(code, name = "game.lua") {
  return urlOf(exportCart(write(name, code)));
}

/** Waits for the cart to print this line, and forgets it and those before it. */
export async function expectLine(page, wanted) {
  const find = () => page.printed.indexOf(wanted) + 1;
  await until(find).catch(() => {
    throw new Error(`"${wanted}" is not in ${JSON.stringify([...page.printed, ...page.warned])}`);
  });
  page.printed.splice(0, find());
}

/** The path of a page that holds the game and its engine, with bare_engine.js for its script. */
export async function barePage(cart) {
  const path = exportCart(cart);
  const script = await bundle(join(root, "web/tests/support/bare_engine.js"));
  const page = readFileSync(path, "utf8");
  writeFileSync(
    path,
    page.replace(/<script>.*?<\/script>/s, () => `<script>${script}</script>`),
  );
  return path;
}

export const p8 = (code) =>
  `pico-8 cartridge // http://www.pico-8.com\nversion 42\n__lua__\n${code}\n`;

/** A cart that prints "ready", and then the first player's buttons whenever they change. */
export const BUTTON_PRINTER = `
local before = ""
printh("ready")
function _update60()
  local held = ""
  for button = 0, 5 do
    if btn(button) then held = held .. ("LRUDOX"):sub(button + 1, button + 1) end
  end
  if held ~= before then printh("held " .. held) end
  before = held
end`;

/** The address of a tall page that shows the game in a frame with these attributes. */
export function framed(url, attributes = "") {
  const frame = `<iframe src="${url}" width="500" height="400" ${attributes}></iframe>`;
  return urlOf(write(`frame${++exported}.html`, `<input>${frame}<p style="height:5000px">`));
}
