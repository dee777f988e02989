// A hint on the board, one step at a time.

import type { Fact, Hint } from "../../tempter.js";
import { cross, disc, links, ring, tint } from "../shapes.js";

export interface Layers {
  under: SVGElement[];
  over: SVGElement[];
}

/** `kind` says how sure the fact is. */
function drawFact(fact: Fact, kind: string): SVGElement[] {
  switch (fact.fact) {
    case "link":
      return [links([fact.cells], `path told ${kind}`)];
    case "number":
      return [disc(fact.cells[0], `told ${kind}`, String(fact.number))];
    case "start":
    case "end":
      return [ring(fact.cells[0], `told ${kind}`)];
    default:
      return [cross(fact.cells, `told ${kind}`)];
  }
}

/** The step's cells and facts, over the earlier facts that still hold. */
export function drawHint({ steps, adds }: Hint, shown: number): Layers {
  const told = steps.slice(0, shown + 1);
  const { role, cells = [] } = told.at(-1) ?? {};
  // What was supposed is rubbed out once the step after its contradiction is shown.
  const refuted = told.slice(0, -1).findLastIndex((step) => step.role === "contradiction");
  const facts = told.flatMap((step, index) => {
    const isSupposed = step.role === "supposition" || step.role === "consequence";
    const kind = `${isSupposed ? "supposed" : step.role} ${index < shown ? "earlier" : ""}`;
    return isSupposed && index < refuted ? [] : step.facts.flatMap((fact) => drawFact(fact, kind));
  });
  const added = shown === steps.length - 1 ? adds.flatMap((fact) => drawFact(fact, "deduction")) : [];
  const isLine = (element: SVGElement) => element.classList.contains("path");
  const drawn = [...facts, ...added];
  const isFault = role === "mistake" || role === "contradiction";
  return { under: [tint(cells, isFault ? "fault" : "grounds"), ...drawn.filter(isLine)], over: drawn.filter((it) => !isLine(it)) };
}
