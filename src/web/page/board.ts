// The board on the screen: its layers, its cursor and its zoom.

import type { Cell, Scene } from "../tempter.js";
import { cellKey } from "./cells.js";
import { find } from "./dom.js";
import { CELL, ground, labels, sizeOf, viewBox } from "./shapes.js";

/** A point in rows and columns, in which the middle of a cell is that cell. */
export type Point = [row: number, column: number];

/** Zoomed in fully, the board still shows about this many cells across. */
const FEWEST_CELLS = 4;

export const board = find("board", SVGSVGElement);

const layer = (id: string) => find(id, SVGGElement);

let drawn: Scene | undefined;
let zoom = { scale: 1, x: 0, y: 0 };

/** `under` lies below the scene's labels, and `over` above them. */
export function draw(scene: Scene, under: SVGElement[] = [], over: SVGElement[] = []): void {
  if (scene !== drawn) {
    if (viewBox(scene) !== board.getAttribute("viewBox")) zoomOut();
    board.setAttribute("viewBox", viewBox(scene));
    document.body.dataset.moves = scene.adjacency ?? "sides";
    layer("ground").replaceChildren(...ground(scene));
    layer("labels").replaceChildren(...labels(scene));
    drawn = scene;
  }
  layer("under").replaceChildren(...under);
  layer("over").replaceChildren(...over);
}

export function drawCursor([row, column]: Cell): void {
  find("cursor", SVGRectElement).setAttribute("transform", `translate(${CELL * (column - 1)} ${CELL * (row - 1)})`);
}

const within = (node: SVGGraphicsElement, { x, y }: DOMPointInit) => new DOMPoint(x, y).matrixTransform(node.getScreenCTM()?.inverse());

export function gridPoint({ clientX, clientY }: MouseEvent): Point {
  const { x, y } = within(layer("picture"), { x: clientX, y: clientY });
  return [y / CELL + 0.5, x / CELL + 0.5];
}

function setZoom(next: typeof zoom): void {
  zoom = next;
  layer("picture").setAttribute("transform", `translate(${zoom.x} ${zoom.y}) scale(${zoom.scale})`);
}

export const zoomOut = () => setZoom({ scale: 1, x: 0, y: 0 });

/** Magnifies the board, and brings what was at one point of the screen to another. The grid always fills its frame. */
export function zoomBy(factor: number, from: DOMPointInit, to: DOMPointInit): void {
  if (!drawn) return;
  const [{ width, height }, held, goal] = [sizeOf(drawn), within(layer("picture"), from), within(board, to)];
  const scale = Math.max(1, Math.min(zoom.scale * factor, Math.max(width, height) / CELL / FEWEST_CELLS));
  const shift = (wanted: number, length: number) => Math.min(0, Math.max(wanted, length * (1 - scale)));
  setZoom({ scale, x: shift(goal.x - scale * held.x, width), y: shift(goal.y - scale * held.y, height) });
}

/** A cell in words, for a screen reader. */
export function describe(scene: Scene, at: Cell, notes: string[]): string {
  const cell = scene.cells[at[0] - 1]?.[at[1] - 1];
  const tile = { S: "start", D: "door", ".": "free", X: "wall" }[cell?.tile ?? "X"];
  const label = cell?.label === "*" ? "must be visited" : cell?.label?.replace(/^[SD]$/, "");
  const isHere = (other: Cell) => cellKey(other) === cellKey(at);
  const fenced = scene.fences.filter((pair) => pair.some(isHere)).flat().filter((other) => !isHere(other));
  const fences = fenced.map((other) => `fence to ${cellKey(other)}`);
  return [`Row ${at[0]}, column ${at[1]}`, tile, label, ...fences, ...notes].filter(Boolean).join(", ");
}
