// For the benchmark: the milliseconds from an edit to its answer on the screen, as JSON.

import { linkTo, pointOf, says, start } from "./browser.js";

const EDITS = 40;
/** A quick hand's pause between two edits, so that an edit may have earlier work to cancel. */
const PAUSE = 200;

function timeTheNextEdit() {
  window.elapsed = new Promise((resolve) => {
    const wait = (event) => {
      const look = () => (document.getElementById("verdict").dataset.answer ? resolve(performance.now() - event.timeStamp) : requestAnimationFrame(look));
      requestAnimationFrame(look);
    };
    addEventListener("pointerdown", wait, { once: true });
  });
}

const { visit, stop } = await start();
const results = {};
for (const side of [6, 20]) {
  const rows = Array.from({ length: side }, (_, row) => (row === 0 ? "S" : ".") + ".".repeat(side - 2) + (row === side - 1 ? "D" : "."));
  const times = (results[side] = []);
  await visit(async (page) => {
    await says(page, "verdict", "YES");
    let [seed, cell] = [1, undefined];
    for (let edit = 0; edit < EDITS; edit++) {
      // Scattered walls, away from the ends. On the small maze each is taken down again.
      seed = (seed * 48271) % 2147483647;
      if (side > 6 || edit % 2 === 0) cell = [2 + (seed % (side - 2)), 1 + (Math.floor(seed / side) % side)];
      await page.waitForTimeout(PAUSE);
      await page.evaluate(timeTheNextEdit);
      await page.mouse.click(...(await pointOf(page, cell)));
      times.push(await page.evaluate(() => window.elapsed));
    }
  }, { hash: linkTo({ rows, steps: 2 * Math.floor(0.4 * side * side) }) });
}
await stop();
console.log(JSON.stringify(results));
