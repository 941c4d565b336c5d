// Turns the browser's keys into the studio's events.
import { Ui, type Send } from "./events";

const numbered = (prefix: string, names: string) => names.split(" ").map((name) => prefix + name);
const FUNCTION_KEYS = numbered("F", "1 2 3 4 5 6 7 8 9 10 11 12");

/** KeyboardEvent.code for each USB HID code from 4 on, and from 224 on. */
const PLACES = [
  ...numbered("Key", "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z"),
  ...numbered("Digit", "1 2 3 4 5 6 7 8 9 0"),
  ..."Enter Escape Backspace Tab Space Minus Equal BracketLeft BracketRight Backslash".split(" "),
  ..."IntlHash Semicolon Quote Backquote Comma Period Slash CapsLock".split(" "),
  ...FUNCTION_KEYS,
  ..."PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown".split(" "),
  ..."ArrowRight ArrowLeft ArrowDown ArrowUp NumLock".split(" "),
  ...numbered("Numpad", "Divide Multiply Subtract Add Enter 1 2 3 4 5 6 7 8 9 0 Decimal"),
  ..."IntlBackslash ContextMenu".split(" "),
];
const MODIFIER_PLACES = ["Left", "Right"].flatMap((side) =>
  ["Control", "Shift", "Alt", "Meta"].map((name) => name + side),
);

/** KeyboardEvent.key for the keys of engine/ui/screen.h. */
const CONTROL_KEYS: Record<string, number> = {
  Backspace: 8,
  Tab: 9,
  Enter: 13,
  Escape: 27,
  Delete: 127,
};
const MOVING_KEYS = "ArrowLeft ArrowRight ArrowUp ArrowDown Home End PageUp PageDown".split(" ");
const NAMED_KEYS = [...MOVING_KEYS, ...FUNCTION_KEYS];
const FIRST_NAMED_KEY = 0x110000;

/** The USB HID code of a KeyboardEvent.code, or 0. */
export function positionOf(code: string): number {
  if (PLACES.includes(code)) return 4 + PLACES.indexOf(code);
  return MODIFIER_PLACES.includes(code) ? 224 + MODIFIER_PLACES.indexOf(code) : 0;
}

const isCharacter = (key: string) => /^.$/u.test(key);

export function keyNumber(key: string): number {
  if (NAMED_KEYS.includes(key)) return FIRST_NAMED_KEY + NAMED_KEYS.indexOf(key);
  return CONTROL_KEYS[key] ?? (isCharacter(key) ? (key.toLowerCase().codePointAt(0) ?? 0) : 0);
}

/** Windows reports AltGr, which types characters, as Ctrl and Alt. */
function hasCtrl(event: KeyboardEvent): boolean {
  return (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
}

/** Shortcuts and function keys stay the browser's, and Shift+Tab leaves the game. */
export function isForGame(event: KeyboardEvent): boolean {
  if (MOVING_KEYS.includes(event.key)) return true;
  const leaves = event.key === "Tab" && event.shiftKey;
  return !hasCtrl(event) && !FUNCTION_KEYS.includes(event.key) && !leaves;
}

/** Listens while `target` has the focus. The browser ignores the keys that `takes` chooses. */
export function listenToKeys(target: HTMLElement, send: Send, takes = isForGame): void {
  const pass = (type: Ui, event: KeyboardEvent) => {
    const { repeat, shiftKey: shift } = event;
    const position = positionOf(event.code);
    send({ type, key: keyNumber(event.key), position, repeat, ctrl: hasCtrl(event), shift });
  };
  const release = () => send({ type: Ui.FocusLost });

  target.addEventListener("keydown", (event) => {
    // Without its default, Ctrl+V would bring no paste event.
    if (takes(event) && !(hasCtrl(event) && keyNumber(event.key) === keyNumber("v")))
      event.preventDefault();
    pass(Ui.KeyDown, event);
    if (isCharacter(event.key) && !hasCtrl(event)) send({ type: Ui.Text, text: event.key });
  });
  target.addEventListener("keyup", (event) => {
    pass(Ui.KeyUp, event);
    // macOS reports no key going up while Command is held.
    if (event.key === "Meta") release();
  });
  document.addEventListener("paste", (event) => {
    if (target.contains(document.activeElement))
      send({ clipboard: event.clipboardData?.getData("text/plain") ?? "" });
  });
  target.addEventListener("focusout", release);
  addEventListener("blur", release);
  document.addEventListener("visibilitychange", release);
}
