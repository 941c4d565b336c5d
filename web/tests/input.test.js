import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, openPage, until } from "./support/browser.js";
import { BUTTON_PRINTER, expectLine, framed, game } from "./support/games.js";

const browser = await launch();
after(() => browser.close());

const printer = game(BUTTON_PRINTER);

async function openReady(t, url, options) {
  const page = await openPage(t, browser, url, options);
  await expectLine(page, "ready");
  return page;
}

test("in a frame, keys work, scroll nothing, and are let go with the focus", async (t) => {
  const page = await openReady(t, framed(printer));
  const frame = page.frameLocator("iframe");
  await page.locator("input").click();
  await frame.getByText("Click the game to play").waitFor();
  await frame.locator("canvas").click();
  for (const key of ["Space", "PageDown", "End", "Control+End"]) await page.keyboard.press(key);
  await page.keyboard.down("ArrowDown");
  await expectLine(page, "held D");
  await page.locator("input").evaluate((input) => input.focus({ preventScroll: true }));
  await expectLine(page, "held ");
  assert.equal(await page.evaluate(() => scrollY), 0);
});

test("keys go by their place, and a tap between two frames counts", async (t) => {
  const page = await openReady(t, printer);
  for (const [key, code, held] of [
    ["w", "KeyZ", "O"],
    ["ч", "KeyX", "X"],
  ]) {
    await page.evaluate(
      (init) => {
        for (const type of ["keydown", "keyup"])
          document.body.dispatchEvent(new KeyboardEvent(type, init));
      },
      { key, code },
    );
    await expectLine(page, `held ${held}`);
    await expectLine(page, "held ");
  }
});

test("a cart gets typed text, the wheel, the right button and what is pasted", async (t) => {
  const code = `
    poke(0x5f2d, 1) printh("ready")
    function _update60()
      while stat(30) do printh("typed " .. stat(31)) end
      if stat(36) ~= 0 then printh("wheel " .. stat(36)) end
      if stat(34) ~= 0 then printh("mouse " .. stat(34)) end
      if stat(4) ~= "" then printh("pasted " .. stat(4)) end
    end`;
  const page = await openReady(t, game(code), {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await page.keyboard.press("7");
  await expectLine(page, "typed 7");
  await page.locator("canvas").click({ button: "right" });
  await expectLine(page, "mouse 2");
  await page.mouse.wheel(0, -120);
  await expectLine(page, "wheel 1");
  await page.evaluate(() => navigator.clipboard.writeText("level 9"));
  for (const key of ["Control", "v"]) await page.keyboard.down(key);
  await expectLine(page, "pasted level 9");
});

test("a controller's pad, stick and buttons work, until it is unplugged", async (t) => {
  const prepare = () => {
    navigator.getGamepads = () => [null, window.pad ?? null];
  };
  const page = await openReady(t, printer, { prepare });
  const hold = (pressed, axes) =>
    page.evaluate((pad) => (window.pad = pad), {
      index: 1,
      axes,
      buttons: Array.from({ length: 17 }, (_, i) => ({ pressed: pressed.includes(i) })),
    });
  await hold([0, 14], [0, 0]);
  await expectLine(page, "held LO");
  await hold([1], [0.9, -0.9]);
  await expectLine(page, "held RUX");
  await page.evaluate(() => delete window.pad);
  await expectLine(page, "held ");
});

test("the pause menu opens by key and by button, and full screen works", async (t) => {
  const code = `menuitem(1, "hello", function() printh("chosen") end) ${BUTTON_PRINTER}`;
  const page = await openReady(t, game(code));
  const picture = () => page.locator("canvas").evaluate((canvas) => canvas.toDataURL());
  const playing = await picture();
  for (const open of [
    () => page.keyboard.press("Enter"),
    () => page.getByLabel("Pause menu").click(),
  ]) {
    await open();
    await until(async () => (await picture()) !== playing);
    const opened = await picture();
    await page.keyboard.press("ArrowDown");
    await until(async () => (await picture()) !== opened);
    await page.keyboard.press("z");
    await expectLine(page, "chosen");
    await until(async () => (await picture()) === playing);
  }
  await page.getByLabel("Full screen").click();
  await until(() => page.evaluate(() => document.fullscreenElement !== null));
  await page.keyboard.press("x");
  await expectLine(page, "held X");
});
