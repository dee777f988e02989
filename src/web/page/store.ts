// The puzzle and the player's marks, with undo and redo.

import type { Edit, Puzzle, Tempter, View } from "../tempter.js";
import { restore, save } from "./storage.js";

/** The most rows or columns. Smaller cells could not be read or hit. */
export const MOST_SIDE = 50;
const MOST_UNDOS = 100;

const EXAMPLE = JSON.stringify({ rows: ["S...X.", ".X....", "...X..", "X.....", "...X.D"], steps: 17 });

export interface State {
  /** The library's JSON, kept as text so that no large number is rounded. */
  puzzle: string;
  isPlaying: boolean;
  /** What the player has drawn, by the keys of `cells.ts`. */
  links: string[];
  numbers: Record<string, number>;
}

interface History {
  past: State[];
  now: State;
  future: State[];
}

const fresh = (puzzle: string, isPlaying: boolean): State => ({ puzzle, isPlaying, links: [], numbers: {} });

export class Store {
  view: View;
  private history: History = { past: [], now: fresh(EXAMPLE, false), future: [] };
  private readonly listeners: (() => void)[] = [];

  constructor(readonly tempter: Tempter) {
    try {
      const kept = restore("history") as History;
      this.view = tempter.view(kept.now.puzzle);
      this.history = kept;
    } catch {
      this.view = tempter.view(EXAMPLE);
    }
  }

  get state(): State {
    return this.history.now;
  }

  get puzzle(): Puzzle {
    return JSON.parse(this.state.puzzle) as Puzzle;
  }

  get size(): [rows: number, columns: number] {
    return [this.view.scene.cells.length, this.view.scene.cells[0]?.length ?? 0];
  }

  get canUndo(): boolean {
    return this.history.past.length > 0;
  }

  get canRedo(): boolean {
    return this.history.future.length > 0;
  }

  /** Calls `listener` now, and after every change. */
  watch(listener: () => void): void {
    this.listeners.push(listener);
    listener();
  }

  /** Takes a puzzle in the library's JSON. It throws if that is too large to draw. */
  open(puzzle: string, isPlaying = false, isContinued = false): void {
    const { rows } = JSON.parse(puzzle) as Puzzle;
    checkSize(rows.length, rows[0]?.length ?? 0);
    this.change(fresh(puzzle, isPlaying), isContinued);
  }

  edit(edit: Edit, isContinued = false): void {
    if (edit.tool === "resize") checkSize(edit.rows, edit.columns);
    const puzzle = this.tempter.edit(this.state.puzzle, edit);
    if (puzzle !== this.state.puzzle) this.open(puzzle, false, isContinued);
  }

  /** A change that continues the last one, as in a drag, is undone with it. */
  change(changes: Partial<State>, isContinued = false): void {
    const { past, now } = this.history;
    const kept = isContinued ? past : [...past, now].slice(-MOST_UNDOS);
    this.go({ past: kept, now: { ...now, ...changes }, future: [] });
  }

  undo(): void {
    const { past, now, future } = this.history;
    const before = past.at(-1);
    if (before) this.go({ past: past.slice(0, -1), now: before, future: [now, ...future] });
  }

  redo(): void {
    const { past, now, future } = this.history;
    if (future[0]) this.go({ past: [...past, now], now: future[0], future: future.slice(1) });
  }

  private go(history: History): void {
    this.view = this.tempter.view(history.now.puzzle);
    this.history = history;
    for (const listener of this.listeners) listener();
    save("history", history);
  }
}

function checkSize(rows: number, columns: number): void {
  if (Math.max(rows, columns) > MOST_SIDE) {
    throw new Error(
      `this maze is ${rows}x${columns}, and the page draws up to ${MOST_SIDE}x${MOST_SIDE}. ` +
        "The command takes far larger ones: tempter --svg picture.svg FILE",
    );
  }
}
