// The screen for playing. It knows no rule: it draws what the library's review and hint say.

import type { Cell, Graded, Hint } from "../../tempter.js";
import { board, draw, zoomOut } from "../board.js";
import { cellKey } from "../cells.js";
import { button, dialog, element, sentence, write } from "../dom.js";
import type { Cursor, Hand } from "../hand.js";
import { factOf, type Marks, marksOf, without } from "../marks.js";
import { guarded } from "../messages.js";
import type { Runner } from "../runner.js";
import { banner, bridges, cellsWith, disc, dot, line, links, ring, tint } from "../shapes.js";
import type { Store } from "../store.js";
import { drawHint, withAllMistakes } from "./hints.js";
import { Line } from "./line.js";
import { Numbers } from "./numbers.js";

/** A player waits for a hint rather than have none. */
const LIMITS = { seconds: 30 };

const HOW = {
  line: "Drag to draw, and drag back to shorten. Tap the line to cut it there.",
  numbers: "Drag on from a number, or tap a cell and use the pad.",
};

interface Level {
  puzzle: string;
  graded?: Graded;
  /** Why it has no grade, and so no hints. */
  fault?: string;
}

export class Screen {
  private readonly line: Line;
  private readonly numbers: Numbers;
  private level: Level | undefined;
  /** On a solved level the cursor moves, and nothing is drawn or cut. */
  private readonly resting: Hand = {
    mayJump: false,
    tap: () => undefined,
    drag: () => () => false,
    arrow: () => true,
    key: () => undefined,
    notes: (at) => this.pen.notes(at),
  };
  /** A breach is not shown yet, as its number is still being typed. */
  private isWaiting = false;
  /** What the player has asked to see. It goes when these marks change. */
  private asked: { marks: Marks; hint?: Hint; step: number; solution?: Cell[]; text?: string } | undefined;

  constructor(
    private readonly store: Store,
    private readonly cursor: Cursor,
    private readonly grader: Runner,
    private readonly adviser: Runner,
  ) {
    this.line = new Line(store, cursor);
    this.numbers = new Numbers(store, cursor, this.line);
    button("hint").onclick = () => this.hint();
    button("hint-back").onclick = () => this.turn(-1);
    button("hint-next").onclick = () => this.turn(1);
    button("hint-apply").onclick = () => this.apply();
    button("hint-close").onclick = () => this.forget();
    button("restart").onclick = () => {
      store.mark([]);
      this.resume();
    };
    button("play").onclick = guarded(() => store.play(store.puzzle));
    button("menu-open").onclick = () => dialog("menu").showModal();
    button("leave").onclick = () => store.stopPlaying();
    // A designer who has tried a drawing out goes on with it.
    const edit = () => (store.puzzle === store.drawing.puzzle ? store.stopPlaying() : store.open(store.puzzle));
    button("edit").onclick = () => this.confirm("The editor shows the solution.", edit);
    button("reveal").onclick = () => this.confirm("This gives the level away.", () => this.reveal());
    // After a tap on a button, keys go on to the board.
    element("stage").addEventListener("click", ({ detail }) => store.isPlaying && detail > 0 && board.focus());
    element("stage").addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      if (!store.isPlaying || ctrlKey || metaKey) return;
      if (key.toLowerCase() === "h") this.hint();
      else if (key === "Escape") this.forget();
    });
    cursor.watch(() => this.isWaiting && store.isPlaying && this.show());
    store.watch(() => this.refresh());
  }

  get hand(): Hand {
    return this.store.review.solved ? this.resting : this.pen;
  }

  /** After a change that the player has not drawn, keys go on from the tip of the line. */
  resume(): void {
    if (this.store.isPlaying && !this.numbers.isInUse) this.line.resume();
  }

  private get pen(): Hand {
    return this.numbers.isInUse ? this.numbers : this.line;
  }

  private refresh(): void {
    const { isPlaying, puzzle, marks } = this.store;
    if (this.asked && (this.asked.marks !== marks || this.level?.puzzle !== puzzle || !isPlaying)) {
      this.adviser.cancel();
      this.asked = undefined;
    }
    if (!isPlaying) {
      this.grader.cancel();
      this.level = undefined;
      return;
    }
    if (this.level?.puzzle !== puzzle) this.begin({ puzzle });
    this.show();
  }

  private begin(level: Level): void {
    this.level = level;
    const { rules, game, steps } = this.store.view;
    write("rules", game || this.store.data.fill ? rules : `${rules} T = ${steps ?? ""}.`);
    for (const id of ["menu", "confirm"]) dialog(id).close();
    zoomOut();
    board.focus();
    this.resume();
    const hear = (heard: Partial<Level>) => {
      Object.assign(level, heard);
      this.store.noteGrade(level.graded?.grade);
    };
    this.grader.ask("Grading", "grade", level.puzzle, LIMITS).then(
      (it) => hear(it.solutions === "one" ? { graded: it } : { fault: `This level has ${it.solutions === "none" ? "no solution" : "several solutions"}, so there are no hints.` }),
      () => hear({}),
    );
  }

  private show(): void {
    const [{ view: { scene }, review: { solved, ...drawn } }, { hint, step = 0, solution, text } = {}] = [this.store, this.asked];
    const breaches = drawn.breaches.filter((breach) => !this.numbers.isTooEarlyFor(breach));
    this.isWaiting = breaches.length < drawn.breaches.length;
    const told = hint ? drawHint(hint, step) : { tints: [], lines: [], signs: [] };
    const given = new Set(cellsWith(scene, ({ label }) => label !== null).map(cellKey));
    const wrong = breaches.flatMap(({ cells }) => cells);
    const tip = solved || this.numbers.isInUse ? [] : this.line.cells.slice(-1);
    draw(
      scene,
      [
        tint(solved ? cellsWith(scene, ({ tile }) => tile !== "X") : drawn.links.flat(), solved ? "won" : "visited"),
        tint(wrong, "fault"),
        ...told.tints,
        links(drawn.links, "path"),
        ...bridges(drawn.links),
        line(solution ?? [], "path other"),
        ...tip.map((cell) => (given.has(cellKey(cell)) ? ring : dot)(cell, "tip")),
        ...told.lines,
        ...drawn.numbers.filter(([, at]) => !given.has(cellKey(at))).map(([number, at]) => disc(at, "pencil", String(number))),
      ],
      [...told.signs, ...(solved ? [banner(scene, "✓ Solved!")] : [])],
    );
    const state = solved ? "solved" : hint ? "hint" : breaches.length > 0 ? "wrong" : "open";
    Object.assign(document.body.dataset, { state, hand: this.numbers.isInUse ? "numbers" : "line" });
    const count = hint && hint.steps.length > 1 ? `${step + 1}/${hint.steps.length}. ` : "";
    const how = this.level?.fault ?? (this.numbers.isInUse ? HOW.numbers : HOW.line);
    write("level-state", solved ? "Solved! Try a new level." : count + (hint?.steps[step]?.caption ?? text ?? breaches[0]?.caption ?? how));
    write("level-grade", this.level?.graded?.grade ?? "");
    button("hint").disabled = solved || this.level?.fault !== undefined;
    button("reveal").disabled = !this.level?.graded;
    button("hint-back").disabled = step === 0;
    button("hint-next").disabled = step + 1 === hint?.steps.length;
    button("leave").hidden = this.store.drawing.puzzle === this.store.puzzle;
    write("hint-apply", hint?.removes.length ? "Remove" : "Apply");
  }

  /** Asked again, it shows the next step, and after the last it applies the hint. */
  private hint(): void {
    const { hint, step = 0 } = this.asked ?? {};
    if (hint && step + 1 < hint.steps.length) this.turn(1);
    else if (hint) this.apply();
    else if (!button("hint").disabled) this.askForHint();
  }

  private askForHint(): void {
    const { marks } = this.store;
    const hear = (heard: { hint?: Hint; text?: string }) => {
      const hadFocus = document.activeElement === button("hint");
      this.asked = { marks, step: 0, ...heard };
      this.show();
      if (hadFocus) button(button("hint-next").disabled ? "hint-apply" : "hint-next").focus();
    };
    this.asked = { marks, step: 0 };
    zoomOut();
    this.findHint().then(
      (hint) => hear({ hint }),
      (error: unknown) => hear({ text: `There is no hint. ${sentence(error)}` }),
    );
  }

  private async findHint(): Promise<Hint | undefined> {
    const [{ puzzle, marks }, line] = [this.store, this.line.cells];
    // The hint is near the last mark: the tip of the line, or else what was written last.
    const tip = { fact: "path" as const, cells: this.numbers.isInUse ? [] : line.slice(-1) };
    const question = { marks: [...marks.map(factOf), tip], ...LIMITS };
    const hint = await this.adviser.ask("Looking for a hint", "hint", puzzle, question);
    if (!hint?.removes.length) return hint ?? undefined;
    return withAllMistakes(hint, await this.adviser.ask("Looking for a hint", "check", puzzle, question), line);
  }

  private turn(steps: number): void {
    if (this.asked) this.asked.step += steps;
    this.show();
    // A button that is disabled would lose the focus.
    if (document.activeElement instanceof HTMLButtonElement && document.activeElement.disabled) button("hint-apply").focus();
  }

  private apply(): void {
    const { adds = [], removes = [] } = this.asked?.hint ?? {};
    this.store.mark([...without(this.store.marks, marksOf(removes)), ...marksOf(adds)]);
    if (this.numbers.isInUse) this.cursor.moveTo([...adds, ...removes][0]?.cells[0] ?? this.cursor.at);
    this.resume();
    board.focus();
  }

  private forget(): void {
    this.adviser.cancel();
    this.asked = undefined;
    this.show();
    board.focus();
  }

  private reveal(): void {
    this.asked = { marks: this.store.marks, step: 0, solution: this.level?.graded?.path, text: "The dashed line is the solution. It goes with your next move." };
    this.show();
  }

  /** A level that is solved, or has no one solution, has nothing to give away. */
  private confirm(warning: string, action: () => void): void {
    write("warning", warning);
    element("confirmed").onclick = action;
    if (this.store.review.solved || this.level?.fault) action();
    else dialog("confirm").showModal();
  }
}
