// A game that is running in a worker of its own, which holds its files and no others.
import { Loop } from "../../shared/loop";
import { Crash } from "../../shared/remote";
import { Speaker } from "../../shared/speaker";
import { View } from "../../shared/view";
import type { Turn } from "../../shared/core";
import type { Answer, CallName, Given, Message, PlayStatus } from "../engine/calls";
import { type Worker, startWorker } from "../engine/engines";
import { type Files, applyChanges, difference } from "../project";
import { Signal } from "../signal";
import { readSaves, writeSaves } from "../storage/library";
import { give } from "../transfer/outgoing";
import { toast } from "../ui/popups";
import { t } from "../words";

export interface Cart {
  files: Files;
  main: string;
  /** Whose saved data it has. Without an owner, that lasts only as long as the game. */
  owner?: string;
  hasTools?: boolean;
}

export const speaker = new Speaker();

/** A frame that has run this long will probably never end. */
const STUCK_MILLISECONDS = 700;

function crashed(why: string): PlayStatus {
  const text = t("The game had to be stopped: %s", why);
  const error: Message = {
    severity: "error",
    file: "",
    line: 0,
    text,
    fix: "",
    excerpt: "",
    calls: "",
  };
  const stopped = { isPaused: false, isReplaying: false, isStopped: false, hasQuit: false };
  return { frame: 0, start: 0, end: 0, rate: 30, ...stopped, error, notices: [] };
}

export class Game {
  readonly view: View;
  readonly loop: Loop;
  readonly changed = new Signal<PlayStatus>();
  readonly printed = new Signal<string>();
  /** Told each time the cart is read again. A new worker knows nothing of the last one's settings. */
  readonly loaded = new Signal();
  readonly stuck = new Signal();
  status: PlayStatus | undefined;
  /** A hidden game stands still. */
  isHidden = false;

  private worker: Worker | undefined;
  private sent: Cart = { files: new Map(), main: "" };
  private readonly saves: Files = new Map();
  private loads = 0;
  private busySince = Infinity;

  constructor(
    stage: HTMLElement,
    private readonly cart: () => Cart,
    private readonly until: AbortSignal,
  ) {
    this.view = new View(stage);
    this.loop = new Loop(this.view, speaker);
    until.addEventListener("abort", () => this.stop());
  }

  get isStuck(): boolean {
    return performance.now() - this.busySince > STUCK_MILLISECONDS;
  }

  /** Reads the cart again. It then gets the input of so many frames as before. */
  async load(replayedFrames = 0): Promise<void> {
    const { files, main } = this.cart();
    if (!this.worker || this.isStuck || main !== this.sent.main) return this.start();
    const changes = difference(this.sent.files, files);
    applyChanges(this.sent.files, changes);
    void this.guard(this.worker.call("apply", changes));
    const done = this.ask("play_load", replayedFrames);
    this.loads++;
    this.loaded.tell();
    await done;
  }

  /** Gives nothing if the worker has gone. */
  async ask<Name extends CallName>(
    name: Name,
    ...given: Given<Name>
  ): Promise<Answer<Name> | undefined> {
    const asked = this.worker?.call("ask", [name, ...given]);
    return (await this.guard(asked)) as Answer<Name> | undefined;
  }

  private stop(): void {
    const { worker } = this;
    this.worker = undefined;
    this.busySince = Infinity;
    worker?.stop("");
  }

  private async guard<T>(call: Promise<T> | undefined): Promise<T | undefined> {
    const { worker } = this;
    try {
      return await call;
    } catch (error) {
      if (worker !== this.worker) return undefined;
      this.stop();
      this.report(crashed(error instanceof Crash ? error.message : String(error)));
      return undefined;
    }
  }

  private report(status: PlayStatus): void {
    this.status = status;
    this.changed.tell(status);
  }

  private async start(): Promise<void> {
    const { owner } = this.cart();
    if (owner) applyChanges(this.saves, await readSaves(owner));
    this.stop();
    if (this.until.aborted) return;
    const worker = startWorker({
      frame: (frame) => {
        this.loop.present(frame);
        if (this.isStuck) this.stuck.tell();
      },
      log: (text, isError) => isError || this.printed.tell(text.replace(/\n$/, "")),
      copy: (text) =>
        void (isSecureContext && navigator.clipboard.writeText(text).catch(() => false)),
      handOver: (name, bytes) =>
        toast(t("The game has made the file %s.", name), {
          label: t("Download"),
          action: () => give(name, bytes),
        }),
    });
    const { files, main, hasTools = false } = this.cart();
    this.worker = worker;
    this.sent = { files: new Map(files), main };
    const opened = this.guard(worker.call("open", files, this.saves, main, hasTools));
    this.loaded.tell();
    await opened;
    if (worker === this.worker) void this.loop.run((turn) => this.takeTurn(worker, turn));
  }

  private async takeTurn(worker: Worker, turn: Turn): Promise<boolean> {
    if (worker !== this.worker || this.isHidden) return worker === this.worker;
    const { loads } = this;
    this.busySince = performance.now();
    const result = await this.guard(worker.call("turn", turn));
    if (!result) return false;
    this.busySince = Infinity;
    const { owner } = this.cart();
    applyChanges(this.saves, result.saves);
    if (owner && result.saves.size > 0) void writeSaves(owner, result.saves);
    if (loads === this.loads) this.report(result.status);
    return true;
  }
}
