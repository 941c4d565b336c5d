// The course in the browser studio: a pupil learns and hands in, and a teacher gives out and marks.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { kabe, root, scratch, urlOf, write } from "./support/browser.js";
import * as studio from "./support/studio.js";

const { drop, hasCode, press, sees, setCode } = studio;
const solution = (lesson) => readFileSync(join(lesson, "solution/main.lua"), "utf8");
const begin = (page) => page.getByRole("button", { name: "Start the course" }).click();

async function handIn(page, pupil) {
  await press(page, "Hand in");
  await page.getByLabel("Your name").fill(pupil);
  return (await studio.downloaded(page, () => press(page, "Make the file"))).path;
}

test("a pupil passes a lesson and hands in, and the teacher marks the class", async (t) => {
  const page = await studio.openStudio(t);
  await begin(page);
  await page.locator(".verdict[data-verdict=not-yet]").waitFor();
  const untouched = await handIn(page, "=1+1");
  for (const name of ["Show a hint", "Show a hint", "Show the answer"]) await press(page, name);
  await page.locator(".hints pre", { hasText: "circfill" }).waitFor();
  await setCode(page, solution(join(root, "lessons/01-draw")));
  await sees(page, "Well done!");
  await page.getByRole("link", { name: "Next lesson", exact: true }).click();
  await page.getByRole("button", { name: "Lesson 1a" }).waitFor();
  await setCode(page, "function _draw(");
  await page.locator(".verdict[data-verdict=broken]").waitFor();
  const handed = await handIn(page, "山田 太郎");
  await studio.choose(page, /^More$/, "Start this lesson's code again");
  await hasCode(page, "Lesson 1a");
  await studio.goHome(page);
  await page.reload();
  await sees(page, "Next is lesson 1a");

  const teacher = await studio.openStudio(t);
  await drop(teacher, untouched, handed);
  const row = teacher.getByRole("row", { name: "山田 太郎" });
  assert.match(await row.textContent(), /1\/\d+✓!–/);
  const csv = await studio.downloaded(teacher, () => press(teacher, "Download for a spreadsheet"));
  const desktop = kabe(
    "learn",
    "--check",
    "--csv",
    "--",
    ...[untouched, handed].map((path) => path.slice(scratch.length + 1)),
  );
  assert.equal(csv.bytes.toString(), desktop);
  assert.match(csv.bytes.toString(), /'=1\+1/);
  await drop(teacher, write("essay.pdf", "%PDF"));
  await teacher.locator(".refused", { hasText: "essay.pdf" }).waitFor();

  await studio.goHome(teacher);
  await sees(teacher, "Games to play");
  await drop(teacher, handed);
  await teacher.getByRole("button", { name: "Lesson 1a" }).waitFor();
  await hasCode(teacher, "function _draw(");
});

test("the last lesson exports the pupil's game, and passes", async (t) => {
  const page = await studio.openStudio(t);
  await begin(page);
  await page.getByRole("button", { name: "Lesson 1" }).click();
  await page.getByRole("link", { name: "Share it" }).click();
  const { bytes } = await studio.downloaded(page, () => press(page, "Export"));
  assert.match(bytes.toString(), /^<!doctype html>/);
  await sees(page, "Well done!");
});

test("a teacher's course is given out as one page", async (t) => {
  const lesson = /mine\/[\w-]+/.exec(kabe("learn", "--new", "mine"))[0];
  kabe("studio", "class.html", "--course", "mine");
  const page = await studio.openStudio(t, {}, urlOf(join(scratch, "class.html")));
  await sees(page, "Your teacher's lessons: mine.");
  await begin(page);
  await page.locator(".verdict[data-verdict=not-yet]").waitFor();
  await setCode(page, solution(join(scratch, lesson)));
  await sees(page, "Well done!");
  assert.match(kabe("learn", "--check", await handIn(page, "Ada"), "--course", "mine"), /Ada +ok/);
});

test("the studio, its lessons and its verdicts follow the browser's language, or a choice", async (t) => {
  const page = await studio.openStudio(t, { locale: "ko-KR" });
  await page
    .locator(".door b", { hasText: /[가-힣]/ })
    .first()
    .waitFor();
  await studio.choose(page, "한국어", "Español");
  await page.reload();
  await page.locator("html[lang=es] .door").first().click();
  await page.locator(".verdict[data-verdict=not-yet]").waitFor();
  for (const part of [".reading", ".verdict", ".bar"])
    assert.doesNotMatch(await page.locator(part).innerText(), /\b(the|is|Your|yet|Saved)\b/);
});
