// The drawing tools.

import type { Cell, Game } from "../../tempter.js";
import type { Point } from "../board.js";
import { around, cellKey, distance, linkKey } from "../cells.js";
import { Digits } from "../digits.js";
import { element, input, reserve, whole, write } from "../dom.js";
import type { Cursor, Hand, Stroke } from "../hand.js";
import type { Act } from "../history.js";
import { notify } from "../messages.js";
import { cellsWith } from "../shapes.js";
import { MOST_SIDE, type Store } from "../store.js";
import { editAloud } from "./edits.js";

const HELP = {
  wall: "Tap or drag to put up walls, or to take them down.",
  start: "Tap where the dog starts. Tap S again to let it start anywhere.",
  door: "Tap to add or remove a door. With none, the path may end anywhere.",
  number: "Tap where the path must be its nth cell.",
  waypoint: "Tap cells that the path must take in this order. For a Zip, choose that game.",
  visit: "Tap cells that the path must take.",
  fence: "Tap near the line between two cells.",
  erase: "Tap or drag to clear cells and their fences. Tap a fence to remove it alone.",
};
type Tool = keyof typeof HELP;

/** The tools of each game, the usual one first, with any help of their own. */
const TOOLS: Record<Game, Partial<Record<Tool, string>>> = {
  zip: { waypoint: "Tap the cells for 1, 2, 3 and so on. The path ends on the last.", number: "Tap to put the number n there. Later ones move up.", wall: "", fence: "", erase: "" },
  numbrix: { number: "Tap to put the number n there.", wall: "", fence: "", erase: "" },
  hidato: { number: "Tap to put the number n there.", wall: "", erase: "" },
  stroke: { wall: "", start: "Tap where the line begins.", door: "", fence: "", erase: "" },
};

const KEYS: Record<string, Tool> = { x: "wall", s: "start", d: "door", w: "waypoint", v: "visit", delete: "erase", backspace: "erase" };

/** A tap this far from the middle of its cell, in cells, is on the cell's side. */
const ON_SIDE = 0.3;

const chosenTool = () => document.querySelector<HTMLInputElement>("[name=tool]:checked")?.value as Tool;

export class Tools implements Hand {
  readonly mayJump = true;
  private readonly digits: Digits;

  constructor(
    private readonly store: Store,
    cursor: Cursor,
  ) {
    this.digits = new Digits(store, cursor, (number, act) => store.batch(() => this.write(cursor.at, number, act)));
    let game: Game | undefined;
    const showTools = () => {
      const offered = store.drawing.game ? TOOLS[store.drawing.game] : HELP;
      const choices = [...document.querySelectorAll<HTMLInputElement>("[name=tool]")];
      for (const choice of choices) choice.disabled = !(choice.value in offered);
      if (game !== (game = store.drawing.game)) for (const choice of choices) choice.checked = choice.value === Object.keys(offered)[0];
      reserve("next-number", chosenTool() === "number");
      write("tool-help", offered[chosenTool()] || HELP[chosenTool()]);
    };
    element("tools").onchange = showTools;
    store.watch(showTools);
  }

  tap(at: Cell, point: Point): void {
    const tool = chosenTool();
    const to = around(at).reduce((one, other) => (distance(point, one) <= distance(point, other) ? one : other));
    const isOnSide = Math.max(Math.abs(point[0] - at[0]), Math.abs(point[1] - at[1])) > ON_SIDE;
    const isOnFence = isOnSide && this.store.view.scene.fences.some((fence) => linkKey(fence) === linkKey([at, to]));
    if (tool === "fence" && this.store.tile(to) === "X") notify("A fence stands between two free cells.");
    else if (tool === "fence" || (tool === "erase" && isOnFence)) this.store.edit({ tool: "fence", at, to });
    else this.use(tool, at);
  }

  drag(first: Cell, _to: Cell, act: Act): Stroke {
    const [chosen, isOnWall] = [chosenTool(), this.store.tile(first) === "X"];
    // A swipe spares S and D, and a swipe of walls the clues too. One that takes down walls leaves all else alone.
    // In a Zip, S and D are only the first number and the last.
    const erasable = this.store.drawing.game === "zip" ? ".XSD" : ".X";
    const tiles = chosen === "erase" ? erasable : chosen !== "wall" ? "" : isOnWall ? "X" : ".";
    const tool = chosen === "wall" && !isOnWall ? "wall" : "erase";
    const spared = new Set(tool === "wall" ? cellsWith(this.store.view.scene, ({ label }) => label !== null).map(cellKey) : []);
    const paint = (at: Cell) => {
      if (tiles.includes(this.store.tile(at)) && !spared.has(cellKey(at))) this.store.edit({ tool, at }, act);
      return true;
    };
    paint(first);
    return (_from, to) => paint(to);
  }

  arrow(at: Cell, to: Cell, hasShift: boolean): boolean {
    if (hasShift) this.store.edit({ tool: "fence", at, to });
    return !hasShift;
  }

  key(at: Cell, key: string): void {
    const tool = key === " " || key === "enter" ? chosenTool() : KEYS[key];
    if (/^\d$/.test(key)) this.digits.type(Number(key), this.store.size[0] * this.store.size[1]);
    else if (tool && !(key === "backspace" && this.digits.rubOut())) this.use(tool, at);
  }

  notes(): string[] {
    return [];
  }

  private use(tool: Tool, at: Cell): void {
    if (tool === "fence") {
      notify("Hold Shift and press an arrow, or tap a line inside the grid.");
    } else if (tool === "number") {
      const number = whole("number", "the number", 1, MOST_SIDE ** 2);
      this.store.edit({ tool, at, number });
      input("number").valueAsNumber = number + 1;
    } else {
      editAloud(this.store, { tool: tool === "wall" && this.store.tile(at) === "X" ? "erase" : tool, at });
    }
  }

  /** The edit takes away a number that is there already. */
  private write(at: Cell, number: number, act: Act): void {
    // On the way to 12, a Numbrix's 1 has been moved here. It goes back.
    this.store.takeBack(act);
    const { data, drawing } = this.store;
    const isHere = (cell: Cell) => distance(cell, at) === 0;
    const old = 1 + ((drawing.game === "zip" ? data.order?.findIndex(isHere) : data.at?.find(([, ...cell]) => isHere(cell))?.[0]) ?? -1);
    if (number !== old) this.store.edit({ tool: "number", at, number: number || old }, act);
  }
}
