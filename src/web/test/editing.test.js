// The editor, used as people use it.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { choose, click, control, drag, editing, linksOf, paste, PHONE, playing, pointOf, press, puzzleOf, says, start, swipe, tap, touch, type } from "./browser.js";

const { visit, stop } = await start();
after(stop);

const OPEN = { rows: ["S..", "...", "..D"], steps: 4 };
const open = (side) => ({ rows: Array.from({ length: side }, (_, row) => (row ? "." : "S") + ".".repeat(side - 2) + (row < side - 1 ? "." : "D")), steps: 2 * side });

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
  }, editing(OPEN)));

test("drawing by keyboard, with each cell named", () =>
  visit(async (page) => {
    await page.getByRole("application", { name: "Maze" }).focus();
    await type(page, "ArrowRight Space ArrowRight d ArrowDown 1 2 Shift+ArrowLeft");
    await says(page, "here", "Row 2, column 3, free, 12, fence to r2c2");
    const drawn = { rows: ["SXD.", "....", "....", "...D"], steps: 8, at: [[11, 2, 3]], fences: [[[2, 2], [2, 3]]] };
    assert.deepEqual(await puzzleOf(page), drawn);
    assert.doesNotMatch(await page.locator("body").ariaSnapshot(), /- (button|radio|checkbox|spinbutton|combobox|textbox|slider)(:| \[|$)/m);
  }, editing(open(4))));

test("an undo ends a typed number, and a drag round the outside crosses nothing", () =>
  visit(async (page) => {
    await drag(page, [[1, 3], [1, 2], [-1, 2], [4, -1], [4, 1], [4, 2]]);
    await type(page, "ArrowUp 1 Control+z 3");
    assert.deepEqual(await puzzleOf(page), { rows: ["SXX.", "....", "....", "XX.D"], steps: 8, at: [[2, 3, 2]] });
  }, editing(open(4))));

test("seeing the path, a second path and the reason for NO", () =>
  visit(async (page) => {
    await says(page, "unique", "It parts from the first at");
    await page.getByLabel("Show it, dashed").check();
    assert.equal((await page.locator(".path.other").getAttribute("points")).split(" ").length, 5);
    await page.getByRole("slider").fill("2");
    assert.equal(await page.locator(".dog").textContent(), "2");
    await press(page, "T = 8");
    await says(page, "why", "exactly 8 steps");
    await press(page, "One step fewer");
    await says(page, "why", "T = 7 is odd");
    await says(page, "legend", "the other colour");
    await paste(page, "rules: numbrix\n2 . . .\n. 7 . .\n. . . 5");
    await says(page, "why", "These clues cannot all hold");
    await paste(page, "1 3 2\nS.D");
    await says(page, "unique", "the only solution");
  }, editing(OPEN)));

test("a hard case shows progress, ends as UNKNOWN, and gives way to an edit", () => {
  // Timed cells strewn far apart over a large grid make the legs of the path wind round each other.
  const rows = Array.from({ length: 40 }, () => ".".repeat(40));
  const strewn = Array.from({ length: 25 }, (_, leg) => [60 * leg, ((7 * leg) % 40) + 1, ((17 * leg) % 40) + 1]);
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
    await press(page, "New");
    await says(page, "verdict", "YES");
  }, editing({ rows, fill: true, at: strewn }));
});

test("what is typed counts at once, and a tap on the board does not throw it away", () =>
  visit(async (page) => {
    await page.locator("#steps").fill("");
    await says(page, "why", "no T yet");
    await type(page, "1 2");
    await says(page, "why", "exactly 12 steps");
    await tap(page, [1, 4]);
    await page.getByLabel("Rows").fill("5");
    await tap(page, [2.5, 3]);
    const { rows, steps } = await puzzleOf(page);
    assert.deepEqual([steps, rows.length, rows[0]], [12, 5, "S..X"]);
  }, editing(open(4), PHONE)));

test("a swipe spares S and D, and an edit that loses one says so", () =>
  visit(async (page) => {
    await swipe(page, [[1, 1], [1, 3], [3, 3]]);
    await choose(page, "Door");
    await swipe(page, [[3, 3], [3, 1]]);
    assert.deepEqual((await puzzleOf(page)).rows, ["SXX", "..X", "..D"]);
    await page.getByLabel("Rows").fill("2");
    await page.keyboard.press("Enter");
    await says(page, "notice", "The door is gone, so the path may end anywhere.");
    await press(page, "Undo that");
    assert.deepEqual([(await puzzleOf(page)).rows.length, await page.locator("#notice").textContent()], [3, ""]);
  }, editing(OPEN, PHONE)));

test("a swipe of walls spares the clues, and a shrink that loses one says so", () =>
  visit(async (page) => {
    await swipe(page, [[2, 3], [2, 1]]);
    assert.deepEqual(await puzzleOf(page), { rows: ["S.D", "X.X"], steps: 4, visit: [[2, 2]] });
    await page.getByLabel("Rows").fill("1");
    await tap(page, [1, 2]);
    await says(page, "notice", "A clue is gone.");
    assert.deepEqual((await puzzleOf(page)).rows, ["S.D"]);
  }, editing({ rows: ["S.D", "..."], steps: 4, visit: [[2, 2]] }, PHONE)));

test("the lengths are ranges with their gaps and T, and choosing the T of Fill leaves it ticked", () =>
  visit(async (page) => {
    await says(page, "lengths", /^4…8even$/);
    await press(page, "T = 8");
    assert.ok(await page.getByLabel("Fill every cell").isChecked());
    await paste(page, "3 4 4\nS.D.\n.XX.\n....");
    await says(page, "lengths", /^2gapnot 48$/);
    await paste(page, JSON.stringify(open(50)));
    await says(page, "lengths", /^98…100…2498even$/);
  }, editing({ rows: OPEN.rows, fill: true }, PHONE)));

test("the verdict and the board are in view after a paste, and a NO's shortest path is no solid line", () =>
  visit(async (page) => {
    await paste(page, "3 3 2\nS..\n...\n..D");
    await says(page, "verdict", "NO");
    for (const id of ["verdict", "board"]) {
      const { y, height } = await page.locator(`#${id}`).boundingBox();
      assert.ok(y >= 0 && y + height <= PHONE.viewport.height, id);
    }
    assert.notEqual(await page.locator(".path.failed").evaluate((line) => getComputedStyle(line).strokeDasharray), "none");
    assert.ok(await page.locator("main").evaluate((main) => main.scrollWidth <= main.clientWidth));
  }, editing(OPEN, PHONE)));

test("no control moves as the answer or the maze changes, and a message covers none", () =>
  visit(async (page) => {
    const places = () => page.locator("#new, #rows, #case, #steps, #board").evaluateAll((all) => all.map((it) => it.getBoundingClientRect().top + document.querySelector("main").scrollTop));
    const first = await places();
    await paste(page, "3 3 7\nS..\n...\n..D\n1 9 8\nS.......D\n");
    await says(page, "why", "odd");
    assert.deepEqual(await places(), first);
    await page.locator("#case").fill("2");
    await page.keyboard.press("Enter");
    await says(page, "unique", "only solution");
    await page.getByLabel("Rows").fill("1e30");
    await page.keyboard.press("Enter");
    await says(page, "notice", "The number of rows must be a whole number from 1 to 50.");
    assert.deepEqual(await places(), first);
    const [main, notice] = [await page.locator("main").boundingBox(), await page.locator("#notice").boundingBox()];
    assert.ok(main.y + main.height <= notice.y);
    await press(page, "Close the message");
    assert.equal(await page.locator("#notice").textContent(), "");
  }, editing(OPEN, PHONE)));

for (const mode of [editing, playing]) {
  test(`two fingers zoom and pan, and keep the drag so far, while ${mode.name}`, () =>
    visit(async (page) => {
      const width = async () => (await pointOf(page, [6, 7]))[0] - (await pointOf(page, [6, 6]))[0];
      const [before, [x, y]] = [await width(), await pointOf(page, [6, 6])];
      // The first finger has crossed a cell before the second lands.
      await touch(page, [[[x + 20, y]], [[x - 20, y]], [[x - 20, y], [x + 20, y]], [[x - 40, y], [x + 40, y]]]);
      assert.ok(Math.abs((await width()) / before - 2) < 0.05);
      await touch(page, [[[x - 20, y], [x + 20, y]], [[x - 20, y + 30], [x + 20, y + 30]]]);
      assert.ok(Math.abs((await pointOf(page, [6, 6]))[1] - y - 30) < 2);
      if (mode === playing) assert.equal(await linksOf(page), "66-67");
      else assert.equal((await puzzleOf(page)).rows[5], ".....XX.....");
      await press(page, "Undo");
      if (mode === playing) assert.equal(await linksOf(page), "");
      assert.deepEqual(await puzzleOf(page), open(12));
    }, mode(open(12), PHONE)));
}

test("a tap straight after a quick drag counts", () =>
  visit(async (page) => {
    const { x, y } = await control(page, "Undo").boundingBox();
    await swipe(page, [[2, 1], [2, 2], [2, 3]]);
    await page.touchscreen.tap(x + 10, y + 10);
    await control(page, "Redo").and(page.locator(":enabled")).waitFor();
  }, editing(OPEN, PHONE)));

test("Erase takes one fence by a tap on it, and all of a cell's by a tap on that", () =>
  visit(async (page) => {
    await choose(page, "Erase");
    await tap(page, [1.6, 2]);
    assert.equal((await puzzleOf(page)).fences.length, 2);
    await tap(page, [2, 2]);
    assert.deepEqual(await puzzleOf(page), OPEN);
  }, editing({ ...OPEN, fences: [[[1, 2], [2, 2]], [[2, 1], [2, 2]], [[2, 2], [2, 3]]] }, PHONE)));
