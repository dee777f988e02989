// What a tab has open: a drawing in the editor and perhaps a level in play, each with its own undo history.

import type { Cell, Edit, Game, Grade, Puzzle, Review, Tempter, View } from "../tempter.js";
import type { Link } from "./cells.js";
import { withFencesKept } from "./edit/fences.js";
import { type Act, begunAt, History, type Steps } from "./history.js";
import { factOf, type Marks } from "./marks.js";
import { type Entry, freshId, progressOn, rememberDrawing } from "./recent.js";

/** The most rows or columns. Smaller cells could not be read or hit. */
export const MOST_SIDE = 50;

export const EXAMPLE = JSON.stringify({ rows: ["S...X.", ".X....", "...X..", "X.....", "...X.D"], steps: 17 });

export interface Drawing {
  /** The library's JSON, kept as text so that no large number is rounded. */
  puzzle: string;
  /** The game whose rules the editor keeps. None for a maze, in which anything goes. */
  game?: Game;
  /** Whether it is the user's own work, and not a puzzle as it was opened. */
  isEdited?: boolean;
  /** The fences that walls have taken the place of. They come back when those go. */
  buried?: Link[];
  /** The opened file, by its id, and the case of it that the drawing began as. */
  origin?: { file: number; number: number };
}

export interface Tab {
  drawings: Steps<Drawing>;
  /** A level stays out of the editor's history, where an undo would show its solution. */
  level: (Level & { marks: Steps<Marks> }) | null;
}

interface Level {
  puzzle: string;
  /** That of this game's row in Recent. */
  id?: number;
  grade?: Grade;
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
  private level: (Level & { marks: History<Marks> }) | null;
  private readonly listeners: (() => void)[] = [];
  private batched: { hasChanged: boolean } | undefined;

  private readonly viewOf = memo((puzzle: string) => this.tempter.view(puzzle));
  private readonly dataOf = memo((puzzle: string) => JSON.parse(puzzle) as Puzzle);
  private readonly reviewOf = memo((puzzle: string, marks: Marks) => this.tempter.review(puzzle, { marks: marks.map(factOf) }));

  constructor(
    readonly tempter: Tempter,
    { drawings, level }: Tab,
    /** That of the row in Recent that follows the editor. With a new one, the drawing so far keeps its row. */
    public drawingId = freshId(),
  ) {
    this.drawings = new History(drawings);
    this.level = level && { ...level, id: level.id ?? freshId(), marks: new History(level.marks) };
  }

  get tab(): Tab {
    return { drawings: this.drawings.steps, level: this.level && { ...this.level, marks: this.level.marks.steps } };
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

  /** Whether a player may move diagonally. */
  get hasDiagonals(): boolean {
    return this.isPlaying && this.data.adjacency === "king";
  }

  /** Until it has two numbers, the library takes a Zip for a puzzle of another kind. */
  get isUnfinishedZip(): boolean {
    return !this.level && this.drawing.game === "zip" && (this.data.order?.length ?? 0) < 2;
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

  /** Takes a puzzle in the library's JSON into the editor, as a drawing of its own. It throws if that cannot be drawn. */
  open(puzzle: string, { origin, game: given, isListed = true }: Pick<Drawing, "origin"> & Pick<Entry, "game"> & { isListed?: boolean } = {}): void {
    checkDrawable(puzzle);
    const game = given === undefined ? this.gameOf(puzzle) : (given ?? undefined);
    if (isListed) rememberDrawing({ puzzle, game });
    this.drawingId = freshId();
    if (puzzle !== this.drawing.puzzle || game !== this.drawing.game || origin) this.drawings.change({ puzzle, origin, game });
    this.stopPlaying();
  }

  drawingBefore(act: Act): Drawing {
    return this.drawings.before(act).now;
  }

  /** Edits the drawing on the board, or the one `from`. A variant leaves the drawing so far in Recent. */
  edit(edit: Edit, act?: Act, { from = this.drawing, isVariant = false } = {}): void {
    const edited = withFencesKept(this.tempter, from, edit);
    if (edited.puzzle === this.drawing.puzzle && edited.game === this.drawing.game) return;
    if (isVariant) this.drawingId = freshId();
    this.drawings.change({ ...edited, isEdited: true }, act);
    this.tell();
  }

  /** Takes back the edits that an act has made so far. */
  takeBack(act: Act): void {
    this.drawings.change(this.drawingBefore(act), act);
    this.tell();
  }

  /** Plays a level, from these marks or from the furthest that any tab has come. It throws if that is too large to draw, or has no T. */
  play(puzzle: string, marks?: Marks): void {
    checkDrawable(puzzle);
    if (this.viewOf(puzzle).steps === null) throw new Error("a maze needs a T before it can be played");
    const begun = marks ?? progressOn(puzzle);
    const same = this.level?.puzzle === puzzle ? this.level : undefined;
    const goesOn = same && !marks && this.marks.length >= begun.length;
    if (!goesOn) this.level = { puzzle, id: freshId(), grade: same?.grade, marks: new History(begunAt(begun)) };
    this.tell();
  }

  noteGrade(grade: Grade | undefined): void {
    if (this.level) this.level.grade = grade;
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
    // One Undo mends a slip. A second may be leaving a drawing, and the next edit would take away the way back to it.
    const { past, future: [latest, ...later] } = this.drawings.steps;
    if (!this.level && past.length > 0 && latest?.isEdited && later.length === 0) rememberDrawing(latest);
    this.history.undo();
    this.tell();
  }

  redo(): void {
    this.history.redo();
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

  /** A filled maze with a door is a one-stroke level too, but as a maze it keeps T and every tool. */
  private gameOf(puzzle: string): Game | undefined {
    const game = this.viewOf(puzzle).game ?? undefined;
    return game === "stroke" && this.dataOf(puzzle).rows.some((row) => row.includes("D")) ? undefined : game;
  }

  private tell(): void {
    if (this.batched) this.batched.hasChanged = true;
    else for (const listener of this.listeners) listener();
  }
}

/** Why the page cannot draw a puzzle, if it cannot. */
export function drawingFault(puzzle: string): string | undefined {
  // The library's JSON has these keys only where they differ from a maze's.
  const data = JSON.parse(puzzle) as Puzzle;
  const key = ["edges", "loop", "links"].find((it) => it in data) ?? (data.adjacency === "knight" && "adjacency");
  if (key) return `this puzzle has \`${key}\`, and the page takes no graphs, knights, loops or links. The command does: tempter --show FILE`;
  const { length: rows, 0: { length: columns } = "" } = data.rows;
  if (Math.max(rows, columns) <= MOST_SIDE) return undefined;
  return `this maze is ${rows}x${columns}, and the page draws up to ${MOST_SIDE}x${MOST_SIDE}. The command takes far larger ones: tempter --svg picture.svg FILE`;
}

export function checkDrawable(puzzle: string): void {
  const fault = drawingFault(puzzle);
  if (fault) throw new Error(fault);
}
