// The ES module under node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { load } from "../../../target/web/tempter.js";

const ROOT = new URL("../../../", import.meta.url);
const file = (name) => readFileSync(new URL(name, ROOT));
const words = (name) => file(name).toString().trim().split(/\s+/);
const tempter = await load();

const RING = { rows: ["S.D", ".X.", "..."], steps: 2 };
const open = (side, steps) => ({ rows: Array.from({ length: side }, (_, row) => (row === 0 ? "SD" : "").padEnd(side, ".")), steps });

/** What a program prints, in a process of its own. */
const printedBy = (input, ...flags) => execFileSync(process.execPath, [...flags, "--input-type=module"], { input, cwd: ROOT, encoding: "utf8" });
const IMPORT = 'import { load } from "./target/web/tempter.js";';

test("judge-tight has the right answers", () => {
  const { puzzles } = tempter.read(file("tests/data/judge-tight.in"));
  assert.deepEqual(puzzles.map((puzzle) => tempter.solve(puzzle).answer), words("tests/data/judge-tight.ans"));
});

test("rules has the right answers, and the right counts up to three", () => {
  const [{ puzzles }, counts] = [tempter.read(file("tests/data/rules.jsonl")), words("tests/data/rules.count").map(Number)];
  assert.deepEqual(puzzles.map((puzzle) => tempter.solve(puzzle).answer), counts.map((count) => (count > 0 ? "YES" : "NO")));
  assert.deepEqual(puzzles.map((puzzle) => tempter.paths(puzzle, { limit: 3 }).paths.length), counts.map((count) => Math.min(count, 3)));
});

test("rules has the command's answers, counts and keys", () => {
  const { puzzles } = tempter.read(file("tests/data/rules.jsonl"));
  // Which of several paths or conflicts is found depends on the width of a machine's words.
  const comparable = (result) =>
    Object.entries(result).filter(([key]) => !["case", "seconds"].includes(key)).map(([key, value]) => [key, ["moves", "path", "conflict"].includes(key) ? !value : value]);
  const printed = (...words) => {
    const run = ["run", "--quiet", "--", ...words, "--json", "tests/data/rules.jsonl"];
    const lines = execFileSync("cargo", run, { cwd: ROOT, maxBuffer: 1e8 }).toString().trim().split("\n");
    return lines.map(JSON.parse).map(comparable);
  };
  for (const name of ["solve", "count", "lengths", "longest", "grade"]) assert.deepEqual(puzzles.map((puzzle) => comparable(tempter[name](puzzle))), printed(name));
});

test("options are the command's flags", () => {
  assert.equal(tempter.solve(RING, { steps: 3, engine: "edge", no_filter: true }).decided_by, "edge");
  assert.deepEqual(tempter.count(RING, { all: true }), { count: "2", by_length: { 2: "1", 6: "1" }, complete: true, reason: null });
  assert.deepEqual(tempter.total(RING, { all: true }), { count: "2", complete: true, reason: null });
  assert.deepEqual(tempter.count(RING, { at_most: true }).by_length, { 2: "1" });
  assert.deepEqual(tempter.paths(RING, { limit: 2 }), { count: "1", complete: true, reason: null, paths: ["RR"] });
  const level = tempter.design({ rules: "zip", size: "5x5", difficulty: "hard", seed: 1 });
  assert.deepEqual([tempter.grade(level).grade, level], ["hard", tempter.design({ game: "zip", rows: 5, columns: 5, grade: "hard", seed: 1 })]);
});

test("no option is ignored", () => {
  const [brief, marks] = [{ game: "zip", rows: 4, columns: 4, grade: "easy" }, []];
  const needs = { paths: { limit: 1 }, review: { marks }, check: { marks }, hint: { marks }, write: { format: "text" } };
  for (const name of Object.keys(tempter).filter((name) => !["design", "pack", "edit", "mayMove"].includes(name))) {
    assert.throws(() => tempter[name](JSON.stringify(RING), { ...needs[name], colour: "red" }), /colour/, name);
  }
  for (const name of ["design", "pack"]) assert.throws(() => tempter[name]({ ...brief, colour: "red" }), /colour/);
  assert.throws(() => tempter.edit(RING, { tool: "wall", at: [1, 2], colour: "red" }), /colour/);
  assert.throws(() => tempter.count(RING, { draw: true }), /draw/);
  assert.throws(() => tempter.design({ ...brief, difficulty: "hard" }), /`grade` stands for `difficulty`/);
  assert.throws(() => tempter.design({ ...brief, count: 2 }), /give `count` to `pack`/);
});

test("packs, repairs and checks", () => {
  const { levels, shortfall } = tempter.pack({ game: "zip", shape: file("models/heart.txt").toString(), count: 3, seed: 1 });
  assert.deepEqual([levels.map((level) => JSON.parse(level).notes.grade), shortfall], [["easy", "medium", "hard"], null]);
  assert.match(tempter.pack({ game: "zip", rows: 2, columns: 2, grade: "hard", count: 1 }).shortfall, /no new hard level/);
  const level = tempter.repair("rules: numbrix\n1 . .\n. . 6\n. . .", { seed: 1 });
  const marks = [{ fact: "path", cells: JSON.parse(level).notes.solution }];
  assert.deepEqual([tempter.check(level, { marks }).status, tempter.review(level, { marks }).solved, tempter.hint(level, { marks })], ["solved", true, null]);
  assert.throws(() => tempter.check(level, { marks: [[3, 3]] }), /--marks/);
  const unseeded = `${IMPORT} console.log((await load()).design({ game: "zip", rows: 6, columns: 6 }))`;
  assert.notEqual(printedBy(unseeded), printedBy(unseeded));
});

test("a limit gives UNKNOWN, after telling of progress", () => {
  const [maze, heard] = [tempter.read(file("tests/data/unfiltered.in")).puzzles[3], []];
  const outcome = tempter.solve({ ...JSON.parse(maze), steps: 8213 }, { seconds: 1, onProgress: (text) => heard.push(text) });
  assert.deepEqual([outcome.answer, outcome.reason], ["UNKNOWN", "the time limit was reached"]);
  assert.match(heard.at(-1), /^the longest path has/);
  assert.deepEqual(tempter.count(open(17), { all: true, seconds: 0.05 }), { count: null, by_length: null, complete: false, reason: "the time limit was reached" });
  assert.equal(tempter.solve(RING, { seconds: Infinity }).answer, "YES");
});

test("it draws only when asked", () => {
  assert.deepEqual(Object.keys(tempter.solve(open(2000, 2))), ["answer", "decided_by", "reason", "moves", "path", "rule"]);
  const { scene, ...outcome } = tempter.solve({ ...RING, visit: [[3, 1]] }, { draw: true });
  assert.deepEqual([outcome, scene.ringed], [tempter.solve({ ...RING, visit: [[3, 1]] }), [[3, 1]]]);
  const { scenes } = tempter.paths({ rows: ["S.", ".D"], steps: 2 }, { limit: 2, draw: true });
  assert.deepEqual(scenes.map(({ path, ringed }) => [path.length, ringed]), [[3, []], [3, [[1, 1]]]]);
});

test("exceptions from onProgress end their calls, and spoil no other", () => {
  const stop = new Error("enough");
  const onProgress = () => assert.fail(stop);
  const interrupted = () => assert.throws(() => tempter.longest(open(8), { onProgress }), (error) => error === stop);
  for (let round = 0; round < 1000; round++) interrupted();
  assert.equal(tempter.longest(open(8), { onProgress: interrupted }).longest, 63);
});

test("a trap spoils no later call", () => {
  // With 64 MB in all, the large maze ends in a trap and leaves no memory free.
  const program = `${IMPORT} const tempter = await load(), open = ${open};
    for (const side of [2000, 100, 2000, 100]) try { console.log(tempter.solve(open(side, 3)).answer) } catch (error) { console.log(error.cause.name) }`;
  assert.equal(printedBy(program, "--wasm-max-mem-pages=1000"), "RuntimeError\nYES\n".repeat(2));
});

test("load takes a file's path", async () => {
  assert.equal(printedBy(`${IMPORT} console.log((await load("./target/web/wasm/tempter_web_bg.wasm")).solve("1 2 1\\nSD").answer)`), "YES\n");
  await assert.rejects(load("./none.wasm"), /wasm file is not at .\/none.wasm/);
});

test("bad input throws, and the module works on", () => {
  assert.throws(() => tempter.solve({ rows: ["S?D"], steps: 2 }), /line 1, column/);
  assert.throws(() => tempter.solve("S.D"), /has no T/);
  for (const seconds of [-1, NaN, -Infinity]) assert.throws(() => tempter.solve(RING, { seconds }), /--timeout/);
  assert.equal(tempter.solve("1 3 2\nS.D").answer, "YES");
});

test("a move goes only to a free neighbour", () => {
  assert.deepEqual([[1, 1], [2, 2], [0, 2], [3, 3]].map((to) => tempter.mayMove(RING, [1, 2], to)), [true, false, false, false]);
});

test("a new waypoint comes before the one on the door", () => {
  const zip = tempter.edit("rules: zip\n1 .\n. 2", { tool: "waypoint", at: [2, 1] });
  assert.deepEqual(JSON.parse(zip).order, [[1, 1], [2, 1], [2, 2]]);
});

test("the example in the docs prints what they say", () => {
  const [, code, printed] = /```js\n(.*?)```.*?```text\n(.*?)```/s.exec(file("docs/web.md").toString());
  assert.equal(printedBy(code), printed);
});

test("the site is under 1.2 MB, gzipped", () => {
  const files = readdirSync(new URL("target/web/", ROOT), { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const size = files.reduce((sum, { parentPath, name }) => sum + gzipSync(readFileSync(`${parentPath}/${name}`)).length, 0);
  assert.ok(size < 1_200_000, `${size} bytes`);
});
