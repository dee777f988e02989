// The page, used as people use it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { load } from "../../../target/web/tempter.js";
import { click, drag, linkTo, PHONE, pointOf, saved, says, start } from "./browser.js";

const [{ visit, stop }, tempter] = [await start(), await load()];
after(stop);

const OPEN = { rows: ["S..", "...", "..D"], steps: 4 };
const at = (puzzle, device) => ({ hash: linkTo(puzzle), ...device });
const puzzleOf = async (page) => JSON.parse(await saved(page, "JSON"));
const choose = (page, name) => page.locator(".choices label", { hasText: name }).click();
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

async function type(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

async function paste(page, text) {
  await page.locator("details").evaluate((details) => (details.open = true));
  await page.getByLabel("Text to open").fill(text);
  await press(page, "Open the text");
}

test("drawing by mouse, with resizing, undo, redo and a reload", () =>
  visit(async (page) => {
    await drag(page, [[2, 1], [2, 2]]);
    await choose(page, "Fence");
    await click(page, [1.4, 3]);
    await says(page, "verdict", "NO");
    await choose(page, "Number");
    await click(page, [1, 1]);
    await page.getByLabel("Columns").fill("4");
    await page.keyboard.press("Enter");
    const drawn = { rows: ["S...", "XX..", "..D."], steps: 4, at: [[0, 1, 1]], fences: [[[1, 3], [2, 3]]] };
    assert.deepEqual(await puzzleOf(page), drawn);
    await page.reload();
    await says(page, "verdict", "NO");
    for (let undone = 0; undone < 4; undone++) await press(page, "Undo");
    assert.deepEqual(await puzzleOf(page), OPEN);
    await type(page, "Control+y Control+y Control+y Control+Shift+z");
    assert.deepEqual(await puzzleOf(page), drawn);
  }, at(OPEN)));

test("drawing by keyboard, with each cell named", () =>
  visit(async (page) => {
    await page.getByRole("application", { name: "Maze" }).focus();
    await type(page, "ArrowRight Space ArrowRight d ArrowDown 1 2 Shift+ArrowLeft");
    await says(page, "here", "Row 2, column 3, free, 12, fence to r2c2");
    const drawn = { rows: ["SXD", "...", "..D"], steps: 4, at: [[11, 2, 3]], fences: [[[2, 2], [2, 3]]] };
    assert.deepEqual(await puzzleOf(page), drawn);
    assert.doesNotMatch(await page.locator("body").ariaSnapshot(), /- (button|radio|checkbox|spinbutton|combobox|textbox|slider)(:| \[|$)/m);
  }, at(OPEN)));

test("an undo ends a typed number, and a drag round the outside crosses nothing", () =>
  visit(async (page) => {
    await drag(page, [[1, 2], [0, 2], [3, 0], [3, 1], [3, 2]]);
    await type(page, "ArrowUp 2 Control+z 3");
    assert.deepEqual(await puzzleOf(page), { rows: ["SX.", "...", ".XD"], steps: 4, at: [[2, 2, 2]] });
  }, at(OPEN)));

test("a level with a wrong number is not solved", () =>
  visit(async (page) => {
    await says(page, "level-state", "one solution");
    await drag(page, [[1, 1], [1, 4]]);
    await says(page, "level-state", "Solved");
    await type(page, "ArrowLeft 7");
    await says(page, "level-state", "one solution");
  }, { hash: `${linkTo({ rows: ["...."], fill: true, at: [[0, 1, 1]] })}&play` }));

test("drawing by touch, on a phone that need not scroll sideways", () =>
  visit(async (page) => {
    await page.touchscreen.tap(...(await pointOf(page, [2, 2])));
    assert.deepEqual((await puzzleOf(page)).rows, ["S..", ".X.", "..D"]);
    await page.getByText("Open a text or a file").tap();
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  }, at(OPEN, PHONE)));

test("seeing the path, the lengths, a second path and the reason for NO", () =>
  visit(async (page) => {
    await says(page, "unique", "It parts from the first at");
    await page.getByLabel("Show it").check();
    assert.equal((await page.locator(".path.other").getAttribute("points")).split(" ").length, 5);
    await page.getByRole("slider").fill("2");
    assert.equal(await page.locator(".dog").textContent(), "2");
    await says(page, "lengths", /^468$/);
    await press(page, "T = 8");
    await says(page, "why", "exactly 8 steps");
    await press(page, "One step fewer");
    await says(page, "why", "T = 7 is odd");
    assert.equal(await page.locator(".sign").count(), 9);
    await paste(page, "rules: numbrix\n2 . . .\n. 7 . .\n. . . 5");
    await says(page, "why", "These clues cannot all hold");
    await paste(page, "1 3 2\nS.D");
    await says(page, "unique", "the only solution");
  }, at(OPEN)));

test("a hard case shows progress, ends as UNKNOWN, and gives way to an edit", () => {
  // Timed cells strewn far apart over a large grid make the legs of the path wind round each other.
  const rows = Array.from({ length: 40 }, () => ".".repeat(40));
  const strewn = Array.from({ length: 25 }, (_, leg) => [60 * leg, ((7 * leg) % 40) + 1, ((17 * leg) % 40) + 1]);
  const hard = { rows, fill: true, at: strewn };
  return visit(async (page) => {
    await page.getByLabel("Limit in seconds").fill("1");
    await page.keyboard.press("Enter");
    await says(page, "progress", "Solving");
    await says(page, "verdict", "UNKNOWN");
    await press(page, "Try for longer");
    assert.equal(await page.getByLabel("Limit in seconds").inputValue(), "4");
    await page.getByLabel("Limit in seconds").fill("9999");
    await page.keyboard.press("Enter");
    await says(page, "progress", "Solving");
    await press(page, "Clear");
    await says(page, "verdict", "YES");
  }, at(hard));
});

for (const game of ["zip", "numbrix", "stroke"]) {
  test(`a new level of ${game} is played to its end, with hints`, () =>
    visit(async (page) => {
      await page.evaluate(() => (Math.random = () => 0.25));
      await page.locator("#game").selectOption(game);
      await page.locator("#grade").selectOption("medium");
      await press(page, "New level");
      await says(page, "level-state", "This level is medium");
      const { path, deductions } = tempter.grade(await puzzleOf(page));
      await press(page, "Hint");
      await says(page, "hints", deductions[0].text);
      await drag(page, path.slice(0, 9));
      await page.reload();
      await says(page, "level-state", "This level is medium");
      await drag(page, path.slice(8));
      await says(page, "level-state", "Solved");
      await choose(page, "Edit");
      await says(page, "unique", "the only solution");
    }));
}

test("a hint points out a mistake first", () =>
  visit(async (page) => {
    await says(page, "level-state", "one solution");
    await page.locator("#board").focus();
    await type(page, "Shift+ArrowDown h");
    await says(page, "hints", "The line between r1c1 and r2c1 is wrong");
  }, { hash: `${linkTo({ rows: ["S.", "D."], fill: true })}&play` }));

test("files come in with the command's errors, and go out in each form", () =>
  visit(async (page) => {
    await paste(page, "1 2 1\nSD\n1 3 2\nS?D\n");
    await says(page, "file-message", "case 2, line 4, column 2");
    await paste(page, `S${".".repeat(60)}D`);
    await says(page, "file-message", "tempter --svg");
    const sample = readFileSync(new URL("../../../models/sample.txt", import.meta.url), "utf8");
    await page.getByLabel("Open a file").setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${sample}`, "utf16le") });
    await says(page, "verdict", "NO");
    await page.locator("#case").fill("2");
    await page.keyboard.press("Enter");
    await says(page, "verdict", "YES");
    assert.equal(await saved(page, "Text"), "3 4 5\nS.X.\n..X.\n...D\n");
    assert.match(await saved(page, "SVG"), /^<svg.*<polyline/s);
    assert.match(await saved(page, "DIMACS"), /^c format: tempter-cnf 1\n.*\np cnf /s);
    await page.getByLabel("--legend").fill("free=0 start=1 door=2");
    await paste(page, "[[1,0],[0,2]]");
    await says(page, "why", "no T yet");
  }));

test("a link holds the whole puzzle, and its text stays text", () => {
  const name = "<img src=x onerror=alert(1)> é";
  const puzzle = { ...OPEN, order: [[2, 2]], name, notes: { by: "me" } };
  return visit(async (page) => {
    assert.equal(await page.locator("#name").textContent(), name);
    await press(page, "Copy link");
    const { hash } = new URL(await page.getByLabel("Link to this puzzle").inputValue());
    await visit(async (other) => assert.deepEqual(await puzzleOf(other), puzzle), { hash });
  }, at(puzzle));
});

test("a link of version 1 opens", () =>
  visit(async (page) => assert.deepEqual(await puzzleOf(page), { rows: ["S.D"], steps: 2 }), {
    hash: "#v=1&puzzle=eyJyb3dzIjpbIlMuRCJdLCJzdGVwcyI6Mn0",
  }));

for (const hash of ["#v=1&puzzle=%%%", "#v=9&puzzle=e30", linkTo(OPEN).slice(0, -8), linkTo({ rows: [".".repeat(99)] })]) {
  test(`the broken link ${hash.slice(0, 24)} gives a message over the example`, () =>
    visit(async (page) => {
      await says(page, "notice", "This link cannot be opened");
      await says(page, "verdict", "YES");
    }, { hash }));
}
