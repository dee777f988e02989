// The puzzles that any tab has drawn or played, newest first, with the progress on each level.

import type { Marks } from "./marks.js";
import { read, write } from "./storage.js";

/** Beyond this, the oldest go. With more, every move takes longer to save. */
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

/** Puts an entry first. A drawing that is an edit of the one in `replacing` takes its place. */
export function remember(entry: Omit<Entry, "when">, replacing?: string): void {
  const isOutdated = (it: Entry) => !it.marks === !entry.marks && (it.puzzle === entry.puzzle || it.puzzle === replacing);
  write("localStorage", "recent", [{ ...entry, when: Date.now() }, ...recent().filter((it) => !isOutdated(it))].slice(0, MOST_ENTRIES));
}
