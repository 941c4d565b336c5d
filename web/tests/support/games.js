// Exported games for the tests.
import { join } from "node:path";
import { kabe, scratch, until, urlOf, write } from "./browser.js";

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
