// Puzzles on their way into the page and out of it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { editing, linkTo, paste, press, puzzleOf, saved, says, start } from "./browser.js";

const { visit, stop } = await start();
after(stop);

const OPEN = { rows: ["S..", "...", "..D"], steps: 4 };
const TWO = "1 2 1\nSD\n1 3 2\nS.D\n";
const caseOf = (page) => page.locator("#case").inputValue();

test("files come in with the command's errors, and go out in each form", () =>
  visit(async (page) => {
    const sample = readFileSync(new URL("../../../models/sample.txt", import.meta.url), "utf8");
    await paste(page, "1 2 1\nSD\n1 3 2\nS?D\n");
    await says(page, "notice", "Case 2, line 4, column 2");
    await press(page, "Open the case before it");
    assert.deepEqual((await puzzleOf(page)).rows, ["SD"]);
    await page.getByLabel("Open a file").setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from(`\ufeff${sample}`, "utf16le") });
    await says(page, "verdict", "NO");
    await page.locator("#case").fill("2");
    await page.keyboard.press("Enter");
    await says(page, "verdict", "YES");
    assert.equal(await saved(page, "Text"), "3 4 5\nS.X.\n..X.\n...D\n");
    assert.match(await saved(page, "DIMACS"), /^c format: tempter-cnf 1\n.*\np cnf /s);
  }));

test("flags are named when they are used, and do not change the next text", () =>
  visit(async (page) => {
    await page.locator("summary").click();
    await page.getByLabel("--start").fill("1,2");
    await paste(page, "1 3 2\nS.D");
    await says(page, "notice", "Read with --start 1,2.");
    await paste(page, "1 4 3\nS..D");
    await says(page, "why", "exactly 3 steps");
  }));

test("a refused file leaves the open cases, and the Case field follows the board", () =>
  visit(async (page) => {
    await paste(page, TWO);
    await says(page, "case-count", "of 2");
    await page.locator("#case").fill("2");
    await page.keyboard.press("Enter");
    for (const [text, message] of [[`S${".".repeat(60)}D`, "tempter --svg"], [`${TWO}${TWO}1 1 ?`, "line 9"], ['{"rows": ["S.', "is missing"], ['{"edges": [[1, 2]]}', "no graphs"], ["adjacency: knight\nS..\n..D", "`adjacency`"]]) {
      await paste(page, text);
      await says(page, "notice", message);
      assert.deepEqual([await caseOf(page), await page.locator("#case-count").textContent()], ["2", "of 2"]);
    }
    await press(page, "Undo");
    assert.equal(await caseOf(page), "1");
    await paste(page, `Try this: https://example.org/tempter/${linkTo(OPEN)}.`);
    assert.deepEqual([await caseOf(page), await puzzleOf(page)], ["", OPEN]);
  }));

test("two files that are asked for together both come", () =>
  visit(async (page) => {
    const names = [];
    const both = page.waitForEvent("download", (download) => names.push(download.suggestedFilename()) === 2);
    await page.evaluate(() => ["svg", "json"].forEach((format) => document.querySelector(`[data-save=${format}]`).click()));
    await both;
    assert.deepEqual(names.sort(), ["maze.json", "maze.svg"]);
  }));

test("a saved SVG has the path on the screen, or the conflict's text", () =>
  visit(async (page) => {
    await says(page, "unique", "second path");
    const shown = await page.locator(".path.ahead").getAttribute("points");
    assert.ok((await saved(page, "SVG")).includes(`<polyline points="${shown}"`));
    await paste(page, "rules: numbrix\n2 . . .\n. 7 . .\n. . . 5");
    await says(page, "verdict", "NO");
    assert.match((await saved(page, "SVG")).replace(/<\/text>\s*<text[^>]*>/g, " "), /These clues cannot all hold/);
  }, editing({ rows: ["S.......", ...Array(6).fill("........"), ".......D"], steps: 40 })));

test("a link holds the whole puzzle, and its text stays text", () => {
  const name = "<img src=x onerror=alert(1)> é";
  const puzzle = { ...OPEN, order: [[2, 2]], name, notes: { by: "me" } };
  return visit(async (page) => {
    assert.equal(await page.locator("#name").textContent(), name);
    await press(page, "Link to edit");
    const { hash } = new URL(await page.getByLabel("Link to this puzzle").inputValue());
    await visit(async (other) => assert.deepEqual(await puzzleOf(other), puzzle), { hash });
  }, editing(puzzle));
});

test("a link of version 1 opens", () =>
  visit(async (page) => assert.deepEqual(await puzzleOf(page), { rows: ["S.D"], steps: 2 }), {
    hash: "#v=1&puzzle=eyJyb3dzIjpbIlMuRCJdLCJzdGVwcyI6Mn0",
  }));

const broken = [
  ["#v=1&puzzle=%%%", "It holds no puzzle"],
  ["#v=9&puzzle=e30", "a later version"],
  [linkTo(OPEN).slice(0, -28), "It is damaged or cut short"],
  [linkTo({ rows: [".".repeat(99)] }), "the page draws up to"],
];
for (const [hash, why] of broken) {
  test(`the broken link ${hash.slice(0, 24)} gives a plain message over the example`, () =>
    visit(async (page) => {
      await says(page, "notice", why);
      await says(page, "verdict", "YES");
    }, { hash }));
}
