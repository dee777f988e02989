// The numbers on the board: the level's, the player's own, and those that follow along a line.

import type { Cell } from "../../tempter.js";
import { isSame } from "../cells.js";
import type { Act } from "../history.js";
import { numberKey, numberMarks, without } from "../marks.js";
import type { Store } from "../store.js";

export class Sheet {
  constructor(private readonly store: Store) {}

  get last(): number {
    return (this.store.view.steps ?? 0) + 1;
  }

  numberAt(at: Cell): number | undefined {
    return this.store.review.numbers.find(([, cell]) => isSame(cell, at))?.[0];
  }

  placeOf(number: number): Cell | undefined {
    return this.store.review.numbers.find(([it]) => it === number)?.[1];
  }

  isMissing(number: number): boolean {
    return number >= 1 && number <= this.last && !this.placeOf(number);
  }

  isGiven(at: Cell): boolean {
    return this.store.tile(at) !== "." || (this.store.data.at ?? []).some(([, ...cell]) => isSame(cell, at));
  }

  isOwn(at: Cell): boolean {
    return this.turnOf(at) >= 0;
  }

  /** A number that the player has not written is older than any that they have. */
  isOlder(one: Cell, other: Cell): boolean {
    return this.turnOf(one) < this.turnOf(other);
  }

  mayMove(from: Cell, to: Cell): boolean {
    return this.store.tempter.mayMove(this.store.puzzle, from, to);
  }

  /** 0 takes the number away. */
  write(at: Cell, number: number, act?: Act): void {
    const { marks } = this.store;
    if (!this.isGiven(at)) this.store.mark([...without(marks, numberMarks(marks, at)), ...(number ? [numberKey(at, number)] : [])], act);
  }

  erase(cells: Cell[], act: Act): void {
    const { marks } = this.store;
    if (cells.length > 0) this.store.mark(without(marks, cells.flatMap((at) => numberMarks(marks, at))), act);
  }

  /** The place of a cell's number among the marks, or -1. */
  private turnOf(at: Cell): number {
    const { marks } = this.store;
    return marks.indexOf(numberMarks(marks, at)[0] ?? "");
  }
}
