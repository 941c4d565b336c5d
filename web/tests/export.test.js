import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { kabe, launch, openPage, scratch, until, urlOf, write } from "./support/browser.js";
import { expectLine, exportCart, game, p8 } from "./support/games.js";

const browser = await launch();
after(() => browser.close());

test("a bundled game is one small page with a canvas, a title and an icon", async (t) => {
  const path = exportCart("demo:hopper");
  assert.ok(statSync(path).size <= 1_200_000);
  const page = await openPage(t, browser, urlOf(path));
  await page.locator("canvas").waitFor();
  assert.match(await page.title(), /hopper/i);
  const iconWidth = await page.evaluate(async () => {
    const icon = Object.assign(new Image(), { src: document.querySelector("[rel=icon]").href });
    return icon.decode().then(() => icon.width);
  });
  assert.equal(iconWidth, 128);
});

test("a zip holds that page as index.html", () => {
  kabe("export", "demo:maze", "maze.zip");
  execFileSync("cmake", ["-E", "tar", "xf", "maze.zip"], { cwd: scratch });
  assert.ok(
    readFileSync(join(scratch, "index.html")).equals(readFileSync(exportCart("demo:maze"))),
  );
});

test("modules, includes and the carts that a game loads come along", async (t) => {
  write("whole/parts/greet.lua", `return "from a module"`);
  write("whole/shared.lua", `printh("from an include")`);
  write("whole/second.p8", p8("#include shared.lua"));
  write("whole/main.lua", `printh((require("parts.greet"))) load("second.p8")`);
  const page = await openPage(t, browser, urlOf(exportCart("whole")));
  await expectLine(page, "from a module");
  await expectLine(page, "from an include");
});

test("a picture of a cart exports too", async (t) => {
  kabe("convert", write("packed.p8", p8(`printh("unpacked")`)), "packed.p8.png");
  await expectLine(await openPage(t, browser, urlOf(exportCart("packed.p8.png"))), "unpacked");
});

test("a cart with a syntax error is refused", () => {
  write("broken.lua", "x = 1\nif x then");
  assert.throws(() => kabe("export", "broken.lua", "broken.html"), { stderr: /broken\.lua:2: / });
  assert.ok(!existsSync(join(scratch, "broken.html")));
});

test("the cart's text stays text in its title, its prints and its error", async (t) => {
  const text = `</title></script>"><b>{{game}} é 100%s`;
  const page = await openPage(t, browser, game(`-- ${text}\nprinth('${text}') error('${text}')`));
  await expectLine(page, text);
  await until(async () => (await page.locator("#cause").textContent()).includes(text));
  assert.equal(await page.title(), text);
  assert.equal(await page.locator("b").count(), 0);
});

test("a screenshot that the cart takes is downloaded", async (t) => {
  const page = await openPage(
    t,
    browser,
    game(`function _update() if btnp(5) then extcmd("screen") end end`),
  );
  await page.locator("canvas").waitFor();
  const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("x")]);
  assert.equal(readFileSync(await download.path()).toString("latin1", 1, 4), "PNG");
});

test("a cart's kanji are drawn as on the desktop", async (t) => {
  const code = `cls() print("壁", 0, 0, 7)
    local lit = "" for y = 0, 7 do for x = 0, 7 do lit = lit .. pget(x, y) end end printh(lit)`;
  const page = await openPage(t, browser, game(code, "kanji.lua"));
  await expectLine(page, kabe("run", "kanji.lua", "--headless", "--frames", "1").trim());
});
