// Shows the studio's layers in an element, each as a canvas on whole device pixels.
import { CONSOLE_SIZE, Pointer, type Frame, type Layer } from "./frame";

export class View {
  /** In device pixels. It is never smaller than the console, so that nothing is clipped. */
  width = CONSOLE_SIZE;
  height = CONSOLE_SIZE;
  pointer = Pointer.Shown;
  readonly canvases: { picture?: HTMLCanvasElement; tools?: HTMLCanvasElement } = {};
  /** How many of those pixels make one of CSS. */
  private density = 1;

  /** The element must be positioned, and get its size from outside. */
  constructor(readonly element: HTMLElement) {
    this.measure();
  }

  /** Returns whether the size has changed. */
  measure(): boolean {
    const box = this.element.getBoundingClientRect();
    const before = [this.width, this.height, this.density].join();
    const side = Math.max(Math.min(box.width, box.height), 1);
    this.density = Math.max(devicePixelRatio, CONSOLE_SIZE / side);
    // Layout rounds to 64ths of a pixel, which must not cost a whole one.
    this.width = Math.max(Math.floor(box.width * this.density + 0.1), CONSOLE_SIZE);
    this.height = Math.max(Math.floor(box.height * this.density + 0.1), CONSOLE_SIZE);
    return before !== [this.width, this.height, this.density].join();
  }

  locate(event: MouseEvent): { x: number; y: number } {
    const box = this.element.getBoundingClientRect();
    return {
      x: Math.floor((event.clientX - box.left) * this.density),
      y: Math.floor((event.clientY - box.top) * this.density),
    };
  }

  show(frame: Pick<Frame, "picture" | "tools" | "pointer">): void {
    this.showLayer("picture", frame.picture);
    this.showLayer("tools", frame.tools);
    this.pointer = frame.pointer;
    for (const canvas of Object.values(this.canvases))
      canvas.style.cursor = frame.pointer === Pointer.Shown ? "" : "none";
    if (frame.pointer !== Pointer.Locked && document.pointerLockElement === this.element)
      document.exitPointerLock();
  }

  private showLayer(name: keyof View["canvases"], layer: Layer | undefined): void {
    const canvas = layer ? (this.canvases[name] ??= this.addCanvas(name)) : this.canvases[name];
    if (canvas) canvas.style.visibility = layer ? "" : "hidden";
    if (!canvas || !layer) return;
    const { pixels, width, height, place } = layer;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    canvas.getContext("2d")?.putImageData(new ImageData(pixels, width, height), 0, 0);
    const css = (length: number) => `${length / this.density}px`;
    Object.assign(canvas.style, {
      left: css(place.x),
      top: css(place.y),
      width: css(place.width),
      height: css(place.height),
    });
  }

  private addCanvas(name: string): HTMLCanvasElement {
    const canvas = document.createElement("canvas");
    canvas.className = name;
    Object.assign(canvas.style, { position: "absolute", imageRendering: "pixelated" });
    this.element.insertBefore(canvas, this.canvases.tools ?? null);
    return canvas;
  }
}
