// Playing a level. The library gives its one solution and the deductions; marks are only compared with them.

import type { Cell, Deduction, Fact, Game, Grade, Graded } from "../tempter.js";
import { limits } from "./answers.js";
import { draw } from "./board.js";
import { cellKey, cellOf, type Link, linkKey, linkOf, linksAlong } from "./cells.js";
import { button, element, html, input, notify, select, sentence, write } from "./dom.js";
import type { Hand } from "./gestures.js";
import type { Runner } from "./runner.js";
import type { Store } from "./store.js";

const RULES = {
  zip: "Zip: draw one line from 1 to the last number, through the others in order and through every cell.",
  numbrix: "Numbrix: draw one line through every cell, so that each number is that far along it. You can type numbers too.",
  stroke: "One stroke: draw one line from S through every free cell.",
};

/** A level takes longer to make than to solve, so it gets at least this many seconds. */
const DESIGN_SECONDS = 30;

export class Player implements Hand {
  private level: { puzzle: string; seconds: number; graded?: Graded } | undefined;
  /** Whether the drag so far has changed anything. */
  private hasDragged = false;

  constructor(
    private readonly store: Store,
    private readonly runner: Runner,
    private readonly designer: Runner,
  ) {
    button("hint").onclick = () => this.hint();
    button("restart").onclick = () => store.change({ links: [], numbers: {} });
    button("design").onclick = () => {
      this.design().catch((error: unknown) => notify(sentence(error)));
    };
    input("limit").addEventListener("change", () => this.refresh());
    store.watch(() => this.refresh());
  }

  press(): void {
    this.hasDragged = false;
  }

  drag(from: Cell, to: Cell): void {
    this.hasDragged = this.toggle([from, to], this.hasDragged) || this.hasDragged;
  }

  push(from: Cell, to: Cell): boolean {
    return this.toggle([from, to], false);
  }

  number(at: Cell, number: number, isContinued: boolean): void {
    const cell = this.store.view.scene.cells[at[0] - 1]?.[at[1] - 1];
    if (cell?.tile !== "." || cell.label) return;
    this.store.change({ numbers: { ...this.store.state.numbers, [cellKey(at)]: number } }, isContinued);
  }

  erase(at: Cell): void {
    const { links, numbers } = this.store.state;
    this.store.change({
      links: links.filter((link) => !link.split("-").includes(cellKey(at))),
      numbers: Object.fromEntries(Object.entries(numbers).filter(([key]) => key !== cellKey(at))),
    });
  }

  letter(_at: Cell, letter: string): void {
    if (letter === "h") this.hint();
  }

  notes(at: Cell): string[] {
    const here = cellKey(at);
    const joined = [...this.links()].map((link) => link.split("-")).filter((ends) => ends.includes(here));
    const lines = joined.flat().filter((end) => end !== here).map((end) => `line to ${end}`);
    return [String(this.store.state.numbers[here] ?? ""), ...lines];
  }

  private toggle(link: Link, isContinued: boolean): boolean {
    const [{ puzzle, links }, key] = [this.store.state, linkKey(link)];
    if (!this.store.tempter.mayMove(puzzle, ...link)) return false;
    this.store.change({ links: links.includes(key) ? links.filter((it) => it !== key) : [...links, key] }, isContinued);
    return true;
  }

  /** The drawn links, and those between neighbours whose numbers follow each other. */
  private links(): Set<string> {
    const given = (this.store.puzzle.at ?? []).map(([second, ...at]) => [cellKey(at), second + 1] as const);
    const numbers = new Map([...given, ...Object.entries(this.store.state.numbers)]);
    const counted = [...numbers].flatMap(([key, number]) => {
      const [row, column] = cellOf(key);
      const around: Cell[] = [[row - 1, column], [row + 1, column], [row, column - 1], [row, column + 1]];
      return around.filter((next) => numbers.get(cellKey(next)) === number + 1).map((next) => linkKey([[row, column], next]));
    });
    return new Set([...this.store.state.links, ...counted]);
  }

  private async design(): Promise<void> {
    const brief = {
      game: select("game").value as Game,
      grade: select("grade").value as Grade,
      rows: Math.max(0, Math.floor(input("level-rows").valueAsNumber) || 0),
      columns: Math.max(0, Math.floor(input("level-columns").valueAsNumber) || 0),
      seed: Math.floor(Math.random() * 2 ** 32),
      seconds: Math.max(limits().seconds, DESIGN_SECONDS),
    };
    this.store.open(await this.designer.ask("Designing", "design", brief), true);
    element("stage").scrollIntoView({ block: "nearest" });
  }

  private refresh(): void {
    const { puzzle, isPlaying } = this.store.state;
    if (!isPlaying) return;
    const { seconds } = limits();
    if (this.level?.puzzle !== puzzle || (!this.level.graded && this.level.seconds !== seconds)) {
      const level: typeof this.level = (this.level = { puzzle, seconds });
      write("level-state", "Grading…");
      const graded = this.runner.ask("Grading", "grade", puzzle, limits()).then((grading) => {
        if (grading.solutions !== "one") {
          throw new Error(`a level needs one solution, and this has ${grading.solutions}. Edit it, or make a new level`);
        }
        level.graded = grading;
        this.refresh();
      });
      graded.catch((error: unknown) => write("level-state", sentence(error)));
    }
    const { game, steps } = this.store.view;
    write("rules", game ? RULES[game] : `Draw the path of exactly ${steps ?? "T"} steps.`);
    element("hints").replaceChildren();
    this.show([]);
  }

  private show(ringed: Cell[]): void {
    const [links, graded] = [this.links(), this.level?.graded];
    draw(this.store.view.scene, { links: [...links].map(linkOf), numbers: this.store.state.numbers, ringed });
    const wanted = linksAlong(graded?.path ?? []).map(linkKey);
    const isSolved = graded !== undefined && !this.mistake(graded) && wanted.every((link) => links.has(link));
    button("hint").disabled = !graded || isSolved;
    element("level-state").dataset.solved = String(isSolved);
    if (graded) write("level-state", isSolved ? "✓ Solved!" : `This level is ${graded.grade}, and has one solution.`);
  }

  private hint(): void {
    const graded = this.level?.graded;
    if (!graded) return;
    const { texts, cells } = this.mistake(graded) ?? this.nextSteps(graded);
    element("hints").replaceChildren(...texts.map((text) => html("li", text)));
    this.show(cells);
  }

  private mistake({ path }: Graded): { texts: string[]; cells: Cell[] } | undefined {
    const isWrong = ([key, number]: [string, number]) => path.findIndex((at) => cellKey(at) === key) + 1 !== number;
    const [cell, number] = Object.entries(this.store.state.numbers).find(isWrong) ?? [];
    if (cell) return { texts: [`The ${number ?? ""} at ${cell} is wrong.`], cells: [cellOf(cell)] };
    const wanted = new Set(linksAlong(path).map(linkKey));
    const link = [...this.links()].find((it) => !wanted.has(it));
    return link ? { texts: [`The line between ${link.replace("-", " and ")} is wrong.`], cells: linkOf(link) } : undefined;
  }

  /** The first deduction that adds a mark, after those that only rule things out on the way to it. */
  private nextSteps({ deductions, path }: Graded): { texts: string[]; cells: Cell[] } {
    const links = this.links();
    const hasLine = (at: Cell) => [...links].filter((link) => link.split("-").includes(cellKey(at))).length === 2;
    const isMark = ({ fact }: Fact) => fact === "link" || fact === "number";
    const isMissing = (fact: Fact) =>
      fact.fact === "link"
        ? !links.has(linkKey(fact.cells))
        : fact.fact === "number" && !(cellKey(fact.cells[0]) in this.store.state.numbers) && !hasLine(fact.cells[0]);
    const last = deductions.findIndex(({ facts }) => facts.some(isMissing));
    const next = deductions[last];
    if (!next) {
      const cells = linksAlong(path).find((link) => !links.has(linkKey(link))) ?? [];
      return { texts: [`The path joins ${cells.map(cellKey).join(" and ")}.`], cells };
    }
    const first = deductions.slice(0, last).findLastIndex(({ facts }) => facts.some(isMark)) + 1;
    const inWords = ({ text, steps }: Deduction) => (steps.length > 0 ? `${text} (${steps.map((it) => it.text).join(" ")})` : text);
    return { texts: deductions.slice(first, last + 1).map(inWords), cells: next.facts.flatMap((fact) => fact.cells) };
  }
}
