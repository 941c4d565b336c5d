import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { bundle } from "../build.js";
import { launch, openPage, root, until } from "./support/browser.js";
import { expectLine, game, p8 } from "./support/games.js";

const browser = await launch();
after(() => browser.close());

const NOTES = "18070".repeat(32);
const humming = game(
  p8(`sfx(0) function _update() printh("tick") end\n__sfx__\n00100020${NOTES}`),
  "hum.p8",
);

/** Puts an analyser beside the loudspeaker. */
function listen() {
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target) {
    window.ear ??= this.context.createAnalyser();
    connect.call(this, window.ear);
    return connect.call(this, target);
  };
  window.isLoud = () => {
    const heard = new Float32Array(2048);
    window.ear?.getFloatTimeDomainData(heard);
    return heard.some((sample) => Math.abs(sample) > 0.05);
  };
}

function setHidden(value) {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}

test("sound starts at the first key, and a hidden tab pauses it with the game", async (t) => {
  const page = await openPage(t, browser, humming, { prepare: listen });
  await expectLine(page, "tick");
  assert.equal(await page.evaluate(() => isLoud()), false);
  await page.keyboard.press("x");
  await until(() => page.evaluate(() => isLoud()));
  await page.evaluate(setHidden, true);
  await until(() => page.evaluate(() => ear.context.state === "suspended"));
  page.printed.length = 0;
  await page.waitForTimeout(400);
  assert.ok(page.printed.length <= 4, "no more than the turn that was under way");
  await page.evaluate(setHidden, false);
  await until(() => page.printed.length > 8);
  await until(() => page.evaluate(() => ear.context.state === "running" && isLoud()));
  await page.getByLabel("Mute").click();
  await until(() => page.evaluate(() => !isLoud()));
});

test("sound starts at the first touch of the pad", async (t) => {
  const page = await openPage(t, browser, humming, {
    prepare: listen,
    hasTouch: true,
    isMobile: true,
  });
  await expectLine(page, "tick");
  await page.locator(".buttons").tap();
  await until(() => page.evaluate(() => isLoud()));
});

/** Plays a sine in frames that come late by turns, and gives the sharpest bend in what is heard. */
async function sharpestBend({ hertz, clockRatio }) {
  const [RATE, SECONDS, FRAME] = [22050, 30, 735];
  const context = new OfflineAudioContext(1, RATE * SECONDS, RATE);
  const queue = new speaker.SampleQueue(context);
  for (let frame = 0; frame < (SECONDS - 1) * 30; frame++) {
    const sine = (_, i) => 30000 * Math.sin((frame * FRAME + i) * 0.05);
    const late = ((frame * 7) % 11) / 1000;
    const arrival = (Math.ceil((frame / 30) * hertz - 1e-9) / hertz + late) * clockRatio;
    context.suspend(arrival).then(() => {
      queue.play(Int16Array.from({ length: FRAME }, sine));
      return context.resume();
    });
  }
  const heard = (await context.startRendering())
    .getChannelData(0)
    .subarray(RATE / 4, RATE * (SECONDS - 2));
  let [bend, loudest] = [0, 0];
  for (let i = 2; i < heard.length; i++) {
    bend = Math.max(bend, Math.abs(heard[i] - 2 * heard[i - 1] + heard[i - 2]));
    loudest = Math.max(loudest, heard[i]);
  }
  return { bend, loudest };
}

test("late frames and a drifting clock leave no gap and no click", async (t) => {
  const page = await openPage(t, browser, "about:blank");
  const content = await bundle(join(root, "web/shared/speaker.ts"), { globalName: "speaker" });
  await page.addScriptTag({ content });
  for (const [hertz, clockRatio] of [
    [60, 1],
    [48, 1.002],
    [144, 0.998],
  ]) {
    const { bend, loudest } = await page.evaluate(sharpestBend, { hertz, clockRatio });
    // The sine itself bends by 0.0023, and one lost sample would bend it by up to 0.046.
    assert.ok(loudest > 0.9 && bend < 0.006, `a bend of ${bend} at ${hertz} Hz`);
  }
});
