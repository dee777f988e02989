// A fence cannot stand beside a wall. So a drawing remembers those that a wall has taken away, until the wall goes.

import type { Edit, Puzzle, Tempter } from "../../tempter.js";
import { isSame, type Link } from "../cells.js";
import type { Drawing } from "../store.js";

export function withFencesKept(tempter: Tempter, drawing: Drawing, edit: Edit): Drawing {
  const apply = (puzzle: string, edit: Edit) => tempter.edit(puzzle, { ...edit, game: drawing.game });
  const puzzle = apply(drawing.puzzle, edit);
  const beside = edit.tool === "wall" ? (JSON.parse(drawing.puzzle) as Puzzle).fences?.filter((fence) => fence.some((it) => isSame(it, edit.at))) : [];
  const all = [...(drawing.buried ?? []), ...(beside ?? [])];
  if (all.length === 0) return { ...drawing, puzzle };
  const { rows } = JSON.parse(puzzle) as Puzzle;
  const canStand = (fence: Link) => fence.every(([row, column]) => (rows[row - 1]?.[column - 1] ?? "X") !== "X");
  const restored = all.filter(canStand).reduce((puzzle, [at, to]) => apply(puzzle, { tool: "fence", at, to }), puzzle);
  return { ...drawing, puzzle: restored, buried: all.filter((fence) => !canStand(fence)) };
}
