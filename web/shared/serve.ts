// The worker's side. The engine runs here, so that no cart can hang the page.
import { Core, type Host } from "./core";
import type { Calls, Reply, Request } from "./protocol";

/** A cart that prints without end must not bury the page. These limits are for one call. */
const MOST_LINES = 5000;
const MOST_TEXT = 1 << 20;
const MOST_FILES = 4;

let sent = { lines: 0, text: 0, files: 0, wasCut: false };

function reply(message: Reply): void {
  self.postMessage(message);
}

function note<Name extends keyof Host>(name: Name, ...values: Parameters<Host[Name]>): void {
  reply({ note: name, values });
}

const host: Host = {
  frame: (frame) => note("frame", frame),
  copy: (text) => note("copy", text),
  handOver(name, bytes) {
    if (sent.files++ < MOST_FILES) note("handOver", name, bytes);
  },
  log(text, isError) {
    if (sent.lines++ < MOST_LINES && sent.text < MOST_TEXT) {
      note("log", text, isError);
    } else if (!sent.wasCut) {
      sent.wasCut = true;
      note("log", "kabe: this frame prints too much, so the rest is left out\n", true);
    }
    sent.text += text.length;
  },
};

/** After a trap or an overflow of the stack, the engine's memory cannot be trusted. */
function describe(error: unknown): Reply {
  const isFatal = !(error instanceof Error) || error.name !== "Error";
  return { failure: error instanceof Error ? error.message : String(error), isFatal };
}

/** Starts the engine when the page says so, and then answers the page's calls. */
export function serve(makeCalls: (core: Core) => Calls): void {
  let calls: Calls = {};
  let queue = Promise.resolve();

  async function answer(request: Request): Promise<void> {
    sent = { lines: 0, text: 0, files: 0, wasCut: false };
    try {
      if ("module" in request) calls = makeCalls(await Core.start(request.module, host));
      reply({ result: "call" in request && calls[request.call]?.(...(request.values as never[])) });
    } catch (error) {
      reply(describe(error));
    }
  }

  self.onmessage = ({ data }: MessageEvent<Request>) => {
    queue = queue.then(() => answer(data));
  };
}
