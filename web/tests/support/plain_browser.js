// Chromium with nothing watching its page. Playwright listens to the console, and the browser then
// records the stack at every exception, which is how Lua yields; that would distort a timing.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { BROWSER_FLAGS, findBrowser, scratch } from "./browser.js";

const QUIET =
  "--no-first-run --disable-background-networking --disable-component-update --disable-sync";

export function launchPlain() {
  const flags = [...BROWSER_FLAGS, ...QUIET.split(" "), "--headless", "--remote-debugging-pipe"];
  flags.push(`--user-data-dir=${join(scratch, "profile")}`);
  if (process.getuid?.() === 0) flags.push("--no-sandbox");
  const stdio = ["ignore", "ignore", "ignore", "pipe", "pipe"];
  const child = spawn(findBrowser(), [...flags, "about:blank"], { stdio });
  const waiting = [];
  let unread = "";
  child.stdio[4].on("data", (chunk) => {
    const messages = (unread + chunk).split("\0");
    unread = messages.pop();
    for (const { id, result, error } of messages.map((text) => JSON.parse(text)))
      waiting[id]?.[error ? 1 : 0](error ? new Error(error.message) : result);
  });
  const send = (method, params, sessionId) =>
    new Promise((...settle) => {
      const id = waiting.push(settle) - 1;
      child.stdio[3].write(`${JSON.stringify({ id, method, params, sessionId })}\0`);
    });
  return {
    open: (url) => openPlainPage(send, url),
    close: () => Promise.all([once(child, "exit"), send("Browser.close")]),
  };
}

async function openPlainPage(send, url) {
  const { targetId } = await send("Target.createTarget", { url });
  const { sessionId } = await send("Target.attachToTarget", { targetId, flatten: true });
  await send("Performance.enable", {}, sessionId);
  return {
    async evaluate(expression) {
      const asked = { expression, awaitPromise: true, returnByValue: true };
      return (await send("Runtime.evaluate", asked, sessionId)).result.value;
    },
    /** The CPU time so far, of the page's thread or, with "ProcessTime", of all its threads. */
    async seconds(metric = "ThreadTime") {
      const { metrics } = await send("Performance.getMetrics", {}, sessionId);
      return metrics.find(({ name }) => name === metric).value;
    },
    close: () => send("Target.closeTarget", { targetId }),
  };
}
