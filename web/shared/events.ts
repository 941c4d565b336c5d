// The studio's events. The numbers are those of engine/ui/screen.h.

export enum Ui {
  KeyDown,
  KeyUp,
  Text,
  MouseMove,
  MouseDown,
  MouseUp,
  Wheel,
  Pad,
  PadAdded,
  PadRemoved,
  PadDown,
  PadUp,
  PadStick,
  FocusLost,
  Drop,
  Quit,
}

export enum PadButton {
  A,
  B,
  X,
  Y,
  Back,
  Start,
  Left,
  Right,
  Up,
  Down,
}

export interface UiEvent {
  type: Ui;
  key?: number;
  position?: number;
  repeat?: boolean;
  ctrl?: boolean;
  shift?: boolean;
  /** In the view's device pixels. */
  x?: number;
  y?: number;
  button?: number;
  wheel?: number;
  text?: string;
  movedX?: number;
  movedY?: number;
  pad?: number;
  tilt?: number;
}

/** What the user has pasted goes with the events, so that it keeps its place among them. */
export type Input = UiEvent | { clipboard: string };
export type Send = (input: Input) => void;
