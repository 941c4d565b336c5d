// Nothing is lost in the browser studio: to a closed tab, another tab, a deletion or a full disk.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { strFromU8, unzipSync } from "fflate";
import { until, urlOf } from "./support/browser.js";
import * as studio from "./support/studio.js";

const { goHome, hasCode, press, sees, setCode } = studio;
const CODE = "function _draw() cls(1) end";

async function secondTab(page, prepare) {
  const other = await page.context().newPage();
  if (prepare) await other.addInitScript(prepare);
  await other.goto(page.url());
  await other.locator(".cm-content").waitFor();
  return other;
}

const names = (page) => page.locator(".card a h3").allTextContents();

test("an edit outlasts a tab that closes before the database has it", async (t) => {
  const page = await studio.openCode(t, CODE);
  const other = await secondTab(page);
  await other.evaluate(() => {
    IDBObjectStore.prototype.get = function () {
      return Object.setPrototypeOf(new EventTarget(), IDBRequest.prototype);
    };
  });
  await setCode(other, "-- the last words");
  await other.close();
  await page.reload();
  await hasCode(page, "-- the last words");
});

test("two tabs follow each other, and keep both versions when they cannot", async (t) => {
  const page = await studio.openCode(t, CODE, "twice.lua");
  const other = await secondTab(page);
  await setCode(other, "-- from the second");
  await hasCode(page, "-- from the second");

  const deaf = await secondTab(
    page,
    () => (BroadcastChannel.prototype.addEventListener = () => {}),
  );
  await setCode(page, "-- from the first");
  await hasCode(other, "-- from the first");
  await setCode(deaf, "-- from the third");
  await sees(deaf, "Both versions are kept");
  await until(() =>
    deaf.evaluate(() => !Object.keys(localStorage).some((key) => key.includes("journal"))),
  );
  for (const [tab, code] of [
    [page, "first"],
    [deaf, "third"],
  ]) {
    await tab.reload();
    await hasCode(tab, code);
  }
});

test("a deletion is undone, and all the work moves to a wiped browser", async (t) => {
  const saver =
    'cartdata("visits") dset(0, dget(0) + 1) function _draw() cls(dget(0) > 1 and 11 or 8) end';
  const page = await studio.openCode(t, saver, "Ünï 壁.lua");
  await studio.shows(page, 0xff004d);
  await goHome(page);
  await press(page, "Remix maze");
  await studio.runs(page);
  await goHome(page);
  await studio.choose(page, "More for maze", "Delete");
  await sees(page, "Deleted maze.");
  await page.reload();
  await page.getByText("Deleted projects (1)").click();
  await press(page, "Bring back");
  await page.locator(".card a", { hasText: "maze" }).locator("img").waitFor();
  const backup = await studio.downloaded(page, () => press(page, "Save all my work"));

  const wiped = await studio.openStudio(t);
  for (let time = 0; time < 2; time++) {
    await studio.drop(wiped, backup.path);
    await sees(wiped, "Opened 2 projects.");
    await press(wiped, "Close");
  }
  await until(async () => (await names(wiped)).length > 0);
  assert.deepEqual((await names(wiped)).sort(), ["maze", "Ünï 壁"]);
  await wiped.getByRole("link", { name: "Ünï 壁" }).click();
  await studio.shows(wiped, 0x00e436);
});

async function expectRescue(page, warning) {
  await setCode(page, "-- rescued");
  await sees(page, warning);
  await sees(page, "Not saved");
  const { bytes } = await studio.downloaded(page, () => press(page, "Download my work"));
  assert.equal(strFromU8(unzipSync(bytes)["test/test.lua"]), "-- rescued");
}

test("full storage is said, with a download, and saving goes on when there is room", async (t) => {
  const page = await studio.openCode(t, CODE);
  await page.evaluate(() => {
    const { put } = IDBObjectStore.prototype;
    window.makeRoom = () => (IDBObjectStore.prototype.put = put);
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await expectRescue(page, "storage is full");
  await page.evaluate(() => void window.makeRoom());
  await setCode(page, "-- with room");
  await page.locator(".storage-warning").waitFor({ state: "hidden" });
  await page.reload();
  await hasCode(page, "-- with room");
});

test("with all storage refused, the studio works and says so", async (t) => {
  const prepare = () => {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get });
  };
  await expectRescue(
    await studio.openCode(t, CODE, "test.lua", { prepare }),
    "does not let Kabe save",
  );
});

// A test cannot answer the browser's own dialog, so its private folder stands in for a real one.
// That needs an address with a host, which is answered from the file and never reaches a network.
test("a real folder gets each edit, and its own changes are never overwritten", async (t) => {
  const prepare = () => {
    window.showDirectoryPicker = () => navigator.storage.getDirectory();
    window.file = async (name) =>
      (await window.showDirectoryPicker()).getFileHandle(name, { create: true });
    window.readFile = async (name) => (await (await window.file(name)).getFile()).text();
    window.writeFile = async (name, text) => {
      const stream = await (await window.file(name)).createWritable();
      await stream.write(text);
      await stream.close();
    };
  };
  const first = await studio.openStudio(t, { prepare }, urlOf(studio.studioPath));
  const page = await first.context().newPage();
  await page.route("**/*", (route) =>
    route.fulfill({ contentType: "text/html", body: readFileSync(studio.studioPath) }),
  );
  await page.goto("http://localhost/studio.html");
  const onDisk = (name, text) =>
    until(
      async () => (await page.evaluate((n) => window.readFile(n).catch(() => ""), name)) === text,
    );
  const writeOutside = (text) => page.evaluate((own) => window.writeFile("main.lua", own), text);

  await writeOutside(CODE);
  await studio.choose(page, "Open a game", "Work in a real folder");
  await hasCode(page, CODE);
  await setCode(page, "-- from the studio");
  await onDisk("main.lua", "-- from the studio");
  await writeOutside("-- from outside");
  await hasCode(page, "-- from outside");

  // Holding the lock keeps the studio from looking until both sides have changed.
  const lock = `kabe-folder-${page.url().split("/").at(-1)}`;
  const hold = (name) =>
    new Promise((held) =>
      navigator.locks.request(name, () => new Promise((free) => held(void (window.free = free)))),
    );
  await page.evaluate(hold, lock);
  await writeOutside("-- theirs");
  await setCode(page, "-- ours");
  await page.evaluate(() => window.free());
  await hasCode(page, "-- theirs");
  await studio.showTab(page, "main-studio.lua");
  await hasCode(page, "-- ours");
  await onDisk("main.lua", "-- theirs");
});
