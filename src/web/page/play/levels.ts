// The dialog that asks for a new level.

import type { Game, Grade } from "../../tempter.js";
import { board } from "../board.js";
import { button, dialog, element, input, select, sentence, write } from "../dom.js";
import type { Runner } from "../runner.js";
import { restore, save } from "../storage.js";
import type { Store } from "../store.js";

/** The shortest and the longest side on offer. Below these a grade is seldom found, and above them it takes seconds. */
const SIDES: Record<Game, Record<Grade, [number, number]>> = {
  zip: { easy: [4, 14], medium: [4, 12], hard: [5, 10] },
  numbrix: { easy: [4, 14], medium: [4, 12], hard: [5, 10] },
  stroke: { easy: [4, 10], medium: [5, 10], hard: [6, 9] },
};
const USUAL_SIDE = "6";

const SECONDS = 30;

export function listenToLevels(store: Store, runner: Runner): void {
  const box = dialog("levels");
  const choice = () => ({ game: select("game").value as Game, grade: select("grade").value as Grade });
  const sides = ["level-rows", "level-columns"].map((id) => ({ field: select(id), wanted: restore(id, USUAL_SIDE, String) }));

  const offerSides = () => {
    const [least, most] = SIDES[choice().game][choice().grade];
    for (const { field, wanted } of sides) {
      field.replaceChildren(...Array.from({ length: most - least + 1 }, (_, index) => new Option(String(least + index))));
      field.value = String(Math.max(least, Math.min(Math.round(Number(wanted)) || 0, most)));
    }
  };
  const drop = () => {
    runner.cancel();
    write("level-fault", "");
  };
  element("level-fields").onchange = ({ target }) => {
    const side = sides.find(({ field }) => field === target);
    if (side) save(side.field.id, (side.wanted = side.field.value));
    drop();
    offerSides();
  };
  for (const id of ["new-level", "new-level-in-editor"]) {
    button(id).onclick = () => {
      offerSides();
      box.showModal();
    };
  }
  // A level that came after the player has moved on would replace their game.
  box.onclose = drop;
  store.watch(() => box.close());

  button("design").onclick = () => {
    const [rows = 0, columns = 0] = sides.map(({ field }) => Number(field.value));
    const symmetric = input("symmetric").checked;
    const brief = { ...choice(), rows, columns, symmetric, seconds: SECONDS };
    drop();
    runner.ask("Designing", "design", brief).then(
      (level) => {
        if (!box.open) return;
        store.play(level);
        board.focus();
      },
      (error: unknown) => write("level-fault", `${sentence(error)} Try another size or grade${symmetric ? ", or no symmetry" : ""}.`),
    );
  };
}
