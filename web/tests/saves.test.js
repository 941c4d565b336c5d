import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, openPage, until } from "./support/browser.js";
import { expectLine, framed, game, p8 } from "./support/games.js";

const browser = await launch();
after(() => browser.close());

const COUNTER = `
cartdata("visits")
printh("visit " .. dget(0))
function _update()
  if btnp(5) then dset(0, dget(0) + 1) printh("saved " .. dget(0)) end
end`;

async function save(page, count) {
  await page.keyboard.press("x");
  await expectLine(page, `saved ${count}`);
}

/** Waits until some entry of localStorage, its key and then its content, holds the text. */
function stored(page, text) {
  const holds = (wanted) =>
    Object.entries(localStorage).some(([key, value]) => (key + atob(value)).includes(wanted));
  return until(() => page.evaluate(holds, text));
}

test("saved data survives a reload and a new export, and stays with its game", async (t) => {
  const page = await openPage(t, browser, game(COUNTER, "counter.lua"));
  await expectLine(page, "visit 0");
  await save(page, 1);
  await save(page, 2);
  await stored(page, "00020000");
  await page.reload();
  await expectLine(page, "visit 2");
  await page.goto(game(`${COUNTER}\nprinth("edited")`, "counter_v2.lua"));
  await expectLine(page, "visit 2");
  await page.goto(game(COUNTER, "another.lua"));
  await expectLine(page, "visit 0");
});

test("what cstore() keeps survives a reload", async (t) => {
  const code = `printh("byte "..peek(0)) poke(0,200) cstore(0,0,1)`;
  const page = await openPage(t, browser, game(p8(code), "store.p8"));
  await expectLine(page, "byte 0");
  await stored(page, "/cstore/");
  await page.reload();
  await expectLine(page, "byte 200");
});

test("version 1 of the stored form opens, and a damaged entry is set aside", async (t) => {
  const page = await openPage(t, browser, game(COUNTER, "old.lua"));
  const key = "kabe 1 games/old/cartdata/visits.txt";
  const store = (value) => page.evaluate((entry) => localStorage.setItem(...entry), [key, value]);
  await store(btoa(`kabe saved data 1\n00070000${"0".repeat(504)}`));
  await page.reload();
  await expectLine(page, "visit 7");
  await store("not base64!");
  await page.reload();
  await expectLine(page, "visit 0");
  const copy = await until(() =>
    page.evaluate((name) => localStorage.getItem(name), `${key}.damaged`),
  );
  assert.equal(atob(copy), "not base64!");
});

test("in a sandboxed frame the game plays, and says once that it cannot save", async (t) => {
  const page = await openPage(t, browser, framed(game(COUNTER), `sandbox="allow-scripts"`));
  const frame = page.frameLocator("iframe");
  await frame.locator("canvas").click();
  for (const count of [1, 2, 3]) await save(page, count);
  assert.match(await frame.locator("#notice").textContent(), /cannot save/);
  assert.equal(page.warned.filter((line) => /cannot save/.test(line)).length, 1);
});
