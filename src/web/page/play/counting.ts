// A drag that counts on from a number. Like a line, it follows what is there, shortens backwards, and rubs out what it turns away from.

import type { Cell } from "../../tempter.js";
import type { Stroke } from "../hand.js";
import type { Act } from "../history.js";
import type { Sheet } from "./sheet.js";

/** 1 counts up, and -1 down. */
export type Way = number;

/** Where the numbers allow both ways, the drag takes the first of `ways`. */
export function counting(sheet: Sheet, ways: Way[], act: Act): Stroke {
  let way: Way | undefined;
  /** The numbers that this drag has written. */
  const written = new Set<number>();

  /** The player's own numbers that run on from a cell, up to the first that is not theirs. */
  function runAfter(at: Cell, way: Way): Cell[] {
    const next = sheet.placeOf((sheet.numberAt(at) ?? NaN) + way);
    return next && sheet.isOwn(next) && sheet.mayMove(at, next) ? [next, ...runAfter(next, way)] : [];
  }

  function write(from: Cell, here: number, to: Cell): boolean {
    const leadsOn = (it: Way) => runAfter(from, it).slice(0, 1).some((next) => sheet.isOlder(from, next));
    way ??= ways.find((it) => sheet.isMissing(here + it)) ?? ways.find(leadsOn);
    if (way === undefined) return false;
    // A run that the drag has only just come up against is not the one that it is redrawing.
    if (!written.has(here)) sheet.erase(runAfter(from, way), act);
    if (!sheet.isMissing(here + way)) return false;
    written.add(here + way);
    sheet.write(to, here + way, act);
    return true;
  }

  function move(from: Cell, to: Cell, step: Way, isRetracing: boolean): void {
    // A run was written from its older end, so only a first step to an older number of the player's goes back.
    way ??= sheet.isOwn(to) && sheet.isOlder(to, from) ? -step : step;
    if (step === way) return;
    if (sheet.isOwn(from)) sheet.erase([from, ...runAfter(from, way)], act);
    else if (!isRetracing) way = step;
  }

  return (from, to) => {
    const [here, there] = [sheet.numberAt(from), sheet.numberAt(to)];
    if (here === undefined || !sheet.mayMove(from, to)) return false;
    if (there === undefined) return write(from, here, to);
    if (Math.abs(there - here) !== 1) return false;
    move(from, to, there - here, written.has(there));
    return true;
  };
}
