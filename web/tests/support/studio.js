// The browser studio for the tests, and what a person does with it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { kabe, launch, openPage, scratch, until, urlOf, write } from "./browser.js";

export const studioPath = join(scratch, "studio.html");
export const CHROMEBOOK = { viewport: { width: 1366, height: 768 } };
export const TABLET = { viewport: { width: 820, height: 1180 }, hasTouch: true, isMobile: true };

let browser;
before(async () => {
  kabe("studio", studioPath);
  browser = await launch();
});
after(() => browser.close());

export async function openStudio(t, options = {}, url = urlOf(studioPath)) {
  return openPage(t, browser, url, { ...CHROMEBOOK, ...options });
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const showTab = (page, name) => page.getByRole("tab", { name }).click();
export const sees = (page, text) => page.getByText(text).first().waitFor();
export const codeOf = async (page) => (await page.locator(".cm-line").allTextContents()).join("\n");
export const hasCode = (page, text) => until(async () => (await codeOf(page)).includes(text));
export const frameOf = async (page) => Number(await page.getByLabel("Rewind").inputValue());
export const runs = (page) => until(async () => (await frameOf(page)) > 2);
export const goHome = (page) => page.getByRole("link", { name: "Home" }).click();

export async function choose(page, menu, item) {
  await page.getByRole("button", { name: menu }).click();
  await page.getByRole("menuitem", { name: item }).click();
}

export async function setCode(page, code) {
  await page.locator(".cm-content").focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.insertText(code);
}

/** Drags real files or folders from the disk onto the page. */
export async function drop(page, ...files) {
  await page.locator(".holder > *").waitFor();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"])
    await session.send("Input.dispatchDragEvent", { type, x: 400, y: 300, data });
}

/** Opens the studio on a project with this code. */
export async function openCode(t, code, name = "test.lua", options = {}) {
  const page = await openStudio(t, options);
  await drop(page, write(name, code));
  await page.locator(".cm-content").waitFor();
  return page;
}

/** Gives the path and the content of the file that an action downloads. */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  const path = join(scratch, download.suggestedFilename());
  await download.saveAs(path);
  return { path, bytes: readFileSync(path) };
}

/** The colour of one of the game's pixels, as 0xRRGGBB. */
export function pixel(page, x, y) {
  const read = (canvas, at) => {
    const zoom = canvas.width / 128;
    const [r, g, b] = canvas.getContext("2d").getImageData(at.x * zoom, at.y * zoom, 1, 1).data;
    return (r << 16) | (g << 8) | b;
  };
  return page.locator(".stage canvas").evaluate(read, { x, y });
}

export const shows = (page, colour, x = 0, y = 0) =>
  until(async () => (await pixel(page, x, y)) === colour);

/** Asks the prompt, which must be open, for a value. */
export async function evaluate(page, code) {
  const values = page.locator(".log .value");
  const count = await values.count();
  await page.getByRole("textbox", { name: "Prompt" }).fill(code);
  await page.keyboard.press("Enter");
  return values.nth(count).textContent();
}

/** Closes the dialog that gives this cause. */
export async function expectRefusal(page, cause) {
  assert.match(await page.locator("dialog .cause").textContent(), cause);
  await page.keyboard.press("Escape");
  await page.locator("dialog").waitFor({ state: "detached" });
}
