// For the benchmark: how many milliseconds the page takes to show what the user does, as JSON.

import { load } from "../../../target/web/tempter.js";
import { control, editing, PHONE, playing, pointOf, says, start, swipe } from "./browser.js";

const EDITS = 40;
/** A quick hand's pause between two edits, so that an edit may have earlier work to cancel. */
const PAUSE = 200;

/** From the next release of a button to the first frame in which `selector` matches. */
function timeUntil(selector) {
  window.elapsed = new Promise((resolve) => {
    const wait = (event) => {
      const look = () => (document.querySelector(selector) ? resolve(performance.now() - event.timeStamp) : requestAnimationFrame(look));
      requestAnimationFrame(look);
    };
    addEventListener("pointerup", wait, { once: true });
  });
}

/** The page draws within the event of a move. This is the time of that, with the layout. */
function timeMoves() {
  let began;
  window.moves = [];
  addEventListener("pointermove", () => (began = performance.now()), { capture: true });
  addEventListener("pointermove", () => window.moves.push(document.body.offsetHeight && performance.now() - began));
}

const open = (side) => ({
  rows: Array.from({ length: side }, (_, row) => (row === 0 ? "S" : ".") + ".".repeat(side - 2) + (row === side - 1 ? "D" : ".")),
  steps: 2 * Math.floor(0.4 * side * side),
});

const [{ visit, stop }, tempter, results] = [await start(), await load(), {}];

for (const side of [6, 20]) {
  const times = (results[`an edit's answer, ${side}x${side}`] = []);
  await visit(async (page) => {
    await says(page, "verdict", "YES");
    let [seed, cell] = [1, undefined];
    for (let edit = 0; edit < EDITS; edit++) {
      // Scattered walls, away from the ends. On the small maze each is taken down again.
      seed = (seed * 48271) % 2147483647;
      if (side > 6 || edit % 2 === 0) cell = [2 + (seed % (side - 2)), 1 + (Math.floor(seed / side) % side)];
      await page.waitForTimeout(PAUSE);
      await page.evaluate(timeUntil, "#verdict:not([data-answer=''])");
      await page.mouse.click(...(await pointOf(page, cell)));
      times.push(await page.evaluate(() => window.elapsed));
    }
  }, editing(open(side)));
}

async function timeDrag(name, cells, options) {
  await visit(async (page) => {
    await page.waitForTimeout(10 * PAUSE);
    await page.evaluate(timeMoves);
    await swipe(page, cells);
    results[name] = await page.evaluate(() => window.moves);
  }, options);
}

await timeDrag("a step of a drag, 50x50", Array.from({ length: 50 }, (_, index) => [25, index + 1]), editing(open(50), PHONE));

for (const [game, side] of [["zip", 7], ["numbrix", 9], ["stroke", 8]]) {
  const level = JSON.parse(tempter.design({ game, grade: "hard", rows: side, columns: side, seed: 1 }));
  await timeDrag(`a move, ${game} ${side}x${side}`, tempter.grade(level).path.slice(level.at?.[0][0]), playing(level, PHONE));
  const times = (results[`a hint, hard ${game} ${side}x${side}`] = []);
  await visit(async (page) => {
    await says(page, "level-grade", "hard");
    while (await control(page, "Hint").isEnabled()) {
      await page.evaluate(timeUntil, "[data-state=hint]");
      await control(page, "Hint").tap();
      times.push(await page.evaluate(() => window.elapsed));
      await control(page, "Apply").tap();
    }
  }, playing(level, PHONE));
}
await stop();
console.log(JSON.stringify(results));
