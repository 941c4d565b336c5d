// Into the browser studio and out of it: carts, folders, zips, pages and links.
import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { dirname } from "node:path";
import { test } from "node:test";
import { strToU8, unzipSync, zipSync } from "fflate";
import { kabe, until, urlOf, write } from "./support/browser.js";
import * as studio from "./support/studio.js";

const { choose, downloaded, drop, expectRefusal, hasCode, press, sees, setCode, shows } = studio;
const [RED, GREEN] = [0xff004d, 0x00e436];
const download = (page, item) => downloaded(page, () => choose(page, "Download", item));
const printedBy = (cart) => kabe("run", cart, "--headless", "--frames", "1").trim();

test("a .p8 keeps its bytes round an edit, and goes out in every form", async (t) => {
  const cart = (code) =>
    `\ufeffpico-8 cartridge // http://www.pico-8.com\nversion 42\n__lua__\n${code}\n__gfx__\n0b\n`.replaceAll(
      "\n",
      "\r\n",
    );
  const page = await studio.openCode(t, cart("cls(8)"), "in/old one.p8");
  assert.equal(await studio.codeOf(page), "cls(8)");
  const code = 'printh("⬅️"..sget(1,0))\nfunction _draw() cls(sget(1,0)) end';
  await setCode(page, code);
  await shows(page, GREEN);
  await studio.runs(page);

  const zip = unzipSync((await download(page, "Project as a zip")).bytes);
  assert.deepEqual(Buffer.from(zip["old one/old one.p8"]), Buffer.from(cart(code)));
  assert.equal(printedBy((await download(page, "(.p8)")).path), "⬅️11");
  const packed = await download(page, "(.p8.png)");
  assert.equal(printedBy(packed.path), "⬅️11");
  assert.equal((await download(page, "Screenshot")).bytes.readUInt32BE(16), 512);
  assert.equal((await download(page, "GIF")).bytes.toString("latin1", 0, 6), "GIF89a");
  const exported = await studio.openStudio(
    t,
    {},
    urlOf((await download(page, "Playable page")).path),
  );
  await until(() => exported.printed.includes("⬅️11"));

  await drop(page, packed.path);
  await page.getByRole("button", { name: "old one 2" }).waitFor();
  await hasCode(page, "cls(sget(1,0))");
});

test("a folder comes in whole, and its zip opens on the desktop and here", async (t) => {
  const main = write(
    "my game/main.lua",
    'c = require("parts.colour") printh(c) function _draw() cls(c) end',
  );
  write("my game/parts/colour.lua", "return 11");
  write("my game/.git/config", "secret");
  const page = await studio.openStudio(t);
  await drop(page, dirname(main));
  await shows(page, GREEN);
  const zip = await download(page, "Project as a zip");
  const files = unzipSync(zip.bytes);
  assert.deepEqual(Object.keys(files).sort(), ["my game/main.lua", "my game/parts/colour.lua"]);
  const unpacked = Object.entries(files).map(([path, bytes]) => write(`unpacked/${path}`, bytes));
  assert.equal(printedBy(unpacked.find((path) => path.endsWith("main.lua"))), "11");
  const elsewhere = await studio.openStudio(t);
  await drop(elsewhere, zip.path);
  await shows(elsewhere, GREEN);
});

test("a link plays without touching the reader's work, and a large game is told", async (t) => {
  const page = await studio.openCode(t, "function _draw() cls(8) end", "shared.lua");
  const own = page.url();
  await press(page, "Share");
  const address = await page.getByRole("textbox", { name: "Link" }).inputValue();
  await page.keyboard.press("Escape");
  await setCode(page, "function _draw() cls(11) end");
  await page.goto(address);
  await sees(page, "Somebody shared this game");
  await shows(page, RED);
  await press(page, "Remix");
  await page.getByRole("button", { name: "shared 2" }).waitFor();
  await page.goto(address.slice(0, -30));
  await expectRefusal(page, /damaged or cut short/);
  await page.goto(own);
  await hasCode(page, "cls(11)");
  await setCode(page, `-- ${randomBytes(14000).toString("base64")}`);
  await press(page, "Share");
  await sees(page, "too large for a link");
});

test("what is no game, is too large or climbs out is refused with its cause", async (t) => {
  const page = await studio.openStudio(t);
  const code = strToU8("cls()");
  const whole = zipSync({ "main.lua": code });
  const refused = [
    ["up.zip", zipSync({ "main.lua": code, "a/../../x.lua": code }), /leads out of its folder/],
    ["root.zip", zipSync({ "main.lua": code, "/etc/x.lua": code }), /leads out of its folder/],
    ["back.zip", zipSync({ "main.lua": code, "..\\x.lua": code }), /leads out of its folder/],
    ["large.zip", zipSync({ "main.lua": new Uint8Array(33 << 20) }, { level: 1 }), /too large/],
    ["cut.zip", whole.subarray(0, 40), /cannot be unpacked/],
    ["notes.zip", zipSync({ "notes.txt": code }), /no game in that/],
    ["photo.p8.png", Buffer.from("ffd8ffe000104a464946", "hex"), /JPEG/],
  ];
  for (const [name, bytes, cause] of refused) {
    await drop(page, write(name, bytes));
    await expectRefusal(page, cause);
  }
  await page.reload();
  await sees(page, "Games to play");
  assert.equal(await page.getByRole("heading", { name: "Your projects" }).count(), 0);
});

test("a stranger's names and words stay text, and a cart sees only its own files", async (t) => {
  const page = await studio.openCode(
    t,
    'cartdata("mine") dset(0, 7) function _draw() cls(8) end',
    "mine.lua",
  );
  await shows(page, RED);
  const markup = "<img src=x onerror=console.log(1)>";
  const code = `cartdata("mine") printh("${markup}") printh(dget(0) .. " " .. tostring(pcall(require, "mine")))
function _draw() if btn(4) then error("${markup}") end end`;
  const files = {
    [`${markup}/main.lua`]: strToU8(code),
    [`${markup}/${markup}.lua`]: strToU8("--"),
  };
  await drop(page, write("stranger.zip", zipSync(files)));
  await page.getByRole("tab", { name: markup }).waitFor();
  await studio.showTab(page, "Prompt");
  await page
    .locator(".log")
    .getByText(/^0(\.0)? false$/)
    .waitFor();
  await page.locator(".stage").press("z");
  await page.locator(".report").getByText(markup).waitFor();
  assert.equal(await page.locator("img").count(), 0);
  await studio.goHome(page);
  await page.getByRole("link", { name: markup }).waitFor();
  assert.deepEqual(page.printed, []);
});

test("version 1 of a link and of the database opens", async (t) => {
  const link =
    "#game/1/Red/main.lua/UEsDBBQAAAAAAAAAIQABnJwMGwAAABsAAAAIAAAAbWFpbi5sdWFmdW5jdGlvbiBfZHJhdygpIGNscyg4KSBlbmRQSwECFAMUAAAAAAAAACEAAZycDBsAAAAbAAAACAAAAAAAAAAAAAAAgAEAAAAAbWFpbi5sdWFQSwUGAAAAAAEAAQA2AAAAQQAAAAAA";
  const page = await studio.openStudio(t);
  await page.goto(urlOf(studio.studioPath) + link);
  await shows(page, RED);
  await page.evaluate(async (code) => {
    const opening = indexedDB.open("kabe-studio", 1);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("projects", { keyPath: "id" });
      for (const name of ["files", "saves"]) opening.result.createObjectStore(name);
    };
    await new Promise((resolve) => (opening.onsuccess = resolve));
    const stores = opening.result.transaction(["projects", "files"], "readwrite");
    const stamp = { writer: "w", count: 1 };
    stores
      .objectStore("projects")
      .put({ id: "one", name: "One", kind: "game", main: "main.lua", stamp, editedAt: 1 });
    stores
      .objectStore("files")
      .put({ path: "main.lua", bytes: new TextEncoder().encode(code) }, ["one", "main.lua"]);
    await new Promise((resolve) => (stores.oncomplete = resolve));
    location.hash = "#project/one";
  }, "function _draw() cls(11) end");
  await shows(page, GREEN);
});
