// Every T that has a path, as ranges, with the gaps between them and the current T.

import type { Lengths } from "../../tempter.js";
import { element, html, write } from "../dom.js";

interface Range {
  first: number;
  last: number;
  /** 2 where only every other T is in it, as is usual: a path alternates colours. */
  step: number;
  isUndecided: boolean;
}

function rangesOf({ lengths, undecided }: Lengths): Range[] {
  const [ranges, open] = [[] as Range[], new Set(undecided)];
  for (const steps of [...lengths, ...undecided].sort((one, other) => one - other)) {
    const [range, isUndecided] = [ranges.at(-1), open.has(steps)];
    const step = steps - (range?.last ?? -Infinity);
    const goesOn = range?.isUndecided === isUndecided && (range.first === range.last ? step <= 2 : step === range.step);
    if (goesOn) Object.assign(range, { last: steps, step });
    else ranges.push({ first: steps, last: steps, step: 2, isUndecided });
  }
  return ranges;
}

/** `lengths` is undefined while they are being found. */
export function showLengths(lengths: Lengths | undefined, current: number | null, choose: (steps: number) => void): void {
  const [box, ranges, now] = [element("lengths"), lengths ? rangesOf(lengths) : [], current ?? NaN];
  const span = (kind: string, ...parts: (string | HTMLElement)[]) => {
    const node = Object.assign(html("span", ""), { className: kind });
    node.append(...parts);
    return node;
  };
  const chip = (steps: number) =>
    Object.assign(html("button", String(steps)), { ariaLabel: `T = ${steps}`, ariaPressed: String(steps === now), onclick: () => choose(steps) });
  const miss = (after: number, before: number) => (after < now && now < before ? [span("miss", `not ${now}`)] : []);

  const parts = ranges.flatMap(({ first, last, step, isUndecided }, index) => {
    const before = ranges[index - 1];
    const gap = before && first - before.last > Math.max(step, before.step) ? [span("gap", "gap")] : [];
    const inner = (now - first) % step === 0 && first < now && now < last ? [chip(now)] : miss(first, last);
    const ends = first === last ? [chip(first)] : [chip(first), ...inner.flatMap((it) => ["…", it]), "…", chip(last)];
    const notes = [first < last && step === 2 && (first % 2 === 0 ? "even" : "odd"), isUndecided && "undecided"].filter(Boolean).join(", ");
    return [...gap, ...miss(before?.last ?? -1, first), span(isUndecided ? "range undecided" : "range", ...ends, notes)];
  });
  const hadFocus = box.contains(document.activeElement);
  box.replaceChildren(...(parts.length > 0 ? [...parts, ...miss(ranges.at(-1)?.last ?? 0, Infinity)] : [lengths ? "None." : "…"]));
  if (hadFocus) box.querySelector<HTMLElement>("[aria-pressed=true]")?.focus();
  const isCut = box.scrollHeight > box.clientHeight;
  write("lengths-count", ranges.length > 1 ? `${ranges.length} ranges${isCut ? "; scroll for all" : ""}` : "");
}
