// Turns the mouse, a pen or one finger on a view into the studio's mouse.
import { Ui, type Send } from "./events";
import { Pointer } from "./frame";
import type { View } from "./view";

/** Left, right and middle, as both PointerEvent.buttons and the studio number them. */
const BUTTONS = [1, 2, 4];
/** A wheel's notch is more than this, and a touchpad gets there in small steps. */
const WHEEL_STEP = 40;

function listenToWheel(element: HTMLElement, send: Send): void {
  let rolled = 0;
  const roll = (event: WheelEvent) => {
    if (event.ctrlKey) return; // That zooms the page.
    event.preventDefault();
    rolled -= event.deltaMode === event.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * WHEEL_STEP;
    if (Math.abs(rolled) < WHEEL_STEP) return;
    send({ type: Ui.Wheel, wheel: Math.sign(rolled) });
    rolled = 0;
  };
  element.addEventListener("wheel", roll, { passive: false });
}

/** A sandboxed frame may refuse, and the game then has the plain mouse. */
async function lockPointer(element: HTMLElement): Promise<void> {
  if (!document.pointerLockElement) await element.requestPointerLock();
}

export function listenToMouse(view: View, send: Send): void {
  const { element } = view;
  let held = 0;
  // The first finger on the view is the mouse, even while others are on a pad.
  let leader = 0;
  // A second button of the same mouse comes as a move, so every event is read alike.
  const follow = (event: PointerEvent) => {
    if (held === 0) leader = event.pointerId;
    if (
      held !== 0
        ? event.pointerId !== leader
        : event.pointerType === "touch" && event.type !== "pointerdown"
    )
      return;
    const isCancelled = event.type === "pointercancel";
    const place = view.locate(event);
    if (!isCancelled)
      send({ type: Ui.MouseMove, ...place, movedX: event.movementX, movedY: event.movementY });
    const buttons = isCancelled ? 0 : event.buttons;
    for (const button of BUTTONS)
      if ((buttons ^ held) & button)
        send({ type: buttons & button ? Ui.MouseDown : Ui.MouseUp, button, ...place });
    held = buttons;
  };
  element.addEventListener("pointerdown", (event) => {
    if (!document.pointerLockElement) element.setPointerCapture(event.pointerId);
    if (view.pointer === Pointer.Locked && event.pointerType === "mouse")
      lockPointer(element).catch(console.warn);
  });
  for (const name of ["pointerdown", "pointermove", "pointerup", "pointercancel"] as const)
    element.addEventListener(name, follow);
  element.addEventListener("contextmenu", (event) => event.preventDefault());
  // Without this, Chromium gives a tap near a button to that button.
  element.addEventListener("click", () => undefined);
  element.style.touchAction = "none";
  listenToWheel(element, send);
}
