// Restores a tab after a reload, and saves each change to it.

import type { Tempter } from "../tempter.js";
import { cellOf } from "./cells.js";
import { begunAt, type Steps } from "./history.js";
import { numberKey } from "./marks.js";
import { forget, progressOn, remember, rememberDrawing } from "./recent.js";
import { read, restore, save, write } from "./storage.js";
import { type Drawing, EXAMPLE, Store, type Tab } from "./store.js";

/** The id of the file whose cases version 1 stored. */
export const FILE_OF_VERSION_1 = 1;

/** Version 1 had one history of such states, for drawing and playing alike. */
interface OldState {
  puzzle: string;
  isPlaying: boolean;
  links: string[];
  numbers: Record<string, number>;
}

const oldMarks = ({ links, numbers }: OldState) => [...links, ...Object.entries(numbers).map(([key, number]) => numberKey(cellOf(key), number))];

/** The steps for which `convert` gives a state, without those that then repeat the one before. */
function converted<State>(old: Steps<OldState>, convert: (state: OldState) => State | undefined, fallback: State): Steps<State> {
  const all = (states: OldState[]) => states.map(convert).filter((it) => it !== undefined);
  const isNew = (state: State, index: number, states: State[]) => JSON.stringify(state) !== JSON.stringify(states[index - 1]);
  const past = all([...old.past, old.now]).filter(isNew);
  const now = past.pop() ?? fallback;
  return { past, now, future: [now, ...all(old.future)].filter(isNew).slice(1) };
}

function fromVersion1(old: Steps<OldState>, number: number, tempter: Tempter): Tab {
  const { puzzle, isPlaying } = old.now;
  const levels = new Map([...old.past, old.now].filter((it) => oldMarks(it).length > 0).map((it) => [it.puzzle, oldMarks(it)]));
  for (const [level, marks] of levels) {
    if (progressOn(level).length === 0) remember({ puzzle: level, marks, isSolved: false });
  }
  const isLevel = isPlaying && tempter.view(puzzle).steps !== null;
  const origin = (it: string) => (it === puzzle ? { file: FILE_OF_VERSION_1, number } : undefined);
  const drawing = (it: OldState) => (it.isPlaying && (isLevel || it.puzzle !== puzzle) ? undefined : { puzzle: it.puzzle, origin: origin(it.puzzle) });
  return {
    drawings: converted<Drawing>(old, drawing, { puzzle: EXAMPLE }),
    level: isLevel ? { puzzle, marks: converted(old, (it) => (it.puzzle === puzzle ? oldMarks(it) : undefined), []) } : null,
  };
}

export function restoreStore(tempter: Tempter): Store {
  const fresh: Tab = { drawings: begunAt({ puzzle: EXAMPLE }), level: null };
  let tab = fresh;
  try {
    tab = restore("tab", fresh, (old, area) => fromVersion1(old as Steps<OldState>, Number(read(area, "case", 1) ?? 1), tempter), "history");
    tempter.view(tab.drawings.now.puzzle);
  } catch {
    // What was stored is damaged.
    tab = fresh;
  }
  // A new tab, or a duplicate, begins with another tab's state. Its work must not take that tab's rows in Recent.
  const isSameTab = (performance.getEntriesByType("navigation")[0] as PerformanceNavigationTiming | undefined)?.type === "reload";
  const id = isSameTab ? (read("sessionStorage", "drawing-id") as number | null) : null;
  const level = tab.level && { ...tab.level, id: isSameTab ? tab.level.id : undefined };
  const store = new Store(tempter, { ...tab, level }, id ?? undefined);
  keep(store);
  return store;
}

function keep(store: Store): void {
  let kept = store.tab;
  write("sessionStorage", "tab", kept);
  store.watch(() => {
    const { tab: { drawings, level }, drawingId: id } = store;
    if (store.isHeld) return;
    write("sessionStorage", "drawing-id", id);
    const isPlayed = level?.marks !== kept.level?.marks || level?.grade !== kept.level?.grade;
    if (drawings === kept.drawings && !isPlayed) return;
    // Until the first move, a game that is taken up again has its row already, and so has a drawing that is tried out.
    const hasMoved = level && level.marks.past.length + level.marks.future.length > 0;
    const isNew = level?.marks.now.length === 0 && level.puzzle !== drawings.now.puzzle;
    if (level && isPlayed && (hasMoved || isNew)) remember({ ...level, marks: level.marks.now, isSolved: store.review.solved });
    if (drawings !== kept.drawings && drawings.now.isEdited) rememberDrawing(drawings.now, id);
    else if (drawings !== kept.drawings) forget(id);
    save("tab", (kept = store.tab));
  });
}
