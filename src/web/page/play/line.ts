// Drawing one line that grows from its tip, and separate pieces that it can join.

import type { Cell } from "../../tempter.js";
import { board } from "../board.js";
import { cellKey, isSame, linkKey, stepsAlong } from "../cells.js";
import type { Cursor, Hand, Stroke } from "../hand.js";
import type { Act } from "../history.js";
import { lineFrom, linkedTo, linkMarks, type Marks, withLink, without } from "../marks.js";
import { cellsWith } from "../shapes.js";
import type { Store } from "../store.js";

export const linksAlong = (cells: Cell[]): Marks => stepsAlong(cells).map(linkKey);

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
    this.setPen(true);
    this.cursor.moveTo(this.cells.at(-1) ?? this.cursor.at);
  }

  tap(at: Cell): void {
    const [line, { marks }] = [this.cells, this.store];
    const [tip, index] = [line.at(-1), line.findIndex((cell) => isSame(cell, at))];
    if (index >= 0) this.store.mark(without(marks, linksAlong(line.slice(index))));
    else if (tip && this.drag(tip, at, {})(tip, at)) this.resume();
    else this.store.mark(without(marks, linkMarks(marks, at)));
  }

  drag(first: Cell, second: Cell, act: Act): Stroke {
    const line = this.cells;
    const index = line.findIndex((cell) => isSame(cell, first));
    /** The cells behind the pointer. */
    const trail = index < 0 ? lineFrom(this.store.marks, first, second).reverse() : line.slice(0, index + 1);
    return (from, to) => {
      const { marks, puzzle, tempter } = this.store;
      // A drag may follow what is drawn ahead of it. If it goes another way, that is rubbed out.
      const next = linkedTo(marks, from).find((cell) => !isSame(cell, trail.at(-2)));
      const kept = next && !isSame(next, to) ? without(marks, linksAlong(lineFrom(marks, from, next))) : marks;
      if (isSame(to, trail.at(-2))) {
        trail.pop();
        this.store.mark(without(kept, [linkKey([from, to])]), act);
        return true;
      }
      const links = linkedTo(kept, to).filter((cell) => !isSame(cell, from)).length;
      const isTaken = trail.some((cell) => isSame(cell, to)) || links > (isSame(to, line[0]) ? 0 : 1);
      if (isTaken || !tempter.mayMove(puzzle, from, to)) return false;
      trail.push(to);
      if (!isSame(to, next)) this.store.mark(withLink(kept, [from, to]), act);
      return true;
    };
  }

  behind(at: Cell): Cell | undefined {
    const line = this.cells;
    return line[line.findIndex((cell) => isSame(cell, at)) - 1];
  }

  arrow(from: Cell, to: Cell, hasShift: boolean): boolean {
    return (!this.isPenDown && !hasShift) || this.drag(from, to, {})(from, to);
  }

  key(at: Cell, key: string): void {
    const [line, { marks }] = [this.cells, this.store];
    if (key === " " || key === "enter") {
      this.setPen(!this.isPenDown);
    } else if (key === "backspace" || key === "delete") {
      this.store.mark(without(marks, linkMarks(marks, at)));
      if (line.some((cell) => isSame(cell, at))) this.resume();
    }
  }

  notes(at: Cell): string[] {
    return [...linkedTo(this.store.marks, at).map((cell) => `line to ${cellKey(cell)}`), this.isPenDown ? "" : "pen up"];
  }

  private setPen(isDown: boolean): void {
    this.isPenDown = isDown;
    board.classList.toggle("pen-up", !isDown);
  }
}
