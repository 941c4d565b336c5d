import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, openPage } from "./support/browser.js";
import { BUTTON_PRINTER, expectLine, game } from "./support/games.js";

const browser = await launch();
after(() => browser.close());

const PHONE = {
  viewport: { width: 390, height: 750 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};
const MOUSE_PRINTER = `
poke(0x5f2d, 1)
function _draw() if stat(34) == 1 then printh("click " .. stat(32) .. " " .. stat(33)) end end`;
const url = game(BUTTON_PRINTER + MOUSE_PRINTER);

/** A point of an element, where 0 to 1 spans it. */
async function pointOn(page, selector, across, down) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return { x: x + across * width, y: y + down * height };
}

test("several fingers press diagonals and buttons, and a tap is a click", async (t) => {
  const page = await openPage(t, browser, url, PHONE);
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    devtools.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
  await expectLine(page, "ready");
  const [upRight, left] = [
    await pointOn(page, ".arrows", 0.8, 0.2),
    await pointOn(page, ".arrows", -0.1, 0.5),
  ];
  const [o, both] = [
    await pointOn(page, "[data-key=KeyZ]", 0.5, 0.5),
    await pointOn(page, ".buttons", 0.5, 0.5),
  ];
  await touch("touchStart", upRight);
  await expectLine(page, "held RU");
  await touch("touchStart", upRight, o);
  await expectLine(page, "held RUO");
  await touch("touchMove", left, both);
  await expectLine(page, "held LOX");
  await touch("touchStart", left, both, await pointOn(page, "canvas", 100.5 / 128, 20.5 / 128));
  await expectLine(page, "click 100 20");
  await touch("touchCancel");
  await expectLine(page, "held ");

  for (const selector of ["canvas", ".buttons", "body"]) {
    const { x, y } = await pointOn(page, selector, 0.5, 0.99);
    for (let tap = 0; tap < 4; tap++) await page.touchscreen.tap(x, y);
  }
  await expectLine(page, "click 64 126");
  assert.deepEqual(await page.evaluate(() => [visualViewport.scale, String(getSelection())]), [
    1,
    "",
  ]);
});

test("the game, the pad and the buttons all fit, either way up", async (t) => {
  const page = await openPage(t, browser, url, PHONE);
  await expectLine(page, "ready");
  const sizes = [
    [390, 750],
    [320, 480],
    [820, 1180],
    [600, 640],
  ];
  for (const [width, height] of sizes.flatMap(([a, b]) => [
    [a, b],
    [b, a],
  ])) {
    await page.setViewportSize({ width, height });
    const boxes = [];
    for (const selector of ["#stage", ".arrows", ".buttons", "#tools"]) {
      const box = await page.locator(selector).boundingBox();
      const [right, bottom, what] = [
        box.x + box.width,
        box.y + box.height,
        `${selector} at ${width}x${height}`,
      ];
      assert.ok(
        box.x >= 0 && box.y >= 0 && right <= width && bottom <= height,
        `${what} is clipped`,
      );
      assert.ok(box.width >= 128 || selector === "#tools", `${what} is small`);
      for (const other of boxes)
        assert.ok(
          box.x >= other.right || right <= other.x || box.y >= other.bottom || bottom <= other.y,
          `${what} overlaps`,
        );
      boxes.push({ ...box, right, bottom });
    }
  }
});
