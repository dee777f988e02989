// The main flows, in Firefox. Playwright drives only its own build of that, so these use Puppeteer.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import puppeteer from "puppeteer-core";
import { DESKTOP, editing, findBrowser, PATIENCE, playing, serve, type } from "./browser.js";

const executablePath = findBrowser("FIREFOX", "firefox", "firefox-esr");
const [{ url, close }, browser] = await Promise.all([serve(), puppeteer.launch({ browser: "firefox", executablePath, defaultViewport: DESKTOP.viewport })]);
after(() => browser.close().then(close));

async function visit(use, { hash = "" } = {}) {
  const context = await browser.createBrowserContext();
  const [page, faults] = [await context.newPage(), []];
  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", (error) => faults.push(error.message));
  await page.goto(url + hash);
  await page.waitForSelector(".frame");
  await use(page);
  assert.deepEqual(faults, []);
  await context.close();
}

const says = (page, id, text) => page.waitForFunction((id, text) => document.getElementById(id).textContent.includes(text), {}, id, text);

const press = (page, id) => page.locator(`#${id}`).click();

async function drag(page, cells) {
  for (const [index, [row, column]] of cells.entries()) {
    const onScreen = (picture, ...point) => new DOMPoint(...point).matrixTransform(picture.getScreenCTM()).toJSON();
    const { x, y } = await page.$eval("#picture", onScreen, 10 * column - 5, 10 * row - 5);
    await page.mouse.move(x, y);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

test("a maze is edited and answered, and is still there after a reload", () =>
  visit(async (page) => {
    await says(page, "verdict", "YES");
    await drag(page, [[2, 1], [2, 3]]);
    await says(page, "verdict", "NO");
    await page.reload();
    await says(page, "verdict", "NO");
    await press(page, "undo");
    await says(page, "lengths", "4…8even");
    await page.locator("summary").click();
    await page.type("#text", "1 3 2\nS.D");
    await press(page, "read");
    await says(page, "unique", "the only solution");
  }, editing({ rows: ["S..", "...", "..D"], steps: 4 })));

test("a line is drawn by mouse and by keys", () =>
  visit(async (page) => {
    await drag(page, [[1, 1], [1, 3], [2, 3]]);
    await type(page, "ArrowLeft ArrowLeft");
    await says(page, "board", "Solved!");
  }, playing({ rows: ["S..", "D.."], fill: true })));

for (const game of ["zip", "numbrix"]) {
  test(`a new ${game} is won with hints`, () =>
    visit(async (page) => {
      await press(page, "new-level-in-editor");
      await page.select("#game", game);
      for (const side of ["#level-rows", "#level-columns"]) await page.select(side, "4");
      await press(page, "design");
      await says(page, "level-grade", "easy");
      while (!(await page.$eval("#hint", (hint) => hint.disabled))) for (const id of ["hint", "hint-apply"]) await press(page, id);
      await says(page, "board", "Solved!");
    }));
}
