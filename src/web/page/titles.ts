// What the page calls a puzzle.

import type { Game, View } from "../tempter.js";

/** Its name, or else its game or its T, and then its size. To the library, a Zip that has no numbers yet is a Numbrix. */
export function titleOf({ scene }: View, drawnAs?: Game | null): string {
  const title = scene.title.replace(/^Stroke$/, "One stroke").replace(/^Numbrix$/, drawnAs === "zip" ? "Zip" : "$&");
  return `${title} · ${scene.cells.length}x${scene.cells[0]?.length ?? 0}`;
}
