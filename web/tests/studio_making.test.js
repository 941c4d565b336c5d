// Making a game in the browser studio: the code, the running game, the tools and the editors.
import assert from "node:assert/strict";
import { statSync } from "node:fs";
import { test } from "node:test";
import { until } from "./support/browser.js";
import * as studio from "./support/studio.js";

const { press, sees, setCode, shows, showTab } = studio;
const [RED, GREEN] = [0xff004d, 0x00e436];
const WALKER = `x = 0
function _update()
  if btnp(1) then x = x + 1 end
end
function _draw() cls(8) end
`;

const hasFocus = (page, selector) => page.locator(`${selector}:focus`).waitFor();

test("the page is one file of at most 3 MB", () => {
  assert.ok(statSync(studio.studioPath).size <= 3_000_000);
});

test("a newcomer starts a game by keyboard alone, and is helped with a mistake", async (t) => {
  const page = await studio.openStudio(t);
  await page.locator(".card img").nth(5).waitFor();
  for (let i = 0; i < 4; i++) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.getByLabel("Name").waitFor();
  await page.keyboard.type("Snake\n");
  await hasFocus(page, ".cm-content");
  assert.equal(await page.title(), "Snake – Kabe");
  await studio.runs(page);

  await setCode(page, "function _draw()\n  cls(8)\n  x = = 1\nend");
  assert.equal(await page.locator(".marked.error").textContent(), "=");
  await sees(page, "This is your last code without errors.");
  await setCode(page, "");
  await page.keyboard.type("function _draw()\ncls(8)\ncircf");
  await page.getByRole("option", { name: "circfill" }).waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.type("(9, 9, ");
  await page.locator(".signature b", { hasText: "radius" }).waitFor();
  await page.keyboard.type("5, 11)\nend");
  await shows(page, GREEN, 9, 9);
  assert.equal(
    await studio.codeOf(page),
    "function _draw()\n  cls(8)\n  circfill(9, 9, 5, 11)\nend",
  );
  assert.equal(await page.locator(".remark").count(), 0);

  await page.keyboard.press("Control+Enter");
  await hasFocus(page, ".stage");
  await page.keyboard.press("Escape");
  await hasFocus(page, ".cm-content");
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  await hasFocus(page, ".drawer [role=tab]");
});

test("Tab completes a name however soon it follows, and otherwise indents", async (t) => {
  const page = await studio.openCode(t, "-- empty");
  const afterTab = async (typed) => {
    await setCode(page, "");
    await page.keyboard.type(typed);
    await page.keyboard.press("Tab");
    return studio.codeOf(page);
  };
  assert.equal(await afterTab("circf"), "circfill");
  assert.equal(await afterTab("cls()"), "  cls()");
  assert.equal(await afterTab("zzqq"), "  zzqq");

  // The list still shows the choices for `ci` when Tab comes.
  await setCode(page, "");
  await page.keyboard.type("ci");
  await page.getByRole("option", { name: "circfill" }).waitFor();
  await page.keyboard.type("rcf");
  await page.keyboard.press("Tab");
  assert.equal(await studio.codeOf(page), "circfill");
});

test("keys go to one pane; time rewinds both ways; a change replays the input", async (t) => {
  const page = await studio.openCode(t, WALKER);
  await studio.runs(page);
  await page.keyboard.press("ArrowRight");
  await showTab(page, "Prompt");
  assert.equal(await studio.evaluate(page, "x"), "0");
  await page.locator(".stage").click();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  const pressedAt = await studio.frameOf(page);
  await until(async () => (await studio.frameOf(page)) > pressedAt + 8);
  await press(page, "Pause");
  await page.getByRole("button", { name: "Go on" }).waitFor();
  for (const [key, x] of [
    ["Home", "0"],
    ["End", "2"],
  ]) {
    await page.getByLabel("Rewind").press(key);
    await until(async () => (await studio.evaluate(page, "x or 0")) === x);
  }
  await press(page, "Replay my moves");
  await setCode(page, WALKER.replace("x + 1", "x + 10").replace("cls(8)", "cls(11)"));
  await shows(page, GREEN);
  await until(async () => (await studio.evaluate(page, "x")) === "20");
});

test("a second file is required, and its error leads to its line", async (t) => {
  const page = await studio.openCode(t, 'require("enemy")\nfunction _draw() fight() end');
  await press(page, "New file");
  await page.getByLabel("File name").fill("enemy");
  await press(page, "Add");
  await studio.hasCode(page, 'require("enemy")');
  await setCode(page, "function fight()\n  local foe = {}\n  return foe.pos.x\nend");
  await showTab(page, "test.lua");
  await page.locator(".report").getByRole("button", { name: "enemy.lua, line 3" }).click();
  assert.match(await page.locator(".cm-activeLine").textContent(), /foe.pos.x/);
  await studio.choose(page, "More for this file", "Delete");
  await page.locator(".toast").getByRole("button", { name: "Undo" }).click();
  await showTab(page, "enemy.lua");
  await studio.hasCode(page, "foe.pos.x");
});

test("an endless loop leaves the page alive, and a fix gets out of it", async (t) => {
  const page = await studio.openCode(t, "function _draw()\n  while true do cls(8) end\nend");
  await shows(page, RED);
  await sees(page, "This frame has not ended yet.");
  await setCode(page, "function _draw() cls(11) end");
  await shows(page, GREEN);
  await page.locator(".report").waitFor({ state: "hidden" });
});

test("the debugger stops, steps and runs back; the profiler and the overlay show", async (t) => {
  const page = await studio.openCode(
    t,
    `pico-8 cartridge // http://www.pico-8.com
version 42
__lua__
hits=0
function slow()
 for i=1,20000 do local z=sin(i) end
end
function _update()
 hits+=1
 slow()
 boxhit({x=8,y=8,w=16,h=16})
end
function _draw() cls() end
`,
    "count.p8",
  );
  await studio.runs(page);
  await showTab(page, "Profiler");
  await page.locator(".rankings tbody tr").first().getByText("slow").waitFor();
  await press(page, "Collisions");
  await until(async () => (await studio.pixel(page, 8, 12)) !== 0);

  await page.getByText("hits+=1").click();
  await page.keyboard.press("Control+b");
  const stoppedAt = (code) => page.locator(".stopped-line", { hasText: code }).waitFor();
  await stoppedAt("hits+=1");
  await sees(page, "count.p8, line 9");
  const hits = page.locator(".debug-row", { hasText: "hits" }).locator(".value");
  const before = Number(await hits.textContent());
  await press(page, "Next line");
  await stoppedAt("slow()");
  assert.equal(Number(await hits.textContent()), before + 1);
  await press(page, "Run back to the last change of hits");
  await sees(page, `changes hits from ${before} to ${before + 1}`);
  await stoppedAt("hits+=1");
});

test("on a tablet, a finger paints a sprite, which the game shows and a reload keeps", async (t) => {
  const code =
    "function _draw() cls() for i = 0, 3 do spr(i, 0, 0) end if btn(4) then cls(8) end end";
  const page = await studio.openCode(t, code, "paint.lua", studio.TABLET);
  const painted = () =>
    page.locator(".stage canvas").evaluate((canvas) =>
      canvas
        .getContext("2d")
        .getImageData(0, 0, 8, 8)
        .data.some((v, i) => i % 4 < 3 && v > 0),
    );
  await shows(page, 0);
  await page.getByRole("tab", { name: "Sprites" }).tap();
  const { width, height } = await page.locator(".surface").boundingBox();
  await until(() => page.locator(".surface canvas").evaluate((canvas) => canvas.width >= 640));
  await page.locator(".surface").tap({ position: { x: width * 0.4, y: height * 0.4 } });
  await page.getByRole("button", { name: "Undo", disabled: false }).waitFor();
  await page.reload();
  await until(painted);
  await page.locator(".buttons [data-key=KeyZ]").tap({ force: true });
  await hasFocus(page, ".stage");
});
