// Writing numbers: by the pad, by keys, and by dragging on from one that is there.

import type { Cell } from "../../tempter.js";
import { around, distance, isSame } from "../cells.js";
import { Digits } from "../digits.js";
import { button, element } from "../dom.js";
import type { Cursor, Hand, Stroke } from "../hand.js";
import type { Act } from "../history.js";
import { linkMarks, numberKey, numberMarks, without } from "../marks.js";
import type { Store } from "../store.js";
import type { Line } from "./line.js";

export class Numbers implements Hand {
  readonly mayJump = false;
  private readonly digits: Digits;
  /** The cell with a number that the cursor was last on. The pad counts on from it. */
  private anchor: Cell | undefined;
  /** 1 or -1: which way a drag counts from a number that lacks both its neighbours. */
  private direction = 1;

  /** A drag from a blank cell is left to `line`. */
  constructor(
    private readonly store: Store,
    private readonly cursor: Cursor,
    private readonly line: Line,
  ) {
    this.digits = new Digits(store, cursor, (number, act) => this.write(cursor.at, number, act));
    element("pad").onclick = ({ target }) => {
      if (target instanceof HTMLButtonElement) this.key(cursor.at, target.value);
    };
    cursor.watch(() => this.showPad());
    store.watch(() => this.showPad());
  }

  get isInUse(): boolean {
    return this.store.isPlaying && (this.store.view.game === "numbrix" || this.store.data.at !== undefined);
  }

  /** The cursor has moved there, and that is all. */
  tap(): void {
    this.showPad();
  }

  drag(first: Cell, second: Cell, act: Act): Stroke {
    const start = this.numberAt(first);
    if (start === undefined) return this.line.drag(first, second, act);
    const [direction = this.direction] = this.directions().filter((it) => this.isMissing(start + it));
    return (from, to) => {
      const [here = 0, there] = [this.numberAt(from), this.numberAt(to)];
      if (!this.store.tempter.mayMove(this.store.puzzle, from, to)) return false;
      if (there === undefined) {
        // Where the numbers one way are all there, the drag can only mean the other.
        const next = [here + direction, here - direction].find((it) => this.isMissing(it));
        if (next !== undefined) this.write(to, next, act);
        return next !== undefined;
      }
      // Going back from the last number of a run takes it away.
      const [isNext, beyond] = [Math.abs(there - here) === 1, this.placeOf(2 * here - there)];
      if (isNext && !(beyond && this.store.tempter.mayMove(this.store.puzzle, from, beyond))) this.write(from, 0, act);
      return isNext;
    };
  }

  arrow(from: Cell, to: Cell, hasShift: boolean): boolean {
    return !hasShift || this.drag(from, to, {})(from, to);
  }

  key(at: Cell, key: string): void {
    const [offered, other] = this.offers();
    if (/^\d$/.test(key)) {
      this.digits.type(Number(key), this.last);
    } else if (key === "-" || key === "+") {
      this.direction = -this.direction;
      this.showPad();
    } else if (offered && (key === " " || key === "enter")) {
      this.write(at, offered);
    } else if (other && key === "other") {
      this.write(at, other);
    } else if (key === "delete" || (key === "backspace" && !this.digits.rubOut())) {
      const { marks } = this.store;
      this.store.mark(without(marks, [...numberMarks(marks, at), ...linkMarks(marks, at)]));
    }
  }

  notes(at: Cell): string[] {
    return [this.isGiven(at) ? "" : String(this.numberAt(at) ?? ""), ...this.line.notes(at)];
  }

  private get last(): number {
    return (this.store.view.steps ?? 0) + 1;
  }

  private directions(): number[] {
    return [this.direction, -this.direction];
  }

  private numberAt(at: Cell): number | undefined {
    return this.store.review.numbers.find(([, cell]) => isSame(cell, at))?.[0];
  }

  private placeOf(number: number): Cell | undefined {
    return this.store.review.numbers.find(([it]) => it === number)?.[1];
  }

  private isMissing(number: number): boolean {
    return number >= 1 && number <= this.last && !this.placeOf(number);
  }

  private isGiven(at: Cell): boolean {
    return this.store.tile(at) !== "." || (this.store.data.at ?? []).some(([, ...cell]) => isSame(cell, at));
  }

  /** 0 takes the number away. */
  private write(at: Cell, number: number, act?: Act): void {
    const { marks } = this.store;
    if (!this.isGiven(at)) this.store.mark([...without(marks, numberMarks(marks, at)), ...(number ? [numberKey(at, number)] : [])], act);
  }

  /** Missing numbers for the cursor's cell: those that follow a neighbour's, the anchor's first, and then the next that the anchor lacks. */
  private offers(): number[] {
    const [at, anchor] = [this.cursor.at, this.anchor ?? this.cursor.at];
    const beside = around(at).sort((one, other) => distance(one, anchor) - distance(other, anchor));
    const following = beside.flatMap((cell) => this.directions().map((it) => (this.numberAt(cell) ?? NaN) + it));
    const counted = (direction: number) => Array.from({ length: this.last }, (_, index) => (this.numberAt(anchor) ?? 0) + direction * (index + 1));
    const next = this.directions().flatMap((direction) => counted(direction).find((it) => this.isMissing(it)) ?? []);
    return [...new Set([...following.filter((it) => this.isMissing(it)), ...next])];
  }

  private showPad(): void {
    element("pad").hidden = !this.isInUse;
    if (!this.isInUse) return;
    if (this.numberAt(this.cursor.at) !== undefined) this.anchor = this.cursor.at;
    const offers = this.offers();
    ["offer", "other-offer"].map(button).forEach((offer, index) => {
      const number = offers[index];
      Object.assign(offer, { textContent: number ?? "", disabled: !number || this.isGiven(this.cursor.at), ariaLabel: `Write ${number ?? "the next number"}` });
    });
    const way = this.direction > 0 ? "up" : "down";
    Object.assign(button("direction"), { textContent: this.direction > 0 ? "+1" : "−1", ariaLabel: `A drag counts ${way}`, title: `A drag counts ${way}` });
  }
}
