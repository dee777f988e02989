// The ES module under node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { test } from "node:test";
import { load } from "../../../target/web/tempter.js";

const ROOT = new URL("../../../", import.meta.url);
const file = (name) => readFileSync(new URL(name, ROOT));
const words = (name) => file(name).toString().trim().split(/\s+/);
const tempter = await load();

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
  for (const name of ["count", "longest"]) assert.deepEqual(puzzles.map((puzzle) => comparable(tempter[name](puzzle))), printed(name));
  for (const name of ["solve", "lengths", "grade"]) assert.deepEqual(puzzles.map((puzzle) => comparable(tempter.command(name, puzzle))), printed(name));
});

test("packs, repairs and checks", () => {
  const { levels, shortfall } = tempter.pack({ game: "zip", shape: file("models/heart.txt").toString(), count: 3, seed: 1 });
  assert.deepEqual([levels.map((level) => JSON.parse(level).notes.grade), shortfall], [["easy", "medium", "hard"], null]);
  assert.match(tempter.pack({ game: "zip", rows: 2, columns: 2, grade: "hard", count: 1 }).shortfall, /no new hard level/);
  const level = tempter.repair("rules: numbrix\n1 . .\n. . 6\n. . .", { seed: 1 });
  assert.equal(tempter.check(level, { marks: [{ fact: "path", cells: JSON.parse(level).notes.solution }] }).status, "solved");
  assert.throws(() => tempter.check(level, [{ fact: "start", cells: [[3, 3]] }]), /`marks`: expected a list of facts/);
  assert.deepEqual(tempter.count(`S${".".repeat(16)}\n${`${".".repeat(17)}\n`.repeat(15)}${".".repeat(16)}D`, { all: true, seconds: 0.05 }), { count: null, complete: false, reason: "the time limit was reached" });
});

test("a limit gives UNKNOWN, after telling of progress", () => {
  const [maze, heard] = [tempter.read(file("tests/data/unfiltered.in")).puzzles[3], []];
  const outcome = tempter.solve({ ...JSON.parse(maze), steps: 8213 }, { seconds: 1, onProgress: (text) => heard.push(text) });
  assert.deepEqual([outcome.answer, outcome.reason], ["UNKNOWN", "the time limit was reached"]);
  assert.match(heard.at(-1), /^the longest path has/);
});

test("bad input throws, and the module works on", () => {
  assert.throws(() => tempter.solve({ rows: ["S?D"], steps: 2 }), /line 1, column/);
  assert.throws(() => tempter.solve("S.D"), /has no T/);
  assert.throws(() => tempter.solve({ rows: ["S.D"], steps: 2 }, { seconds: -1 }), /seconds/);
  assert.equal(tempter.solve("1 3 2\nS.D").answer, "YES");
});

test("a new waypoint comes before the one on the door", () => {
  const zip = tempter.edit("rules: zip\n1 .\n. 2", { tool: "waypoint", at: [2, 1] });
  assert.deepEqual(JSON.parse(zip).order, [[1, 1], [2, 1], [2, 2]]);
});

test("the example in the docs prints what they say", () => {
  const [, code, printed] = /```js\n(.*?)```.*?```text\n(.*?)```/s.exec(file("docs/web.md").toString());
  assert.equal(execFileSync(process.execPath, ["--input-type=module"], { input: code, cwd: ROOT }).toString(), printed);
});

test("the site is under 2 MB", () => {
  const site = new URL("target/web/", ROOT);
  const sizes = readdirSync(site, { recursive: true }).map((name) => statSync(new URL(name, site)).size);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 2_000_000);
});
