// Digits that make a number on a cell, however quickly or slowly they are typed.

import type { Cursor } from "./hand.js";
import type { Act } from "./history.js";
import type { Store } from "./store.js";

export class Digits {
  /** The number that further digits extend. Moving the cursor, or any other change, ends it. */
  private entry: { number: number; act: Act } | undefined;

  /** `put` writes a number on the cursor's cell, or with 0 takes it away. */
  constructor(
    store: Store,
    cursor: Cursor,
    private readonly put: (number: number, act: Act) => void,
  ) {
    let seen = store.history.steps;
    store.watch(() => {
      if (seen !== (seen = store.history.steps)) this.entry = undefined;
    });
    cursor.watch(() => (this.entry = undefined));
  }

  /** A digit that would take the number past `most` begins a new one. So 15 is corrected by typing 16. */
  type(digit: number, most: number): void {
    const longer = 10 * (this.entry?.number ?? 0) + digit;
    const number = longer <= most ? longer : digit;
    if (number > 0) this.enter(number);
  }

  /** Takes back the last digit, and says whether there was one. */
  rubOut(): boolean {
    const number = this.entry?.number ?? 0;
    if (number > 0) this.enter(Math.floor(number / 10));
    return number > 0;
  }

  private enter(number: number): void {
    const act = this.entry?.act ?? {};
    this.put(number, act);
    this.entry = { number, act };
  }
}
