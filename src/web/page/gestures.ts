// Mouse, touch and keys on the board, as what they mean.

import type { Cell } from "../tempter.js";
import { board, describe, drawCursor, gridPoint } from "./board.js";
import { isSame } from "./cells.js";
import { notify, sentence, write } from "./dom.js";
import type { Store } from "./store.js";

/** What the gestures do: one for editing, one for playing. */
export interface Hand {
  /** `beside` is the neighbour nearest to the pointer, if there is a pointer. */
  press(at: Cell, beside?: Cell): void;
  drag(from: Cell, to: Cell): void;
  /** Shift and an arrow. It says whether the cursor goes along. */
  push(from: Cell, to: Cell): boolean;
  number(at: Cell, number: number, isContinued: boolean): void;
  erase(at: Cell): void;
  letter(at: Cell, letter: string): void;
  /** What a screen reader should add about a cell. */
  notes(at: Cell): string[];
}

const ARROWS: Record<string, Cell> = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** Digits that are typed within this many milliseconds make one number. */
const DIGIT_PAUSE = 1200;
const MOST_DIGITS = 4;

export function listenToBoard(store: Store, hand: () => Hand): void {
  let cursor: Cell = [1, 1];
  let [isDragging, hasLeft] = [false, false];
  let typed = { digits: "", when: 0 };

  const isOnGrid = ([row, column]: Cell) => row >= 1 && column >= 1 && row <= store.size[0] && column <= store.size[1];
  const moveTo = (cell: Cell) => {
    [cursor, typed] = [cell, { digits: "", when: 0 }];
    drawCursor(cell);
  };
  const guarded = (action: () => void) => {
    try {
      action();
    } catch (error) {
      notify(sentence(error));
    }
    write("here", describe(store.view.scene, cursor, hand().notes(cursor)));
  };
  const cellAt = (event: PointerEvent) => gridPoint(event).map((line) => Math.floor(line) + 1) as Cell;

  board.onpointerdown = (event) => {
    const [at, [y, x]] = [cellAt(event), gridPoint(event)];
    if (event.button !== 0 || !event.isPrimary || !isOnGrid(at)) return;
    const [down, right] = [(y % 1) - 0.5, (x % 1) - 0.5];
    const beside: Cell =
      Math.abs(down) > Math.abs(right) ? [at[0] + Math.sign(down), at[1]] : [at[0], at[1] + (right < 0 ? -1 : 1)];
    board.setPointerCapture(event.pointerId);
    [isDragging, hasLeft] = [true, false];
    moveTo(at);
    guarded(() => hand().press(at, isOnGrid(beside) ? beside : undefined));
  };
  board.onpointermove = (event) => {
    const goal = cellAt(event);
    // One that comes back onto the grid has crossed nothing.
    if (isDragging && hasLeft && isOnGrid(goal)) moveTo(goal);
    hasLeft = isDragging && !isOnGrid(goal);
    // A quick pointer skips cells, so it is followed one step at a time.
    while (isDragging && event.isPrimary && isOnGrid(goal) && !isSame(cursor, goal)) {
      const [from, down, right] = [cursor, goal[0] - cursor[0], goal[1] - cursor[1]];
      moveTo(Math.abs(down) > Math.abs(right) ? [from[0] + Math.sign(down), from[1]] : [from[0], from[1] + Math.sign(right)]);
      guarded(() => hand().drag(from, cursor));
    }
  };
  board.onlostpointercapture = () => (isDragging = false);

  const onKey = ({ key, shiftKey, timeStamp }: KeyboardEvent) => {
    const arrow = ARROWS[key];
    if (arrow) {
      const to: Cell = [cursor[0] + arrow[0], cursor[1] + arrow[1]];
      if (isOnGrid(to) && (!shiftKey || hand().push(cursor, to))) moveTo(to);
    } else if (/^\d$/.test(key)) {
      const isContinued = typed.digits !== "" && typed.digits.length < MOST_DIGITS && timeStamp - typed.when < DIGIT_PAUSE;
      const digits = ((isContinued ? typed.digits : "") + key).replace(/^0/, "");
      if (digits) hand().number(cursor, Number(digits), isContinued);
      typed = { digits, when: timeStamp };
    } else if (key === " " || key === "Enter") {
      hand().press(cursor);
    } else if (key === "Delete" || key === "Backspace") {
      hand().erase(cursor);
    } else {
      hand().letter(cursor, key.toLowerCase());
    }
  };
  board.onkeydown = (event) => {
    const isOurs = /^(Arrow.*|Enter|Delete|Backspace|.)$/.test(event.key);
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    guarded(() => onKey(event));
  };
  store.watch(() => {
    // Any other change, such as an undo, ends the number that was being typed.
    moveTo(isOnGrid(cursor) ? cursor : [1, 1]);
  });
}
