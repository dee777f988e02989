// What a tab has open: a drawing in the editor and perhaps a level in play, each with its own undo history.

import type { Cell, Edit, Puzzle, Review, Tempter, View } from "../tempter.js";
import { type Act, begunAt, History, type Steps } from "./history.js";
import { factOf, type Marks } from "./marks.js";
import { progressOn } from "./recent.js";

/** The most rows or columns. Smaller cells could not be read or hit. */
export const MOST_SIDE = 50;

export const EXAMPLE = JSON.stringify({ rows: ["S...X.", ".X....", "...X..", "X.....", "...X.D"], steps: 17 });

export interface Drawing {
  /** The library's JSON, kept as text so that no large number is rounded. */
  puzzle: string;
  /** An edit keeps it, and opening another puzzle gives a new one. */
  id?: number;
  /** The opened file, by its id, and the case of it that the drawing began as. */
  origin?: { file: number; number: number };
}

export interface Tab {
  drawings: Steps<Drawing>;
  /** A level stays out of the editor's history, where an undo would show its solution. */
  level: { puzzle: string; marks: Steps<Marks> } | null;
}

/** Remembers the last result of `compute`, for as long as its arguments stay the same. */
function memo<Args extends unknown[], Result>(compute: (...args: Args) => Result): (...args: Args) => Result {
  let last: { args: Args; result: Result } | undefined;
  return (...args) => {
    if (!last?.args.every((arg, index) => arg === args[index])) last = { args, result: compute(...args) };
    return last.result;
  };
}

export class Store {
  /** A finger or a button is down on the board. Work that can wait, waits. */
  isHeld = false;
  private readonly drawings: History<Drawing>;
  private level: { puzzle: string; marks: History<Marks> } | null;
  private readonly listeners: (() => void)[] = [];
  private batched: { hasChanged: boolean } | undefined;

  private readonly viewOf = memo((puzzle: string) => this.tempter.view(puzzle));
  private readonly dataOf = memo((puzzle: string) => JSON.parse(puzzle) as Puzzle);
  private readonly reviewOf = memo((puzzle: string, marks: Marks) => this.tempter.review(puzzle, { marks: marks.map(factOf) }));

  constructor(
    readonly tempter: Tempter,
    { drawings, level }: Tab,
  ) {
    this.drawings = new History(drawings);
    this.level = level && { puzzle: level.puzzle, marks: new History(level.marks) };
  }

  get tab(): Tab {
    return { drawings: this.drawings.steps, level: this.level && { puzzle: this.level.puzzle, marks: this.level.marks.steps } };
  }

  get isPlaying(): boolean {
    return this.level !== null;
  }

  get drawing(): Drawing {
    return this.drawings.steps.now;
  }

  /** The one on the board. */
  get puzzle(): string {
    return this.level?.puzzle ?? this.drawing.puzzle;
  }

  get data(): Puzzle {
    return this.dataOf(this.puzzle);
  }

  get view(): View {
    return this.viewOf(this.puzzle);
  }

  get marks(): Marks {
    return this.level?.marks.steps.now ?? [];
  }

  get review(): Review {
    return this.reviewOf(this.puzzle, this.marks);
  }

  get size(): [rows: number, columns: number] {
    return [this.data.rows.length, this.data.rows[0]?.length ?? 0];
  }

  /** That of what is on the board. */
  get history(): History<Drawing> | History<Marks> {
    return this.level?.marks ?? this.drawings;
  }

  /** Outside the grid there is wall. */
  tile([row, column]: Cell): string {
    return this.data.rows[row - 1]?.[column - 1] ?? "X";
  }

  /** Calls `listener` now, and after every change. */
  watch(listener: () => void): void {
    this.listeners.push(listener);
    listener();
  }

  /** Takes a puzzle in the library's JSON into the editor. It throws if that is too large to draw. */
  open(puzzle: string, origin?: Drawing["origin"]): void {
    checkSize(puzzle);
    if (puzzle !== this.drawing.puzzle || origin) this.drawings.change({ puzzle, id: Math.random(), origin });
    this.stopPlaying();
  }

  edit(edit: Edit, act?: Act): void {
    const puzzle = this.tempter.edit(this.drawing.puzzle, edit);
    if (puzzle === this.drawing.puzzle) return;
    this.drawings.change({ ...this.drawing, puzzle }, act);
    this.tell();
  }

  /** Plays a level, from these marks or from where it was left. It throws if that is too large to draw, or has no T. */
  play(puzzle: string, marks?: Marks): void {
    checkSize(puzzle);
    if (this.viewOf(puzzle).steps === null) throw new Error("a maze needs a T before it can be played");
    if (marks || this.level?.puzzle !== puzzle) this.level = { puzzle, marks: new History(begunAt(marks ?? progressOn(puzzle))) };
    this.tell();
  }

  stopPlaying(): void {
    this.level = null;
    this.tell();
  }

  mark(marks: Marks, act?: Act): void {
    this.level?.marks.change(marks, act);
    this.tell();
  }

  undo(): void {
    this.history.undo();
    this.tell();
  }

  redo(): void {
    this.history.redo();
    this.tell();
  }

  abandon(act: Act): void {
    this.history.abandon(act);
    this.tell();
  }

  /** Ends a drag. The work that waited for that is done now. */
  release(): void {
    this.isHeld = false;
    this.tell();
  }

  /** The listeners hear once of all that `changes` does. */
  batch(changes: () => void): void {
    const batched = (this.batched = { hasChanged: false as boolean });
    try {
      changes();
    } finally {
      this.batched = undefined;
      if (batched.hasChanged) this.tell();
    }
  }

  private tell(): void {
    if (this.batched) this.batched.hasChanged = true;
    else for (const listener of this.listeners) listener();
  }
}

function checkSize(puzzle: string): void {
  const { rows } = JSON.parse(puzzle) as Puzzle;
  if (Math.max(rows.length, rows[0]?.length ?? 0) > MOST_SIDE) {
    throw new Error(
      `this maze is ${rows.length}x${rows[0]?.length ?? 0}, and the page draws up to ${MOST_SIDE}x${MOST_SIDE}. ` +
        "The command takes far larger ones: tempter --svg picture.svg FILE",
    );
  }
}
