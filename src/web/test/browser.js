// The built site in a browser, served from a folder that is not the root.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { chromium } from "playwright-core";

const SITE = new URL("../../../target/web/", import.meta.url);
const FOLDER = "/some/folder/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };

/** Milliseconds. It only ends the wait for what will not come. */
export const PATIENCE = 20_000;

export const DESKTOP = { viewport: { width: 1200, height: 860 } };
export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
export const PHONE = phone(390, 720);

export function findBrowser(variable, ...names) {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return process.env[variable] ?? onPath.find(existsSync) ?? assert.fail(`put ${names[0]} on PATH, or set ${variable}`);
}

export const launchChromium = () => chromium.launch({ executablePath: findBrowser("CHROMIUM", "chromium") });

export async function serve(site = SITE) {
  const server = createServer((request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.replace(FOLDER, "") || "index.html";
    const headers = { "content-type": TYPES[extname(name)] ?? "application/octet-stream", "cache-control": "no-store" };
    readFile(new URL(`./${name}`, site)).then(
      (bytes) => response.writeHead(200, headers).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { url: `http://127.0.0.1:${server.address().port}${FOLDER}`, close: () => server.close().closeAllConnections() };
}

export async function start() {
  const [{ url, close }, browser] = await Promise.all([serve(), launchChromium()]);

  /**
   * Runs `use` on a fresh page, which must log no error and ask nothing of any other site. `use` also gets a
   * function that opens another tab. `prepare` runs in each tab before the page does.
   */
  async function visit(use, { hash = "", prepare, ...device } = {}) {
    const [context, faults] = [await browser.newContext({ ...DESKTOP, ...device }), []];
    context.setDefaultTimeout(PATIENCE);
    if (prepare) await context.addInitScript(prepare);
    const newTab = async (hash = "") => {
      const page = await context.newPage();
      page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("request", (request) => request.url().replace(/^blob:/, "").startsWith(new URL(url).origin) || faults.push(request.url()));
      await page.goto(url + hash);
      await page.locator(".frame").waitFor();
      return page;
    };
    try {
      await use(await newTab(hash), newTab);
      assert.deepEqual(faults, []);
    } finally {
      await context.close();
    }
  }
  return { visit, close, stop: () => browser.close().then(close) };
}

/** Where on the screen a cell's middle is. Fractions give points between cells. */
export function pointOf(page, [row, column]) {
  return page.locator("#board").evaluate((board, point) => {
    board.scrollIntoView({ block: "nearest" });
    const { x, y } = new DOMPoint(...point).matrixTransform(board.firstElementChild.getScreenCTM());
    return [x, y];
  }, [10 * column - 5, 10 * row - 5]);
}

export const click = async (page, cell) => page.mouse.click(...(await pointOf(page, cell)));

export const tap = async (page, cell) => page.touchscreen.tap(...(await pointOf(page, cell)));

export async function drag(page, [first, ...rest]) {
  await page.mouse.move(...(await pointOf(page, first)));
  await page.mouse.down();
  for (const cell of rest) await page.mouse.move(...(await pointOf(page, cell)));
  await page.mouse.up();
}

/** Moves fingers over the screen. Each frame has a point for every finger that is down. */
export async function touch(page, frames) {
  const devtools = await page.context().newCDPSession(page);
  let down = 0;
  for (const points of [...frames, []]) {
    const type = points.length === 0 ? "touchEnd" : points.length > down ? "touchStart" : "touchMove";
    await devtools.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    down = points.length;
  }
  await devtools.detach();
}

export async function swipe(page, cells) {
  const frames = [];
  for (const cell of cells) frames.push([await pointOf(page, cell)]);
  await touch(page, frames);
}

export async function type(page, keys) {
  for (const key of keys.split(" ")) await page.keyboard.press(key);
}

export const control = (page, name) => page.getByRole("button", { name, exact: true });

export const press = (page, name) => control(page, name).click();

export const choose = (page, name) => page.locator(".choices label", { hasText: name }).click();

export async function paste(page, text) {
  await page.locator("details").evaluate((details) => (details.open = true));
  await page.getByLabel("Text to open").fill(text);
  await press(page, "Open the text");
}

/** Waits until the element has this text. */
export const says = (page, id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();

export const linkTo = (puzzle) => `#v=1&puzzle=${Buffer.from(JSON.stringify(puzzle)).toString("base64url")}`;

export const editing = (puzzle, device) => ({ hash: linkTo(puzzle), ...device });

export const playing = (puzzle, device) => ({ hash: `${linkTo(puzzle)}&play`, ...device });

export async function saved(page, format) {
  const download = page.waitForEvent("download");
  await press(page, format);
  return readFile(await (await download).path(), "utf8");
}

/** The puzzle on the board, as the page saves it. */
export async function puzzleOf(page) {
  if (await control(page, "More").isVisible()) await press(page, "More");
  return JSON.parse(await saved(page, "JSON"));
}

/** The links that are drawn, each as its two cells, such as `11-12`. */
export async function linksOf(page) {
  const outline = await page.locator("#under path.path:not(.told)").getAttribute("d");
  const cell = (point) => point.split(",").reverse().map((unit) => (Number(unit) + 5) / 10).join("");
  return outline.split("M").slice(1).map((link) => link.split("L").map(cell).join("-")).join(" ");
}

export const numbersOf = async (page) => (await page.locator(".pencil").allTextContents()).join(" ");
