// A hint on the board, one step at a time.

import type { Cell, Check, Fact, Hint } from "../../tempter.js";
import { factOf, marksOf } from "../marks.js";
import { barred, cross, disc, links, ring, slash, tint } from "../shapes.js";
import { linksAlong } from "./line.js";

/** From the bottom up: below the player's line, above that, and above the numbers. */
export interface Layers {
  tints: SVGElement[];
  lines: SVGElement[];
  signs: SVGElement[];
}

/** A hint about one mistake, made to remove all, and the player's `line` from its first wrong link on. What is left then blocks nothing. */
export function withAllMistakes(hint: Hint, { mistakes }: Check, line: Cell[]): Hint {
  const [wrong, along] = [marksOf(mistakes.map(({ mark }) => mark)), linksAlong(line)];
  const first = along.findIndex((link) => wrong.includes(link));
  const removes = [...new Set([...wrong, ...(first < 0 ? [] : along.slice(first))])].map(factOf);
  const more = removes.length > 1 ? " The other red marks go with it." : "";
  return { ...hint, removes, steps: hint.steps.map((step) => ({ ...step, caption: step.caption + more })) };
}

/** `kind` says how sure the fact is. */
function drawFact(fact: Fact, kind: string): SVGElement[] {
  switch (fact.fact) {
    case "link":
      return [links([fact.cells], `path told ${kind}`)];
    case "number":
      return [disc(fact.cells[0], `told ${kind}`, String(fact.number))];
    case "no-number":
      return [disc(fact.cells[0], `told ${kind}`, String(fact.number)), slash(fact.cells[0], `told ${kind}`)];
    case "start":
    case "end":
      return [ring(fact.cells[0], `told ${kind}`)];
    case "no-link":
      // Two diagonals share the corner that the cross is on.
      return [...barred([fact.cells], `told ${kind}`), cross(fact.cells, "halo"), cross(fact.cells, `told ${kind}`)];
    default:
      return [cross(fact.cells, "halo"), cross(fact.cells, `told ${kind}`)];
  }
}

/** The step's cells and facts, over the earlier facts that still hold. */
export function drawHint({ steps, adds, removes }: Hint, shown: number): Layers {
  const told = steps.slice(0, shown + 1);
  const { role, cells = [] } = told.at(-1) ?? {};
  // What was supposed is rubbed out once the step after its contradiction is shown.
  const refuted = told.slice(0, -1).findLastIndex((step) => step.role === "contradiction");
  const facts = told.flatMap((step, index) => {
    const isSupposed = step.role === "supposition" || step.role === "consequence";
    // A contradiction is seen in what was supposed, so that does not fade.
    const isEarlier = index < shown && !(isSupposed && role === "contradiction");
    const kind = `${isSupposed ? "supposed" : step.role} ${isEarlier ? "earlier" : ""}`;
    return isSupposed && index < refuted ? [] : step.facts.flatMap((fact) => drawFact(fact, kind));
  });
  const added = shown === steps.length - 1 ? adds.flatMap((fact) => drawFact(fact, "deduction")) : [];
  const isLine = (element: SVGElement) => element.classList.contains("path");
  const drawn = [...removes.flatMap((fact) => drawFact(fact, "mistake going")), ...facts, ...added];
  const isFault = role === "mistake" || role === "contradiction";
  return { tints: [tint(cells, isFault ? "fault" : "grounds")], lines: drawn.filter(isLine), signs: drawn.filter((it) => !isLine(it)) };
}
