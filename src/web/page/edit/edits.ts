// Edits that can take something away, and what the page then does about it.

import type { Edit, Puzzle } from "../../tempter.js";
import type { Act } from "../history.js";
import { notify, offer } from "../messages.js";
import type { Drawing, Store } from "../store.js";

/** All changes of the size in a row are one edit of the drawing as it was. So what a smaller grid cuts off, a larger one brings back. */
const RESIZING: Act = {};
/** So are all choices of a game in a row. The arrow keys choose each game on the way to the one that is meant. */
const CHOOSING: Act = {};

const dataOf = ({ puzzle }: Drawing) => JSON.parse(puzzle) as Puzzle;

/** What an edit has lost by the way. The question is then another, and a NO may become a YES. */
function losses(before: Drawing, after: Drawing, { tool }: Edit): string[] {
  const [old, now] = [dataOf(before), dataOf(after)];
  const tiles = (data: Puzzle, tile: string) => data.rows.join("").split(tile).length - 1;
  const clues = (data: Puzzle) => [data.at, data.order, data.visit].flatMap((all): unknown[] => all ?? []).length;
  // The numbers of these games give their ends.
  const isLost = (tile: string) => tiles(now, tile) < tiles(old, tile) && (after.game ?? "stroke") === "stroke";
  return [
    isLost("S") && "The start is gone, so the path may start anywhere.",
    isLost("D") && (tiles(now, "D") > 0 ? "A door is gone." : "The door is gone, so the path may end anywhere."),
    clues(now) < clues(old) && ["wall", "resize", "fill"].includes(tool) && "A clue is gone.",
    (now.fences?.length ?? 0) < (old.fences?.length ?? 0) && tool === "resize" && "A fence is gone.",
  ].filter((loss) => loss !== false);
}

function sayLosses(store: Store, before: Drawing, edit: Edit): void {
  const lost = losses(before, store.drawing, edit);
  if (lost.length > 0) notify(lost.join(" "), { extra: offer("Undo that", () => store.undo()) });
}

export function editAloud(store: Store, edit: Edit): void {
  const before = store.drawing;
  store.edit(edit);
  sayLosses(store, before, edit);
}

export function resize(store: Store, rows: number, columns: number): void {
  const [from, edit] = [store.drawingBefore(RESIZING), { tool: "resize", rows, columns } as const];
  const { length: height, 0: top = "" } = dataOf(from).rows;
  const crops = ([rows, columns]: [number, number]) => rows < height || columns < top.length;
  store.edit(edit, RESIZING, { from, isVariant: crops([rows, columns]) && !crops(store.size) });
  sayLosses(store, from, edit);
}

/** Drops what the game has no use for. */
export function chooseGame(store: Store, game: Drawing["game"]): void {
  const [before, edit] = [store.drawingBefore(CHOOSING), { tool: "fill" } as const];
  if (game === before.game) store.takeBack(CHOOSING);
  else store.edit(edit, CHOOSING, { from: { ...before, game }, isVariant: game !== undefined && store.puzzle === before.puzzle });
  sayLosses(store, before, edit);
}
