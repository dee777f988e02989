// The page loses nothing: over tabs, reloads, releases, full storage and a lost network.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { click, control, drag, editing, linksOf, linkTo, numbersOf, paste, playing, press, puzzleOf, says, start, type } from "./browser.js";

const { visit, stop } = await start();
after(stop);

const OPEN = { rows: ["S..", "...", "..D"], steps: 4 };
const LEVEL = { rows: ["S..", "...", "..D"], fill: true, fences: [[[1, 1], [2, 1]]] };

test("each tab keeps its own, and what closed tabs drew is in the list", () =>
  visit(async (first, newTab) => {
    const second = await newTab();
    await click(second, [1, 2]);
    await first.reload();
    assert.deepEqual(await puzzleOf(first), OPEN);
    await click(first, [2, 1]);
    await click(first, [2, 2]);
    await Promise.all([first.close(), second.close()]);
    const page = await newTab();
    const drawings = [];
    for (const index of [0, 1]) {
      await press(page, "Recent");
      await page.locator("#recent-list button").nth(index).click();
      drawings.push((await puzzleOf(page)).rows.join("/"));
    }
    assert.deepEqual(drawings, ["S../XX./..D", "SX./.../..D"]);
  }, editing(OPEN)));

test("a level's progress comes back with its link, and Undo stops at its start", () =>
  visit(async (page, newTab) => {
    assert.ok(await control(page, "Undo").isDisabled());
    await drag(page, [[1, 1], [1, 3]]);
    const other = await newTab(linkTo(OPEN));
    await other.evaluate((hash) => (location.hash = hash), playing(LEVEL).hash);
    await control(other, "Hint").waitFor();
    assert.equal(await linksOf(other), "11-12 12-13");
    await type(page, "Control+z Control+z Control+z");
    assert.deepEqual([await linksOf(page), await puzzleOf(page)], ["", LEVEL]);
  }, playing(LEVEL)));

test("two tabs on one level both keep their progress, and cases that are only viewed are not listed", () =>
  visit(async (first, newTab) => {
    const page = await newTab(playing(LEVEL).hash);
    await drag(first, [[1, 1], [1, 3]]);
    await drag(page, [[3, 1], [3, 2]]);
    for (const name of ["More", "Back to the editor"]) await press(page, name);
    await paste(page, "1 2 1\nSD\n1 3 2\nS.D\n1 4 3\nS..D\n");
    await says(page, "case-count", "of 3");
    await page.locator("#case").focus();
    await type(page, "ArrowUp ArrowUp");
    await press(page, "Recent");
    assert.equal(await page.locator("#recent-list button").count(), 3);
    await page.locator("#recent-list button").last().click();
    assert.equal(await linksOf(page), "11-12 12-13");
  }, playing(LEVEL)));

test("a change of mode is no step of Undo", () =>
  visit(async (page) => {
    await click(page, [2, 2]);
    for (const name of ["Play", "More", "Edit this level"]) await press(page, name);
    if (await control(page, "Show it").isVisible()) await press(page, "Show it");
    await press(page, "Undo");
    assert.deepEqual(await puzzleOf(page), OPEN);
  }, editing(OPEN)));

test("what version 1 stored opens whole", () => {
  const numbrix = JSON.stringify({ rows: ["...", "...", "..."], fill: true, at: [[0, 1, 1], [4, 2, 2], [6, 3, 1]] });
  const cases = ['{"rows":["SD"],"steps":1}', '{"rows":["S.D"],"steps":2}'];
  const state = (puzzle, isPlaying, links = [], numbers = {}) => ({ puzzle, isPlaying, links, numbers });
  const past = [...cases.map((it) => state(it, false)), state(numbrix, true), state(numbrix, true, ["r3c2-r3c3"])];
  const history = { past, now: state(numbrix, true, ["r3c2-r3c3"], { r1c2: 2 }), future: [] };
  const stored = { history, cases, case: "2", limit: "7", game: "stroke", "level-rows": "8", text: "S.D" };
  const prepare = `for (const [key, value] of Object.entries(${JSON.stringify(stored)})) localStorage.setItem("tempter-1-" + key, JSON.stringify(value))`;
  return visit(async (page) => {
    assert.deepEqual([await linksOf(page), await numbersOf(page)], ["11-12 32-33", "2"]);
    await press(page, "Undo");
    assert.equal(await linksOf(page), "32-33");
    for (const name of ["New level", "Cancel", "More", "Back to the editor"]) await press(page, name);
    const values = await page.locator("#limit, #text, #game, #level-rows").evaluateAll((all) => all.map((it) => it.value));
    assert.deepEqual([values, await page.locator("#case-count").textContent()], [["7", "S.D", "stroke", "8"], "of 2"]);
    await press(page, "Undo");
    assert.deepEqual((await puzzleOf(page)).rows, ["SD"]);
  }, { prepare });
});

test("what the first release of version 2 stored opens whole, and an edit destroys none of it", () => {
  const [drawn, level] = [JSON.stringify({ ...OPEN, rows: ["S..", ".X.", "..D"] }), JSON.stringify(LEVEL)];
  const marks = ["r1c1-r1c2", "r1c2-r1c3"];
  const drawings = { past: [{ puzzle: JSON.stringify(OPEN), id: 0.5 }], now: { puzzle: drawn, id: 0.5 }, future: [] };
  const stored = {
    tab: { drawings, level: { puzzle: level, marks: { past: [[marks[0]]], now: marks, future: [] } } },
    recent: [{ puzzle: level, marks, isSolved: false, when: 2 }, { puzzle: drawn, marks: null, isSolved: false, when: 1 }],
  };
  const prepare = `for (const [key, value] of Object.entries(${JSON.stringify(stored)})) localStorage.setItem("tempter-2-" + key, JSON.stringify(value))`;
  return visit(async (page) => {
    assert.equal(await linksOf(page), "11-12 12-13");
    await press(page, "Undo");
    assert.equal(await linksOf(page), "11-12");
    for (const name of ["More", "Back to the editor", "Undo"]) await press(page, name);
    await click(page, [1, 2]);
    await press(page, "Recent");
    await says(page, "recent-list", "2 of 8 steps");
    await page.locator("#recent-list button").last().click();
    assert.deepEqual(await puzzleOf(page), JSON.parse(drawn));
  }, { prepare });
});

test("full storage is said, and leaves no case number that is out of range", () =>
  visit(async (page) => {
    await paste(page, "1 2 1\nSD\n1 3 2\nS.D\n");
    await says(page, "case-count", "of 2");
    await page.evaluate(() => {
      for (const area of [localStorage, sessionStorage]) {
        for (let size = 2 ** 22; size > 4000; size /= 2) try { area.setItem(`filler ${size}`, "x".repeat(size)); } catch { /* A smaller one may fit. */ }
      }
    });
    await page.getByLabel("Open a file").setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("1 4 3\nS..D\n".repeat(700)) });
    await says(page, "notice", "storage is full");
    await page.locator("#case").fill("700");
    await page.keyboard.press("Enter");
    await page.reload();
    await says(page, "why", "exactly 3 steps");
    assert.equal(await page.locator("#case").inputValue(), "");
  }));

test("once it is loaded, the page needs no server", async () => {
  const own = await start();
  await own.visit(async (page) => {
    await says(page, "verdict", "YES");
    own.close();
    // Each edit ends the worker that the one before has set to work.
    await page.evaluate(() => [1, 2, 3, 4, 5].forEach(() => document.getElementById("more").click()));
    await says(page, "why", "T = 9");
    for (const name of ["Play a new level", "Make it", "Hint", "Apply"]) await press(page, name);
    assert.notEqual(await linksOf(page), "");
  }, editing(OPEN)).finally(own.stop);
});
