// What the page says of the maze as it is drawn. The quick questions are asked first.

import type { Cell, Game, Lengths, Scene } from "../../tempter.js";
import { draw } from "../board.js";
import { stepsAlong } from "../cells.js";
import { button, dialog, element, input, reserve, sentence, write } from "../dom.js";
import { complain, guarded } from "../messages.js";
import type { Runner } from "../runner.js";
import { bridges, disc, line, ring, SIGNS } from "../shapes.js";
import type { Store } from "../store.js";
import { setSteps } from "./fields.js";
import { showLengths } from "./lengths.js";

const [FEWEST_SECONDS, MOST_SECONDS] = [0.1, 86_400];

/** The time limit that the user has chosen. */
export const limits = () => ({ seconds: Math.min(Math.max(input("limit").valueAsNumber || 0, FEWEST_SECONDS), MOST_SECONDS) });

/** How many times as long a second try may take. */
const RAISE = 4;

export class Answers {
  private scene: Scene;
  private parting: Scene | undefined;
  /** The puzzle that has been asked about. */
  private asked: string | undefined;
  private game: Game | undefined;
  private isInDoubt = false;
  /** What stands in the bar if the whole reason does not fit there. */
  private brief: string | undefined;
  /** The lengths do not depend on T, so they are kept while only that changes. */
  private known: { maze: string; lengths: Lengths } | undefined;

  constructor(
    private readonly store: Store,
    private readonly runner: Runner,
  ) {
    this.scene = store.view.scene;
    input("second").oninput = input("show-other").onchange = () => this.draw();
    const again = () => {
      this.known = this.asked = undefined;
      this.refresh();
    };
    input("limit").onchange = again;
    button("why-more").onclick = () => dialog("reason").showModal();
    addEventListener("resize", () => this.fitReason());
    button("longer").onclick = () => {
      input("limit").valueAsNumber = RAISE * limits().seconds;
      input("limit").dispatchEvent(new Event("input"));
      again();
    };
    store.watch(() => this.refresh());
  }

  /** The solution that the board shows. */
  get path(): Cell[] | undefined {
    return this.scene.is_no ? undefined : (this.scene.path ?? undefined);
  }

  /** While the field holds no T, there is no verdict to stand beside it. */
  doubt(isInDoubt: boolean): void {
    if (isInDoubt === this.isInDoubt) return;
    [this.isInDoubt, this.asked] = [isInDoubt, undefined];
    this.refresh();
  }

  private refresh(): void {
    const { isPlaying, isHeld, isUnfinishedZip, puzzle, drawing: { game } } = this.store;
    if (!isPlaying && puzzle === this.asked && game === this.game) return;
    this.game = game;
    this.runner.cancel();
    this.asked = isPlaying || isHeld ? undefined : puzzle;
    if (isPlaying) return;
    const maze = JSON.stringify({ ...this.store.data, steps: undefined, fill: undefined });
    const hasSteps = this.store.view.steps !== null && !this.isInDoubt && !isUnfinishedZip;
    if (this.known?.maze !== maze) this.known = undefined;
    this.parting = undefined;
    for (const id of ["longer", "other"]) reserve(id, false);
    write("unique", "");
    this.show(this.store.view.scene);
    this.showLengths();
    this.say("", hasSteps ? "" : isUnfinishedZip ? "A Zip needs the numbers 1 and 2 at least." : "This maze has no T yet. Choose one.");
    if (isHeld) return;
    this.ask(puzzle, maze, hasSteps).catch((error: unknown) => {
      if (element("verdict").dataset.answer === "") this.say("UNKNOWN", sentence(error));
      else complain(error);
    });
  }

  private async ask(puzzle: string, maze: string, hasSteps: boolean): Promise<void> {
    const answer = hasSteps ? await this.solve(puzzle) : undefined;
    if (answer === "YES") await this.compare(puzzle);
    if (!this.known) {
      this.known = { maze, lengths: await this.runner.ask("Trying every T", "lengths", puzzle, limits()) };
      this.showLengths();
    }
    if (answer === "NO") await this.findConflict(puzzle);
  }

  private async findConflict(puzzle: string): Promise<void> {
    const { conflict, scene } = await this.runner.ask("Comparing the clues", "solve", puzzle, { draw: true, ...limits() });
    if (!conflict || !scene) return;
    this.say("NO", scene.caption, conflict.length > 0 ? "The ringed clues cannot all hold." : undefined);
    this.show(scene);
  }

  private async solve(puzzle: string): Promise<string> {
    const { answer, path, scene = this.scene } = await this.runner.ask("Solving", "solve", puzzle, { draw: true, no_conflict: true, ...limits() });
    const steps = (path?.length ?? 0) - 1;
    this.say(answer, path ? `This path takes exactly ${steps} ${steps === 1 ? "step" : "steps"}.` : scene.caption);
    this.show(scene);
    if (answer === "UNKNOWN") reserve("longer", true);
    return answer;
  }

  private async compare(puzzle: string): Promise<void> {
    const found = await this.runner.ask("Looking for a second path", "paths", puzzle, { limit: 2, draw: true, ...limits() });
    const [first, second] = found.scenes ?? [];
    this.parting = second;
    if (first) this.show({ ...this.scene, path: first.path });
    reserve("other", second !== undefined);
    if (second) {
      write("unique", `There is a second path. ${second.caption}`);
    } else if (found.complete) {
      write("unique", "It is the only solution.");
      if (this.store.view.game) await this.grade(puzzle);
    } else {
      write("unique", `Whether it is the only one is unknown: ${found.reason ?? ""}.`);
      reserve("longer", true);
    }
  }

  /** A level that is too large or too slow to grade goes without. */
  private async grade(puzzle: string): Promise<void> {
    const graded = await this.runner.ask("Grading", "grade", puzzle, limits()).catch(() => undefined);
    if (graded?.solutions === "one") write("unique", `It is the only solution. The level is ${graded.grade}, with a score of ${graded.score}.`);
  }

  private say(answer: string, why: string, brief?: string): void {
    element("verdict").dataset.answer = answer;
    write("verdict", answer || "…");
    write("reason-text", why);
    this.brief = brief;
    this.fitReason();
  }

  /** The bar has a fixed height, so that the board stays where it is. A reason that does not fit opens in a dialog. */
  private fitReason(): void {
    const [why, more] = [element("why"), button("why-more")];
    [why.textContent, more.hidden] = [element("reason-text").textContent, true];
    if (why.scrollHeight <= why.clientHeight + 1) return;
    more.hidden = false;
    if (this.brief) why.textContent = this.brief;
  }

  private show(scene: Scene): void {
    this.scene = scene;
    const steps = String((scene.path?.length ?? 1) - 1);
    Object.assign(input("second"), { max: steps, value: steps });
    reserve("stepper", this.path !== undefined);
    const legend = scene.legend.map(([shade, meaning]) => `${SIGNS[shade] ?? ""} ${meaning}`);
    write("legend", [...legend, ...(scene.is_no && scene.path ? ["┄ a shortest path, which is too long"] : [])].join(" · "));
    this.draw();
  }

  private draw(): void {
    const { path, is_no, ringed } = this.scene;
    const [second, other] = [input("second").valueAsNumber, input("show-other").checked ? this.parting : null];
    const walked = path?.slice(0, second + 1) ?? [];
    const lines = is_no ? [line(path ?? [], "path failed")] : [line(path ?? [], "path ahead"), line(walked, "path"), ...bridges(stepsAlong(walked))];
    const dog = path?.slice(second, -1).slice(0, 1) ?? [];
    write("second-shown", String(second));
    draw(
      this.scene,
      [...lines, line(other?.path ?? [], "path other")],
      [...dog.map((cell) => disc(cell, "dog", String(second))), ...[...ringed, ...(other?.ringed ?? [])].map((cell) => ring(cell))],
    );
  }

  private showLengths(): void {
    const stopped = this.known?.lengths.reason;
    showLengths(this.known?.lengths, this.store.view.steps, (steps) => guarded(() => setSteps(this.store, steps))());
    write("lengths-note", stopped ? `Some are undecided: ${stopped}.` : "");
    if (stopped) reserve("longer", true);
  }
}
