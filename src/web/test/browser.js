// The built site in Chromium, served from a folder that is not the root.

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
const PATIENCE = 20_000;

export const DESKTOP = { viewport: { width: 1200, height: 860 } };
export const PHONE = { viewport: { width: 375, height: 760 }, hasTouch: true, isMobile: true };

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  return process.env.CHROMIUM ?? onPath.find(existsSync) ?? assert.fail("put chromium on PATH, or set CHROMIUM");
}

export async function start() {
  const server = createServer((request, response) => {
    const name = new URL(request.url, "http://localhost").pathname.replace(FOLDER, "") || "index.html";
    readFile(new URL(`./${name}`, SITE)).then(
      (bytes) => response.writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" }).end(bytes),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const url = `http://127.0.0.1:${server.address().port}${FOLDER}`;
  const browser = await chromium.launch({ executablePath: findChromium() });

  /** Runs `use` on a fresh page, which must log no error and ask nothing of any other site. */
  async function visit(use, { hash = "", ...device } = {}) {
    const context = await browser.newContext({ ...DESKTOP, ...device });
    const [page, faults] = [await context.newPage(), []];
    page.setDefaultTimeout(PATIENCE);
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => request.url().replace(/^blob:/, "").startsWith(new URL(url).origin) || faults.push(request.url()));
    await page.goto(url + hash);
    await page.locator(".frame").waitFor();
    await use(page);
    assert.deepEqual(faults, []);
    await context.close();
  }
  return { visit, stop: () => browser.close().then(() => server.close()) };
}

/** Where on the screen a cell's middle is. Fractions give points between cells. */
export function pointOf(page, [row, column]) {
  return page.locator("#board").evaluate((board, point) => {
    board.scrollIntoView({ block: "nearest" });
    const { x, y } = new DOMPoint(...point).matrixTransform(board.getScreenCTM());
    return [x, y];
  }, [10 * column - 5, 10 * row - 5]);
}

export const click = async (page, cell) => page.mouse.click(...(await pointOf(page, cell)));

export async function drag(page, [first, ...rest]) {
  await page.mouse.move(...(await pointOf(page, first)));
  await page.mouse.down();
  for (const cell of rest) await page.mouse.move(...(await pointOf(page, cell)));
  await page.mouse.up();
}

/** Waits until the element has this text. */
export const says = (page, id, text) => page.locator(`#${id}`, { hasText: text }).waitFor();

export const linkTo = (puzzle) => `#v=1&puzzle=${Buffer.from(JSON.stringify(puzzle)).toString("base64url")}`;

export async function saved(page, format) {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: format, exact: true }).click();
  return readFile(await (await download).path(), "utf8");
}
