// Writing numbers: by the pad, by keys, and by dragging on from one that is there.

import type { Breach, Cell } from "../../tempter.js";
import { around, diagonallyAround, distance } from "../cells.js";
import { Digits } from "../digits.js";
import { button, element } from "../dom.js";
import type { Cursor, Hand, Stroke } from "../hand.js";
import type { Act } from "../history.js";
import { linkMarks, marksOf, numberKey, numberMarks, without } from "../marks.js";
import type { Store } from "../store.js";
import { counting, type Way } from "./counting.js";
import type { Line } from "./line.js";
import { Sheet } from "./sheet.js";

export class Numbers implements Hand {
  readonly mayJump = false;
  private readonly sheet: Sheet;
  private readonly digits: Digits;
  /** The mark that was just typed, if another digit could make a missing number of it. */
  private unfinished: string | undefined;
  /** The cell with a number that the cursor was last on. The pad counts on from it. */
  private anchor: Cell | undefined;
  /** Which way a drag counts from a number that lacks both its neighbours. */
  private direction: Way = 1;

  /** A drag from a blank cell is left to `line`. */
  constructor(
    private readonly store: Store,
    private readonly cursor: Cursor,
    private readonly line: Line,
  ) {
    this.sheet = new Sheet(store);
    this.digits = new Digits(store, cursor, (number, act) => this.type(number, act));
    element("pad").onclick = ({ target }) => {
      if (target instanceof HTMLButtonElement) this.key(cursor.at, target.value);
    };
    cursor.watch(() => {
      this.unfinished = undefined;
      this.showPad();
    });
    store.watch(() => this.showPad());
  }

  get isInUse(): boolean {
    return this.store.isPlaying && (["numbrix", "hidato"].includes(this.store.view.game ?? "") || this.store.data.at !== undefined);
  }

  /** Whether a breach may only be that of a number's first digits. */
  isTooEarlyFor({ marks }: Breach): boolean {
    const newest = this.store.marks.at(-1);
    return newest === this.unfinished && marksOf(marks).some((mark) => mark === newest);
  }

  /** The cursor has moved there, and that is all. */
  tap(): void {
    this.showPad();
  }

  drag(first: Cell, second: Cell, act: Act): Stroke {
    return this.sheet.numberAt(first) === undefined ? this.line.drag(first, second, act) : counting(this.sheet, this.directions(), act);
  }

  arrow(from: Cell, to: Cell, hasShift: boolean): boolean {
    return !hasShift || this.drag(from, to, {})(from, to);
  }

  key(at: Cell, key: string): void {
    const [offered, other] = this.offers();
    if (/^\d$/.test(key)) {
      this.digits.type(Number(key), this.sheet.last);
    } else if (key === "-" || key === "+") {
      this.direction = -this.direction;
      this.showPad();
    } else if (offered && (key === " " || key === "enter")) {
      this.sheet.write(at, offered);
    } else if (other && key === "other") {
      this.sheet.write(at, other);
    } else if (key === "delete" || (key === "backspace" && !this.digits.rubOut())) {
      const { marks } = this.store;
      this.store.mark(without(marks, [...numberMarks(marks, at), ...linkMarks(marks, at)]));
    }
  }

  notes(at: Cell): string[] {
    return [this.sheet.isGiven(at) ? "" : String(this.sheet.numberAt(at) ?? ""), ...this.line.notes(at)];
  }

  private directions(): Way[] {
    return [this.direction, -this.direction];
  }

  private type(number: number, act: Act): void {
    const longer = Array.from({ length: 10 }, (_, digit) => 10 * number + digit);
    this.unfinished = longer.some((it) => this.sheet.isMissing(it)) ? numberKey(this.cursor.at, number) : undefined;
    this.sheet.write(this.cursor.at, number, act);
  }

  /** Missing numbers for the cursor's cell: those that follow a neighbour's, the anchor's first, and then the next that the anchor lacks. */
  private offers(): number[] {
    const [at, anchor] = [this.cursor.at, this.anchor ?? this.cursor.at];
    const beside = [...around(at), ...(this.store.hasDiagonals ? diagonallyAround(at) : [])].sort((one, other) => distance(one, anchor) - distance(other, anchor));
    const following = beside.flatMap((cell) => this.directions().map((it) => (this.sheet.numberAt(cell) ?? NaN) + it));
    const counted = (direction: number) => Array.from({ length: this.sheet.last }, (_, index) => (this.sheet.numberAt(anchor) ?? 0) + direction * (index + 1));
    const next = this.directions().flatMap((direction) => counted(direction).find((it) => this.sheet.isMissing(it)) ?? []);
    return [...new Set([...following.filter((it) => this.sheet.isMissing(it)), ...next])];
  }

  private showPad(): void {
    element("pad").hidden = !this.isInUse;
    if (!this.isInUse) return;
    element("pad").inert = this.store.review.solved;
    if (this.sheet.numberAt(this.cursor.at) !== undefined) this.anchor = this.cursor.at;
    const offers = this.offers();
    ["offer", "other-offer"].map(button).forEach((offer, index) => {
      const number = offers[index];
      Object.assign(offer, { textContent: number ?? "", disabled: !number || this.sheet.isGiven(this.cursor.at), ariaLabel: `Write ${number ?? "the next number"}` });
    });
    const way = this.direction > 0 ? "up" : "down";
    Object.assign(button("direction"), { textContent: this.direction > 0 ? "+1" : "−1", ariaLabel: `A drag counts ${way}`, title: `A drag counts ${way}` });
  }
}
