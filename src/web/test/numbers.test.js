// Writing the numbers of a Numbrix.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { control, numbersOf, PHONE, playing, press, says, start, swipe, tap, type } from "./browser.js";

const { visit, stop } = await start();
after(stop);

const ROW = { rows: [".....", ".....", ".....", ".....", "....."], fill: true, at: [[9, 3, 3]] };

test("dragging back takes numbers away, also from a run that has come up against another number", () =>
  visit(async (page) => {
    await swipe(page, [[3, 1], [3, 4]]);
    await says(page, "level-state", "cannot step from 13 to 14");
    await swipe(page, [[3, 4], [3, 2]]);
    assert.equal(await numbersOf(page), "11");
  }, playing({ ...ROW, at: [[9, 3, 1], [13, 1, 1]] }, PHONE)));

test("the pad offers the next number, and a drag from a number writes the following ones", () =>
  visit(async (page) => {
    await tap(page, [3, 4]);
    await control(page, "Write 11").tap();
    await swipe(page, [[3, 4], [3, 5], [1, 5], [2, 5]]);
    assert.equal(await numbersOf(page), "11 12 13");
    await swipe(page, [[3, 3], [3, 1]]);
    assert.equal(await numbersOf(page), "8 9 11 12 13");
    await tap(page, [5, 5]);
    for (const digit of "25") await control(page, digit).tap();
    assert.equal(await numbersOf(page), "8 9 11 12 13 25");
    await swipe(page, [[1, 4], [1, 5], [2, 5]]);
    assert.equal(await numbersOf(page), "8 9 11 12 13 14 15 25");
  }, playing(ROW, PHONE)));

test("typing does not depend on timing", () =>
  visit(async (page) => {
    await page.clock.install();
    await tap(page, [1, 1]);
    await type(page, "1 5 1 6 ArrowRight ArrowRight 2");
    await page.clock.fastForward(60_000);
    await type(page, "3");
    assert.equal(await numbersOf(page), "16 23");
    await type(page, "Backspace 4");
    assert.equal(await numbersOf(page), "16 24");
  }, playing(ROW, PHONE)));

for (const [written, wanted] of [["9", "9 11 12"], ["11", "8 9 11"]]) {
  test(`a drag from ${written} through a given 10 keeps it, and counts on`, () =>
    visit(async (page) => {
      await tap(page, [3, 2]);
      await page.keyboard.type(written);
      await swipe(page, [[3, 2], [3, 5]]);
      assert.equal(await numbersOf(page), wanted);
    }, playing(ROW, PHONE)));
}

test("a drag from the middle of a run follows it, redraws it, or shortens it", () =>
  visit(async (page) => {
    await swipe(page, [[3, 3], [3, 5], [1, 5]]);
    await swipe(page, [[3, 4], [3, 5], [2, 5]]);
    assert.equal(await numbersOf(page), "11 12 13 14");
    await swipe(page, [[3, 4], [4, 4]]);
    assert.equal(await numbersOf(page), "11 12");
    await press(page, "Undo");
    await swipe(page, [[2, 5], [3, 5]]);
    assert.equal(await numbersOf(page), "11 12");
    await swipe(page, [[3, 5], [3, 3], [2, 3]]);
    assert.equal(await numbersOf(page), "11");
  }, playing(ROW, PHONE)));

test("a first digit is not red while a second could make it right", () =>
  visit(async (page) => {
    const state = () => page.locator("body").getAttribute("data-state");
    await tap(page, [3, 4]);
    for (const digit of "11") {
      await control(page, digit).tap();
      assert.deepEqual([await state(), await page.locator(".fault").getAttribute("d")], ["open", ""]);
    }
    await tap(page, [5, 5]);
    await control(page, "1").tap();
    await tap(page, [5, 4]);
    await says(page, "level-state", "1 is there twice");
  }, playing({ ...ROW, at: [[0, 1, 2], ...ROW.at] }, PHONE)));

/** Holds back the grading until `grade()` is called. */
function gradeLate() {
  const post = Worker.prototype.postMessage;
  Worker.prototype.postMessage = function (message) {
    if (message.name === "grade") window.grade = () => post.call(this, message);
    else post.call(this, message);
  };
}

test("a grade that comes late neither ends a number nor closes New level", () =>
  visit(async (page) => {
    await tap(page, [1, 1]);
    await type(page, "2");
    await press(page, "New level");
    await page.evaluate(() => window.grade());
    await says(page, "level-state", "there are no hints");
    await press(page, "Cancel");
    await control(page, "3").tap();
    assert.equal(await numbersOf(page), "23");
  }, playing(ROW, { ...PHONE, prepare: gradeLate })));

test("Remove takes away a whole run that is wrong", () =>
  visit(async (page) => {
    await swipe(page, [[1, 1], [2, 1], [2, 2]]);
    assert.equal(await numbersOf(page), "2 3");
    for (const name of ["Hint", "Remove"]) await control(page, name).tap();
    assert.equal(await numbersOf(page), "");
  }, playing({ rows: ["...", "...", "..."], fill: true, at: [[0, 1, 1], [3, 2, 3], [4, 3, 3], [6, 3, 1]] }, PHONE)));
