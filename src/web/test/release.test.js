// The module's functions and the keys of their results, as release e81e68f has them. This stands for
// our users' code, so it must never be changed to suit the module.

import assert from "node:assert/strict";
import { test } from "node:test";
import { compile, load } from "../../../target/web/tempter.js";

const tempter = await load(await compile());
const has = (object, keys) => assert.deepEqual(keys.split(" ").filter((key) => !(key in object)), []);
const ring = (steps) => ({ rows: ["S.D", ".X.", "..."], steps });
const SCENE = "title caption cells fences ringed path is_no legend";

test("the functions are there", () => {
  has(tempter, "solve conflict paths lengths grade design read write view edit mayMove");
});

test("an outcome keeps its keys, also where they are null", () => {
  const { scene, ...yes } = tempter.solve(ring(2));
  assert.deepEqual(yes, { answer: "YES", path: [[1, 1], [1, 2], [1, 3]], reason: null, rule: null });
  has(scene, SCENE);
  has(scene.cells[0][0], "tile label shade");
  const no = tempter.solve(ring(3));
  assert.deepEqual([no.answer, no.path, no.rule, typeof no.reason], ["NO", null, "parity", "string"]);
});

test("paths are cells, and lengths are `feasible`", () => {
  const paths = [[[1, 1], [1, 2], [1, 3]]];
  assert.deepEqual(tempter.paths(ring(2), { limit: 2 }), { paths, exhausted: true, stopped: null, parting: null });
  assert.deepEqual(tempter.lengths(ring(2)), { feasible: [2, 6], undecided: [], stopped: null });
  assert.equal(tempter.lengths(ring(2), { seconds: 0 }).stopped, "the time limit was reached");
});

test("a grade keeps its keys", () => {
  assert.deepEqual(tempter.grade(ring(4)), { solutions: "none" });
  const graded = tempter.grade(tempter.design({ game: "zip", rows: 4, columns: 4, grade: "easy", seed: 1 }));
  has(graded, "solutions grade score path deductions");
  has(graded.deductions[0], "grade rule text facts steps");
  has(graded.deductions[0].facts[0], "fact cells");
});

test("reading, views and conflicts keep their keys", () => {
  has(tempter.read("1 2 1\nSD\n"), "puzzles notes error");
  has(tempter.view(ring(2)), "scene steps game");
  has(tempter.conflict({ ...ring(2), visit: [[3, 1]] }), SCENE);
});
