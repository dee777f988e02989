// Hidato: diagonal drags and keys, and its place in the editor.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { load } from "../../../target/web/tempter.js";
import { click, editing, numbersOf, PHONE, playing, press, puzzleOf, says, start, swipe, tap, type } from "./browser.js";

const [{ visit, stop }, tempter] = await Promise.all([start(), load()]);
after(stop);

const LEVEL = JSON.parse(tempter.design({ game: "hidato", rows: 8, columns: 8, grade: "medium", seed: 1 }));
const PATH = tempter.grade(LEVEL).path;
const OPEN = { rows: ["....", "....", "....", "...."], adjacency: "king", fill: true, at: [[0, 1, 1]] };

const KEYS = [["Home", "ArrowUp", "PageUp"], ["ArrowLeft", "", "ArrowRight"], ["End", "ArrowDown", "PageDown"]];

/** The points of a finger that goes from cell to cell in small steps, and bows out by `bow` cells on the way. */
function traced(cells, bow) {
  const between = ([row, column], [toRow, toColumn]) => {
    const [down, right] = [toRow - row, toColumn - column];
    const aside = (part) => (bow * Math.sin(Math.PI * part)) / Math.hypot(down, right);
    return [0.2, 0.4, 0.6, 0.8, 1].map((part) => [row + part * down + aside(part) * right, column + part * right - aside(part) * down]);
  };
  return [cells[0], ...cells.slice(1).flatMap((cell, index) => between(cells[index], cell))];
}

test("one drag of a finger wins a level, and shows where diagonals cross", () =>
  visit(async (page) => {
    await swipe(page, traced(PATH, 0.2));
    await says(page, "level-state", "Solved");
    assert.equal(await page.locator(".bridge").count(), 1);
  }, playing(LEVEL, PHONE)));

for (const bow of [-0.3, 0.3]) {
  test(`a diagonal drag that bows by ${bow} catches no cell beside it, and goes back the same way`, () =>
    visit(async (page) => {
      await swipe(page, traced([[1, 1], [2, 2], [3, 3], [2, 4]], bow));
      assert.equal(await numbersOf(page), "2 3 4");
      await swipe(page, traced([[2, 4], [3, 3], [2, 2]], bow));
      assert.equal(await numbersOf(page), "2");
    }, playing(OPEN, PHONE)));
}

test("keys win a level", () =>
  visit(async (page) => {
    const [row, column] = PATH[0];
    await type(page, [...Array(row - 1).fill("ArrowDown"), ...Array(column - 1).fill("ArrowRight"), "Shift"].join(" "));
    await type(page, PATH.slice(1).map(([row, column], index) => `Shift+${KEYS[row - PATH[index][0] + 1][column - PATH[index][1] + 1]}`).join(" "));
    await says(page, "level-state", "Solved");
  }, playing(LEVEL, PHONE)));

test("the pad offers the number that follows a diagonal neighbour's", () =>
  visit(async (page) => {
    await tap(page, [3, 3]);
    await press(page, "Write 10");
    assert.equal(await numbersOf(page), "10");
  }, playing({ ...OPEN, at: [[0, 1, 1], [8, 4, 4]] }, PHONE)));

test("New level makes a Hidato, and hints solve it", () =>
  visit(async (page) => {
    await press(page, "New level");
    for (const [id, value] of [["game", "hidato"], ["level-rows", "4"], ["level-columns", "4"]]) await page.locator(`#${id}`).selectOption(value);
    await page.locator("#design").click();
    await says(page, "rules", "at a side or a corner");
    while ((await page.locator("body").getAttribute("data-state")) !== "solved") {
      await press(page, "Hint");
      await press(page, "Apply");
    }
  }, playing({ rows: ["S.."], fill: true }, PHONE)));

test("the editor gives a drawing the moves of its game, and keeps them over a change of size", () =>
  visit(async (page) => {
    await says(page, "answer", "NO");
    await page.locator("#drawn-game").selectOption("hidato");
    await says(page, "answer", "YES");
    await page.locator("#columns").fill("3");
    await page.keyboard.press("Enter");
    await page.locator("#number").fill("6");
    await click(page, [1, 3]);
    assert.deepEqual(await puzzleOf(page), { rows: ["...", "..."], adjacency: "king", fill: true, at: [[0, 1, 1], [1, 2, 2], [5, 1, 3]] });
    await page.locator("#drawn-game").selectOption("numbrix");
    assert.equal((await puzzleOf(page)).adjacency, undefined);
  }, editing({ rows: ["..", ".."], fill: true, at: [[0, 1, 1], [1, 2, 2]] })));
