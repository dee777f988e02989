// The npm package: packed, installed in an empty folder, and bundled.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launchChromium, PATIENCE, serve } from "./browser.js";

const ROOT = fileURLToPath(new URL("../../../", import.meta.url));
const away = mkdtempSync(join(tmpdir(), "tempter-"));
after(() => rmSync(away, { recursive: true }));

const run = (program, ...args) => execFileSync(program, args, { cwd: away, encoding: "utf8" });
const tool = (name) => join(ROOT, "src/web/node_modules/.bin", name);

const [packed] = Object.values(JSON.parse(run("npm", "pack", "--json", join(ROOT, "target/web"))));
writeFileSync(join(away, "package.json"), '{"type": "module"}');
run("npm", "install", "--offline", "--no-audit", "--no-fund", `./${packed.filename}`);
const [, example, printed] = /```js\n(.*?)```.*?```text\n(.*?)```/s.exec(readFileSync(join(away, "node_modules/tempter/README.md"), "utf8"));
writeFileSync(join(away, "app.js"), example);

test("it has the crate's version, and none of the page's files", () => {
  assert.ok(readFileSync(join(ROOT, "Cargo.toml"), "utf8").includes(`\nversion = "${packed.version}"`));
  assert.deepEqual(packed.files.filter(({ path }) => /^page|html$|css$/.test(path)), []);
});

test("the example of its README runs under node, and its types need neither the DOM's nor node's", () => {
  assert.equal(run(process.execPath, "app.js"), printed);
  writeFileSync(join(away, "typed.ts"), 'import { load, type Count } from "tempter";\nexport const count: Count = (await load()).count("1 2 1\\nSD");');
  run(tool("tsc"), "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022", "--lib", "es2022", "typed.ts");
});

test("the example runs in a browser after esbuild", async () => {
  const out = join(away, "out");
  mkdirSync(out);
  writeFileSync(join(out, "app.js"), run(tool("esbuild"), "app.js", "--bundle", "--format=esm"));
  cpSync(join(away, "node_modules/tempter/wasm"), join(out, "wasm"), { recursive: true });
  writeFileSync(join(out, "index.html"), '<link rel="icon" href="data:,"><script type="module" src="app.js"></script>');
  const [{ url, close }, browser, lines] = [await serve(pathToFileURL(`${out}/`)), await launchChromium(), []];
  try {
    const page = await browser.newPage();
    const isLast = (message) => lines.push(`${message.text()}\n`) === printed.split("\n").length - 1;
    await Promise.all([page.waitForEvent("console", { predicate: isLast, timeout: PATIENCE }), page.goto(url)]);
    assert.equal(lines.join(""), printed);
  } finally {
    await browser.close().then(close);
  }
});
