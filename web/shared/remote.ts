// The page's side of a worker that runs the engine; see serve.ts.
import type { Host } from "./core";
import type { Calls, Reply, Request } from "./protocol";

/** The engine stops a slow frame itself, and shows it meanwhile, so silence means it is stuck. */
const MOST_SILENT_SECONDS = 8;

/** The worker has been ended, and every later call fails too. */
export class Crash extends Error {}

interface Waiting {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

export class Remote<Offered extends Calls> {
  private readonly worker: Worker;
  private readonly watchdog: number;
  private readonly waiting: Waiting[] = [];
  private silentSeconds = 0;
  private crash: Crash | undefined;

  /** `source` is from an import of "worker:FILE". Calls may be made at once. */
  constructor(
    source: string,
    module: WebAssembly.Module,
    private readonly host: Host,
  ) {
    this.worker = new Worker(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    this.worker.onmessage = ({ data }: MessageEvent<Reply>) => this.receive(data);
    this.worker.onerror = (event) => this.stop(event.message || "the browser refused a worker");
    // Counting ticks, and not reading the clock, spares a worker whose computer has slept.
    this.watchdog = window.setInterval(() => {
      if (this.waiting.length > 0 && !document.hidden && ++this.silentSeconds > MOST_SILENT_SECONDS)
        this.stop(`it gave no answer for ${MOST_SILENT_SECONDS} seconds`);
    }, 1000);
    this.request({ module }).catch((error: unknown) => this.stop((error as Error).message));
  }

  call<Name extends keyof Offered & string>(
    name: Name,
    ...values: Parameters<Offered[Name]>
  ): Promise<ReturnType<Offered[Name]>> {
    return this.request({ call: name, values }) as Promise<ReturnType<Offered[Name]>>;
  }

  /** Ends the worker, whatever it is doing. */
  stop(why: string): void {
    this.crash ??= new Crash(why);
    this.worker.terminate();
    clearInterval(this.watchdog);
    for (const call of this.waiting.splice(0)) call.reject(this.crash);
  }

  private request(request: Request): Promise<unknown> {
    if (this.crash) return Promise.reject(this.crash);
    return new Promise((resolve, reject) => {
      this.worker.postMessage(request);
      this.waiting.push({ resolve, reject });
    });
  }

  private receive(reply: Reply): void {
    this.silentSeconds = 0;
    if ("note" in reply) (this.host[reply.note] as (...values: unknown[]) => void)(...reply.values);
    else if ("result" in reply) this.waiting.shift()?.resolve(reply.result);
    else if (reply.isFatal) this.stop(reply.failure);
    else this.waiting.shift()?.reject(new Error(reply.failure));
  }
}
