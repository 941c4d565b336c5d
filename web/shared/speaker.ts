// Plays the engine's samples. Each frame's run is scheduled to start on the very sample after the
// last, in a context of the engine's own rate, so the browser resamples one unbroken stream.
import { SAMPLE_RATE } from "./frame";

/** How many samples should still be waiting when a frame's come. A gap makes it larger. */
const FIRST_CUSHION = 1200;
const LARGEST_CUSHION = 4000;
const FAR_AHEAD = SAMPLE_RATE / 4;
/** The browser may already have rendered this many samples past its clock. */
const TOO_LATE = 256;
/** One sample in so many is at most 7 cents of pitch. */
const CORRECTION_SPACING = 245;

export class SampleQueue {
  private end = 0;
  private cushion = FIRST_CUSHION;
  private usuallyWaiting = 0;

  constructor(private readonly context: BaseAudioContext) {}

  play(samples: Int16Array): void {
    const now = Math.round(this.context.currentTime * SAMPLE_RATE);
    const waiting = this.end - now;
    if (samples.length === 0 || waiting > this.cushion + FAR_AHEAD) return;
    this.usuallyWaiting += (waiting - this.usuallyWaiting) / 32;
    if (waiting < TOO_LATE) this.startAfresh(now);
    // The device's clock is not the frames', so each run is stretched a little to follow it.
    const lead = this.usuallyWaiting / this.cushion;
    const correction = Number(lead < 0.9) - Number(lead > 1.5);
    const length = samples.length + correction * Math.floor(samples.length / CORRECTION_SPACING);
    const source = this.context.createBufferSource();
    source.buffer = this.stretch(samples, length);
    source.connect(this.context.destination);
    source.start(this.end / SAMPLE_RATE);
    this.end += length;
  }

  private startAfresh(now: number): void {
    const wasPlaying = this.end > 0 && now - this.end < FAR_AHEAD;
    if (wasPlaying) this.cushion = Math.min(Math.round(this.cushion * 1.5), LARGEST_CUSHION);
    this.end = now + this.cushion;
    this.usuallyWaiting = this.cushion;
  }

  private stretch(samples: Int16Array, length: number): AudioBuffer {
    const buffer = this.context.createBuffer(1, length, SAMPLE_RATE);
    const stretched = buffer.getChannelData(0);
    for (let i = 0; i < length; i++) {
      const place = (i * samples.length) / length;
      const before = samples[Math.floor(place)] ?? 0;
      const after = samples[Math.ceil(place)] ?? before;
      stretched[i] = (before + (after - before) * (place % 1)) / 32768;
    }
    return buffer;
  }
}

/** A browser allows sound only after a key or a touch. A hidden tab is silent. */
export class Speaker {
  isMuted = false;
  private context: AudioContext | undefined;
  private queue: SampleQueue | undefined;

  constructor() {
    for (const gesture of ["keydown", "mousedown", "pointerup", "touchend"])
      addEventListener(gesture, () => this.wake(), true);
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.context?.suspend().catch(console.warn);
      else if (this.context) this.wake();
    });
  }

  wake(): void {
    if (!("AudioContext" in window)) return;
    this.context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
    this.queue ??= new SampleQueue(this.context);
    if (this.context.state !== "running") this.context.resume().catch(console.warn);
  }

  play(samples: Int16Array): void {
    if (this.context?.state === "running" && !this.isMuted) this.queue?.play(samples);
  }
}
