// What the page calls a puzzle.

import type { View } from "../tempter.js";

/** Its name, or else its game or its T, and then its size. */
export const titleOf = ({ scene }: View) => `${scene.title.replace(/^Stroke$/, "One stroke")} · ${scene.cells.length}x${scene.cells[0]?.length ?? 0}`;
