// The keyboard: on the board, and for undo and redo anywhere.

import type { Cell } from "../tempter.js";
import { board, zoomOut } from "./board.js";
import type { Cursor, Hand } from "./hand.js";
import { guarded } from "./messages.js";
import type { Store } from "./store.js";

const ARROWS: Record<string, Cell> = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** As they lie on a number pad. */
const DIAGONALS: Record<string, Cell> = { Home: [-1, -1], PageUp: [-1, 1], End: [1, -1], PageDown: [1, 1] };

export function listenToKeys(store: Store, cursor: Cursor, hand: () => Hand, travel: (way: "undo" | "redo") => void): void {
  const onKey = ({ key, shiftKey }: KeyboardEvent) => {
    const [arrow, from] = [ARROWS[key] ?? DIAGONALS[key], cursor.at];
    if (!arrow) {
      hand().key(from, key.toLowerCase());
      return;
    }
    const to: Cell = [from[0] + arrow[0], from[1] + arrow[1]];
    // The cursor must not leave the part of the board that is in view.
    zoomOut();
    if (cursor.isOnGrid(to) && hand().arrow(from, to, shiftKey)) cursor.moveTo(to);
  };
  board.onkeydown = (event) => {
    const isOurs = /^(Arrow.*|Enter|Delete|Backspace|.)$/.test(event.key) || (store.hasDiagonals && event.key in DIAGONALS);
    if (!isOurs || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    guarded(() => onKey(event))();
    cursor.announce(hand(), true);
  };
  board.onkeyup = ({ key }) => {
    if (key === "Tab") cursor.announce(hand(), true);
  };
  addEventListener("keydown", (event) => {
    const key = event.ctrlKey || event.metaKey ? event.key.toLowerCase() : "";
    const isElsewhere = event.target instanceof Element && event.target.closest("textarea, [type=text], dialog");
    if (isElsewhere || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    travel(key === "y" || event.shiftKey ? "redo" : "undo");
  });
}
