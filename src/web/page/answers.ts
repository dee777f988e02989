// What the page says of the maze as it is drawn. The quick questions are asked first.

import type { Lengths, Scene } from "../tempter.js";
import { draw, SIGNS } from "./board.js";
import { button, element, html, input, notify, sentence, write } from "./dom.js";
import type { Runner } from "./runner.js";
import type { Store } from "./store.js";

/** The time limit that the user has chosen. */
export const limits = () => ({ seconds: Math.max(input("limit").valueAsNumber || 0, 0.1) });

/** How many times as long a second try may take. */
const RAISE = 4;

export class Answers {
  private scene: Scene;
  private parting: Scene | null = null;
  /** The lengths do not depend on T, so they are kept while only that changes. */
  private known: { maze: string; lengths: Lengths } | undefined;

  constructor(
    private readonly store: Store,
    private readonly runner: Runner,
  ) {
    this.scene = store.view.scene;
    input("second").oninput = input("show-other").onchange = () => this.draw();
    const again = () => {
      this.known = undefined;
      this.refresh();
    };
    input("limit").onchange = again;
    button("longer").onclick = () => {
      input("limit").valueAsNumber = RAISE * limits().seconds;
      input("limit").dispatchEvent(new Event("input"));
      again();
    };
    store.watch(() => this.refresh());
  }

  private refresh(): void {
    this.runner.cancel();
    if (this.store.state.isPlaying) return;
    this.ask().catch((error: unknown) => {
      if (element("verdict").dataset.answer === "") this.say("UNKNOWN", sentence(error));
      else notify(sentence(error));
    });
  }

  private async ask(): Promise<void> {
    const { puzzle } = this.store.state;
    const maze = JSON.stringify({ ...this.store.puzzle, steps: undefined, fill: undefined });
    if (this.known?.maze !== maze) this.known = undefined;
    this.parting = null;
    element("longer").hidden = element("other").hidden = true;
    write("unique", "");
    this.show(this.store.view.scene);
    this.showLengths();
    this.say("", this.store.view.steps === null ? "This maze has no T yet. Choose one." : "");

    const answer = this.store.view.steps === null ? undefined : await this.solve(puzzle);
    if (answer === "YES") await this.compare(puzzle);
    if (!this.known) {
      this.known = { maze, lengths: await this.runner.ask("Trying every T", "lengths", puzzle, limits()) };
      this.showLengths();
    }
    const conflict = answer === "NO" && (await this.runner.ask("Comparing the clues", "conflict", puzzle, limits()));
    if (conflict) {
      this.say("NO", this.scene.caption + conflict.caption);
      this.show({ ...this.scene, ringed: conflict.ringed });
    }
  }

  private async solve(puzzle: string): Promise<string> {
    const { answer, path, scene } = await this.runner.ask("Solving", "solve", puzzle, limits());
    const steps = (path?.length ?? 0) - 1;
    this.say(answer, path ? `This path takes exactly ${steps} ${steps === 1 ? "step" : "steps"}.` : scene.caption);
    this.show(scene);
    if (answer === "UNKNOWN") element("longer").hidden = false;
    return answer;
  }

  private async compare(puzzle: string): Promise<void> {
    const found = await this.runner.ask("Looking for a second path", "paths", puzzle, { limit: 2, ...limits() });
    this.parting = found.parting;
    if (found.paths[0]) this.show({ ...this.scene, path: found.paths[0] });
    element("other").hidden = !found.parting;
    if (found.parting) {
      write("unique", `There is a second path. ${found.parting.caption}`);
    } else if (found.exhausted) {
      write("unique", "It is the only solution.");
    } else {
      write("unique", `Whether it is the only one is unknown: ${found.stopped ?? ""}.`);
      element("longer").hidden = false;
    }
  }

  private say(answer: string, why: string): void {
    element("verdict").dataset.answer = answer;
    write("verdict", answer || "…");
    write("why", why);
  }

  private show(scene: Scene): void {
    this.scene = scene;
    const steps = String((scene.path?.length ?? 1) - 1);
    Object.assign(input("second"), { max: steps, value: steps });
    element("stepper").hidden = !scene.path || scene.is_no;
    write("legend", scene.legend.map(([shade, meaning]) => `${SIGNS[shade] ?? ""} ${meaning}`).join(" · "));
    this.draw();
  }

  private draw(): void {
    const second = input("second").valueAsNumber;
    const other = input("show-other").checked ? this.parting : null;
    write("second-shown", String(second));
    draw(this.scene, { second, other: other?.path ?? [], ringed: other?.ringed ?? [] });
  }

  private showLengths(): void {
    const { feasible = [], undecided = [], stopped = null } = this.known?.lengths ?? {};
    const hadFocus = element("lengths").contains(document.activeElement);
    const chip = (steps: number) => {
      const isOpen = undecided.includes(steps);
      const chip = html("button", isOpen ? `${steps}?` : String(steps));
      chip.ariaLabel = `T = ${steps}${isOpen ? ", undecided" : ""}`;
      chip.ariaPressed = String(steps === this.store.view.steps);
      chip.onclick = () => this.store.edit({ tool: "steps", steps });
      return chip;
    };
    const chips = [...feasible, ...undecided].sort((one, other) => one - other).map(chip);
    element("lengths").replaceChildren(...(chips.length > 0 ? chips : [this.known ? "None." : "…"]));
    if (hadFocus) chips.find((it) => it.ariaPressed === "true")?.focus();
    write("lengths-note", stopped ? `Those with ? are undecided: ${stopped}.` : "");
    if (stopped) element("longer").hidden = false;
  }
}
