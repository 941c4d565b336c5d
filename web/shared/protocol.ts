// The messages between a page (remote.ts) and its worker (serve.ts).
import type { Host } from "./core";

/** What a worker offers its page. Arguments and results must survive postMessage. */
export type Calls = Record<string, (...values: never[]) => unknown>;

export type Request = { module: WebAssembly.Module } | { call: string; values: unknown[] };

/** Each request gets one result or one failure, in order. Notes may come at any time. */
export type Reply =
  | { result: unknown }
  | { failure: string; isFatal: boolean }
  | { note: keyof Host; values: unknown[] };
