// Which drawing a tab is at work on: the id of the row in Recent that follows its board.

import { forget, freshId } from "./recent.js";

export class Identity {
  /** The id before a single Undo. An edit that comes next mends a slip, and makes no second drawing. */
  private beforeSlip: number | undefined;

  constructor(public id = freshId()) {}

  /** The drawing so far keeps its row, and what comes next gets another. */
  renew(): void {
    [this.id, this.beforeSlip] = [freshId(), undefined];
  }

  /** The state before the first of some Undos is kept, as the next edit takes away the way back to it. */
  willUndo(isFirst: boolean): void {
    const { id } = this;
    if (isFirst) this.renew();
    this.beforeSlip = isFirst ? id : undefined;
  }

  willEdit(): void {
    if (this.beforeSlip === undefined) return;
    forget(this.id);
    [this.id, this.beforeSlip] = [this.beforeSlip, undefined];
  }
}
