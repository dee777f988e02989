// No drawing leaves Recent, whatever is drawn, undone or opened after it, in this tab or in another.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { choose, click, drag, editing, linksOf, PHONE, playing, press, puzzleOf, saved, says, start, tap, type } from "./browser.js";

const { visit, stop } = await start();
after(stop);

const OPEN = { rows: ["S..", "...", "..D"], steps: 4 };

const listed = (page) =>
  page.evaluate(() => JSON.parse(localStorage.getItem("tempter-2-recent") ?? "[]").map((it) => JSON.parse(it.puzzle).rows.join("/")));

const onBoard = (page) => page.evaluate(() => JSON.parse(JSON.parse(sessionStorage.getItem("tempter-2-tab")).drawings.now.puzzle).rows.join("/"));

async function resize(page, field, size) {
  await page.getByLabel(field, { exact: true }).fill(String(size));
  await page.keyboard.press("Enter");
}

test("a drawing outlives a smaller grid and New, and the warning outlives the second side", () =>
  visit(async (page) => {
    await tap(page, [3, 1]);
    await resize(page, "Rows", 2);
    await resize(page, "Columns", 2);
    await says(page, "notice", "The door is gone");
    await press(page, "New");
    assert.deepEqual(await listed(page), ["S./..", "S../.../X.D", "S../.../..D"]);
  }, editing(OPEN, PHONE)));

test("a larger grid brings back what a smaller one has just cut off", () =>
  visit(async (page) => {
    for (const size of [1, 3]) await resize(page, "Rows", size);
    assert.deepEqual(await puzzleOf(page), OPEN);
  }, editing(OPEN)));

test("another tab's taps and undos leave this tab's drawing", () =>
  visit(async (first, newTab) => {
    await click(first, [2, 2]);
    const second = await newTab();
    await click(second, [1, 2]);
    await press(second, "Undo");
    for (const cell of [[2, 1], [3, 1]]) await click(second, cell);
    assert.deepEqual(await listed(second), ["S../XX./X.D", "S../.X./..D", "S../.../..D"]);
  }, editing(OPEN)));

test("an undo back to an earlier drawing keeps the later one, and an edit of one from Recent is a variant", () =>
  visit(async (page) => {
    await click(page, [2, 2]);
    await press(page, "New");
    for (const cell of [[1, 2], [1, 3]]) await click(page, cell);
    await type(page, "Control+z Control+z Control+z");
    await click(page, [3, 1]);
    const all = ["S../.X./X.D", "SXX/.../..D", "S../.X./..D", "S../.../..D"];
    assert.deepEqual(await listed(page), all);
    await press(page, "Recent");
    await page.locator("#recent-list button").nth(1).click();
    await click(page, [2, 3]);
    assert.deepEqual(new Set(await listed(page)), new Set([...all, "SXX/..X/..D"]));
  }, editing(OPEN)));

test("a slip that is undone, and a reload, make no second drawing", () =>
  visit(async (page) => {
    for (const cell of [[2, 2], [1, 2]]) await click(page, cell);
    await press(page, "Undo");
    await click(page, [1, 3]);
    await page.reload();
    await says(page, "verdict", "YES");
    await click(page, [2, 3]);
    assert.deepEqual(await listed(page), ["S.X/.XX/..D", "S../.../..D"]);
  }, editing(OPEN)));

test("Undo and Redo, to compare two states, add no row", () =>
  visit(async (page) => {
    for (const cell of [[2, 2], [1, 2]]) await click(page, cell);
    await type(page, "Control+z Control+y Control+z Control+y Control+z");
    await page.reload();
    await says(page, "verdict", "YES");
    await click(page, [1, 3]);
    assert.deepEqual(await listed(page), ["S.X/.X./..D", "S../.../..D"]);
  }, editing(OPEN)));

test("a designer who tries a drawing out goes on with the same row", () =>
  visit(async (page) => {
    await click(page, [2, 2]);
    await press(page, "Play");
    await says(page, "level-state", "several solutions");
    for (const name of ["More", "Edit this level"]) await press(page, name);
    await click(page, [1, 2]);
    assert.deepEqual(await listed(page), ["SX./.X./..D", "S../.../..D"]);
  }, editing(OPEN)));

test("Recent holds 100 different drawings, however often one is opened", () => {
  const rows = Array.from({ length: 100 }, (_, id) => ({ id, puzzle: JSON.stringify({ ...OPEN, steps: id }), marks: null, isSolved: false, when: 1 }));
  return visit(async (page) => {
    const count = async () => {
      await press(page, "Recent");
      return page.locator("#recent-list button").count();
    };
    assert.equal(await count(), 100);
    await press(page, "Close");
    await click(page, [2, 2]);
    assert.equal(await count(), 100);
    assert.match(await page.locator("#recent-list button").last().textContent(), /T = 98\b/);
  }, editing(OPEN, { prepare: `localStorage.setItem("tempter-2-recent", ${JSON.stringify(JSON.stringify(rows))})` }));
});

test("a game from Recent keeps its grade when its level is on the board already", () =>
  visit(async (page) => {
    await drag(page, [[1, 1], [1, 2]]);
    await says(page, "level-grade", "easy");
    for (const name of ["More", "Recent puzzles"]) await press(page, name);
    await page.locator("#recent-list button").click();
    await drag(page, [[1, 2], [1, 3]]);
    for (const name of ["More", "Recent puzzles"]) await press(page, name);
    await says(page, "recent-list", "easy, 2 of 8 steps");
  }, playing({ rows: ["S..", "...", "..D"], fill: true, fences: [[[1, 1], [2, 1]]] })));

test("a link reopens the furthest game, and Recent tells the games apart", () => {
  const level = { rows: ["S..", "...", "..D"], fill: true, fences: [[[1, 1], [2, 1]]] };
  return visit(async (first, newTab) => {
    const second = await newTab(playing(level).hash);
    await drag(first, [[1, 1], [1, 2]]);
    await drag(second, [[1, 1], [1, 3], [2, 3], [2, 1]]);
    await drag(first, [[1, 2], [2, 2]]);
    await says(first, "level-grade", "easy");
    await says(second, "level-grade", "easy");
    const third = await newTab(playing(level).hash);
    assert.equal((await linksOf(third)).split(" ").length, 5);
    for (const name of ["Restart", "More", "Recent puzzles"]) await press(third, name);
    for (const steps of [2, 5]) await says(third, "recent-list", `easy, ${steps} of 8 steps`);
  }, playing(level));
});

test("a wall that is taken off again gives its cell's fences back", () => {
  const fenced = { ...OPEN, fences: [[[1, 2], [2, 2]], [[2, 2], [2, 3]]] };
  return visit(async (page) => {
    for (const cell of [[2, 2], [2, 3], [2, 2], [2, 3]]) await tap(page, cell);
    assert.deepEqual(await puzzleOf(page), fenced);
  }, editing(fenced, PHONE));
});

test("Text keeps all of a level, and an edit takes away its grade and its solution", () => {
  const level = { rows: ["S..", "...", "..D"], fill: true, name: "Level 1: easy", notes: { grade: "easy", score: 8, solution: [[1, 1]], own: 5 } };
  return visit(async (page) => {
    assert.match(await saved(page, "Text"), /^rules: stroke\nname: "Level 1: easy"\n/);
    await choose(page, "Fence");
    await click(page, [1.4, 1]);
    const { name, notes } = await puzzleOf(page);
    assert.deepEqual([name, notes], ["Level 1", 5]);
  }, editing(level));
});

/** A drawing is finished when its tab is closed, or leaves it for a new one, for a smaller grid, or by two or more undos. */
for (const seed of [1, 2, 3]) {
  test(`no finished drawing leaves Recent, with seed ${seed}`, () =>
    visit(async (first, newTab) => {
      let state = seed;
      const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
      const [tabs, finished, done] = [[first, await newTab()], new Set(), []];
      // As a user's presses would be, without the wait for each button to stand still.
      const push = (page, id) => page.evaluate((id) => document.getElementById(id).click(), id);
      const finish = async (page) => {
        const { now } = await page.evaluate(() => JSON.parse(sessionStorage.getItem("tempter-2-tab")).drawings);
        if (now.isEdited) finished.add(await onBoard(page));
      };
      const edit = (page) => click(page, [1 + below(2), 1 + below(3)]);
      const acts = {
        edit,
        editAgain: edit,
        editTwice: (page) => edit(page).then(() => edit(page)),
        undo: (page) => push(page, "undo"),
        redo: (page) => push(page, "redo"),
        undoFar: async (page) => {
          await edit(page);
          await finish(page);
          for (let undos = 2 + below(4); undos > 0; undos--) await push(page, "undo");
        },
        new: (page) => finish(page).then(() => push(page, "new")),
        shrink: async (page) => {
          await resize(page, "Rows", 3);
          await edit(page);
          await finish(page);
          await resize(page, "Rows", 2);
        },
        reopen: async (page) => {
          await finish(page);
          await push(page, "recent-open");
          await page.locator("#recent-list button").nth(below(await page.locator("#recent-list button").count())).click();
        },
        reload: (page) => page.reload().then(() => page.locator("#board .frame").waitFor()),
        close: async (page) => {
          await finish(page);
          tabs[tabs.indexOf(page)] = await newTab();
          await page.close();
        },
      };
      for (let turn = 0; turn < 60; turn++) {
        const [tab, name] = [below(2), Object.keys(acts)[below(Object.keys(acts).length)]];
        done.push(`${name} in ${tab}`);
        await tabs[tab].bringToFront();
        await acts[name](tabs[tab]);
        const kept = await listed(tabs[tab]);
        assert.deepEqual([...finished].filter((it) => !kept.includes(it)), [], done.join(", "));
      }
      assert.ok(finished.size >= 8, `only ${finished.size} drawings were finished`);
    }, editing(OPEN)));
}
