// Runs inside a page, in place of its own script: the engine, with a clock turned by hand.
import { Core } from "../../shared/core";
import { unpack } from "../../shared/packed";

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
  return byte;
});
const addByte = (crc, byte) => CRC_TABLE[(crc ^ byte) & 255] ^ (crc >>> 8);
const hex = (crc) => (~crc >>> 0).toString(16).padStart(8, "0");

let compiled;

async function start(onFrame, input) {
  compiled ??= await WebAssembly.compile(await unpack("engine"));
  const core = await Core.start(compiled, { frame: onFrame, log() {}, copy() {}, handOver() {} });
  const game = await unpack("game");
  if (input) core.writeFile("input", new TextEncoder().encode(input));
  return { core, game: [core.keep(game), game.length, input ? core.keep("input") : 0] };
}

/** The two hashes of tests/sameness/hashes.txt, from the frames that a page would be sent. */
window.hashGame = async (input, frames) => {
  let [picture, sound, now] = [~0, ~0, 1];
  const { core, game } = await start((frame) => {
    if (frame.samples.length === 0) return; // It is the unfinished picture of a slow frame.
    const { pixels } = frame.picture;
    for (let i = 0; i < pixels.length; i++) if (i % 4 < 3) picture = addByte(picture, pixels[i]);
    for (const byte of new Uint8Array(frame.samples.buffer)) sound = addByte(sound, byte);
    now = frame.due;
  }, input);
  core.call("web_open_game", ...game);
  while (frames-- > 0) core.turn({ inputs: [], now, width: 128, height: 128, refreshRate: 0 });
  return `${hex(picture)} ${hex(sound)}`;
};

/** Makes window.runHeadless(), which returns the exit status. */
window.prepareHeadless = async (input, frames) => {
  const { core, game } = await start(() => {}, input);
  window.runHeadless = () => core.call("web_run_headless", ...game, frames);
};
