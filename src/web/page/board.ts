// Drawing the board. Every colour is doubled by a shape or a sign.

import type { Cell, Scene, Shade } from "../tempter.js";
import { cellKey, cellOf, type Link } from "./cells.js";
import { find, svg } from "./dom.js";

/** The units of a cell, and of the margin around the grid. */
const CELL = 10;
const RIM = 1;

/** What lies over a scene. */
export interface Overlay {
  /** The second up to which the path has been walked. */
  second?: number;
  /** Another path, dashed. */
  other?: Cell[];
  links?: Link[];
  numbers?: Record<string, number>;
  ringed?: Cell[];
}

export const SIGNS: Partial<Record<Shade, string>> = { light: "○", dark: "●", unusable: "×" };

export const board = find("board", SVGSVGElement);

const centre = ([row, column]: Cell) => ({ x: CELL * (column - 0.5), y: CELL * (row - 0.5) });

const line = (cells: Cell[], kind: string) =>
  svg("polyline", { class: kind, points: cells.map(centre).map(({ x, y }) => `${x},${y}`).join(" ") });

function disc(cell: Cell, kind: string, label: string): SVGElement {
  const { x, y } = centre(cell);
  const group = svg("g", { class: `disc ${kind}`, transform: `translate(${x} ${y})` });
  const size = 4.2 * Math.min(1, 2.3 / label.length);
  const shape = kind === "door" ? svg("rect", { x: -3.5, y: -3.5, width: 7, height: 7, rx: 1 }) : svg("circle", { r: 3.6 });
  group.append(shape, svg("text", { "font-size": size, y: size * 0.36 }, label));
  return group;
}

function ground(scene: Scene): SVGElement[] {
  return scene.cells.flatMap((cells, row) =>
    cells.flatMap(({ shade }, column) => {
      const [x, y, sign] = [CELL * column, CELL * row, SIGNS[shade]];
      const square = svg("rect", { class: `cell ${shade}`, x, y, width: CELL, height: CELL });
      return sign ? [square, svg("text", { class: `sign ${shade}`, x: x + 5, y: y + 6.3 }, sign)] : [square];
    }),
  );
}

function fence([[row, column], [toRow, toColumn]]: Link): SVGElement {
  const corner = `M${CELL * (Math.max(column, toColumn) - 1)} ${CELL * (Math.max(row, toRow) - 1)}`;
  return svg("path", { class: "fence", d: `${corner}${row === toRow ? "v" : "h"}${CELL}` });
}

function labels(scene: Scene): SVGElement[] {
  const kinds = { S: "start", D: "door", ".": "clue", X: "" };
  return scene.cells.flatMap((cells, row) =>
    cells.flatMap(({ tile, label }, column) =>
      label ? [disc([row + 1, column + 1], kinds[tile], label === "*" ? "★" : label)] : [],
    ),
  );
}

export function draw(scene: Scene, overlay: Overlay = {}): void {
  const [height, width] = [CELL * scene.cells.length, CELL * (scene.cells[0]?.length ?? 0)];
  const path = scene.path ?? [];
  const walked = path.slice(0, (overlay.second ?? path.length) + 1);
  const dog = walked.length < path.length ? walked.slice(-1) : [];
  const ring = (cell: Cell) => svg("circle", { class: "ring", cx: centre(cell).x, cy: centre(cell).y, r: 4.6 });
  board.setAttribute("viewBox", `${-RIM} ${-RIM} ${width + 2 * RIM} ${height + 2 * RIM}`);
  find("picture", SVGGElement).replaceChildren(
    ...ground(scene),
    svg("rect", { class: "frame", width, height }),
    ...scene.fences.map(fence),
    line(path, "path ahead"),
    line(walked, scene.is_no ? "path failed" : "path"),
    line(overlay.other ?? [], "path other"),
    ...(overlay.links ?? []).map((link) => line(link, "path")),
    ...Object.entries(overlay.numbers ?? {}).map(([key, number]) => disc(cellOf(key), "pencil", String(number))),
    ...labels(scene),
    ...dog.map((cell) => disc(cell, "dog", String(walked.length - 1))),
    ...[...scene.ringed, ...(overlay.ringed ?? [])].map(ring),
  );
}

export function drawCursor([row, column]: Cell): void {
  find("cursor", SVGRectElement).setAttribute("transform", `translate(${CELL * (column - 1)} ${CELL * (row - 1)})`);
}

/** A point of the screen in rows and columns: cell 1,1 lies between 0 and 1. */
export function gridPoint({ clientX, clientY }: PointerEvent): [number, number] {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
  return [y / CELL, x / CELL];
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
