// The studio's copies of the engine. The page's own never runs a cart: it serves the code pane and
// the editors. Each game has a worker to itself, and one more worker does all other jobs.
import workerSource from "worker:./worker.ts";
import { XzReadableStream } from "xz-decompress";
import { Core, type Host } from "../../shared/core";
import type { Frame } from "../../shared/frame";
import { fromBase64 } from "../../shared/packed";
import { Crash, Remote } from "../../shared/remote";
import type { Files } from "../project";
import { Signal } from "../signal";
import { Refusal, t } from "../words";
import type { Answer, CallName, Given, Question } from "./calls";
import { Engine } from "./engine";
import type { WorkerCalls } from "./worker";

export type Worker = Remote<WorkerCalls>;

const ignore = (): void => undefined;
const DEAF: Host = { frame: ignore, log: ignore, copy: ignore, handOver: ignore };

let module: WebAssembly.Module;
export let local: Engine;
export const localFrames = new Signal<Frame>();

/** The engine is packed with xz, which leaves a quarter less than the browser's own formats do. */
function unpackEngine(): Promise<ArrayBuffer> {
  const packed = new Blob([fromBase64(document.getElementById("engine")?.textContent ?? "")]);
  return new Response(new XzReadableStream(packed.stream())).arrayBuffer();
}

export async function startEngines(): Promise<void> {
  module = await WebAssembly.compile(await unpackEngine());
  local = new Engine(
    await Core.start(module, { ...DEAF, frame: (frame) => localFrames.tell(frame) }),
  );
}

export function startWorker(host: Partial<Host>): Worker {
  const worker = new Remote<WorkerCalls>(workerSource, module, { ...DEAF, ...host });
  worker.call("ask", ["language", document.documentElement.lang]).catch(ignore);
  return worker;
}

let helper: Worker | undefined;
let queue: Promise<unknown> = Promise.resolve();
let errors = "";

/** The next job gets a new worker, which takes up the page's language. */
export function renewHelper(): void {
  queue = queue.then(() => {
    helper?.stop("");
    helper = undefined;
  });
}

/** Jobs run one at a time. One that gets stuck costs the worker, and the next has a new one. */
export function withHelper<T>(job: (worker: Worker) => Promise<T>): Promise<T> {
  const done = queue.then(async () => {
    errors = "";
    helper ??= startWorker({ log: (text, isError) => (errors += isError ? text : "") });
    try {
      return await job(helper);
    } catch (error) {
      if (!(error instanceof Crash)) throw error;
      helper = undefined;
      throw new Refusal(t("That took too long or needed too much memory, so it was stopped."));
    }
  });
  queue = done.catch(ignore);
  return done;
}

/** Asks about these files, after any questions in `first`. */
export async function askHelper<Name extends CallName>(
  files: Files,
  question: [Name, ...Given<Name>],
  first: Question[] = [],
): Promise<{ answer: Answer<Name>; written: Files; errors: string }> {
  return withHelper(async (worker) => {
    const { answer, written } = await worker.call("job", files, [...first, question]);
    return { answer: answer as Answer<Name>, written, errors };
  });
}

/** Runs a command of `kabe` among these files, and gives those that it wrote. */
export async function runCommand(files: Files, ...words: string[]): Promise<Files> {
  const result = await askHelper(files, ["command", ["kabe", ...words, ""].join("\0")]);
  if (result.answer.status !== 0) throw new Refusal(result.errors.trim());
  return result.written;
}
