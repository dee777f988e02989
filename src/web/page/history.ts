// Undo and redo.

const MOST_UNDOS = 100;

export interface Steps<State> {
  past: State[];
  now: State;
  future: State[];
}

/** Stands for one act of the user's, such as a drag. Its changes are undone together. */
export type Act = object;

export const begunAt = <State>(now: State): Steps<State> => ({ past: [], now, future: [] });

const isAlike = (one: unknown, other: unknown) => JSON.stringify(one) === JSON.stringify(other);

export class History<State> {
  /** The act that made the last change, and the steps before it began. */
  private last: { act: Act; before: Steps<State> } | undefined;

  constructor(public steps: Steps<State>) {}

  /** The steps before the act began. If another change has come since, it begins anew. */
  before(act: Act): Steps<State> {
    return this.last?.act === act ? this.last.before : this.steps;
  }

  change(now: State, act: Act = {}): void {
    const before = this.before(act);
    this.last = { act, before };
    this.steps = isAlike(now, before.now) ? before : { past: [...before.past, before.now].slice(-MOST_UNDOS), now, future: [] };
  }

  undo(): void {
    const { past, now, future } = this.steps;
    const before = past.at(-1);
    if (before) [this.steps, this.last] = [{ past: past.slice(0, -1), now: before, future: [now, ...future] }, undefined];
  }

  redo(): void {
    const { past, now, future } = this.steps;
    if (future[0]) [this.steps, this.last] = [{ past: [...past, now], now: future[0], future: future.slice(1) }, undefined];
  }
}
