// What gestures on the board mean. There is one hand for editing, one for a line and one for numbers.

import type { Cell } from "../tempter.js";
import { board, describe, drawCursor, type Point } from "./board.js";
import { write } from "./dom.js";
import type { Act } from "./history.js";
import type { Store } from "./store.js";

/** Does one step of a drag, and says whether the drag goes along. */
export type Stroke = (from: Cell, to: Cell) => boolean;

export interface Hand {
  /** Whether a drag that has left the grid goes on where it comes back. If not, it waits where it left. */
  readonly mayJump: boolean;
  tap(at: Cell, point: Point): void;
  /** Begins a drag with its first step. */
  drag(from: Cell, to: Cell, act: Act): Stroke;
  /** The cell from which a line has come to this one. */
  behind?(at: Cell): Cell | undefined;
  /** An arrow key. It says whether the cursor goes along. */
  arrow(from: Cell, to: Cell, hasShift: boolean): boolean;
  /** Any other key, in lower case. */
  key(at: Cell, key: string): void;
  /** What a screen reader should add about a cell. */
  notes(at: Cell): string[];
}

/** The cell that keys act on. */
export class Cursor {
  at: Cell = [1, 1];
  private readonly listeners: (() => void)[] = [];

  constructor(private readonly store: Store) {
    store.watch(() => {
      if (!this.isOnGrid(this.at)) this.moveTo([1, 1]);
    });
  }

  isOnGrid([row, column]: Cell): boolean {
    const [rows, columns] = this.store.size;
    return row >= 1 && column >= 1 && row <= rows && column <= columns;
  }

  watch(listener: () => void): void {
    this.listeners.push(listener);
  }

  moveTo(at: Cell): void {
    this.at = at;
    drawCursor(at);
    for (const listener of this.listeners) listener();
  }

  /** Tells a screen reader of the cell. The cursor is drawn only for keys. */
  announce(hand: Hand, isByKey: boolean): void {
    board.classList.toggle("keyed", isByKey);
    write("here", describe(this.store.view.scene, this.at, hand.notes(this.at)));
  }
}
