// The drawing tools, the size and T.

import type { Cell, Edit } from "../tempter.js";
import { button, element, input, notify, sentence, write } from "./dom.js";
import type { Hand } from "./gestures.js";
import type { Store } from "./store.js";

const HELP = {
  wall: "Tap or drag to put up walls, or to take them down.",
  start: "Tap where the dog starts. Tap S again to let it start anywhere.",
  door: "Tap to add or remove a door. With none, the path may end anywhere.",
  number: "Tap where the path must be its nth cell, as in Numbrix.",
  waypoint: "Tap cells that the path must take in this order, as in Zip.",
  visit: "Tap cells that the path must take.",
  fence: "Tap near the line between two cells.",
  erase: "Tap or drag to clear cells.",
};
type Tool = keyof typeof HELP;

const LETTERS: Record<string, Tool> = { x: "wall", s: "start", d: "door", w: "waypoint", v: "visit" };

const chosenTool = () => document.querySelector<HTMLInputElement>("[name=tool]:checked")?.value as Tool;

export class Editor implements Hand {
  /** What a drag does to the cells that it crosses, and whether it has changed any. */
  private brush: { tool: "wall" | "erase"; from: string } | undefined;

  constructor(private readonly store: Store) {
    const change = (edit: () => Edit) => () => {
      try {
        store.edit(edit());
      } catch (error) {
        notify(sentence(error));
      }
      this.showFields();
    };
    const whole = (id: string, least: number) => {
      const number = input(id).valueAsNumber;
      if (!Number.isSafeInteger(number) || number < least) throw new Error(`that must be a whole number from ${least}`);
      return number;
    };
    const steps = (steps: number): Edit => ({ tool: "steps", steps: Math.max(steps, 0) });
    input("rows").onchange = input("columns").onchange = change(() => ({
      tool: "resize",
      rows: whole("rows", 1),
      columns: whole("columns", 1),
    }));
    input("steps").onchange = change(() => steps(whole("steps", 0)));
    button("fewer").onclick = change(() => steps((store.view.steps ?? 0) - 1));
    button("more").onclick = change(() => steps((store.view.steps ?? 0) + 1));
    input("fill").onchange = change(() => (input("fill").checked ? { tool: "fill" } : steps(store.view.steps ?? 0)));
    button("clear").onclick = () => {
      const [rows, columns] = store.size;
      const cells = `S${".".repeat(rows * columns)}`.slice(0, rows * columns - 1) + "D";
      const grid = Array.from({ length: rows }, (_, row) => cells.slice(row * columns, (row + 1) * columns));
      store.open(JSON.stringify({ rows: grid, steps: rows + columns - 2 }));
    };
    element("tools").onchange = () => this.showFields();
    store.watch(() => this.showFields());
  }

  press(at: Cell, beside?: Cell): void {
    const tool = chosenTool();
    if (tool === "number") {
      const number = Math.max(1, Math.floor(input("number").valueAsNumber) || 1);
      this.number(at, number, false);
      input("number").valueAsNumber = number + 1;
    } else if (tool === "fence" && !beside) {
      notify("Hold Shift and press an arrow, or tap a line inside the grid.");
    } else if (tool === "fence" && beside) {
      this.push(at, beside);
    } else {
      this.use(tool, at);
      return;
    }
    this.brush = undefined;
  }

  drag(_from: Cell, at: Cell): void {
    const { brush, store } = this;
    // A drag that takes down walls leaves the rest alone.
    const isSpared = chosenTool() === "wall" && brush?.tool === "erase" && !this.isWall(at);
    if (brush && !isSpared) store.edit({ tool: brush.tool, at }, store.state.puzzle !== brush.from);
  }

  push(at: Cell, to: Cell): boolean {
    this.store.edit({ tool: "fence", at, to });
    return false;
  }

  number(at: Cell, number: number, isContinued: boolean): void {
    this.store.edit({ tool: "number", at, number }, isContinued);
  }

  erase(at: Cell): void {
    this.use("erase", at);
  }

  letter(at: Cell, letter: string): void {
    const tool = LETTERS[letter];
    if (tool) this.use(tool, at);
  }

  notes(): string[] {
    return [];
  }

  private use(chosen: Tool, at: Cell): void {
    const tool = chosen === "wall" && this.isWall(at) ? "erase" : chosen;
    this.brush = tool === "wall" || tool === "erase" ? { tool, from: this.store.state.puzzle } : undefined;
    if (tool !== "number" && tool !== "fence") this.store.edit({ tool, at });
  }

  private isWall([row, column]: Cell): boolean {
    return this.store.view.scene.cells[row - 1]?.[column - 1]?.tile === "X";
  }

  private showFields(): void {
    [input("rows").valueAsNumber, input("columns").valueAsNumber] = this.store.size;
    input("steps").value = String(this.store.view.steps ?? "");
    input("fill").checked = this.store.puzzle.fill ?? false;
    element("next-number").hidden = chosenTool() !== "number";
    write("tool-help", HELP[chosenTool()]);
  }
}
