// The SVG elements of a board. Every colour is doubled by a shape or a sign.

import type { Cell, Scene, Shade } from "../tempter.js";
import { isDiagonal, type Link, linkKey } from "./cells.js";
import { svg } from "./dom.js";

/** The units of a cell, and of the margin around the grid. */
export const CELL = 10;
const RIM = 1;

export const SIGNS: Partial<Record<Shade, string>> = { light: "○", dark: "●", unusable: "×" };

const DOT = "m-1 0a1 1 0 0 0 2 0a1 1 0 0 0-2 0";
const CROSS = "m-1.5-1.5l3 3m0-3l-3 3";
const SLASH = "m-3.4 3.4l6.8-6.8";
const SQUARE = "m-5-5h10v10h-10z";
const INNER_SQUARE = "m-4.3-4.3h8.6v8.6h-8.6z";

const centre = ([row, column]: Cell) => ({ x: CELL * (column - 0.5), y: CELL * (row - 0.5) });

const point = (cell: Cell) => `${centre(cell).x},${centre(cell).y}`;

/** One element with a figure on each cell. A large board then has few elements, and is quick to draw. */
const stamps = (cells: Cell[], figure: string, kind: string) => svg("path", { class: kind, d: cells.map((cell) => `M${point(cell)}${figure}`).join("") });

const squares = (cells: Cell[], kind: string) => stamps(cells, SQUARE, kind);

/** It leaves the grid and the fences around each cell in view. */
export const tint = (cells: Cell[], kind: string) => stamps(cells, INNER_SQUARE, kind);

export const line = (cells: Cell[], kind: string) => svg("polyline", { class: kind, points: cells.map(point).join(" ") });

export const links = (pairs: Link[], kind: string) => svg("path", { class: kind, d: pairs.map((pair) => `M${pair.map(point).join("L")}`).join("") });

/** Where two diagonals cross, the falling one again, with a gap on both sides. So the eye can follow each. */
export function bridges(pairs: Link[]): SVGElement[] {
  const diagonals = pairs.filter(isDiagonal);
  const keys = new Set(diagonals.map(linkKey));
  const over = diagonals.filter(([[row, column], [toRow, toColumn]]) => toRow - row === toColumn - column && keys.has(linkKey([[row, toColumn], [toRow, column]])));
  return over.length > 0 ? [links(over.map((pair) => middle(pair, 0.3)), "gap"), links(over, "bridge")] : [];
}

/** A dotted line along each of these moves that is diagonal. */
export function barred(pairs: Link[], kind = ""): SVGElement[] {
  return pairs.filter(isDiagonal).map((pair) => links([middle(pair, 0.2)], `barred ${kind}`));
}

/** A link without this share of its length at each end. */
function middle([one, other]: Link, share: number): Link {
  const at = (part: number): Cell => [one[0] + part * (other[0] - one[0]), one[1] + part * (other[1] - one[1])];
  return [at(share), at(1 - share)];
}

/** On a cell, or on the side between two. */
export function cross([first, second = first]: [Cell] | Link, kind: string): SVGElement {
  return stamps([[(first[0] + second[0]) / 2, (first[1] + second[1]) / 2]], CROSS, `cross ${kind}`);
}

/** Across a cell's disc. */
export const slash = (cell: Cell, kind: string) => stamps([cell], SLASH, `slash ${kind}`);

export const dot = (cell: Cell, kind: string) => svg("circle", { class: kind, cx: centre(cell).x, cy: centre(cell).y, r: 2.6 });

export const ring = (cell: Cell, kind = "") => svg("circle", { class: `ring ${kind}`, cx: centre(cell).x, cy: centre(cell).y, r: 4.5 });

export function disc(cell: Cell, kind: string, label: string): SVGElement {
  const group = svg("g", { class: `disc ${kind}`, transform: `translate(${point(cell)})` });
  const size = 4.4 * Math.min(1, 2.3 / label.length);
  const shape = kind === "door" ? svg("rect", { x: -3.5, y: -3.5, width: 7, height: 7, rx: 1 }) : svg("circle", { r: 3.6 });
  group.append(shape, svg("text", { "font-size": size, y: size * 0.36 }, label));
  return group;
}

export const sizeOf = (scene: Scene) => ({ height: CELL * scene.cells.length, width: CELL * (scene.cells[0]?.length ?? 0) });

export const viewBox = (scene: Scene) => `${-RIM} ${-RIM} ${sizeOf(scene).width + 2 * RIM} ${sizeOf(scene).height + 2 * RIM}`;

export function cellsWith(scene: Scene, isWanted: (cell: Scene["cells"][0][0]) => boolean): Cell[] {
  const found: Cell[] = [];
  scene.cells.forEach((cells, row) => cells.forEach((cell, column) => isWanted(cell) && found.push([row + 1, column + 1])));
  return found;
}

function fence([[row, column], [toRow, toColumn]]: Link): string {
  return `M${CELL * (Math.max(column, toColumn) - 1)} ${CELL * (Math.max(row, toRow) - 1)}${row === toRow ? "v" : "h"}${CELL}`;
}

export function ground(scene: Scene): SVGElement[] {
  const { width, height } = sizeOf(scene);
  const shaded = (shade: Shade) => cellsWith(scene, (cell) => cell.shade === shade);
  const rules = (length: number, rule: (at: number) => string) => Array.from({ length: length / CELL }, (_, index) => rule(CELL * index)).join("");
  const [light, dark, unusable] = [shaded("light"), shaded("dark"), shaded("unusable")];
  return [
    svg("rect", { class: "free", width, height }),
    ...[squares(light, "light"), squares(dark, "dark"), squares(unusable, "unusable")],
    ...[stamps(light, DOT, "sign hollow"), stamps(dark, DOT, "sign"), stamps(unusable, CROSS, "cross")],
    svg("path", { class: "grid", d: rules(height, (y) => `M0 ${y}H${width}`) + rules(width, (x) => `M${x} 0V${height}`) }),
    squares(shaded("wall"), "wall"),
    svg("rect", { class: "frame", width, height }),
    svg("path", { class: "fence", d: scene.fences.filter((pair) => !isDiagonal(pair)).map(fence).join("") }),
    ...barred(scene.fences),
  ];
}

export function labels(scene: Scene): SVGElement[] {
  const kinds = { S: "start", D: "door", ".": "clue", X: "" };
  return scene.cells.flatMap((cells, row) =>
    cells.flatMap(({ tile, label }, column) => (label ? [disc([row + 1, column + 1], kinds[tile], label === "*" ? "★" : label)] : [])),
  );
}

/** A word across the middle of the board. */
export function banner(scene: Scene, text: string): SVGElement {
  const { width, height } = sizeOf(scene);
  const scale = Math.min(width / 90, height / 20);
  const group = svg("g", { class: "banner", transform: `translate(${width / 2} ${height / 2}) scale(${scale})` });
  group.append(svg("rect", { x: -24, y: -6, width: 48, height: 12, rx: 6 }), svg("text", { y: 2.5, "font-size": 7 }, text));
  return group;
}
