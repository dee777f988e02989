// The puzzles that any tab has drawn or played, newest first, with the progress on each level.
//
// A tab changes only its own row, which it knows by an id. Every other row is left as it is, since it may be all that remains
// of some work. So a tab keeps a drawing for good by taking a new id.

import type { Game, Grade } from "../tempter.js";
import type { Marks } from "./marks.js";
import { read, write } from "./storage.js";

/** Beyond this many drawings, or levels, the oldest go. With more, every move takes longer to save. */
const MOST_ENTRIES = 100;

export interface Entry {
  /** None for a drawing that no tab follows, such as a puzzle as it was opened. */
  id?: number;
  puzzle: string;
  /** The game that a drawing was drawn as, or null for a maze. */
  game?: Game | null;
  /** Null for a drawing. */
  marks: Marks | null;
  isSolved: boolean;
  grade?: Grade;
  when: number;
}

export const freshId = () => Math.random();

const stored = () => (read("localStorage", "recent") as Entry[] | null) ?? [];

const isAlike = (one: Entry, other: Entry) => one.puzzle === other.puzzle && String(one.marks) === String(other.marks);

/** Rows that look alike are listed once, and count once. */
const distinct = (entries: Entry[]) => entries.filter((entry, index) => entries.findIndex((it) => isAlike(it, entry)) === index);

export const recent = () => distinct(stored());

/** The furthest that any tab has come. */
export function progressOn(puzzle: string): Marks {
  const games = stored().filter((it) => it.puzzle === puzzle).map((it) => it.marks ?? []);
  return games.reduce((best, marks) => (marks.length > best.length ? marks : best), []);
}

/** Whether an entry makes a row needless. A game does so for an earlier stage of itself. */
function replaces(entry: Omit<Entry, "when">, row: Entry): boolean {
  if (row.id === entry.id && row.id !== undefined) return true;
  if (row.puzzle !== entry.puzzle) return false;
  if (!row.marks || !entry.marks) return row.id === undefined && entry.id === undefined && row.marks === entry.marks;
  const marks = new Set(entry.marks);
  return row.marks.length === 0 || (marks.size > row.marks.length && row.marks.every((mark) => marks.has(mark)));
}

/** Puts an entry first. */
export function remember(entry: Omit<Entry, "when">): void {
  const entries = [{ ...entry, when: Date.now() }, ...stored().filter((row) => !replaces(entry, row))];
  const dropped = distinct(entries.filter((it) => !it.marks === !entry.marks)).slice(MOST_ENTRIES);
  write("localStorage", "recent", entries.filter((row) => !dropped.some((it) => isAlike(it, row))));
}

export function rememberDrawing({ puzzle, game }: Pick<Entry, "puzzle" | "game">, id?: number): void {
  remember({ id, puzzle, game: game ?? null, marks: null, isSolved: false });
}

export function forget(id: number): void {
  const entries = stored();
  if (entries.some((it) => it.id === id)) write("localStorage", "recent", entries.filter((it) => it.id !== id));
}
