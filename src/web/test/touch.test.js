// Slips of a finger, and an older phone, lose no game.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { control, linksOf, numbersOf, PHONE, playing, pointOf, press, says, start, swipe, tap, touch, type } from "./browser.js";

const { visit, stop } = await start();
after(stop);

/** Its one solution snakes down the rows. */
const SNAKE = { rows: ["S..", "...", "..D"], fill: true, order: [[1, 1], [1, 3], [2, 1], [3, 3]] };
const PATH = [[1, 1], [1, 3], [2, 3], [2, 1], [3, 1], [3, 3]];

async function middleOf(page, name) {
  const { x, y, width, height } = await control(page, name).boundingBox();
  return [x + width / 2, y + height / 2];
}

/** The taps carry their own times, so that a slow machine does not part them. */
async function taps(page, points, secondsApart = 0.2) {
  const [devtools, began] = [await page.context().newCDPSession(page), Date.now() / 1000];
  for (const [index, [x, y]] of points.entries()) {
    const timestamp = began + index * secondsApart;
    await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x, y }], timestamp });
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [], timestamp: timestamp + 0.02 });
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  }
  await devtools.detach();
}

const doubleTap = (page, point) => taps(page, [point, point]);
const doubleClick = (page, point) => page.mouse.dblclick(...point);

/** A point at which the confirmation's button will take the place of the one that asks for it. */
async function whereItConfirms(page) {
  await press(page, "More");
  const asking = await control(page, "Show the solution").boundingBox();
  await press(page, "Show the solution");
  const { x, y, width, height } = await control(page, "Show it").boundingBox();
  const [top, foot] = [Math.max(y, asking.y), Math.min(y + height, asking.y + asking.height)];
  assert.ok(top < foot);
  for (const name of ["Cancel", "More"]) await press(page, name);
  return [x + width / 2, (top + foot) / 2];
}

for (const twice of [doubleTap, doubleClick]) {
  test(`a ${twice.name} on Cancel does not cut the line behind it`, () =>
    visit(async (page) => {
      await swipe(page, PATH.slice(0, -1));
      await swipe(page, [[3, 2], [3, 3]]);
      const drawn = await linksOf(page);
      await press(page, "New level");
      const point = await middleOf(page, "Cancel");
      await twice(page, point);
      assert.equal(await linksOf(page), drawn);
      await page.mouse.click(...point);
      assert.notEqual(await linksOf(page), drawn);
    }, playing(SNAKE, PHONE)));

  test(`a ${twice.name} on "Show the solution" does not confirm it`, () =>
    visit(async (page) => {
      await twice(page, await whereItConfirms(page));
      assert.ok(await control(page, "Show it").isVisible());
      assert.equal(await page.locator(".path.other").getAttribute("points"), "");
    }, playing(SNAKE, PHONE)));

  test(`a ${twice.name} on Apply does not hit Restart`, () =>
    visit(async (page) => {
      await press(page, "Hint");
      await twice(page, await middleOf(page, "Apply"));
      assert.notEqual(await linksOf(page), "");
    }, playing(SNAKE, PHONE)));

  test(`a ${twice.name} on an offered number writes it once, and one on a digit twice`, () =>
    visit(async (page) => {
      await tap(page, [3, 4]);
      await twice(page, await middleOf(page, "Write 11"));
      await tap(page, [1, 1]);
      await twice(page, await middleOf(page, "2"));
      assert.equal(await numbersOf(page), "11 22");
    }, playing({ rows: Array(5).fill("....."), fill: true, at: [[9, 3, 3]] }, PHONE)));
}

test("a second tap in the same place counts after a moment", () =>
  visit(async (page) => {
    const point = await whereItConfirms(page);
    await taps(page, [point, point], 0.6);
    await says(page, "level-state", "The dashed line is the solution.");
  }, playing(SNAKE, PHONE)));

test("a solved level stays solved, until Undo", () =>
  visit(async (page) => {
    await swipe(page, PATH);
    await tap(page, [2, 2]);
    await swipe(page, [[2, 2], [2, 3]]);
    await type(page, "Backspace ArrowRight");
    await says(page, "board", "Solved!");
    await press(page, "Undo");
    await swipe(page, [[1, 1], [1, 2]]);
    assert.equal(await linksOf(page), "11-12");
  }, playing(SNAKE, PHONE)));

test("a second finger leaves the drag so far", () =>
  visit(async (page) => {
    const [start, tip, palm] = [await pointOf(page, [1, 1]), await pointOf(page, [1, 3]), await pointOf(page, [3, 3])];
    await touch(page, [[start], [tip], [tip, palm]]);
    assert.equal(await linksOf(page), "11-12 12-13");
  }, playing(SNAKE, PHONE)));

test("a drag works without getCoalescedEvents", () =>
  visit(async (page) => {
    assert.ok(await page.evaluate(() => !("getCoalescedEvents" in PointerEvent.prototype)));
    await swipe(page, PATH);
    await says(page, "board", "Solved!");
  }, playing(SNAKE, { ...PHONE, prepare: () => delete PointerEvent.prototype.getCoalescedEvents })));
