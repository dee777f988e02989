// The editor, used by someone who makes a level of a game.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { choose, click, control, editing, paste, PHONE, phone, press, puzzleOf, says, start, swipe, tap, type } from "./browser.js";

const { visit, stop } = await start();
after(stop);

const OPEN = { rows: ["S..", "...", "..D"], steps: 4 };
const chooseGame = (page, label) => page.getByLabel("What you draw").selectOption({ label });

test("a Zip has its ends on its first and last numbers, and shows its grade", () =>
  visit(async (page) => {
    await chooseGame(page, "Zip");
    await says(page, "why", "needs the numbers 1 and 2");
    for (const cell of [[1, 1], [3, 1], [3, 3]]) await tap(page, cell);
    await choose(page, "Number");
    await page.getByLabel("n =").fill("2");
    await tap(page, [1, 3]);
    assert.deepEqual(await puzzleOf(page), { rows: ["S..", "...", "..D"], fill: true, order: [[1, 1], [1, 3], [3, 1], [3, 3]] });
    await says(page, "unique", /only solution\. The level is easy/);
    await choose(page, "Erase");
    await tap(page, [3, 3]);
    assert.deepEqual((await puzzleOf(page)).rows, ["S..", "...", "D.."]);
    await page.getByRole("application").focus();
    await type(page, "s");
    await says(page, "notice", "no use for that tool");
    assert.ok(await page.locator("#steps").isDisabled());
  }, editing(OPEN, PHONE)));

test("a Numbrix has each number once, and a one-stroke level keeps its start", () =>
  visit(async (page) => {
    await chooseGame(page, "Numbrix");
    for (const cell of [[1, 1], [2, 2]]) {
      await page.getByLabel("n =").fill("5");
      await tap(page, cell);
    }
    assert.deepEqual(await puzzleOf(page), { rows: ["...", "...", "..."], fill: true, at: [[4, 2, 2]] });
    await chooseGame(page, "One stroke");
    await says(page, "notice", "A clue is gone.");
    await tap(page, [1, 1]);
    await says(page, "notice", "needs its start");
    await press(page, "New");
    assert.deepEqual(await puzzleOf(page), { rows: ["S..", "...", "..."], fill: true });
  }, editing(OPEN, PHONE)));

const ZIP = { rows: ["S..", "...", "..D"], fill: true, order: [[1, 1], [1, 3], [3, 3]] };

test("typing 12 in a Numbrix leaves its 1 where it is", () =>
  visit(async (page) => {
    await page.getByRole("application").focus();
    await type(page, "ArrowDown 1 2 ArrowRight 1 Backspace ArrowLeft 1 2");
    assert.deepEqual((await puzzleOf(page)).at, [[0, 1, 1], [11, 2, 1]]);
  }, editing({ rows: ["....", "....", "...."], fill: true, at: [[0, 1, 1]] })));

test("a swipe of Erase takes a Zip's first and last numbers like the others", () =>
  visit(async (page) => {
    await choose(page, "Erase");
    await swipe(page, [[1, 1], [1, 2], [1, 3], [2, 3], [3, 3]]);
    assert.deepEqual(await puzzleOf(page), { rows: ["...", "...", "..."], fill: true });
  }, editing(ZIP, PHONE)));

test("going through the games loses no clue, and adds one row to Recent", () =>
  visit(async (page) => {
    await page.getByLabel("What you draw").focus();
    await type(page, "ArrowDown ArrowDown");
    assert.equal(await page.evaluate(() => JSON.parse(localStorage.getItem("tempter-2-recent")).length), 2);
    await type(page, "ArrowUp ArrowUp");
    assert.deepEqual(await puzzleOf(page), ZIP);
  }, editing(ZIP)));

test("a Zip without numbers cannot be played, and comes back from Recent as a Zip", () =>
  visit(async (page) => {
    await chooseGame(page, "Zip");
    await choose(page, "Wall");
    await click(page, [2, 2]);
    for (const name of ["Play", "Link to play"]) assert.ok(await control(page, name).isDisabled());
    for (const name of ["New", "Recent"]) await press(page, name);
    await page.locator("#recent-list button", { hasText: "Zip" }).click();
    assert.deepEqual([await page.getByLabel("What you draw").inputValue(), (await puzzleOf(page)).rows[1]], ["zip", ".X."]);
  }, editing(OPEN)));

test("a filled maze with a door opens as a maze, whose T can be changed", () =>
  visit(async (page) => {
    await press(page, "One step fewer");
    assert.deepEqual(await puzzleOf(page), { ...OPEN, steps: 7 });
  }, editing({ rows: OPEN.rows, fill: true })));

test("a link to play shows no solution and holds none", () =>
  visit(async (page) => {
    await press(page, "Link to play");
    const { hash } = new URL(await page.getByLabel("Link to this puzzle").inputValue());
    await visit(async (other) => {
      await control(other, "Hint").waitFor();
      assert.deepEqual(await puzzleOf(other), OPEN);
    }, { hash });
  }, editing({ ...OPEN, notes: { solution: [[1, 1]] } })));

test("a phone shows that a file has more cases, and a large one hides none of the others", () =>
  visit(async (page) => {
    const large = `1 62 61\nS${".".repeat(60)}D\n`;
    await paste(page, `${large}1 2 1\nSD\n${large}1 3 2\nS.D\n`);
    await says(page, "notice", "2 of the 4 cases cannot be shown. Case 1: This maze is 1x62");
    const { x, y, width, height } = await control(page, "Next case").boundingBox();
    assert.ok(y >= 0 && y + height <= 568 && x + width <= 320);
    await control(page, "Next case").tap();
    await says(page, "why", "exactly 2 steps");
    assert.deepEqual([await page.locator("#case").inputValue(), await control(page, "Next case").isDisabled()], ["4", true]);
  }, editing(OPEN, phone(320, 568))));

test("an error goes with the next success, even one that changes nothing", () =>
  visit(async (page) => {
    for (const succeed of [() => paste(page, JSON.stringify(OPEN)), () => puzzleOf(page)]) {
      await paste(page, "1 3 2\nS?D\n");
      await says(page, "notice", "is no cell");
      await succeed();
      await page.locator("#notice > div").waitFor({ state: "detached" });
    }
  }, editing(OPEN)));

test("a long reason is not cut off on a small phone", () =>
  visit(async (page) => {
    await says(page, "why", "The ringed clues cannot all hold.");
    assert.ok(await page.locator("#why").evaluate((why) => why.scrollHeight <= why.clientHeight + 1));
    await control(page, "Why?").tap();
    await says(page, "reason", /is time for only 3\. These clues cannot all hold: .* column 4\./);
    assert.ok(await page.locator("#reason-text").isVisible());
  }, editing({ rows: ["....", "....", "...."], fill: true, at: [[1, 1, 1], [6, 2, 2], [4, 3, 4]] }, phone(320, 568))));
