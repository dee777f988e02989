// The puzzles that any tab has drawn or played, newest first, with the progress on each level.

import type { Marks } from "./marks.js";
import { read, write } from "./storage.js";

/** Beyond this many drawings, or levels, the oldest go. With more, every move takes longer to save. */
const MOST_ENTRIES = 100;

export interface Entry {
  puzzle: string;
  /** Null for a drawing. */
  marks: Marks | null;
  isSolved: boolean;
  when: number;
}

export const recent = () => (read("localStorage", "recent") as Entry[] | null) ?? [];

export const progressOn = (puzzle: string): Marks => recent().find((it) => it.puzzle === puzzle && it.marks)?.marks ?? [];

type Work = Pick<Entry, "puzzle" | "marks">;

const isAlike = (one: Work, other: Work | undefined) => one.puzzle === other?.puzzle && String(one.marks) === String(other.marks);

/** Puts an entry first, in place of the work that it has grown from. Another tab's work on the same level stays. */
export function remember(entry: Omit<Entry, "when">, grownFrom?: Work): void {
  const entries = [{ ...entry, when: Date.now() }, ...recent().filter((it) => !isAlike(it, entry) && !isAlike(it, grownFrom))];
  const dropped = entries.filter((it) => !it.marks === !entry.marks).slice(MOST_ENTRIES);
  write("localStorage", "recent", entries.filter((it) => !dropped.includes(it)));
}
