// What the studio gives a page to show and to play; see engine/studio/studio_frame.h.

export const SAMPLE_RATE = 22050;
export const CONSOLE_SIZE = 128;

export interface Layer {
  /** As ImageData has them. */
  pixels: Uint8ClampedArray<ArrayBuffer>;
  width: number;
  height: number;
  /** In the view's device pixels. */
  place: { x: number; y: number; width: number; height: number };
}

export enum Pointer {
  Shown,
  Hidden,
  Locked,
}

/** A KabeMessage. Parts that do not apply are empty or zero. */
export interface Message {
  file: string;
  line: number;
  text: string;
  fix: string;
  excerpt: string;
  column: number;
  width: number;
  calls: string;
}

export interface Frame {
  picture?: Layer;
  tools?: Layer;
  error?: Message;
  samples: Int16Array;
  title: string;
  pointer: Pointer;
  togglesFullScreen: boolean;
  readsText: boolean;
  /** When the next tick is due, in the seconds that turns are given. */
  due: number;
}
