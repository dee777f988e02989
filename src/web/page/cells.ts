// Cells and pairs of cells, and their keys.

import type { Cell } from "../tempter.js";

export type Link = [Cell, Cell];

/** As the library's hints name it. */
export const cellKey = ([row, column]: Cell) => `r${row}c${column}`;

export const linkKey = (link: Link) => link.map(cellKey).sort().join("-");

export function cellOf(key: string): Cell {
  const [row = 0, column = 0] = key.slice(1).split("c").map(Number);
  return [row, column];
}

export const linkOf = (key: string) => key.split("-").map(cellOf) as Link;

export const isSame = (one: Cell, other: Cell | undefined) => one[0] === other?.[0] && one[1] === other[1];

export const distance = (one: Cell, other: Cell) => Math.abs(one[0] - other[0]) + Math.abs(one[1] - other[1]);

export const around = ([row, column]: Cell): Cell[] => [[row - 1, column], [row + 1, column], [row, column - 1], [row, column + 1]];

export const diagonallyAround = ([row, column]: Cell): Cell[] => [[row - 1, column - 1], [row - 1, column + 1], [row + 1, column - 1], [row + 1, column + 1]];

export const isDiagonal = ([one, other]: Link) => one[0] !== other[0] && one[1] !== other[1];

export const stepsAlong = (cells: Cell[]): Link[] => cells.slice(1).map((cell, index) => [cells[index] ?? cell, cell]);
