import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launch, openPage, until, urlOf, write } from "./support/browser.js";
import { expectLine, exportCart, game } from "./support/games.js";

const browser = await launch();
after(() => browser.close());

async function reportOn(page) {
  const report = page.locator("#report:not(.unstarted)");
  await report.waitFor({ timeout: 60_000 });
  return report.innerText();
}

async function startAgain(page) {
  page.printed.length = 0;
  await page.getByRole("button", { name: "Start again" }).click();
  await expectLine(page, "started");
}

test("a cart's error names its line, and the game can start again", async (t) => {
  const code = `printh("started")\nfunction _update()\n  if btnp(5) then hero.x = 1 end\nend`;
  const page = await openPage(t, browser, game(code));
  await expectLine(page, "started");
  await page.keyboard.press("x");
  assert.match(await reportOn(page), /game\.lua:3: .*hero.*\n+.*hero\.x = 1/);
  await startAgain(page);
  await page.locator("#report").waitFor({ state: "hidden" });
});

test("an endless loop is stopped at its line, however much it prints", async (t) => {
  const page = await openPage(t, browser, game(`cls()\nwhile true do printh("again") end`));
  await expectLine(page, "again");
  const report = await reportOn(page);
  assert.match(report, /game\.lua:2: this frame has taken more than 5 seconds\n/);
  assert.ok(page.printed.length <= 5000);
});

test("deep recursion and a lack of memory are the cart's errors", async (t) => {
  const carts = [
    [`local function f(s) return (s:gsub(".", f)) end f("a")`, /game\.lua:1: /],
    [`local function f() return coroutine.wrap(f)() + 1 end f()`, /game\.lua.*stack overflow/],
    [`local s = "x" while true do s = s .. s end`, /game\.lua:1: .*memory/],
  ];
  for (const [code, wanted] of carts)
    assert.match(await reportOn(await openPage(t, browser, game(code))), wanted);
});

test("an engine that falls silent is ended, and can start again", async (t) => {
  const prepare = () => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      if (!window.isDeaf) postMessage.call(this, message);
    };
    const { setInterval } = window;
    window.setInterval = (work, delay) => setInterval(() => window.isDeaf && work(), delay / 20);
  };
  const page = await openPage(t, browser, game(`printh("started") function _draw() end`), {
    prepare,
  });
  await expectLine(page, "started");
  await page.evaluate(() => (window.isDeaf = true));
  assert.match(await reportOn(page), /no answer/);
  await page.evaluate(() => (window.isDeaf = false));
  await startAgain(page);
});

test("a game that shuts down says so, and can start again", async (t) => {
  const page = await openPage(t, browser, game(`printh("started") extcmd("shutdown")`));
  assert.match(await reportOn(page), /has ended/);
  await startAgain(page);
});

test("a browser that cannot run the game is told what it needs", async (t) => {
  const url = game("cls()");
  const lacks = [
    () => delete window.WebAssembly,
    () => delete window.DecompressionStream,
    () => (WebAssembly.compile = () => Promise.reject(new Error("unknown section"))),
  ];
  for (const prepare of lacks)
    assert.match(
      await reportOn(await openPage(t, browser, url, { prepare })),
      /cannot run.*Firefox/s,
    );
  const page = await openPage(t, browser, url, { javaScriptEnabled: false });
  await until(() => page.getByText("needs JavaScript").isVisible());
});

test("a page that was cut short says so", async (t) => {
  const whole = readFileSync(exportCart("demo:maze"));
  const page = await openPage(t, browser, urlOf(write("cut.html", whole.subarray(0, 300_000))));
  assert.match(await reportOn(page), /not fully downloaded/);
});
