// The page of an exported game.
import workerSource from "worker:./worker.ts";
import type { Bytes, Host } from "../shared/core";
import { download } from "../shared/download";
import { Pointer, type Frame } from "../shared/frame";
import { Loop } from "../shared/loop";
import { unpack } from "../shared/packed";
import { Remote } from "../shared/remote";
import { Speaker } from "../shared/speaker";
import { View } from "../shared/view";
import { addControls } from "./controls";
import { byId, hideReport, showNotice, showReport } from "./report";
import { Saves } from "./saves";
import type { PlayerCalls } from "./worker";

const STOPPED = "The game has stopped";
const UNABLE = byId("heading").textContent;
const DAMAGED = "This page is damaged, or was not fully downloaded.";
const unsupported = byId("cause").textContent;

const view = new View(byId("stage"));
const speaker = new Speaker();
const loop = new Loop(view, speaker);
const saves = new Saves(document.body.dataset.id ?? "", showNotice);
let hasError = false;

/** The page words the errors itself, so that they can be read aloud and copied. */
function showFrame(frame: Frame): void {
  if (!view.canvases.picture) performance.mark("first frame");
  loop.present({ ...frame, tools: undefined });
  if (frame.title && frame.title !== document.title) document.title = frame.title;
  if (frame.error && !hasError) showReport(STOPPED, frame.error);
  if (!frame.error && hasError) hideReport();
  hasError = Boolean(frame.error);
}

const host: Host = {
  frame: showFrame,
  log: (text, isError) => console[isError ? "warn" : "log"](text.replace(/\n$/, "")),
  copy: (text) => {
    if (isSecureContext) navigator.clipboard.writeText(text).catch(console.warn);
  },
  handOver: download,
};

async function play(engine: WebAssembly.Module, game: Bytes): Promise<void> {
  const remote = new Remote<PlayerCalls>(workerSource, engine, host);
  try {
    if (!(await remote.call("open", game, saves.load()))) throw new Error(DAMAGED);
    await loop.run(async (turn) => {
      const { goesOn, changed } = await remote.call("turn", turn);
      saves.store(changed);
      return goesOn;
    });
  } finally {
    remote.stop("the game has ended");
  }
}

/** The button presses Enter, with which the engine too starts again after a cart's error. */
function pressEnter(): void {
  for (const type of ["keydown", "keyup"])
    document.body.dispatchEvent(new KeyboardEvent(type, { key: "Enter" }));
  document.body.focus();
}

function nextEnter(): Promise<void> {
  return new Promise((resolve) => {
    document.body.onkeydown = ({ key, repeat }) => {
      if (key === "Enter" && !repeat) resolve();
    };
  });
}

async function playForEver(engine: WebAssembly.Module, game: Bytes): Promise<never> {
  byId("again").onclick = pressEnter;
  addControls(view, speaker, loop.send);
  for (;;) {
    try {
      await play(engine, game);
      showReport("The game has ended", {});
    } catch (error) {
      showReport(STOPPED, { text: `The engine could not go on: ${(error as Error).message}` });
    }
    view.show({ pointer: Pointer.Shown });
    await nextEnter();
    hideReport();
  }
}

function fail(heading: string, text: string): never {
  showReport(heading, { text }, false);
  throw new Error(text);
}

async function start(): Promise<void> {
  const needs = ["WebAssembly", "Worker", "DecompressionStream"];
  if (!needs.every((name) => Reflect.get(window, name))) fail(UNABLE, unsupported);
  const [code, game] = await Promise.all([unpack("engine"), unpack("game")]).catch(() =>
    fail("The game cannot start", DAMAGED),
  );
  const engine = await WebAssembly.compile(code).catch((error: unknown) =>
    fail(UNABLE, `${unsupported} WebAssembly said: ${(error as Error).message}`),
  );
  await playForEver(engine, game);
}

hideReport();
addEventListener("DOMContentLoaded", () => void start().catch(console.warn));
