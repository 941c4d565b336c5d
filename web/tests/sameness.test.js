import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { launch, openPage, root, urlOf } from "./support/browser.js";
import { barePage } from "./support/games.js";

const browser = await launch();
after(() => browser.close());

const read = (path) => readFileSync(join(root, path), "utf8");
const rows = read("tests/sameness/hashes.txt").match(/^[^#\n].*/gm);

for (const [cart, input, frames, picture, sound] of rows.map((row) => row.split(/ +/)))
  test(`${cart} shows and plays what it does on the desktop`, async (t) => {
    const page = await openPage(t, browser, urlOf(await barePage(join(root, cart))));
    const hashes = await page.evaluate((given) => hashGame(...given), [read(input), +frames]);
    assert.equal(hashes, `${picture} ${sound}`);
  });
