// Playing levels, by finger and by keyboard.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { load } from "../../../target/web/tempter.js";
import { control, linksOf, phone, PHONE, playing, press, puzzleOf, says, start, swipe, tap, type } from "./browser.js";

const { visit, stop } = await start();
after(stop);

const tempter = await load();
const design = (game, grade, side = 6) => JSON.parse(tempter.design({ game, grade, rows: side, columns: side, seed: 5 }));
const [ZIP, NUMBRIX] = [design("zip", "hard"), design("numbrix", "easy", 9)];
const FIELD = { rows: ["S...", "....", "....", "D..."], fill: true };

const arrow = ([row, column], [toRow, toColumn]) => (toRow < row ? "ArrowUp" : toRow > row ? "ArrowDown" : toColumn < column ? "ArrowLeft" : "ArrowRight");

async function playByKeys(page, level, path) {
  while ((await page.evaluate(() => document.activeElement.id)) !== "board") await page.keyboard.press("Tab");
  const given = level.at?.map(([second]) => second);
  if (given) await type(page, [...Array(path[0][0] - 1).fill("ArrowDown"), ...Array(path[0][1] - 1).fill("ArrowRight"), "Shift"].join(" "));
  for (const [second, cell] of path.entries()) {
    if (second > 0) await page.keyboard.press(arrow(path[second - 1], cell));
    if (given && !given.includes(second)) await page.keyboard.type(String(second + 1));
  }
}

/** A Numbrix is drawn from its lowest number: upwards, and then downwards. */
async function playByTouch(page, level, path) {
  const first = level.at?.[0][0] ?? 0;
  await swipe(page, path.slice(first));
  if (first > 0) await swipe(page, path.slice(0, first + 1).reverse());
}

for (const game of ["zip", "numbrix", "stroke"]) {
  for (const grade of ["easy", "medium", "hard"]) {
    const level = design(game, grade);
    for (const play of [playByTouch, playByKeys]) {
      test(`a ${grade} ${game} is won with ${play.name}`, () =>
        visit(async (page) => {
          await says(page, "level-grade", grade);
          await play(page, level, tempter.grade(level).path);
          await says(page, "board", "Solved!");
        }, playing(level, PHONE)));
    }
  }

  test(`hints alone win a hard ${game}`, () =>
    visit(async (page) => {
      while (await control(page, "Hint").isEnabled()) {
        await control(page, "Hint").tap();
        await control(page, "Apply").tap();
      }
      await says(page, "board", "Solved!");
    }, playing(design(game, "hard"), PHONE)));
}

for (const device of [PHONE, phone(320, 568), phone(720, 390), phone(568, 320)]) {
  for (const level of [ZIP, NUMBRIX]) {
    const { width, height } = device.viewport;
    test(`the whole screen of a ${tempter.view(level).game} fits ${width}x${height}, with a hint too`, () =>
      visit(async (page) => {
        const isInView = (element) => {
          const { left, top, right, bottom } = element.getBoundingClientRect();
          return left >= 0 && top >= 0 && right <= innerWidth && bottom <= innerHeight && element.scrollHeight <= element.clientHeight + 1;
        };
        for (const name of ["Hint", "Close"]) {
          for (const part of await page.locator("#board, #rules, #say, button:visible").all()) assert.ok(await part.evaluate(isInView), String(part));
          await control(page, name).tap();
          await control(page, name).waitFor({ state: "hidden" });
        }
        assert.ok((await page.locator(".frame").boundingBox()).width >= 230);
        assert.doesNotMatch(await page.locator("body").innerText(), /dog/);
      }, playing(level, device)));
  }
}

test("the line grows from its tip, shortens backwards, and is cut by a tap", () =>
  visit(async (page) => {
    await swipe(page, [[1, 1], [1, 4], [2, 4], [1, 4], [1, 3], [2, 3], [2, 2], [1, 2]]);
    assert.equal(await linksOf(page), "11-12 12-13 13-23 22-23");
    await tap(page, [1, 2]);
    assert.equal(await linksOf(page), "11-12");
    await swipe(page, [[3, 2], [3, 4]]);
    await swipe(page, [[1, 2], [3, 2]]);
    assert.equal(await linksOf(page), "11-12 12-22 22-32 32-33 33-34");
    await tap(page, [4, 4]);
    await swipe(page, [[2, 2], [2, 1]]);
    assert.equal(await linksOf(page), "11-12 12-22 21-22");
  }, playing(FIELD, PHONE)));

test("a drag follows a piece that the line has joined, goes back round a corner, and does not enter the start", () =>
  visit(async (page) => {
    await swipe(page, [[1, 2], [1, 3], [3, 3]]);
    await swipe(page, [[1, 1], [1, 2]]);
    await swipe(page, [[1, 2], [1, 3]]);
    await swipe(page, [[3, 1], [1, 1]]);
    assert.equal(await linksOf(page), "11-12 12-13 13-23 21-31 23-33");
    await swipe(page, [[3, 3], [2, 3], [1.6, 2.6], [1.3, 2.25], [1, 1.8], [1, 1]]);
    assert.equal(await linksOf(page), "21-31");
  }, playing(FIELD, PHONE)));

test("a message that goes does not move the board under a drag", () =>
  visit(async (page) => {
    for (const name of ["More", "Copy link"]) await press(page, name);
    await says(page, "notice", "link");
    await swipe(page, [1, 2, 3, 4, 5].map((column) => [5, column]));
    assert.deepEqual([await linksOf(page), await page.locator("#notice").textContent()], ["51-52 52-53 53-54 54-55", ""]);
  }, playing({ rows: ["S........", ...Array(8).fill(".........")], fill: true }, PHONE)));

test("keys work after a button", () =>
  visit(async (page) => {
    for (const name of ["Hint", "Apply"]) await press(page, name);
    await type(page, "h");
    await control(page, "Apply").waitFor();
  }, playing(ZIP)));

test("a finger that strays into the next row, or outside the frame, draws the line that was meant", () =>
  visit(async (page) => {
    await swipe(page, [[1, 1], [1.56, 2], [1, 2.4], [0.4, 3], [0.4, 4.6], [2, 4.6], [3, 4]]);
    assert.equal(await linksOf(page), "11-12 12-13 13-14 14-24 24-34");
  }, playing(FIELD, PHONE)));

test("a broken rule shows at once, and a full line that is wrong says why", () =>
  visit(async (page) => {
    await swipe(page, [[1, 1], [1, 3], [2, 3], [2, 1], [3, 1], [3, 3]]);
    await says(page, "level-state", "The path leads from 1 to 3, but 2 comes next.");
    assert.notEqual(await page.locator(".fault").getAttribute("d"), "");
  }, playing({ rows: ["S..", "...", "..D"], fill: true, order: [[1, 1], [2, 1], [1, 3], [3, 3]] }, PHONE)));

test("a supposition is drawn step by step, in short sentences without coordinates", () =>
  visit(async (page) => {
    let [marks, hint] = [[], undefined];
    while (!(hint = tempter.hint(ZIP, { marks })).steps.some(({ role }) => role === "supposition")) marks = [...marks, ...hint.adds];
    while (marks.length > (await linksOf(page)).split("-").length - 1) for (const name of ["Hint", "Apply"]) await press(page, name);
    await press(page, "Hint");
    const seen = [];
    do {
      const caption = await page.locator("[data-state=hint] #level-state").textContent();
      assert.ok(caption.length < 120 && !/r\dc\d/.test(caption), caption);
      seen.push(`${caption} ${await page.locator(".supposed").count()}`);
    } while ((await control(page, "Next").isEnabled()) && (await press(page, "Next"), true));
    assert.match(seen.join("\n"), /Suppose .* 1\n(.*\n)*.*But then .* [1-9]\d*\n.*So .* 0/);
  }, playing(ZIP, PHONE)));

test("a hint points out a mistake first, and takes it away", () =>
  visit(async (page) => {
    await page.locator("#board").focus();
    await type(page, "ArrowDown h");
    await says(page, "level-state", "This line is wrong");
    await type(page, "h");
    assert.equal(await linksOf(page), "");
  }, playing({ rows: ["S.", "D."], fill: true })));

for (const end of ["", ".", ")", "%29."]) {
  test(`a link that ends in "&play${end}" shows the solution only when that is confirmed`, () =>
    visit(async (page) => {
      for (const name of ["More", "Edit this level", "Cancel", "More", "Show the solution", "Cancel"]) await press(page, name);
      assert.equal(await page.locator("polyline:not([points=''])").count(), 0);
      for (const name of ["More", "Show the solution", "Show it"]) await press(page, name);
      assert.equal((await page.locator(".path.other").getAttribute("points")).split(" ").length, 36);
    }, { hash: playing(ZIP).hash + end }));
}

const offered = (page, side) => page.getByLabel(side).locator("option").allTextContents();

test("New level offers a symmetric one-stroke only in sizes that are found, and gives the board the focus", () =>
  visit(async (page) => {
    await press(page, "New level");
    await page.locator("#game").selectOption("stroke");
    await page.locator("#grade").selectOption("medium");
    await page.getByLabel("Height").selectOption("5");
    await page.getByLabel("Symmetric").check();
    assert.deepEqual([await offered(page, "Height"), await offered(page, "Width")], [["7", "9"], ["8", "9", "10"]]);
    await page.locator("#grade").selectOption("easy");
    await press(page, "Make it");
    await says(page, "name", "One stroke · 5x6");
    assert.equal(await page.evaluate(() => document.activeElement.id), "board");
  }, playing(ZIP)));

test("New level says what to try after a failure, all of it on the smallest screen", () =>
  visit(async (page) => {
    await press(page, "New level");
    await page.locator("#game").selectOption("stroke");
    await page.getByLabel("Symmetric").check();
    // No size on offer fails, so the test adds one.
    await page.getByLabel("Height").evaluate((field) => field.replaceChildren(new Option("6")));
    await press(page, "Make it");
    await says(page, "level-fault", "needs an odd number of rows or of columns. Try another size or grade, or no symmetry.");
    const [fault, news, box] = await Promise.all(["#level-fault", "#level-news", "#levels"].map((id) => page.locator(id).boundingBox()));
    const foot = ({ y, height }) => Math.round(y + height);
    assert.ok(foot(fault) <= Math.min(foot(news), foot(box), 568));
  }, playing(ZIP, phone(320, 568))));

test("the line is drawn over a hint's tint, so a loop that closes is seen", () =>
  visit(async (page) => {
    await says(page, "level-grade", "hard");
    do {
      for (const name of (await control(page, "Hint").isVisible()) ? ["Hint"] : (await control(page, "Next").isEnabled()) ? ["Next"] : ["Apply", "Hint"]) await press(page, name);
    } while (!/loop closes/.test(await page.locator("[data-state=hint] #level-state").textContent()));
    const layers = await page.locator("#under > path:not([d=''])").evaluateAll((all) => all.map((it) => it.classList[0]));
    assert.match(layers.join(" "), /^visited (fault|grounds)( path)+$/);
    assert.ok(await page.locator("#cursor").isHidden());
  }, playing(design("stroke", "hard"), PHONE)));

test("Remove takes the line back to its first wrong link, and every other wrong mark away", () =>
  visit(async (page) => {
    await swipe(page, [[2, 3], [3, 3]]);
    await swipe(page, [[1, 1], [1, 2], [2, 2], [2, 1], [3, 1]]);
    await control(page, "Hint").tap();
    await says(page, "level-state", "The other red marks go with it.");
    assert.equal(await page.locator(".going").count(), 4);
    await control(page, "Remove").tap();
    assert.equal(await linksOf(page), "11-12");
    await press(page, "Undo");
    assert.equal(await linksOf(page), "11-12 12-22 21-22 21-31 23-33");
  }, playing({ rows: ["S...", "....", "...D"], fill: true, order: [[1, 1], [1, 4], [2, 4], [2, 3], [2, 1], [3, 1], [3, 4]] }, PHONE)));

test("the tip shows around a number, and the cursor has not a hint's colour", () =>
  visit(async (page) => {
    const stroke = (selector) => page.locator(selector).first().evaluate((it) => getComputedStyle(it).stroke);
    const [tip, start] = [await page.locator(".tip").boundingBox(), await page.locator(".start").boundingBox()];
    assert.ok(tip.width > 1.2 * start.width);
    await type(page, "Space");
    const cursor = await stroke("#cursor");
    await type(page, "h");
    assert.ok(!["none", await stroke(".told")].includes(cursor));
  }, playing(ZIP, PHONE)));

test("a level that is cancelled never comes", () =>
  visit(async (page) => {
    await press(page, "New level");
    const closed = new Promise((resolve) => page.workers().forEach((worker) => worker.on("close", resolve)));
    await page.locator("#levels").evaluate((dialog) => dialog.querySelectorAll("button").forEach((button) => button.click()));
    await closed;
    assert.deepEqual(await puzzleOf(page), ZIP);
  }, playing(ZIP)));
