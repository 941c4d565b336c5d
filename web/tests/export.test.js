import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { after, test } from "node:test";
import { launch, openPage, urlOf } from "./support/browser.js";
import { expectLine, exportCart, game } from "./support/games.js";

const browser = await launch();
after(() => browser.close());

test("a bundled game is one small page with a canvas", async (t) => {
  const path = exportCart("demo:hopper");
  assert.ok(statSync(path).size <= 1_200_000);
  const page = await openPage(t, browser, urlOf(path));
  await page.locator("canvas").waitFor();
  assert.match(await page.title(), /hopper/i);
});

test("printh goes to the console", async (t) => {
  const page = await openPage(t, browser, game(`printh("100%s é")`));
  await expectLine(page, "100%s é");
});
