// The editor's fields: the game, T and the size.

import type { Game } from "../../tempter.js";
import { button, input, select, whole } from "../dom.js";
import type { Act } from "../history.js";
import { dismiss, guarded } from "../messages.js";
import { MOST_SIDE, type Store } from "../store.js";
import { chooseGame, resize } from "./edits.js";

const MOST_STEPS = Number.MAX_SAFE_INTEGER;

/** Fill stays ticked if it gives this T already. */
export function setSteps(store: Store, steps: number, act?: Act): void {
  if (steps !== store.view.steps) store.edit({ tool: "steps", steps }, act);
}

/** `doubt` is called when the field for T holds no T, and again when it has one. */
export function listenToFields(store: Store, doubt: (isInDoubt: boolean) => void): void {
  const steps = input("steps");
  const show = () => {
    [input("rows").valueAsNumber, input("columns").valueAsNumber] = store.size;
    // Writing the same number again would move the caret.
    if (steps.valueAsNumber !== store.view.steps) steps.value = String(store.view.steps ?? "");
    input("fill").checked = store.data.fill ?? false;
    select("drawn-game").value = store.drawing.game ?? "";
    // A game fills every cell.
    for (const control of [steps, input("fill"), button("fewer"), button("more")]) control.disabled = store.drawing.game !== undefined;
    doubt(false);
  };
  const changing = (change: () => void) => () => {
    dismiss("error");
    guarded(change)();
    show();
  };
  const side = (id: string) => whole(id, `the number of ${id}`, 1, MOST_SIDE);
  input("rows").onchange = input("columns").onchange = changing(() => resize(store, side("rows"), side("columns")));
  select("drawn-game").onchange = changing(() => chooseGame(store, (select("drawn-game").value || undefined) as Game | undefined));

  // Each key counts at once, and all of them are undone together.
  let typing: Act = {};
  steps.onfocus = () => (typing = {});
  steps.oninput = () => {
    const isSteps = Number.isSafeInteger(steps.valueAsNumber) && steps.valueAsNumber >= 0;
    if (isSteps) setSteps(store, steps.valueAsNumber, typing);
    doubt(!isSteps);
  };
  steps.onchange = changing(() => whole("steps", "T", 0, MOST_STEPS));
  steps.onblur = show;
  const stepBy = (change: number) => changing(() => setSteps(store, Math.min(Math.max((store.view.steps ?? 0) + change, 0), MOST_STEPS)));
  [button("fewer").onclick, button("more").onclick] = [stepBy(-1), stepBy(1)];
  input("fill").onchange = changing(() => store.edit(input("fill").checked ? { tool: "fill" } : { tool: "steps", steps: store.view.steps ?? 0 }));
  button("new").onclick = () => {
    const [[rows, columns], { game }] = [store.size, store.drawing];
    const cells = `S${".".repeat(rows * columns)}`.slice(0, rows * columns - 1) + (game ? "." : "D");
    const grid = Array.from({ length: rows }, (_, row) => cells.slice(row * columns, (row + 1) * columns));
    const maze = JSON.stringify({ rows: grid, steps: rows + columns - 2 });
    store.open(game ? store.tempter.edit(maze, { tool: "fill", game }) : maze, { game, isListed: false });
    input("number").valueAsNumber = 1;
  };
  store.watch(show);
}
