// The page round the game: its keys, its pad for fingers, and its three buttons.
import { Ui, type Send } from "../shared/events";
import { Pointer } from "../shared/frame";
import { isForGame, keyNumber, listenToKeys } from "../shared/keys";
import { listenToMouse } from "../shared/mouse";
import type { Speaker } from "../shared/speaker";
import { TouchPad } from "../shared/touch_pad";
import type { View } from "../shared/view";
import { byId } from "./report";

const TOOLS_LINGER_SECONDS = 2;

/** F11 is the browser's own. */
function toggleFullScreen(): void {
  const page = document.documentElement;
  if (document.fullscreenEnabled)
    (document.fullscreenElement ? document.exitFullscreen() : page.requestFullscreen()).catch(
      console.warn,
    );
}

function overlap(a: DOMRect, b: DOMRect): boolean {
  return a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
}

function addTools(view: View, speaker: Speaker, send: Send): void {
  const tools = byId("tools");
  // A clicked button must not keep the focus, or the game's keys would press it again.
  tools.addEventListener("mousedown", (event) => event.preventDefault());
  byId("menu").onclick = () => send({ type: Ui.KeyDown, key: keyNumber("Escape") });
  byId("mute").onclick = () => {
    speaker.isMuted = !speaker.isMuted;
    byId("mute").setAttribute("aria-pressed", String(speaker.isMuted));
  };
  byId("full-screen").onclick = toggleFullScreen;
  byId("full-screen").hidden = !document.fullscreenEnabled;

  let movedAt = -Infinity;
  const place = () => {
    const picture = view.canvases.picture?.getBoundingClientRect();
    const isWanted =
      view.pointer === Pointer.Shown && performance.now() - movedAt < TOOLS_LINGER_SECONDS * 1000;
    const isInTheWay = !picture || overlap(picture, tools.getBoundingClientRect());
    tools.classList.toggle("aside", isInTheWay && !isWanted);
  };
  addEventListener("mousemove", () => {
    movedAt = performance.now();
    place();
  });
  setInterval(place, 250);
  place();
}

/** The pad comes with a touch screen, or with the first touch of a laptop's until its next key. */
function addTouchPad(send: Send): void {
  const pad = new TouchPad(send);
  const { classList } = document.body;
  byId("stage").after(pad.arrows, pad.buttons);
  const showIfNeeded = () => classList.toggle("touch", matchMedia("(pointer: coarse)").matches);
  showIfNeeded();
  addEventListener("keydown", showIfNeeded);
  addEventListener("touchend", () => classList.add("touch"));
  // Safari zooms at a fast second tap, or a second finger, whatever the style sheet says.
  for (const target of [byId("stage"), document.body])
    target.addEventListener(
      "touchstart",
      (event) => {
        if (target !== document.body || event.target === target) event.preventDefault();
      },
      { passive: false },
    );
}

/** A frame gets no keys until it has the focus, which some browsers give only for a click. */
function keepFocus(): void {
  const invite = () => {
    byId("invitation").hidden = document.hasFocus() || document.body.classList.contains("touch");
  };
  const take = () => {
    window.focus();
    document.body.focus({ preventScroll: true });
    invite();
  };
  addEventListener("pointerdown", take, true);
  addEventListener("focus", invite);
  addEventListener("blur", invite);
  take();
}

export function addControls(view: View, speaker: Speaker, send: Send): void {
  const isOnButton = (event: KeyboardEvent) =>
    event.target instanceof HTMLButtonElement && ["Enter", " ", "Tab"].includes(event.key);
  listenToKeys(document.body, send, (event) => isForGame(event) && !isOnButton(event));
  listenToMouse(view, send);
  addTouchPad(send);
  addTools(view, speaker, send);
  keepFocus();
}
