import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, openPage, until } from "./support/browser.js";
import { game } from "./support/games.js";

const browser = await launch();
after(() => browser.close());

/** Lets the test be the display: each refresh() waits until the page asks for the next. */
function takeOverRefreshes() {
  let asked, wake;
  window.requestAnimationFrame = (callback) => {
    asked = callback;
    wake?.();
  };
  const idle = () => asked ?? new Promise((resolve) => (wake = resolve));
  window.refresh = async (time) => {
    await idle();
    const callback = asked;
    asked = undefined;
    callback(time);
    await idle();
  };
}

for (const [callback, rate] of [
  ["_update", 30],
  ["_update60", 60],
])
  test(`${callback} runs ${rate} times a second on any display`, async (t) => {
    const url = game(`function ${callback}() printh("tick") end`);
    const page = await openPage(t, browser, url, { prepare: takeOverRefreshes });
    await page.evaluate(() => {
      window.ticks = 0;
      console.log = () => window.ticks++;
    });
    for (const hertz of [48, 59.94, 60, 120, 144]) {
      const counts = await page.evaluate(async (hertz) => {
        const counts = [];
        for (let i = 0; i < 3 * hertz; i++) {
          window.time = (window.time ?? 1000) + 1000 / hertz;
          window.ticks = 0;
          await refresh(Math.round(window.time));
          counts.push(window.ticks);
        }
        return counts.slice(Math.round(hertz));
      }, hertz);
      const total = counts.reduce((sum, count) => sum + count);
      assert.ok(Math.abs(total - 2 * rate) <= 1, `${total} ticks in two seconds at ${hertz} Hz`);
      if (hertz >= rate) assert.equal(Math.max(...counts), 1, `it stutters at ${hertz} Hz`);
    }
  });

/** The lengths of the red and the green runs along the middle row, and the middle column. */
async function measureRuns(png) {
  const image = Object.assign(new Image(), { src: `data:image/png;base64,${png}` });
  await image.decode();
  const { width, height } = image;
  const context = new OffscreenCanvas(width, height).getContext("2d");
  context.drawImage(image, 0, 0);
  return [
    [0, height >> 1, width, 1],
    [width >> 1, 0, 1, height],
  ].map((line) => {
    const names = { [0xff4d00ff]: "r", [0xff36e400]: "g" };
    const colours = Array.from(new Uint32Array(context.getImageData(...line).data.buffer));
    const runs =
      colours
        .map((colour) => names[colour] ?? " ")
        .join("")
        .match(/r+|g+/g) ?? [];
    return { count: runs.length, lengths: [...new Set(runs.map((run) => run.length))] };
  });
}

const chequers = game(`for y=0,127 do for x=0,127 do pset(x, y, 8 + (x + y) % 2 * 3) end end`);

// A forced scale lays the page out as a real zoom does, which an emulated one does not.
for (const zoom of [1, 1.1, 1.75])
  test(`all 128 pixels are even at a zoom of ${zoom}`, async (t) => {
    const zoomed = await launch([`--force-device-scale-factor=${zoom}`, "--window-size=900,700"]);
    const page = await openPage(t, zoomed, chequers, { viewport: null });
    t.after(() => zoomed.close());
    await page.locator("canvas").waitFor();
    await page.addStyleTag({ content: "#tools { display: none }" });
    for (const [width, height] of [
      [641, 403],
      [333, 501],
      [257, 256],
    ]) {
      await page.evaluate((size) => Object.assign(document.body.style, size), {
        inset: `calc(50% - ${height / 2}px) auto auto calc(50% - ${width / 2}px)`,
        width: `${width}px`,
        height: `${height}px`,
      });
      const lengths = [Math.floor((Math.min(width, height) * zoom) / 128)];
      await until(async () => {
        const runs = await page.evaluate(measureRuns, (await page.screenshot()).toString("base64"));
        return runs.every(
          (line) => JSON.stringify(line) === JSON.stringify({ count: 128, lengths }),
        );
      }, 20);
    }
  });

test("in a window smaller than the console, nothing is clipped", async (t) => {
  const page = await openPage(t, browser, chequers, { viewport: { width: 100, height: 90 } });
  const { x, y, width, height } = await page.locator("canvas").boundingBox();
  assert.ok(x >= 0 && y >= 0 && x + width <= 100 && y + height <= 90 && height > 89);
});
