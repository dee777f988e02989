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
  hidato: { easy: [4, 14], medium: [4, 12], hard: [5, 10] },
  stroke: { easy: [4, 10], medium: [5, 10], hard: [6, 9] },
};

/** The heights and the widths of a symmetric one-stroke, which needs an odd side. Many other sizes have few such levels, or none. */
const SYMMETRIC_STROKES: Record<Grade, [number[], number[]]> = {
  easy: [[5, 7, 9], [4, 5, 6, 7, 8, 9, 10]],
  medium: [[7, 9], [8, 9, 10]],
  hard: [[7, 9], [6, 8]],
};

const USUAL_SIDE = "6";

const SECONDS = 30;

/** The heights and the widths on offer. */
function sidesFor({ game, grade, symmetric }: { game: Game; grade: Grade; symmetric: boolean }): number[][] {
  const [least, most] = SIDES[game][grade];
  const all = Array.from({ length: most - least + 1 }, (_, index) => least + index);
  return symmetric && game === "stroke" ? SYMMETRIC_STROKES[grade] : [all, all];
}

export function listenToLevels(store: Store, runner: Runner): void {
  const box = dialog("levels");
  const choice = () => ({ game: select("game").value as Game, grade: select("grade").value as Grade, symmetric: input("symmetric").checked });
  const sides = ["level-rows", "level-columns"].map((id) => ({ field: select(id), wanted: restore(id, USUAL_SIDE, String) }));

  const offerSides = () => {
    sides.forEach(({ field, wanted }, axis) => {
      const offered = sidesFor(choice())[axis] ?? [];
      field.replaceChildren(...offered.map((side) => new Option(String(side))));
      field.value = String(offered.find((side) => side >= Number(wanted)) ?? offered.at(-1));
    });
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
  let shown = store.history.steps;
  store.watch(() => shown !== (shown = store.history.steps) && box.close());

  button("design").onclick = () => {
    const [rows = 0, columns = 0] = sides.map(({ field }) => Number(field.value));
    const brief = { ...choice(), rows, columns, seconds: SECONDS };
    drop();
    runner.ask("Designing", "design", brief).then(
      (level) => {
        if (!box.open) return;
        store.play(level);
        box.close();
        board.focus();
      },
      (error: unknown) => write("level-fault", `${sentence(error)} Try another size or grade${brief.symmetric ? ", or no symmetry" : ""}.`),
    );
  };
}
