// The C engine, as engine/ports/web/web.h declares it.
import type { Input } from "./events";
import type { Frame, Layer, Pointer } from "./frame";

export const DATA_FOLDER = "/home/pupil/data/kabe";
export const WORK_FOLDER = "/home/pupil/games";

export type Bytes = Uint8Array<ArrayBuffer>;

/** What the engine sends out. */
export interface Host {
  frame(frame: Frame): void;
  log(text: string, isError: boolean): void;
  copy(text: string): void;
  /** The user asked for this file, such as a screenshot. */
  handOver(name: string, bytes: Bytes): void;
}

export interface Turn {
  inputs: Input[];
  /** In seconds. */
  now: number;
  width: number;
  height: number;
  refreshRate: number;
}

/** Text and bytes are passed as pointers to copies that end in a zero byte. */
type Argument = number | boolean | string | Uint8Array | undefined;
/** The bytes are the engine's own, and last only during the visit. */
type Visit = (path: string, bytes: Bytes) => void;

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const NOT_SUPPORTED = 52;

/** The engine's colours are 0xRRGGBB under a byte of transparency. */
function toImage(colours: Uint32Array): Layer["pixels"] {
  const image = colours.map(
    (colour) =>
      (~colour & 0xff000000) |
      ((colour & 0xff) << 16) |
      (colour & 0xff00) |
      ((colour >> 16) & 0xff),
  );
  return new Uint8ClampedArray(image.buffer);
}

/** What Emscripten's C library asks for. The engine makes none of its system calls. */
function systemImports(module: WebAssembly.Module): WebAssembly.Imports {
  let kept = 0;
  const env: WebAssembly.ModuleImports = {
    // setjmp keeps a number here.
    setTempRet0: (value: number) => (kept = value),
    getTempRet0: () => kept,
    emscripten_notify_memory_growth: () => undefined,
  };
  const wasi: WebAssembly.ModuleImports = {
    proc_exit: () => {
      throw new WebAssembly.RuntimeError("the engine has aborted");
    },
  };
  for (const { module: from, name } of WebAssembly.Module.imports(module)) {
    if (name.startsWith("__syscall_")) env[name] = () => -NOT_SUPPORTED;
    if (from.startsWith("wasi_")) wasi[name] ??= () => NOT_SUPPORTED;
  }
  return { env, wasi_snapshot_preview1: wasi };
}

export class Core {
  private exports: WebAssembly.Exports = {};
  private parts: Pick<Frame, "picture" | "tools" | "error"> = {};
  private visit: Visit | undefined;

  private constructor(private readonly host: Host) {}

  static async start(module: WebAssembly.Module, host: Host): Promise<Core> {
    const core = new Core(host);
    const imports = { ...systemImports(module), page: core.imports() };
    core.exports = (await WebAssembly.instantiate(module, imports)).exports;
    core.call("_initialize");
    return core;
  }

  /** Calls a function that is marked WEB_EXPORT. Copies of the arguments last during the call. */
  call(name: string, ...given: Argument[]): number {
    const copies: number[] = [];
    const values = given.map((value) => {
      if (typeof value !== "string" && typeof value !== "object") return Number(value ?? 0);
      const copy = this.keep(value);
      copies.push(copy);
      return copy;
    });
    const result = (this.exports[name] as (...values: number[]) => number)(...values);
    for (const copy of copies) this.call("web_free", copy);
    return result;
  }

  /** Makes a copy in the engine's memory that stays until it is given to web_free. */
  keep(value: string | Uint8Array): number {
    const bytes = typeof value === "string" ? encoder.encode(value) : value;
    const at = this.call("web_allocate", bytes.length + 1);
    if (!at) throw new Error("there is not enough memory");
    const copy = this.bytes(at, bytes.length + 1);
    copy.set(bytes);
    copy[bytes.length] = 0;
    return at;
  }

  /** A view of the engine's memory, which the next call may spoil. */
  bytes(at: number, size?: number): Bytes {
    return new Uint8Array(this.memory, at, size);
  }

  text(at: number, size = this.bytes(at).indexOf(0)): string {
    return at ? decoder.decode(this.bytes(at, size)) : "";
  }

  writeFile(path: string, bytes: Uint8Array): void {
    this.check(path, this.call("web_write_file", path, bytes, bytes.length));
  }

  removeFile(path: string): void {
    this.check(path, this.call("web_remove_file", path));
  }

  readFile(path: string): Bytes | undefined {
    let content: Bytes | undefined;
    this.visit = (_, bytes) => (content = bytes.slice());
    this.call("web_read_file", path);
    return content;
  }

  /** Visits the files that changed since the stamp, or all for 0. Returns the next stamp. */
  filesSince(stamp: number, visit: Visit): number {
    this.visit = visit;
    return this.call("web_files_since", stamp);
  }

  /** Returns false once the studio has ended. */
  turn({ inputs, now, width, height, refreshRate }: Turn): boolean {
    for (const input of inputs) this.send(input);
    return this.call("web_turn", now, width, height, refreshRate) !== 0;
  }

  send(input: Input): void {
    if ("clipboard" in input) {
      this.call("web_set_clipboard", input.clipboard);
      return;
    }
    const { type, key, position, repeat, ctrl, shift, x, y, button, wheel, text } = input;
    const rest = [input.movedX, input.movedY, input.pad, input.tilt];
    this.call(
      "web_event",
      type,
      key,
      position,
      repeat,
      ctrl,
      shift,
      x,
      y,
      button,
      wheel,
      text,
      ...rest,
    );
  }

  private get memory(): ArrayBuffer {
    return (this.exports.memory as WebAssembly.Memory).buffer;
  }

  private check(path: string, why: number): void {
    if (why) throw new Error(`${path}: ${this.text(why)}`);
  }

  private imports(): Record<string, (...values: number[]) => unknown> {
    return {
      now: () => performance.now() / 1000,
      seed: () => Math.floor(Math.random() * 2 ** 32),
      date: () => Date.now() / 1000,
      zone: () => -60 * new Date().getTimezoneOffset(),
      log: (stream, text, size) => this.host.log(this.text(text, size), stream !== 0),
      copy: (text) => this.host.copy(this.text(text)),
      file: (path, bytes, size) => this.visit?.(this.text(path), this.bytes(bytes, size)),
      handOver: (at) => {
        const path = this.text(at);
        const bytes = this.readFile(path);
        if (bytes) this.host.handOver(path.slice(path.lastIndexOf("/") + 1), bytes);
      },
      ...this.frameImports(),
    };
  }

  private frameImports(): Record<string, (...values: number[]) => void> {
    return {
      layer: (isTools, at, width, height, x, y, shownWidth, shownHeight) => {
        const pixels = toImage(new Uint32Array(this.memory, at, width * height));
        const place = { x, y, width: shownWidth, height: shownHeight };
        this.parts[isTools ? "tools" : "picture"] = { pixels, width, height, place };
      },
      error: (file, line, text, fix, excerpt, column, width, calls) => {
        this.parts.error = {
          file: this.text(file),
          line,
          text: this.text(text),
          fix: this.text(fix),
          excerpt: this.text(excerpt),
          column,
          width,
          calls: this.text(calls),
        };
      },
      frame: (samples, count, title, pointer: Pointer, togglesFullScreen, readsText, due) => {
        const parts = this.parts;
        this.parts = {};
        this.host.frame({
          ...parts,
          samples: new Int16Array(this.memory, samples, count).slice(),
          title: this.text(title),
          pointer,
          togglesFullScreen: togglesFullScreen !== 0,
          readsText: readsText !== 0,
          due,
        });
      },
    };
  }
}
