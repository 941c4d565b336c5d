// Times carts in Chromium beside the desktop: node web/bench.js [CART...]
// Run scripts/build-web first. Both play the same frames headless, in turn, and the figures are
// medians of CPU time. The browser's engine polls for endless loops, as it does in a page.
import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { kabeProgram, root, scratch, until, urlOf, write } from "./tests/support/browser.js";
import { barePage, exportCart } from "./tests/support/games.js";
import { launchPlain } from "./tests/support/plain_browser.js";

const [FRAMES, RUNS, WARMING_RUNS] = [3000, 5, 2];
const GAMES = ["bricks", "climb", "hopper", "house", "maze.p8", "walls"];

const median = (numbers) => numbers.sort((a, b) => a - b)[numbers.length >> 1];

/** Holds another pair of buttons every 16 frames. */
function makeInput() {
  const held = ["o", "right", "right x", "up", "left o", "down", "left", "x"];
  const row = (_, i) => `${i * 16 + 1} ${held[(i * 5) % held.length]}\n`;
  return Array.from({ length: FRAMES / 16 }, row).join("");
}

function desktopSeconds(cart, inputPath) {
  const run = [kabeProgram, "run", cart, "--headless", "--timeout", "0"];
  const timed = 'TIMEFORMAT="%3U %3S"; { time "$@" >/dev/null 2>&1; } 2>&1';
  const words = ["-c", timed, "bash", ...run, "--frames", `${FRAMES}`, "--input", inputPath];
  const env = { ...process.env, LC_ALL: "C", XDG_DATA_HOME: join(scratch, "data") };
  const [user, system] = execFileSync("bash", words, { encoding: "utf8", env }).split(" ");
  return Number(user) + Number(system);
}

async function browserSeconds(page, input) {
  await page.evaluate(`prepareHeadless(${JSON.stringify(input)}, ${FRAMES})`);
  const before = await page.seconds();
  if ((await page.evaluate("runHeadless()")) !== 0) throw new Error("it failed in the browser");
  return (await page.seconds()) - before;
}

async function compare(browser, cart) {
  const input = makeInput();
  const page = await browser.open(urlOf(await barePage(cart)));
  await until(() => page.evaluate(`"hashGame" in window && document.readyState === "complete"`));
  const [desktop, web] = [[], []];
  for (let run = 0; run < WARMING_RUNS + RUNS; run++) {
    desktop.push(desktopSeconds(cart, write("bench.input", input)));
    web.push(await browserSeconds(page, input));
  }
  await page.close();
  return [desktop, web].map((times) => median(times.slice(WARMING_RUNS)));
}

/** Milliseconds from asking for the page, in a new tab, to its first frame. */
async function timeStart(browser, cart) {
  const [url, wall, cpu] = [urlOf(exportCart(cart)), [], []];
  const firstFrame = `performance.getEntriesByName("first frame")[0]?.startTime`;
  for (let run = 0; run < RUNS; run++) {
    const page = await browser.open(url);
    wall.push(await until(() => page.evaluate(firstFrame)));
    cpu.push(1000 * (await page.seconds("ProcessTime")));
    await page.close();
  }
  return `${median(wall).toFixed()} ms, and ${median(cpu).toFixed()} ms of the tab's CPU time`;
}

const named = process.argv.slice(2).map((cart) => resolve(cart));
const carts = named.length > 0 ? named : GAMES.map((game) => join(root, "carts", game));
const browser = launchPlain();
let product = 1;
console.log(`${"cart".padEnd(28)} desktop  browser  ratio`);
for (const cart of carts) {
  const [desktop, web] = await compare(browser, cart);
  const cells = [desktop.toFixed(3), web.toFixed(3), (web / desktop).toFixed(2)];
  console.log(`${basename(cart).padEnd(28)} ${cells.join("    ")}`);
  product *= web / desktop;
}
console.log(`geometric mean: ${(product ** (1 / carts.length)).toFixed(2)}`);
const size = statSync(exportCart(carts[0])).size;
const start = await timeStart(browser, carts[0]);
console.log(`${basename(carts[0])}: a page of ${size} bytes, first frame after ${start}`);
await browser.close();
