// Mouse and touch on the board, as taps, drags and pinches.

import type { Cell } from "../tempter.js";
import { board, gridPoint, type Point, zoomBy } from "./board.js";
import { distance, isSame } from "./cells.js";
import type { Cursor, Hand, Stroke } from "./hand.js";
import type { Act } from "./history.js";
import { guarded } from "./messages.js";
import type { Store } from "./store.js";
import { isStrayTap } from "./taps.js";

/** How far a finger may stray into the next cell and not be there yet, in cells. With more, a drag lags behind it. */
const STRAY = 0.22;

/** Where diagonals are allowed, a finger is on a cell this near to its middle. With more, a diagonal drag catches the cells beside it. */
const REACH = 0.38;

/** How far it may stray outside the frame and still be on the outermost cell. */
const MARGIN = 0.75;

/** A turn of the wheel by this many pixels doubles the zoom. */
const WHEEL_PER_DOUBLING = 200;

interface Drag {
  hand: Hand;
  act: Act;
  /** None until it leaves its first cell. */
  stroke?: Stroke;
  /** The pointer has gone where the drag could not follow. */
  isLost: boolean;
}

export function listenToPointer(store: Store, cursor: Cursor, hand: () => Hand): void {
  /** Where each pointer that is down was last seen. */
  const pointers = new Map<number, { x: number; y: number }>();
  let drag: Drag | undefined;

  const clamped = (point: Point, margin = 0) => point.map((line, axis) => Math.max(1 - margin, Math.min(line, (store.size[axis] ?? 0) + margin))) as Point;
  const isNearGrid = (point: Point) => isSame(point, clamped(point, 0.5 + MARGIN));
  const cellAt = (point: Point) => clamped(point).map(Math.round) as Cell;

  const movesTo = (at: Cell) => (store.hasDiagonals ? Math.max(Math.abs(at[0] - cursor.at[0]), Math.abs(at[1] - cursor.at[1])) : distance(cursor.at, at));

  /** The cells beside `from` that the pointer has gone on to. The axis on which it is further ahead comes first. */
  function sidesTowards(from: Cell, point: Point, drag: Drag): Cell[] {
    const [down, right] = [point[0] - from[0], point[1] - from[1]];
    const steps: [number, Cell][] = [[Math.abs(down), [from[0] + Math.sign(down), from[1]]], [Math.abs(right), [from[0], from[1] + Math.sign(right)]]];
    const ahead = steps.filter(([lead]) => lead > 0.5 + STRAY).sort((one, other) => other[0] - one[0]);
    // A finger that goes back round a corner cuts it, and still means to go back.
    const back = ahead.length > 0 ? steps.filter(([lead, to]) => lead > 0.5 && isSame(to, drag.hand.behind?.(from))) : [];
    return [...back, ...ahead].map(([, to]) => to);
  }

  /** Of the eight cells around `from`, the one in the pointer's direction, once the pointer is on it or past it. */
  function anyTowards(from: Cell, point: Point): Cell[] {
    const [down, right] = [point[0] - from[0], point[1] - from[1]];
    const lead = Math.max(Math.abs(down), Math.abs(right));
    const to: Cell = [from[0] + Math.round(down / lead), from[1] + Math.round(right / lead)];
    return lead >= 1 || Math.hypot(point[0] - to[0], point[1] - to[1]) < REACH ? [to] : [];
  }

  /** A quick pointer skips cells, so it is followed one step at a time. */
  function stepTowards(point: Point, drag: Drag): boolean {
    const from = cursor.at;
    const choices = store.hasDiagonals ? anyTowards(from, point) : sidesTowards(from, point, drag);
    const to = choices.find((to) => (drag.stroke ??= drag.hand.drag(from, to, drag.act))(from, to));
    if (to) cursor.moveTo(to);
    else drag.isLost = movesTo(cellAt(point)) > 1;
    return to !== undefined;
  }

  function follow(point: Point, drag: Drag): void {
    if (!isNearGrid(point)) {
      drag.isLost = true;
    } else if (drag.isLost && drag.hand.mayJump) {
      drag.isLost = false;
      drag.stroke?.(cursor.at, cellAt(point));
      cursor.moveTo(cellAt(point));
    } else if (!drag.isLost || movesTo(cellAt(point)) <= 1) {
      while (stepTowards(clamped(point), drag));
    }
  }

  function pinch(id: number, to: { x: number; y: number }): void {
    const [from, other] = [pointers.get(id), [...pointers].find(([it]) => it !== id)?.[1]];
    if (!from || !other) return;
    const spread = ({ x, y }: typeof to) => Math.max(1, Math.hypot(x - other.x, y - other.y));
    const middle = ({ x, y }: typeof to) => ({ x: (x + other.x) / 2, y: (y + other.y) / 2 });
    zoomBy(spread(to) / spread(from), middle(from), middle(to));
  }

  board.onpointerdown = (event) => {
    if (event.button !== 0) return;
    // A field that is being typed in gives up its value first. If that resizes the grid, the press meant another cell.
    const size = store.size;
    board.focus({ preventScroll: true });
    if (!isSame(size, store.size)) return;
    board.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
    const point = gridPoint(event);
    // A second finger ends the drag, and what that has drawn stays.
    drag = pointers.size === 1 && isSame(point, clamped(point, 0.5 + STRAY)) ? { hand: hand(), act: {}, isLost: false } : undefined;
    if (drag) cursor.moveTo(cellAt(point));
  };
  board.onpointermove = (event) => {
    if (!pointers.has(event.pointerId)) return;
    const [now, moving] = [{ x: event.clientX, y: event.clientY }, drag];
    pinch(event.pointerId, now);
    pointers.set(event.pointerId, now);
    if (moving?.hand !== hand()) return;
    store.isHeld = true;
    // The events that the browser has merged into this one show how the pointer took a corner. Safari gives them since 18.2.
    const events = [...("getCoalescedEvents" in event ? event.getCoalescedEvents() : []), event];
    guarded(() => store.batch(() => events.map(gridPoint).forEach((point) => follow(point, moving))))();
  };
  board.onpointerup = board.onpointercancel = (event) => {
    if (!pointers.delete(event.pointerId)) return;
    const isTap = drag && !drag.stroke && !drag.isLost && event.type === "pointerup" && !isStrayTap();
    drag = undefined;
    if (store.isHeld) store.release();
    if (isTap) guarded(() => hand().tap(cursor.at, gridPoint(event)))();
    cursor.announce(hand(), false);
  };
  // Otherwise the browser takes a drag for a fling, and the next tap only for the end of that.
  board.addEventListener("touchmove", (event) => event.cancelable && event.preventDefault(), { passive: false });
  board.addEventListener("wheel", (event) => {
    // A pinch on a touchpad comes as the wheel with Ctrl.
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomBy(2 ** (-event.deltaY / WHEEL_PER_DOUBLING), event, event);
  }, { passive: false });
}
