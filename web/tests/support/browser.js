// A real Chromium for the tests, and the files that they show it.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const root = fileURLToPath(new URL("../../..", import.meta.url));
export const kabeProgram = process.env.KABE ?? join(root, "build/kabe");
export const scratch = mkdtempSync(join(tmpdir(), "kabe-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

export const BROWSER_FLAGS = ["--disable-gpu", "--disable-quic"];

/** $CHROMIUM names another browser of its family. */
export function findBrowser() {
  return execFileSync("which", [process.env.CHROMIUM ?? "chromium"], { encoding: "utf8" }).trim();
}

export function launch(args = []) {
  return chromium.launch({ executablePath: findBrowser(), args: [...BROWSER_FLAGS, ...args] });
}

export function kabe(...words) {
  const env = { ...process.env, XDG_DATA_HOME: join(scratch, "data") };
  return execFileSync(kabeProgram, words, { cwd: scratch, env, encoding: "utf8", stdio: "pipe" });
}

/** Writes a file in the scratch folder, and returns its path. */
export function write(name, content) {
  const path = join(scratch, name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

export const urlOf = (path) => pathToFileURL(path).href;

/**
 * Opens a page in a context of its own, which ends with the test `t`. The page gets `printed` and
 * `warned`, the console's lines. An uncaught exception or a use of the network fails the test.
 * `prepare` runs in each document before its scripts; the other options are Playwright's.
 */
export async function openPage(t, browser, url, { prepare, ...options } = {}) {
  const context = await browser.newContext(options);
  const faults = [];
  t.after(async () => {
    await context.close();
    if (faults.length > 0) throw new Error(faults.join("\n"));
  });
  if (prepare) await context.addInitScript(prepare);
  const page = Object.assign(await context.newPage(), { printed: [], warned: [] });
  page.on("console", (line) =>
    page[line.type() === "log" ? "printed" : "warned"].push(line.text()),
  );
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => {
    if (!/^(file|blob|data):/.test(request.url())) faults.push(`asked for ${request.url()}`);
  });
  await page.goto(url);
  return page;
}

/** Waits until `check` gives something true, and returns that. */
export async function until(check, seconds = 40) {
  for (const end = Date.now() + seconds * 1000; Date.now() < end;) {
    const found = await check();
    if (found) return found;
    await new Promise((resolve) => setTimeout(resolve, 15));
  }
  throw new Error(`this never came true: ${check}`);
}
