// Drawing one line that grows from its tip, and separate pieces that it can join.

import type { Cell } from "../../tempter.js";
import { cellKey, distance, isSame, linkKey } from "../cells.js";
import type { Cursor, Hand, Stroke } from "../hand.js";
import type { Act } from "../history.js";
import { lineFrom, linkedTo, linkMarks, type Marks, withLink, without } from "../marks.js";
import { cellsWith } from "../shapes.js";
import type { Store } from "../store.js";

const linksAlong = (cells: Cell[]): Marks => cells.slice(1).map((cell, index) => linkKey([cells[index] ?? cell, cell]));

export class Line implements Hand {
  readonly mayJump = false;
  /** Whether the arrow keys draw. */
  private isPenDown = true;

  constructor(
    private readonly store: Store,
    private readonly cursor: Cursor,
  ) {}

  /** The cells of the line from the start. Without a start there are only separate pieces. */
  get cells(): Cell[] {
    const [start] = cellsWith(this.store.view.scene, ({ tile }) => tile === "S");
    return start ? lineFrom(this.store.marks, start) : [];
  }

  /** Puts the pen on the tip. */
  resume(): void {
    this.isPenDown = true;
    this.cursor.moveTo(this.cells.at(-1) ?? this.cursor.at);
  }

  tap(at: Cell): void {
    const [line, { marks }] = [this.cells, this.store];
    const tip = line.at(-1);
    if (line.some((cell) => isSame(cell, at))) this.cut(line, at);
    else if (tip && distance(tip, at) === 1 && this.drag(tip, at, {})(tip, at)) this.resume();
    else this.store.mark(without(marks, linkMarks(marks, at)));
  }

  drag(first: Cell, second: Cell, act: Act): Stroke {
    const line = this.cells;
    const index = line.findIndex((cell) => isSame(cell, first));
    // The cells behind the pointer. On the line from the start, a drag takes over from where it begins.
    const trail = index < 0 ? lineFrom(this.store.marks, first, second).reverse() : line.slice(0, index + 1);
    if (index >= 0) this.cut(line, first, act);
    return (from, to) => {
      const { marks, puzzle, tempter } = this.store;
      if (isSame(to, trail.at(-2))) {
        trail.pop();
        this.store.mark(without(marks, [linkKey([from, to])]), act);
        return true;
      }
      const isTaken = trail.some((cell) => isSame(cell, to)) || linkedTo(marks, to).filter((cell) => !isSame(cell, from)).length > 1;
      if (isTaken || !tempter.mayMove(puzzle, from, to)) return false;
      // To turn off a piece that the drag has run onto is to leave the rest of it behind.
      this.store.mark(withLink(without(marks, without(linkMarks(marks, from), linksAlong(trail.slice(-2)))), [from, to]), act);
      trail.push(to);
      return true;
    };
  }

  arrow(from: Cell, to: Cell, hasShift: boolean): boolean {
    if (!this.isPenDown && !hasShift) return true;
    // Keys walk along a piece that the line has just joined, and do not cut it.
    const line = this.cells;
    const index = line.findIndex((cell) => isSame(cell, from));
    if (index >= 0 && isSame(to, line[index + 1])) return true;
    const act = {};
    const hasMoved = this.drag(from, to, act)(from, to);
    if (!hasMoved) this.store.abandon(act);
    return hasMoved;
  }

  key(at: Cell, key: string): void {
    const [line, { marks }] = [this.cells, this.store];
    if (key === " " || key === "enter") {
      this.isPenDown = !this.isPenDown;
    } else if (key === "backspace" || key === "delete") {
      this.store.mark(without(marks, linkMarks(marks, at)));
      if (line.some((cell) => isSame(cell, at))) this.resume();
    }
  }

  notes(at: Cell): string[] {
    return [...linkedTo(this.store.marks, at).map((cell) => `line to ${cellKey(cell)}`), this.isPenDown ? "" : "pen up"];
  }

  private cut(line: Cell[], at: Cell, act?: Act): void {
    this.store.mark(without(this.store.marks, linksAlong(line.slice(line.findIndex((cell) => isSame(cell, at))))), act);
  }
}
