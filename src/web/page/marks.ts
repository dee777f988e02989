// A player's marks, oldest first. They are short texts, as every step of the undo history stores them all.

import type { Cell, Fact } from "../tempter.js";
import { around, cellKey, cellOf, diagonallyAround, isSame, type Link, linkKey, linkOf } from "./cells.js";

/** A link is `r1c1-r1c2`, and a number `r1c1=7`. */
export type Marks = readonly string[];

export const numberKey = (at: Cell, number: number) => `${cellKey(at)}=${number}`;

export function factOf(mark: string): Fact {
  const [cell = "", number] = mark.split("=");
  return number ? { fact: "number", cells: [cellOf(cell)], number: Number(number) } : { fact: "link", cells: linkOf(mark) };
}

/** The marks for those facts that a player can draw. */
export const marksOf = (facts: Fact[]): Marks =>
  facts.flatMap((fact) => (fact.fact === "link" ? [linkKey(fact.cells)] : fact.fact === "number" ? [numberKey(fact.cells[0], fact.number)] : []));

export const without = (marks: Marks, unwanted: Marks): Marks => marks.filter((mark) => !unwanted.includes(mark));

export const withLink = (marks: Marks, link: Link): Marks => [...without(marks, [linkKey(link)]), linkKey(link)];

export const numberMarks = (marks: Marks, at: Cell): Marks => marks.filter((mark) => mark.startsWith(`${cellKey(at)}=`));

export const linkedTo = (marks: Marks, at: Cell): Cell[] => [...around(at), ...diagonallyAround(at)].filter((next) => marks.includes(linkKey([at, next])));

export const linkMarks = (marks: Marks, at: Cell): Marks => linkedTo(marks, at).map((next) => linkKey([at, next]));

/** The line that leaves `first`, by way of `second` if there is a choice. */
export function lineFrom(marks: Marks, first: Cell, second?: Cell): Cell[] {
  const [line, seen] = [[first], new Set([cellKey(first)])];
  const beside = linkedTo(marks, first);
  let at = beside.find((next) => isSame(next, second)) ?? beside[0];
  while (at) {
    line.push(at);
    seen.add(cellKey(at));
    at = linkedTo(marks, at).find((next) => !seen.has(cellKey(next)));
  }
  return line;
}
